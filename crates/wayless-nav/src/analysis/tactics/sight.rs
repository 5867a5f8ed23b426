//! Who sees whom, and in what light.

use glam::{DVec3, Vec3};
use wayless_world::{Physics, Stance};

use super::Tactics;
use crate::{Nav, Vector, Volume, VolumeId, VolumeKind};

/// Lines of sight between standing players, in local coordinates.
pub(super) struct Sight<'a>(Physics<'a>);

impl<'a> Sight<'a> {
    pub fn of(nav: &'a Nav) -> Self {
        Self(nav.physics())
    }

    pub fn eyes_meet(&self, a: Vec3, b: Vec3) -> bool {
        let [a, b] = [a, b].map(|it| self.0.eyes_at(it, Stance::Standing));
        !self.0.scene().points.blocks(a, b)
    }

    /// Whether any part of a player at `target` shows.
    pub fn sees(&self, viewer: Vec3, target: Vec3) -> bool {
        self.marks_seen(viewer, target).any(|is_seen| is_seen)
    }

    fn marks_seen(
        &self,
        viewer: Vec3,
        target: Vec3,
    ) -> impl ExactSizeIterator<Item = bool> + Clone + use<'a> {
        let (eyes, solids) = (self.0.eyes_at(viewer, Stance::Standing), &self.0.scene().points);
        let marks = self.0.marks(target, Stance::Standing, eyes);
        marks.into_iter().map(move |mark| !solids.blocks(eyes, mark))
    }

    fn any_meet(&self, a: &[Vec3], b: &[Vec3]) -> bool {
        a.iter().any(|&a| b.iter().any(|&b| self.eyes_meet(a, b)))
    }
}

impl Nav {
    /// The share of five rays, from the eyes of a player at `viewer` to the head, the middle, the
    /// sides and the feet of one at `target`, that no wall stops. Both stand. Movers hide nothing.
    pub fn share_seen<A, B>(&self, viewer: impl Vector<A>, target: impl Vector<B>) -> f64 {
        let [viewer, target] =
            [viewer.to_dvec3(), target.to_dvec3()].map(|it| self.to_local(it, Stance::Standing));
        let seen = Sight::of(self).marks_seen(viewer, target);
        seen.clone().filter(|&is_seen| is_seen).count() as f64 / seen.len() as f64
    }

    /// How brightly the map lights a player at `position`, from 0 to 1. `None` if it has no light data.
    pub fn light_at<A>(&self, position: impl Vector<A>) -> Option<f64> {
        self.data.header.light.as_ref()?.at(position.to_dvec3())
    }
}

impl Tactics {
    /// Whether a player somewhere in one volume sees the eyes of a player somewhere in the other.
    ///
    /// It tries their middles and their corners, so it can miss a view through a slit.
    pub fn volumes_see(&self, a: VolumeId, b: VolumeId) -> bool {
        let [a, b] = [a, b].map(|id| self.nav.volume(id).map(samples).unwrap_or_default());
        Sight::of(&self.nav).any_meet(&a, &b)
    }

    /// The volumes of the same hull and kind that [`Tactics::volumes_see`] from `id`.
    pub fn volumes_seen_from(&self, id: VolumeId) -> Vec<VolumeId> {
        let Some(own) = self.nav.volume(id) else { return Vec::new() };
        let (eyes, sight) = (samples(own), Sight::of(&self.nav));
        let alike = |it: &Volume| (it.stance(), it.kind()) == (own.stance(), own.kind());
        let seen =
            self.nav.volumes().filter(alike).filter(|&it| sight.any_meet(&eyes, &samples(it)));
        seen.map(|volume| volume.id()).collect()
    }

    /// The indices, among [`Tactics::posts`], of those whose eyes meet those of the one with this index.
    pub fn posts_seen_from(&self, post: usize) -> impl Iterator<Item = usize> + Clone {
        self.views().get(post).into_iter().flatten().map(|&other| other.into())
    }

    pub(super) fn views(&self) -> &[Vec<u16>] {
        self.tables.views.get_or_init(|| {
            let (sites, sight) = (&self.posts.sites, Sight::of(&self.nav));
            let mut views = vec![Vec::new(); sites.len()];
            for (a, b) in (0..sites.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                if sight.eyes_meet(sites[a].position, sites[b].position) {
                    views[a].push(b as u16);
                    views[b].push(a as u16);
                }
            }
            views
        })
    }
}

/// The middle, and just inside each corner. In a ground volume they are on the floor.
fn samples(volume: Volume) -> Vec<Vec3> {
    let corners: Vec<DVec3> = volume.polytope().corners().collect();
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let inside = corners.iter().map(|corner| corner.move_towards(middle, 2.0));
    let points = [middle].into_iter().chain(inside).map(|point| point.as_vec3());
    let (data, id) = volume.holder();
    let (stored, bounds) = data.volumes.get(id);
    let [x, y, z, w] = bounds[0].equation;
    let lowered = |it: Vec3| it.with_z((w - x * it.x - y * it.y) / z + stored.bumps);
    let is_ground = volume.kind() == VolumeKind::Ground;
    let mut samples: Vec<Vec3> = Vec::new();
    for point in points.map(|point| if is_ground { lowered(point) } else { point }) {
        if samples.iter().all(|other| other.distance(point) > 8.0) {
            samples.push(point);
        }
    }
    samples
}

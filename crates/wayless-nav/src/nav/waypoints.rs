//! Waypoints, derived from the overlaps, for bots and tools that want a plain graph.

use glam::{DVec2, DVec3, Vec3Swizzles};
use wayless_core::data::{CLEARANCE, Data};
use wayless_core::floor::Footing;
use wayless_world::Stance;

use crate::{Area, Nav, NoVolumes, Volume, VolumeId, VolumeKind};

/// A waypoint's radius is measured no farther than this, in local units.
const MAX_RADIUS: f64 = 256.0;

/// A point of the graph that [`Nav::waypoints`] gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where the hull's origin rests.
    pub position: DVec3,
    /// How far one can safely walk from it in every direction.
    pub radius: f64,
    /// The ground volumes that it is in.
    pub volumes: Vec<VolumeId>,
    /// The indices of the waypoints that one safe, straight walk leads to.
    pub neighbours: Vec<usize>,
}

struct Deriver<'a> {
    nav: &'a Nav,
    stance: Stance,
    barred: Area,
    points: Vec<(Footing, Waypoint)>,
    /// For each volume, the waypoints in it.
    members: Vec<Vec<usize>>,
}

impl Nav {
    /// Few waypoints for the hull of `stance`, such that every safe ground volume has one and any
    /// two with a walk between them share one. Waypoints that share a volume are neighbours.
    pub fn waypoints(&self, stance: Stance) -> Result<Vec<Waypoint>, NoVolumes> {
        self.require_volumes()?;
        if self.data.overlay.is_some() {
            return self.as_built().waypoints(stance);
        }
        let stance = if self.profile().hull(stance).is_some() { stance } else { Stance::Standing };
        let barred = Area::UNSAFE | Data::too_low_for(stance);
        let mut deriver = Deriver {
            nav: self,
            stance,
            barred,
            points: Vec::new(),
            members: vec![Vec::new(); self.volumes().len()],
        };
        let is_wanted = |volume: &Volume| {
            volume.stance() == stance
                && volume.kind() == VolumeKind::Ground
                && !volume.area().contains(Area::HAZARD)
        };
        let walks = (self.volumes().filter(is_wanted))
            .flat_map(|volume| volume.overlaps_with(|it| it.id > volume.id && is_wanted(&it)))
            .filter(|overlap| overlap.is_walk());
        let sites = walks
            .filter_map(|it| Some((deriver.site(it.corners())?, it.volumes().map(|it| it.id()))));
        let mut sites: Vec<_> = sites.collect();
        // The roomiest go first, and so stand in for the cramped ones.
        sites.sort_by(|((_, a), _), ((_, b), _)| b.total_cmp(a));
        sites.into_iter().for_each(|(site, volumes)| deriver.add(site, volumes));
        for volume in self.volumes().filter(is_wanted) {
            if let Some(site) = deriver.site(volume.polytope().corners().collect()) {
                deriver.add(site, [volume.id(); 2]);
            }
        }
        Ok(deriver.join())
    }
}

impl Deriver<'_> {
    /// The floor under the middle of a convex shape, and the room around it.
    fn site(&self, corners: Vec<DVec3>) -> Option<(Footing, f64)> {
        let (data, centre) = (&self.nav.data, corners.iter().sum::<DVec3>() / corners.len() as f64);
        let step = data.header.local(data.header.profile.step_height);
        // The middle of a low shape may lie in a bump of its floor.
        let under =
            |lift: f32| data.footing_below(centre.as_vec3() + glam::Vec3::Z * lift, self.barred);
        let footing = [0.0, step / 4.0, step / 2.0, step].into_iter().find_map(under)?;
        let (eye, mut room) = (footing.spot, MAX_RADIUS);
        data.floor.sweep(
            eye,
            |_| (),
            |link, _| {
                let (distance, is_open) = (
                    link.nearest(eye.point).distance(eye.point),
                    data.floor.is_open(link, self.barred),
                );
                room = if is_open { room } else { room.min(distance) };
                is_open && distance < room
            },
        );
        Some((footing, room))
    }

    fn add(&mut self, (footing, room): (Footing, f64), [a, b]: [VolumeId; 2]) {
        if self.members[a.0 as usize].iter().any(|point| self.members[b.0 as usize].contains(point))
        {
            return;
        }
        let position = self.nav.to_map(footing.position(), self.stance);
        let is_ground = |id: &VolumeId| {
            self.nav.volume(*id).is_some_and(|volume| volume.kind() == VolumeKind::Ground)
        };
        let location = self.nav.locate_as(self.stance, position);
        let mut volumes: Vec<VolumeId> =
            location.volumes().iter().copied().filter(is_ground).chain([a, b]).collect();
        volumes.sort_unstable();
        volumes.dedup();
        volumes.iter().for_each(|volume| self.members[volume.0 as usize].push(self.points.len()));
        let radius = (room - f64::from(CLEARANCE)).max(0.0) / self.nav.data.header.frame.scale();
        self.points.push((footing, Waypoint { position, radius, volumes, neighbours: Vec::new() }));
    }

    /// A waypoint may be in a volume only by the tolerance, so each walk is tried on the sectors.
    fn join(self) -> Vec<Waypoint> {
        let floor = &self.nav.data.floor;
        let is_safe = |from: usize, to: usize| {
            let [from, to] = [from.min(to), from.max(to)].map(|index| self.points[index].0);
            let goal: DVec2 = to.spot.point;
            let walked = floor.walk(from.spot, goal, |link, _| floor.is_open(link, self.barred));
            let end = self.nav.data.footing_at(floor.nearest_spot(walked.sector, goal)).position();
            walked.stopped_by.is_none()
                && end.xy().distance(to.position().xy()) + (end.z - to.position().z).abs() < 1.0
        };
        let joined = |(index, (_, point)): (usize, &(Footing, Waypoint))| {
            let members = point.volumes.iter().flat_map(|volume| &self.members[volume.0 as usize]);
            let mut neighbours: Vec<usize> = members.copied().collect();
            neighbours.sort_unstable();
            neighbours.dedup();
            neighbours.retain(|&other| other != index && is_safe(index, other));
            Waypoint { neighbours, ..point.clone() }
        };
        self.points.iter().enumerate().map(joined).collect()
    }
}

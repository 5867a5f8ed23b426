//! The floor as the layers need it: with z up, and sorted into what matters and what does not.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::{DVec3, Vec3Swizzles};
use wayless_geom::{Aabb, Bvh};

use super::Options;
use super::clip::{self, Window};
use crate::world::Up;
use crate::{Link, LinkFlags, Nav, Sector, Tactics};

/// In a map with no places, an island is in play if it has this share of the largest one's area.
const LEAST_SHARE: f64 = 0.05;
/// Such a map is taken to be indoors if an island with this share has more wall than ledge.
const ROOM_SHARE: f64 = 0.25;
/// An island beside those in play has at most this share of their area.
const MOST_SHARE: f64 = 0.25;
/// How far beyond the floor the level is drawn, in hull heights.
const ROOM: f64 = 2.5;
/// A roof is sought so many hull heights up.
const SKY: f64 = 64.0;

/// How much an island matters to the picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A roof, a sill, the bottom of the sky.
    Remote,
    /// A crate or a pit: small, and a short drop from or to an island in play.
    Beside,
    /// It has a place on it, or a route.
    InPlay,
}

pub(super) struct Survey<'a> {
    pub(super) nav: &'a Nav,
    pub(super) window: Window,
    /// The standing hull's height, the measure of all that is drawn.
    pub(super) stature: f64,
    /// Each sector, with its corners.
    floors: Vec<(Sector<'a>, Vec<DVec3>)>,
    bvh: Bvh,
    ranks: BTreeMap<u32, Rank>,
    tactics: OnceLock<Tactics>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(nav: &'a Nav, options: &Options) -> Self {
        let (up, frame) = (nav.profile().up, nav.frame());
        let corners = |sector: Sector| sector.corners().map(|at| frame.turn_to_local(at)).collect();
        let floors: Vec<(_, Vec<_>)> = nav.sectors().map(|it| (it, corners(it))).collect();
        let bvh = Bvh::new(floors.iter().map(|(_, corners)| Aabb::around(corners.iter().copied())));
        let (window, stature) = (window(options, up), nav.profile().standing.height);
        let (ranks, tactics) = Default::default();
        let mut survey = Self { nav, window, stature, floors, bvh, ranks, tactics };
        survey.rank_islands(options);
        survey
    }

    /// A position of the map's, with z up.
    pub(super) fn upright(&self, position: DVec3) -> DVec3 {
        self.nav.frame().turn_to_local(position)
    }

    /// A position in the level's local coordinates, in the map's units and with z up.
    pub(super) fn of_local(&self, local: DVec3) -> DVec3 {
        self.upright(self.nav.frame().to_map(local))
    }

    pub(super) fn to_local(&self, upright: DVec3) -> DVec3 {
        let frame = self.nav.frame();
        frame.to_local(frame.turn_to_map(upright))
    }

    pub(super) fn ends(&self, link: Link) -> [DVec3; 2] {
        link.ends().map(|end| self.upright(end))
    }

    pub(super) fn floors(&self) -> &[(Sector<'a>, Vec<DVec3>)] {
        &self.floors
    }

    pub(super) fn tactics(&self) -> &Tactics {
        self.tactics.get_or_init(|| self.nav.tactics())
    }

    pub(super) fn rank(&self, sector: Sector) -> Rank {
        self.ranks.get(&sector.island()).copied().unwrap_or(Rank::Remote)
    }

    /// The corners of the floor that the picture must take in.
    pub(super) fn subject(&self) -> Vec<DVec3> {
        let corners = |least: Rank| -> Vec<_> {
            let floors = self.floors.iter().filter(|(sector, _)| self.rank(*sector) >= least);
            floors.flat_map(|(_, corners)| self.window.polygon(corners.clone())).collect()
        };
        Some(corners(Rank::Beside)).filter(|it| !it.is_empty()).unwrap_or(corners(Rank::Remote))
    }

    /// The corners of a box around the subject.
    pub(super) fn extent(&self) -> [DVec3; 2] {
        let subject = self.subject();
        [DVec3::min, DVec3::max]
            .map(|pick| subject.iter().copied().reduce(pick).unwrap_or_default())
    }

    /// The subject with its walls and ceilings, but no far sky.
    pub(super) fn room(&self) -> Window {
        let [min, max] = self.extent();
        Window { min: min - ROOM * self.stature, max: max + ROOM * self.stature }
    }

    /// The first sector under `point`, and its height there.
    pub(super) fn under(&self, point: DVec3) -> Option<(Sector<'a>, f64)> {
        let mut best: Option<(Sector, f64)> = None;
        let column = Aabb { min: point.as_vec3().with_z(f32::MIN), max: point.as_vec3() };
        self.bvh.touching(&column, |index| {
            let (sector, corners) = &self.floors[index];
            let is_next = |&z: &f64| z <= point.z && best.is_none_or(|(_, highest)| z > highest);
            best = height_at(corners, point).filter(is_next).map(|z| (*sector, z)).or(best);
        });
        best
    }

    /// The first sector under a point `offset` to the right of a line's middle.
    pub(super) fn under_side(&self, ends: [DVec3; 2], offset: f64) -> Option<(Sector<'a>, f64)> {
        let right = (ends[1] - ends[0]).cross(DVec3::Z).normalize_or_zero();
        let middle = ends[0].midpoint(ends[1]);
        self.under(middle + right * offset - DVec3::Z * self.nav.profile().step_height / 2.0)
    }

    fn rank_islands(&mut self, options: &Options) {
        let mut areas = BTreeMap::<u32, f64>::new();
        for (sector, corners) in &self.floors {
            *areas.entry(sector.island()).or_default() += clip::area_vector(corners).z;
        }
        let mut in_play = self.visited_islands(options);
        if self.nav.places().is_empty() || in_play.is_empty() {
            let likely = self.likely_islands(&areas);
            // Under the sky no island hides another, so all are shown, whatever the agent's size makes of them.
            if !self.is_roofed(&likely) {
                self.ranks = areas.keys().map(|&island| (island, Rank::Beside)).collect();
                let sectors = self.floors.iter().map(|it| it.0);
                in_play.extend(sectors.filter(|it| it.is_reachable()).map(|it| it.island()));
            }
            in_play.extend(likely);
        }
        self.ranks.extend(in_play.into_iter().map(|island| (island, Rank::InPlay)));
        let most = self.ranks.keys().map(|island| areas[island]).sum::<f64>() * MOST_SHARE;
        for island in self.neighbours().into_iter().filter(|island| areas[island] <= most) {
            self.ranks.entry(island).or_insert(Rank::Beside);
        }
    }

    /// Whether most of these islands' floor has a solid over it.
    fn is_roofed(&self, islands: &[u32]) -> bool {
        let floors = self.floors.iter().filter(|(sector, _)| islands.contains(&sector.island()));
        let roofed = floors.map(|(_, corners)| {
            let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
            let [head, sky] = [0.5, SKY]
                .map(|it| self.nav.frame().turn_to_map(middle + DVec3::Z * it * self.stature));
            let area = clip::area_vector(corners).z;
            if self.nav.cast_ray(head, sky).is_some() { area } else { -area }
        });
        roofed.sum::<f64>() > 0.0
    }

    /// The large islands, but for those that look like roofs when others look like rooms.
    fn likely_islands(&self, areas: &BTreeMap<u32, f64>) -> Vec<u32> {
        let mut walled = BTreeMap::<u32, f64>::new();
        for link in self.nav.links().filter(|link| link.right().is_none()) {
            let ([from, to], is_wall) = (link.ends(), link.flags().contains(LinkFlags::WALL_BASE));
            let length = from.distance(to);
            *walled.entry(link.left().island()).or_default() +=
                if is_wall { length } else { -length };
        }
        let is_room = |island: &u32| walled.get(island).is_some_and(|&excess| excess > 0.0);
        let largest = areas.values().copied().fold(0.0, f64::max);
        let large = |share| areas.keys().copied().filter(move |it| areas[it] >= largest * share);
        if large(ROOM_SHARE).any(|island| is_room(&island)) {
            large(LEAST_SHARE).filter(is_room).collect()
        } else {
            large(LEAST_SHARE).collect()
        }
    }

    fn visited_islands(&self, options: &Options) -> Vec<u32> {
        let starts = options.routes.iter().flat_map(|route| &route.legs).map(|leg| leg.from);
        let visits = self.nav.places().iter().map(|place| place.origin).chain(starts);
        let traps = options.report.iter().flat_map(|report| &report.traps);
        let visits = visits.chain(traps.map(|trap| trap.position));
        // An item's origin may be lower than a standing hull's.
        let raised = visits.map(|at| self.upright(at) + DVec3::Z * self.stature / 2.0);
        let near = |at: DVec3| self.under(at).filter(|(_, z)| at.z - z < 3.0 * self.stature);
        raised.filter_map(near).map(|(sector, _)| sector.island()).collect()
    }

    /// The islands that a short drop joins to one in play.
    fn neighbours(&self) -> Vec<u32> {
        let across = |link: Link| {
            let ends = self.ends(link);
            let (lower, height) = self.under_side(ends, self.stature / 32.0)?;
            let drop = (ends[0].midpoint(ends[1]).z - height) / self.stature;
            match (self.rank(link.left()), self.rank(lower)) {
                (Rank::InPlay, _) if drop < 5.0 => Some(lower.island()),
                (_, Rank::InPlay) if drop < 1.5 => Some(link.left().island()),
                _ => None,
            }
        };
        let ledges = self.nav.links().filter(|link| link.flags().contains(LinkFlags::LEDGE));
        ledges.filter_map(across).collect()
    }
}

fn window(options: &Options, up: Up) -> Window {
    let region = options.region.unwrap_or([[f64::NEG_INFINITY; 2], [f64::INFINITY; 2]]);
    let [a, b] = region.map(|[x, y]| DVec3::new(x, if up == Up::Y { -y } else { y }, 0.0));
    let top = options.below.unwrap_or(f64::INFINITY);
    Window { min: a.min(b).with_z(f64::NEG_INFINITY), max: a.max(b).with_z(top) }
}

fn height_at(corners: &[DVec3], point: DVec3) -> Option<f64> {
    let is_left = |[from, to]: [DVec3; 2]| (to - from).xy().perp_dot((point - from).xy()) >= 0.0;
    clip::edges(corners).all(is_left).then(|| {
        let normal = clip::area_vector(corners);
        point.z - normal.dot(point - corners[0]) / normal.z
    })
}

//! The chain of volumes that a route runs through, and moves within that.

mod chain;
mod reach;
mod spans;

use glam::{DVec3, Vec3Swizzles};
use wayless_core::data::{Link, TOLERANCE};
use wayless_core::route::straight_leg;
use wayless_geom::{Aabb, Plane};
use wayless_world::{Frame, Stance};

use super::outline::{Outline, Ring};
use crate::{Area, Leg, LegKind, Nav, NoVolumes, Route, TraversalKind, Volume, VolumeId};
use spans::Stretch;

/// The room that a route has: the volumes that it runs through, each overlapping the next.
///
/// Inside it an agent can strafe, dodge and pass others, and then go on, with no search and no trace.
/// It owns what it needs for that, and sees a world's obstacles as they were when it was made.
///
/// ```no_run
/// # let nav = wayless_nav::Nav::load("arena.wnav")?;
/// # let (start, goal) = (wayless_nav::DVec3::ZERO, [512.0, 256.0, 24.0]);
/// let corridor = nav.corridor(&nav.route(start, goal)?)?;
/// let dodged = corridor.reach(start, start + wayless_nav::DVec3::Y * 100.0).unwrap_or(start);
/// if let Some(index) = corridor.passage_at(dodged) {
///     println!("go straight on to {}", corridor.passages()[index].to);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Corridor {
    passages: Vec<Passage>,
    /// One for each passage.
    cells: Vec<Cell>,
    /// The obstacles and the unsafe floor that reach into it.
    masks: Vec<Vec<Plane>>,
    frame: Frame,
    step: f64,
}

/// One volume of a [`Corridor`]. Its positions are origins of its stance's hull.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// The volume.
    pub volume: VolumeId,
    /// The stance that it is for.
    pub stance: Stance,
    /// The index of the leg on which the route comes into it.
    pub leg: usize,
    /// The corners of its floor, anticlockwise from above. A swim or a flight has none.
    pub floor: Vec<DVec3>,
    /// The corners of its overlap with the next: on the floor, or else those of the polytope. There are
    /// none where a traversal or a change of stance leads to the next, or the route ends.
    pub overlap: Vec<DVec3>,
    /// Where the route leaves it: in that overlap, if there is one. From anywhere in the volume one can
    /// go straight there, but for the triggers, movers and obstacles that [`Corridor::reach`] stops at.
    pub to: DVec3,
}

/// A passage in local coordinates.
#[derive(Clone, Debug, PartialEq)]
struct Cell {
    /// If it is walked.
    outline: Option<Outline>,
    planes: Vec<Plane>,
    /// Where it only meets the next face to face, the strip in which one can cross.
    sill: Ring,
    /// From the origin of its stance's hull up to the standing one's.
    sink: f64,
}

impl Nav {
    /// The corridor of a route that was found in this level, or in this world as it is now.
    ///
    /// It has the fewest volumes that hold the route's walks, swims and flights. Where one of those
    /// passes [beside clutter](Nav::clutter_tolerance), it may leave the corridor by that much.
    pub fn corridor(&self, route: &Route) -> Result<Corridor, NoVolumes> {
        self.require_volumes()?;
        let (passages, cells, masks) = Default::default();
        let (frame, step) = (self.data.header.frame, self.data.index.step.into());
        let mut corridor = Corridor { passages, cells, masks, frame, step };
        let (mut first, legs) = (0, &route.legs);
        for same in legs.chunk_by(|a, b| is_straight(a) && (a.kind, a.stance) == (b.kind, b.stance))
        {
            let (leg, stop) =
                (same[0], |at| straight_leg(LegKind::Walk, same[0].stance, [at; 2], 0.0));
            if is_straight(&leg) {
                corridor.add(&Stretch::new(self, same, first));
            } else {
                // Where no walk leads to a traversal or on from it, one may still stand there.
                if first == 0 || !is_straight(&legs[first - 1]) {
                    corridor.add(&Stretch::new(self, &[stop(leg.from)], first));
                }
                if first + 1 == legs.len() {
                    corridor.add(&Stretch::new(self, &[stop(leg.to)], first));
                }
            }
            first += same.len();
        }
        Ok(corridor)
    }
}

fn is_straight(leg: &Leg) -> bool {
    matches!(leg.kind, LegKind::Walk | LegKind::Fly | LegKind::Traversal(TraversalKind::Swim))
}

/// The space within two steps of a sector.
fn column(nav: &Nav, sector: u32) -> Vec<Plane> {
    let (floor, step) = (&nav.data.floor, f64::from(nav.data.index.step));
    let Aabb { min, max } = floor.bounds_of(sector);
    let side = |link: &Link| {
        let out = -link.span().perp();
        Plane::new(out.extend(0.0), out.dot(link.from.into()))
    };
    let ends = [
        Plane::new(DVec3::NEG_Z, 2.0 * step - f64::from(min.z)),
        Plane::new(DVec3::Z, f64::from(max.z) + 2.0 * step),
    ];
    floor.links_of(sector).iter().map(side).chain(ends).flatten().collect()
}

impl Corridor {
    fn add(&mut self, stretch: &Stretch) {
        let (nav, floor) = (stretch.nav, &stretch.nav.data.floor);
        for (passage, cell) in chain::passages(stretch) {
            let volume = Volume { nav, id: passage.volume.0 };
            let sectors = cell.outline.iter().flat_map(|outline| volume.sectors(outline));
            let is_unsafe = |&it: &u32| {
                floor.sectors[it as usize].area.intersects(Area::UNSAFE - volume.area())
            };
            let columns = sectors.filter(is_unsafe).map(|sector| column(nav, sector));
            for mask in volume.masks().map(<[Plane]>::to_vec).chain(columns) {
                if !self.masks.contains(&mask) {
                    self.masks.push(mask);
                }
            }
            self.cells.push(cell);
            self.passages.push(passage);
        }
    }

    /// Its volumes, in the route's order.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// The index of the last passage that holds `position`, or that it is over in a jump.
    pub fn passage_at<A>(&self, position: impl crate::Vector<A>) -> Option<usize> {
        let (point, tolerance) = (self.frame.to_local(position.to_dvec3()), f64::from(TOLERANCE));
        self.cells.iter().rposition(|cell| {
            let point = point + DVec3::Z * cell.sink;
            let is_behind =
                |planes: &[Plane]| planes.iter().all(|it| it.distance_to(point) <= tolerance);
            match &cell.outline {
                Some(outline) if outline.is_level_with(point, self.step) => {
                    outline.depth(point.xy()).0 >= -tolerance
                }
                _ => is_behind(&cell.planes),
            }
        })
    }
}

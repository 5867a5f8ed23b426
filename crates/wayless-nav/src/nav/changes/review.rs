//! Which routes a change touches, and how the others are brought up to date.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use wayless_core::data::{Data, NONE, Site};
use wayless_core::floor::Footing;
use wayless_core::route::Itinerary;
use wayless_geom::Aabb;

use super::{Change, Record};
use crate::{Area, Nav, Route};

impl Nav {
    /// In a [`World`](crate::World), the latest change that has touched a route since it was planned
    /// there, if any has.
    ///
    /// A change touches a route if it lies on one of its walks, or closes one of its traversals. A
    /// route that nothing has touched can still be followed, though there may now be a quicker one.
    pub fn spoiler_of(&self, route: &Route) -> Option<Change> {
        let itinerary = Itinerary::of(route);
        (itinerary.revision != self.data.revision()).then(|| self.review(&mut itinerary.clone()))?
    }

    /// Whether nothing has touched `route`, and its traversals still have their numbers.
    pub(crate) fn keeps(&self, route: &Route) -> bool {
        let (old, mut new) = (Itinerary::of(route), Itinerary::of(route).clone());
        self.review(&mut new).is_none()
            && old.steps.iter().zip(&new.steps).all(|(old, new)| old.traversal == new.traversal)
    }

    /// Like [`Nav::spoiler_of`]. If nothing has touched `itinerary`, it is brought up to date.
    pub(crate) fn review(&self, itinerary: &mut Itinerary) -> Option<Change> {
        let (since, now) = (
            std::mem::replace(&mut itinerary.revision, self.data.revision()),
            self.data.revision(),
        );
        let Itinerary { start, steps, .. } = itinerary;
        if since == now {
            return None;
        } else if !(self.annex.changes.forgotten..now).contains(&since) {
            return Some(Change::Level);
        } else if !self.refresh(since, start) {
            return Some(self.blame(since, [start.position; 2]));
        }
        let mut at = *start;
        for step in steps {
            if !self.refresh(since, &mut step.to) {
                return Some(self.blame(since, [step.to.position; 2]));
            } else if step.traversal != NONE {
                let Some(id) = self.find_again(step.traversal, at, step.to) else {
                    return Some(self.blame(since, [at.position, step.to.position]));
                };
                step.traversal = id;
            } else if let found @ Some(_) = self.change_on(since, [at, step.to]) {
                return found;
            }
            at = step.to;
        }
        None
    }

    /// Finds a site's sector again, if that has been remade since revision `since`. `false` if it
    /// now has no floor.
    pub(crate) fn refresh(&self, since: u64, site: &mut Site) -> bool {
        let slot = self.data.overlay.as_ref().and_then(|it| it.slots.get(site.sector as usize));
        if site.is_afloat() || slot.is_some_and(|slot| slot.remade_at <= since) {
            return true;
        }
        self.data.site_again(*site).map(|again| *site = again).is_some()
    }

    /// The floor for an agent at `position`: under it, on a low obstacle that has come down on it,
    /// at the nearest free side of a higher one, or just out of a wall that has been loaded round it.
    pub(crate) fn settle(&self, position: Vec3) -> Option<Footing> {
        let data = &self.data;
        let beside = || data.footing_touching(position, Area::empty());
        data.footing_below(position, Area::empty())
            .or_else(|| data.way_out(position))
            .or_else(beside)
    }

    /// The open traversal that was `id`, and led from `from` to `to`.
    pub(crate) fn find_again(&self, id: u32, from: Site, to: Site) -> Option<u32> {
        let traversals = &self.data.traversals;
        let is_it = |&id: &u32| {
            traversals.get(id as usize).is_some_and(|orders| {
                (orders.from.position, orders.to.position) == (from.position, to.position)
                    && !orders.is_closed
            })
        };
        // Another level numbers them anew.
        [id].into_iter().chain(0..traversals.len() as u32).find(is_it)
    }

    fn records(&self, since: u64) -> impl Iterator<Item = &Record> {
        self.annex.changes.history.iter().rev().take_while(move |record| record.revision > since)
    }

    /// The latest change that lies on a straight walk or swim.
    fn change_on(&self, since: u64, ends: [Site; 2]) -> Option<Change> {
        let (data, line) = (&self.data, ends.map(|end| end.position.xy()));
        let is_on = |Record { footprint, .. }: &&Record| {
            crosses(line, &footprint.bounds)
                && enters(&ends.map(|end| end.position), &footprint.sides)
                && is_level_with(data, ends, &footprint.bounds)
        };
        self.records(since).find(is_on).map(|record| record.change)
    }

    /// The change that is nearest to what it must have touched.
    pub(crate) fn blame(&self, since: u64, [from, to]: [Vec3; 2]) -> Change {
        let distance = |record: &Record| {
            let along = (0..=8).map(|share| from.lerp(to, share as f32 / 8.0));
            along.map(|at| record.footprint.bounds.distance_squared(at)).fold(f32::MAX, f32::min)
        };
        let nearest = self.records(since).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Change::Level, |record| record.change)
    }
}

/// Whether a move, which passes over or under `bounds`, is at its height there.
fn is_level_with(data: &Data, [from, to]: [Site; 2], bounds: &Aabb) -> bool {
    if from.is_afloat() || to.is_afloat() {
        return Aabb::from(from.position).union(&to.position.into()).touches(bounds);
    }
    let (start, goal) = (data.footing_of(from).spot, data.footing_of(to).spot);
    let meets = |sector: u32| data.floor.bounds_of(sector).touches(bounds);
    let walked = data.floor.walk(start, goal.point, |link, _| !meets(link.right));
    meets(start.sector) || walked.stopped_by.is_some()
}

/// Whether a segment meets a box in plan.
pub(crate) fn crosses([from, to]: [Vec2; 2], bounds: &Aabb) -> bool {
    let (min, max, across) = (bounds.min.xy(), bounds.max.xy(), (to - from).perp());
    (from.min(to).cmple(max) & min.cmple(from.max(to))).all()
        && across.dot(min.midpoint(max) - from).abs() <= across.abs().dot(max - min) / 2.0
}

/// Whether any of a segment lies behind all of `planes`.
pub(crate) fn enters(ends: &[Vec3; 2], planes: &[Vec4]) -> bool {
    let (mut first, mut last) = (0.0f32, 1.0f32);
    planes.iter().all(|plane| {
        let [from, to] = ends.map(|end| plane.dot(end.extend(-1.0)));
        if from > 0.0 {
            first = first.max(from / (from - to));
        } else if to > 0.0 {
            last = last.min(from / (from - to));
        }
        from.min(to) <= 0.0 && first <= last
    })
}

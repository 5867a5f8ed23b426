//! Moves a route's walks away from walls and ledges, as far as there is room.
//!
//! Each walk is cut into short strides, their ends are pushed into the open, and the result is
//! pulled tight again without losing what was gained.

use glam::DVec2;

use super::Step;
use super::pace::{Pace, stretches};
use crate::data::{Area, Data, Link, NONE, Site};
use crate::floor::Spot;

/// A straight walk is cut into no more strides than this.
const MOST_STRIDES: f64 = 256.0;
/// Nor into strides shorter than this, in local units, however small the margin is.
const LEAST_STRIDE: f64 = 2.0;
/// A straight line between two points that keep the margin may have this share of it.
const SAG: f64 = 0.96;

/// Scratch memory.
#[derive(Default)]
pub(super) struct Margin {
    steps: Vec<Step>,
    turns: Vec<Step>,
    /// The points of one walk, each with its room.
    points: Vec<(Site, f64)>,
    sectors: Vec<u32>,
}

struct Walk<'a> {
    data: &'a Data,
    margin: f64,
    barred: Area,
    sectors: &'a mut Vec<u32>,
}

impl Margin {
    pub(super) fn keep(&mut self, pace: &Pace, start: Site, steps: &mut Vec<Step>) {
        let data = pace.data;
        let margin = pace.filter.margin * data.header.frame.scale();
        std::mem::swap(steps, &mut self.steps);
        steps.clear();
        let (mut at, mut rest) = (start, &self.steps[..]);
        while let Some(&next) = rest.first() {
            let is_walk = |step: &&Step| step.traversal == NONE && !step.to.is_afloat();
            let count = if at.is_afloat() { 0 } else { rest.iter().take_while(is_walk).count() };
            if count == 0 {
                steps.push(next);
            } else {
                let barred = pace.barred | untouched(pace, at, &rest[..count]);
                let mut walk = Walk { data, margin, barred, sectors: &mut self.sectors };
                self.turns.clear();
                self.turns.extend_from_slice(&rest[..count]);
                // Strides round a corner are stretched as they move out, and so are cut again.
                for _ in 0..3 {
                    walk.cut(at, &self.turns, &mut self.points);
                    walk.spread(&mut self.points);
                    self.turns.clear();
                    self.turns.extend(self.points[1..].iter().map(|&(to, _)| Step::straight(to)));
                }
                walk.tighten(&self.points, steps);
            }
            (at, rest) = (rest[count.max(1) - 1].to, &rest[count.max(1)..]);
        }
    }
}

/// The slow or costly areas that a walk keeps out of, and must not be pushed into.
pub(super) fn untouched(pace: &Pace, mut at: Site, steps: &[Step]) -> Area {
    let costly = pace.filter.costs.iter().map(|(area, _)| *area);
    let mut areas = costly
        .fold(Area::CROUCH | Area::WATER | Area::DOOR | Area::HAZARD | Area::USER, Area::union);
    for step in steps {
        stretches(pace.data, [at, step.to], |area, _, _| areas -= area);
        at = step.to;
    }
    areas
}

impl Walk<'_> {
    fn cut(&mut self, mut at: Site, steps: &[Step], points: &mut Vec<(Site, f64)>) {
        points.clear();
        points.push((at, 0.0));
        for step in steps {
            let [from, to] = [at, step.to].map(|end| self.spot(end));
            let strides = from.point.distance(to.point) / (self.margin / 2.0).max(LEAST_STRIDE);
            let strides = strides.min(MOST_STRIDES).ceil();
            for stride in 1..strides as usize {
                let point = from.point.lerp(to.point, stride as f64 / strides);
                // A walk may graze a corner, and a point that rounding hides behind it is skipped.
                let last = self.data.footing_of(points[points.len() - 1].0);
                let is_seen = |&site: &Site| {
                    self.data.sees(last, site, self.barred)
                        && self.data.sees(self.data.footing_of(site), step.to, self.barred)
                };
                points.extend(self.reach(from, point).filter(is_seen).map(|site| (site, 0.0)));
            }
            points.push((step.to, 0.0));
            at = step.to;
        }
        for (site, room) in points {
            *room = self.room(*site, *site).0;
        }
    }

    /// A point can move only as far as it still sees its neighbours, so this takes a few rounds.
    fn spread(&mut self, points: &mut [(Site, f64)]) {
        let inner = 1..points.len() - 1;
        for index in (0..3).flat_map(|_| inner.clone()) {
            let (before, (site, room), after) =
                (points[index - 1].0, points[index], points[index + 1].0);
            if room >= self.margin * (1.0 + SAG) / 2.0 {
                continue;
            }
            let (spot, away) = (self.spot(site), self.room(site, site).1);
            let moved = [1.0, 0.5, 0.25, 0.1].into_iter().find_map(|share| {
                let to = self.reach(spot, spot.point + away * (self.margin - room) * share)?;
                let sees = |other| self.data.sees(self.data.footing_of(to), other, self.barred);
                let gained = (sees(before) && sees(after)).then(|| self.room(to, to).0)?;
                (gained > room).then_some((to, gained))
            });
            points[index] = moved.unwrap_or(points[index]);
        }
    }

    fn tighten(&mut self, points: &[(Site, f64)], steps: &mut Vec<Step>) {
        let mut from = 0;
        while from + 1 < points.len() {
            let (start, mut to) = (points[from].0, from + 1);
            while let Some(&(next, _)) = points.get(to + 1) {
                // Each point that is passed over must keep its room, beside the straight line.
                let keeps_room = |walk: &mut Self, &(site, room): &(Site, f64)| {
                    let [a, b, spot] = [start, next, site].map(|it| walk.spot(it));
                    let beside = walk.reach(spot, nearest_on([a.point, b.point], spot.point));
                    beside.is_some_and(|it| walk.room(it, it).0 >= room * SAG)
                };
                let least = points[from..=to + 1].iter().fold(self.margin, |all, it| all.min(it.1));
                let is_clear = self.data.sees(self.data.footing_of(start), next, self.barred)
                    && self.room(start, next).0 >= least * SAG
                    && (least >= self.margin * SAG
                        || points[from + 1..=to].iter().all(|point| keeps_room(self, point)));
                if !is_clear {
                    break;
                }
                to += 1;
            }
            steps.push(Step::straight(points[to].0));
            from = to;
        }
    }

    fn spot(&self, site: Site) -> Spot {
        self.data.footing_of(site).spot
    }

    /// Where a straight walk to `point` ends, if nothing stops it.
    fn reach(&self, from: Spot, point: DVec2) -> Option<Site> {
        let floor = &self.data.floor;
        let walked = floor.walk(from, point, |link, _| floor.is_open(link, self.barred));
        let spot = floor.nearest_spot(walked.sector, point);
        walked.stopped_by.is_none().then(|| self.data.footing_at(spot).site())
    }

    /// The distance, up to the margin, from a straight walk to the nearest closed link, and the
    /// way that leads from that link.
    fn room(&mut self, from: Site, to: Site) -> (f64, DVec2) {
        let (floor, line) = (&self.data.floor, [from, to].map(|end| self.spot(end).point));
        let (mut nearest, mut done) = ((self.margin, DVec2::ZERO), 0);
        self.sectors.clear();
        self.sectors.push(from.sector);
        while let Some(&sector) = self.sectors.get(done) {
            done += 1;
            for link in floor.links_of(sector) {
                let gap = gap(link, line);
                if gap.length() >= self.margin {
                } else if floor.is_open(link, self.barred) {
                    if !self.sectors.contains(&link.right) {
                        self.sectors.push(link.right);
                    }
                } else if gap.length() < nearest.0 {
                    let inwards = || link.span().perp().normalize_or_zero();
                    nearest = (gap.length(), gap.try_normalize().unwrap_or_else(inwards));
                }
            }
        }
        nearest
    }
}

fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}

/// The shortest way from a link to a line.
fn gap(link: &Link, line @ [from, to]: [DVec2; 2]) -> DVec2 {
    let ends = [link.from, link.to].map(|end| end.as_dvec2());
    let [a, b] = ends.map(|end| (to - from).perp_dot(end - from));
    if a * b < 0.0 && link.leftness(from) * link.leftness(to) < 0.0 {
        return DVec2::ZERO;
    }
    let gaps = line.map(|end| end - link.nearest(end)).into_iter();
    let gaps = gaps.chain(ends.map(|end| nearest_on(line, end) - end));
    gaps.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}

//! Moves a route's walks sideways, along a smooth random curve, within the room on either side.
//!
//! Each walk is cut at *stations*. The curve says where in the width of the floor each one goes.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};

use crate::data::{Area, Data, NONE, Site};
use crate::dice::Dice;
use crate::floor::Spot;
use crate::route::margin::untouched;
use crate::route::pace::Pace;
use crate::route::{Itinerary, Step};
use crate::tuning::Widths;

/// From one station to the next, unless a walk would have more than so many.
const SPACING: (Widths, f32) = (Widths(1.75), 64.0);
/// The farthest that a line strays, and the length of one swing.
const FARTHEST: Widths = Widths(5.0);
const SWING: Widths = Widths(20.0);
/// Kept from walls and ledges, where there is room.
const BERTH: Widths = Widths(0.375);
/// How steeply a line moves aside for what lies ahead.
const STEEPEST: f32 = 0.6;
/// The rounds in which each station moves towards the line between its neighbours.
const SMOOTHING: usize = 2;
/// A station is left out where the line bends by less than this sine.
const STRAIGHT: f32 = 0.02;

#[derive(Default)]
pub(super) struct Spreader {
    walks: Vec<Walk>,
    stations: Vec<Station>,
    line: Vec<Site>,
}

struct Walk {
    steps: Range<usize>,
    stations: Range<usize>,
    barred: Area,
}

#[derive(Clone, Copy)]
struct Station {
    site: Site,
    /// Along the walk, in plan.
    distance: f32,
    left: Vec2,
    /// How far to the right and to the left it can go.
    room: [f32; 2],
    /// How far to the left it does.
    offset: f32,
}

impl Spreader {
    /// Draws a curve for each walk, which would make it longer by about the share `spare` at most.
    pub(super) fn survey(&mut self, pace: &Pace, way: &Itinerary, spare: f32, dice: &mut Dice) {
        self.walks.clear();
        self.stations.clear();
        let (mut first, steps) = (0, &way.steps);
        while first < steps.len() {
            let start = first.checked_sub(1).map_or(way.start, |before| steps[before].to);
            let is_walk = |step: &&Step| step.traversal == NONE && !step.to.is_afloat();
            let count = steps[first..].iter().take_while(is_walk).count();
            let (own, begin) = (&steps[first..first + count], self.stations.len());
            if count > 0 && !start.is_afloat() {
                let barred = pace.barred | untouched(pace, start, own);
                self.add_stations(pace.data, barred, start, own);
                let stations = &mut self.stations[begin..];
                let farthest = farthest(stations, spare).min(FARTHEST.on(pace.data));
                measure(pace, barred, farthest, stations);
                draw_curve(stations, SWING.on(pace.data), dice);
                let (steps, stations) = (first..first + count, begin..self.stations.len());
                self.walks.push(Walk { steps, stations, barred });
            }
            first += count.max(1);
        }
    }

    fn add_stations(&mut self, data: &Data, barred: Area, mut at: Site, steps: &[Step]) {
        let mut from = at.position.xy();
        let lengths =
            steps.iter().map(|it| std::mem::replace(&mut from, it.to.position.xy()).distance(from));
        let spacing = SPACING.0.on(data).max(lengths.sum::<f32>() / SPACING.1);
        let station =
            |site, distance, left| Station { site, distance, left, room: [0.0; 2], offset: 0.0 };
        self.stations.push(station(at, 0.0, Vec2::ZERO));
        for step in steps {
            let (way, mut last) = ((step.to.position - at.position).xy(), self.stations.len() - 1);
            let (left, count) = (way.perp().normalize_or_zero(), (way.length() / spacing).ceil());
            let corner = &mut self.stations[last];
            corner.left = (corner.left + left).normalize_or(left);
            let begun = corner.distance;
            for share in (1..count as u32).map(|nth| nth as f32 / count) {
                let before = self.stations[last].site;
                // A walk may graze a corner, and a point that rounding hides behind it is skipped.
                if let Some(site) = reach(data, barred, before, at.position.xy() + way * share)
                    && sees(data, barred, [site, step.to])
                {
                    self.stations.push(station(site, begun + way.length() * share, left));
                    last += 1;
                }
            }
            self.stations.push(station(step.to, begun + way.length(), left));
            at = step.to;
        }
    }

    /// Puts in `steps` those of `way`, with its walks moved by a share of what was drawn.
    pub(super) fn spread(
        &mut self,
        data: &Data,
        share: f32,
        way: &Itinerary,
        steps: &mut Vec<Step>,
    ) {
        let mut done = 0;
        steps.clear();
        for walk in &self.walks {
            steps.extend(&way.steps[done..walk.steps.start]);
            let (stations, line) = (&self.stations[walk.stations.clone()], &mut self.line);
            line.clear();
            line.extend(stations.iter().map(|station| station.site));
            let inner = 1..line.len() - 1;
            // One that cannot move until its neighbour has gets a second chance, on the way back.
            for index in inner.clone().chain(inner.clone().rev()) {
                let Station { site, left, offset, .. } = stations[index];
                if line[index] == site {
                    let aims =
                        [1.0, 0.5].map(|part| site.position.xy() + left * offset * share * part);
                    _ = aims.into_iter().any(|aim| shift(data, walk.barred, line, index, aim));
                }
            }
            for index in (0..SMOOTHING).flat_map(|_| inner.clone()) {
                let [before, own, after] =
                    [index - 1, index, index + 1].map(|it| line[it].position.xy());
                let chord = before
                    + (own - before)
                        .project_onto(after - before)
                        .clamp_length_max(before.distance(after));
                if chord.is_finite() && own.distance(chord) > 1.0 {
                    shift(data, walk.barred, line, index, own.midpoint(chord));
                }
            }
            let mut from = line[0];
            for index in inner {
                let [into, out] = [[from, line[index]], [line[index], line[index + 1]]]
                    .map(|[from, to]| (to.position - from.position).xy().normalize_or_zero());
                let is_straight = into.perp_dot(out).abs() < STRAIGHT;
                if !(is_straight && sees(data, walk.barred, [from, line[index + 1]])) {
                    let is_soft = line[index] != stations[index].site;
                    steps.push(Step { is_soft, ..Step::straight(line[index]) });
                    from = line[index];
                }
            }
            steps.push(Step::straight(line[line.len() - 1]));
            done = walk.steps.end;
        }
        steps.extend(&way.steps[done..]);
    }
}

/// How far aside a walk can go within the share `spare`. Both a bow and a wide turn make it longer.
fn farthest(stations: &[Station], spare: f32) -> f32 {
    let length = stations[stations.len() - 1].distance;
    let turning: f32 = stations.windows(2).map(|pair| pair[0].left.distance(pair[1].left)).sum();
    let spare = spare.max(0.0);
    (0.62 * length * spare.sqrt()).min(2.0 * spare * length / turning.max(f32::MIN_POSITIVE))
}

/// Finds each station's room. None has much more than its neighbours, and the ends have none.
fn measure(pace: &Pace, barred: Area, farthest: f32, stations: &mut [Station]) {
    let data = pace.data;
    let berth = BERTH.on(data).max(data.header.local(pace.filter.margin));
    let last = stations.len() - 1;
    for station in &mut stations[1..last] {
        let (spot, reach) = (data.footing_of(station.site).spot, farthest + berth);
        let free = |side: f32| {
            data.walk_along(spot, station.left * side * reach, barred).fraction as f32 * reach
        };
        let [right, left] = [-1.0, 1.0].map(free);
        let berth = berth.min((left + right) / 2.0);
        station.room = [right - berth, left - berth];
    }
    for (index, other) in
        (1..last).map(|it| (it, it - 1)).chain((1..last).rev().map(|it| (it, it + 1)))
    {
        let (known, own) = (stations[other], &mut stations[index]);
        let gain = STEEPEST * (own.distance - known.distance).abs();
        own.room = [0, 1].map(|side| own.room[side].min(known.room[side] + gain));
    }
}

/// The curve goes through a random share of the width once in each swing.
fn draw_curve(stations: &mut [Station], swing: f32, dice: &mut Dice) {
    let length = stations[stations.len() - 1].distance;
    let swings = (length / swing).floor().max(1.0);
    let (mut knots, mut reached) = ([dice.share() as f32; 2], -1.0);
    for station in stations {
        let at = (station.distance / length.max(f32::MIN_POSITIVE) * swings - 0.5)
            .clamp(0.0, swings - 1.0);
        while reached < at.floor() {
            (knots, reached) = ([knots[1], dice.share() as f32], reached + 1.0);
        }
        let eased = at.fract() * at.fract() * (3.0 - 2.0 * at.fract());
        let ([right, left], share) = (station.room, knots[0] + (knots[1] - knots[0]) * eased);
        station.offset = (left + right) * share - right;
    }
}

/// Moves a point of `line` to `aim`, if it then still sees its neighbours.
fn shift(data: &Data, barred: Area, line: &mut [Site], index: usize, aim: Vec2) -> bool {
    let is_seen = |&site: &Site| {
        [index - 1, index + 1].into_iter().all(|it| sees(data, barred, [line[it], site]))
    };
    reach(data, barred, line[index], aim).filter(is_seen).map(|site| line[index] = site).is_some()
}

/// Where a straight walk to `point` ends, if nothing stops it.
fn reach(data: &Data, barred: Area, from: Site, point: Vec2) -> Option<Site> {
    let (floor, spot) = (&data.floor, data.footing_of(from).spot);
    let walked = floor.walk(spot, point.into(), |link, _| floor.is_open(link, barred));
    let spot = || -> Spot { floor.nearest_spot(walked.sector, point.into()) };
    walked.stopped_by.is_none().then(|| data.footing_at(spot()).site())
}

fn sees(data: &Data, barred: Area, [from, to]: [Site; 2]) -> bool {
    data.sees(data.footing_of(from), to, barred)
}

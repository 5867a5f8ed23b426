//! From the steps of a route to its legs.

use glam::DVec3;
use wayless_world::Stance;

use super::harm::Harm;
use super::pace::{Pace, stretches};
use super::{Leg, LegKind, Route};
use crate::data::{CLEARANCE, NONE, Site, TraversalId, TraversalKind};
use crate::floor::{Footing, Spot};

/// A walk shorter than this, in local units, is left out.
const NO_LENGTH: f32 = 1.0 / 256.0;

pub(super) fn write(pace: &Pace, route: &mut Route) {
    let data = pace.data;
    let (plan, mut at) = (&route.itinerary, route.itinerary.start);
    route.legs.clear();
    for (index, step) in plan.steps.iter().enumerate() {
        if step.traversal != NONE {
            let orders = &data.traversals[step.traversal as usize];
            let touch = orders.touch_of(plan.place).filter(|_| index + 1 == plan.steps.len());
            let (to, seconds) = touch
                .map_or((orders.to.position, orders.own_seconds()), |it| (it.point, it.seconds));
            let stance = if orders.crouches { Stance::Crouched } else { Stance::Standing };
            let [from, to] = [orders.from.position, to].map(|end| data.to_map(end, stance));
            let (kind, traversal) =
                (LegKind::Traversal(orders.kind), Some(TraversalId(step.traversal)));
            route.legs.push(Leg { kind, stance, from, to, seconds: seconds.into(), traversal });
        } else if at.position.distance(step.to.position) < NO_LENGTH {
        } else if let Some(area) = step.even {
            let (stance, length) = (pace.stance(area), at.position.distance(step.to.position));
            let (from, to) =
                (data.to_map(at.position, stance), data.to_map(step.to.position, stance));
            let seconds = (pace.seconds(area) * length).into();
            route.legs.push(straight_leg(LegKind::Walk, stance, [from, to], seconds));
        } else if at.is_afloat() || step.to.is_afloat() {
            route.legs.push(swim(pace, [at, step.to]));
        } else {
            walk(pace, [at, step.to], &mut route.legs);
        }
        at = step.to;
    }

    route.length = route.legs.iter().fold(0.0, |sum, leg| sum + leg.from.distance(leg.to));
    route.seconds = route.legs.iter().fold(0.0, |sum, leg| sum + leg.seconds);
    let harm = Harm::of_route(pace, plan.start, &plan.steps, route.seconds as f32);
    (route.damage, route.itinerary.wades) = (harm.damage.into(), harm.has_waded);
}

fn swim(pace: &Pace, [from, to]: [Site; 2]) -> Leg {
    let (stance, seconds) =
        (Stance::Standing, (from.position.distance(to.position) * pace.swimming).into());
    let ends = [from, to].map(|end| pace.data.to_map(end.position, stance));
    straight_leg(LegKind::Traversal(TraversalKind::Swim), stance, ends, seconds)
}

/// A leg that is none of the level's traversals.
#[inline]
pub fn straight_leg(kind: LegKind, stance: Stance, [from, to]: [DVec3; 2], seconds: f64) -> Leg {
    Leg { kind, stance, from, to, seconds, traversal: None }
}

/// Adds a straight walk, as one leg for each stance that it needs in turn.
fn walk(pace: &Pace, ends: [Site; 2], legs: &mut Vec<Leg>) {
    let data = pace.data;
    let (from, to) = (data.footing_of(ends[0]), data.footing_of(ends[1]));
    let length = f64::from(from.position().distance(to.position()));
    let mut add = |stance, [from, to]: [Footing; 2], seconds| {
        let [from, to] = [from, to].map(|end| data.to_map(end.position(), stance));
        // The stance may change just where the walk starts or ends.
        let walk = straight_leg(LegKind::Walk, stance, [from, to], seconds);
        legs.extend((from != to).then_some(walk));
    };
    let mut stance = pace.stance(data.floor.sectors[from.spot.sector as usize].area);
    let (mut start, mut seconds) = (from, 0.0);
    stretches(data, ends, |area, since, until| {
        if pace.stance(area) != stance {
            // Change stance just where there is room to stand.
            let margin = f64::from(CLEARANCE) / length;
            let share = since + if stance == Stance::Standing { -margin } else { margin };
            let point = from.spot.point.lerp(to.spot.point, share.clamp(0.0, 1.0));
            let sector = data.floor.walk(from.spot, point, |_, _| true).sector;
            let change = data.footing_at(Spot { sector, point });
            add(stance, [start, change], seconds);
            (stance, start, seconds) = (pace.stance(area), change, 0.0);
        }
        seconds += f64::from(pace.seconds(area)) * length * (until - since);
    });
    add(stance, [start, to], seconds);
}

//! From the turns of a walk to the legs of a route.

use super::filter::{Pace, stretches};
use super::{Leg, LegKind, Route};
use crate::Nav;
use crate::data::CLEARANCE;
use crate::floor::Spot;
use crate::footing::Footing;
use wayless_world::Stance;

pub(super) fn write(nav: &Nav, pace: &Pace, turns: &[Footing], route: &mut Route) {
    route.legs.clear();
    for pair in turns.windows(2).filter(|pair| pair[0].position() != pair[1].position()) {
        walk(nav, pace, [pair[0], pair[1]], &mut route.legs);
    }
    route.length = route.legs.iter().fold(0.0, |sum, leg| sum + leg.from.distance(leg.to));
    route.seconds = route.legs.iter().fold(0.0, |sum, leg| sum + leg.seconds);
}

/// Adds a straight walk, as one leg for each stance that it needs in turn.
fn walk(nav: &Nav, pace: &Pace, [from, to]: [Footing; 2], legs: &mut Vec<Leg>) {
    let data = &nav.data;
    let length = f64::from(from.position().distance(to.position()));
    let mut add = |stance, [from, to]: [Footing; 2], seconds| {
        let [from, to] = [from, to].map(|end| nav.to_map(end.position(), stance));
        legs.push(Leg { kind: LegKind::Walk, stance, from, to, seconds });
    };
    let mut stance = pace.stance(data.floor.sectors[from.spot.sector as usize].area);
    let (mut start, mut seconds) = (from, 0.0);
    stretches(&data.floor, [from, to], |area, since, until| {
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

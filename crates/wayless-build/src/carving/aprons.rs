//! Aprons: floor that is laid beyond a joint, to fill any crack there.

use glam::{IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxHashSet;
use wayless_geom::grid;
use wayless_geom::plan::{Line, Polygon};

use super::brinks::LooseEdge;
use super::gauge::Gauge;
use super::partition::rectangle;
use super::plates::{Deck, Plates};

#[derive(Clone, Copy)]
pub(super) enum Apron {
    /// As wide as a crack, beyond an edge and round its ends.
    Strip([IVec2; 2]),
    /// The corners of a square of a grid. The strips of short edges would overlap many times.
    Square([IVec2; 2]),
}

/// Each with its joint. None reaches a radius from its joint, so what hangs over a
/// brink is carved away.
pub(super) fn aprons<'a>(
    joints: impl Iterator<Item = &'a LooseEdge>,
    gauge: &Gauge,
) -> Vec<(Apron, &'a LooseEdge)> {
    let [side, step] = [0.6 * gauge.crack, gauge.step].map(|it| ((it * grid::TICKS) as i32).max(2));
    let (mut aprons, mut laid) = (Vec::new(), FxHashSet::default());
    for joint @ &LooseEdge { ticks: [from, to], .. } in joints {
        if (to - from).xy().abs().max_element() >= side {
            aprons.push((Apron::Strip([from.xy(), to.xy()]), joint));
            continue;
        }
        let IVec3 { x, y, z } = ((from + to) / 2).div_euclid(IVec3::new(side, side, step));
        for square in
            (-1..=1).flat_map(|right| (-1..=1).map(move |up| IVec2::new(x + right, y + up)))
        {
            if laid.insert(square.extend(z)) {
                aprons.push((Apron::Square([square * side, (square + 1) * side]), joint));
            }
        }
    }
    aprons
}

/// The deck of a joint's apron. It does not follow a chamfer down.
pub(super) fn deck_at(joint: &LooseEdge, plates: &Plates, gauge: &Gauge) -> Deck {
    let (own, [from, to]) = (plates.decks[joint.deck as usize], joint.ticks);
    let is_level = f64::from((to.z - from.z).abs()) < gauge.rough * grid::TICKS;
    if is_level && own.slope.length() * gauge.crack > gauge.step / 4.0 {
        own.level((from + to) / 2)
    } else {
        own
    }
}

impl Apron {
    pub(super) fn polygon(self, gauge: &Gauge) -> Option<Polygon> {
        let [from, to] = match self {
            Self::Square(corners) => return Some(rectangle(corners)),
            Self::Strip(ends) => ends,
        };
        let along = (to - from).as_dvec2().normalize() * (gauge.crack * grid::TICKS + 3.0);
        let along = along.as_ivec2();
        let (start, end, left) = (from - along, to + along, along.perp());
        let corners = [start - left, end - left, end + left, start + left];
        let mut strip = Polygon::on_grid(corners.into_iter().map(|corner| (corner, ())));
        strip.clip(&Line::through(to, from)).then_some(strip)
    }
}

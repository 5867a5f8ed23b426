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
    /// The same across just the stretch of an edge that is bridged. It hides the bottom of the crack,
    /// which may be too far down to step to from the other side.
    Lid([IVec2; 2], [f32; 2]),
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
            let ends = [from.xy(), to.xy()];
            aprons.extend(joint.bridged.map(|shares| (Apron::Lid(ends, shares), joint)));
            aprons.push((Apron::Strip(ends), joint));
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

/// The deck of a joint's apron. It follows no chamfer down, and no ramp up into the air.
pub(super) fn deck_at(joint: &LooseEdge, plates: &Plates, gauge: &Gauge) -> Deck {
    let own = plates.decks[joint.deck as usize];
    if own.slope.length() * gauge.crack > gauge.rough / 2.0 { own.along(joint.ticks) } else { own }
}

impl Apron {
    pub(super) fn polygon(self, gauge: &Gauge) -> Option<Polygon> {
        let ([from, to], shares, overhang) = match self {
            Self::Square(corners) => return Some(rectangle(corners)),
            Self::Strip(ends) => (ends, [0.0, 1.0], 1),
            Self::Lid(ends, shares) => (ends, shares, 0),
        };
        let way = (to - from).as_dvec2();
        let along = (way.normalize() * (gauge.crack * grid::TICKS + 3.0)).as_ivec2();
        let [start, end] = shares.map(|share| from + (way * f64::from(share)).as_ivec2());
        (overhang == 1 || (end - start).abs().max_element() > 16).then_some(())?;
        let (start, end, left) = (start - along * overhang, end + along * overhang, along.perp());
        let corners = [start - left, end - left, end + left, start + left];
        let mut strip = Polygon::on_grid(corners.into_iter().map(|corner| (corner, ())));
        strip.clip(&Line::through(to, from)).then_some(strip)
    }
}

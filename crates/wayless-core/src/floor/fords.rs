//! The links by which a walk may enter a hazard and live.

use wayless_world::{Stance, TriggerKind};

use crate::data::index::{Ford, Index};
use crate::data::{Area, Data, HEALTH, Link};

/// How far inside a hazard it is looked at, in local units: more than rounding moves its edge.
const INSET: f64 = 1.0;

/// In the order of their links. There are none if no safe floor leads into a mild hazard.
fn fords(data: &Data) -> Vec<Ford> {
    let (floor, physics, profile) = (&data.floor, data.physics(), &data.header.profile);
    // No hazard is narrower than the hull that it is grown by.
    let crossing = (2.0 * profile.standing.radius / profile.run_speed) as f32;
    let mut hurts = data.scene.triggers.iter().filter(|it| it.kind == TriggerKind::Hurt);
    let has_slime = !data.scene.liquids[1].parts().0.is_empty();
    if !has_slime && !hurts.any(|it| it.damage as f32 * crossing < HEALTH) {
        return Vec::new();
    }
    let is_hazard = |sector: u32| floor.sectors[sector as usize].area.contains(Area::HAZARD);
    let ford = |(link, own): (u32, &Link)| {
        (floor.is_open(own, Area::UNSAFE - Area::HAZARD) && is_hazard(own.right)).then_some(())?;
        let inside =
            own.from.midpoint(own.to).as_dvec2() - own.span().perp().normalize_or_zero() * INSET;
        let position = data.footing_at(floor.nearest_spot(own.right, inside)).position();
        let hazard = physics.hazard_at(position, Stance::Standing, None);
        let is_mild = hazard.rate > 0.0 && hazard.dose + hazard.rate * crossing < HEALTH;
        let dose = (!is_hazard(own.left)).then_some(hazard.dose);
        (is_mild && !hazard.is_impassable).then_some(Ford { link, ends: [own.from, own.to], dose })
    };
    let fords: Vec<_> = (0..).zip(&floor.links).filter_map(ford).collect();
    if fords.iter().any(|ford| ford.dose.is_some()) { fords } else { Vec::new() }
}

impl Data {
    /// Makes its index, which every query needs.
    #[must_use]
    pub fn indexed(mut self) -> Self {
        self.index = Index::new(&self);
        // The floor's real height, which fords need, is looked up in the index.
        self.index.fords = fords(&self);
        self
    }

    /// Whether the link with this index leads into a hazard that a route may cross.
    pub fn is_ford(&self, link: usize) -> bool {
        self.index.fords.binary_search_by_key(&link, |ford| ford.link as usize).is_ok()
    }
}

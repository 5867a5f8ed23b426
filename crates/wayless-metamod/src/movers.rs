//! The real doors, lifts and breakables.

use std::collections::HashMap;

use glam::{DVec3, Vec3, Vec3Swizzles};
use wayless_nav::{Agent, MoverState, Nav};

use crate::interface::layout::Text;
use crate::interface::{Engine, Entity};

/// The entities that have a model of the map, by its number, as the map began.
pub(crate) struct Models(HashMap<u32, Model>);

#[derive(Clone, Copy)]
struct Model {
    entity: Entity,
    name: Text,
    angles: Vec3,
}

pub(crate) struct Movers(Vec<Mover>);

struct Mover {
    /// Among the level's.
    index: usize,
    model: Model,
    state: MoverState,
    moved_at: f64,
}

impl Models {
    pub fn new(engine: Engine) -> Self {
        let model = |(_, entity): (usize, Entity)| {
            let own = entity.variables();
            let number = |name: &[u8]| str::from_utf8(name.strip_prefix(b"*")?).ok()?.parse().ok();
            Some((
                engine.with_text(own.model, number)?,
                Model { entity, name: own.model, angles: own.angles },
            ))
        };
        Self(engine.entities().filter_map(model).collect())
    }

    pub fn movers_of(&self, nav: &Nav) -> Movers {
        let movers =
            nav.physics().scene().movers.iter().enumerate().filter_map(|(index, mover)| {
                let model = *self.0.get(&mover.model?.number)?;
                Some(Mover { index, model, state: MoverState::default(), moved_at: 0.0 })
            });
        Movers(movers.collect())
    }
}

impl Movers {
    pub fn look(&mut self, now: f64) {
        // Roll is about x, pitch about y, and yaw about z.
        let by_axis = |angles: Vec3| DVec3::from(angles.zxy());
        for Mover { model, state, moved_at, .. } in &mut self.0 {
            let own = model.entity.variables();
            if !model.entity.is_in_use() || own.model != model.name {
                state.is_gone = true;
                continue;
            }
            *state = MoverState::new(own.origin, own.velocity);
            (state.turn, state.spin) = (by_axis(own.angles - model.angles), by_axis(own.spin));
            if (own.velocity, own.spin) != Default::default() {
                *moved_at = now;
            }
            (state.still_for, state.is_gone) = (now - *moved_at, own.solidity == 0);
        }
    }

    pub fn show(&self, agent: &mut Agent, nav: &Nav) {
        self.0.iter().for_each(|mover| agent.sight(nav, mover.index, &mover.state));
    }
}

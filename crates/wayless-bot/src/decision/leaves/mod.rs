//! The usual tree, and its nodes.

mod combat;
mod defend;
mod dodge;
mod fight;
mod flags;
mod items;
mod roam;

use glam::Vec2;

use crate::{Mind, Motion, Node, Tree, Verdict};

/// A node whose whole work is one function.
struct Gate(&'static str, fn(&mut Mind) -> Result<(), &'static str>);

impl Node for Gate {
    fn name(&self) -> &'static str {
        self.0
    }

    fn enter(&mut self, mind: &mut Mind) -> Result<(), &'static str> {
        self.1(mind)
    }
}

impl Default for Tree {
    /// In order: `dodge`; under `flags`: `return`, `carry`, `escort` and `raid`; under `combat`: `retreat`,
    /// `grab`, `fight` and `chase`; `defend`; under `items`: `camp` and `fetch`; and `roam`.
    fn default() -> Self {
        let flags = [
            Self::leaf(flags::Return),
            Self::leaf(flags::Carry),
            Self::leaf(flags::Escort),
            Self::leaf(flags::Raid),
        ];
        let combat = [
            Self::leaf(combat::Retreat::default()),
            Self::leaf(items::Grab),
            Self::leaf(fight::Fight::default()),
            Self::leaf(combat::Chase::default()),
        ];
        let fetching = [Self::leaf(items::Camp), Self::leaf(items::Fetch)];
        let branches = [
            Self::leaf(dodge::Dodge::default()),
            Self::node(Gate("flags", flags::enter), flags),
            Self::node(Gate("combat", combat::enter), combat),
            Self::leaf(defend::Defend::default()),
            Self::node(Gate("items", items::enter), fetching),
            Self::leaf(roam::Roam::default()),
        ];
        Self::node(Gate("bot", |_| Ok(())), branches)
    }
}

/// Follows the route that was asked for, if there is one.
fn follow<T, E>(going: Result<T, E>, why: &'static str) -> Verdict {
    if going.is_ok() {
        Verdict::Act(Motion::Follow, why)
    } else {
        Verdict::Pass("no route leads there")
    }
}

fn step(mind: &Mind, wish: Vec2, why: &'static str) -> Verdict {
    Verdict::Act(Motion::Step(mind.terrain.frame.turn_to_map(wish.extend(0.0).into())), why)
}

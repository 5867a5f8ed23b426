//! Half-Life's deathmatch, which the usual tree plays.

use wayless_bot::{Arsenal, Character, Missile, Thing};
use wayless_nav::Team;

use super::{Rules, Scene};
use crate::census::Lists;
use crate::fighter::Fighter;
use crate::interface::Engine;
use crate::interface::layout::flag;

pub(super) struct HalfLife {
    arsenal: Arsenal,
    character: Character,
    has_teams: bool,
}

impl HalfLife {
    pub fn new() -> Self {
        Self {
            arsenal: Arsenal::from_toml(include_str!("arsenal.toml")).expect("a test reads it"),
            character: Character::from_toml(include_str!("character.toml"))
                .expect("a test reads it"),
            has_teams: false,
        }
    }
}

impl Rules for HalfLife {
    fn arsenal(&self) -> &Arsenal {
        &self.arsenal
    }

    fn character(&self) -> &Character {
        &self.character
    }

    fn enlist(&mut self, fighter: &mut Fighter) {
        fighter.may_give_up = true;
    }

    /// There may be any number of teams, and all but its own are one enemy.
    fn side(&self, lists: &Lists, [own, other]: [usize; 2]) -> Option<Team> {
        self.has_teams.then(|| {
            if lists.team_of(own) == lists.team_of(other) { Team::Red } else { Team::Blue }
        })
    }

    fn survey(&mut self, engine: Engine, _now: f64, scene: &mut Scene) {
        self.has_teams = engine.number(c"mp_teamplay") != 0.0;
        for (index, entity) in engine.entities() {
            let own = entity.variables();
            engine.with_text(own.class, |class| {
                if class == b"rpg_rocket" {
                    scene.missiles.extend(
                        self.arsenal
                            .weapon("rpg")
                            .map(|it| Missile::new(it, own.origin, own.velocity)),
                    );
                } else if own.effects & flag::HIDDEN == 0
                    && own.owner.is_null()
                    && own.solidity != 0
                {
                    let item =
                        self.arsenal.items.iter().position(|it| it.class.as_bytes() == class);
                    scene.items.extend(item.map(|item| Thing::new(index as u32, item, own.origin)));
                }
            });
        }
    }
}

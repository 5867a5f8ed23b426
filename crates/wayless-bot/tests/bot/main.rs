//! The bot. Most scenes are a fault or a wish of the Omicron bot's author.

mod changing;
mod choosing;
mod fighting;
mod flags;
mod sensing;

use glam::DVec3;
use wayless_arena::arsenal;
use wayless_bot::{Bot, Character, Leaf, Match, Mind, Motion, Tree, Verdict};
use wayless_nav::Tactics;
use wayless_scenes::*;
use wayless_world::Team;

/// A room 1,024 square, with a corner at the origin.
fn yard(pose: Pose) -> Scene {
    Scene::new(pose).room([0.0, 1024.0], [0.0, 1024.0], 256.0)
}

/// A leaf that always moves in one way.
struct Always(Motion);

impl Leaf for Always {
    fn name(&self) -> &'static str {
        "always"
    }

    fn act(&mut self, _: &mut Mind) -> Verdict {
        Verdict::Act(self.0, "the scene says so")
    }
}

/// A match in a scene's own coordinates.
struct Stage<'a> {
    built: &'a Built,
    tactics: &'a Tactics,
    game: Match,
}

impl<'a> Stage<'a> {
    fn new(built: &'a Built, tactics: &'a Tactics) -> Self {
        Self { built, tactics, game: Match::new(tactics, &arsenal(), 1) }
    }

    /// With the untuned weights, so that no scene hangs on a run of `tune`.
    fn bot_of(&mut self, team: Option<Team>, feet: Point, facing: Point) -> usize {
        let index =
            self.game.join(Bot::new(self.tactics, &arsenal(), &Character::plain(), 7), team);
        self.game.place(index, self.built.origin(feet) + DVec3::Z * 0.125);
        self.game.body(index).facing = self.built.pose.turn(facing);
        index
    }

    fn bot(&mut self, feet: Point, facing: Point) -> usize {
        self.bot_of(None, feet, facing)
    }

    /// One that stands where it is, and still looks and shoots.
    fn sentry(&mut self, feet: Point, facing: Point) -> usize {
        let index = self.bot(feet, facing);
        self.hold(index, Motion::Stand);
        index
    }

    /// Unarmed, and not to be killed.
    fn dummy(&mut self, feet: Point, motion: Motion) -> usize {
        let index = self.bot(feet, [1.0, 0.0, 0.0]);
        self.hold(index, motion);
        self.arm(index, None);
        self.game.body(index).health = 1e5;
        index
    }

    fn hold(&mut self, index: usize, motion: Motion) {
        *self.game.bot(index).tree_mut() = Tree::leaf(Always(motion));
    }

    /// With that weapon alone.
    fn arm(&mut self, index: usize, name: Option<&str>) {
        let (body, weapon) =
            (self.game.body(index), name.map(|name| arsenal().weapon(name).unwrap()));
        body.ammo = (0..body.ammo.len()).map(|it| (Some(it) == weapon).then_some(200)).collect();
        body.weapon = weapon;
    }

    fn feet(&mut self, index: usize) -> DVec3 {
        self.built.feet(self.game.body(index).agent.position)
    }

    fn leaf(&mut self, index: usize) -> &'static str {
        self.game.bot(index).trace().acted.name
    }

    /// Shows `watch` each tick of so many seconds.
    fn watch(&mut self, seconds: f64, mut watch: impl FnMut(&mut Self)) {
        let end = self.game.seconds() + seconds;
        while self.game.seconds() < end {
            self.game.tick();
            watch(self);
        }
    }

    /// The seconds until `is_done`, if that is within `limit`.
    fn until(&mut self, limit: f64, mut is_done: impl FnMut(&mut Self) -> bool) -> Option<f64> {
        let began = self.game.seconds();
        while self.game.seconds() < began + limit {
            self.game.tick();
            if is_done(self) {
                return Some(self.game.seconds() - began);
            }
        }
        None
    }
}

/// Plays `scene`.
fn play<T>(scene: Scene, act: impl FnOnce(&mut Stage) -> T) -> T {
    let built = scene.build();
    let tactics = built.nav.tactics();
    act(&mut Stage::new(&built, &tactics))
}

const EAST: Point = [1.0, 0.0, 0.0];
const WEST: Point = [-1.0, 0.0, 0.0];

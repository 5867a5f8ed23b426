//! A flat yard to build on, and a player to drive in it. Positions are the feet's, in map units.

use glam::{DVec3, Vec2, Vec3};
use wayless_scenes::{PLAIN, Point, Scene};
use wayless_world::{Controls, Events, Frame, Game, HalfSpace, Player, Shape};

pub const GAMES: [&str; 5] = ["quake3", "openarena", "quake", "half-life", "counter-strike"];

pub fn east() -> Controls {
    Controls::towards(Vec2::X)
}

pub fn west() -> Controls {
    Controls::towards(Vec2::NEG_X)
}

pub fn idle() -> Controls {
    Controls::default()
}

/// A box across the whole yard, between two values of x and two of z.
pub fn across([west, east]: [f64; 2], [bottom, top]: [f64; 2]) -> Shape {
    Shape::cuboid(DVec3::new(west, -200.0, bottom), DVec3::new(east, 200.0, top))
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32, what: &str) {
    assert!((found - expected).abs() <= tolerance, "{what}: {found}, not {expected}");
}

/// With floor at height 0.
pub fn yard(game: &str) -> Scene {
    Scene::new(PLAIN).game(game).solid(across([-1000.0, 1000.0], [-16.0, 0.0]))
}

/// A slope that rises eastwards from x = 100, to a height of 200.
pub fn slope(degrees: f64) -> Shape {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let Shape::Brush(mut sides) = across([100.0, 1000.0], [0.0, 200.0]) else { unreachable!() };
    sides.push(HalfSpace::through(DVec3::new(-sin, 0.0, cos), DVec3::X * 100.0));
    Shape::Brush(sides)
}

pub struct Drive {
    pub game: Game<'static>,
    pub player: Player,
    /// Of every tick so far.
    pub events: Vec<Events>,
    /// The greatest height of the feet so far, in local units above the start.
    pub peak: f32,
    start: Vec3,
    frame: Frame,
    origin: DVec3,
}

impl Drive {
    /// The level goes through a file, so that every test also proves what is stored.
    pub fn new(scene: &Scene, feet: Point) -> Self {
        let built = scene.build();
        // A game borrows its level, and a test is soon over.
        let nav = Box::leak(Box::new(built.reloaded().nav));
        assert_eq!(nav.data().scene, built.nav.data().scene);
        let (game, frame) = (Game::new(nav.physics()), nav.data().header.frame);
        let origin = DVec3::Z * nav.profile().standing.origin_height * frame.scale();
        let player = game.place((frame.to_local(feet.into()) + origin).as_vec3());
        Self { game, player, events: Vec::new(), peak: 0.0, start: player.position, frame, origin }
    }

    pub fn feet(&self) -> Vec3 {
        self.frame.to_map(self.player.position.as_dvec3() - self.origin).as_vec3()
    }

    pub fn tick(&mut self, controls: Controls) -> Events {
        let events = self.game.tick(&mut self.player, &controls);
        assert!(!events.stuck, "stuck at {}", self.feet());
        self.peak = self.peak.max(self.player.position.z - self.start.z);
        self.events.push(events);
        events
    }

    pub fn hold(&mut self, controls: Controls, seconds: f32) -> &mut Self {
        for _ in 0..(seconds / self.game.physics().tick_length()).round() as usize {
            self.tick(controls);
        }
        self
    }

    /// Holds `controls` until a tick ends with `done`, and returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, controls: Controls, done: impl Fn(&Self, Events) -> bool) -> f32 {
        for ticks in 1..3000 {
            let events = self.tick(controls);
            if done(self, events) {
                return ticks as f32 * self.game.physics().tick_length();
            }
        }
        panic!("still waiting at {}", self.feet());
    }

    #[track_caller]
    pub fn land(&mut self, controls: Controls) -> f32 {
        self.until(controls, |_, events| events.landed.is_some())
    }

    pub fn damage(&self) -> f32 {
        self.events.iter().map(|events| events.damage).sum()
    }
}

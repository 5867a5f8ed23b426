//! A flat yard to build on, and a player to drive in it. Positions are the feet's, in map units.

use glam::{DVec3, Vec2, Vec3};
use wayless::world::{
    Controls, Events, Frame, Game, HalfSpace, Liquid, LiquidKind, Mover, Physics, Player, Shape,
    Solid, Trigger, TriggerKind,
};
use wayless::{Level, Nav, Profile};

pub type Point = [f64; 3];

pub const GAMES: [&str; 5] = ["quake3", "openarena", "quake", "half-life", "counter-strike"];

pub fn east() -> Controls {
    Controls::towards(Vec2::X)
}

pub fn idle() -> Controls {
    Controls::default()
}

pub fn cuboid(min: Point, max: Point) -> Shape {
    Shape::cuboid(min.into(), max.into())
}

/// A box across the whole yard, between two values of x and two of z.
pub fn across([west, east]: [f64; 2], [bottom, top]: [f64; 2]) -> Shape {
    cuboid([west, -200.0, bottom], [east, 200.0, top])
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32, what: &str) {
    assert!((found - expected).abs() <= tolerance, "{what}: {found}, not {expected}");
}

pub struct Yard {
    pub level: Level,
    pub profile: Profile,
}

impl Yard {
    pub fn bare(game: &str) -> Self {
        Self { level: Level::default(), profile: Profile::built_in(game).unwrap() }
    }

    /// With floor at height 0.
    pub fn new(game: &str) -> Self {
        Self::bare(game).solid(across([-1000.0, 1000.0], [-16.0, 0.0]))
    }

    pub fn solid(mut self, shape: Shape) -> Self {
        self.level.solids.push(Solid::new(shape, 0));
        self
    }

    /// With a slope that rises eastwards from x = 100, to a height of 200.
    pub fn ramp(self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let Shape::Brush(mut sides) = across([100.0, 1000.0], [0.0, 200.0]) else { unreachable!() };
        sides.push(HalfSpace::through(DVec3::new(-sin, 0.0, cos), DVec3::X * 100.0));
        self.solid(Shape::Brush(sides))
    }

    pub fn liquid(mut self, kind: LiquidKind, shape: Shape) -> Self {
        self.level.liquids.push(Liquid::new(kind, shape));
        self
    }

    pub fn trigger(mut self, kind: TriggerKind, shape: Shape) -> Self {
        self.level.triggers.push(Trigger::new(kind, vec![shape]));
        self
    }

    pub fn mover(mut self, mover: Mover) -> Self {
        self.level.movers.push(mover);
        self
    }

    /// Goes through a file, so that every test also proves what is stored.
    pub fn build(&self) -> Nav {
        let built = wayless::build(&self.level, &self.profile).unwrap();
        let loaded = Nav::from_bytes(&built.to_bytes()).unwrap();
        assert_eq!(loaded.data().scene, built.data().scene);
        loaded
    }
}

pub fn physics(nav: &Nav) -> Physics<'_> {
    let data = nav.data();
    Physics::new(&data.header.profile, &data.header.frame, &data.scene)
}

pub struct Drive<'a> {
    pub game: Game<'a>,
    pub player: Player,
    /// Of every tick so far.
    pub events: Vec<Events>,
    /// The greatest height of the feet so far, in local units above the start.
    pub peak: f32,
    start: Vec3,
    frame: Frame,
    origin: DVec3,
}

impl<'a> Drive<'a> {
    pub fn new(nav: &'a Nav, feet: Point) -> Self {
        let (game, frame) = (Game::new(physics(nav)), nav.data().header.frame);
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

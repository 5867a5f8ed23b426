//! Player movement, one tick at a time, in local coordinates.

mod crouch;
mod figures;
mod footing;
mod harm;
mod ladder;
mod nearby;
mod on_foot;
mod player;
mod rocket;
mod slide;
mod stairs;
mod surroundings;
mod swim;
mod tick;
mod triggers;

use glam::Vec3;
use wayless_geom::Aabb;

pub use harm::Hazard;
pub use nearby::Scratch;
pub use player::{Controls, Events, Ground, Immersion, Player, Timers};
pub(crate) use surroundings::{Fittings, Surroundings};

use crate::movement::WaterExit;
use crate::{Frame, Hull, Movement, Profile, Scene, Stance};
use tick::Tick;

/// One game's rules of movement in one scene. Everything is in local coordinates.
///
/// The same inputs give the same bits on every machine, and a tick allocates nothing.
#[derive(Clone, Copy, Debug)]
pub struct Physics<'a> {
    scene: &'a Scene,
    rules: Movement,
    /// Local units in one of the map's.
    scale: f32,
    /// Standing, then crouched.
    figures: [Figure; 2],
    can_crouch: bool,
    step_height: f32,
    min_floor_normal: f32,
    run_speed: f32,
    crouch_speed: f32,
    swim_speed: f32,
    jump_speed: f32,
    ladder_speed: f32,
    skin: f32,
    ground_reach: f32,
    water_exit: WaterExit,
    /// The greatest share of a top speed that a player can wish for.
    most_wish: f32,
    /// That under which the figures for jumps and falls are worked out.
    gravity: f32,
}

/// The player's body in one stance. Heights are from the player's position.
#[derive(Clone, Copy, Debug)]
struct Figure {
    radius: f32,
    feet: f32,
    /// The hull's own origin.
    origin: f32,
    /// Where water makes the player swim.
    waist: f32,
    eyes: f32,
    top: f32,
}

impl<'a> Physics<'a> {
    /// The rules of `profile` in a `scene` that was built for it, in `frame`.
    pub fn new(profile: &Profile, frame: &Frame, scene: &'a Scene) -> Self {
        let local = |length: f64| (length * frame.scale()) as f32;
        let rules = profile.movement.scaled(local(1.0));
        let (run_speed, height) = (local(profile.run_speed), local(profile.standing.height));
        // Enough to rise half the standing height, under the game's own gravity.
        let plain_jump = (local(profile.gravity()) * height).sqrt();
        let figures = Figure::both(profile, &rules, frame);
        let skin = rules.slide.skin.unwrap_or(1.0 / 32.0);
        Self {
            scene,
            rules,
            scale: local(1.0),
            figures,
            can_crouch: profile.crouched.is_some(),
            step_height: local(profile.step_height),
            min_floor_normal: profile.min_floor_normal() as f32,
            run_speed,
            crouch_speed: local(profile.crouch_speed),
            swim_speed: local(profile.swim_speed),
            jump_speed: rules.jump.speed.unwrap_or(plain_jump),
            ladder_speed: rules.ladder.speed.unwrap_or(run_speed / 2.0),
            skin,
            ground_reach: rules.ground.reach.unwrap_or(8.0 * skin),
            water_exit: rules.water.exit.unwrap_or(figures[0].plain_exit(run_speed, plain_jump)),
            most_wish: 1.0,
            gravity: scene.gravity,
        }
    }

    /// The same rules with ticks of `seconds`, which is kept between 0.001 and 1.
    #[must_use]
    pub fn with_tick(mut self, seconds: f32) -> Self {
        self.rules.tick = if seconds > 0.001 { seconds.min(1.0) } else { 0.001 };
        self
    }

    /// The same rules for a player who has only `share` of the top speeds, as with a heavy weapon.
    #[must_use]
    pub fn with_speed(self, share: f32) -> Self {
        Self { most_wish: share.clamp(0.01, 1.0), ..self }
    }

    /// The same rules, with figures for jumps and falls that hold where gravity is `factor` times the level's.
    #[must_use]
    pub fn under(self, factor: f64) -> Self {
        Self { gravity: self.scene.gravity * factor as f32, ..self }
    }

    /// A player at rest at `position`, moved out of any solid that is shallow, and with its ground
    /// and its immersion known. It is crouched if only that fits.
    pub fn place(&self, position: Vec3, scratch: &mut Scratch) -> Player {
        self.place_in(Surroundings::new(self, scratch, Fittings::default()), position)
    }

    pub(crate) fn place_in(&self, surroundings: Surroundings<'_, 'a>, position: Vec3) -> Player {
        let mut player = Player::new(position);
        Tick::new(self, surroundings, &mut player, &Controls::default()).settle();
        player
    }

    /// Advances `player` by one tick. Movers are absent, and triggers are as they start.
    #[inline]
    pub fn tick(&self, player: &mut Player, controls: &Controls, scratch: &mut Scratch) -> Events {
        self.tick_among(&[], player, controls, scratch)
    }

    /// Like [`Physics::tick`], with each mover standing still at its offset, or absent.
    #[inline]
    pub fn tick_among(
        &self,
        movers: &[Option<Vec3>],
        player: &mut Player,
        controls: &Controls,
        scratch: &mut Scratch,
    ) -> Events {
        self.tick_in(
            Surroundings::new(self, scratch, Fittings { offsets: movers, ..Fittings::default() }),
            player,
            controls,
        )
    }

    pub(crate) fn tick_in(
        &self,
        surroundings: Surroundings<'_, 'a>,
        player: &mut Player,
        controls: &Controls,
    ) -> Events {
        Tick::new(self, surroundings, player, controls).run()
    }

    /// The box that a hull fills.
    pub fn hull_at(&self, position: Vec3, stance: Stance) -> Aabb {
        let Figure { radius, feet, top, .. } = *self.figure(stance);
        Aabb {
            min: position + Vec3::new(-radius, -radius, feet),
            max: position + Vec3::new(radius, radius, top),
        }
    }

    /// Where a player's eyes are.
    pub fn eyes_at(&self, position: Vec3, stance: Stance) -> Vec3 {
        position + Vec3::Z * self.figure(stance).eyes
    }

    /// The points of a player that a viewer looks for: middle, head, both sides and feet.
    pub fn marks(&self, position: Vec3, stance: Stance, viewer: Vec3) -> [Vec3; 5] {
        let hull = self.hull_at(position, stance);
        let (middle, reach) = (hull.centre(), 0.45 * (hull.max - hull.min));
        let aside = (middle - viewer).cross(Vec3::Z).normalize_or(Vec3::X) * reach.x;
        [Vec3::ZERO, Vec3::Z * reach.z, aside, -aside, Vec3::Z * -reach.z].map(|off| middle + off)
    }

    /// How far over the floor under its centre a hull on that floor may be. On a mesh it is more than
    /// a step, since a round hull's rim rests on the slope or on the next stair.
    pub fn hover(&self) -> f32 {
        let (step, least) = (self.step_height, self.min_floor_normal);
        let rim = self.figures[0].radius * (1.0 - least * least).sqrt() / least;
        let most = 0.9 * (self.figures[1].top - self.figures[1].feet);
        if self.scene.soup().is_some() { (step + step.max(rim)).min(most).max(step) } else { step }
    }

    /// Whether a face with this normal can be stood on.
    #[inline]
    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.z >= self.min_floor_normal
    }

    #[inline]
    fn figure(&self, stance: Stance) -> &Figure {
        &self.figures[stance as usize]
    }
}

impl Figure {
    fn both(profile: &Profile, rules: &Movement, frame: &Frame) -> [Self; 2] {
        let local = |length: f64| (length * frame.scale()) as f32;
        let feet = -local(profile.standing.origin_height);
        let figure = |hull: Hull, waist: Option<f32>, eyes: Option<f32>| Self {
            radius: local(hull.radius),
            feet,
            origin: feet + local(hull.origin_height),
            waist: feet + waist.unwrap_or(local(profile.swim_depth)),
            eyes: feet + eyes.unwrap_or(0.9 * local(hull.height)),
            top: feet + local(hull.height),
        };
        let standing = figure(profile.standing, None, rules.eye_height);
        let crouched = |hull| figure(hull, rules.crouch.swim_depth, rules.crouch.eye_height);
        [standing, profile.crouched.map_or(standing, crouched)]
    }

    /// Clears a rim that is no higher than a swimmer's head.
    fn plain_exit(&self, run_speed: f32, jump_speed: f32) -> WaterExit {
        WaterExit {
            reach: 1.5 * self.radius,
            low: self.feet.midpoint(self.waist),
            high: self.top,
            forward_speed: run_speed / 4.0,
            up_speed: jump_speed,
            thrown: false,
        }
    }
}

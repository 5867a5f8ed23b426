//! What a game tells an agent, and what it is told, in the map's own units and axes.

use glam::{DVec3, Vec3, Vec3Swizzles};
use wayless_world::{Controls, Frame, Player, Stance};

use crate::{Nav, RouteError, Vector};

/// The agent, as the game has it now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The origin of the hull that it has.
    pub position: DVec3,
    /// In units a second.
    pub velocity: DVec3,
    /// Which hull it has.
    pub stance: Stance,
}

impl Observation {
    /// A standing agent.
    pub fn new<A, B>(position: impl Vector<A>, velocity: impl Vector<B>) -> Self {
        let (position, velocity) = (position.to_dvec3(), velocity.to_dvec3());
        Self { position, velocity, stance: Stance::Standing }
    }

    /// Its position and its velocity, in the local coordinates that [`Nav::physics`] works in.
    pub fn to_local(self, nav: &Nav) -> (Vec3, Vec3) {
        let frame = &nav.data.header.frame;
        let velocity = frame.turn_to_local(self.velocity) * frame.scale();
        (nav.to_local(self.position, self.stance), velocity.as_vec3())
    }

    /// A player of the game's model, which is in local coordinates.
    pub fn of(player: &Player, nav: &Nav) -> Self {
        let frame = &nav.data.header.frame;
        let velocity = frame.turn_to_map(player.velocity.as_dvec3()) / frame.scale();
        let position = nav.to_map(player.position, player.stance);
        Self { position, velocity, stance: player.stance }
    }
}

/// What the agent should do for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The way to go. Its length in plan is the share of the top speed, and its upward
    /// part, from -1 to 1, counts in water and on ladders.
    pub wish: DVec3,
    /// Whether to hold jump.
    pub jump: bool,
    /// Whether to hold crouch.
    pub crouch: bool,
    /// Whether to hold the use key.
    pub use_key: bool,
    /// The index, among the level's movers, of one to shoot.
    pub shoot: Option<usize>,
    /// The direction in which to fire a rocket.
    pub rocket: Option<DVec3>,
    /// Where the game itself must now put the agent, to carry out a traversal that the user defined.
    pub carry_to: Option<DVec3>,
    /// The unit direction in which it must look, if that matters: at what it uses or shoots, along a
    /// ladder, or at the rim of a pool.
    pub facing: Option<DVec3>,
}

impl Command {
    /// The controls of the game's model, in the map's axes.
    pub fn of(controls: &Controls, frame: &Frame) -> Self {
        Self {
            wish: frame.turn_to_map(controls.wish.extend(controls.rise).as_dvec3()),
            jump: controls.jump,
            crouch: controls.crouch,
            use_key: controls.use_key,
            shoot: controls.shoot.map(|mover| mover as usize),
            rocket: controls.rocket.map(|aim| frame.turn_to_map(aim.as_dvec3())),
            carry_to: None,
            facing: None,
        }
    }

    /// Itself as controls of the game's model.
    pub fn controls(&self, frame: &Frame) -> Controls {
        let wish = frame.turn_to_local(self.wish).as_vec3();
        let mut controls =
            Controls::towards(wish.xy()).rising(wish.z).jumping(self.jump).crouching(self.crouch);
        controls.use_key = self.use_key;
        controls.shoot = self.shoot.map(|mover| mover as u32);
        controls.rocket = self.rocket.map(|aim| frame.turn_to_local(aim).as_vec3());
        controls
    }
}

/// How an [`Agent`](crate::Agent) is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It has no goal.
    #[default]
    Idle,
    /// It is on its way.
    Going,
    /// It is at its goal.
    Arrived,
    /// It has come to a place from which no route leads to its goal.
    Lost(RouteError),
}

/// Why an agent that is [going](Progress::Going) has got no nearer for five seconds. It goes on trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stuck {
    /// Other agents are in its way, and cannot or will not make room.
    Crowded,
    /// It waits for a lift, a door, an object or its turn, which does not come.
    Waiting,
    /// Something that the level does not have is in its way, or the game does not move it.
    Obstructed,
}

impl Stuck {
    pub(crate) const SECONDS: f64 = 5.0;
}

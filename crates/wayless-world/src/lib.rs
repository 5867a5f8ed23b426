//! What a level is, and the rules of the game that is played in it.

mod collision;
mod frame;
mod level;
mod profile;
mod scene;
mod shape;

pub use collision::{Collision, CollisionSolid, Trace};
pub use frame::Frame;
pub use level::{
    Activation, Activator, Arrival, Hinge, Level, Liquid, LiquidKind, Mover, MoverKind, Place,
    PlaceKind, Push, Reset, Slide, Solid, Stop, Team, Trigger, TriggerKind,
};
pub use profile::{Hull, Profile, ProfileError, Stance, Up};
pub use scene::Scene;
pub use shape::{Branch, ClipHulls, HalfSpace, Shape, Tree, TreeNode};

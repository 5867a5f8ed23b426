//! The numbers that steering and the search for traversals share.
//!
//! Lengths in plan are in [`Widths`], and heights follow from a [`STOREY`] or the profile's step.
//! What only allows for rounding and the engines' skins follows from [`CLEARANCE`].

use wayless_world::Physics;

use crate::data::{CLEARANCE, Data};

/// A length in widths of the standing hull.
#[derive(Clone, Copy)]
pub struct Widths(pub f32);

impl Widths {
    /// A width is rounded up to a multiple of this, so that hulls of 30 and 32 are steered alike.
    const GRAIN: f32 = 8.0;
    /// A slimmer hull counts as this wide, since it turns and stops no more exactly for being slim.
    const LEAST: f32 = 32.0;

    /// In local units, for the hull that `physics` moves.
    #[inline]
    pub fn of(self, physics: &Physics) -> f32 {
        self.for_radius(physics.radius())
    }

    /// The same, for the hull that a level was built for.
    #[inline]
    pub fn on(self, data: &Data) -> f32 {
        self.for_radius(data.header.local(data.header.profile.standing.radius))
    }

    #[inline]
    fn for_radius(self, radius: f32) -> f32 {
        self.0 * ((2.0 * radius / Self::GRAIN).ceil() * Self::GRAIN).max(Self::LEAST)
    }
}

/// How near a point on the floor counts as there.
pub const ARRIVAL: Widths = Widths(0.125);
/// So far out from a rim, what lies below is no longer the rim's own floor.
pub const OVERSTEP: Widths = Widths(0.125);
/// Kept from an edge or from another hull, so that a small slip does not cross or touch it.
pub const GAP: Widths = Widths(0.25);
/// How near counts as there for one who passes a point, and does not stop at it.
pub const NEAR: Widths = Widths(0.375);
/// Kept between an edge and where one lands or waits, to leave room for a skid.
pub const STANDOFF: Widths = Widths(0.625);
/// One who has moved this far has got somewhere, and has had room to gather speed.
pub const STRIDE: Widths = Widths(0.875);
/// Within this, a wall, a ladder or a piece of floor is beside one.
pub const BESIDE: Widths = Widths(1.25);
/// Points farther apart than this are different spots, even to a swimmer.
pub const APART: Widths = Widths(1.5);
/// The longest stretch of an edge that one rim stands for.
pub const RIM_SPACING: Widths = Widths(2.0);

/// Floors this far apart can lie over each other: local units make the hull about this tall.
pub const STOREY: f32 = 56.0;
/// A difference in height that is too small to steer by.
pub const ANKLE: f32 = STOREY / 14.0;
/// A difference in height that is more than the bumps of one floor, or the bobbing of a swimmer.
pub const SHIN: f32 = STOREY / 7.0;

/// A shorter length may be nothing but the clearances at its two ends.
pub const HAIR: f32 = 2.0 * CLEARANCE;
/// A point this far inside an edge or a box stays inside, however it is rounded.
pub const INSET: f32 = 4.0 * CLEARANCE;
/// A trace or a jump that passes this far from a surface does not graze it.
pub const LIFT: f32 = 8.0 * CLEARANCE;

/// The share of a room or a height that is counted on. The rest is for slips.
pub const SAFE: f32 = 0.9;
/// A careful pace, as a share of the top speed, for where a run would overshoot.
pub const SLOW: f32 = 0.35;
/// A speed is held only roughly, so it is given this factor to spare.
pub const SPARE: f32 = 1.1;
/// Two directions whose cosine is more than this point the same way.
pub const ALIGNED: f32 = 0.5;
/// A direction whose cosine with another is less than this leads only sideways to it.
pub const SIDEWAYS: f32 = 0.3;
/// The upward part of a swimmer's wish that gets it over what is in its way.
pub const KICK: f32 = 0.7;

/// The seconds that a change of course or of stance takes to tell.
pub const MOMENT: f32 = 0.1;
/// The seconds by which a real game may fall behind a plan.
pub const LAG: f32 = 0.25;
/// The seconds that a guess at a move's time allows for starting and stopping.
pub const START_UP: f32 = 0.5;

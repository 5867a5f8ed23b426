//! Why a change is refused.

use super::{MOST_SHAPES, docks, shape};

/// Why a [`World`](super::World) refused a change. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChangeError {
    /// The id is of something that has been removed.
    #[error("the id names nothing in this world: it may have been removed")]
    Unknown,
    /// A number is not finite, or a position is beyond the range of a level.
    #[error("a number is not finite, or a position is too far from the level")]
    OutOfRange,
    /// A shape has no corners, or too many.
    #[error("a convex shape needs 1 to {} corners", shape::MOST_CORNERS)]
    Corners,
    /// The world is full.
    #[error("a world holds at most {MOST_SHAPES} convex shapes")]
    TooManyShapes,
    /// All flags for areas are taken.
    #[error("a level and its world have at most 16 named areas")]
    TooManyAreas,
    /// The flags are not ones that a game may give to floor.
    #[error("floor can be made a named area, a hazard, or forbidden, and nothing else")]
    NotPaintable,
    /// A cost or a time is not a finite number above 0.
    #[error("a cost or a time must be a finite number above 0")]
    NotPositive,
    /// The mover is missing, or of another kind.
    #[error("the level's mover {0} is not a door, or a wall that breaks or vanishes")]
    NotADoor(usize),
    /// An end of a traversal has no floor.
    #[error("the traversal's {0} is in a wall, or has no floor under it")]
    OffMap(crate::End),
    /// An object was tilted, or one that was not built to turn was turned by other than right angles.
    #[error("an object cannot tilt, and turns freely only if it was built as one that turns")]
    CannotTurn,
    /// At the dock with this index, no floor of the level meets the object's.
    #[error("at dock {0}, the level has no floor within a step of the object's edge")]
    NoShore(usize),
    /// An object was given too many docks.
    #[error("an object has at most {} docks", docks::MOST_DOCKS)]
    TooManyDocks,
    /// A chunk was given to a world that was made of a level.
    #[error("the world was not made of chunks; make it with World::of_chunks")]
    NotOfChunks,
    /// A level or an object was built for another agent, or a level from another map.
    #[error("it was built with another profile, or is not of this level")]
    Mismatch,
}

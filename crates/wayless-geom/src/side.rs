//! The answers that the predicates give.

use std::cmp::Ordering;

/// Where a point lies relative to a plane or a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Behind it: inside the half-space that it bounds.
    Back,
    /// Exactly on it.
    On,
    /// Where its normal points.
    Front,
}

impl From<Ordering> for Side {
    #[inline]
    fn from(sign: Ordering) -> Self {
        match sign {
            Ordering::Less => Self::Back,
            Ordering::Equal => Self::On,
            Ordering::Greater => Self::Front,
        }
    }
}

impl Side {
    /// The sign of `estimate` if it is beyond `error`, or else what `exact` says.
    #[inline]
    pub(crate) fn filtered(estimate: f64, error: f64, exact: impl FnOnce() -> Ordering) -> Self {
        if estimate > error {
            Self::Front
        } else if estimate < -error {
            Self::Back
        } else {
            exact().into()
        }
    }
}

/// Where a convex shape lies relative to a plane or a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Behind it, perhaps touching.
    Back,
    /// Wholly in it.
    On,
    /// In front of it, perhaps touching.
    Front,
    /// On both sides.
    Across,
}

impl Placement {
    #[inline]
    pub(crate) fn of(corners: impl IntoIterator<Item = Side>) -> Self {
        let (mut back, mut front) = (false, false);
        for side in corners {
            back |= side == Side::Back;
            front |= side == Side::Front;
            if back && front {
                break;
            }
        }
        match (back, front) {
            (true, true) => Self::Across,
            (true, false) => Self::Back,
            (false, true) => Self::Front,
            (false, false) => Self::On,
        }
    }
}

//! Who goes first.

use glam::DVec2;

use super::body::Body;

/// Numbers in the order of asking. The lowest goes first, so whoever waits long enough is first.
#[derive(Default)]
pub(super) struct Tickets(u64);

impl Tickets {
    pub fn next(&mut self) -> u64 {
        self.0 += 1;
        self.0
    }
}

/// The lowest is the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    class: Class,
    ticket: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Flying,
    /// Its turn at a gate or a traversal has come.
    Called,
    Going,
    #[default]
    Still,
}

/// One who has given way stands for a while with the other's rank, so that no third can push it back.
#[derive(Clone, Copy)]
pub(super) struct Loan {
    pub rank: Rank,
    pub until: f64,
}

impl Body {
    #[inline]
    pub fn rank(&self) -> Rank {
        let class = match () {
            () if !self.is_on_foot() => Class::Flying,
            () if self.wish == DVec2::ZERO && self.leap.is_none() => Class::Still,
            () if self.has_claim || self.is_called => Class::Called,
            () => Class::Going,
        };
        let own = Rank { class, ticket: self.ticket };
        self.loan.map_or(own, |loan| own.min(loan.rank))
    }

    #[inline]
    pub fn is_giving_way(&self) -> bool {
        self.loan.is_some()
    }
}

//! How many bots there should be.

use crate::census::Player;

const NAMES: [&str; 32] = [
    "Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Kapok",
    "Larch", "Maple", "Nettle", "Oak", "Pine", "Quince", "Rowan", "Spruce", "Teak", "Ulex", "Vine",
    "Willow", "Yew", "Aspen", "Bramble", "Cypress", "Elder", "Fern", "Holly", "Linden", "Poplar",
];

/// Each person takes a bot's place, and one slot is kept free for the next to come.
pub(crate) fn wanted(quota: usize, slots: usize, others: impl Iterator<Item = Player>) -> usize {
    let (people, all) =
        others.fold((0, 0), |(people, all), it| (people + usize::from(!it.is_bot), all + 1));
    quota.saturating_sub(people).min(slots.saturating_sub(all + 1))
}

pub(crate) fn free_name(is_taken: impl Fn(&str) -> bool) -> Option<&'static str> {
    NAMES.into_iter().find(|name| !is_taken(name))
}

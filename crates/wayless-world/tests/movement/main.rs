//! Player movement and the game that runs movers, against values worked out from each game's rules.

mod collisions;
mod liquids;
mod movers;
mod on_foot;
mod profiles;
mod triggers;
mod yard;

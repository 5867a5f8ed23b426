//! Finding the floor under a position, and moving about on it.

mod bends;
mod clearance;
mod cone;
mod footing;
mod fords;
mod outline;
mod pieces;
mod rim;
mod sites;
mod splice;
mod walk;
mod way_out;

pub use bends::Bend;
pub use cone::Cone;
pub use footing::Footing;
pub use rim::Rim;
pub use splice::{Rectangle, Scrap, column, joined};
pub use walk::{Spot, Walked};

//! The bean game of Project Euler 334.
//!
//! Bowls stand in an endless row. A move takes two beans from a bowl and puts one in each neighbour, and
//! the game ends when no bowl has two. The end and the number of moves do not depend on the order.

mod claim;
mod exact;
pub(crate) mod odometer;
mod outcome;
mod piles;
mod simulate;

pub use claim::Claim;
pub(crate) use claim::FORMAT_FAMILY;
pub use exact::exact;
pub(crate) use outcome::joined;
pub use outcome::{Outcome, Run};
pub use piles::{MAX_BEANS, MAX_POSITION, Piles};
pub use simulate::{Trace, simulate, trace};

//! The rules of the river, and the plain breadth-first search that everything else is measured by.
//!
//! People and a boat start on the near bank. A trip takes a legal crew from the boat's bank to the
//! other. A *split* is a set of people with its complement, and a forbidden split may never be what
//! the two banks hold. An [`Instance`] is a choice of forbidden splits, and its *trips* is the length
//! of its shortest crossing.

mod boat;
mod cast;
mod counting;
mod group;
mod instance;
pub(crate) mod names;
pub(crate) mod prefixes;
pub(crate) mod renaming;
mod score;
mod set_pairs;
mod state;

pub(crate) use boat::Boat;
pub use cast::Cast;
pub use counting::counting_bound;
pub use group::Group;
pub(crate) use instance::hex_digits;
pub use instance::{Instance, MAX_PEOPLE};
pub(crate) use score::{Distances, STATES_A_CHECK};
pub use score::{River, Score};
pub(crate) use set_pairs::is_large_boat;
pub use set_pairs::set_pair_bound;
pub(crate) use state::{Bank, State};

/// "At least `trips` trips" as an odd number, since every crossing is odd.
pub(crate) fn odd_at_least(trips: u32) -> u32 {
    trips | 1
}

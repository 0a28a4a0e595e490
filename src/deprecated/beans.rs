//! The bean game of Project Euler 334.
//!
//! Bowls stand in an endless row. A move takes two beans from a bowl and puts one in each neighbour, and
//! the game ends when no bowl has two. The end and the number of moves do not depend on the order.
//!
//! ```
//! use tripbound::beans::{self, Piles};
//!
//! let outcome = beans::exact(&Piles::parse("2 3")?);
//! assert_eq!(outcome.moves().to_string(), "8");
//! # Ok::<(), tripbound::Error>(())
//! ```

pub use crate::evidence::bean_certificate::Certificate;
pub use crate::rules::beans::*;

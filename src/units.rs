//! `stem-1`: cutting an enumeration into units.
//!
//! The units are the canonical prefixes up to some depth. One of full depth stands for every lollipop
//! whose stem starts with it, and a shorter one for every lollipop whose stem is just that prefix. So each
//! canonical lollipop is in exactly one unit. The cutting uses the rules alone, and no pruning.

use crate::river::Boat;
use crate::river::prefixes::{self, Prefix};
use crate::{files, stored};

pub(crate) struct Units {
    pub prefixes: Vec<Prefix>,
    pub depth: usize,
}

impl Units {
    pub const CUTTING: &str = "stem-1";

    /// The depth is the first with at least 16^(people - 5) prefixes, or 4096, or else the last with any.
    pub fn new(people: usize, boat: &Boat) -> Self {
        let enough = 16usize.pow(people.saturating_sub(5).min(3) as u32);
        let mut units = Self { prefixes: Vec::new(), depth: 0 };
        for (depth, level) in prefixes::by_length(people, boat).enumerate() {
            let last = level.len() >= enough;
            units.prefixes.extend(level);
            units.depth = depth;
            if last {
                break;
            }
        }
        units
    }

    pub fn sha256(&self) -> String {
        files::sha256_of_text(&stored::one_line(&self.prefixes))
    }
}

/// The name of the pruned search. Node counts in a ledger hold for one version of its rules only.
pub(crate) const SEARCH: &str = "lollipop-1";

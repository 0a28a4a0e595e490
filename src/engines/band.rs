//! The trips with one person in the boat join two sizes of node. A long stem stays between one such pair for most of
//! its way, since a node has the fewest neighbours by such trips.

use std::fmt;

use itertools::Itertools;

use crate::rules::river::Group;

/// Two sizes of node that add up to one more than the people. They may be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub small: usize,
    pub large: usize,
}

impl Band {
    /// From the middle outwards, without the band of "everyone".
    pub fn all(people: usize) -> impl Iterator<Item = Self> {
        (2..=people.div_ceil(2)).rev().map(move |small| Self { small, large: people + 1 - small })
    }

    /// Its one or two sizes, the smaller first.
    pub fn sizes(self) -> impl Iterator<Item = usize> {
        [self.small, self.large].into_iter().dedup()
    }

    pub fn holds(self, node: Group) -> bool {
        node.len() == self.small || node.len() == self.large
    }

    /// Whether the trip between these neighbours is one of the band's.
    pub fn holds_trip(self, from: Group, to: Group) -> bool {
        self.holds(from) && from.len() + to.len() == self.small + self.large
    }
}

impl fmt::Display for Band {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "band {}/{}", self.small, self.large)
    }
}

//! The general model of a puzzle: kinds of people, up to three places, any start and goal, and crossing times.
//!
//! People of one kind are alike, so a state counts each kind at each place. A named person is a kind of one.
//!
//! The rules are in `company`, `rule`, `state` and `trip`. `alike` and `moves` list the trips from a state, up
//! to renaming. `splits` converts to and from the fast form.

pub(crate) mod alike;
mod amount;
mod company;
pub(crate) mod moves;
pub(crate) mod plan;
pub(crate) mod rule;
mod splits;
mod state;
pub(crate) mod table;
mod trip;

pub use amount::Amount;
pub use company::Company;
pub(crate) use company::Kinds;
pub use state::{Island, Place, State};
pub(crate) use trip::Fault;
pub use trip::{Cost, Trip};

use crate::Result;
use crate::rules::presentation::Presentation;
use crate::rules::river::Boat;
use crate::rules::river::names::Names;
use rule::Rules;

/// The most kinds, counting each named person as one.
pub(crate) const MAX_KINDS: usize = 1000;
/// The most people of all kinds together.
pub(crate) const MAX_HEADS: u32 = 1_000_000;

/// Any puzzle that a file can state, with every name resolved. `docs/puzzles.md` describes its keys.
///
/// It serialises with the keys of that file, and is checked as it is deserialised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub(crate) title: Option<String>,
    /// The kinds, and then the groups.
    pub(crate) names: Names,
    /// Whom each name stands for.
    pub(crate) members: Vec<Kinds>,
    pub(crate) everyone: Company,
    pub(crate) boat: usize,
    pub(crate) rules: Rules,
    /// Banks that a design must leave allowed.
    pub(crate) allow: Vec<Company>,
    pub(crate) start_far: Company,
    /// At least these must end on each bank.
    pub(crate) goal_near: Company,
    pub(crate) goal_far: Company,
    /// Where the boat must end, if that matters.
    pub(crate) goal_boat: Option<Place>,
    /// Each kind's time for a trip.
    pub(crate) times: Option<Vec<Amount>>,
    pub(crate) island: Option<Island>,
    pub(crate) presentation: Box<Presentation>,
}

impl Scenario {
    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The names of its kinds, in the order that a [`Company`] counts them. A named person is a kind of one.
    pub fn kinds(&self) -> &[String] {
        self.names.people()
    }

    /// How many there are of each kind.
    pub fn everyone(&self) -> &Company {
        &self.everyone
    }

    /// How many people it has.
    pub fn people(&self) -> usize {
        self.everyone.len()
    }

    /// The seats in the boat.
    pub fn boat(&self) -> usize {
        self.boat
    }

    /// The same puzzle with another number of seats.
    pub fn with_boat(self, boat: usize) -> Result<Self> {
        Ok(Self { boat: Boat::new(boat)?.seats(), ..self })
    }

    /// Its island, if it has one.
    pub fn island(&self) -> Option<Island> {
        self.island
    }

    /// Whether trips take time, so that the best plan is the quickest.
    pub fn is_timed(&self) -> bool {
        self.times.is_some()
    }

    /// Whether some kind is not exactly one person.
    pub fn has_kinds(&self) -> bool {
        self.everyone.counts().iter().any(|&count| count != 1)
    }

    /// The same puzzle with no story, emoji or words of its own, as evidence holds it.
    pub(crate) fn without_presentation(&self) -> Self {
        Self { presentation: Box::default(), ..self.clone() }
    }

    /// The same puzzle with no times, so that the best plan is the one of fewest trips.
    pub(crate) fn untimed(&self) -> Self {
        Self { times: None, ..self.clone() }
    }
}

//! Who is where, and where the boat is.

use serde::{Deserialize, Serialize};

use super::rule::Rule;
use super::{Company, Scenario};

/// Where people can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The bank where the boat begins.
    Near,
    /// The island, in a puzzle that has one.
    Island,
    /// The other bank.
    Far,
}

impl Place {
    pub(crate) const ALL: [Self; 3] = [Self::Near, Self::Island, Self::Far];

    /// "near bank", "island" or "far bank".
    pub fn name(self) -> &'static str {
        ["near bank", "island", "far bank"][self as usize]
    }
}

/// A third place, under the banks' rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Island {
    /// A trip may go from bank to bank.
    Optional,
    /// Every trip starts or ends on the island.
    Compulsory,
}

/// Who is where, and where the boat is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) at: [Company; 3],
    pub(crate) boat: Place,
}

impl State {
    /// Who is at `place`.
    pub fn at(&self, place: Place) -> &Company {
        &self.at[place as usize]
    }

    /// Where the boat is.
    pub fn boat(&self) -> Place {
        self.boat
    }

    /// Takes `crew`, who are with the boat, to another place.
    pub(crate) fn carry(&mut self, crew: &Company, to: Place) {
        for (kind, count) in crew.present() {
            self.at[self.boat as usize].0[kind] -= count;
            self.at[to as usize].0[kind] += count;
        }
        self.boat = to;
    }

    /// Becomes a copy of `other`, which counts the same kinds.
    pub(crate) fn set_to(&mut self, other: &Self) {
        self.at.iter_mut().zip(&other.at).for_each(|(own, other)| own.0.copy_from_slice(&other.0));
        self.boat = other.boat;
    }
}

impl Scenario {
    /// The places that it has.
    pub fn places(&self) -> &'static [Place] {
        if self.island.is_some() { &Place::ALL } else { &[Place::Near, Place::Far] }
    }

    /// Where everyone begins.
    pub fn start(&self) -> State {
        let (near, island) = (self.everyone.without(&self.start_far), Company::nobody(self.kinds().len()));
        State { at: [near, island, self.start_far.clone()], boat: Place::Near }
    }

    /// Whether everyone whom the goal names is in place, and the boat too if the goal names its place.
    pub fn is_goal(&self, state: &State) -> bool {
        state.at(Place::Far).contains(&self.goal_far)
            && state.at(Place::Near).contains(&self.goal_near)
            && self.goal_boat.is_none_or(|place| place == state.boat)
    }

    /// A rule that `state` breaks, and where. A place's rules hold whether or not the boat is there.
    pub(crate) fn broken_in(&self, state: &State) -> Option<(Place, &Rule)> {
        self.places().iter().find_map(|&place| Some((place, self.rules.broken_on_land(state.at(place))?)))
    }
}

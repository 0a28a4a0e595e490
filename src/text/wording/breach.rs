//! Why a trip or a plan fails, with the number of the rule that it breaks.

use itertools::Itertools;

use super::Wording;
use super::rules::{ISLAND_RULE, SEATS_RULE};
use crate::rules::scenario::rule::Rule;
use crate::rules::scenario::{Company, Fault, Place, State};

/// Why a trip is illegal, or the start is. Its texts are clauses, with no capital and no full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The number of the rule in [`Wording::rules`], from 1. `None` if the trip cannot be made at all, as when its
    /// crew is not with the boat.
    pub rule: Option<usize>,
    /// What is wrong, as in "it leaves the Wolf and the Goat on the near bank".
    pub cause: String,
    /// The cause, and then the rule's number and its sentence.
    pub reason: String,
}

impl Breach {
    fn impossible(cause: String) -> Self {
        Self { rule: None, reason: cause.clone(), cause }
    }

    fn of_rule(cause: String, number: usize, sentence: &str) -> Self {
        let reason = format!("{cause}, which breaks rule {number}: {}", sentence.trim_end_matches('.'));
        Self { rule: Some(number), cause, reason }
    }
}

impl Wording<'_> {
    /// Why `crew` may not go `to` another place from `state`, or `None` if they may.
    pub fn breach(&self, state: &State, crew: &Company, to: Place) -> Option<Breach> {
        let fault = self.scenario.after(state, crew, to).err()?;
        Some(self.fault(&fault, state, crew, to))
    }

    /// The rule that the start breaks, if it breaks one.
    pub fn start_breach(&self) -> Option<Breach> {
        let start = self.scenario.start();
        let (place, rule) = self.scenario.broken_in(&start)?;
        Some(self.broken(
            format!("the start already has {} {}", self.company(start.at(place)), self.at(place)),
            rule,
        ))
    }

    /// What keeps `state` from being the goal, as in "the far bank still lacks the Goat". Empty at the goal.
    pub fn lacking(&self, state: &State) -> String {
        let people = [(Place::Far, &self.scenario.goal_far), (Place::Near, &self.scenario.goal_near)]
            .into_iter()
            .map(|(place, goal)| (place, goal.without(state.at(place))))
            .filter(|(_, missing)| !missing.is_empty())
            .map(|(place, missing)| {
                format!("{} still lacks {}", self.the_place(place), self.company(&missing))
            });
        let boat = self.scenario.goal_boat.filter(|&place| place != state.boat());
        people
            .chain(boat.map(|place| format!("{} must end {}", self.the_boat(), self.at(place))))
            .join(", and ")
    }

    /// `fault` must be this scenario's, for this trip.
    pub(crate) fn fault(&self, fault: &Fault, state: &State, crew: &Company, to: Place) -> Breach {
        let boat_is_here = || format!("{} is {}", self.the_boat(), self.at(state.boat()));
        let breaks_seats = |cause| Breach::of_rule(cause, SEATS_RULE, &self.seats_rule());
        match *fault {
            Fault::NoPassage if to == state.boat() => {
                Breach::impossible(format!("{} already", boat_is_here()))
            }
            Fault::NoPassage if self.scenario.island().is_none() => {
                Breach::impossible("this puzzle has no island".into())
            }
            Fault::NoPassage => {
                let cause = format!(
                    "it goes straight from {} to {}",
                    self.the_place(state.boat()),
                    self.the_place(to)
                );
                Breach::of_rule(cause, ISLAND_RULE, &self.island_rule())
            }
            Fault::NotWithTheBoat => {
                let missing = self.company(&crew.without(state.at(state.boat())));
                Breach::impossible(format!("{}, which lacks {missing}", boat_is_here()))
            }
            Fault::NoCrew => breaks_seats("it has nobody in it".into()),
            Fault::NoSeats if self.has_own_boat() => breaks_seats(format!("it takes {} people", crew.len())),
            Fault::NoSeats => {
                breaks_seats(format!("it takes {} people in a boat for {}", crew.len(), self.scenario.boat()))
            }
            Fault::Aboard(rule) => self.broken(format!("it takes {}", self.company(crew)), rule),
            Fault::OnLand(place, rule) => {
                let mut next = state.clone();
                next.carry(crew, to);
                self.broken(format!("it leaves {} {}", self.company(next.at(place)), self.at(place)), rule)
            }
        }
    }

    fn broken(&self, cause: String, rule: &Rule) -> Breach {
        let index = self.index_of(rule);
        Breach::of_rule(cause, self.number(index), &self.rule(index))
    }
}

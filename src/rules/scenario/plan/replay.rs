//! Carrying out a written plan, trip by trip, under the rules.
//!
//! With an island, a trip that names no place has two readings. All are followed, and the plan is legal if one is.

use std::collections::BTreeMap;

use itertools::{Itertools, repeat_n};

use super::{Heading, Step};
use crate::base::error::{quoted, refuse};
use crate::rules::scenario::{Cost, Place, Scenario, State};
use crate::{Control, Result};

/// The most readings that are followed at once.
const MAX_READINGS: usize = 50_000;
const MANY_READINGS: usize = 16;

/// How a plan ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every trip is legal, and it ends at the goal.
    Goal(Cost),
    /// Every trip is legal, but it ends elsewhere.
    Short {
        /// Who is not in place.
        reason: String,
        /// Where it ends.
        state: State,
    },
    /// A trip breaks a rule, or the start does.
    Illegal {
        /// The first such trip, counted from 1. `None` if the start breaks a rule and the plan has no trip.
        trip: Option<usize>,
        /// The rule, and who breaks it.
        reason: String,
        /// Who is where before that trip.
        state: State,
    },
}

/// Where a plan has got to, under one reading.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Reading {
    state: State,
    /// Where each numbered member of a kind is, once the plan has named them.
    named: BTreeMap<(usize, u32), Place>,
    /// Those whom it has not named, and who are therefore where they began.
    unnamed: State,
}

impl Scenario {
    pub(crate) fn replay(&self, steps: &[Step], control: &Control) -> Result<Ending> {
        self.require_one_numbering(steps)?;
        let start = self.start();
        if let Some((place, rule)) = self.broken_in(&start) {
            let reason = format!(
                "the start already breaks a rule on the {}: {}",
                place.name(),
                self.describe_rule(rule)
            );
            return Ok(Ending::Illegal { trip: steps.first().map(|_| 1), reason, state: start });
        }
        let mut readings = vec![Reading { state: start.clone(), named: BTreeMap::new(), unnamed: start }];
        for (trip, step) in (1..).zip(steps) {
            // A few readings are as quick to follow as the plan was to read, and are worth following after a limit.
            if readings.len() > MANY_READINGS {
                control.check()?;
            }
            readings = match self.follow(readings, step) {
                Ok(readings) if readings.len() <= MAX_READINGS => readings,
                Ok(_) => refuse!(
                    "trip {trip}: the plan can be read in over {MAX_READINGS} ways; say where each trip goes"
                ),
                Err((reason, state)) => return Ok(Ending::Illegal { trip: Some(trip), reason, state }),
            };
        }
        if readings.iter().any(|reading| self.is_goal(&reading.state)) {
            let costs = steps.iter().map(|step| self.cost_of(&step.crew));
            return Ok(Ending::Goal(costs.fold(Cost::default(), Cost::plus)));
        }
        let state = readings.swap_remove(0).state;
        let lacking = [(Place::Far, &self.goal_far), (Place::Near, &self.goal_near)]
            .into_iter()
            .map(|(place, goal)| (place, goal.without(state.at(place))))
            .filter(|(_, missing)| !missing.is_empty())
            .map(|(place, missing)| format!("the {} still lacks {{{}}}", place.name(), self.list(&missing)))
            .chain(
                self.goal_boat
                    .filter(|&place| place != state.boat)
                    .map(|place| format!("the boat is not at the {}", place.name())),
            )
            .join(", and ");
        Ok(Ending::Short { reason: format!("the plan stops short of the goal: {lacking}"), state })
    }

    /// "Lion 2" can be followed only if every lion that goes has a number.
    fn require_one_numbering(&self, steps: &[Step]) -> Result<()> {
        let numbered = steps.iter().flat_map(|step| &step.numbered).copied().into_group_map();
        for (kind, numbers) in numbered.into_iter().sorted() {
            let (name, all) = (quoted(&self.kinds()[kind]), self.everyone.0[kind]);
            if let Some(number) = numbers.iter().find(|number| !(1..=all).contains(number)) {
                refuse!(
                    "there is no {name} number {number}; number them from 1 to {all}, or put a count before the name"
                );
            }
            if steps.iter().map(|step| step.crew.0[kind] as usize).sum::<usize>() != numbers.len() {
                refuse!(
                    "{name} has a number after it in only some trips; number all or none, and put a count before the name"
                );
            }
        }
        Ok(())
    }

    /// The readings after one more trip or, if none is legal, the first one's fault and state.
    fn follow(
        &self,
        readings: Vec<Reading>,
        step: &Step,
    ) -> std::result::Result<Vec<Reading>, (String, State)> {
        let (mut further, mut first_fault) = (Vec::new(), None);
        for mut reading in readings {
            match self.board(&mut reading, step).and_then(|()| self.landings(&reading.state, step)) {
                Ok(states) => {
                    for (mut reading, state) in repeat_n(reading, states.len()).zip(states) {
                        reading.named.extend(step.numbered.iter().map(|&member| (member, state.boat)));
                        further.push(Reading { state, ..reading });
                    }
                }
                Err(reason) => first_fault = first_fault.or(Some((reason, reading.state))),
            }
        }
        match (further.len(), first_fault) {
            (0, Some(fault)) => Err(fault),
            (1, _) => Ok(further),
            _ => Ok(further.into_iter().unique().collect()),
        }
    }

    /// Checks what the step says of where it starts, and of particular people.
    fn board(&self, reading: &mut Reading, step: &Step) -> std::result::Result<(), String> {
        let here = reading.state.boat;
        if let Some(from) = step.from.filter(|&from| from != here) {
            return Err(format!(
                "it starts from the {}, but the boat is at the {}",
                from.name(),
                here.name()
            ));
        }
        if let Some((kind, count)) = step.crew.present().find(|&(kind, count)| count > self.everyone.0[kind])
        {
            let (name, all) = (&self.kinds()[kind], self.everyone.0[kind]);
            return Err(format!("it takes {name} {count} times, and the puzzle has {all}"));
        }
        if let Some(&(kind, number)) = step.numbered.iter().duplicates().next() {
            return Err(format!("it takes {} {number} twice", self.kinds()[kind]));
        }
        for &(kind, number) in &step.numbered {
            let unnamed = &mut reading.unnamed.at[here as usize].0[kind];
            match reading.named.get(&(kind, number)) {
                Some(&place) if place == here => {}
                None if *unnamed > 0 => *unnamed -= 1,
                _ => {
                    return Err(format!(
                        "the boat is at the {}, and {} {number} is not",
                        here.name(),
                        self.kinds()[kind]
                    ));
                }
            }
        }
        Ok(())
    }

    /// The states that the step can legally lead to; at least one.
    fn landings(&self, state: &State, step: &Step) -> std::result::Result<Vec<State>, String> {
        let places = step.to.as_ref().map_or(self.passages(state.boat), std::slice::from_ref);
        let fits = |to: &&Place| {
            step.heading.is_none_or(|heading| (heading == Heading::Over) == (**to > state.boat))
        };
        let tried = places
            .iter()
            .filter(fits)
            .map(|&to| self.after(state, &step.crew, to).map_err(|fault| (fault, to)));
        let (states, faults): (Vec<_>, Vec<_>) = tried.partition_result();
        match faults.first() {
            _ if !states.is_empty() => Ok(states),
            Some((fault, to)) => Err(self.describe_fault(fault, state, &step.crew, *to)),
            None => Err(format!("it heads the wrong way: the boat is at the {}", state.boat.name())),
        }
    }
}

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
#[derive(Debug)]
pub(crate) enum End {
    /// Every trip is legal, and it ends at the goal.
    Goal(Cost),
    /// Every trip is legal, but it ends in this state.
    Short(State),
    /// The step with this index cannot be made from this state.
    Illegal { index: usize, misstep: Misstep, state: State },
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Misstep {
    /// The start already breaks a rule.
    IllegalStart,
    IllegalTripTo(Place),
    /// It is said to start from this place, where the boat is not.
    StartsElsewhere(Place),
    WrongWay,
    /// It takes more of this kind than there are.
    TooMany(usize),
    /// It takes this numbered member of this kind twice.
    Twice(usize, u32),
    /// This numbered member of this kind is not with the boat.
    Away(usize, u32),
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
    pub(crate) fn replay(&self, steps: &[Step], control: &Control) -> Result<End> {
        self.require_one_numbering(steps)?;
        let start = self.start();
        if self.broken_in(&start).is_some() {
            return Ok(End::Illegal { index: 0, misstep: Misstep::IllegalStart, state: start });
        }
        let mut readings = vec![Reading { state: start.clone(), named: BTreeMap::new(), unnamed: start }];
        for (index, step) in steps.iter().enumerate() {
            // A few readings are as quick to follow as the plan was to read, and are worth following after a limit.
            if readings.len() > MANY_READINGS {
                control.check()?;
            }
            readings = match self.follow(readings, step) {
                Ok(readings) if readings.len() <= MAX_READINGS => readings,
                Ok(_) => refuse!(
                    "trip {}: the plan can be read in over {MAX_READINGS} ways; say where each trip goes",
                    index + 1
                ),
                Err((misstep, state)) => return Ok(End::Illegal { index, misstep, state }),
            };
        }
        if readings.iter().any(|reading| self.is_goal(&reading.state)) {
            let costs = steps.iter().map(|step| self.cost_of(&step.crew));
            return Ok(End::Goal(costs.fold(Cost::default(), Cost::plus)));
        }
        Ok(End::Short(readings.swap_remove(0).state))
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
    ) -> std::result::Result<Vec<Reading>, (Misstep, State)> {
        let (mut further, mut first_fault) = (Vec::new(), None);
        for mut reading in readings {
            match self.board(&mut reading, step).and_then(|()| self.landings(&reading.state, step)) {
                Ok(states) => {
                    for (mut reading, state) in repeat_n(reading, states.len()).zip(states) {
                        reading.named.extend(step.numbered.iter().map(|&member| (member, state.boat)));
                        further.push(Reading { state, ..reading });
                    }
                }
                Err(misstep) => first_fault = first_fault.or(Some((misstep, reading.state))),
            }
        }
        match (further.len(), first_fault) {
            (0, Some(fault)) => Err(fault),
            (1, _) => Ok(further),
            _ => Ok(further.into_iter().unique().collect()),
        }
    }

    /// Checks what the step says of where it starts, and of particular people.
    fn board(&self, reading: &mut Reading, step: &Step) -> std::result::Result<(), Misstep> {
        let here = reading.state.boat;
        if let Some(from) = step.from.filter(|&from| from != here) {
            return Err(Misstep::StartsElsewhere(from));
        }
        if let Some((kind, _)) = step.crew.present().find(|&(kind, count)| count > self.everyone.0[kind]) {
            return Err(Misstep::TooMany(kind));
        }
        if let Some(&(kind, number)) = step.numbered.iter().duplicates().next() {
            return Err(Misstep::Twice(kind, number));
        }
        for &(kind, number) in &step.numbered {
            let unnamed = &mut reading.unnamed.at[here as usize].0[kind];
            match reading.named.get(&(kind, number)) {
                Some(&place) if place == here => {}
                None if *unnamed > 0 => *unnamed -= 1,
                _ => return Err(Misstep::Away(kind, number)),
            }
        }
        Ok(())
    }

    /// The states that the step can legally lead to; at least one.
    fn landings(&self, state: &State, step: &Step) -> std::result::Result<Vec<State>, Misstep> {
        let places = step.to.as_ref().map_or(self.passages(state.boat), std::slice::from_ref);
        let fits = |to: &&Place| {
            step.heading.is_none_or(|heading| (heading == Heading::Over) == (**to > state.boat))
        };
        let tried = places.iter().filter(fits).map(|&to| self.after(state, &step.crew, to).map_err(|_| to));
        let (states, barred): (Vec<_>, Vec<_>) = tried.partition_result();
        match barred.first() {
            _ if !states.is_empty() => Ok(states),
            Some(&to) => Err(Misstep::IllegalTripTo(to)),
            None => Err(Misstep::WrongWay),
        }
    }
}

//! Every legal trip from a state, up to renaming. The searches, the checker and the formula all use this list.

use std::cell::Cell;

use itertools::Itertools;

use super::alike::{Alike, Team};
use super::rule::Form;
use super::{Company, Scenario, State};
use crate::base::error::past_limit;
use crate::{Control, Result};

/// The most crews that one pass over the states may try.
pub(crate) const MAX_CREWS: u64 = 500_000_000;
const CREWS_A_CHECK: u64 = 256;

/// One pass over the states of a scenario.
pub(crate) struct Moves<'a> {
    scenario: &'a Scenario,
    alike: &'a Alike,
    control: &'a Control,
    /// The kinds in the order of boarding: team by team, and then the rest.
    order: Vec<Seat<'a>>,
    seats: u32,
    tried: Cell<u64>,
    limit: u64,
}

struct Seat<'a> {
    kind: usize,
    /// The team before this kind's own, and its own.
    neighbours: Option<(&'a Team, &'a Team)>,
}

/// The seats that a crew can fill: no more than there are, nor than the lightest people whom the boat bears.
pub(crate) fn usable_seats(scenario: &Scenario) -> u32 {
    let mut seats = scenario.boat.min(scenario.people()) as u32;
    for rule in scenario.rules.all() {
        if let Form::Load { weights, limit } = &rule.form {
            let (mut room, mut aboard) = (*limit, 0);
            for (&weight, &count) in weights.iter().zip(scenario.everyone.counts()).sorted() {
                let fit = room.holds(weight).min(count);
                (room, aboard) = (room.above(weight.times(fit)), aboard + fit);
            }
            seats = seats.min(aboard);
        }
    }
    seats
}

impl<'a> Moves<'a> {
    pub fn new(scenario: &'a Scenario, alike: &'a Alike, control: &'a Control) -> Self {
        let mut order = Vec::new();
        for family in alike.families() {
            for (place, team) in family.iter().enumerate() {
                let neighbours = place.checked_sub(1).map(|before| (&family[before], team));
                order.extend(team.iter().map(|&kind| Seat { kind, neighbours }));
            }
        }
        let rest = (0..scenario.kinds().len()).filter(|&kind| order.iter().all(|seat| seat.kind != kind));
        order.extend(rest.map(|kind| Seat { kind, neighbours: None }).collect_vec());
        let seats = usable_seats(scenario);
        Self { scenario, alike, control, order, seats, tried: Cell::new(0), limit: MAX_CREWS }
    }

    /// Refuses to try more than `limit` crews.
    pub fn limited_to(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// How many crews it has tried, legal or not.
    pub fn tried(&self) -> u64 {
        self.tried.get()
    }

    /// Calls `visit` with the crew of each legal trip from `state`, and the sorted state that it leads to.
    pub fn from(&self, state: &State, mut visit: impl FnMut(&Company, &State) -> Result<()>) -> Result<()> {
        let stand_alike =
            |&(before, own): &(&Team, &Team)| Alike::standing(state, before).eq(Alike::standing(state, own));
        let mut next = state.clone();
        let mut boarding = Boarding {
            waiting: state.at(state.boat),
            order: self
                .order
                .iter()
                .map(|seat| Seat { neighbours: seat.neighbours.filter(stand_alike), ..*seat })
                .collect(),
            crew: Company::nobody(self.order.len()),
        };
        boarding.add_from(0, self.seats, &mut |crew| {
            self.count_one()?;
            if self.scenario.rules.broken_aboard(crew).is_some() {
                return Ok(());
            }
            for &to in self.scenario.passages(state.boat) {
                next.set_to(state);
                next.carry(crew, to);
                if self.scenario.broken_in(&next).is_none() {
                    self.alike.sort(&mut next);
                    visit(crew, &next)?;
                }
            }
            Ok(())
        })
    }

    fn count_one(&self) -> Result<()> {
        self.tried.update(|tried| tried + 1);
        if self.tried() > self.limit {
            past_limit!(
                "this puzzle is past the limit of {} crews to try; use fewer people or seats",
                self.limit
            );
        }
        if self.tried().is_multiple_of(CREWS_A_CHECK) { self.control.check() } else { Ok(()) }
    }
}

struct Boarding<'a> {
    waiting: &'a Company,
    /// Here neighbours are given only where they stand alike.
    order: Vec<Seat<'a>>,
    crew: Company,
}

impl Boarding<'_> {
    /// Visits each crew that adds 1 to `seats` people, of the kinds from `first` on.
    fn add_from(
        &mut self,
        first: usize,
        seats: u32,
        visit: &mut impl FnMut(&Company) -> Result<()>,
    ) -> Result<()> {
        for position in first..self.order.len() {
            let kind = self.order[position].kind;
            for count in 1..=self.waiting.0[kind].min(seats) {
                self.crew.0[kind] = count;
                // Part 2 of the lemma in `alike`. A share that is too great stays so as more board.
                if self.order[position].neighbours.is_some_and(|(before, own)| self.has_more(own, before)) {
                    break;
                }
                visit(&self.crew)?;
                if count < seats {
                    self.add_from(position + 1, seats - count, visit)?;
                }
            }
            self.crew.0[kind] = 0;
        }
        Ok(())
    }

    /// Whether `team` has the greater share of the crew, in dictionary order.
    fn has_more(&self, team: &Team, other: &Team) -> bool {
        team.iter().map(|&kind| self.crew.0[kind]).gt(other.iter().map(|&kind| self.crew.0[kind]))
    }
}

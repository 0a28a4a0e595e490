//! A scenario's people and states in brief, for tables and stored files. `wording` has the sentences.

use itertools::Itertools;

use crate::rules::scenario::{Company, Cost, Fault, Place, Scenario, State};

impl Scenario {
    /// One name for each person in `company`, so a kind's name may come several times.
    pub fn names_in<'a>(&'a self, company: &'a Company) -> impl Iterator<Item = &'a str> {
        let counted = self.kinds().iter().zip(company.counts());
        counted.flat_map(|(name, &count)| std::iter::repeat_n(name.as_str(), count as usize))
    }

    /// `company` as in "Farmer, 2 Goat", or "nobody".
    pub fn list(&self, company: &Company) -> String {
        let counted = self.kinds().iter().zip(self.everyone.counts()).zip(company.counts());
        let mut list = String::new();
        for ((name, &all), &count) in counted.filter(|&(_, &count)| count > 0) {
            if !list.is_empty() {
                list += ", ";
            }
            if (all, count) != (1, 1) {
                list += &format!("{count} ");
            }
            list += name;
        }
        if list.is_empty() { "nobody".into() } else { list }
    }

    /// Who is where, as in "near bank: Wolf; far bank, with the boat: Farmer, Goat". These words are
    /// the same for every puzzle; [`Wording::state`](super::wording::Wording::state) uses the puzzle's own.
    pub fn describe_state(&self, state: &State) -> String {
        let place = |&place: &Place| {
            let boat = if place == state.boat { ", with the boat" } else { "" };
            format!("{}{boat}: {}", place.name(), self.list(state.at(place)))
        };
        self.places().iter().map(place).join("; ")
    }

    pub(crate) fn describe_cost(&self, cost: Cost) -> String {
        let time = if self.is_timed() { format!(" in time {}", cost.time) } else { String::new() };
        format!("{} trip{}{time}", cost.trips, if cost.trips == 1 { "" } else { "s" })
    }

    /// Why `crew` may not go `to` another place from `state`.
    pub(crate) fn describe_fault(&self, fault: &Fault, state: &State, crew: &Company, to: Place) -> String {
        self.wording().fault(fault, state, crew, to).reason
    }
}

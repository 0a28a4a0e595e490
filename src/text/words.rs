//! A scenario's people, rules and faults in words.

use itertools::Itertools;

use crate::rules::scenario::rule::{Form, Rule, Scope};
use crate::rules::scenario::{Company, Cost, Fault, Kinds, Place, Scenario, State};

impl Scenario {
    /// One name for each person in `company`, so a kind's name may come several times.
    pub fn names_in<'a>(&'a self, company: &'a Company) -> impl Iterator<Item = &'a str> {
        let counted = self.kinds().iter().zip(company.counts());
        counted.flat_map(|(name, &count)| std::iter::repeat_n(name.as_str(), count as usize))
    }

    /// `company` as in "Farmer, 2 Goat", or "nobody".
    pub fn list(&self, company: &Company) -> String {
        let counted = self.kinds().iter().zip(self.everyone.counts()).zip(company.counts());
        let mut names =
            counted.filter(|&(_, &count)| count > 0).map(|((name, &all), &count)| match (all, count) {
                (1, 1) => name.clone(),
                _ => format!("{count} {name}"),
            });
        Some(names.join(", ")).filter(|names| !names.is_empty()).unwrap_or_else(|| "nobody".into())
    }

    fn list_kinds(&self, kinds: &Kinds, between: &str) -> String {
        match kinds.len() {
            0 => "nobody".into(),
            _ => kinds.iter().map(|kind| &self.kinds()[kind]).join(between),
        }
    }

    /// Who is where, as in "near bank: Wolf; far bank, with the boat: Farmer, Goat".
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

    pub(crate) fn describe_rule(&self, rule: &Rule) -> String {
        let any = |kinds| self.list_kinds(kinds, " or ");
        let all = |kinds| self.list_kinds(kinds, ", ");
        let place = match (rule.scope, self.island) {
            (Scope::Boat, _) => "in the boat",
            (Scope::Banks, None) => "on a bank",
            (Scope::Both, None) => "on a bank or in the boat",
            (Scope::Banks, Some(_)) => "on land",
            (Scope::Both, Some(_)) => "on land or in the boat",
        };
        let exception = |unless: &Kinds| match unless.len() {
            0 => String::new(),
            _ => format!(", unless {} is there", self.list_kinds(unless, " or ")),
        };
        let text = match &rule.form {
            Form::Together { each_of, unless } => {
                let unless = exception(unless);
                format!("never {} {place}{unless}", each_of.iter().map(any).join(" with "))
            }
            Form::Outnumber { group, other, margin: 0, unless } => {
                format!(
                    "{{{}}} must not outnumber {{{}}} {place}{}",
                    all(group),
                    all(other),
                    exception(unless)
                )
            }
            Form::Outnumber { group, other, margin, unless } => {
                format!(
                    "{{{}}} must lead {{{}}} by {margin} where they meet {place}{}",
                    all(other),
                    all(group),
                    exception(unless)
                )
            }
            Form::Exactly(company) => format!("never exactly {{{}}} {place}", self.list(company)),
            Form::Rowers(rowers) => format!("only {} can row", any(rowers)),
            Form::Load { limit, .. } => format!("the boat bears at most {limit}"),
        };
        rule.name.iter().map(|name| name.replace(char::is_control, " ")).chain([text]).join(": ")
    }

    /// Why `crew` may not go `to` another place from `state`.
    pub(crate) fn describe_fault(&self, fault: &Fault, state: &State, crew: &Company, to: Place) -> String {
        let from = state.boat.name();
        match *fault {
            Fault::NoPassage if to == state.boat => format!("the boat is at the {from} already"),
            Fault::NoPassage if self.island.is_none() => "this puzzle has no island".into(),
            Fault::NoPassage => "the island is compulsory, so no trip goes from bank to bank".into(),
            Fault::NoCrew => "the boat cannot cross with nobody in it".into(),
            Fault::NotWithTheBoat => {
                let missing = self.list(&crew.without(state.at(state.boat)));
                format!("the boat is at the {from}, which lacks {{{missing}}} of its crew")
            }
            Fault::NoSeats => format!("it takes {} people in a boat for {}", crew.len(), self.boat),
            Fault::Aboard(rule) => {
                format!("its crew {{{}}} breaks the rule: {}", self.list(crew), self.describe_rule(rule))
            }
            Fault::OnLand(place, rule) => {
                let mut next = state.clone();
                next.carry(crew, to);
                let (there, rule) = (self.list(next.at(place)), self.describe_rule(rule));
                format!("it leaves {{{there}}} on the {}, which breaks the rule: {rule}", place.name())
            }
        }
    }
}

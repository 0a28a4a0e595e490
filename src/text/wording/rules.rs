//! The numbered rules: the seats, then a compulsory island, then the scenario's own rules in their order.

use itertools::Itertools;

use super::Wording;
use super::english::sentence;
use crate::rules::presentation::{Phrase, Word};
use crate::rules::scenario::rule::{Form, Rule, Scope};
use crate::rules::scenario::{Amount, Company, Island, Kinds, Place, Scenario};

pub(crate) const SEATS_RULE: usize = 1;
pub(super) const ISLAND_RULE: usize = 2;

const FORBIDS_NOTHING: &str = "This rule names nobody, so it forbids nothing.";

impl Scenario {
    /// The rowers, the load and each rule of the file as a sentence, in order. [`Wording::rules`] has the seats too.
    pub fn rules_in_sentences(&self) -> Vec<String> {
        self.wording().rules().split_off(self.wording().fixed_rules())
    }
}

impl Wording<'_> {
    /// Every rule in a sentence or two. They are numbered from 1, and the first is always that of the seats.
    pub fn rules(&self) -> Vec<String> {
        let mut rules = vec![self.seats_rule()];
        rules.extend(self.has_compulsory_island().then(|| self.island_rule()));
        let mut sections = 0;
        for rule in self.scenario.rules.all() {
            rules.push(self.rule_after(rule, sections));
            sections += usize::from(is_section(rule));
        }
        rules
    }

    /// What stands above the rules, with no stop at its end.
    pub fn rules_heading(&self) -> String {
        self.rules_proviso().map_or("The rules".into(), |proviso| format!("The rules, which {proviso}"))
    }

    /// What the heading says, as a sentence of its own, if it says anything.
    pub(crate) fn rules_note(&self) -> Option<String> {
        self.rules_proviso().map(|proviso| format!("The rules {proviso}."))
    }

    fn rules_proviso(&self) -> Option<String> {
        let place = if self.has_own_sides() || self.scenario.island().is_some() { "place" } else { "bank" };
        let any_on_land = self.scenario.rules.all().iter().any(|rule| rule.scope != Scope::Boat);
        any_on_land.then(|| format!("hold whether or not {} is at that {place}", self.the_boat()))
    }

    /// Where `rule` stands among the scenario's.
    pub(crate) fn index_of(&self, rule: &Rule) -> usize {
        self.scenario.rules.all().element_offset(rule).expect("the rule is one of this scenario's")
    }

    /// The number of the scenario's rule with this index.
    pub(crate) fn number(&self, index: usize) -> usize {
        self.fixed_rules() + index + 1
    }

    /// The scenario's rule with this index.
    pub(crate) fn rule(&self, index: usize) -> String {
        let all = self.scenario.rules.all();
        // Explicit sets can be many, and mostly have no text of their own.
        let sections = match self.scenario.presentation.rule_texts.is_empty() {
            true => 0,
            false => all[..index].iter().filter(|rule| is_section(rule)).count(),
        };
        self.rule_after(&all[index], sections)
    }

    /// How many numbered rules come before the scenario's own.
    fn fixed_rules(&self) -> usize {
        if self.has_compulsory_island() { ISLAND_RULE } else { SEATS_RULE }
    }

    fn has_compulsory_island(&self) -> bool {
        self.scenario.island() == Some(Island::Compulsory)
    }

    pub(super) fn seats_rule(&self) -> String {
        let seats = self.scenario.boat();
        match self.has_own_boat() {
            true => format!(
                "At most {seats} may cross at a time, and they must take {} with them.",
                self.the_boat()
            ),
            false => format!("The boat holds at most {seats}, and never crosses empty."),
        }
    }

    pub(super) fn island_rule(&self) -> String {
        format!("Every trip must start or end {}.", self.at(Place::Island))
    }

    /// `rule`, which comes after so many `[[rule]]` sections.
    fn rule_after(&self, rule: &Rule, sections: usize) -> String {
        let own_text = self.scenario.presentation.rule_texts.get(&sections).filter(|_| is_section(rule));
        let text = own_text.map_or_else(|| self.form(rule), |text| text.as_str().into());
        match rule.name.as_deref().map(Phrase::new) {
            Some(name) if !name.as_str().is_empty() => format!("{}: {text}", name.as_str()),
            _ => text,
        }
    }

    fn form(&self, rule: &Rule) -> String {
        match &rule.form {
            Form::Together { each_of, unless } => self.together(each_of, unless, rule.scope),
            Form::Outnumber { group, other, margin, unless } => {
                self.outnumber([group, other], *margin, unless, rule.scope)
            }
            Form::Exactly(company) if company.is_empty() => self.never_empty(rule.scope),
            Form::Exactly(company) => self.exactly(company, rule.scope),
            Form::Rowers(rowers) => self.rowers(rowers),
            Form::Load { weights, limit } => self.load(weights, *limit),
        }
    }

    /// Where a rule holds, as in "on a bank or in the boat".
    fn wherever(&self, scope: Scope) -> String {
        let sides = if self.has_own_sides() { "on either side" } else { "on a bank" };
        let aboard = if self.has_own_boat() { "on a trip" } else { "in the boat" };
        match (scope, self.scenario.island()) {
            (Scope::Boat, _) => aboard.into(),
            (Scope::Banks, None) => sides.into(),
            (Scope::Both, None) => format!("{sides} or {aboard}"),
            (Scope::Banks, Some(_)) => format!("{sides} or {}", self.at(Place::Island)),
            (Scope::Both, Some(_)) => format!("{sides}, {} or {aboard}", self.at(Place::Island)),
        }
    }

    fn unless(&self, guardians: &Kinds) -> String {
        match guardians.len() {
            0 => String::new(),
            _ => format!(", unless {} is there", self.any_of(guardians)),
        }
    }

    fn together(&self, each_of: &[Kinds], guardians: &Kinds, scope: Scope) -> String {
        if each_of.is_empty() || each_of.iter().any(|kinds| kinds.len() == 0) {
            return FORBIDS_NOTHING.into();
        }
        let (wherever, unless) = (self.wherever(scope), self.unless(guardians));
        match each_of.iter().sorted_by_key(|kinds| !self.is_one_person(kinds)).as_slice() {
            [only] => sentence(&format!("{} be {wherever}{unless}", self.none_may(only))),
            [first, second] => sentence(&format!(
                "{} be {wherever} with {}{unless}",
                self.none_may(first),
                self.any_of(second)
            )),
            entries if entries.iter().all(|kinds| self.is_one_person(kinds)) => {
                let all = self.listed(&entries.iter().flat_map(|kinds| kinds.iter()).collect());
                sentence(&format!("{all} may not all be together {wherever}{unless}"))
            }
            entries => {
                let list = entries.iter().map(|kinds| self.any_of(kinds)).join("; ");
                format!("These may not all be together {wherever}{unless}: {list}.")
            }
        }
    }

    fn outnumber(&self, [group, other]: [&Kinds; 2], margin: u32, guardians: &Kinds, scope: Scope) -> String {
        if group.len() == 0 || other.len() == 0 {
            return FORBIDS_NOTHING.into();
        }
        let (wherever, unless) = (self.wherever(scope), self.unless(guardians));
        let more = if margin == 1 { "more".into() } else { format!("at least {margin} more") };
        let Some((group, other)) = self.plural_noun(group).zip(self.plural_noun(other)) else {
            let demand = match margin {
                0 => "the first may not outnumber the second".into(),
                _ => format!("there must be {more} of the second than of the first"),
            };
            return format!(
                "Count {} as one team, and {} as a second. Wherever the teams meet {wherever}, {demand}{unless}.",
                self.all_of(group),
                self.all_of(other)
            );
        };
        let demand = match margin {
            0 => format!("the {group} may not outnumber the {other}"),
            _ => format!("there must be {more} {other} than {group}"),
        };
        format!("Wherever {other} and {group} meet {wherever}, {demand}{unless}.")
    }

    fn never_empty(&self, scope: Scope) -> String {
        let side = if self.has_own_sides() { "side" } else { "bank" };
        match (scope, self.scenario.island()) {
            (Scope::Boat, _) => "Somebody must go on every trip.".into(),
            (_, None) => format!("Neither {side} may ever be empty."),
            (_, Some(_)) => {
                format!("Neither {side} may ever be empty, nor may {}.", self.the_place(Place::Island))
            }
        }
    }

    fn exactly(&self, company: &Company, scope: Scope) -> String {
        let (who, wherever) = (self.company(company), self.wherever(scope));
        let is_counted = company.present().any(|(kind, _)| self.scenario.everyone().counts()[kind] > 1);
        match company.len() {
            _ if is_counted => format!("There may never be exactly {who}, and nobody else, {wherever}."),
            1 => sentence(&format!("{who} may not be alone {wherever}")),
            _ => sentence(&format!("{who} may not be alone together {wherever}")),
        }
    }

    fn rowers(&self, rowers: &Kinds) -> String {
        let row = if self.has_own_boat() { format!("take {} across", self.the_boat()) } else { "row".into() };
        match rowers.len() {
            0 => format!("Nobody can {row}."),
            _ if self.is_one_person(rowers) => {
                format!("Only {} can {row}, and so must go on every trip.", self.all_of(rowers))
            }
            _ => format!(
                "Only {} can {row}, so at least one of them must go on every trip.",
                self.all_of(rowers)
            ),
        }
    }

    fn load(&self, weights: &[Amount], limit: Amount) -> String {
        let weight = |amount| self.in_unit(amount, Word::WeightUnit);
        let who = if self.has_own_boat() { "Those on a trip" } else { "Those in the boat" };
        format!(
            "{who} may weigh at most {} in all. {}",
            weight(limit),
            sentence(&self.amounts(weights, "weigh", weight))
        )
    }
}

/// Whether a file writes `rule` as a `[[rule]]`, and not as a key of its own.
fn is_section(rule: &Rule) -> bool {
    !matches!(rule.form, Form::Rowers(_) | Form::Load { .. })
}

//! Teams that a scenario treats alike, such as the couples among jealous husbands.
//!
//! A *team* is a list of kinds, and a *family* a list of teams of one length. Exchanging two teams of a family,
//! kind for kind, is a renaming. A value of [`Alike`] exists only once it has been checked that exchanging each
//! team with the next keeps the counts, the start, the goal, the times and the set of rules.
//!
//! **Lemma.** Such a renaming takes legal trips to legal trips of the same cost, and keeps the start and the
//! goal. Exchanges of neighbours put a family's teams in any order. So:
//!
//! 1. a state is as far from the start as the one with its teams [sorted](Alike::sort);
//! 2. if two neighbouring teams stand alike in a state, a crew in which the later one has the greater share
//!    leads, up to renaming, where the crew with their shares exchanged does.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::rule::{Form, Scope};
use super::{Company, Kinds, Scenario, State};
use crate::base::error::reject;
use crate::{Control, Result};

pub(crate) type Team = Vec<usize>;
pub(crate) type Family = Vec<Team>;

/// Families that share no kind. With none, nothing is renamed and the lemma is not needed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Alike(Vec<Family>);

impl Alike {
    pub fn checked(scenario: &Scenario, families: Vec<Family>, control: &Control) -> Result<Self> {
        let kinds = families.iter().flatten().flatten();
        let is_even = |family: &Family| family.iter().map(Vec::len).all_equal();
        if !kinds.clone().all(|&kind| kind < scenario.kinds().len()) || !kinds.clone().all_unique() {
            reject!("its teams share a kind, or have one that does not exist");
        }
        if !families.iter().all(is_even) || families.iter().flatten().any(Vec::is_empty) {
            reject!("the teams of a family are empty, or not of one length");
        }
        let exchanges = Exchanges::of(scenario);
        for (first, second) in families.iter().flat_map(|family| family.iter().tuple_windows()) {
            control.check()?;
            if !exchanges.keep_the_puzzle(first, second) {
                let names = |team: &Team| team.iter().map(|&kind| &scenario.kinds()[kind]).join(", ");
                reject!("the puzzle does not treat {{{}}} and {{{}}} alike", names(first), names(second));
            }
        }
        Ok(Self(families))
    }

    pub fn families(&self) -> &[Family] {
        &self.0
    }

    /// Where each member of `team` is.
    pub fn standing<'a>(state: &'a State, team: &'a Team) -> impl Iterator<Item = u32> + 'a {
        team.iter().flat_map(|&kind| state.at.iter().map(move |company| company.0[kind]))
    }

    /// Puts the teams of each family in order of their standing. Gives each kind that may have moved with the
    /// one that it was.
    pub fn sort(&self, state: &mut State) -> Vec<(usize, usize)> {
        let mut renamed = Vec::new();
        let order = |a: &&Team, b: &&Team| Self::standing(state, a).cmp(Self::standing(state, b));
        for family in self.0.iter().filter(|family| !family.iter().is_sorted_by(|a, b| order(a, b).is_le())) {
            let sorted = family.iter().sorted_by(order);
            renamed.extend(family.iter().flatten().copied().zip(sorted.flatten().copied()));
        }
        if !renamed.is_empty() {
            for company in &mut state.at {
                let before = company.clone();
                renamed.iter().for_each(|&(kind, was)| company.0[kind] = before.0[was]);
            }
        }
        renamed
    }
}

/// The test of whether two teams can be exchanged.
pub(crate) struct Exchanges<'a> {
    scenario: &'a Scenario,
    rules: FxHashSet<(Scope, Form)>,
}

impl<'a> Exchanges<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            rules: scenario.rules.all().iter().map(|rule| (rule.scope, rule.form.clone())).collect(),
        }
    }

    /// Requires teams of one length that share no kind.
    pub fn keep_the_puzzle(&self, first: &[usize], second: &[usize]) -> bool {
        let Scenario { everyone, start_far, goal_near, goal_far, times, .. } = self.scenario;
        let mut exchange = Exchange((0..everyone.0.len()).collect());
        first.iter().zip(second).for_each(|(&a, &b)| exchange.0.swap(a, b));
        [everyone, start_far, goal_near, goal_far]
            .iter()
            .all(|company| exchange.list(&company.0) == company.0)
            && times.iter().all(|times| exchange.list(times) == *times)
            && self.rules.iter().all(|(scope, form)| self.rules.contains(&(*scope, exchange.form(form))))
    }
}

/// The kind that each kind is exchanged with.
struct Exchange(Vec<usize>);

impl Exchange {
    fn list<T: Copy>(&self, by_kind: &[T]) -> Vec<T> {
        self.0.iter().map(|&kind| by_kind[kind]).collect()
    }

    fn kinds(&self, kinds: &Kinds) -> Kinds {
        kinds.iter().map(|kind| self.0[kind]).collect()
    }

    fn form(&self, form: &Form) -> Form {
        match form {
            Form::Together { each_of, unless } => {
                Form::together(each_of.iter().map(|kinds| self.kinds(kinds)).collect(), self.kinds(unless))
            }
            Form::Outnumber { group, other, margin, unless } => Form::Outnumber {
                group: self.kinds(group),
                other: self.kinds(other),
                margin: *margin,
                unless: self.kinds(unless),
            },
            Form::Exactly(company) => Form::Exactly(Company(self.list(&company.0))),
            Form::Rowers(rowers) => Form::Rowers(self.kinds(rowers)),
            Form::Load { weights, limit } => Form::Load { weights: self.list(weights), limit: *limit },
        }
    }
}

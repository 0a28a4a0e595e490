//! The rules of a scenario: which companies may not be on land, or in the boat.

use rustc_hash::FxHashMap;

use super::{Amount, Company, Kinds};
pub(crate) use crate::rules::puzzle::rule::Place as Scope;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub name: Option<String>,
    /// The island counts as a bank.
    pub scope: Scope,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    /// Broken where somebody from each of `each_of` is, and nobody from `unless`.
    Together { each_of: Vec<Kinds>, unless: Kinds },
    /// Broken where both are present, and `other` leads `group` by less than `margin`, and nobody from
    /// `unless` is.
    Outnumber { group: Kinds, other: Kinds, margin: u32, unless: Kinds },
    /// Broken by this very company.
    Exactly(Company),
    /// Broken where none of these is.
    Rowers(Kinds),
    /// Broken where the weights, one for each kind, come to more than `limit`.
    Load { weights: Vec<Amount>, limit: Amount },
}

impl Form {
    /// The entries of `together` have no order, so they are kept in one: by their last kinds.
    pub fn together(mut each_of: Vec<Kinds>, unless: Kinds) -> Self {
        each_of.sort_by(|first, second| first.iter().rev().cmp(second.iter().rev()));
        Self::Together { each_of, unless }
    }

    pub fn broken_by(&self, here: &Company) -> bool {
        match self {
            Self::Together { each_of, unless } => {
                !here.has_any(unless) && each_of.iter().all(|kinds| here.has_any(kinds))
            }
            Self::Outnumber { group, other, margin, unless } => {
                let (group, other) = (here.count(group), here.count(other));
                group > 0 && other > 0 && other < group + margin && !here.has_any(unless)
            }
            Self::Exactly(company) => here == company,
            Self::Rowers(rowers) => !here.has_any(rowers),
            Self::Load { weights, limit } => {
                let each = here.present().map(|(kind, count)| weights[kind].times(count));
                each.fold(Amount::default(), Amount::plus) > *limit
            }
        }
    }
}

/// The rules in the order given, and which of them hold on land and in the boat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    all: Vec<Rule>,
    on_land: Selection,
    aboard: Selection,
}

/// Some rules, by number. Explicit companies can be many, so they are looked up and not tried in turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Selection {
    explicit: FxHashMap<Company, usize>,
    others: Vec<usize>,
}

impl Rules {
    pub fn new(all: Vec<Rule>) -> Self {
        let all_but = |scope| {
            let mut selection = Selection::default();
            for (number, rule) in all.iter().enumerate().filter(|(_, rule)| rule.scope != scope) {
                match &rule.form {
                    Form::Exactly(company) => drop(selection.explicit.insert(company.clone(), number)),
                    _ => selection.others.push(number),
                }
            }
            selection
        };
        Self { on_land: all_but(Scope::Boat), aboard: all_but(Scope::Banks), all }
    }

    pub fn all(&self) -> &[Rule] {
        &self.all
    }

    /// A rule that `here` breaks on a bank or on the island.
    pub fn broken_on_land(&self, here: &Company) -> Option<&Rule> {
        self.broken(&self.on_land, here)
    }

    /// A rule that `crew` breaks in the boat.
    pub fn broken_aboard(&self, crew: &Company) -> Option<&Rule> {
        self.broken(&self.aboard, crew)
    }

    fn broken(&self, selection: &Selection, here: &Company) -> Option<&Rule> {
        let mut others = selection.others.iter().map(|&number| &self.all[number]);
        others
            .find(|rule| rule.form.broken_by(here))
            .or_else(|| Some(&self.all[*selection.explicit.get(here)?]))
    }
}

//! The puzzles that a design chooses among: a given puzzle, with a few plain rules added.
//!
//! A puzzle is in a [`Space`] exactly when [`Space::holds`] says so. A design's bound speaks of those alone.

mod candidate;

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::puzzle::rule::{Kind, Place, Rule};
use crate::rules::puzzle::{MAX_RULES, SplitRules};
use crate::rules::river::{Cast, Group};
use crate::rules::scenario::Scenario;
pub(crate) use candidate::Candidate;
pub use candidate::Form;

/// The most people that a design may have.
pub const MAX_PEOPLE: usize = 12;

/// The shortest plans of a puzzle whose solution is unique: one plan, and the same crews in reverse order.
///
/// Those two differ, unless everyone crosses in one trip. Each person crosses an odd number of times, and in a
/// plan that reads the same backwards only the middle crew do.
pub(crate) const PLANS_OF_UNIQUE: u8 = 2;

/// Every puzzle that keeps `puzzle` and adds at most `rules` rules of the `forms`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Space {
    /// The cast, the boat, and the rules and pins that stay.
    pub puzzle: SplitRules,
    /// The most rules that may be added.
    pub rules: usize,
    /// What those may look like.
    pub forms: BTreeSet<Form>,
    /// Rowing may be left to some of those who row in `puzzle`. That does not count as a rule.
    pub choose_rowers: bool,
    /// Only puzzles with one shortest plan, apart from the same plan backwards.
    pub unique: bool,
    /// Only these people may be the guardians of an added rule. If `None`, anyone may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guardians: Option<Group>,
}

/// What a design adds to its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub rules: Vec<Candidate>,
    pub rowers: Group,
}

fn rowers_in(rule: &Rule) -> Option<Group> {
    if let Kind::Rowers { rowers } = rule.kind { Some(rowers) } else { None }
}

/// Who may row in `puzzle`.
fn rowers_of(puzzle: &SplitRules) -> Group {
    puzzle.rules.iter().find_map(rowers_in).unwrap_or(Group::everyone(puzzle.people.len()))
}

fn require_few(people: usize) -> Result<()> {
    if !(1..=MAX_PEOPLE).contains(&people) {
        past_limit!("{people} people is past the limit for a design; use 1 to {MAX_PEOPLE}");
    }
    Ok(())
}

impl Space {
    /// `puzzle` with at most `rules` more rules like that of the wolf, the goat and the farmer.
    pub fn new(puzzle: SplitRules, rules: usize) -> Self {
        Self {
            puzzle,
            rules,
            forms: [Form::OneGuardian].into(),
            choose_rowers: false,
            unique: false,
            guardians: None,
        }
    }

    /// The same for people called A, B and so on, who have no rules yet.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) unless there are 1 to [`MAX_PEOPLE`] people.
    pub fn lettered(people: usize, boat: usize, rules: usize) -> Result<Self> {
        require_few(people)?;
        Ok(Self::new(SplitRules::new(&Cast::lettered(people)?, boat), rules))
    }

    /// Lets only those be guardians whom `names` lists: people or groups of its puzzle, with commas.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) for a name that the puzzle does not have.
    pub fn name_guardians(&mut self, names: &str) -> Result<()> {
        self.guardians = Some(self.puzzle.cast()?.read_group(names)?);
        Ok(())
    }

    /// How many people cross.
    pub fn people(&self) -> usize {
        self.puzzle.people.len()
    }

    /// The seats in the boat.
    pub fn boat(&self) -> usize {
        self.puzzle.boat
    }

    /// Whether its puzzle brings rules or pins of its own.
    pub fn has_given_rules(&self) -> bool {
        !self.puzzle.rules.is_empty() || !self.puzzle.allow.is_empty()
    }

    /// Every other method requires this to have passed.
    pub(crate) fn validate(&self) -> Result<()> {
        require_few(self.people())?;
        // This also shows that the puzzle names its rowers once at most.
        Scenario::try_from(&self.puzzle)?;
        let room = MAX_RULES
            .saturating_sub(self.kept_rules().filter(|rule| rule.explicit_set().is_none()).count() + 1);
        if self.rules > room {
            past_limit!("{} rules is past the limit for a design; add at most {room}", self.rules);
        }
        if self.forms.is_empty() {
            refuse!("a design needs a form of rule; give at least one");
        }
        if self.may_guard().is_empty() || !Group::everyone(self.people()).contains(self.may_guard()) {
            refuse!("‹guardians› must be some of the puzzle's people; name at least one");
        }
        Ok(())
    }

    pub(crate) fn with_rules(&self, rules: usize) -> Self {
        Self { rules, ..self.clone() }
    }

    /// Those who may be guardians.
    pub(crate) fn may_guard(&self) -> Group {
        self.guardians.unwrap_or(Group::everyone(self.people()))
    }

    /// Every rule that may be added. A renaming that keeps who may guard maps this set onto itself.
    pub(crate) fn candidates(&self) -> Vec<Candidate> {
        let of_the_forms = self.forms.iter().flat_map(|form| form.candidates(self.people()));
        of_the_forms.filter(|candidate| self.may_guard().contains(candidate.guardians)).collect()
    }

    /// Those who row in the given puzzle.
    pub(crate) fn given_rowers(&self) -> Group {
        rowers_of(&self.puzzle)
    }

    /// The choice that changes nothing.
    pub(crate) fn nothing_added(&self) -> Choice {
        Choice { rules: Vec::new(), rowers: self.given_rowers() }
    }

    fn kept_rules(&self) -> impl Iterator<Item = &Rule> {
        self.puzzle.rules.iter().filter(|rule| rowers_in(rule).is_none())
    }

    /// The given puzzle with `choice` made.
    pub(crate) fn puzzle_of(&self, choice: &Choice) -> SplitRules {
        let rowers = Some(choice.rowers).filter(|&rowers| rowers != Group::everyone(self.people()));
        let rowing =
            rowers.map(|rowers| Rule { name: None, place: Place::Boat, kind: Kind::Rowers { rowers } });
        let added = choice.rules.iter().map(|candidate| candidate.rule());
        SplitRules {
            rules: self.kept_rules().cloned().chain(added).chain(rowing).collect(),
            ..self.puzzle.clone()
        }
    }

    /// The choice that makes `puzzle`, if this space offers it.
    pub(crate) fn choice_of(&self, puzzle: &SplitRules) -> Option<Choice> {
        let offered =
            self.candidates().into_iter().map(|candidate| (candidate.rule(), candidate)).collect_vec();
        let added =
            puzzle.rules.iter().filter(|rule| rowers_in(rule).is_none()).skip(self.kept_rules().count());
        let rules = added.map(|rule| Some(offered.iter().find(|offer| offer.0 == *rule)?.1));
        let choice = Choice { rules: rules.collect::<Option<_>>()?, rowers: rowers_of(puzzle) };
        let are_rowers_offered = match self.choose_rowers {
            true => self.given_rowers().contains(choice.rowers),
            false => self.given_rowers() == choice.rowers,
        };
        (choice.rules.len() <= self.rules && are_rowers_offered && self.puzzle_of(&choice) == *puzzle)
            .then_some(choice)
    }

    /// Whether `puzzle` is one of its puzzles. One that forbids a split pinned as allowed has no river, and is not.
    pub(crate) fn holds(&self, puzzle: &SplitRules) -> bool {
        self.choice_of(puzzle).is_some()
            && puzzle.river().is_ok_and(|river| !self.unique || river.score().plans <= PLANS_OF_UNIQUE.into())
    }
}

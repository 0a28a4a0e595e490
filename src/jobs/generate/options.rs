//! What to generate.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Theme;
use crate::Result;
use crate::base::error::{past_limit, refuse};
use crate::rules::design::{Form, MAX_PEOPLE, Space};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::Cast;
use crate::text::sets::DEFAULT_BOAT;

/// The fewest people that a generated puzzle may have.
pub const MIN_PEOPLE: usize = 3;
const MAX_RULES: usize = 100;

/// The options of [`run::generate`](crate::run::generate).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Options {
    /// How many puzzles to make. If none is to be unsolvable, a smaller count gives the first lines of a larger.
    #[serde(skip)]
    pub count: u64,
    /// Seeds every random choice.
    pub seed: u64,
    /// How many people cross, from 3 to 12.
    pub people: usize,
    /// The seats in the boat, 2 or more.
    pub boat: usize,
    /// The fewest trips that a puzzle may take. It always takes more than it would with no rules.
    pub min_trips: Option<u32>,
    /// The most trips. If given, the puzzles spread over the range. If not, most lie near its lower end.
    pub max_trips: Option<u32>,
    /// The most rules, not counting who rows. If `None`, as many as there are people.
    pub rules: Option<usize>,
    /// What a rule may look like.
    pub forms: BTreeSet<Form>,
    /// The fraction of the puzzles that have no crossing, from 0 to 1.
    pub unsolvable: f64,
    /// The themes to draw from.
    pub themes: BTreeSet<Theme>,
}

impl Options {
    /// `count` solvable puzzles for `people` and a boat for 2, with rules of one guardian, from every theme.
    pub fn new(people: usize, count: u64) -> Self {
        Self {
            count,
            seed: 1,
            people,
            boat: DEFAULT_BOAT,
            min_trips: None,
            max_trips: None,
            rules: None,
            forms: [Form::OneGuardian].into(),
            unsolvable: 0.0,
            themes: Theme::ALL.iter().copied().collect(),
        }
    }

    /// The rules and rowers to choose among, once the options are known to make sense.
    pub(super) fn space(&self) -> Result<Space> {
        let Self { people, boat, unsolvable, .. } = *self;
        let rules = self.rules.unwrap_or(people);
        if people > MAX_PEOPLE {
            past_limit!(
                "{people} people is past the limit for a generated puzzle; use {MIN_PEOPLE} to {MAX_PEOPLE}"
            );
        }
        if people < MIN_PEOPLE {
            refuse!("a generated puzzle needs more people than {people}; use {MIN_PEOPLE} to {MAX_PEOPLE}");
        }
        if boat < 2 {
            refuse!("with a boat for {boat} there is never a crossing; give it 2 seats or more");
        }
        if rules > MAX_RULES {
            past_limit!("{rules} rules is past the limit for a generated puzzle; use 1 to {MAX_RULES}");
        }
        if rules == 0 {
            refuse!("a generated puzzle has at least one rule; allow 1 to {MAX_RULES}");
        }
        if let Some((fewest, most)) =
            self.min_trips.zip(self.max_trips).filter(|(fewest, most)| fewest > most)
        {
            refuse!("no puzzle takes at least {fewest} trips and at most {most}; exchange the two");
        }
        if !(0.0..=1.0).contains(&unsolvable) {
            refuse!(
                "{unsolvable} is no fraction of unsolvable puzzles; give a number from 0 to 1, such as 0.25"
            );
        }
        if self.themes.is_empty() {
            refuse!("a generated puzzle needs a theme; give at least one");
        }
        let mut space = Space::new(SplitRules::new(&Cast::lettered(people)?, boat), rules);
        space.choose_rowers = true;
        space.forms.clone_from(&self.forms);
        if space.candidates().is_empty() {
            refuse!("no rule of the given forms fits {people} people; give another form, or more people");
        }
        Ok(space)
    }

    /// How many of the puzzles have no crossing.
    pub(super) fn unsolvable_count(&self) -> u64 {
        ((self.unsolvable * self.count as f64).round() as u64).min(self.count)
    }
}

//! The one puzzle type that users and jobs see.

mod form;
mod parse;
mod question;
mod read;
mod splits;

use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Instance, River};
use crate::rules::scenario::Scenario;
use crate::text::sets::{DEFAULT_BOAT, DEFAULT_PEOPLE};
use crate::{Error, Result};
pub(crate) use form::Form;
pub use question::Question;
pub(crate) use splits::Splits;

/// Any river puzzle, however it was written: a puzzle file, hex, a list of sets or a certificate.
///
/// Each job takes it in the form that is cheapest to work on.
///
/// ```
/// use tripbound::Puzzle;
///
/// let written = Puzzle::parse("people = { Keeper = 3, Lion = 3 }\nboat = 3", None, None)?;
/// assert_eq!((written.people(), written.boat()), (6, 3));
/// let in_hex = Puzzle::read("2d7adbe9", None, None)?;
/// assert_eq!(in_hex.river()?.trips(), Some(19));
/// # Ok::<(), tripbound::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    given: Form,
    /// How a message names the file that it came from.
    source: Option<String>,
    warnings: Vec<String>,
}

impl Puzzle {
    /// `instance` with a boat that takes any 1 to `boat` people.
    pub fn of_instance(instance: Instance, boat: usize) -> Result<Self> {
        Ok(Splits::plain(River::new(instance, boat)?).into())
    }

    /// The people and the seats of `puzzle` or, with none, those given. They are otherwise 8 and 2.
    pub fn size_of(puzzle: Option<&Self>, people: Option<usize>, boat: Option<usize>) -> (usize, usize) {
        match puzzle {
            Some(puzzle) => (puzzle.people(), puzzle.boat()),
            None => (people.unwrap_or(DEFAULT_PEOPLE), boat.unwrap_or(DEFAULT_BOAT)),
        }
    }

    /// The same puzzle with `boat` seats, if that is given.
    ///
    /// # Errors
    /// [`Error::Input`] if `people` is given and is not its own number, or if the boat has no seat.
    pub fn with_size(self, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        parse::require_people(self.people(), people)?;
        let Some(boat) = boat else { return Ok(self) };
        let given = match self.given {
            Form::Splits(splits) => Form::Splits(Box::new(splits.with_boat(boat)?)),
            Form::General(scenario) => Form::General(Box::new(scenario.with_boat(boat)?)),
        };
        Ok(Self { given, ..self })
    }

    /// How many people it has.
    pub fn people(&self) -> usize {
        match &self.given {
            Form::Splits(splits) => splits.river.people(),
            Form::General(scenario) => scenario.people(),
        }
    }

    /// The seats in the boat.
    pub fn boat(&self) -> usize {
        match &self.given {
            Form::Splits(splits) => splits.river.boat(),
            Form::General(scenario) => scenario.boat(),
        }
    }

    /// Whether it is forbidden splits and nothing more, as hex is: no names, and no rules of its own.
    pub fn is_bare(&self) -> bool {
        matches!(&self.given, Form::Splits(splits) if splits.rules.is_none())
    }

    /// Where its text may not mean what its writer thinks, as sentences.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its people, rules, start and goal. Forbidden splits become one rule each.
    ///
    /// # Errors
    /// [`Error::Input`] if it came from rules that no puzzle file can state.
    pub fn scenario(&self) -> Result<Scenario> {
        match &self.given {
            Form::Splits(splits) => Scenario::try_from(&splits.rules_to_read()?),
            Form::General(scenario) => Ok(Scenario::clone(scenario)),
        }
    }

    /// The forbidden splits and the legal crews that it comes to.
    ///
    /// # Errors
    /// [`Error::Input`] if it is no list of forbidden splits. The message names the key that is the cause.
    pub fn river(&self) -> Result<River> {
        Ok(self.splits()?.river)
    }

    /// Its rules, for the jobs that add to them. Forbidden splits become one rule each.
    ///
    /// # Errors
    /// As [`Puzzle::river`].
    pub fn split_rules(&self) -> Result<SplitRules> {
        self.splits()?.all_rules()
    }

    /// As forbidden splits, for the jobs that work on the fold.
    pub(crate) fn splits(&self) -> Result<Splits> {
        let scenario = match &self.given {
            Form::Splits(splits) => return Ok(Splits::clone(splits)),
            Form::General(scenario) => scenario,
        };
        scenario.to_puzzle().and_then(Splits::of_rules).map_err(|error| self.name_in(error))
    }

    /// Puts the file that it came from, if any, before the message.
    pub(crate) fn name_in(&self, error: Error) -> Error {
        match &self.source {
            Some(source) => error.at(source),
            None => error,
        }
    }

    /// Says where it came from, in its warnings and in later messages.
    pub(crate) fn named_by(self, source: &str) -> Self {
        let warnings = self.warnings.iter().map(|warning| format!("{source}: {warning}")).collect();
        Self { source: Some(source.into()), warnings, ..self }
    }

    pub(crate) fn warning_of(mut self, warnings: impl IntoIterator<Item = String>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    fn given_as(given: Form) -> Self {
        Self { given, source: None, warnings: Vec::new() }
    }
}

impl From<Scenario> for Puzzle {
    fn from(scenario: Scenario) -> Self {
        Self::given_as(Form::General(Box::new(scenario)))
    }
}

impl From<Splits> for Puzzle {
    fn from(splits: Splits) -> Self {
        Self::given_as(Form::Splits(Box::new(splits)))
    }
}

impl TryFrom<SplitRules> for Puzzle {
    type Error = Error;

    fn try_from(rules: SplitRules) -> Result<Self> {
        Ok(Splits::of_rules(rules)?.into())
    }
}

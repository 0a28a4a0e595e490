//! One line of a batch: a JSON object with a `puzzle`, and perhaps a `plan` and an `id`.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::error::refuse;
use crate::jobs::puzzle::Puzzle;
use crate::{Error, Result};

/// A line of `score --batch` or `check-plan --batch`. Other keys are passed over.
#[derive(Debug, Deserialize)]
pub struct BatchLine<'a> {
    /// Any JSON, to be handed back as it came.
    #[serde(borrow)]
    pub id: Option<&'a RawValue>,
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    #[serde(borrow)]
    plan: Option<&'a RawValue>,
    #[serde(borrow)]
    people: Option<&'a RawValue>,
    #[serde(borrow)]
    boat: Option<&'a RawValue>,
}

impl<'a> BatchLine<'a> {
    /// Reads the line. What is wrong inside its values is found later, once its `id` is known.
    pub fn parse(line: &'a str) -> Result<Self> {
        const FORM: &str = "write one object a line, as in {\"id\": 1, \"puzzle\": \"ferry.toml\"}";
        if !line.trim_start().starts_with('{') {
            refuse!("this is not a JSON object; {FORM}");
        }
        serde_json::from_str(line).or_else(|error| refuse!("this is not a JSON object ({error}); {FORM}"))
    }

    /// Whether it has a `puzzle`.
    pub fn has_puzzle(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Its puzzle: a path, a hex number, an object, or the text of a file. The line's own `people` and `boat`
    /// win over those given here.
    pub fn puzzle(&self, people: Option<usize>, boat: Option<usize>) -> Result<Puzzle> {
        let number = |key: &str, value: Option<&RawValue>| match value.map(|value| value.get().parse()) {
            Some(Err(_)) => refuse!("`{key}` must be a whole number"),
            number => Ok(number.and_then(|number| number.ok())),
        };
        let (people, boat) = (number("people", self.people)?.or(people), number("boat", self.boat)?.or(boat));
        let puzzle = self.puzzle.map_or("", RawValue::get);
        match serde_json::from_str::<String>(puzzle) {
            Ok(text)
                if text.contains('\n') || text.contains('=') && !std::path::Path::new(&text).exists() =>
            {
                Puzzle::parse(&text, people, boat)
            }
            Ok(argument) if argument != "-" => Puzzle::read(&argument, people, boat),
            _ if puzzle.starts_with('{') => Puzzle::from_json(puzzle, people, boat),
            _ => refuse!("`puzzle` must be a path or a hex number in quotes, or the puzzle as an object"),
        }
    }

    /// Its plan.
    pub fn plan(&self) -> Result<Value> {
        let Some(plan) = self.plan else {
            refuse!("the line has no `plan`; give a list of trips, or their text")
        };
        serde_json::from_str(plan.get())
            .map_err(|error| Error::Input(format!("`plan` cannot be read: {error}")))
    }
}

/// What was worked out for the latest puzzles of a batch, so that lines about one puzzle solve it once.
/// It forgets all when it is full, so its memory does not grow with the batch.
pub struct Recent<T>(HashMap<String, T>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Recent<T> {
    const MAX_PUZZLES: usize = 512;

    /// What is known of the line's puzzle, or else what `work` gives.
    pub fn get_or(&mut self, line: &BatchLine, work: impl FnOnce() -> T) -> &T {
        let key =
            [line.puzzle, line.people, line.boat].map(|value| value.map_or("", RawValue::get)).join("\n");
        if self.0.len() >= Self::MAX_PUZZLES && !self.0.contains_key(&key) {
            self.0.clear();
        }
        self.0.entry(key).or_insert_with(work)
    }
}

/// A failure in a form that can be kept: its message, or `None` if the time ran out.
pub type Kept<T> = std::result::Result<T, Option<String>>;

impl<T> Recent<Kept<T>> {
    /// As [`Recent::get_or`], for work that can fail.
    ///
    /// # Errors
    /// That of `work`, again for each line that names the puzzle.
    pub fn try_get_or(&mut self, line: &BatchLine, work: impl FnOnce() -> Result<T>) -> Result<&T> {
        let keep = |error| (!matches!(error, Error::Stopped)).then(|| error.to_string());
        let kept = self.get_or(line, || work().map_err(keep));
        kept.as_ref().map_err(|message| message.clone().map_or(Error::Stopped, Error::Input))
    }
}

//! River certificates: a plan that shows the trips are enough, and distances that show no fewer will do.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use crate::Result;
use crate::base::error::reject;
use crate::base::{files, key_lines, versioned};
use crate::rules::presentation::Presentation;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Bank, Cast, Distances, Group, Instance, River, State};

const RIVER_FORMAT: &str = "tripbound-river/1";
const PUZZLE_FORMAT: &str = "tripbound-puzzle-certificate/1";

/// The stored form, as `docs/formats.md` describes it. Nothing in it is trusted until it is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unchecked {
    pub format: String,
    pub people: usize,
    pub boat: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    pub trips: Option<u32>,
    pub hex: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<SplitRules>,
    /// How the puzzle is told. No claim rests on it.
    #[serde(default, skip_serializing_if = "Presentation::is_empty")]
    pub presentation: Box<Presentation>,
    /// Splits forbidden on top of the puzzle's rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Group>,
    pub version: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_by: Option<Recipe>,
    pub plan: Vec<Group>,
    /// The people on the far bank, the boat's bank, and the fewest trips to get there.
    pub distances: Vec<(Group, Bank, u32)>,
}

impl Unchecked {
    pub fn parse(text: &str) -> Result<Self> {
        let mut stored: Self = versioned::parse(text, &[RIVER_FORMAT, PUZZLE_FORMAT])?;
        if let Some(puzzle) = &mut stored.puzzle {
            puzzle.presentation = stored.presentation.clone();
        }
        Ok(stored)
    }

    /// The rules that it speaks of.
    pub fn river(&self) -> Result<River> {
        let rebuild = || {
            let instance = Instance::from_hex(&self.hex, Some(self.people))?;
            if instance.to_hex().len() != self.hex.len() {
                reject!(
                    "its hex has {} digits, which is not the length for {} people",
                    self.hex.len(),
                    self.people
                );
            }
            let Some(puzzle) = &self.puzzle else {
                if self.format != RIVER_FORMAT || !self.added.is_empty() {
                    reject!("it is a puzzle's certificate, but holds no puzzle");
                }
                return River::new(instance, self.boat);
            };
            let mut river = puzzle.river()?;
            self.added.iter().for_each(|&side| river.instance.set_forbidden(side, true));
            if self.format != PUZZLE_FORMAT || river.instance != instance || river.boat() != self.boat {
                reject!("its format, people, boat or hex are not those of the puzzle that it holds");
            }
            Ok(river)
        };
        rebuild().map_err(crate::Error::into_rejection)
    }
}

/// Evidence for the exact number of trips of one instance, or that it has no crossing.
///
/// A value of this type was either made by the reference search or has passed the checker. It serialises as
/// it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Certificate {
    pub(crate) stored: Unchecked,
    pub(crate) river: River,
}

impl Serialize for Certificate {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.stored.serialize(serializer)
    }
}

impl Certificate {
    /// Scores `river`, which has no rules on the boat, and records the evidence.
    pub(crate) fn new(river: &River) -> Self {
        assert!(river.boat.is_plain(), "a certificate for rules on the boat holds their puzzle");
        Self::with_puzzle(river, None)
    }

    /// `river` must have the puzzle's boat, and forbid at least what the puzzle does.
    pub(crate) fn with_puzzle(river: &River, puzzle: Option<&SplitRules>) -> Self {
        Self::of_search(river, puzzle, &river.distances())
    }

    /// The same, where `distances` are already those of `river`.
    pub(crate) fn of_search(river: &River, puzzle: Option<&SplitRules>, distances: &Distances) -> Self {
        let added = puzzle.map_or_else(Vec::new, |puzzle| {
            let own = puzzle.river().expect("the puzzle made this river");
            river.instance.forbidden().filter(|&side| !own.instance.forbids(side)).collect()
        });
        let stored = Unchecked {
            format: if puzzle.is_some() { PUZZLE_FORMAT } else { RIVER_FORMAT }.into(),
            people: river.people(),
            boat: river.boat(),
            trips: distances.to(State::goal(river.people())),
            hex: river.instance.to_hex(),
            puzzle: puzzle.cloned(),
            presentation: puzzle.map(|puzzle| puzzle.presentation.clone()).unwrap_or_default(),
            added,
            version: versioned::VERSION.into(),
            found_by: None,
            plan: river.plan(distances),
            distances: distances.iter().map(|(state, distance)| (state.far, state.boat, distance)).collect(),
        };
        Self { stored, river: river.clone() }
    }

    pub(crate) fn found_by(mut self, recipe: Recipe) -> Self {
        self.stored.found_by = Some(recipe);
        self
    }

    /// The rules that it speaks of.
    pub fn river(&self) -> &River {
        &self.river
    }

    /// The fewest trips, or `None` if no crossing exists.
    pub fn trips(&self) -> Option<u32> {
        self.stored.trips
    }

    /// The crews of one shortest crossing.
    pub fn plan(&self) -> &[Group] {
        &self.stored.plan
    }

    /// The puzzle that it holds, if any.
    pub fn puzzle(&self) -> Option<&SplitRules> {
        self.stored.puzzle.as_ref()
    }

    /// The splits that it forbids on top of its puzzle's rules.
    pub fn added(&self) -> &[Group] {
        &self.stored.added
    }

    /// The puzzle's people, or else A, B, C and so on.
    pub fn cast(&self) -> Cast {
        self.puzzle()
            .map_or_else(|| Cast::lettered(self.river.people()), SplitRules::cast)
            .expect("its river was built")
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        key_lines::to_string(self)
    }

    /// Writes the stored form atomically, over any file of that name.
    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_with(path, files::Compression::None, |out| key_lines::write(out, self))
    }
}

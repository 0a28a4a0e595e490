//! How a puzzle is told: its story, its emoji and its own words. No answer depends on any of it.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Kinds are numbered as in a [`Company`](super::scenario::Company). A number that no kind or rule has is never
/// looked up, so any value is safe to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Presentation {
    pub story: Option<Paragraphs>,
    /// By kind.
    pub emoji: BTreeMap<usize, Phrase>,
    pub boat_emoji: Option<Phrase>,
    pub words: BTreeMap<Word, Phrase>,
    /// The kinds whose names take "the".
    pub with_article: BTreeSet<usize>,
    /// By a rule's place among the `[[rule]]` sections, from 0. Jobs add rules only after those, so it stays true.
    pub rule_texts: BTreeMap<usize, Phrase>,
}

impl Presentation {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What a puzzle may have a word of its own for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Word {
    /// What every trip takes along, such as "raft" or "torch".
    Boat,
    /// What is crossed, such as "gorge".
    River,
    /// The place where the boat begins, such as "west side" or "Dover".
    Near,
    /// The place across from it.
    Far,
    /// The third place.
    Island,
    /// The unit of its times, as it stands after a number, such as "minutes".
    TimeUnit,
    /// The unit of its weights, such as "kg".
    WeightUnit,
}

impl Word {
    pub(crate) const ALL: [Self; 7] =
        [Self::Boat, Self::River, Self::Near, Self::Far, Self::Island, Self::TimeUnit, Self::WeightUnit];

    /// Its key under `[words]`.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Boat => "boat",
            Self::River => "river",
            Self::Near => "near",
            Self::Far => "far",
            Self::Island => "island",
            Self::TimeUnit => "time_unit",
            Self::WeightUnit => "weight_unit",
        }
    }
}

/// Text on one line, with single spaces and no control character.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Phrase(String);

impl Phrase {
    pub fn new(text: &str) -> Self {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        Self(words.filter(|word| !word.is_empty()).join(" "))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

/// Phrases with a blank line between them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Paragraphs(String);

impl Paragraphs {
    /// A blank line ends a paragraph, and any other line break is a space.
    pub fn new(text: &str) -> Self {
        let lines = text.lines().collect_vec();
        let paragraphs =
            lines.split(|line| line.trim().is_empty()).map(|lines| Phrase::new(&lines.join(" ")).0);
        Self(paragraphs.filter(|paragraph| !paragraph.is_empty()).join("\n\n"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Paragraphs {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

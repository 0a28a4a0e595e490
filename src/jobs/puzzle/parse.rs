//! Telling the forms of an input apart by their text.

use serde::de::IgnoredAny;

use super::{Puzzle, Splits};
use crate::Result;
use crate::base::error::refuse;
use crate::base::versioned;
use crate::evidence::certificate::Unchecked;
use crate::evidence::scenario_certificate::{self, Stored};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Cast, MAX_PEOPLE};
use crate::text::puzzle_file::{self, node::Node};
use crate::text::sets::{DEFAULT_BOAT, Listing, read_listing};

/// Keys that a list of sets never has before an equals sign.
const PUZZLE_KEYS: [&str; 10] =
    ["boat", "forbid", "rowers", "together", "group", "exactly", "load", "island", "far", "near"];

fn is_toml(text: &str) -> bool {
    let is_puzzle_line = |line: &str| match line.split_once('=') {
        Some((key, value)) if key.trim().eq_ignore_ascii_case("people") => {
            value.contains(['[', '{', '"'])
                || value.trim().parse().is_ok_and(|people: usize| people > MAX_PEOPLE)
        }
        Some((key, _)) => PUZZLE_KEYS.iter().any(|known| key.trim().eq_ignore_ascii_case(known)),
        None => ["[people]", "[times]"].iter().any(|section| line.trim().eq_ignore_ascii_case(section)),
    };
    text.contains('=') && text.lines().any(is_puzzle_line)
}

/// A set may be written `{"A", "B"}`, but has no colon after its first name.
fn is_json_object(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

impl Puzzle {
    /// Reads the text of a file: hex, sets, a puzzle in TOML or JSON, or a certificate.
    pub fn parse(text: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if is_json_object(text) {
            Self::from_json(text, people, boat)
        } else if is_toml(text) {
            Self::from_toml(text, people, boat)
        } else {
            Self::from_listing(read_listing(text, people)?, boat)
        }
    }

    pub(super) fn from_toml(text: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::from_tree(&Node::from_toml(text)?, people, boat)
    }

    /// Reads a certificate, a puzzle with the keys of a file, or a [`SplitRules`] as it serialises.
    pub fn from_json(text: &str, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        let format = text.contains("\"format\"").then(|| versioned::format_of(text)).transpose()?;
        match format {
            Some(format) if format.starts_with(scenario_certificate::FORMAT_FAMILY) => {
                let stored = Stored::<IgnoredAny>::parse(text)?;
                Self::from(stored.puzzle).with_size(people, boat)
            }
            Some(format) if format.parse::<u32>().is_err() => {
                Self::from_certificate(Unchecked::parse(text)?, people, boat)
            }
            _ => match serde_json::from_str::<SplitRules>(text) {
                Ok(puzzle) => {
                    require_people(puzzle.people.len(), people)?;
                    let seats = boat.unwrap_or(puzzle.boat);
                    puzzle.with_boat(seats).try_into()
                }
                Err(_) => Self::from_tree(&Node::from_json(text)?, people, boat),
            },
        }
    }

    fn from_tree(tree: &Node, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        let (scenario, warnings) = puzzle_file::read(tree, boat)?;
        require_people(scenario.people(), people)?;
        Ok(Self::from(scenario).warning_of(warnings))
    }

    fn from_certificate(stored: Unchecked, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        Self::from(Splits { river: stored.river()?, rules: stored.puzzle }).with_size(people, boat)
    }

    /// Names and crews that the boat refuses need a puzzle to hold them.
    fn from_listing(listing: Listing, boat: Option<usize>) -> Result<Self> {
        let Listing { instance, cast, boat: own_boat, never_aboard, warning } = listing;
        let boat = boat.or(own_boat).unwrap_or(DEFAULT_BOAT);
        let input = if never_aboard.is_empty() && cast == Cast::lettered(instance.people())? {
            Self::of_instance(instance, boat)?
        } else {
            let mut puzzle = SplitRules::new(&cast, boat);
            instance.forbidden().for_each(|side| puzzle.forbid(side));
            never_aboard.into_iter().for_each(|crew| puzzle.forbid_aboard(crew));
            Self::try_from(puzzle)?
        };
        Ok(input.warning_of(warning))
    }
}

pub(super) fn require_people(own: usize, asked: Option<usize>) -> Result<()> {
    match asked.filter(|&asked| asked != own) {
        Some(asked) => refuse!("this is for {own} people, not {asked}; drop ‹people›"),
        None => Ok(()),
    }
}

//! One generated puzzle, with the answer of the reference solver.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Options;
use super::casting::Casting;
use crate::base::versioned::VERSION;
use crate::engines::generate::{Find, Found};
use crate::rules::river::Group;
use crate::rules::scenario::Scenario;
use crate::{Control, Result};

const FORMAT: &str = "tripbound-generated/1";

/// One generated puzzle. It serialises as a line of the command's output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The seed and the line's number from 1, as in "7-12".
    pub id: String,
    /// The puzzle.
    pub puzzle: Scenario,
    /// The fewest trips, or `None` if there is no crossing.
    pub trips: Option<u32>,
    /// One best plan, as the names in each crew.
    pub plan: Option<Vec<Vec<String>>>,
    /// The whole puzzle in plain sentences, with the form of the answer.
    pub question: String,
    /// See [`Scenario::difficulty`].
    pub difficulty: Option<f64>,
    made_by: Arc<Options>,
}

impl Line {
    /// The line with this number, for `found`, which is one of the puzzles of `find`.
    pub(super) fn new(number: u64, find: &Find, found: &Found, options: &Arc<Options>) -> Result<Self> {
        let mut random = find.random.clone();
        let theme = **options.themes.iter().collect_vec().choose(&mut random).expect("there is a theme");
        let casting = Casting::of(find, options.people, theme.troupe(), &mut random);
        let puzzle = casting.puzzle(&found.choice, options.boat)?;

        let score = puzzle.to_puzzle()?.river()?.score();
        assert_eq!(score.trips, found.trips, "the search's scorer agrees with the reference solver");
        let names = |crew: &Group| crew.members().map(|person| puzzle.kinds()[person].clone()).collect();
        Ok(Self {
            id: format!("{}-{number}", options.seed),
            trips: score.trips,
            plan: score.trips.map(|_| score.plan.iter().map(names).collect()),
            question: puzzle.wording().question(),
            // A puzzle that has been found is kept, even after a limit.
            difficulty: puzzle.difficulty(&Control::default())?,
            puzzle,
            made_by: Arc::clone(options),
        })
    }
}

#[derive(serde::Serialize)]
struct MadeBy<'a> {
    version: &'static str,
    #[serde(flatten)]
    options: &'a Options,
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("id", &self.id)?;
        object.serialize_entry("puzzle", &self.puzzle)?;
        object.serialize_entry("trips", &self.trips)?;
        object.serialize_entry("plan", &self.plan)?;
        object.serialize_entry("question", &self.question)?;
        object.serialize_entry("difficulty", &self.difficulty)?;
        object.serialize_entry("format", FORMAT)?;
        object.serialize_entry("made_by", &MadeBy { version: VERSION, options: &self.made_by })?;
        object.end()
    }
}

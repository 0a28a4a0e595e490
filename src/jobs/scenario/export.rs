//! DIMACS for "this puzzle has a crossing, and none of fewer than k trips", byte-identical from run to run.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::base::error::{quoted, refuse};
use crate::base::files::{self, Compression};
use crate::base::versioned;
use crate::engines::scenario::teams;
use crate::formulas::scenario::{Graph, NAME};
use crate::formulas::{Cnf, dimacs};
use crate::rules::scenario::alike::{Alike, Family};
use crate::{Control, Result};

const FORMAT: &str = "tripbound-scenario-formula/1";
const TAG: &str = "tripbound-scenario-header ";
/// The most states that the comments spell out.
const MAX_LEGEND: usize = 10_000;

/// What an exported file says about itself: enough to make it again.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    encoding: String,
    pub trips: u32,
    pub puzzle: Scenario,
    alike: Vec<Family>,
}

impl Header {
    /// `None` if the file is no scenario's formula.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let Some(text) = dimacs::tagged_comment(path, TAG)? else { return Ok(None) };
        let header: Self = versioned::parse(&text, &[FORMAT])?;
        if header.encoding != NAME {
            refuse!(
                "unknown encoding {}; a newer release may have written it, so upgrade",
                quoted(&header.encoding)
            );
        }
        Ok(Some(header))
    }
}

/// A scenario's formula, ready to be written. `encodings/scenario.md` describes it.
pub struct Export {
    comments: Vec<String>,
    pub(crate) cnf: Cnf,
}

impl Export {
    /// Builds the formula. It counts trips, so any times play no part. Refuses more than 30 million clauses.
    pub fn new(scenario: &Scenario, trips: u32, control: &Control) -> Result<Self> {
        let alike = teams::worth_using(&scenario.untimed(), control)?.families().to_vec();
        Self::of_header(
            &Header {
                format: FORMAT.into(),
                encoding: NAME.into(),
                trips,
                puzzle: scenario.without_presentation(),
                alike,
            },
            control,
        )
    }

    pub(crate) fn of_header(header: &Header, control: &Control) -> Result<Self> {
        let (scenario, trips) = (header.puzzle.untimed(), header.trips);
        let alike = Alike::checked(&scenario, header.alike.clone(), control)?;
        let graph = Graph::of(&scenario, &alike, trips, control)?;
        let cnf = graph.encode(trips);
        let (states, horizon) = (graph.states.len(), graph.horizon);
        let renamed = if alike.families().is_empty() { "" } else { ", up to the exchange of alike teams" };
        let mut comments = vec![
            format!(
                "{} people cross a river in a boat for {}, under the rules in the header.",
                scenario.people(),
                scenario.boat()
            ),
            format!("Satisfiable exactly when they have a crossing, and none of fewer than {trips} trips."),
            format!("{TAG}{}", versioned::one_line(header)),
            format!(
                "For t from 0 to {horizon}, variable {states} t + s is true only if a walk of t trips ends in state s{renamed}."
            ),
        ];
        let legend =
            (0..states.min(MAX_LEGEND)).map(|number| scenario.describe_state(&graph.states.state(number)));
        comments.extend((1..).zip(legend).map(|(number, state)| format!("state {number}: {state}")));
        Ok(Self { comments, cnf })
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.cnf.variable_count()
    }

    /// The number of clauses.
    pub fn clauses(&self) -> usize {
        self.cnf.clause_count()
    }

    /// Writes DIMACS CNF.
    pub fn stream(&self, out: &mut dyn Write, compression: Compression) -> io::Result<()> {
        compression.write(out, |out| dimacs::write(out, &self.comments, &self.cnf))
    }

    /// As [`Export::stream`], atomically and over any file of that name.
    pub fn save(&self, path: &Path, compression: Compression) -> Result<()> {
        files::write_with(path, Compression::None, |out| self.stream(out, compression))
    }
}

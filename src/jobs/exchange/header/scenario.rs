//! The header of a formula in the general model, which `encodings/scenario.md` describes.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::versioned;
use crate::engines::scenario::teams;
use crate::evidence::problem::known;
use crate::formulas::scenario::{Graph, NAME};
use crate::formulas::{Cnf, dimacs};
use crate::jobs::exchange::formula::Dimacs;
use crate::rules::scenario::Scenario;
use crate::rules::scenario::alike::{Alike, Family};
use crate::{Control, Result};

const FORMAT: &str = "tripbound-scenario-formula/1";
const TAG: &str = "tripbound-scenario-header ";
/// The most states that the comments spell out.
const MAX_LEGEND: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    encoding: String,
    pub trips: u32,
    pub puzzle: Scenario,
    alike: Vec<Family>,
}

impl Header {
    pub fn new(scenario: &Scenario, trips: u32, control: &Control) -> Result<Self> {
        let alike = teams::worth_using(&scenario.untimed(), control)?.families().to_vec();
        let puzzle = scenario.without_presentation();
        Ok(Self { format: FORMAT.into(), encoding: NAME.into(), trips, puzzle, alike })
    }

    /// Makes the formula of a file again, and refuses a file that differs. `None` if it is no scenario's.
    pub fn read(path: &Path, control: &Control) -> Result<Option<(Self, Cnf)>> {
        let Some(text) = dimacs::tagged_comment(path, TAG)? else { return Ok(None) };
        let header: Self = versioned::parse(&text, &[FORMAT])?;
        known(&header.encoding, &[NAME], |name| name)?;
        let cnf = header.dimacs(control)?.cnf;
        dimacs::require_same(path, &cnf)?;
        Ok(Some((header, cnf)))
    }

    /// The formula. It counts trips, so any times play no part.
    pub fn dimacs(&self, control: &Control) -> Result<Dimacs> {
        let (scenario, trips) = (self.puzzle.untimed(), self.trips);
        let alike = Alike::checked(&scenario, self.alike.clone(), control)?;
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
            format!("{TAG}{}", versioned::one_line(self)),
            format!(
                "For t from 0 to {horizon}, variable {states} t + s is true only if a walk of t trips ends in state s{renamed}."
            ),
        ];
        let legend =
            (0..states.min(MAX_LEGEND)).map(|number| scenario.describe_state(&graph.states.state(number)));
        comments.extend((1..).zip(legend).map(|(number, state)| format!("state {number}: {state}")));
        Ok(Dimacs::new(comments, cnf))
    }
}

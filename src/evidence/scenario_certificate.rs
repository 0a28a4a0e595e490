//! Scenario certificates: a plan that shows its cost is enough, and the nearer states, which show that no less
//! will do. `verify/scenario.rs` checks them.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use crate::Result;
use crate::base::{files, key_lines, versioned};
use crate::rules::presentation::Presentation;
use crate::rules::scenario::alike::{Alike, Family};
use crate::rules::scenario::table::Table;
use crate::rules::scenario::{Amount, Company, Cost, Place, Scenario, Trip};

pub(crate) const FORMAT: &str = "tripbound-scenario/1";
/// What the names of all versions of this format start with.
pub(crate) const FORMAT_FAMILY: &str = "tripbound-scenario/";

/// The stored form, as `docs/formats.md` describes it. Nothing in it is trusted until it is checked.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<Distances> {
    pub format: String,
    pub version: String,
    pub puzzle: Scenario,
    /// How the puzzle is told. No claim rests on it.
    #[serde(default, skip_serializing_if = "Presentation::is_empty")]
    presentation: Box<Presentation>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub trips: Option<u32>,
    /// Null unless the puzzle has times and a crossing.
    #[serde(deserialize_with = "Option::deserialize")]
    pub time: Option<Amount>,
    pub plan: Vec<Trip>,
    pub alike: Vec<Family>,
    /// A list of [`Row`].
    pub distances: Distances,
}

impl<Distances: DeserializeOwned> Stored<Distances> {
    pub fn parse(text: &str) -> Result<Self> {
        let mut stored: Self = versioned::parse(text, &[FORMAT])?;
        stored.puzzle.presentation = stored.presentation.clone();
        Ok(stored)
    }
}

/// Who is on the far bank, who is on the island (empty if there is none), where the boat is, and the trips and
/// the time that it takes to get there.
pub(crate) type Row = (Company, Company, Place, u32, Amount);

/// Evidence for the least cost of a scenario, or that it has no crossing.
///
/// A value of this type was either made by the search or has passed the checker. It serialises as it is stored.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub(crate) scenario: Scenario,
    pub(crate) best: Option<Cost>,
    pub(crate) plan: Vec<Trip>,
    pub(crate) alike: Alike,
    /// Holds every sorted state that is nearer than `best`, and perhaps others.
    pub(crate) table: Table,
    pub(crate) costs: Vec<Cost>,
}

struct Rows<'a>(&'a Certificate);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Certificate { scenario, best, table, costs, .. } = self.0;
        let nearer = costs.iter().enumerate().filter(|&(_, cost)| best.is_none_or(|best| *cost < best));
        serializer.collect_seq(nearer.map(|(number, cost)| -> Row {
            let state = table.state(number);
            let [_, island, far] = state.at;
            let island = if scenario.island().is_some() { island } else { Company::nobody(0) };
            (far, island, state.boat, cost.trips, cost.time)
        }))
    }
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let stored = Stored {
            format: FORMAT.into(),
            version: versioned::VERSION.into(),
            puzzle: self.scenario.without_presentation(),
            presentation: self.scenario.presentation.clone(),
            trips: self.trips(),
            time: self.time(),
            plan: self.plan.clone(),
            alike: self.alike.families().to_vec(),
            distances: Rows(self),
        };
        stored.serialize(serializer)
    }
}

impl Certificate {
    /// The puzzle that it speaks of.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The fewest trips or, with times, the fewest of a quickest plan. `None` if no crossing exists.
    pub fn trips(&self) -> Option<u32> {
        self.best.map(|best| best.trips)
    }

    /// The least total time, if the puzzle has times and a crossing.
    pub fn time(&self) -> Option<Amount> {
        self.best.filter(|_| self.scenario.is_timed()).map(|best| best.time)
    }

    /// One best plan; empty if no crossing exists.
    pub fn plan(&self) -> &[Trip] {
        &self.plan
    }

    /// The families of teams that its lower bound takes for one another, each team as its kinds' numbers.
    /// If there are none, it rests on no renaming.
    pub fn families(&self) -> &[Vec<Vec<usize>>] {
        self.alike.families()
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

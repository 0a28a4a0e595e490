//! What to prove, how, and where to put it.

use std::path::PathBuf;

use super::Shard;
use crate::Result;
use crate::base::error::refuse;
use crate::engines::bitset::{Instructions, Size};
use crate::engines::sat::{Solver, SolverCommand};
use crate::evidence::Certificate;
use crate::evidence::ledger::CERTIFICATE_FILE;
use crate::formulas::river::{Encoding, Pruning};
use crate::jobs::folder::Folder;
use crate::jobs::puzzle::Puzzle;
use crate::rules::river::{Instance, River};

/// The options of [`run::prove`](crate::run::prove) and [`run::estimate`](crate::run::estimate).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// 2 to 12.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The method of the upper bound.
    pub by: By,
    /// The proof folder. One that holds the same problem is resumed.
    pub out: PathBuf,
    /// Start afresh even if the folder holds a proof.
    pub force: bool,
    /// Settle only whether some instance takes this many trips or more.
    pub target: Option<u32>,
    /// Run only this share of the units.
    pub shard: Option<Shard>,
    /// Start no further unit after this many nodes or conflicts.
    pub work: Option<u64>,
    /// A witness to start from.
    pub start: Option<Instance>,
    /// Whether to search for a witness first.
    pub search: bool,
    /// Seeds that search, and the estimate of an enumeration.
    pub seed: u64,
    /// Of that search, and of an enumeration. The fastest available by default.
    pub instructions: Instructions,
}

/// How to show that no instance takes more trips.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum By {
    /// Cube and conquer, with a checked LRAT proof for every cube.
    Sat(BySat),
    /// Exhaustive search over canonical lollipops.
    Enumeration(ByEnumeration),
}

/// A kind of [`By`], without its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MethodName {
    /// [`By::Sat`].
    Sat,
    /// [`By::Enumeration`].
    Enumerate,
}

impl By {
    /// The method that is named or, if none is, the one that the settings ask for, or else the usual one.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) if the other method's settings are not its defaults.
    pub fn choose(
        people: usize,
        method: Option<MethodName>,
        sat: BySat,
        enumeration: ByEnumeration,
    ) -> Result<Self> {
        let is_sat = match method {
            Some(method) => method == MethodName::Sat,
            None if sat.command.is_some() => true,
            None => enumeration.pruning.is_none() && matches!(Self::for_people(people), Self::Sat(_)),
        };
        let has_sat_settings = sat.command.is_some()
            || sat.encoding != Encoding::Folded
            || !sat.symmetry
            || sat.cubes.is_some()
            || sat.omit_proofs;
        match is_sat {
            true if enumeration.pruning.is_some() => {
                refuse!("‹pruning› belongs to ‹method› enumerate; drop it or change the method")
            }
            true => Ok(Self::Sat(sat)),
            false if has_sat_settings => refuse!(
                "a solver's command, ‹cubes›, ‹encoding›, ‹no_symmetry› and ‹omit_proofs› belong to ‹method› sat; \
                 drop them or change the method"
            ),
            false => Ok(Self::Enumeration(enumeration)),
        }
    }

    /// The usual method, with its default settings: SAT for up to 7 people, where a checked proof is quick.
    pub fn for_people(people: usize) -> Self {
        if people <= 7 { Self::Sat(BySat::default()) } else { Self::Enumeration(ByEnumeration::default()) }
    }
}

/// The settings of a proof by SAT.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BySat {
    /// The solver, unless there is a command.
    pub solver: Solver,
    /// An outside solver.
    pub command: Option<SolverCommand>,
    /// The formula.
    pub encoding: Encoding,
    /// Whether the folded formula breaks symmetry.
    pub symmetry: bool,
    /// The depth of the cubes, chosen by size if `None`.
    pub cubes: Option<usize>,
    /// Check each proof and record its hash, but do not keep it.
    pub omit_proofs: bool,
}

impl Default for BySat {
    fn default() -> Self {
        let (solver, encoding) = Default::default();
        Self { solver, command: None, encoding, symmetry: true, cubes: None, omit_proofs: false }
    }
}

/// The settings of an enumeration.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ByEnumeration {
    /// If `None`: that of the folder which is resumed, or else [`Pruning::for_size`].
    pub pruning: Option<Pruning>,
    /// Run even if the estimated cost is hopeless.
    pub run_anyway: bool,
}

impl Settings {
    /// The whole proof of the maximum, with seed 1.
    pub fn new(people: usize, boat: usize, by: By, out: impl Into<PathBuf>) -> Self {
        Self {
            people,
            boat,
            by,
            out: out.into(),
            force: false,
            target: None,
            shard: None,
            work: None,
            start: None,
            search: true,
            seed: 1,
            instructions: Instructions::Best,
        }
    }

    /// As [`Settings::new`] with the usual method and folder, for the size of the witness `start` if there is one.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) if `start` has names or rules of its own.
    pub fn starting_from(start: Option<&Puzzle>, people: Option<usize>, boat: Option<usize>) -> Result<Self> {
        if start.is_some_and(|start| !start.is_bare()) {
            refuse!(
                "`prove` bounds all instances of a size, not a puzzle; use `solve` with ‹puzzle›, or `export` with ‹design›"
            );
        }
        let (people, boat) = Puzzle::size_of(start, people, boat);
        let start = start.map(Puzzle::river).transpose()?.map(|river| river.instance);
        let settings = Self { start, ..Self::new(people, boat, By::for_people(people), "") };
        Ok(Self { out: settings.default_folder(), ..settings })
    }

    /// A name for the folder that says what is proved in it, for a caller that has none.
    pub fn default_folder(&self) -> PathBuf {
        let Self { people, boat, .. } = self;
        let method = if matches!(self.by, By::Sat(_)) { "sat" } else { "enumerate" };
        let target = self.target.map_or(String::new(), |target| format!("-target-{target}"));
        let shard = self.shard.map_or(String::new(), |shard| format!("-shard-{shard}").replace('/', "-of-"));
        format!("proof-{people}-people-boat-{boat}-{method}{target}{shard}").into()
    }

    /// Whether a run would go on from an earlier one, and so may pass its time limit to get further.
    pub fn resumes(&self) -> bool {
        let folder = match Folder::to_read(&self.out) {
            Ok(out) if self.force => out.partial_to_read(),
            out => out,
        };
        folder.is_ok_and(|folder| folder.path.join(CERTIFICATE_FILE).exists())
    }

    pub(super) fn size(&self) -> Result<Size> {
        Size::new(self.people, self.boat)
    }

    /// The witness that was given, or else the instance with nothing forbidden.
    pub(super) fn start(&self) -> Result<Certificate> {
        let Size { people, boat } = self.size()?;
        let instance = self.start.clone().map_or_else(|| Instance::open(people), Ok)?;
        if instance.people() != people {
            refuse!(
                "the start is for {} people, not {people}; give another, or change ‹people›",
                instance.people()
            );
        }
        Ok(Certificate::new(&River::new(instance, boat)?))
    }
}

//! The calls and names that `prove` had in earlier releases.

use std::path::{Path, PathBuf};

use crate::base::error::{refuse, unless_stopped};
use crate::evidence::ledger::Ledger;
use crate::evidence::verify::Assessment;
use crate::jobs::prove::{
    Audit, Audited, By, ByEnumeration, BySat, End, Outcome, Sample, Sampled, Settings, Shard,
};
use crate::river::Instance;
use crate::search::Instructions;
use crate::{Control, Encoding, Report, Result, Solver, run};

/// The released name of [`Settings`].
#[doc(hidden)]
#[deprecated = "use `Settings`"]
pub type Job = Settings;

impl Settings {
    /// [`run::prove`].
    #[doc(hidden)]
    #[deprecated = "use `run::prove`"]
    pub fn run(&self, control: &Control) -> Result<Outcome> {
        run::prove(self, control)
    }
}

impl Audit {
    /// [`run::audit`].
    #[doc(hidden)]
    #[deprecated = "use `run::audit`"]
    pub fn run(&self, control: &Control) -> Result<Audited> {
        run::audit(self, control)
    }
}

impl Sample {
    /// [`run::sample`], with what it found alone.
    #[doc(hidden)]
    #[deprecated = "use `run::sample`"]
    pub fn run(&self, control: &Control) -> Result<Sampled> {
        Ok(run::sample(self, control)?.end)
    }
}

/// [`run::merge`], with what the folder shows alone.
#[doc(hidden)]
#[deprecated = "use `run::merge`"]
pub fn join(shards: &[PathBuf], out: &Path, force: bool, control: &Control) -> Result<Assessment> {
    Ok(run::merge(shards, out, force, control)?.assessment)
}

/// How to show that no instance takes more trips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[deprecated = "use `By`"]
pub enum Method {
    /// Cube and conquer, with a checked LRAT proof for every cube.
    Sat,
    /// Exhaustive search over canonical lollipops.
    Enumerate,
}

/// The settings of [`Job`], [`Audit`] and [`Sample`] in one.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated = "use `Settings`, `Audit` or `Sample`"]
pub struct Options {
    /// 2 to 12.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// The method of the upper bound.
    pub method: Method,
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
    /// Seeds the search for a witness, and any sampling.
    pub seed: u64,
    /// A witness to start from.
    pub start: Option<Instance>,
    /// Whether to search for a witness first.
    pub search: bool,
    /// For SAT: the solver.
    pub solver: Solver,
    /// For SAT: the formula.
    pub encoding: Encoding,
    /// For SAT: whether the folded formula breaks symmetry.
    pub symmetry: bool,
    /// For SAT: the depth of the cubes, chosen by size if `None`.
    pub cubes: Option<usize>,
    /// For SAT: check each proof and record its hash, but do not keep it.
    pub omit_proofs: bool,
    /// Run even if the estimated cost is hopeless.
    pub run_anyway: bool,
    /// For the enumeration: the fastest available by default.
    pub instructions: Instructions,
}

impl Options {
    /// The whole proof of the maximum, with seed 1.
    pub fn new(people: usize, boat: usize, method: Method, out: impl Into<PathBuf>) -> Self {
        Self {
            people,
            boat,
            method,
            out: out.into(),
            force: false,
            target: None,
            shard: None,
            work: None,
            seed: 1,
            start: None,
            search: true,
            solver: Solver::default(),
            encoding: Encoding::Folded,
            symmetry: true,
            cubes: None,
            omit_proofs: false,
            run_anyway: false,
            instructions: Instructions::Best,
        }
    }

    fn job(&self) -> Result<Job> {
        let Self { solver, encoding, symmetry, cubes, omit_proofs, run_anyway, .. } = *self;
        let by = match self.method {
            Method::Sat => By::Sat(BySat { solver, command: None, encoding, symmetry, cubes, omit_proofs }),
            Method::Enumerate
                if cubes.is_some() || encoding != Encoding::Folded || !symmetry || omit_proofs =>
            {
                refuse!(
                    "cubes, encoding, symmetry and omit_proofs belong to Method::Sat; drop them or change the method"
                )
            }
            Method::Enumerate => By::Enumeration(ByEnumeration { pruning: None, run_anyway }),
        };
        let Self { people, boat, out, force, target, shard, work, start, search, seed, instructions, .. } =
            self.clone();
        Ok(Job { people, boat, by, out, force, target, shard, work, start, search, seed, instructions })
    }
}

/// [`Job::run`], with its result as a [`Report`].
#[doc(hidden)]
#[deprecated = "use `run::prove`"]
pub fn prove(options: &Options, control: &Control) -> Result<Report> {
    let Outcome { witness, end, work, .. } = options.job()?.run(control)?;
    let (alone, work) = (Report::of(witness), Some(work));
    Ok(match end {
        End::Ran(assessment) => Report { work, ..Report::of_folder(*assessment) },
        End::ShardFinished(shard) => Report { work, ..alone }.noting(format!("Shard {shard} is finished.")),
        End::TargetReached => alone,
        End::NotBegun | End::Unproved(_) => alone.stopped(),
        End::Declined { nodes, .. } => {
            alone.undecided(format!("Declined: sampling estimates {nodes:.1e} nodes."))
        }
    })
}

/// [`join`], with its result as a [`Report`].
#[doc(hidden)]
#[deprecated = "use `run::merge`"]
pub fn merge(shards: &[PathBuf], out: &Path, force: bool, control: &Control) -> Result<Report> {
    let joined = unless_stopped(join(shards, out, force, control))?;
    joined.map_or_else(|| stopped_in(&shards[0]), |assessment| Ok(Report::of_folder(assessment)))
}

/// [`Audit::run`] of `count` units of the folder `options.out`, chosen by `options.seed`.
#[doc(hidden)]
#[deprecated = "use `run::audit`"]
pub fn audit(options: &Options, count: usize, control: &Control) -> Result<Report> {
    let Options { out: folder, seed, instructions, .. } = options.clone();
    let mut audit = Audit::new(folder, count);
    (audit.seed, audit.instructions) = (seed, instructions);
    let Some(Audited { assessment, chosen, searched, work, .. }) = unless_stopped(audit.run(control))? else {
        return stopped_in(&audit.folder);
    };
    let note = format!(
        "Audit: {searched} of {} units were run again, and all agree with the ledger.",
        assessment.units
    );
    let report = Report { work: Some(work), ..Report::of_folder(assessment) };
    Ok(if searched < chosen { report.undecided(note) } else { report.noting(note) })
}

/// [`Sample::run`] of `count` prefixes of depth `options.cubes`, for `options.target`.
#[doc(hidden)]
#[deprecated = "use `run::sample`"]
pub fn sample(options: &Options, count: usize, control: &Control) -> Result<Report> {
    let Options { people, boat, seed, solver, work: conflicts, .. } = *options;
    let (Some(target), Some(depth)) = (options.target, options.cubes) else {
        refuse!("a sample needs the bound and the depth of its subtrees; give a target and cubes");
    };
    let sample = Sample { seed, solver, conflicts, ..Sample::new(people, boat, target, depth, count) };
    Ok(match sample.run(control)? {
        Sampled::Witness(witness) => Report::of(*witness),
        Sampled::Unfinished(_) => Report::empty(people, boat).stopped(),
        Sampled::Refuted { subtrees, core_seconds, proof_bytes } => Report::empty(people, boat).noting(format!(
            "{count} of {count} sampled subtrees were refuted. All {subtrees:.1e} would take about {:.1e} core-hours and \
             {:.1e} GB of proofs. A sample is no bound.",
            core_seconds / 3600.0,
            proof_bytes / 1e9
        )),
    })
}

fn stopped_in(folder: &Path) -> Result<Report> {
    let (people, boat) = Ledger::read(folder)?.header.size();
    Ok(Report::empty(people, boat).stopped())
}

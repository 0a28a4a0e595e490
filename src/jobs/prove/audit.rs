//! Running a random sample of an enumeration's units again, and comparing.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::base::error::refuse;
use crate::base::random;
use crate::engines::bitset::{Instructions, Size};
use crate::engines::lollipop::Enumeration;
use crate::evidence::problem::Problem;
use crate::evidence::verify::Assessment;
use crate::evidence::verify::assessment::Firsthand;
use crate::evidence::verify::folder::ProofFolder;
use crate::{Control, Progress, Result};

/// The options of [`run::audit`](crate::run::audit).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The proof folder.
    pub folder: PathBuf,
    /// How many units to run.
    pub units: usize,
    /// Chooses them. Whoever knows it when writing the ledger can pass the audit with a false one.
    pub seed: u64,
    /// The fastest available by default.
    pub instructions: Instructions,
    /// The seed that it was made with, which nobody chose.
    fresh_seed: u64,
}

/// An audit that found nothing wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audited {
    /// What the folder shows. Its bound is checked only if every unit was run.
    pub assessment: Assessment,
    /// The units that were drawn.
    pub chosen: usize,
    /// Those of them that were run before a limit came.
    pub searched: usize,
    /// Their nodes.
    pub work: u64,
    /// The seed that drew them.
    pub seed: u64,
    pub(crate) seed_was_chosen: bool,
}

impl Audit {
    /// With a seed that nobody can foresee.
    pub fn new(folder: impl Into<PathBuf>, units: usize) -> Self {
        let seed = random::fresh_seed();
        Self { folder: folder.into(), units, seed, instructions: Instructions::Best, fresh_seed: seed }
    }
}

/// Runs random units of an enumeration again, and compares their nodes and findings. It writes nothing.
///
/// ```
/// use tripbound::prove::Audit;
/// use tripbound::{Control, run};
///
/// let audited = run::audit(&Audit::new("tests/formats/enumeration-2", 20), &Control::default())?;
/// assert_eq!((audited.searched, audited.assessment.units), (20, 570));
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Rejected`](crate::Error::Rejected) if a unit differs or the folder is damaged, and the message then
/// gives the seed. [`Error::Input`](crate::Error::Input) if the folder holds a proof by SAT.
/// [`Error::Stopped`](crate::Error::Stopped) if `control` stops it before the first unit.
pub fn audit(options: &Audit, control: &Control) -> Result<Audited> {
    compare(options, control).map_err(|error| error.at(format!("the audit with ‹seed› {}", options.seed)))
}

fn compare(options: &Audit, control: &Control) -> Result<Audited> {
    let (proof, name) = (ProofFolder::read(&options.folder)?, options.folder.display());
    let problem = Problem::of(&proof.ledger.header, control).map_err(|error| error.at(&name))?;
    let Problem::Enumeration { people, boat, threshold, pruning, ref units } = problem else {
        refuse!("{name} holds a SAT proof, which needs no audit; check it whole with `verify`");
    };
    proof.assess(&problem, &mut Firsthand::default(), control).map_err(|error| error.at(&name))?;
    let mut chosen: Vec<_> = proof.ledger.records.values().collect();
    chosen.shuffle(&mut random::stream(options.seed, 0));
    chosen.truncate(options.units);
    // With the largest units first, the threads finish together.
    chosen.sort_by_key(|record| std::cmp::Reverse(record.work));

    let enumeration = Enumeration {
        size: Size::new(people, boat)?,
        threshold,
        pruning,
        instructions: options.instructions,
    };
    let (search, done) = (enumeration.unit_search(units), AtomicUsize::new(0));
    let run = |unit| {
        let findings = search.whole(unit, control)?;
        control
            .report(Progress::Units { done: done.fetch_add(1, Ordering::Relaxed) + 1, total: chosen.len() });
        Some((unit, findings))
    };
    let pending = chosen.iter().map(|record| record.unit).take_while(|_| !control.stopped());
    let findings = control.in_pool(|| Ok(pending.par_bridge().filter_map(run).collect()))?;

    // What was searched is compared even if a limit has come.
    let mut firsthand = Firsthand { findings, ..Firsthand::default() };
    let assessment =
        proof.assess(&problem, &mut firsthand, &control.unlimited()).map_err(|error| error.at(&name))?;
    let work = firsthand.findings.values().map(|found| found.nodes).sum();
    let (seed, seed_was_chosen) = (options.seed, options.seed != options.fresh_seed);
    Ok(Audited {
        assessment,
        chosen: chosen.len(),
        searched: firsthand.findings.len(),
        work,
        seed,
        seed_was_chosen,
    })
}

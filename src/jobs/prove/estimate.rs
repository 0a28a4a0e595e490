//! What a proof would cost, or what is left of one, from independent samples.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::by_enumeration::{choose, cut, partly_searched, subtrees_left};
use super::by_sat::Prover;
use super::workspace::Workspace;
use super::{ByEnumeration, Method, Settings};
use crate::base::error::past_limit;
use crate::base::random;
use crate::engines::lollipop::Subtree;
use crate::evidence::Certificate;
use crate::evidence::problem::Problem;
use crate::jobs::checked_solve::Verdict;
use crate::jobs::folder::Folder;
use crate::{Control, Error, Result};

/// The range reaches this many standard errors from the mean. Two would do if samples had no long tail.
const STANDARD_ERRORS: f64 = 3.0;

/// Units begin below branches that the whole tree prunes, so they have more nodes. Past this many nodes that
/// makes no difference, and listing the units can be slow.
const VAST_NODES: f64 = 1e11;

/// The parts of a formula that are solved, and how long each may take.
const SAMPLED_PARTS: usize = 32;
const TIME_A_PART: Duration = Duration::from_secs(60);

/// What [`run::prove`](crate::run::prove) would still have to do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The witness that the proof would start from.
    pub witness: Certificate,
    /// The trips that it would refute, or enumerate from.
    pub threshold: u32,
    /// Whether the folder holds part of the proof, which the figures leave out.
    pub is_resumed: bool,
    /// What `work` counts.
    pub unit: WorkUnit,
    /// The work. `None` for an outside solver, whose conflicts cannot be counted.
    pub work: Option<Estimated>,
    /// The seconds on one core of this machine.
    pub core_seconds: Estimated,
    /// How many samples the figures rest on.
    pub samples: usize,
}

/// What the work of a proof is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorkUnit {
    /// Nodes of the pruned search.
    Nodes,
    /// Conflicts of the SAT solver.
    Conflicts,
}

/// A mean of samples, with a likely range: three standard errors either way, on a logarithmic scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimated {
    /// The estimate.
    pub mean: f64,
    /// The low end of the range.
    pub low: f64,
    /// The high end of the range.
    pub high: f64,
}

impl Estimated {
    /// `unsampled` is the share of the population that the samples did not see.
    fn of(samples: &[f64], unsampled: f64) -> Self {
        let count = samples.len() as f64;
        let sum: f64 = samples.iter().sum();
        if sum == 0.0 {
            return Self::default();
        }
        let mean = sum / count;
        let squares: f64 = samples.iter().map(|sample| (sample / mean - 1.0).powi(2)).sum();
        let relative_error = (unsampled * squares / (count - 1.0).max(1.0) / count).sqrt();
        let factor = (STANDARD_ERRORS * relative_error).exp();
        Self { mean, low: mean / factor, high: mean * factor }
    }

    fn times(self, factor: f64) -> Self {
        Self { mean: self.mean * factor, low: self.low * factor, high: self.high * factor }
    }
}

/// Estimates the cost of [`run::prove`](crate::run::prove) with the same settings, and writes nothing.
///
/// If the folder holds part of that proof, the estimate is of what is left. The folder may be in use.
/// An enumeration is sampled by its tree, and a proof by SAT by solving a few of its parts.
///
/// ```
/// use tripbound::prove::{By, ByEnumeration, Settings};
/// use tripbound::{Control, run};
///
/// let settings = Settings::new(7, 2, By::Enumeration(ByEnumeration::default()), "never-written");
/// let nodes = run::estimate(&settings, &Control::default())?.work.expect("nodes can be counted");
/// assert!(200_000.0 < nodes.low && nodes.high < 700_000.0);
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// Those of [`run::prove`](crate::run::prove). [`Error::Limit`] if a sampled part of a formula is not solved
/// within a minute, and [`Error::Stopped`] if `control` stops it before it has two samples.
pub fn estimate(settings: &Settings, control: &Control) -> Result<Estimate> {
    let (start, method) = (settings.start()?, Method::of(settings, control)?);
    let out = Folder::to_read(&settings.out)?;
    let partial = (settings.force && out.holds_evidence()?).then(|| out.partial_to_read()).transpose()?;
    let mut workspace =
        Workspace::open(settings, partial.as_ref().unwrap_or(&out), partial.is_some(), start, control)?;
    let mut estimate = Estimate {
        witness: workspace.witness.clone(),
        threshold: settings.target.unwrap_or_default(),
        is_resumed: false,
        unit: if matches!(method, Method::Sat(_)) { WorkUnit::Conflicts } else { WorkUnit::Nodes },
        work: Some(Estimated::default()),
        core_seconds: Estimated::default(),
        samples: 0,
    };
    match method {
        _ if workspace.meets_target() => {}
        Method::Sat(prover) => estimate.sample_parts(&prover, &mut workspace, control)?,
        Method::Enumeration(by) => estimate.sample_tree(by, &mut workspace, control)?,
    }
    let has_records = workspace.ledger.as_ref().is_some_and(|ledger| !ledger.records.is_empty());
    estimate.is_resumed = has_records || !workspace.begun_units()?.is_empty();
    Ok(estimate)
}

impl Estimate {
    fn sample_tree(
        &mut self,
        by: &ByEnumeration,
        workspace: &mut Workspace,
        control: &Control,
    ) -> Result<()> {
        let (enumeration, seed) = (choose(by, workspace)?, workspace.settings.seed);
        let is_vast = || {
            enumeration
                .rough_cost(&[Subtree::WHOLE], seed, control)
                .is_none_or(|cost| cost.nodes > VAST_NODES)
        };
        let costs = if workspace.ledger.is_none() && workspace.settings.shard.is_none() && is_vast() {
            enumeration.costs(&[Subtree::WHOLE], seed, control)?
        } else {
            let (problem, units) = cut(enumeration, control)?;
            workspace.adopt(problem.header(true))?;
            enumeration.costs(
                &subtrees_left(workspace, &units, &partly_searched(workspace)?),
                seed,
                control,
            )?
        };
        if costs.len() < 2 {
            return Err(Error::Stopped);
        }
        let nodes = Estimated::of(&costs.iter().map(|cost| cost.nodes).collect::<Vec<_>>(), 1.0);
        let mut rates: Vec<_> = costs.iter().map(|cost| cost.core_seconds / cost.nodes.max(1.0)).collect();
        rates.sort_by(f64::total_cmp);
        self.core_seconds = nodes.times(rates[rates.len() / 2]);
        (self.threshold, self.work, self.samples) = (enumeration.threshold, Some(nodes), costs.len());
        Ok(())
    }

    fn sample_parts(&mut self, prover: &Prover, workspace: &mut Workspace, control: &Control) -> Result<()> {
        let parts = Arc::new(prover.parts(&workspace.witness, control)?);
        workspace.adopt(Problem::Sat(Arc::clone(&parts)).header(true))?;
        let mut pending = workspace.pending(parts.count());
        let population = pending.len() as f64;
        pending.shuffle(&mut random::stream(workspace.settings.seed, 0));
        pending.truncate(SAMPLED_PARTS);
        let measure = |part| {
            let started = Instant::now();
            let (verdict, conflicts) =
                prover.solve(&parts, part, None, &control.clone().with_time(TIME_A_PART))?;
            control.check()?;
            if matches!(verdict, Verdict::Unknown) {
                past_limit!(
                    "the solver did not answer a sampled part within a minute, so there is no estimate; \
                     use deeper ‹cubes›, or ‹sample›"
                );
            }
            Ok((population * conflicts as f64, population * started.elapsed().as_secs_f64()))
        };
        let (conflicts, seconds): (Vec<_>, Vec<_>) =
            control.in_pool(|| pending.into_par_iter().with_max_len(1).map(measure).collect())?;
        let unsampled = 1.0 - seconds.len() as f64 / population;
        self.work = prover.counts_conflicts().then(|| Estimated::of(&conflicts, unsampled));
        self.core_seconds = Estimated::of(&seconds, unsampled);
        (self.threshold, self.samples) = (parts.question.trips, seconds.len());
        Ok(())
    }
}

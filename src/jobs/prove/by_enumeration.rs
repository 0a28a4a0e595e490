//! The upper bound by enumeration: the pruned search over every unit.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use super::runner::{Task, UnitEnd};
use super::workspace::Workspace;
use super::{ByEnumeration, End, Shard};
use crate::engines::lollipop::{Cost, Enumeration, PartlySearched, Stop, Subtree, UnitSearch};
use crate::evidence::Certificate;
use crate::evidence::ledger::{Claim, Ledger};
use crate::evidence::problem::{Problem, known};
use crate::formulas::river::{Pruning, Units};
use crate::jobs::folder::Checkpoints;
use crate::rules::river::{Instance, River, odd_at_least};
use crate::{Control, Progress, Result};

/// A run is declined if its share is estimated at more than this: a core-month.
const HOPELESS_CORE_SECONDS: f64 = 30.0 * 86_400.0;

/// A kill loses at most this much of a unit. Most units take less, and write no checkpoint.
const TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(1);

/// What a resumed run searches for, however short its time.
const LEAST_TIME: Duration = Duration::from_millis(100);

/// A resumed run gives its estimate at most one part in this many of its time.
const TIME_TO_ESTIMATE: u32 = 10;

pub(super) fn run(settings: &ByEnumeration, workspace: &mut Workspace, control: &Control) -> Result<End> {
    let enumeration = choose(settings, workspace)?;
    let (setting_up, has_begun) = (workspace.setting_up(control), workspace.ledger.is_some());
    // Listing the units of a hopeless enumeration is slow, so a new one is judged by its whole tree.
    if !has_begun {
        let shards = workspace.settings.shard.map_or(1, Shard::count);
        if let Some(declined) = judge(settings, enumeration, &[Subtree::WHOLE], shards, workspace, control) {
            return Ok(declined);
        }
        setting_up.check()?;
    }
    let (problem, units) = cut(enumeration, &setting_up)?;
    workspace.begin(problem.header(true))?;
    let begun = partly_searched(workspace)?;
    if has_begun {
        let left = subtrees_left(workspace, &units, &begun);
        if let Some(declined) = judge(settings, enumeration, &left, 1, workspace, control) {
            return Ok(declined);
        }
    }

    let searcher = Searcher {
        enumeration,
        search: &*enumeration.unit_search(&units),
        checkpoints: workspace.checkpoints().expect("the proof has begun"),
        has_target: workspace.settings.target.is_some(),
    };
    let tally = workspace
        .run_units(units.prefixes.len(), control, |task| searcher.run(task, begun.get(&task.unit)))?;
    if let Some(witness) = tally.decisive {
        // The question is settled, so this run's ledger will never be finished.
        workspace.ledger = None;
        workspace.raise(witness)?;
        return Ok(End::TargetReached);
    }
    let ledger = workspace.ledger.as_ref().expect("the proof has begun");
    if let Some(better) = best_finding(ledger)?.filter(|found| found.trips() > workspace.witness.trips()) {
        workspace.raise(better)?;
    }
    workspace.conclude(&problem, tally.firsthand, &setting_up)
}

/// A ledger that is resumed keeps its threshold and its pruning, unless the settings name others.
pub(super) fn choose(by: &ByEnumeration, workspace: &Workspace) -> Result<Enumeration> {
    let (settings, trips) = (workspace.settings, workspace.witness.trips());
    let (held_threshold, held_pruning) = match workspace.ledger.as_ref().map(|ledger| &ledger.header.claim) {
        Some(Claim::Enumerate { threshold, search, .. }) => {
            (Some(*threshold), Some(known(search, Pruning::ALL, Pruning::name)?))
        }
        _ => (None, None),
    };
    // By default it is the witness's own trips, so that the optimal instances are among the findings.
    let by_default = held_threshold.filter(|_| held_threshold <= trips).or(trips).unwrap_or(1);
    Ok(Enumeration {
        size: settings.size()?,
        threshold: settings.target.map_or(by_default, odd_at_least),
        pruning: by.pruning.or(held_pruning).unwrap_or(Pruning::for_size(settings.people, settings.boat)),
        instructions: settings.instructions,
    })
}

/// The claim of an enumeration, and its units.
pub(super) fn cut(enumeration: Enumeration, control: &Control) -> Result<(Problem, Arc<Units>)> {
    let Enumeration { size, threshold, pruning, .. } = enumeration;
    let units = Arc::new(Units::new(size.people, &size.plain_boat(), control)?);
    let (people, boat) = (size.people, size.boat);
    Ok((Problem::Enumeration { people, boat, threshold, pruning, units: Arc::clone(&units) }, units))
}

/// What the checkpoints of this shard's units hold.
pub(super) fn partly_searched(workspace: &Workspace) -> Result<BTreeMap<usize, PartlySearched>> {
    let (checkpoints, mut begun) = (workspace.checkpoints().expect("the proof has begun"), BTreeMap::new());
    for unit in workspace.begun_units()? {
        begun.extend(checkpoints.read(unit)?.map(|searched| (unit, searched)));
    }
    Ok(begun)
}

pub(super) fn subtrees_left<'a>(
    workspace: &Workspace,
    units: &'a Units,
    begun: &'a BTreeMap<usize, PartlySearched>,
) -> Vec<Subtree<'a>> {
    let pending = workspace.pending(units.prefixes.len());
    pending.into_iter().map(|unit| Subtree::left_of(units, unit, begun.get(&unit))).collect()
}

/// Reports the rough cost of one of `shards` equal shares of `subtrees`, and declines it if it is hopeless.
fn judge(
    by: &ByEnumeration,
    enumeration: Enumeration,
    subtrees: &[Subtree],
    shards: usize,
    workspace: &Workspace,
    control: &Control,
) -> Option<End> {
    let time =
        control.time_left().map(|left| if workspace.is_resumed { left / TIME_TO_ESTIMATE } else { left });
    let Cost { nodes, core_seconds, .. } =
        enumeration.rough_cost(subtrees, workspace.settings.seed, &control.with_time_left(time))?;
    let shards = shards as f64;
    control.report(Progress::Estimate { nodes: nodes / shards, core_seconds: core_seconds / shards });
    let is_declined = core_seconds / shards > HOPELESS_CORE_SECONDS && !by.run_anyway;
    is_declined.then_some(End::Declined { threshold: enumeration.threshold, nodes, core_seconds })
}

struct Searcher<'a> {
    enumeration: Enumeration,
    search: &'a dyn UnitSearch,
    checkpoints: Checkpoints,
    /// Whether the first finding settles the question.
    has_target: bool,
}

impl Searcher<'_> {
    /// Searches a unit from where it had got to, and writes a checkpoint whenever it pauses.
    fn run(&self, task: &Task, begun: Option<&PartlySearched>) -> Result<UnitEnd> {
        let (mut control, mut look_ahead) = (task.control.clone(), task.control.clone());
        if task.must_advance {
            control = control.with_time_left(control.time_left().map(|left| left.max(LEAST_TIME)));
            look_ahead = control.with_time_left(None);
        }
        let mut searched = begun.cloned().unwrap_or_default();
        loop {
            let (pause, nodes_before) = (control.clone().with_time(TIME_BETWEEN_CHECKPOINTS), searched.nodes);
            let paused =
                self.search.resume(task.unit, searched, Stop { between_nodes: &pause, at_once: &look_ahead });
            let (nodes, instances) = match &paused {
                Continue(findings) => (findings.nodes, &findings.instances),
                Break(searched) => (searched.nodes, &searched.instances),
            };
            task.count_work(nodes - nodes_before);
            if let Some(hex) = instances.first().filter(|_| self.has_target) {
                let size = self.enumeration.size;
                return Ok(UnitEnd::Decisive(Box::new(certify(hex, size.people, size.boat)?)));
            }
            searched = match paused {
                Continue(findings) if begun.is_some() => return Ok(UnitEnd::Resumed(findings)),
                Continue(findings) => return Ok(UnitEnd::Searched(findings)),
                Break(searched) => searched,
            };
            if searched.nodes > nodes_before {
                self.checkpoints.write(task.unit, &searched)?;
            }
            if control.stopped() {
                return Ok(UnitEnd::Unfinished);
            }
        }
    }
}

fn certify(hex: &str, people: usize, boat: usize) -> Result<Certificate> {
    Ok(Certificate::new(&River::new(Instance::from_hex(hex, Some(people))?, boat)?))
}

/// The first of the instances that a ledger records with the most trips, scored afresh.
pub(super) fn best_finding(ledger: &Ledger) -> Result<Option<Certificate>> {
    let (people, boat) = ledger.header.size();
    let best = ledger.best().map(|(_, instances)| certify(instances[0], people, boat));
    best.transpose().map_err(crate::Error::into_rejection)
}

//! The upper bound by enumeration: the pruned search over every unit.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::estimate::estimate;
use super::runner::{Outcome, Runner};
use super::{Options, keep_witness};
use crate::fold::{self, Children, Exhaust, Graph, Growth, Job, Nodes};
use crate::ledger::{Claim, Folder, Header, Ledger, OPTIMAL_FILE, Record};
use crate::river::renaming::canonical;
use crate::river::{Instance, River, odd_at_least};
use crate::units::{self, Units};
use crate::verify::Scrutiny;
use crate::{Certificate, Control, Progress, Report, Result, files};

/// A run is declined if its share is estimated at more than this: a core-month.
const HOPELESS_CORE_SECONDS: f64 = 30.0 * 86_400.0;

pub(super) fn run(
    options: &Options,
    folder: &Folder,
    witness: Certificate,
    control: &Control,
) -> Result<Report> {
    let size = options.size()?;
    // The threshold is the witness's own trips, so that the optimal instances are among the findings.
    let threshold = match (options.target, folder.ledger()?.map(|old| old.header.claim)) {
        (Some(target), _) => odd_at_least(target),
        (None, Some(Claim::Enumerate { threshold, .. })) if Some(threshold) <= witness.trips() => threshold,
        (None, _) => witness.trips().unwrap_or(1),
    };
    let cost = estimate(size, threshold, options, control);
    control.report(Progress::Estimate { nodes: cost.nodes, core_seconds: cost.core_seconds });
    if cost.core_seconds / options.shard.map_or(1, super::Shard::count) as f64 > HOPELESS_CORE_SECONDS
        && !options.run_anyway
    {
        return Ok(Report::of(witness).undecided(format!(
            "Declined: sampling estimates {:.1e} nodes and {:.1e} core-years to enumerate from {threshold} trips. \
             Give --run-anyway to start regardless.",
            cost.nodes,
            cost.core_seconds / (365.0 * 86_400.0)
        )));
    }

    let units = Units::new(size.people, &size.plain_boat());
    let (search, cutting) = (units::SEARCH.into(), Units::CUTTING.into());
    let claim = Claim::Enumerate {
        search,
        people: size.people,
        boat: size.boat,
        threshold,
        cutting,
        units_sha256: units.sha256(),
    };
    let mut ledger = folder.resume(Header::new(claim, units.prefixes.len(), true))?;
    let scrutiny = if ledger.records.is_empty() { Scrutiny::OwnWork } else { Scrutiny::Unfinished };
    let runner = Runner { options, folder, control };
    let decisive = Mutex::new(None);
    let search = unit_search(options, &units, threshold, control)?;
    let work = runner.run(&mut ledger, |unit| {
        Ok(match search(unit) {
            Some(record) if options.target.is_some() && record.trips.is_some() => {
                *decisive.lock().expect("no unit panics") = record.instances.into_iter().next();
                Outcome::Decisive
            }
            Some(record) => Outcome::Finished(record),
            None => Outcome::Stopped,
        })
    })?;
    if let Some(hex) = decisive.into_inner().expect("no unit panics") {
        let witness = certify(&ledger, &hex)?;
        keep_witness(folder, &witness)?;
        folder.clear()?;
        return Ok(Report::of(witness));
    }
    publish_findings(folder, &ledger, &witness)?;
    runner.conclude(&ledger, scrutiny, work)
}

fn certify(ledger: &Ledger, hex: &str) -> Result<Certificate> {
    let (people, boat) = ledger.header.size();
    Ok(Certificate::new(&River::new(Instance::from_hex(hex, Some(people))?, boat)?))
}

/// Certifies a finding that beats `witness` and, once every unit is in, lists the optimal instances.
pub(super) fn publish_findings(folder: &Folder, ledger: &Ledger, witness: &Certificate) -> Result<()> {
    if let Some((trips, instances)) = ledger.best()
        && let Some(hex) = instances.first().filter(|_| Some(trips) > witness.trips())
    {
        keep_witness(folder, &certify(ledger, hex)?)?;
    }
    match ledger.optimal_list().filter(|_| ledger.missing().is_empty()) {
        Some(list) => files::write_text(&folder.path.join(OPTIMAL_FILE), &list),
        None => Ok(()),
    }
}

type UnitSearch<'a> = Box<dyn Fn(usize) -> Option<Record> + Sync + 'a>;

/// A function that searches one unit, and returns `None` if it was stopped.
pub(super) fn unit_search<'a>(
    options: &Options,
    units: &'a Units,
    threshold: u32,
    control: &'a Control,
) -> Result<UnitSearch<'a>> {
    Ok(fold::dispatch(options.size()?, options.instructions, Prepare { units, threshold, control }))
}

struct Prepare<'a> {
    units: &'a Units,
    threshold: u32,
    control: &'a Control,
}

impl<'a> Job for Prepare<'a> {
    type Output = UnitSearch<'a>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> UnitSearch<'a> {
        let graph = graph.clone();
        Box::new(move |unit| self.search(&graph, unit))
    }
}

impl Prepare<'_> {
    fn search<N: Nodes>(&self, graph: &Graph<N>, unit: usize) -> Option<Record> {
        let mut record = Record { unit, ..Record::default() };
        let mut instances = BTreeSet::new();
        let mut found = |trips, allowed| {
            // An instance that is not tight contains a tight one with at least its trips, found in its own turn.
            if graph.needs_every_split(allowed) {
                if record.trips.replace(trips) < Some(trips) {
                    instances.clear();
                }
                let river = River { instance: graph.instance(allowed), boat: graph.size.plain_boat() };
                instances.insert(canonical(&river).to_hex());
            }
            record.trips.unwrap_or(self.threshold)
        };
        let prefix = &self.units.prefixes[unit];
        let mut work = 0;
        if graph.size.boat == graph.size.people {
            // "Everyone" has a loop, and the one lollipop is that node alone.
            if self.threshold == 1 {
                found(1, graph.split(graph.everyone()));
            }
        } else if let Some(mut growth) = Growth::along(graph, prefix) {
            let mut exhaust = Exhaust::new(graph, self.control, self.threshold, &mut found);
            let children = if prefix.len() == self.units.depth { Children::All } else { Children::Forks };
            exhaust.search(&mut growth, children).continue_value()?;
            work = exhaust.visited();
        }
        Some(Record { work, instances: instances.into_iter().collect(), ..record })
    }
}

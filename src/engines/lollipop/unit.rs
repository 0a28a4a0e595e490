//! Searching one unit of an enumeration, at once or a stretch at a time.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};

use super::exhaust::{Branch, Finder};
use super::{Children, Exhaust, Growth};
use crate::Control;
use crate::engines::bitset::{self, Graph, Instructions, Nodes, OnGraph, Size};
use crate::formulas::river::{Findings, Pruning, Units};
use crate::rules::river::River;
use crate::rules::river::renaming::canonical;

/// An enumeration: every lollipop of this size that takes `threshold` trips or more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enumeration {
    pub size: Size,
    pub threshold: u32,
    pub pruning: Pruning,
    pub instructions: Instructions,
}

/// How far the search of a unit has come. The default has not begun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PartlySearched {
    pub nodes: u64,
    /// The most trips so far, if they reach the threshold.
    trips: Option<u32>,
    /// The hex of each tight instance with those trips, in canonical form.
    pub instances: BTreeSet<String>,
    /// From the root of the unit to its first node that is not done.
    pub(super) path: Vec<Branch>,
}

/// When the search of a unit stops.
#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    /// Stops it between two nodes, which loses nothing.
    pub between_nodes: &'a Control,
    /// Stops it in the look ahead of a node, which must then be done again.
    pub at_once: &'a Control,
}

/// The search of any unit of one enumeration.
pub(crate) trait UnitSearch: Sync {
    /// Goes on from `from` to the end of the unit, or breaks with how far it has come.
    fn resume(&self, unit: usize, from: PartlySearched, stop: Stop) -> ControlFlow<PartlySearched, Findings>;

    /// The whole unit, or `None` if it was stopped.
    fn whole(&self, unit: usize, control: &Control) -> Option<Findings> {
        let stop = Stop { between_nodes: control, at_once: control };
        self.resume(unit, PartlySearched::default(), stop).continue_value()
    }
}

impl Enumeration {
    pub fn unit_search<'a>(self, units: &'a Units) -> Box<dyn UnitSearch + 'a> {
        bitset::dispatch(self.size, self.instructions, Searcher { enumeration: self, units })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Searcher<'a> {
    pub enumeration: Enumeration,
    pub units: &'a Units,
}

impl<'a> OnGraph for Searcher<'a> {
    type Output = Box<dyn UnitSearch + 'a>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Self::Output {
        Box::new(GraphSearcher { searcher: self, graph: graph.clone() })
    }
}

struct GraphSearcher<'a, N> {
    searcher: Searcher<'a>,
    graph: Graph<N>,
}

impl<N: Nodes> UnitSearch for GraphSearcher<'_, N> {
    /// Keeps the tight instances with the most trips. Each one raises the threshold to its own trips.
    fn resume(&self, unit: usize, from: PartlySearched, stop: Stop) -> ControlFlow<PartlySearched, Findings> {
        let PartlySearched { nodes, mut trips, mut instances, path } = from;
        let (graph, mut searcher) = (&self.graph, self.searcher);
        let threshold = trips.unwrap_or(searcher.enumeration.threshold);
        searcher.enumeration.threshold = threshold;
        let mut found = |found_trips, allowed| {
            // An instance that is not tight contains a tight one with at least its trips, found in its own turn.
            if graph.needs_every_split(allowed) {
                if trips.replace(found_trips) < Some(found_trips) {
                    instances.clear();
                }
                let river = River { instance: graph.instance(allowed), boat: graph.size.plain_boat() };
                instances.insert(canonical(&river).to_hex());
            }
            trips.unwrap_or(threshold)
        };
        let (visited, searched) = searcher.search(graph, unit, &path, stop, &mut found);
        let nodes = nodes.saturating_add(visited);
        match searched {
            Continue(()) => Continue(Findings { nodes, trips, instances }),
            Break(path) => Break(PartlySearched { nodes, trips, instances, path }),
        }
    }
}

impl Searcher<'_> {
    /// Hands the lollipops of a unit to `found`, from the end of `path` on. Returns the nodes visited, and
    /// the path at which it stopped if it did.
    pub fn search<N: Nodes>(
        &self,
        graph: &Graph<N>,
        unit: usize,
        path: &[Branch],
        stop: Stop,
        found: Finder<N>,
    ) -> (u64, ControlFlow<Vec<Branch>>) {
        let Enumeration { threshold, pruning, .. } = self.enumeration;
        if graph.size.boat == graph.size.people {
            // "Everyone" has a loop, and the one lollipop is that node alone.
            if threshold == 1 {
                found(1, graph.split(graph.everyone()));
            }
            return (0, Continue(()));
        }
        let Some(mut growth) = Growth::along(graph, &self.units.prefixes[unit]) else {
            return (0, Continue(()));
        };
        let mut exhaust = Exhaust::with_pruning(pruning, graph, stop.between_nodes, threshold, found)
            .looking_ahead_until(stop.at_once);
        let searched = exhaust.resume(&mut growth, Children::of_unit(self.units, unit), path);
        (exhaust.visited(), searched)
    }
}

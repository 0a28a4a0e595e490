//! Up to 7 people, every version of the pruning finds just the tight instances that a plain search does.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{BOTH, enumeration, river_of, units_of};
use crate::Control;
use crate::engines::bitset::{Graph, Instructions, Nodes, OnGraph, Size, dispatch};
use crate::engines::lollipop::unit::Searcher;
use crate::engines::lollipop::{Enumeration, Stop};
use crate::formulas::river::{Pruning, Units};
use crate::rules::river::renaming::{Classes, canonical, is_tight};
use crate::rules::river::{Instance, River};
use crate::rules::samples::all_instances;

/// A set of nodes of up to 7 people, as a key.
fn words<N: Nodes>(set: N) -> [u64; 2] {
    [set.word(0), set.word(1)]
}

/// The tight instances in canonical form, by their trips.
type Census = BTreeMap<u32, BTreeSet<Instance>>;

/// Every chordless path of sorted nodes, each followed until its splits hold a crossing. It knows no
/// threshold, no distances and no bound, and shares only the scorer with the pruned search.
struct Unpruned;

impl OnGraph for Unpruned {
    type Output = Census;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Census {
        let (mut census, everyone) = (Census::new(), graph.everyone());
        let start = (everyone, graph.split(everyone), graph.alone(everyone), Classes::one(graph.size.people));
        let (mut paths, mut seen) = (vec![start], FxHashSet::default());
        while let Some((head, allowed, beside_earlier, classes)) = paths.pop() {
            let beside = beside_earlier | graph.neighbours(head);
            for node in graph.neighbours(head).iter().filter(|&node| classes.is_sorted(node)) {
                let longer = allowed | graph.split(node);
                match graph.trips(longer) {
                    Some(trips) if graph.needs_every_split(longer) && seen.insert(words(longer)) => {
                        census.entry(trips).or_default().insert(canonical(&river_of(graph, longer)));
                    }
                    None if !beside_earlier.has(node) => {
                        paths.push((node, longer, beside, classes.after(node)))
                    }
                    _ => {}
                }
            }
        }
        census
    }
}

/// The census of each unit, by the pruned search with a threshold that never rises.
struct ByUnit<'a> {
    searcher: Searcher<'a>,
    /// The trips of each set of nodes seen so far, and its canonical form if it is tight.
    known: &'a mut FxHashMap<[u64; 2], (Option<u32>, Option<Instance>)>,
}

impl OnGraph for ByUnit<'_> {
    type Output = Vec<Census>;

    fn run<N: Nodes>(self, graph: &Graph<N>) -> Vec<Census> {
        let mut by_unit = vec![Census::new(); self.searcher.units.prefixes.len()];
        let control = &Control::default();
        let stop = Stop { between_nodes: control, at_once: control };
        for (unit, census) in by_unit.iter_mut().enumerate() {
            let mut record = |trips, allowed: N| {
                let judge = || {
                    let tight = graph.needs_every_split(allowed);
                    (graph.trips(allowed), tight.then(|| canonical(&river_of(graph, allowed))))
                };
                let (scored, if_tight) = self.known.entry(words(allowed)).or_insert_with(judge);
                assert_eq!(*scored, Some(trips));
                if let Some(instance) = if_tight {
                    census.entry(trips).or_default().insert(instance.clone());
                }
                self.searcher.enumeration.threshold
            };
            assert!(self.searcher.search(graph, unit, &[], stop, &mut record).1.is_continue());
        }
        by_unit
    }
}

/// Asserts that at every threshold, the units of each version together find just that part of `census`.
fn assert_nothing_is_lost(size: Size, instructions: Instructions, census: &Census) {
    let (units, mut known) = (units_of(size), FxHashMap::default());
    let most = census.keys().last().copied().unwrap_or(1);
    for threshold in (1..=most + 2).step_by(2) {
        for &pruning in Pruning::ALL {
            let enumeration = Enumeration { instructions, ..enumeration(size, threshold, pruning) };
            let searcher = Searcher { enumeration, units: &units };
            let by_unit = dispatch(size, instructions, ByUnit { searcher, known: &mut known });
            let mut found = Census::new();
            for (&trips, instances) in by_unit.iter().flatten() {
                found.entry(trips).or_default().extend(instances.iter().cloned());
            }
            assert!(found.iter().eq(census.range(threshold..)), "{enumeration:?}");
            // From any low threshold, a unit's own findings soon raise it.
            if size.people < 7 || threshold == 1 || threshold >= most {
                assert_units_report_their_best(enumeration, &units, &by_unit);
            }
        }
    }
}

/// What goes in a ledger is the top of each unit's census.
fn assert_units_report_their_best(enumeration: Enumeration, units: &Units, by_unit: &[Census]) {
    let control = Control::default();
    let search = enumeration.unit_search(units);
    for (unit, census) in by_unit.iter().enumerate() {
        let findings = search.whole(unit, &control).expect("nothing stops it");
        let best = census.values().last().into_iter().flatten().map(Instance::to_hex).collect();
        let expected = (census.keys().last().copied(), best);
        assert_eq!((findings.trips, findings.instances), expected, "unit {unit} of {enumeration:?}");
    }
}

fn census(people: usize, boat: usize) -> Census {
    dispatch(Size::new(people, boat).unwrap(), Instructions::Best, Unpruned)
}

#[test]
fn the_unpruned_search_finds_what_trying_every_instance_does() {
    for (people, boat) in iproduct!(3..=5, 1..=4).filter(|(people, boat)| boat < people) {
        let mut expected = Census::new();
        for river in
            all_instances(people).map(|instance| River::new(instance, boat).unwrap()).filter(is_tight)
        {
            expected.entry(river.trips().unwrap()).or_default().insert(canonical(&river));
        }
        assert_eq!(census(people, boat), expected, "{people} people, boat {boat}");
    }
}

/// The trips of the cycle that a shortest crossing closes on.
fn cycle_length(river: &River) -> usize {
    let path = river.folded_path();
    let stem = path.iter().zip(path.iter().rev()).take_while(|(out, back)| out == back).count();
    path.len() + 1 - 2 * stem
}

#[test]
fn pruning_loses_no_instance_of_up_to_6_people_at_any_threshold() {
    let mut cycles = BTreeSet::new();
    for (people, boat) in iproduct!(3..=6, 1..=4).filter(|(people, boat)| boat < people) {
        let census = census(people, boat);
        for instructions in BOTH {
            assert_nothing_is_lost(Size::new(people, boat).unwrap(), instructions, &census);
        }
        let rivers = census.into_values().flatten().map(|instance| River::new(instance, boat).unwrap());
        cycles.extend(rivers.map(|river| cycle_length(&river)));
    }
    assert!(cycles.contains(&3) && cycles.last() >= Some(&11), "triangles and long cycles: {cycles:?}");
}

#[test]
fn pruning_loses_no_instance_of_7_people_at_any_threshold() {
    for boat in 2..=4 {
        let census = census(7, boat);
        if boat == 2 {
            assert_eq!(census.values().map(BTreeSet::len).sum::<usize>(), 60_052);
        }
        assert_nothing_is_lost(Size::new(7, boat).unwrap(), Instructions::Best, &census);
    }
}

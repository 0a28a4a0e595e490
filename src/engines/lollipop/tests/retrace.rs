//! Past the reach of a census, known tight instances survive every rule at every layer.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::{self, Continue};

use itertools::iproduct;

use super::{BOTH, river_of};
use crate::Control;
use crate::engines::bitset::{Graph, Instructions, Nodes, OnGraph, Size, dispatch};
use crate::engines::lollipop::{Exhaust, Growth, Layer, Step};
use crate::engines::search;
use crate::formulas::river::Pruning;
use crate::rules::river::renaming::{canonical, canonical_path, is_tight};
use crate::rules::river::{Group, Instance, River, State};
use crate::rules::samples::sampled_rivers;

/// The two heads of each layer of a lollipop, by the reference: back from the middle of a shortest
/// crossing, joining the branches as soon as they can be.
fn lollipop(river: &River) -> Vec<Group> {
    let (people, distances) = (river.people(), river.distances());
    let states = State::along(&river.plan(&distances));
    let (middle, next) = (states[states.len() / 2 - 1], states[states.len() / 2]);
    let mut heads = [middle, State { far: next.far.complement(people), boat: middle.boat }];
    let mut nodes = Vec::new();
    while heads[0] != State::START {
        nodes.extend(heads.map(|state| state.with_boat(people)));
        let [left, right] = heads.map(|state| river.steps_back(&distances, state));
        let shared = left.iter().find(|step| right.iter().any(|other| other.1 == step.1));
        heads = shared.map_or([left[0].1, right[0].1], |step| [step.1; 2]);
    }
    nodes.reverse();
    nodes
}

/// Takes the pruned search down the lollipop of a tight instance, with that instance's trips as the
/// threshold, and asserts that every layer survives and the last one gives the instance back.
struct Retrace<'a>(&'a [River]);

impl OnGraph for Retrace<'_> {
    type Output = ();

    fn run<N: Nodes>(self, graph: &Graph<N>) {
        for (river, &pruning) in iproduct!(self.0, Pruning::ALL) {
            let (trips, people, by_layer) = (river.trips().unwrap(), river.people(), lollipop(river));
            let (control, mut ignore) = (Control::default(), |_, _| trips);
            let mut exhaust = Exhaust::with_pruning(pruning, graph, &control, trips, &mut ignore);
            let (mut growth, mut step) = (Growth::new(graph), Step::Open);
            for heads in canonical_path(people, &by_layer).chunks(2) {
                let viable = exhaust.prune(&mut growth);
                let mut children: Vec<Layer> = Vec::new();
                growth.for_each_stem(graph, |layer| children.extend(viable.stem.then_some(layer)));
                let _: ControlFlow<()> = growth.try_each_cycle(graph, |layer| {
                    children.extend(viable.cycle.then_some(layer));
                    Continue(())
                });
                // Once all people are told apart, the search takes the two branches in one order only.
                let with = |heads| children.iter().find(|layer| layer.heads() == heads);
                let layer = with([heads[0], heads[1]]).or(with([heads[1], heads[0]]));
                let layer = layer.unwrap_or_else(|| {
                    panic!("{pruning:?} cuts {} at layer {}", river.instance.to_hex(), growth.depth)
                });
                assert_eq!(step, Step::Open);
                step = growth.push(graph, *layer);
            }
            assert_eq!(step, Step::Closed { trips });
            assert_eq!(canonical(&river_of(graph, growth.allowed)), canonical(river));
        }
    }
}

/// Forbids every split that a crossing can do without.
fn tightened(mut river: River) -> River {
    for side in river.instance.allowed().collect::<Vec<_>>() {
        river.instance.set_forbidden(side, true);
        let needed = river.trips().is_none();
        river.instance.set_forbidden(side, !needed);
    }
    river
}

/// Many seeds of the beam end in the same instance up to renaming. So each one also gives those that the
/// reference finds by trading one of its splits for any two others.
#[test]
fn hundreds_of_long_instances_of_8_people_are_found_again_at_their_own_threshold() {
    let mut distinct = BTreeMap::new();
    for (seed, target) in (1..).zip([73; 300].into_iter().chain([75; 60]).chain([77; 12]).chain([79; 2])) {
        let options = search::Options { seed, width: 1, target: Some(target), ..search::Options::new(8, 2) };
        let river = tightened(search::find(&options, &Control::default().with_threads(1)).unwrap().river);
        distinct.insert(canonical(&river), river);
    }
    for found in distinct.values().cloned().collect::<Vec<_>>() {
        for given_up in found.instance.allowed() {
            let with = |taken: &[Group]| {
                let kept = found.instance.allowed().filter(|&side| side != given_up);
                found.with_instance(Instance::allowing(8, kept.chain(taken.iter().copied())))
            };
            let stays_long = |side: &Group| with(&[given_up, *side]).trips() >= Some(65);
            let harmless: Vec<_> = found.instance.forbidden().filter(stays_long).collect();
            let traded = iproduct!(&harmless, &harmless).map(|(&first, &second)| with(&[first, second]));
            let long = traded.filter(|river| river.trips() >= Some(73)).map(tightened);
            distinct.extend(long.map(|river| (canonical(&river), river)));
        }
    }
    let rivers: Vec<_> = distinct.into_values().collect();
    let lengths: BTreeSet<_> = rivers.iter().filter_map(River::trips).collect();
    assert!(
        rivers.len() >= 200 && lengths.is_superset(&[73, 75, 77, 79].into()),
        "{} of {lengths:?}",
        rivers.len()
    );
    for instructions in BOTH {
        dispatch(Size::new(8, 2).unwrap(), instructions, Retrace(&rivers));
    }
}

#[test]
fn random_tight_instances_of_8_and_9_people_are_found_again_at_their_own_threshold() {
    for (people, boat, count) in [(8, 2, 400), (8, 3, 200), (8, 4, 100), (9, 2, 40), (9, 3, 40)] {
        let rivers: Vec<_> = sampled_rivers(people, boat, count).filter(is_tight).collect();
        assert!(rivers.len() as u64 >= count / 2);
        dispatch(Size::new(people, boat).unwrap(), Instructions::Best, Retrace(&rivers));
    }
}

#[test]
fn the_records_for_9_and_10_people_are_found_again_at_their_own_threshold() {
    for (people, boat) in [(9, 2), (9, 3), (9, 4), (10, 2)] {
        let path =
            format!("{}/results/people-{people}-boat-{boat}/certificate.json", env!("CARGO_MANIFEST_DIR"));
        let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let instance = Instance::from_hex(stored["hex"].as_str().unwrap(), Some(people)).unwrap();
        let rivers = [tightened(River::new(instance, boat).unwrap())];
        for instructions in BOTH {
            dispatch(Size::new(people, boat).unwrap(), instructions, Retrace(&rivers));
        }
    }
}

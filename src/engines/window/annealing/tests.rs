//! The counts of the region, the moves of the heads and the gains of an iteration, each against the rules.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::open_route::{Heads, OpenRoute};
use super::region::{Node, Region};
use super::wide::HOT;
use super::*;
use crate::Control;
use crate::engines::neighbours::Neighbours;
use crate::engines::sat::{Backend, Solver};
use crate::engines::search::skeleton;
use crate::engines::window::WindowStep;
use crate::rules::river::{Group, Instance, River};

fn open(people: usize, boat: usize) -> River {
    River::new(Instance::open(people).unwrap(), boat).unwrap()
}

/// Whether each complement beside `path` has no other allowed neighbour.
fn keeps_the_rule_of_leaves(path: &[Group], graph: &Neighbours) -> bool {
    let complements = path.iter().map(|&node| graph.complement(node)).filter(|node| !path.contains(node));
    let complements = complements.collect_vec();
    complements.iter().all(|&node| {
        let beside = |nodes: &[Group]| nodes.iter().filter(|&&other| graph.adjacent(node, other)).count();
        beside(path) == 0 || beside(path) + beside(&complements) == 1
    })
}

#[test]
fn the_region_takes_just_the_nodes_that_keep_the_rule_of_leaves() {
    let (mut random, mut answers) = (random::stream(1, 0), FxHashSet::default());
    for (people, boat) in iproduct!([7, 8], 2..=4) {
        let river = open(people, boat);
        let graph = Neighbours::new(&river);
        for band in Band::all(people) {
            let mut nodes = Group::all(people).filter(|&node| band.holds(node)).collect_vec();
            let mut path = vec![nodes.pop().unwrap()];
            let mut region = Region::new(&graph, &path, &path, band);
            for _ in 0..400 {
                let node = *nodes.choose(&mut random).unwrap();
                let beside = path.iter().filter(|&&other| graph.adjacent(node, other)).count();
                assert_eq!(usize::from(region.path_beside(Node::of(node))), beside);
                let is_paired = path.contains(&graph.complement(node));
                if path.contains(&node) {
                    if !is_paired {
                        path.retain(|&other| other != node);
                        region.remove(Node::of(node));
                    }
                    continue;
                }
                let may_take = region.may_take(Node::of(node));
                let keeps = keeps_the_rule_of_leaves(&[&path[..], &[node]].concat(), &graph);
                // It is stricter than the rule with a node that is allowed already.
                assert!(may_take == keeps || (is_paired && keeps), "{people}, {boat}, {path:?}, {node:?}");
                answers.insert(may_take);
                if may_take {
                    path.push(node);
                    region.add(Node::of(node));
                }
            }
        }
    }
    assert_eq!(answers.len(), 2);
}

#[test]
fn heads_meet_on_a_route_with_no_chord() {
    let mut random = random::stream(1, 0);
    for (people, boat) in iproduct!(9..=11, 2..=3) {
        let (river, band) = (open(people, boat), Band::all(people).nth(1).unwrap());
        let graph = Neighbours::new(&river);
        let crossing = skeleton(&graph, boat, band, &mut random).unwrap();
        let start = crossing.array_windows().position(|&[from, to]| band.holds_trip(from, to)).unwrap();
        let old = &crossing[start..start + 4];
        let region = Region::new(&graph, &[old[0], old[3]], old, band);
        let mut route = old.iter().copied().map(Node::of).collect_vec();
        let (mut open_route, mut longest) = (OpenRoute::new(region, &route, FxHashSet::default()), 0);
        assert!(open_route.cut(&route, &mut random));
        for _ in 0..20_000 {
            if open_route.step(HOT, &mut random) == Heads::Met {
                route = open_route.route();
                let nodes = route.iter().map(|node| node.group()).collect_vec();
                assert_eq!([nodes[0], nodes[nodes.len() - 1]], [old[0], old[3]]);
                for [(at, &node), (later, &other)] in nodes.iter().enumerate().array_combinations() {
                    assert_eq!(graph.adjacent(node, other), later == at + 1, "{people}, {boat}, {nodes:?}");
                }
                longest = longest.max(nodes.len());
                assert!(open_route.cut(&route, &mut random));
            }
        }
        assert!(longest >= 30, "{people} people, boat {boat}: {longest}");
    }
}

#[test]
fn an_iteration_gains_a_shortest_crossing() {
    let (control, backend) = (&Control::default(), &Backend::BuiltIn(Solver::default()));
    for (people, boat) in iproduct!(9..=12, 1..=12).filter(|&(people, boat)| Annealing::suits(people, boat)) {
        let river = open(people, boat);
        let graph = &Neighbours::new(&river);
        let context = Context { graph, pinned: &[], step: WindowStep::Both, widest: None, backend, control };
        let (mut annealing, mut best) =
            (Annealing::new(&context, boat, 1), Crossing::new(river.folded_path(), graph));
        // The last iterations have pilots.
        for _ in 0..8 {
            let Some(Improvement { crossing, by, .. }) = annealing.iterate(&best).unwrap() else { continue };
            let instance = Instance::allowing(people, crossing.nodes().iter().copied());
            assert_eq!(river.with_instance(instance).trips(), Some(crossing.trips()), "{people}, {boat}");
            assert!(crossing.nodes().array_windows().all(|&[from, to]| graph.adjacent(from, to)));
            assert!(crossing.trips() >= best.trips() && by == Source::Search);
            best = crossing;
        }
        assert!(Some(best.trips()) > river.trips(), "{people} people, boat {boat}");
    }
}

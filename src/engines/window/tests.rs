//! Each fast path of the windows against the plain search.

use itertools::{Itertools, iproduct};
use rand::prelude::*;

use super::labels::Labels;
use super::route::{self, Route};
use super::segment::MOST_CANDIDATES;
use super::*;
use crate::base::random::Random;
use crate::engines::gain::Source;
use crate::engines::sat::Solver;
use crate::formulas::dimacs;
use crate::formulas::river::window::{Window, WindowFormula};
use crate::rules::river::{Instance, River};

/// Rules that forbid a few splits and a few crews, and pin a few splits as allowed. They leave a crossing.
fn rules(people: usize, boat: usize, random: &mut Random) -> (River, Vec<Group>) {
    loop {
        let mut base = River::new(Instance::open(people).unwrap(), boat).unwrap();
        let mut some = |most| {
            (0..random.random_range(0..=most))
                .map(|_| Group(random.random_range(1..1 << people)))
                .collect_vec()
        };
        let (forbidden, crews, mut pinned) = (some(4), some(8), some(2));
        forbidden.into_iter().for_each(|side| base.instance.set_forbidden(side, true));
        base.boat = base.boat.restricted(people, |crew| !crews.contains(&crew));
        pinned.retain(|&side| !base.instance.forbids(side));
        if base.trips() > Some(1) {
            return (base, pinned);
        }
    }
}

fn plain_trips(base: &River, pinned: &[Group], nodes: &[Group]) -> Option<u32> {
    base.with_instance(Instance::allowing(base.people(), nodes.iter().chain(pinned).copied())).trips()
}

#[test]
fn a_walker_is_always_on_a_shortest_crossing_that_keeps_the_rules() {
    let (control, mut random) = (&Control::default(), random::stream(1, 0));
    let steps = Solver::ALL.iter().map(|&solver| (WindowStep::Sat, solver, 8));
    let steps = steps.chain([(WindowStep::Search, Solver::default(), 150)]);
    for ((step, solver, rounds), (people, boat)) in iproduct!(steps, [(4, 2), (6, 2), (7, 3), (8, 4), (9, 2)])
    {
        let (base, pinned) = rules(people, boat, &mut random);
        let (graph, backend) = (&Neighbours::new(&base), &Backend::BuiltIn(solver));
        let context = Context { graph, pinned: &pinned, step, widest: None, backend, control };
        let start = Crossing::new(base.folded_path(), graph);
        let (mut walker, mut most) =
            (Walker::new(start, Restart::Never, Random::from_rng(&mut random)), base.trips());
        for _ in 0..rounds {
            if let Some(improvement) = walker.round(3, &context).unwrap() {
                assert_eq!(
                    improvement.by,
                    if step == WindowStep::Sat { Source::Sat } else { Source::Search }
                );
                most = Some(improvement.crossing.trips());
            }
            let nodes = walker.crossing.nodes();
            assert!(nodes.array_windows().all(|[node, next]| graph.of(*node).contains(next)));
            assert_eq!(plain_trips(&base, &pinned, nodes), Some(walker.crossing.trips()), "{people}, {boat}");
        }
        assert!(people < 6 || most > base.trips(), "{people} people, boat {boat}, {step:?}");
    }
}

/// The labels of all of `crossing` but what lies between `from` and `to`, and the window that is `gain` longer.
/// A position keeps at most `most` candidates.
fn cut_out<'a>(
    crossing: &Crossing,
    (from, to, gain): (usize, usize, usize),
    graph: &'a Neighbours,
    pinned: &[Group],
    most: usize,
) -> Option<(Labels<'a>, Window)> {
    let trips = crossing.trips() + gain as u32;
    let mut labels = Labels::new(graph, pinned, trips);
    let after = crossing.shifted(to..crossing.nodes().len(), gain as isize, trips);
    labels.place(crossing.shifted(0..from + 1, 0, trips).chain(after)).ok()?;
    let request = candidates::Request {
        old: &crossing.nodes()[from..=to],
        first: from as u32 + 1,
        slots: to - from - 1 + gain,
        banned: None,
        most_per_slot: most,
    };
    let window = candidates::sweep(&mut labels, &request, &mut random::stream(1, 0))?;
    Some((labels, window))
}

/// Whether some walk of `steps` more nodes, and then `rest`, makes `nodes` a shortest crossing.
fn brute_force(
    graph: &Neighbours,
    nodes: &mut Vec<Group>,
    steps: usize,
    rest: &[Group],
    shortest: &dyn Fn(&[Group]) -> bool,
) -> bool {
    let neighbours = graph.of(nodes[nodes.len() - 1]);
    if steps == 0 {
        return neighbours.contains(&rest[0]) && shortest(&[nodes, rest].concat());
    }
    neighbours.iter().any(|&next| {
        nodes.push(next);
        let found = brute_force(graph, nodes, steps - 1, rest, shortest);
        nodes.pop();
        found
    })
}

#[test]
fn the_sweep_the_solvers_and_the_search_agree_with_brute_force() {
    let (control, mut random, mut verdicts) = (&Control::default(), random::stream(2, 0), [0; 3]);
    for (_, (people, boat)) in iproduct!(0..12, [(5, 2), (6, 2), (5, 3)]) {
        let (base, pinned) = rules(people, boat, &mut random);
        let (graph, backend) = (&Neighbours::new(&base), &Backend::BuiltIn(Solver::default()));
        let context =
            Context { graph, pinned: &pinned, step: WindowStep::Search, widest: None, backend, control };
        let mut walker = Walker::new(
            Crossing::new(base.folded_path(), graph),
            Restart::Never,
            Random::from_rng(&mut random),
        );
        (0..random.random_range(0..8)).for_each(|_| drop(walker.round(1, &context)));
        let (crossing, nodes) = (&walker.crossing, walker.crossing.nodes());
        let cuts =
            iproduct!(0..nodes.len(), 2..=5, [0, 2]).map(|(from, trips, gain)| (from, from + trips, gain));
        for cut @ (from, to, gain) in
            cuts.filter(|&(from, to, gain)| to < nodes.len() && to - from + gain <= 6)
        {
            let shortest =
                |nodes: &[Group]| plain_trips(&base, &pinned, nodes) == Some(nodes.len() as u32 - 1);
            let exists = brute_force(
                graph,
                &mut nodes[..=from].to_vec(),
                to - from - 1 + gain,
                &nodes[to..],
                &shortest,
            );
            let Some((mut labels, window)) = cut_out(crossing, cut, graph, &pinned, usize::MAX) else {
                assert!(!exists, "the sweep lost a route: {nodes:?}, {cut:?}");
                verdicts[0] += 1;
                continue;
            };
            let mut routes = vec![route::depth_first(&window, &mut labels, u64::MAX)];
            for solver in Solver::ALL {
                routes.push(
                    route::by_solver(&window, &mut labels, &mut *solver.start(control), 1 << 30).unwrap(),
                );
            }
            for route in routes {
                match route {
                    Route::Found(route) => {
                        assert!(shortest(&[&nodes[..=from], &route, &nodes[to..]].concat()))
                    }
                    other => assert_eq!((other, exists), (Route::Absent, false), "{nodes:?}, {cut:?}"),
                }
            }
            verdicts[1 + usize::from(exists)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "each verdict is met: {verdicts:?}");
}

/// The formula for a window of the plainest crossing, as DIMACS.
fn formula_text(people: usize, cut: (usize, usize, usize)) -> String {
    let open = River::new(Instance::open(people).unwrap(), 2).unwrap();
    let graph = Neighbours::new(&open);
    let crossing = Crossing::new(crate::engines::construct::plainest(&open).folded_path(), &graph);
    let (labels, window) = cut_out(&crossing, cut, &graph, &[], MOST_CANDIDATES).unwrap();
    let formula = WindowFormula::new(&window, |node| graph.of(node), |node| labels.of(node));
    let name =
        |node: &Group| node.members().map(|person| char::from(b'A' + person as u8)).collect::<String>();
    let mut comments = vec![format!("crossing {}", crossing.nodes().iter().map(name).join(" "))];
    for (position, slot) in (window.first..).zip(&window.slots) {
        comments.push(format!(
            "position {position} of {}: {}",
            window.trips,
            slot.iter().map(name).join(" ")
        ));
    }
    let mut text = Vec::new();
    dimacs::write(&mut text, &comments, &formula.cnf).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_sample_is_the_formula_of_its_window() {
    let text = formula_text(5, (2, 5, 2));
    assert!(text == include_str!("../../../encodings/window.cnf"), "window.cnf is out of date:\n{text}");
}

#[test]
fn the_size_of_a_formula_follows_its_window() {
    for people in [10, 13, 16] {
        let clauses = formula_text(people, (people - 4, people + 1, 2)).lines().count();
        assert!((100..6000).contains(&clauses), "{people} people: {clauses}");
    }
}

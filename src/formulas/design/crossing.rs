//! "The chosen puzzle has a crossing, and no short one", on the folded graph.
//!
//! A shortest crossing v(0)..v(L), with L = 2e + 1, is two *halves* that start at "everyone": v(0)..v(e), and
//! v(L)..v(L - e). Their ends are neighbours. The formula follows both, as far as the horizon. The numbers in
//! the comments are those of `encodings/design.md`.

use std::ops::Index;

use super::{Choosing, Question};
use crate::formulas::{Cnf, Lit};
use crate::rules::river::Group;

/// A variable for each node.
struct PerNode(Vec<Lit>);

impl Index<Group> for PerNode {
    type Output = Lit;
    fn index(&self, node: Group) -> &Lit {
        &self.0[node.index()]
    }
}

struct Layer {
    /// The halves come this far: t ≤ e.
    open: Lit,
    /// A walk through allowed nodes arrives at the node, in t trips or an even number fewer.
    reach: PerNode,
    /// For each half: it is at the node after t trips.
    steps: [PerNode; 2],
}

pub(super) struct Crossing<'a> {
    cnf: &'a mut Cnf,
    choosing: &'a Choosing,
    /// Each node with its neighbours under the given puzzle's boat.
    graph: &'a [(Group, Vec<Group>)],
}

impl Crossing<'_> {
    /// Returns the literal for "the last layer is open".
    pub fn add(cnf: &mut Cnf, choosing: &Choosing, question: &Question) -> Lit {
        let people = question.space.people();
        let graph: Vec<_> =
            Group::all(people).map(|node| (node, choosing.given.boat.neighbours(people, node))).collect();
        let mut crossing = Crossing { cnf, choosing, graph: &graph };
        let layers: Vec<_> = (0..=question.horizon).map(|_| crossing.new_layer()).collect();
        let least_depth = question.trips as usize / 2;
        for layer in layers.iter().take(least_depth + 1) {
            crossing.cnf.clause([layer.open]); // (7) 2e + 1 ≥ k
        }
        let mut tied = crossing.add_start(&layers[0]);
        for t in 1..=question.horizon {
            let (last, layer, second_last) =
                (&layers[t - 1], &layers[t], t.checked_sub(2).map(|t| &layers[t]));
            crossing.cnf.implies([layer.open], [last.open]);
            crossing.add_reach(second_last, last, layer);
            let [holds, _] = [0, 1].map(|half| crossing.add_step(half, second_last, last, layer));
            tied = crossing.add_order(&tied, &holds);
            crossing.add_meeting(last, layer);
            if question.space.unique {
                crossing.add_uniqueness(last, layer);
            }
        }
        layers[question.horizon].open
    }

    fn new_layer(&mut self) -> Layer {
        let open = self.cnf.variable();
        let [reach, first, second] = [(); 3].map(|()| PerNode(self.cnf.variables(self.graph.len())));
        Layer { open, reach, steps: [first, second] }
    }

    /// (8) All start at "everyone", which is allowed. Returns, for each alike pair, that nothing has told it apart.
    fn add_start(&mut self, start: &Layer) -> Vec<Lit> {
        let everyone = Group::everyone(self.choosing.given.people());
        self.cnf.clause([!self.choosing.forbidden(everyone)]);
        for at in [&start.reach, &start.steps[0], &start.steps[1]] {
            self.graph.iter().for_each(|&(node, _)| self.cnf.clause([at[node].is(node == everyone)]));
        }
        let tied = self.cnf.variables(self.choosing.alike.len());
        tied.iter().for_each(|&tied| self.cnf.clause([tied]));
        tied
    }

    fn add_reach(&mut self, second_last: Option<&Layer>, last: &Layer, layer: &Layer) {
        let Self { cnf, choosing, graph } = self;
        for &(node, ref neighbours) in graph.iter() {
            let allowed = !choosing.forbidden(node);
            for &next in neighbours {
                // (9) Walks go on from allowed nodes, with any crew that is not barred,
                cnf.implies(
                    [last.reach[node], allowed],
                    choosing.barred(node, next).into_iter().chain([layer.reach[next]]),
                );
            }
            if let Some(second_last) = second_last {
                cnf.implies([second_last.reach[node]], [layer.reach[node]]); // (10) and may be shorter.
            }
            // (11) No allowed node is reached at both t - 1 and t, which would be a crossing of 2t - 1 trips.
            cnf.implies([layer.open, last.reach[node], layer.reach[node]], [!allowed]);
        }
    }

    /// Returns, for each person, that the step's node holds them.
    fn add_step(
        &mut self,
        half: usize,
        second_last: Option<&Layer>,
        last: &Layer,
        layer: &Layer,
    ) -> Vec<Lit> {
        let Self { cnf, choosing, graph } = self;
        let (before, step) = (&last.steps[half], &layer.steps[half]);
        let holds = cnf.variables(choosing.given.people());
        cnf.implies([layer.open], graph.iter().map(|&(node, _)| step[node])); // (12) In an open layer it is
        for &(node, ref neighbours) in graph.iter() {
            cnf.implies([step[node]], [layer.open]);
            for (person, &holds) in holds.iter().enumerate() {
                cnf.implies([step[node]], [holds.is(node.has(person))]); // (13) at one node,
            }
            cnf.implies([step[node]], [!choosing.forbidden(node)]); // (14) which is allowed,
            cnf.implies([step[node]], neighbours.iter().map(|&other| before[other])); // (15) a trip from the last,
            cnf.implies([layer.open, before[node]], neighbours.iter().map(|&other| step[other]));
            for &other in neighbours {
                if let Some(barred) = choosing.barred(node, other) {
                    cnf.implies([step[node], before[other]], [!barred]);
                }
            }
            for earlier in [last].into_iter().chain(second_last) {
                cnf.implies([step[node]], [!earlier.reach[node]]); // (16) and where no shorter walk arrives.
            }
        }
        holds
    }

    /// (17) The first half is sorted: of two tied people, it holds the second only with the first.
    /// Returns who is still tied.
    fn add_order(&mut self, tied: &[Lit], holds: &[Lit]) -> Vec<Lit> {
        let still_tied = self.cnf.variables(tied.len());
        for (pair, &(first, second)) in self.choosing.alike.iter().enumerate() {
            self.cnf.implies([tied[pair], holds[second]], [holds[first]]);
            self.cnf.implies([tied[pair], holds[second]], [still_tied[pair]]);
            self.cnf.implies([tied[pair], !holds[first]], [still_tied[pair]]);
        }
        still_tied
    }

    /// (18) If the halves end in `last`, a trip joins them.
    fn add_meeting(&mut self, last: &Layer, layer: &Layer) {
        let [first, second] = &last.steps;
        for &(node, ref neighbours) in self.graph {
            self.cnf.implies([first[node], !layer.open], neighbours.iter().map(|&other| second[other]));
            for &other in neighbours {
                if let Some(barred) = self.choosing.barred(node, other) {
                    self.cnf.implies([first[node], !layer.open, second[other]], [!barred]);
                }
            }
        }
    }

    fn add_uniqueness(&mut self, last: &Layer, layer: &Layer) {
        let Self { cnf, choosing, graph } = self;
        for &(node, ref neighbours) in graph.iter() {
            let (reached, allowed) = (last.reach[node], !choosing.forbidden(node));
            for (before, step) in last.steps.iter().zip(&layer.steps) {
                for &next in neighbours {
                    // (19) A step is reached in time only through the step before it.
                    cnf.implies(
                        [step[next], reached, allowed],
                        choosing.barred(node, next).into_iter().chain([before[node]]),
                    );
                }
            }
            // (20) If the halves end in `last`, no other node there is the middle of a crossing.
            let is_middle = [last.open, !layer.open, reached, allowed, layer.reach[node]];
            cnf.implies(is_middle, last.steps.iter().map(|step| step[node]));
        }
    }
}

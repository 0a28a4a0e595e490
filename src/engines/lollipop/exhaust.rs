//! Depth-first search over every completion of a lollipop that reaches a threshold.
//!
//! Invariant: a search that was not stopped has reported every such completion under `lollipop-1`, and
//! every tight one under the later versions. Its count of nodes depends on nothing but its arguments. A search that
//! is stopped and resumed, however often, reports the same and counts the same.
//!
//! It also reports *strays*: instances that a complement happens to close before the two heads meet. They
//! are real, and each has a lollipop of its own elsewhere. Which strays are met depends on the pruning.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};

use super::children::{Children, Viable};
use super::demand::Demand;
use super::packed::{self, Packed};
use super::{Growth, Layer, Step};
use crate::Control;
use crate::engines::bitset::{Block, Graph, Nodes};
use crate::formulas::river::Pruning;

/// One step of the path from the root of a search to the node at which it stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Branch {
    /// The child that was being searched. Those before it are done.
    pub(super) layer: Layer,
    /// Whether the parent's children on the cycle were viable. That was judged by the threshold of the time.
    pub(super) cycle: bool,
}

impl Branch {
    /// The kinds of children that the parent has left.
    pub(super) fn viable(self) -> Viable {
        Viable { stem: matches!(self.layer, Layer::Stem(_)), cycle: self.cycle }
    }
}

/// Breaks with the path to the first node that is not done.
type Searched = ControlFlow<Vec<Branch>>;

/// Takes the trips and the allowed nodes of a finding, and returns the threshold from then on.
pub(super) type Finder<'a, N> = &'a mut dyn FnMut(u32, N) -> u32;

pub(crate) struct Exhaust<'a, N: Nodes> {
    graph: &'a Graph<N>,
    control: &'a Control,
    pruning: Pruning,
    /// Only instances of at least this many trips are wanted.
    threshold: u32,
    found: Finder<'a, N>,
    packed: Packed<'a, N::Block>,
    visited: u64,
    /// The nodes of a look ahead that was cut short. They are counted when it is done again.
    abandoned: u64,
}

impl<'a, N: Nodes> Exhaust<'a, N> {
    /// A search by `lollipop-1`. The beam's findings and work, which certificates replay, depend on that.
    pub fn new(graph: &'a Graph<N>, control: &'a Control, threshold: u32, found: Finder<'a, N>) -> Self {
        Self::with_pruning(Pruning::Lollipop1, graph, control, threshold, found)
    }

    pub fn with_pruning(
        pruning: Pruning,
        graph: &'a Graph<N>,
        control: &'a Control,
        threshold: u32,
        found: Finder<'a, N>,
    ) -> Self {
        let packed = Packed::new(pruning, control);
        Self { graph, control, pruning, threshold, found, packed, visited: 0, abandoned: 0 }
    }

    /// Lets only `control` cut a look ahead short. The search's own control then stops it between two nodes.
    pub fn looking_ahead_until(self, control: &'a Control) -> Self {
        Self { packed: Packed::new(self.pruning, control), ..self }
    }

    /// Nodes of the search tree visited so far.
    pub fn visited(&self) -> u64 {
        self.visited + self.packed.visited() - self.abandoned
    }

    /// Searches below `growth`. Breaks if the caller asks to stop.
    pub fn search(&mut self, growth: &mut Growth<N>, children: Children) -> ControlFlow<()> {
        self.explore(growth, children).map_break(drop)
    }

    /// Searches what is left below `growth` of a search that stopped at the end of `path`.
    pub fn resume(&mut self, growth: &mut Growth<N>, children: Children, path: &[Branch]) -> Searched {
        let Some((&branch, below)) = path.split_first() else { return self.explore(growth, children) };
        self.narrow(growth);
        let viable = branch.viable();
        growth.try_each_child(self.graph, viable, |layer| match layer.cmp(&branch.layer) {
            Ordering::Less => Continue(()),
            Ordering::Equal => self.descend(growth, Branch { layer, cycle: viable.cycle }, below),
            Ordering::Greater => self.descend(growth, Branch { layer, cycle: viable.cycle }, &[]),
        })
    }

    fn explore(&mut self, growth: &mut Growth<N>, children: Children) -> Searched {
        N::Block::enter(
            #[inline(always)]
            || {
                let before = self.visited();
                let viable = self.prune(growth).among(children);
                if self.packed.was_stopped() {
                    self.abandoned = self.visited() - before;
                    return Break(Vec::new());
                }
                growth.try_each_child(self.graph, viable, |layer| {
                    self.descend(growth, Branch { layer, cycle: viable.cycle }, &[])
                })
            },
        )
    }

    /// Searches one child, from the end of the path `below` it.
    #[inline(never)]
    fn descend(&mut self, parent: &Growth<N>, branch: Branch, below: &[Branch]) -> Searched {
        // Every search visits a node before it stops, so one that is resumed gets further.
        if self.visited > 0 && self.control.stopped() {
            return Break(vec![branch]);
        }
        let mut growth = *parent;
        match growth.push(self.graph, branch.layer) {
            Step::Open => {
                let searched = self.resume(&mut growth, Children::All, below);
                return searched.map_break(|path| [vec![branch], path].concat());
            }
            Step::Closed { trips } if trips >= self.threshold => {
                self.threshold = (self.found)(trips, growth.allowed)
            }
            Step::Closed { .. } | Step::Broken => {}
        }
        Continue(())
    }

    /// Narrows the usable nodes, and says which children can reach the threshold.
    #[inline(never)]
    pub(super) fn prune(&mut self, growth: &mut Growth<N>) -> Viable {
        N::Block::enter(
            #[inline(always)]
            || {
                self.visited += 1;
                let demand = Demand::new(self.threshold, growth.depth, self.graph.cycle_layers());
                // Narrowing is dear and only lowers the count, so count before it as well as after.
                if self.count(growth, demand) == Viable::NEITHER {
                    return Viable::NEITHER;
                }
                let owed = self.narrow(growth);
                let mut viable = self.count(growth, demand);
                if self.pruning == Pruning::Lollipop3 && viable != Viable::NEITHER {
                    let room = growth.room_by_shares(self.graph) as u32;
                    viable.stem &= room >= demand.if_stem();
                    viable.cycle &= room >= demand.if_cycle();
                }
                if viable == Viable::NEITHER || !growth.can_pay(owed) {
                    return Viable::NEITHER;
                }
                if growth.usable.len() > packed::MOST_NODES {
                    let needed = demand.if_cycle() as usize;
                    return Viable {
                        cycle: viable.cycle && growth.cycle_can_hold(self.graph, needed),
                        ..viable
                    };
                }
                if self.packed.may_complete(self.graph, growth, owed, demand) {
                    viable
                } else {
                    Viable::NEITHER
                }
            },
        )
    }

    /// Drops usable nodes, and returns those that are owed.
    #[inline(always)]
    pub(super) fn narrow(&self, growth: &mut Growth<N>) -> N {
        let owed = match self.pruning {
            Pruning::Lollipop1 => N::empty(),
            Pruning::Lollipop2 | Pruning::Lollipop3 => growth.drop_bypasses(self.graph),
        };
        growth.peel(self.graph, usize::MAX);
        owed
    }

    /// Sets the later nodes against the demand.
    #[inline(always)]
    fn count(&self, growth: &Growth<N>, demand: Demand) -> Viable {
        let room = N::one_copy(
            #[inline(always)]
            || match self.pruning {
                Pruning::Lollipop1 => growth.later().len(),
                Pruning::Lollipop2 | Pruning::Lollipop3 => {
                    growth.later().len().min(growth.twice_the_large(self.graph))
                }
            },
        ) as u32;
        let on_stem = matches!(growth.last, Layer::Stem(_));
        Viable { stem: on_stem && room >= demand.if_stem(), cycle: room >= demand.if_cycle() }
    }
}

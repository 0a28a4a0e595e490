//! The layers that can come next on a lollipop, up to renaming the people and exchanging the two branches.

use std::ops::ControlFlow::{self, Continue};

use super::{Growth, Layer};
use crate::engines::bitset::{Graph, Nodes};
use crate::formulas::river::Units;
use crate::rules::river::Group;
use crate::rules::river::renaming::Classes;

/// Which children of a node to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Children {
    All,
    /// Only those that leave the stem here.
    Forks,
}

impl Children {
    /// Those of its root that belong to a unit.
    pub(super) fn of_unit(units: &Units, unit: usize) -> Self {
        if units.prefixes[unit].len() == units.depth { Self::All } else { Self::Forks }
    }
}

/// The kinds of next layer that may still reach the threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Viable {
    pub stem: bool,
    pub cycle: bool,
}

impl Viable {
    pub const NEITHER: Self = Self { stem: false, cycle: false };

    #[inline(always)]
    pub fn among(self, children: Children) -> Self {
        Self { stem: self.stem && children == Children::All, ..self }
    }
}

impl<N: Nodes> Growth<N> {
    /// Calls `visit` with each child of a viable kind, in the order of [`Layer`], until it breaks.
    #[inline(always)]
    pub(super) fn try_each_child<T>(
        &self,
        graph: &Graph<N>,
        viable: Viable,
        mut visit: impl FnMut(Layer) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        if viable.stem {
            self.try_each_stem(graph, &mut visit)?;
        }
        if viable.cycle {
            self.try_each_cycle(graph, &mut visit)?;
        }
        Continue(())
    }

    /// Calls `visit` with each way to continue the stem.
    #[inline(always)]
    pub fn for_each_stem(&self, graph: &Graph<N>, mut visit: impl FnMut(Layer)) {
        let _: ControlFlow<()> = self.try_each_stem(
            graph,
            #[inline(always)]
            |layer| {
                visit(layer);
                Continue(())
            },
        );
    }

    /// Calls `visit` with each way to continue the stem, until it breaks.
    #[inline(always)]
    pub(super) fn try_each_stem<T>(
        &self,
        graph: &Graph<N>,
        mut visit: impl FnMut(Layer) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        if let Layer::Stem(head) = self.last {
            for node in (self.usable & graph.neighbours(head)).iter() {
                if sorted(self.classes, node) {
                    visit(Layer::Stem(node))?;
                }
            }
        }
        Continue(())
    }

    /// Calls `visit` with each way to start or continue the cycle, until it breaks.
    #[inline(always)]
    pub(super) fn try_each_cycle<T>(
        &self,
        graph: &Graph<N>,
        mut visit: impl FnMut(Layer) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let [firsts, seconds] = self.without_joins(graph);
        for first in firsts.iter().filter(|&first| sorted(self.classes, first)) {
            let classes = self.classes.after(first);
            for second in seconds.iter() {
                if first != second && sorted(classes, second) && !self.mirrored(first, second) {
                    visit(Layer::Cycle(first, second))?;
                }
            }
        }
        Continue(())
    }

    /// **Rule.** The nodes that can follow each head. On the cycle, none is beside both heads.
    ///
    /// Walking back from the last layer, the branches would join at such a node, on a shorter cycle.
    #[inline(always)]
    fn without_joins(&self, graph: &Graph<N>) -> [N; 2] {
        let [left, right] = self.last.heads();
        let firsts = self.usable & graph.neighbours(left);
        let seconds = self.usable & graph.neighbours(right);
        match self.last {
            Layer::Stem(_) => [firsts, seconds],
            Layer::Cycle(..) => [firsts - seconds, seconds - firsts],
        }
    }

    /// **Rule.** Once all people are told apart, a fork is taken with its lesser node first only.
    ///
    /// Exchanging the branches gives the same instance. While some people are alike, the exchanged
    /// lollipop may not be sorted, so both orders are taken.
    #[inline(always)]
    fn mirrored(&self, first: Group, second: Group) -> bool {
        matches!(self.last, Layer::Stem(_)) && self.classes.all_told_apart() && first > second
    }
}

/// **Rule.** Only sorted nodes are taken.
///
/// Renaming people within their classes sorts any node, and leaves the nodes before it as they are.
#[inline(always)]
fn sorted(classes: Classes, node: Group) -> bool {
    classes.is_sorted(node)
}

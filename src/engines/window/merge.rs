//! Making several changes at once. Each was found with the rest of the crossing as it was, so together they
//! may make a shortcut; what is merged has none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Context;
use super::crossing::Crossing;
use super::segment::Change;

/// Makes as many of `changes` as it can, and keeps just those, the greatest gain first.
/// Returns its cost.
pub(super) fn merge(crossing: &mut Crossing, changes: &mut Vec<Change>, context: &Context) -> u64 {
    keep_apart(changes, context);
    let mut cost = 0;
    while !changes.is_empty() {
        let nodes = crossing.rerouted(changes.iter().map(|change| (change.cut, &change.route[..])));
        let merged = Crossing::new(nodes, context.graph);
        if changes.len() == 1 || merged.is_shortest(context, &mut cost) {
            *crossing = merged;
            break;
        }
        changes.truncate(changes.len() / 2);
    }
    cost
}

/// Keeps changes that neither overlap nor touch each other. A step down stays only if there is no step up.
fn keep_apart(changes: &mut Vec<Change>, context: &Context) {
    // Steps up come first, then steps down, and sideways moves last.
    changes.sort_by_key(|change| (change.cut.gain == 0, Reverse(change.cut.gain)));
    let graph = context.graph;
    let mut kept_cuts = Vec::new();
    let mut kept_nodes = FxHashSet::default();
    changes.retain(|Change { cut, route, .. }| {
        let overlaps = || kept_cuts.iter().any(|&other| cut.overlaps(other));
        let touches =
            |&node| kept_nodes.contains(&node) || graph.of(node).iter().any(|next| kept_nodes.contains(next));
        let is_first = kept_cuts.is_empty();
        if !is_first && (cut.gain < 0 || overlaps() || route.iter().any(touches)) {
            return false;
        }
        kept_cuts.push(*cut);
        kept_nodes.extend(route.iter().flat_map(|&node| [node, graph.complement(node)]));
        true
    });
}

//! Making several changes at once. Each was found with the rest of the crossing as it was, so together they
//! may make a shortcut; what is merged has none.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Setting;
use super::crossing::Crossing;
use super::stretch::Change;

/// Makes as many of `changes` as it can, and keeps just those, the greatest gain first.
/// Returns the looks at a neighbour that it took.
pub(super) fn merge(crossing: &mut Crossing, changes: &mut Vec<Change>, setting: &Setting) -> u64 {
    keep_apart(changes, setting);
    let mut looks = 0;
    while !changes.is_empty() {
        let nodes = crossing.rerouted(changes.iter().map(|change| (change.cut, &change.route[..])));
        let merged = Crossing::new(nodes, setting.graph);
        if changes.len() == 1 || merged.is_shortest(setting, &mut looks) {
            *crossing = merged;
            break;
        }
        changes.truncate(changes.len() / 2);
    }
    looks
}

/// Keeps changes that neither overlap nor touch each other. A step down stays only if there is no step up.
fn keep_apart(changes: &mut Vec<Change>, setting: &Setting) {
    changes.sort_by_key(|change| (change.cut.gain == 0, Reverse(change.cut.gain)));
    let (graph, mut cuts, mut taken) = (setting.graph, Vec::new(), FxHashSet::default());
    changes.retain(|Change { cut, route, .. }| {
        let touches = |&node| taken.contains(&node) || graph.of(node).iter().any(|next| taken.contains(next));
        let apart = || !cuts.iter().any(|&other| cut.overlaps(other)) && !route.iter().any(touches);
        let kept = cuts.is_empty() || cut.gain >= 0 && apart();
        if kept {
            cuts.push(*cut);
            taken.extend(route.iter().flat_map(|&node| [node, graph.complement(node)]));
        }
        kept
    });
}

//! The nodes that each free position can hold. Most windows end here, with a position that has none.

use rand::prelude::*;

use super::labels::Labels;
use crate::base::random::{Random, mix};
use crate::formulas::river::window::Window;
use crate::rules::river::Group;

/// What a window is to hold.
pub(super) struct Request<'a> {
    /// The old route, with the kept node at each end.
    pub old: &'a [Group],
    /// The position of the first free slot, and how many there are.
    pub first: u32,
    pub slots: usize,
    /// A node that the new route must avoid.
    pub banned: Option<Group>,
    /// A slot with more candidates than this keeps those nearest the old route.
    pub most_per_slot: usize,
}

/// The window in which every candidate fits its position, and lies on a walk of candidates from end to end.
/// `None` if some position has no candidate.
pub(super) fn sweep(labels: &mut Labels, request: &Request, random: &mut Random) -> Option<Window> {
    let mut window = sweep_backward(labels, request, random)?;
    let mut steps = Vec::new();
    let mut reached = vec![Reached { node: request.old[0], only_from: None }];
    for slot in &mut window.slots {
        labels.cost += (slot.len() * reached.len()) as u64;
        for before in &reached {
            for &node in slot.iter() {
                if labels.graph.adjacent(before.node, node) && before.may_go_to(node) {
                    steps.push(Step { to: node, from: before.node });
                }
            }
        }
        reached = gather(&mut steps)?;
        *slot = reached.iter().map(|found| found.node).collect();
        slot.shuffle(random);
    }
    Some(window)
}

/// The window whose candidates fit their positions, and lead on to the kept node at the end.
fn sweep_backward(labels: &mut Labels, request: &Request, random: &mut Random) -> Option<Window> {
    let Request { old, first, slots, banned, most_per_slot } = *request;
    let graph = labels.graph;
    let mut window = Window { people: graph.people(), trips: labels.trips, first, slots: Vec::new() };
    let mut steps = Vec::new();
    let mut reached = vec![Reached { node: old[old.len() - 1], only_from: None }];
    for slot in (0..slots).rev() {
        let arrival = window.arrival(slot);
        for after in &reached {
            let neighbours = graph.of(after.node);
            labels.cost += neighbours.len() as u64;
            for &node in neighbours {
                if labels.fits(node, arrival) && after.may_go_to(node) && Some(node) != banned {
                    steps.push(Step { to: node, from: after.node });
                }
            }
        }
        reached = gather(&mut steps)?;
        if reached.len() > most_per_slot {
            // The node that is as far along the old route as this slot is along the new one.
            let old_node = old[(slot + 1) * (old.len() - 1) / (slots + 1)];
            let salt = random.next_u64();
            reached.sort_by_cached_key(|found| {
                let tie_break = mix(salt ^ found.node.index() as u64);
                (split_distance(found.node, old_node, window.people), tie_break)
            });
            reached.truncate(most_per_slot);
        }
        window.slots.push(reached.iter().map(|found| found.node).collect());
    }
    window.slots.reverse();
    Some(window)
}

struct Step {
    to: Group,
    from: Group,
}

/// A node that a sweep has come to. A shortest crossing never steps straight back.
struct Reached {
    node: Group,
    only_from: Option<Group>,
}

impl Reached {
    fn may_go_to(&self, next: Group) -> bool {
        self.only_from != Some(next)
    }
}

/// Empties `steps`, and gives the nodes that they come to. `None` if there are none.
fn gather(steps: &mut Vec<Step>) -> Option<Vec<Reached>> {
    steps.sort_unstable_by_key(|step| step.to);
    let merge = |to_one_node: &[Step]| Reached {
        node: to_one_node[0].to,
        only_from: (to_one_node.len() == 1).then_some(to_one_node[0].from),
    };
    let reached: Vec<_> = steps.chunk_by(|first, second| first.to == second.to).map(merge).collect();
    steps.clear();
    (!reached.is_empty()).then_some(reached)
}

/// How many people must change banks to turn the split of one node into that of the other.
fn split_distance(first: Group, second: Group, people: usize) -> usize {
    let differ = (first ^ second).len();
    differ.min(people - differ)
}

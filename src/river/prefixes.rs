//! Canonical path prefixes: how both kinds of proof cut their work into units.
//!
//! Stored ledgers number their units by the order produced here, so it is frozen under a golden hash.

use super::renaming::Classes;
use super::{Boat, Group, Instance, River, State};

/// The first nodes of a crossing in the folded graph, "everyone" left out.
///
/// Each node is sorted (see [`Classes`]). With only the prefix's own splits allowed, its last node is no
/// nearer the start than the prefix is long, and no crossing exists that is as short as twice the prefix.
/// The first half of a shortest crossing, suitably renamed, passes both tests at every length.
pub(crate) type Prefix = Vec<Group>;

/// The prefixes that are one node longer than `prefix`.
pub(crate) fn extensions(people: usize, boat: &Boat, prefix: &[Group]) -> Vec<Prefix> {
    let everyone = Group::everyone(people);
    let classes = prefix.iter().fold(Classes::one(people), |classes, &node| classes.after(node));
    let head = prefix.last().copied().unwrap_or(everyone);
    let sorted = boat.neighbours(people, head).into_iter().filter(|&node| classes.is_sorted(node));
    let longer = sorted.map(|node| [prefix, &[node]].concat());
    longer.filter(|longer| starts_a_shortest_crossing(people, boat, longer)).collect()
}

fn starts_a_shortest_crossing(people: usize, boat: &Boat, prefix: &[Group]) -> bool {
    let everyone = Group::everyone(people);
    let instance = Instance::allowing(people, prefix.iter().copied().chain([everyone]));
    let distances = River { instance, boat: boat.clone() }.distances();
    let end = prefix.iter().fold(State::START, |state, &node| state.after(node & state.with_boat(people)));
    let length = prefix.len() as u32;
    distances.to(end) == Some(length)
        && distances.to(State::goal(people)).is_none_or(|trips| trips > 2 * length)
}

/// The prefixes of each length from 0, for as long as there are any.
pub(crate) fn by_length(people: usize, boat: &Boat) -> impl Iterator<Item = Vec<Prefix>> {
    let mut level: Option<Vec<Prefix>> = None;
    std::iter::from_fn(move || {
        let next = match &level {
            None => vec![Prefix::new()],
            Some(shorter) => shorter.iter().flat_map(|prefix| extensions(people, boat, prefix)).collect(),
        };
        Some(level.insert(next).clone()).filter(|next| !next.is_empty())
    })
}

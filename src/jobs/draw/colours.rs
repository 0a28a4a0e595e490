//! A colour for each kind. Those who belong together share one, so that they look like a team.

use itertools::Itertools;

use crate::rules::scenario::Scenario;

/// Dark enough for white text.
const COLOURS: [&str; 10] = [
    "#1d4ed8", "#b91c1c", "#15803d", "#7e22ce", "#b45309", "#0e7490", "#be185d", "#4d7c0f", "#475569",
    "#78350f",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Team<'a> {
    /// The smallest group that has this kind and another, but not everyone.
    Group(usize),
    /// Those in no such group whose names differ only by a closing number, as "Wife 1" and "Wife 2" do.
    Name(&'a str),
}

pub(super) fn colours(scenario: &Scenario) -> Vec<&'static str> {
    let stem = |name| str::trim_end_matches(name, |c: char| c.is_ascii_digit());
    let mut teams = scenario
        .kinds()
        .iter()
        .map(|name| Team::Name(Some(stem(name)).filter(|stem| !stem.is_empty()).unwrap_or(name)))
        .collect_vec();
    let groups =
        scenario.members.iter().enumerate().filter(|(_, kinds)| (2..teams.len()).contains(&kinds.len()));
    for (group, kinds) in groups.sorted_by_key(|&(group, kinds)| (kinds.len(), group)).rev() {
        kinds.iter().for_each(|kind| teams[kind] = Team::Group(group));
    }
    let colour_of: rustc_hash::FxHashMap<_, _> =
        teams.iter().unique().zip(COLOURS.into_iter().cycle()).collect();
    teams.iter().map(|team| colour_of[team]).collect()
}

//! The versions of the pruning against each other, unit by unit, and their frozen node counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use itertools::iproduct;
use rand::prelude::*;
use serde::Deserialize;

use super::{BOTH, enumeration, units_of};
use crate::Control;
use crate::base::random::{self, Random};
use crate::engines::bitset::Size;
use crate::engines::lollipop::{Enumeration, PartlySearched, Stop, Subtree};
use crate::formulas::river::{Findings, Pruning, Units};
use crate::rules::river::prefixes::{self, Prefix};

fn findings(enumeration: Enumeration, units: &Units, chosen: impl Iterator<Item = usize>) -> Vec<Findings> {
    let control = Control::default();
    let search = enumeration.unit_search(units);
    chosen.map(|unit| search.whole(unit, &control).expect("nothing stops it")).collect()
}

/// A line of a stored ledger.
#[derive(Deserialize)]
struct Stored {
    unit: usize,
    trips: Option<u32>,
    #[serde(default)]
    instances: BTreeSet<String>,
}

#[test]
fn the_later_versions_find_what_the_ledgers_for_8_people_record() {
    for ((boat, threshold, stride), &pruning) in
        iproduct!([(2, 81, 500), (3, 45, 20), (4, 31, 50)], &Pruning::ALL[1..])
    {
        let path = format!("{}/results/people-8-boat-{boat}/ledger.jsonl", env!("CARGO_MANIFEST_DIR"));
        let ledger = std::fs::read_to_string(path).unwrap();
        let stored = ledger.lines().skip(1).map(|line| serde_json::from_str::<Stored>(line).unwrap());
        let sample: Vec<_> = stored.filter(|line| line.trips.is_some() || line.unit % stride == 0).collect();
        assert!(sample.iter().any(|line| line.trips == Some(threshold)));

        let size = Size::new(8, boat).unwrap();
        let chosen = sample.iter().map(|line| line.unit);
        let found = findings(enumeration(size, threshold, pruning), &units_of(size), chosen);
        for (found, line) in found.into_iter().zip(sample) {
            assert_eq!((found.trips, found.instances), (line.trips, line.instances), "unit {}", line.unit);
        }
    }
}

/// A random stem of `depth` nodes, unless it meets a dead end.
fn random_stem(size: Size, depth: usize, random: &mut Random) -> Option<Prefix> {
    (0..depth).try_fold(Prefix::new(), |stem, _| {
        prefixes::extensions(size.people, &size.plain_boat(), &stem).choose(random).cloned()
    })
}

/// At the threshold of a proof nearly every unit is empty. From 3 trips, each gives its own optimum.
#[test]
fn the_versions_agree_on_the_best_completions_of_random_stems() {
    for (people, boat, depth, count) in
        [(8, 2, 12, 80), (8, 3, 6, 60), (8, 4, 5, 60), (9, 3, 13, 40), (9, 4, 9, 40)]
    {
        let (size, mut random) = (Size::new(people, boat).unwrap(), random::stream(1, boat as u64));
        let stems = std::iter::repeat_with(|| random_stem(size, depth, &mut random));
        let units = Units { prefixes: stems.flatten().take(count).collect(), depth };
        let [first, second, third] = [Pruning::Lollipop1, Pruning::Lollipop2, Pruning::Lollipop3]
            .map(|pruning| findings(enumeration(size, 3, pruning), &units, 0..count));
        assert!(first.iter().filter(|found| found.trips.is_some()).count() >= count / 4, "{size:?}");
        for (unit, stem) in units.prefixes.iter().enumerate() {
            let [first, second, third] =
                [&first, &second, &third].map(|found| (found[unit].trips, &found[unit].instances));
            assert_eq!([first, first], [second, third], "{size:?}, {stem:?}");
        }
    }
}

/// Ledgers record node counts and audits compare them. So a change to these takes a new name.
#[test]
fn node_counts_are_frozen_on_both_kinds_of_instructions() {
    // People, boat, threshold, the step between the units searched, and the nodes under each version.
    let frozen = [
        (6, 2, 19, 1, [34_013, 34_049, 34_034]),
        (7, 2, 37, 1, [581_144, 357_262, 337_918]),
        (7, 3, 17, 1, [69_019, 65_602, 65_547]),
        (8, 2, 81, 3001, [2_139_714, 181_777, 155_350]),
        (8, 3, 45, 50, [733_170, 275_119, 273_435]),
    ];
    for (people, boat, threshold, stride, nodes) in frozen {
        let size = Size::new(people, boat).unwrap();
        let units = units_of(size);
        for (instructions, version) in iproduct!(BOTH, 0..Pruning::ALL.len()) {
            let enumeration = Enumeration { size, threshold, pruning: Pruning::ALL[version], instructions };
            let found = findings(enumeration, &units, (0..units.prefixes.len()).rev().step_by(stride));
            let total: u64 = found.iter().map(|found| found.nodes).sum();
            assert_eq!(total, nodes[version], "{enumeration:?}");
        }
    }
}

/// None of these searches would ever end by itself.
#[test]
fn a_search_past_all_hope_ends_at_the_limit_and_reports_nothing() {
    let whole = Units { prefixes: vec![Prefix::new()], depth: 0 };
    for ((people, boat, threshold), &pruning) in
        iproduct!([(12, 7, 3), (12, 2, 3), (12, 2, 901), (10, 5, 99)], Pruning::ALL)
    {
        let control = Control::default().with_threads(1).with_time(Duration::from_millis(300));
        let enumeration = enumeration(Size::new(people, boat).unwrap(), threshold, pruning);
        let found = control.in_pool(|| Ok(enumeration.unit_search(&whole).whole(0, &control)));
        assert_eq!(found.unwrap(), None, "{enumeration:?}");
    }
}

/// A search that is stopped from the start visits one node, and so pauses at every node in turn.
#[test]
fn a_unit_that_is_paused_at_every_node_gives_the_same_record() {
    let (stopped, running) = (Control::default(), Control::default());
    stopped.interrupt();
    // From 3 trips the threshold rises within a unit. From 81, some look aheads are long enough to be cut short.
    let (mut pauses, mut abandoned) = (0, 0);
    for ((people, boat, threshold, stride), &pruning) in
        iproduct!([(6, 2, 3, 1), (7, 2, 3, 97), (7, 3, 17, 5), (8, 2, 81, 7001)], Pruning::ALL)
    {
        let size = Size::new(people, boat).unwrap();
        let units = units_of(size);
        let search = enumeration(size, threshold, pruning).unit_search(&units);
        for unit in (0..units.prefixes.len()).rev().step_by(stride) {
            let (mut searched, mut at_once) = (PartlySearched::default(), &stopped);
            let found = loop {
                match search.resume(unit, searched.clone(), Stop { between_nodes: &stopped, at_once }) {
                    Continue(found) => break found,
                    Break(paused) => {
                        let was_abandoned = paused.nodes == searched.nodes;
                        assert!(!was_abandoned || at_once.stopped());
                        at_once = if was_abandoned { &running } else { &stopped };
                        abandoned += u32::from(was_abandoned);
                        pauses += 1;
                        searched = paused;
                    }
                }
            };
            assert_eq!(Some(found), search.whole(unit, &running), "unit {unit} of {size:?}, {pruning:?}");
        }
    }
    assert!(pauses > 10_000 && abandoned > 0, "{pauses}, {abandoned}");
}

fn estimated_nodes(enumeration: Enumeration, subtrees: &[Subtree]) -> f64 {
    let costs = enumeration.costs(subtrees, 1, &Control::default()).unwrap();
    costs.iter().map(|cost| cost.nodes).sum::<f64>() / costs.len() as f64
}

/// The counts are those of whole runs: `results/people-9-boat-4` has the first.
#[test]
fn the_estimate_is_within_a_factor_of_2_of_the_count() {
    for (people, boat, threshold, counted) in [(9, 4, 113, 5.4e8), (8, 2, 81, 3.7e9)] {
        let enumeration = enumeration(Size::new(people, boat).unwrap(), threshold, Pruning::Lollipop2);
        let rough = enumeration.rough_cost(&[Subtree::WHOLE], 1, &Control::default()).unwrap().nodes;
        assert!((0.5..2.0).contains(&(rough / counted)), "{rough} for {counted}");
    }
}

#[test]
fn the_estimate_of_a_paused_unit_is_of_what_is_left() {
    let size = Size::new(7, 2).unwrap();
    let (whole, stopped) = (Units { prefixes: vec![Prefix::new()], depth: 0 }, Control::default());
    stopped.interrupt();
    let enumeration = enumeration(size, 39, Pruning::Lollipop2);
    let (search, running) = (enumeration.unit_search(&whole), Control::default());
    let nodes = search.whole(0, &running).unwrap().nodes;
    let mut searched = PartlySearched::default();
    for tenths in [0, 5, 9] {
        while searched.nodes < nodes * tenths / 10 {
            let stop = Stop { between_nodes: &stopped, at_once: &running };
            searched = search.resume(0, searched, stop).break_value().unwrap();
        }
        let estimated = estimated_nodes(enumeration, &[Subtree::left_of(&whole, 0, Some(&searched))]);
        let left = (nodes - searched.nodes) as f64;
        assert!((0.8..1.25).contains(&(estimated / left)), "{estimated} for {left}");
    }
}

/// The manual is the list that a sceptic works from, so it must name every function marked as a rule.
#[test]
fn the_manual_names_every_rule() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = std::fs::read_to_string(root.join("docs/enumeration.md")).unwrap();
    let mut rules = Vec::new();
    for folder in ["bitset", "lollipop", "lollipop/packed"] {
        let entries = root.join("src/engines").join(folder).read_dir().unwrap();
        for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            for marked in std::fs::read_to_string(path).unwrap().split("**Rule.**").skip(1) {
                let (_, signature) = marked.split_once("fn ").expect("a rule is a function");
                rules.extend(signature.split(['(', '<']).next().map(str::to_owned));
            }
        }
    }
    assert!(rules.len() > 20, "{rules:?}");
    rules.retain(|name| !manual.contains(&format!("`{name}`")));
    assert!(rules.is_empty(), "not in the manual: {rules:?}");
}

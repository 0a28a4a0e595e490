//! `solve` beside `search` in the same time, and the plot of their climbs.

use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use crate::plot::{self, Axis};
use crate::timing::Bench;

/// Each run gets twice the cap.
pub fn compare(bench: &Bench, plot: &Path) {
    let long = 2.0 * bench.cap;
    println!("\n| trips in {long} s, by seed | `search` | `solve` | `solve` ahead |\n|---|---|---|--:|");
    let mut lines = Vec::new();
    for people in [11, 12] {
        let [beam, both] = ["search", "solve"].map(|command| {
            (1..=bench.seeds).map(|seed| climb(bench, command, people, seed, long)).collect_vec()
        });
        let [by_beam, by_both] = [&beam, &both].map(|runs| runs.iter().map(|run| reached(run)).collect_vec());
        let ahead = by_beam.iter().zip(&by_both).filter(|(beam, both)| both > beam).count();
        let (by_beam, by_both) = (by_beam.iter().join(", "), by_both.iter().join(", "));
        println!("| {people} people | {by_beam} | {by_both} | {ahead} of {} |", bench.seeds);
        lines = vec![("beam".into(), beam[0].clone()), ("beam, then ladder".into(), both[0].clone())];
    }
    lines.push(("ladder, by SAT alone".into(), climb(bench, "solve --no-search", 12, 1, long)));
    let seconds =
        Axis { label: "seconds", ticks: vec![0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0], is_logarithmic: true };
    let ticks = (0..=6).map(|step| 200.0 * f64::from(step)).collect();
    let trips = Axis { label: "trips, for 12 people and seed 1", ticks, is_logarithmic: false };
    std::fs::write(plot, plot::svg(&seconds, &trips, &lines)).expect("the plot can be written");
}

/// The corners of the staircase of trips against seconds.
fn climb(bench: &Bench, command: &str, people: usize, seed: u64, seconds: f64) -> Vec<(f64, f64)> {
    let job =
        format!("{command} --people {people} --seed {seed} --time {seconds} --json --force --out c.json");
    let output = bench.tripbound(&job).output().expect("tripbound runs");
    let answer: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{job}: {output:?}"));
    let (mut corners, mut trips) = (Vec::new(), 0.0);
    for rung in answer["rungs"].as_array().into_iter().flatten() {
        let [time, more] = ["seconds", "trips"].map(|key| rung[key].as_f64().expect("a rung has numbers"));
        corners.extend([(time, trips), (time, more)]);
        trips = more;
    }
    corners.push((seconds, trips));
    corners
}

fn reached(corners: &[(f64, f64)]) -> f64 {
    corners[corners.len() - 1].1
}

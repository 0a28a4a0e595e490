//! The ladder of windows: SAT beside the depth-first search, and SAT alone.

use itertools::iproduct;

use crate::timing::{Bench, Timing};

/// An instance for 8 people that takes 53 trips.
const WEAK_START: &str = "--from 5efffa3dfee7edfdddb7f37efde7affb";

/// The long jobs get twice the cap of the others.
pub fn compare(bench: &Bench) {
    compare_steps(bench);
    let long = 2.0 * bench.cap;
    println!("\n| SAT alone, from 53 trips | seeds | reached | median | worst |\n|---|--:|--:|--:|--:|");
    for (target, seeds) in [(73, 2 * bench.seeds), (81, bench.seeds)] {
        let time = |seed| {
            let job = format!("solve --no-search {WEAK_START} --target {target} --seed {seed} --time {long}");
            Bench::time(&mut bench.tripbound(&format!("{job} --quiet --force --out c.json")), 0, 3)
        };
        let times: Vec<_> = (1..=seeds).map(time).collect();
        let reached = times.iter().filter(|time| time.arrived).count();
        let worst = *times.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("there is a seed");
        println!("| to {target} | {seeds} | {reached} | {} | {worst} |", Timing::median(times));
    }
}

/// Both steps get their candidates from the same sweep, so only the step differs.
fn compare_steps(bench: &Bench) {
    let jobs =
        [("8 people, 53 to 65", WEAK_START, 65), ("11 people, 19 to 251", "--from 0 --people 11", 251)];
    for ((name, start, target), window) in iproduct!(jobs, [10, 20, 30]) {
        let job = format!("solve {start} --target {target} --window {window}");
        let [sat, search] =
            ["sat", "search"].map(|step| bench.median(&format!("{job} --window-step {step}")));
        Timing::print_row(&format!("SAT / depth first, windows up to {window}: {name}"), sat, search);
    }
}

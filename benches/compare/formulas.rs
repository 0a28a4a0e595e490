//! The plain formula beside the folded one in a stand-alone CaDiCaL, and beside our whole job.

use std::path::Path;
use std::process::Command;

use crate::timing::{Bench, Timing};

pub fn compare(bench: &Bench, cadical: &Path) {
    println!(
        "\n| question | plain: variables, clauses | folded | plain: time | folded | ratio | tripbound | ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (people, trips, finds) in [(5, 9, true), (5, 11, false), (6, 19, true), (6, 21, false), (7, 29, true)]
    {
        let solve = |encoding: &str| {
            let export = format!(
                "export --people {people} --trips {trips} --encoding {encoding} --out f.cnf --force --json"
            );
            let printed = bench.tripbound(&export).output().expect("tripbound runs").stdout;
            let size: serde_json::Value = serde_json::from_slice(&printed).expect("export prints JSON");
            let run = |seed| {
                let mut command = Command::new(cadical);
                command.args(["-q", "-n", &format!("--seed={seed}"), "-t", &bench.cap.ceil().to_string()]);
                Bench::time(command.arg(bench.scratch.path().join("f.cnf")), if finds { 10 } else { 20 }, 0)
            };
            // Once most seeds have reached the cap, the rest cannot move the median.
            let mut timings: Vec<Timing> = Vec::new();
            for seed in 1..=bench.seeds {
                let capped: Vec<_> = timings.iter().filter(|timing| !timing.arrived).collect();
                timings.push(if 2 * capped.len() as u64 > bench.seeds { *capped[0] } else { run(seed) });
            }
            (format!("{}, {}", size["variables"], size["clauses"]), Timing::median(timings))
        };
        let ((plain_size, plain), (folded_size, folded)) = (solve("plain"), solve("folded"));
        let (verb, job) = if finds { ("find", "solve") } else { ("refute", "prove") };
        let ours = bench.median(&format!("{job} --people {people} --target {trips}"));
        println!(
            "| {people} people: {verb} {trips} | {plain_size} | {folded_size} | {plain} | {folded} | {} | {ours} | {} |",
            plain.ratio(folded),
            plain.ratio(ours)
        );
    }
}

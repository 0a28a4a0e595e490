//! Generated puzzles, each run beside its target.

use std::process::Command;

use crate::timing::{Bench, Timing};

/// 200 MB. The long run is held to this much memory for its data, so it fails if it needs more.
const KIB: usize = 195_000;

pub fn measure(bench: &Bench) {
    println!("\n| generate | time | target |\n|---|--:|--:|");
    for (flags, target) in [
        ("--count 1000 --people 8 --min-trips 21 --threads 2", "5 s"),
        ("--count 1000 --people 8 --min-trips 21 --threads 1", ""),
        ("--count 1000 --people 8 --min-trips 21 --unsolvable 0.5 --threads 2", ""),
        ("--count 100 --people 8 --min-trips 29 --threads 2", ""),
        ("--count 100 --people 12 --min-trips 41 --threads 2", ""),
    ] {
        let run = |seed| {
            Bench::time(
                &mut bench.tripbound(&format!("generate {flags} --seed {seed} --time {}", bench.cap)),
                0,
                3,
            )
        };
        println!("| `{flags}` | {} | {target} |", Timing::median((1..=bench.seeds).map(run)));
    }
    let flags = "--count 100000 --people 8 --min-trips 21 --threads 2";
    let mut command = Command::new("sh");
    command.args([
        "-c",
        &format!("ulimit -d {KIB} && exec \"$0\" generate {flags}"),
        env!("CARGO_BIN_EXE_tripbound"),
    ]);
    println!("| `{flags}`, one run | {} | in 200 MB |\n", Bench::time(&mut command, 0, 3));
}

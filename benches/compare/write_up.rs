//! Against the final program of Thomas's write-up. Its source is built unchanged, beside `probe.cpp`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::timing::{Bench, Timing};

const TARGETS: [u32; 2] = [61, 73];
const SCORED_BY_US: u64 = 5_000_000;

pub fn compare(bench: &Bench, source: &Path, cap: f64) {
    let program = bench.scratch.path().join("write-up");
    let built = Command::new("g++")
        .args(["-O3", "-march=native", "-std=c++14", "-Wl,--wrap=time", "-finstrument-functions"])
        .args(["-finstrument-functions-exclude-file-list=/usr/,/include/,probe.cpp"])
        .args(["-finstrument-functions-exclude-function-list=next,main", "-o"])
        .args([&program, source, &Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare/probe.cpp")])
        .status();
    assert!(built.is_ok_and(|status| status.success()), "g++ could not build {}", source.display());

    let mut runs: Vec<Run> = Vec::new();
    for seed in 1..=bench.seeds {
        // Once most seeds have missed the last target, the rest cannot move its median, and stop at the first.
        let missed = runs.iter().filter(|run| !run.to_targets[1].arrived).count() as u64;
        runs.push(run(&program, seed, cap, TARGETS[usize::from(2 * missed <= bench.seeds)]));
    }
    for (index, target) in TARGETS.into_iter().enumerate() {
        let theirs = Timing::median(runs.iter().map(|run| run.to_targets[index]));
        let ours = bench.median(&format!("search --target {target}"));
        Timing::print_row(&format!("write-up / beam: time to {target} trips"), theirs, ours);
    }
    let theirs = Timing::median(runs.iter().map(|run| run.a_million_scored));
    let mut ours =
        bench.median(&format!("search --strategy grow-minimise --threads 1 --work {SCORED_BY_US}"));
    ours.seconds *= 1e6 / SCORED_BY_US as f64;
    Timing::print_row("write-up / `grow-minimise`, one thread: a million instances scored", theirs, ours);
}

struct Run {
    to_targets: [Timing; 2],
    a_million_scored: Timing,
}

fn run(program: &Path, seed: u64, cap: f64, enough: u32) -> Run {
    let started = Instant::now();
    let mut child = Command::new(program)
        .env("SEED", seed.to_string())
        .env("CAP", cap.ceil().to_string())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the program starts");
    let (mut to_targets, mut scored) = ([Timing { seconds: cap, arrived: false }; 2], 0.0);
    for line in BufReader::new(child.stdout.take().expect("piped")).lines().map_while(Result::ok) {
        let seconds = started.elapsed().as_secs_f64();
        if let Some(count) = line.strip_prefix("scored ") {
            scored = count.parse().expect("the probe prints a count");
        }
        let Ok(trips) = line.parse::<u32>() else { continue };
        if trips >= enough {
            Command::new("kill").args(["-ALRM", &child.id().to_string()]).status().expect("kill runs");
        }
        for (timing, target) in to_targets.iter_mut().zip(TARGETS) {
            if !timing.arrived && trips >= target {
                *timing = Timing { seconds, arrived: true };
            }
        }
    }
    assert!(child.wait().is_ok_and(|status| status.success()) && scored > 0.0, "the probe counted nothing");
    Run {
        to_targets,
        a_million_scored: Timing { seconds: started.elapsed().as_secs_f64() * 1e6 / scored, arrived: true },
    }
}

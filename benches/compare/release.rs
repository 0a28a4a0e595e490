//! This build against an earlier release, on jobs whose work does not depend on the clock.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::timing::{Bench, Timing};

/// `@` stands for the project's folder.
const JOBS: [&str; 14] = [
    "score 0 --people 16 --boat 4",
    "score kinds.toml",
    "score @/results/people-14-boat-2 --out scored.json --force",
    "search --target 81 --seed 3",
    "search --people 10 --work 300000",
    "solve --from 5efffa3dfee7edfdddb7f37efde7affb --no-search --target 71 --out solved.json --force",
    "solve --people 11 --work 3000000 --out solved.json --force",
    "prove --people 7 --boat 3 --out proof --force",
    "prove --audit 40 --seed 1 --out eight",
    "design --people 7 --rules 4",
    "verify @/results/people-7-boat-3 @/results/people-6-boat-2 @/results/people-16-boat-2",
    "export --people 8 --trips 83 --out formula.cnf --force",
    "beans --euler 20000000",
    "beans --sweep 6 --bowls 4",
];

/// A short job takes more turns than there are seeds, or its median would be mostly noise.
const LEAST_TIME_FOR_A_JOB: Duration = Duration::from_secs(15);

const KINDS: &str = "people = { Keeper = 20000, Lion = 20000 }\nboat = 4\n\
    [[rule]]\ngroup = \"Lion\"\nmust_not_outnumber = \"Keeper\"\nwhere = \"both\"";

/// The two programs take turns, so that a drift in the machine's speed falls on both.
pub fn compare(bench: &Bench, released: &Path) {
    let released = released.canonicalize().expect("the release's program is there");
    fs::write(bench.scratch.path().join("kinds.toml"), KINDS).expect("the scratch folder is writable");
    bench.copy_enumeration("eight");
    for job in JOBS {
        let time = |program: &Path| {
            let mut command = Command::new(program);
            command.args(job.split(' ').map(|word| word.replace('@', env!("CARGO_MANIFEST_DIR"))));
            Bench::time(command.arg("--quiet").current_dir(&bench.scratch), 0, 3)
        };
        let (mut now, mut before) = (Vec::new(), Vec::new());
        let started = Instant::now();
        while (now.len() as u64) < bench.seeds || started.elapsed() < LEAST_TIME_FOR_A_JOB {
            now.push(time(Path::new(env!("CARGO_BIN_EXE_tripbound"))));
            before.push(time(&released));
        }
        Timing::print_row(
            &format!("`{}`", job.replace("@/", "")),
            Timing::median(now),
            Timing::median(before),
        );
    }
}

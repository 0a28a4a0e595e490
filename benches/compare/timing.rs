//! Timing whole processes, where a run that reaches its cap gives only a lower bound.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fmt, fs};

use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub arrived: bool,
}

impl Timing {
    /// The middle one, or the lower of the middle two.
    pub fn median(timings: impl IntoIterator<Item = Self>) -> Self {
        let mut timings: Vec<_> = timings.into_iter().collect();
        timings.sort_by(|first, second| first.seconds.total_cmp(&second.seconds));
        timings[(timings.len() - 1) / 2]
    }

    pub fn ratio(self, other: Self) -> String {
        let ratio = self.seconds / other.seconds;
        let digits = if ratio < 20.0 { 2 } else { 0 };
        match (self.arrived, other.arrived) {
            (true, true) => format!("{ratio:.digits$}"),
            (false, true) => format!("> {ratio:.digits$}"),
            (true, false) => format!("< {ratio:.digits$}"),
            (false, false) => "unknown".into(),
        }
    }

    pub fn print_row(job: &str, first: Self, second: Self) {
        println!("| {job} | {first} | {second} | {} |", first.ratio(second));
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.arrived {
            true if self.seconds < 1.0 => write!(out, "{:.1} ms", self.seconds * 1000.0),
            true => write!(out, "{:.1} s", self.seconds),
            false => write!(out, "> {:.0} s", self.seconds),
        }
    }
}

pub struct Bench {
    pub seeds: u64,
    pub cap: f64,
    pub scratch: TempDir,
}

impl Bench {
    pub fn new(seeds: u64, cap: f64) -> Self {
        Self { seeds, cap, scratch: TempDir::new().expect("a temporary folder") }
    }

    pub fn tripbound(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tripbound"));
        command.args(arguments.split_whitespace()).current_dir(&self.scratch);
        command
    }

    /// Puts the stored enumeration for 8 people into the scratch folder, under `name`.
    pub fn copy_enumeration(&self, name: &str) {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("results/people-8-boat-2");
        let copy = self.scratch.path().join(name);
        fs::create_dir_all(&copy).expect("the scratch folder is writable");
        for file in ["ledger.jsonl", "certificate.json"] {
            fs::copy(stored.join(file), copy.join(file)).expect("the stored enumeration is there");
        }
    }

    /// Times a command that ends with the status `arrived`, or else with `capped`.
    pub fn time(command: &mut Command, arrived: i32, capped: i32) -> Timing {
        let started = Instant::now();
        let status =
            command.stdout(Stdio::null()).status().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let seconds = started.elapsed().as_secs_f64();
        assert!([Some(arrived), Some(capped)].contains(&status.code()), "{command:?} ended with {status}");
        Timing { seconds, arrived: status.code() == Some(arrived) }
    }

    /// The median time of a tripbound command over the seeds.
    pub fn median(&self, arguments: &str) -> Timing {
        let out = match arguments.split(' ').next() {
            Some("search") => "",
            _ if arguments.contains("--out") => "",
            Some("prove") => "--force --out proof",
            _ => "--force --out certificate.json",
        };
        Timing::median((1..=self.seeds).map(|seed| {
            let mut command =
                self.tripbound(&format!("{arguments} {out} --quiet --seed {seed} --time {}", self.cap));
            Self::time(&mut command, 0, 3)
        }))
    }
}

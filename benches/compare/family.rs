//! Outside solvers on the family of benchmarks: a table of their processor times, and a cactus plot.
//!
//! `benches/time-solver` makes each run and adds it to the log, so a run that the log has is not made again.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde::Deserialize;

use crate::plot::{self, Axis};
use crate::timing::{Bench, Timing};

const TIME_SOLVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/time-solver");
const LOG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/results/family-times.csv");

/// An object of `family.json`.
#[derive(Deserialize)]
struct Member {
    file: String,
    series: String,
    expected: String,
}

/// A row of the log.
#[derive(Deserialize)]
struct Logged {
    formula: String,
    solver: String,
    answer: String,
    seconds: f64,
}

/// Each of `solvers` is a command that takes the formula's file last. With a cap of 0, only the log is reported.
pub fn compare(bench: &Bench, solvers: &[String], plot: &Path) {
    let folder = bench.scratch.path().join("family");
    Bench::time(&mut bench.tripbound("export --family family"), 0, 0);
    let members: Vec<Member> =
        serde_json::from_slice(&fs::read(folder.join("family.json")).expect("it was written")).expect("JSON");
    for solver in solvers.iter().filter(|_| bench.cap > 0.0) {
        let mut command = Command::new(TIME_SOLVER);
        command.args([LOG, &bench.cap.ceil().to_string(), solver]).stdout(Stdio::from(std::io::stderr()));
        command.args(members.iter().map(|member| folder.join(&member.file)));
        assert!(command.status().expect("the script runs").success(), "{solver} answers or reaches its cap");
    }

    let log = csv::Reader::from_path(LOG).expect("the log is there");
    let log: Vec<Logged> = log.into_deserialize().try_collect().expect("the script wrote it");
    println!("\n| formula | series | answer | `{}` |", solvers.join("` | `"));
    println!("|---|---|---|{}", "--:|".repeat(solvers.len()));
    let mut rows = Vec::new();
    for member in &members {
        let row: Option<Vec<_>> = solvers.iter().map(|solver| timing(&log, member, solver)).collect();
        let Some(row) = row else { continue };
        println!(
            "| `{}` | {} | {} | {} |",
            member.name(),
            member.series,
            member.expected,
            row.iter().join(" | ")
        );
        rows.push(row);
    }
    fs::write(plot, cactus(solvers, &rows)).expect("the plot's folder exists");
}

impl Member {
    fn name(&self) -> &str {
        self.file.trim_end_matches(".cnf.xz")
    }
}

/// The solver's last run on a formula. An answer other than the expected one is a fault in the family or the solver.
fn timing(log: &[Logged], member: &Member, solver: &str) -> Option<Timing> {
    let run = log.iter().rfind(|run| run.formula == member.name() && run.solver == solver)?;
    let arrived = run.answer != "capped";
    assert!(!arrived || [&run.answer, "open"].contains(&&*member.expected), "{solver} on {}", member.file);
    Some(Timing { seconds: if arrived { run.seconds } else { run.seconds.floor() }, arrived })
}

/// `rows` has a timing for each of the `solvers`.
fn cactus(solvers: &[String], rows: &[Vec<Timing>]) -> String {
    let line = |(index, solver): (usize, &String)| {
        let solved = rows.iter().map(|row| row[index]).filter(|timing| timing.arrived);
        let times = solved.map(|timing| timing.seconds).sorted_by(f64::total_cmp);
        (solver.clone(), (1..).map(f64::from).zip(times).collect())
    };
    let across = Axis {
        label: "formulas solved",
        ticks: (0..=rows.len() as u32 / 5 + 1).map(|step| f64::from(5 * step)).collect(),
        is_logarithmic: false,
    };
    let longest = rows.iter().flatten().map(|timing| timing.seconds).fold(10.0, f64::max);
    let ticks = (0..).map(|power| 10f64.powi(power)).take_while(|tick| tick / 10.0 < longest).collect();
    let up = Axis { label: "processor seconds for one formula", ticks, is_logarithmic: true };
    plot::svg(&across, &up, &solvers.iter().enumerate().map(line).collect_vec())
}

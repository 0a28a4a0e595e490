//! Side-by-side timings from one run, as medians over seeds. `docs/performance.md` holds the last report.
//!
//! Every figure is the wall time of a whole process, so run it with nothing else going on.

mod formulas;
mod timing;
mod write_up;

use std::path::PathBuf;

use clap::Parser;

use timing::{Bench, Timing};

/// Compare tripbound with its peers and with itself
#[derive(Parser)]
struct Options {
    /// The C++ source of the write-up's final program, which is built with g++
    #[arg(long, value_name = "FILE")]
    write_up: Option<PathBuf>,
    /// A stand-alone CaDiCaL
    #[arg(long, value_name = "PROGRAM")]
    cadical: Option<PathBuf>,
    /// Seeds 1 to this
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// The seconds that one run may take
    #[arg(long, default_value_t = 60.0)]
    cap: f64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let bench = Bench::new(options.seeds, options.cap);
    println!("Medians over seeds 1 to {}, each run capped at {} s.\n", options.seeds, options.cap);
    println!("| job | first | second | first / second |\n|---|--:|--:|--:|");
    match &options.write_up {
        Some(source) => write_up::compare(&bench, source),
        None => eprintln!("Left out: the write-up's program. Give --write-up FILE."),
    }
    compare_own_settings(&bench);
    match &options.cadical {
        Some(program) => formulas::compare(&bench, program),
        None => eprintln!("Left out: stand-alone CaDiCaL. Give --cadical PROGRAM."),
    }
}

fn compare_own_settings(bench: &Bench) {
    let weak = "solve --from 5efffa3dfee7edfdddb7f37efde7affb --target 65";
    let shard = "prove --method enumerate --no-search --target 81 --shard 1/400";
    let solvers = ["--solver varisat", "--solver cadical"];
    let (vectors, threads) = (["--portable", ""], ["--threads 1", "--threads 2"]);
    for (job, command, settings) in [
        ("varisat / CaDiCaL: raise 53 trips to 65", weak, solvers),
        ("varisat / CaDiCaL: prove 6 people", "prove --people 6", solvers),
        ("varisat / CaDiCaL: prove 7 people, boat 3", "prove --people 7 --boat 3", solvers),
        ("portable / vector: beam to 79 trips", "search --target 79", vectors),
        ("portable / vector: 1/400 of the enumeration", shard, vectors),
        ("1 thread / 2 threads: beam to 79 trips", "search --target 79", threads),
        ("1 thread / 2 threads: 1/50 of the enumeration", &shard.replace("400", "50"), threads),
    ] {
        if settings != solvers || cfg!(feature = "cadical") {
            let [first, second] = settings.map(|setting| bench.median(&format!("{command} {setting}")));
            Timing::print_row(job, first, second);
        }
    }
}

//! Side-by-side timings from one run, as medians over seeds. `docs/performance.md` holds the last report.
//!
//! Every figure is the wall time of a whole process, so run it with nothing else going on.

mod design;
mod family;
mod formulas;
mod generate;
mod outside;
mod plans;
mod plot;
mod pruning;
mod puzzles;
mod race;
mod release;
mod timing;
mod window;
mod write_up;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use timing::{Bench, Timing};

/// Compare tripbound with its peers and with itself
#[derive(Parser)]
struct Options {
    /// Run only these parts [default: all whose peers are given]
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,
    /// The C++ source of the write-up's final program, which is built with g++
    #[arg(long, value_name = "FILE")]
    write_up: Option<PathBuf>,
    /// The `tripbound` of an earlier release
    #[arg(long, value_name = "PROGRAM")]
    release: Option<PathBuf>,
    /// A stand-alone CaDiCaL
    #[arg(long, value_name = "PROGRAM")]
    cadical: Option<PathBuf>,
    /// A command for `prove --solver`. May be repeated
    #[arg(long, value_name = "COMMAND")]
    prover: Vec<String>,
    /// A solver for the family, which takes the formula's file last. May be repeated
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<String>,
    /// Where the plots go
    #[arg(long, value_name = "DIR", default_value = "docs")]
    plots: PathBuf,
    /// Seeds 1 to this
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// The seconds that one run may take
    #[arg(long, default_value_t = 30.0)]
    cap: f64,
    /// The seconds that one run of the write-up's program may take
    #[arg(long, default_value_t = 130.0)]
    write_up_cap: f64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    WriteUp,
    Settings,
    Pruning,
    Formulas,
    Outside,
    Family,
    Puzzles,
    Plans,
    Window,
    Race,
    Design,
    Release,
    Generate,
}

fn main() {
    let options = Options::parse();
    let bench = Bench::new(options.seeds, options.cap);
    println!("Medians over seeds 1 to {}.\n", options.seeds);
    println!("| job | first | second | first / second |\n|---|--:|--:|--:|");
    for part in if options.only.is_empty() { Part::value_variants() } else { &options.only } {
        match (part, &options.write_up, &options.cadical) {
            (Part::WriteUp, Some(source), _) => write_up::compare(&bench, source, options.write_up_cap),
            (Part::WriteUp, None, _) => eprintln!("Left out: the write-up's program. Give --write-up FILE."),
            (Part::Design, ..) => design::measure(&bench),
            (Part::Release, ..) => match &options.release {
                Some(program) => release::compare(&bench, program),
                None => eprintln!("Left out: an earlier release. Give --release PROGRAM."),
            },
            (Part::Generate, ..) => generate::measure(&bench),
            (Part::Plans, ..) => plans::measure(&bench),
            (Part::Puzzles, ..) => puzzles::measure(&bench),
            (Part::Window, ..) => window::compare(&bench),
            (Part::Race, ..) => race::compare(&bench, &options.plots.join("climb.svg")),
            (Part::Settings, ..) => compare_own_settings(&bench),
            (Part::Pruning, ..) => pruning::compare(&bench),
            (Part::Formulas, _, Some(program)) => formulas::compare(&bench, program),
            (Part::Formulas, _, None) => eprintln!("Left out: stand-alone CaDiCaL. Give --cadical PROGRAM."),
            (Part::Outside, ..) if options.prover.is_empty() => {
                eprintln!("Left out: outside provers. Give --prover COMMAND.")
            }
            (Part::Outside, ..) => outside::compare(&bench, &options.prover),
            (Part::Family, ..) if options.solver.is_empty() => {
                eprintln!("Left out: the family. Give --solver COMMAND.")
            }
            (Part::Family, ..) => family::compare(&bench, &options.solver, &options.plots.join("cactus.svg")),
        }
    }
}

fn compare_own_settings(bench: &Bench) {
    let weak = "solve --from 5efffa3dfee7edfdddb7f37efde7affb --no-search --target 65";
    let units = |count| format!("prove --audit {count} --out eight");
    bench.copy_enumeration("eight");
    let solvers = ["--solver varisat", "--solver cadical"];
    let (vectors, threads) = (["--portable", ""], ["--threads 1", "--threads 2"]);
    for (job, command, settings) in [
        ("varisat / CaDiCaL: raise 53 trips to 65", weak, solvers),
        ("varisat / CaDiCaL: prove 6 people", "prove --people 6", solvers),
        ("varisat / CaDiCaL: prove 7 people, boat 3", "prove --people 7 --boat 3", solvers),
        ("portable / vector: beam to 79 trips", "search --target 79", vectors),
        ("portable / vector: 60 units of the 8-person enumeration", &units(60), vectors),
        ("1 thread / 2 threads: beam to 79 trips", "search --target 79", threads),
        ("1 thread / 2 threads: 200 units of the 8-person enumeration", &units(200), threads),
    ] {
        if settings != solvers || cfg!(feature = "cadical") {
            let [first, second] = settings.map(|setting| bench.median(&format!("{command} {setting}")));
            Timing::print_row(job, first, second);
        }
    }
}

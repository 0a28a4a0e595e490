//! Writing the family of benchmarks, in the form that the SAT Competition asks for. `docs/family.md` describes it.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use serde::Serialize;

use super::Crossing;
use super::members::{self, Benchmark, Expected};
use crate::base::compression::Compression;
use crate::base::draft::Batch;
use crate::base::{digest, files, versioned};
use crate::evidence::bean_certificate;
use crate::formulas::Cnf;
use crate::formulas::beans::{Board, Formula, Question};
use crate::formulas::dense::Dense;
use crate::jobs::exchange::formula::Dimacs;
use crate::jobs::exchange::header::{design, river};
use crate::jobs::puzzle::Puzzle;
use crate::rules::beans::{self, Claim, Piles};
use crate::rules::design::Space;
use crate::rules::river::Instance;
use crate::{Control, Progress, Result};

const FORMAT: &str = "tripbound-family/1";
const INDEX_FILE: &str = "family.json";

/// One formula of the family, as `family.json` lists it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    format: &'static str,
    /// Its name in the folder.
    pub file: String,
    /// The formulas of a series are listed from the easiest.
    pub series: &'static str,
    /// For a river or a design: how many people cross.
    pub people: Option<usize>,
    /// For a river or a design: the seats in the boat.
    pub boat: Option<usize>,
    /// For a river or a design: the trips asked for.
    pub trips: Option<u32>,
    /// Its answer.
    pub expected: Expected,
    /// How that is known.
    pub known: String,
    /// The variables in its `p` line. Each occurs in a clause.
    pub variables: usize,
    /// The clauses in its `p` line.
    pub clauses: usize,
    /// Of the file, in hex.
    pub sha256: String,
}

/// Adds the formulas, as `.cnf.xz`, and their index to `batch`.
pub(crate) fn write(batch: &mut Batch, control: &Control) -> Result<Vec<Member>> {
    let with_path = |(series, benchmark): (_, Benchmark)| (series, benchmark, batch.file(&benchmark.file()));
    let planned = members::all().into_iter().map(with_path).collect_vec();
    let done = AtomicUsize::new(0);
    let write = |(series, benchmark, path): &(&'static str, Benchmark, PathBuf)| {
        control.check()?;
        let member = write_one(series, *benchmark, path, control);
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        control.report(Progress::Units { done, total: planned.len() });
        member
    };
    let members: Vec<_> = control.in_pool(|| planned.par_iter().with_max_len(1).map(write).collect())?;
    let index = format!("[\n{}\n]\n", members.iter().map(versioned::one_line).join(",\n"));
    files::write_text(&batch.file(INDEX_FILE), &index)?;
    Ok(members)
}

fn write_one(series: &'static str, benchmark: Benchmark, path: &Path, control: &Control) -> Result<Member> {
    let formula = formula(benchmark, control)?;
    formula.save(path, Compression::Xz)?;
    let (size, (expected, known)) = (benchmark.size(), benchmark.answer());
    Ok(Member {
        format: FORMAT,
        file: benchmark.file(),
        series,
        people: size.map(|size| size.0),
        boat: size.map(|size| size.1),
        trips: size.map(|size| size.2),
        expected,
        known,
        variables: formula.variable_count(),
        clauses: formula.clause_count(),
        sha256: digest::of_file(path)?,
    })
}

fn formula(benchmark: Benchmark, control: &Control) -> Result<Dimacs> {
    let of_river = |crossing: Crossing| {
        let parts = crossing.parts(control)?;
        river::Header::new(&parts).dense_dimacs(&parts)
    };
    match benchmark {
        Benchmark::River(encoding, (people, boat, trips)) => {
            of_river(Crossing { encoding, ..Crossing::new(people, boat, trips) })
        }
        Benchmark::Cube(cubes, length) => {
            let (people, boat, trips) = cubes.size;
            let start = Puzzle::of_instance(Instance::from_hex(cubes.hex, None)?, boat)?;
            of_river(Crossing { prefix: Some((start, length)), ..Crossing::new(people, boat, trips) })
        }
        Benchmark::Design(asked) => {
            let space = Space {
                choose_rowers: asked.choose_rowers,
                ..Space::lettered(asked.people, 2, asked.rules)?
            };
            design::dimacs(&design::question(&space, asked.trips, Some(asked.horizon))?)
        }
        Benchmark::Beans(formula, question, pile) => of_beans(formula, question, pile),
    }
}

/// The competition's form has no repeated literal in a clause, and no clause that is always true.
fn of_beans(formula: Formula, question: Question, pile: u64) -> Result<Dimacs> {
    let piles = Piles::row([pile])?;
    let claim = Claim::new(piles.clone(), beans::exact(&piles));
    bean_certificate::Certificate::check(claim.clone())?;
    let raw = formula.encode(&Board::new(&claim)?, question)?.cnf;
    let mut cnf = Cnf::default();
    cnf.variables(raw.variable_count());
    for clause in raw.clauses() {
        let literals = clause.iter().copied().sorted().dedup().collect_vec();
        if literals.iter().tuple_windows().all(|(&first, &second)| first != !second) {
            cnf.clause(literals);
        }
    }
    let comment = format!(
        "tripbound {}: one pile of {pile} beans, without tautologies and repeated literals",
        formula.name()
    );
    Ok(Dimacs::new(vec![comment], Dense::of(&cnf).cnf))
}

//! Confirming a claim about the bean game by SAT.
//!
//! Each formula asks two questions. "Does the claimed game exist?" must have a model, which is replayed
//! under the rules. "Can a game end otherwise?" must be refuted, with an LRAT proof that the checker passes.

use std::path::Path;

use rayon::prelude::*;

use crate::base::error::{past_limit, reject};
use crate::base::files;
use crate::engines::sat::{Backend, Solver};
use crate::formulas::beans::{Board, Encoded, Formula, Question};
use crate::formulas::dimacs;
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::rules::beans::{self, Claim, Piles};
use crate::{Control, Error, Result};

const MAX_SWEEP: u64 = 1_000_000;

/// Succeeds if SAT confirms `claim`. A false claim is [`Error::Rejected`], and a limit [`Error::Stopped`].
pub(crate) fn check(claim: &Claim, formula: Formula, solver: Solver, control: &Control) -> Result<()> {
    let board = Board::new(claim)?;
    let (exists, rival) =
        (formula.encode(&board, Question::Exists)?, formula.encode(&board, Question::Rival)?);
    let solve = CheckedSolve { backend: &Backend::BuiltIn(solver), conflicts: None, control };
    match solve.run(&exists.cnf, &[], None)?.0 {
        Verdict::Satisfied(model) => {
            assert!(
                board.is_played_by(&exists.fired(&model), formula == Formula::Moves),
                "a model plays the claimed game"
            );
        }
        Verdict::Refuted(..) => {
            reject!("no game of {} moves has the claimed end, by a checked LRAT proof", board.moves)
        }
        Verdict::SaidRefuted | Verdict::Unknown => return Err(Error::Stopped),
    }
    match solve.run(&rival.cnf, &[], None)?.0 {
        Verdict::Satisfied(model) => {
            reject!(
                "a game ends otherwise than claimed: the solver found one that needs only {} moves",
                rival.fired(&model).len()
            )
        }
        Verdict::Refuted(..) => Ok(()),
        Verdict::SaidRefuted | Verdict::Unknown => Err(Error::Stopped),
    }
}

/// Writes one question about `claim` as DIMACS, atomically and over any file of that name.
/// The file is compressed as its name says.
pub(crate) fn export(claim: &Claim, formula: Formula, question: Question, path: &Path) -> Result<()> {
    let board = Board::new(claim)?;
    let Encoded { cnf, firings } = formula.encode(&board, question)?;
    let mut comments = vec![
        format!("tripbound {}, formula sha256 {}", formula.name(), dimacs::sha256(&cnf)),
        format!("The bean game. From bowl {} on, the start is {:?}.", board.first, board.start),
        format!("The claim is that it ends as {:?} after {} moves.", board.end, board.moves),
        match question {
            Question::Exists => "Satisfiable if the claim is true: a model is the claimed game.".into(),
            Question::Rival => {
                "Unsatisfiable if the claim is true: a model is a game that ends otherwise.".into()
            }
        },
    ];
    comments.extend(firings.iter().map(|&(bowl, fires)| {
        format!("variable {}: bowl {} fires", dimacs::number(fires), board.first + bowl as i64)
    }));
    files::write_with(path, files::Compression::of_name(path), |out| dimacs::write(out, &comments, &cnf))
}

/// Checks that the exact solver, the plain game and SAT agree on every position of up to `beans` beans in
/// `bowls` adjacent bowls. Returns how many positions that was.
pub(crate) fn sweep(
    beans: u64,
    bowls: usize,
    formula: Option<Formula>,
    solver: Solver,
    control: &Control,
) -> Result<usize> {
    let positions = (1..=bowls.min(64) as u64)
        .try_fold(1u64, |count, bowl| Some(count.checked_mul(beans.checked_add(bowl)?)? / bowl));
    if bowls > 64 || positions.is_none_or(|positions| positions > MAX_SWEEP) {
        past_limit!("a sweep covers at most 64 bowls and {MAX_SWEEP} positions; use fewer beans or bowls");
    }
    let mut rows = vec![Vec::new()];
    for _ in 0..bowls {
        let longer = |row: &Vec<u64>| {
            (0..=beans - row.iter().sum::<u64>())
                .map(|count| [row, &[count][..]].concat())
                .collect::<Vec<_>>()
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    let agree = |row: &Vec<u64>| {
        control.check()?;
        let piles = Piles::row(row.iter().copied())?;
        let outcome = beans::exact(&piles);
        if beans::simulate(&piles)? != outcome {
            reject!("the exact solver and the plain game disagree");
        }
        let formula = formula.unwrap_or(Formula::for_piles(&piles));
        check(&Claim::new(piles, outcome), formula, solver, control)
    };
    let naming_the_row = |row| agree(row).map_err(|error| error.at(format!("the row {row:?}")));
    control.in_pool(|| rows.par_iter().try_for_each(naming_the_row))?;
    Ok(rows.len())
}

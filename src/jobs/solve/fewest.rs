//! The fewest forbidden splits that force a number of trips.
//!
//! The list is first made irreducible. Then the solver is asked for a shorter one until it refutes that,
//! and the refutation counts only once its LRAT proof has been checked.

use std::time::{Duration, Instant};

use super::unrestricted::{self, STEPS_PER_CONFLICT};
use crate::base::error::unless_stopped;
use crate::engines::sat::Backend;
use crate::formulas::Cnf;
use crate::formulas::river::{Family, Folded, Surplus};
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::rules::river::River;
use crate::{Control, Result};

/// The most splits times the length of the list, which is about the size of the formula's counter.
const LARGEST_COUNTER: usize = 500_000;

/// A list that is made irreducible within this time is finished even after a limit.
const GRACE: Duration = Duration::from_millis(300);

/// How short a list of forbidden splits is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fewest {
    /// No shorter list exists, by a checked proof.
    Proved,
    /// No split of it can be spared, but a shorter list may exist.
    Irreducible,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// How many times the solver may shorten the list.
    pub rounds: Option<u64>,
    pub work: Option<u64>,
}

pub(super) struct Shortened {
    pub river: River,
    pub fewest: Fewest,
    pub rounds: u64,
    pub work: u64,
}

/// `river` must take at least `target` trips.
/// Gives [`crate::Error::Stopped`] if a limit comes before the list is even irreducible.
pub(super) fn cut_down(
    family: &Family,
    river: River,
    target: u32,
    backend: &Backend,
    limits: Limits,
    control: &Control,
) -> Result<Shortened> {
    let free = family.free_splits();
    let river = irreducible(family, river, target, control)?;
    let mut best = Shortened { river, fewest: Fewest::Irreducible, rounds: 0, work: 0 };
    while limits.rounds.is_none_or(|rounds| best.rounds < rounds) {
        let length = free.iter().filter(|&&side| best.river.instance.forbids(side)).count();
        if length == 0 {
            return Ok(Shortened { fewest: Fewest::Proved, ..best });
        }
        if free.len() * length > LARGEST_COUNTER || !unrestricted::fits(family, target) || control.stopped() {
            break;
        }
        let conflicts = limits.work.map(|limit| limit.saturating_sub(best.work) / STEPS_PER_CONFLICT);
        let cnf = forbidding_at_most(length - 1, family, target);
        let (verdict, conflicts) = CheckedSolve { backend, conflicts, control }.run(&cnf, &[], None)?;
        best.work += conflicts * STEPS_PER_CONFLICT;
        let shorter = match verdict {
            Verdict::Satisfied(model) => family.decode(&model),
            Verdict::Refuted(..) => return Ok(Shortened { fewest: Fewest::Proved, ..best }),
            Verdict::SaidRefuted | Verdict::Unknown => break,
        };
        assert!(shorter.trips() >= Some(target), "a model takes the trips asked for");
        let Some(shorter) = unless_stopped(irreducible(family, shorter, target, control))? else { break };
        best.river = shorter;
        best.rounds += 1;
    }
    Ok(best)
}

/// Satisfiable exactly when an instance of the family takes `target` trips or more with at most `most` added splits.
fn forbidding_at_most(most: usize, family: &Family, target: u32) -> Cnf {
    let mut formula = Folded::new(family.clone(), Surplus::Free);
    for unit in [formula.selectors(target as usize / 2), vec![formula.symmetry]].concat() {
        formula.cnf.clause([unit]);
    }
    let added: Vec<_> = family.free_splits().into_iter().map(|side| family.forbidden(side)).collect();
    formula.cnf.at_most(most, &added);
    formula.cnf
}

/// Allows again every added split that the target does not need. Allowing a split never lengthens the
/// crossing, so a split that is needed once stays needed, and one pass is enough.
fn irreducible(family: &Family, mut river: River, target: u32, control: &Control) -> Result<River> {
    let end_of_grace = Instant::now() + GRACE;
    for side in family.free_splits() {
        if Instant::now() > end_of_grace {
            control.check()?;
        }
        if river.instance.forbids(side) {
            river.instance.set_forbidden(side, false);
            let needed = river.trips() < Some(target);
            river.instance.set_forbidden(side, needed);
        }
    }
    Ok(river)
}

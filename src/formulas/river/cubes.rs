//! `prefix-1`: cutting a formula into parts that are refuted one by one.
//!
//! Part i >= 1 is the formula with cube i, a canonical path prefix, as unit clauses. Part 0, the *cover*,
//! is the formula with a clause against each cube. Any model of the formula satisfies one of the parts,
//! whatever the cubes are, so the way they are chosen need not be trusted. At depth 0 there are no cubes,
//! and part 0 is the formula itself.

use super::{Encoding, Formula, Question};
use crate::base::error::{past_limit, refuse};
use crate::formulas::{Cnf, Lit};
use crate::rules::river::Boat;
use crate::rules::river::prefixes::{self, Prefix};
use crate::{Control, Result};

const MAX_CUBES: usize = 100_000;

pub(crate) struct Parts {
    pub question: Question,
    pub depth: usize,
    pub formula: Formula,
    pub cubes: Vec<Prefix>,
}

/// The canonical prefixes of `depth` nodes.
fn cubes_at(people: usize, boat: &Boat, depth: usize, control: &Control) -> Result<Vec<Prefix>> {
    for (length, level) in prefixes::by_length(people, boat, control).enumerate() {
        let level = level?;
        if length == depth && level.len() <= MAX_CUBES {
            return Ok(level);
        }
        if level.len() > MAX_CUBES {
            past_limit!(
                "depth {length} already makes {} cubes, past the limit of {MAX_CUBES}; use a smaller depth",
                level.len()
            );
        }
    }
    Ok(Vec::new())
}

impl Parts {
    pub const CUTTING: &str = "prefix-1";

    pub fn new(question: &Question, depth: usize, control: &Control) -> Result<Self> {
        let formula = question.formula()?;
        if depth == 0 {
            return Ok(Self { question: question.clone(), depth, formula, cubes: Vec::new() });
        }
        if question.encoding()? != Encoding::Folded || !question.symmetry || question.is_restricted() {
            refuse!(
                "cubes need the folded formula with symmetry breaking and no pin, prefix or puzzle; drop ‹cubes›"
            );
        }
        if depth > question.depth() {
            refuse!(
                "cubes for {} trips are at most {} deep; use a smaller depth",
                question.trips,
                question.depth()
            );
        }
        let cubes = cubes_at(question.people, &formula.family().base.boat, depth, control)?;
        Ok(Self { question: question.clone(), depth, formula, cubes })
    }

    pub fn count(&self) -> usize {
        self.cubes.len() + 1
    }

    /// The stem of a part's file names.
    pub fn name(depth: usize, part: usize) -> String {
        match (depth, part) {
            (0, _) => "formula".into(),
            (_, 0) => "cover".into(),
            _ => format!("cube-{part:05}"),
        }
    }

    /// Each cube as literals.
    pub fn assumptions(&self) -> Vec<Vec<Lit>> {
        self.cubes.iter().map(|cube| self.formula.following(cube)).collect()
    }

    pub fn cnf(&self, part: usize) -> Cnf {
        let mut cnf = self.formula.cnf().clone();
        match part.checked_sub(1) {
            None => {
                self.assumptions().into_iter().for_each(|cube| cnf.clause(cube.into_iter().map(|step| !step)))
            }
            Some(cube) => {
                self.formula.following(&self.cubes[cube]).into_iter().for_each(|step| cnf.clause([step]))
            }
        }
        cnf
    }
}

//! The clause database, and the two rules by which a clause may join it.
//!
//! Invariant: if the formula is satisfiable, so are the clauses that are alive. A clause joins if assuming
//! it false leads by its hints to a conflict (RUP), or if that holds for its resolvent with every clause
//! that has the negation of its first literal (RAT).

use rustc_hash::{FxHashMap, FxHashSet};

use super::Flaw;
use crate::formulas::Cnf;

/// Twice the variable, plus one if negated.
type Code = u32;

pub(super) struct Checker {
    clauses: Clauses,
    formula_variables: u64,
    /// Variables that the proof brings in, packed after the formula's.
    new_variables: FxHashMap<u64, Code>,
    /// How many clauses that are alive hold each literal.
    occurrences: Vec<u64>,
    assignment: Assignment,
}

struct Assignment {
    is_false: Vec<bool>,
    trail: Vec<Code>,
}

impl Assignment {
    /// Makes `literal` false. Returns true if it was true: a conflict.
    fn falsify(&mut self, literal: Code) -> bool {
        if self.is_false[literal as usize ^ 1] {
            return true;
        }
        if !std::mem::replace(&mut self.is_false[literal as usize], true) {
            self.trail.push(literal);
        }
        false
    }

    fn undo_to(&mut self, length: usize) {
        for literal in self.trail.drain(length..) {
            self.is_false[literal as usize] = false;
        }
    }
}

/// The clauses that are alive, by number. None repeats a literal.
#[derive(Default)]
struct Clauses {
    /// The formula's own lie end to end, since most of them are never looked at.
    formula: Vec<Code>,
    /// Where each of those is, unless it has been deleted.
    spans: Vec<Option<(u32, u32)>>,
    derived: FxHashMap<u64, Box<[Code]>>,
}

impl Clauses {
    #[inline(always)]
    fn get(&self, id: u64) -> Option<&[Code]> {
        match usize::try_from(id).ok().and_then(|index| *self.spans.get(index)?) {
            Some((start, end)) => Some(&self.formula[start as usize..end as usize]),
            None => self.derived.get(&id).map(|clause| &**clause),
        }
    }

    fn remove(&mut self, id: u64) {
        if usize::try_from(id).ok().and_then(|index| self.spans.get_mut(index)?.take()).is_none() {
            self.derived.remove(&id);
        }
    }

    fn alive(&self) -> impl Iterator<Item = (u64, &[Code])> {
        let ids = (0..self.spans.len() as u64).chain(self.derived.keys().copied());
        ids.filter_map(|id| Some((id, self.get(id)?)))
    }
}

impl Checker {
    pub fn new(cnf: &Cnf) -> Self {
        let literals = 2 * cnf.variable_count();
        // There is no clause 0.
        let mut clauses = Clauses { spans: vec![None], ..Clauses::default() };
        let end_of = |formula: &[Code]| u32::try_from(formula.len()).expect("formulas are limited");
        let mut last_clause_with = vec![0; literals];
        for (id, clause) in (1usize..).zip(cnf.clauses()) {
            let start = end_of(&clauses.formula);
            for literal in clause {
                let code = 2 * literal.variable() as Code + Code::from(!literal.is_positive());
                let is_repeat = std::mem::replace(&mut last_clause_with[code as usize], id) == id;
                if !is_repeat {
                    clauses.formula.push(code);
                }
            }
            clauses.spans.push(Some((start, end_of(&clauses.formula))));
        }
        let mut occurrences = vec![0; literals];
        clauses.formula.iter().for_each(|&literal| occurrences[literal as usize] += 1);
        Self {
            clauses,
            formula_variables: cnf.variable_count() as u64,
            new_variables: FxHashMap::default(),
            occurrences,
            assignment: Assignment { is_false: vec![false; literals], trail: Vec::new() },
        }
    }

    fn code(&mut self, number: i64) -> Result<Code, Flaw> {
        let variable = number.unsigned_abs() - 1;
        let positive = if variable < self.formula_variables {
            2 * variable as Code
        } else {
            let unused = self.occurrences.len();
            let code =
                Code::try_from(unused).map_err(|_| Flaw::Malformed("it has too many variables".into()))?;
            *self.new_variables.entry(variable).or_insert_with(|| {
                self.occurrences.resize(unused + 2, 0);
                self.assignment.is_false.resize(unused + 2, false);
                code
            })
        };
        Ok(positive + Code::from(number < 0))
    }

    fn codes(&mut self, numbers: &[i64]) -> Result<Vec<Code>, Flaw> {
        let mut codes = Vec::with_capacity(numbers.len());
        for &number in numbers {
            codes.push(self.code(number)?);
        }
        Ok(codes)
    }

    /// A clause that is alive under the same number is deleted, which is always sound.
    fn store(&mut self, id: u64, mut clause: Vec<Code>) {
        self.delete(id);
        clause.sort_unstable();
        clause.dedup();
        clause.iter().for_each(|&literal| self.occurrences[literal as usize] += 1);
        self.clauses.derived.insert(id, clause.into());
    }

    pub fn delete(&mut self, id: u64) {
        self.clauses
            .get(id)
            .into_iter()
            .flatten()
            .for_each(|&literal| self.occurrences[literal as usize] -= 1);
        self.clauses.remove(id);
    }

    pub fn add(&mut self, step: u64, clause: &[i64], hints: &[i64]) -> Result<(), Flaw> {
        let clause = self.codes(clause)?;
        let (units, cases) = hints.split_at(hints.iter().position(|&hint| hint < 0).unwrap_or(hints.len()));
        let tautology = clause.iter().any(|&literal| self.assignment.falsify(literal));
        if !tautology && !self.propagate(step, units)? {
            let &pivot = clause.first().ok_or(Flaw::NoConflict { step })?;
            self.check_resolvents(step, pivot ^ 1, cases)?;
        }
        self.assignment.undo_to(0);
        self.store(step, clause);
        Ok(())
    }

    /// Follows `hints`, each of which must be unit or falsified. Says whether they reach a conflict.
    fn propagate(&mut self, step: u64, hints: &[i64]) -> Result<bool, Flaw> {
        for hint in hints.iter().map(|hint| hint.unsigned_abs()) {
            let clause = self.clauses.get(hint).ok_or(Flaw::MissingClause { step, hint })?;
            let (mut open, mut last) = (0, 0);
            for &literal in clause {
                let is_open = !self.assignment.is_false[literal as usize];
                open += usize::from(is_open);
                last = if is_open { literal } else { last };
            }
            match open {
                0 => return Ok(true),
                1 => drop(self.assignment.falsify(last ^ 1)),
                _ => return Err(Flaw::WrongHint { step, hint }),
            }
        }
        Ok(false)
    }

    /// `cases` is a negated clause number and its hints, for each clause that holds `against`.
    fn check_resolvents(&mut self, step: u64, against: Code, cases: &[i64]) -> Result<(), Flaw> {
        let mut covered = FxHashSet::default();
        for case in cases.chunk_by(|_, &next| next > 0) {
            let hint = case[0].unsigned_abs();
            let other = self.clauses.get(hint).ok_or(Flaw::MissingClause { step, hint })?;
            if !other.contains(&against) {
                return Err(Flaw::WrongHint { step, hint });
            }
            let mark = self.assignment.trail.len();
            let satisfied =
                other.iter().any(|&literal| literal != against && self.assignment.falsify(literal));
            if !satisfied && !self.propagate(step, &case[1..])? {
                return Err(Flaw::NoConflict { step });
            }
            self.assignment.undo_to(mark);
            covered.insert(hint);
        }
        if covered.len() as u64 == self.occurrences[against as usize] {
            return Ok(());
        }
        // A clause needs no case if another of its literals is already true.
        let is_true = |&literal: &Code| literal != against && self.assignment.is_false[literal as usize ^ 1];
        let open = self.clauses.alive().filter(|(id, clause)| {
            clause.contains(&against) && !covered.contains(id) && !clause.iter().any(is_true)
        });
        open.map(|(id, _)| id)
            .min()
            .map_or(Ok(()), |candidate| Err(Flaw::MissingCandidate { step, candidate }))
    }
}

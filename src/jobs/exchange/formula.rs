//! A formula that is ready to be written.

use std::io::{self, Write};
use std::path::Path;

use crate::Result;
use crate::base::files::{self, Compression};
use crate::formulas::{Cnf, Lit, dimacs};

/// A formula with its comments. The same question gives the same bytes on every run.
#[derive(Clone, Debug)]
pub struct Dimacs {
    pub(crate) comments: Vec<String>,
    pub(crate) cnf: Cnf,
    /// `None` unless it was cut into cubes.
    pub(crate) cubes: Option<Vec<Vec<Lit>>>,
}

fn numbers(literals: &[Lit]) -> Vec<i64> {
    literals.iter().copied().map(dimacs::number).collect()
}

impl Dimacs {
    pub(crate) fn new(comments: Vec<String>, cnf: Cnf) -> Self {
        Self { comments, cnf, cubes: None }
    }

    /// How many variables it has.
    pub fn variable_count(&self) -> usize {
        self.cnf.variable_count()
    }

    /// How many clauses it has, without those of any cube.
    pub fn clause_count(&self) -> usize {
        self.cnf.clause_count()
    }

    /// Its clauses. Variables count from 1, and a minus sign negates.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<i64>> {
        self.cnf.clauses().map(numbers)
    }

    /// Its cubes, as lists of literals to assume.
    pub fn cubes(&self) -> impl ExactSizeIterator<Item = Vec<i64>> {
        self.cubes.as_deref().unwrap_or_default().iter().map(|cube| numbers(cube))
    }

    /// Writes DIMACS CNF, or iCNF if it was cut into cubes.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, out: &mut dyn Write, compression: Compression) -> io::Result<()> {
        compression.write(out, |out| match &self.cubes {
            None => dimacs::write(out, &self.comments, &self.cnf),
            Some(cubes) => dimacs::write_incremental(out, &self.comments, &self.cnf, cubes),
        })
    }

    /// As [`Dimacs::write`], atomically and over any file of that name.
    pub(crate) fn save(&self, path: &Path, compression: Compression) -> Result<()> {
        files::write_with(path, Compression::None, |out| self.write(out, compression))
    }
}

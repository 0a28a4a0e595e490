//! What to do with the bean game.

use std::path::PathBuf;
use std::str::FromStr;

use itertools::Itertools;

use crate::base::error::{quoted, refuse};
use crate::engines::sat::Solver;
use crate::formulas::beans::{Formula, Question};
use crate::rules::beans::{Claim, Piles};
use crate::{Error, Result};

/// What [`run::beans`](crate::run::beans) works on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// One game, to be played.
    Game(Piles),
    /// Many games, of which only the moves are wanted.
    Cases(Vec<Piles>),
    /// Somebody's claim about a game, to be put to SAT.
    Claim(Claim),
    /// Every position of up to `beans` beans in `bowls` adjacent bowls, on which all three methods must agree.
    Sweep {
        /// The most beans.
        beans: u64,
        /// The bowls that they start in.
        bowls: usize,
    },
}

/// How to play a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// By runs with holes: exact at any size.
    Exact,
    /// The plain game, move by move.
    Simulate,
    /// The exact answer, confirmed by SAT with a checked proof.
    Sat,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Exact, Self::Simulate, Self::Sat];

    /// Its name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Simulate => "simulate",
            Self::Sat => "sat",
        }
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|method| method.name() == name) {
            Some(&method) => Ok(method),
            None => refuse!("no method {}; use exact, simulate or sat", quoted(name)),
        }
    }
}

/// How to play, and what to write. The default plays exactly, and writes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// If `None`: exact or, with `trace`, simulate.
    pub method: Option<Method>,
    /// Keep each move as a row of bowls.
    pub trace: bool,
    /// The formula of SAT and of `dimacs`. If `None`: moves up to 8 beans, and then firings.
    pub formula: Option<Formula>,
    /// The SAT solver.
    pub solver: Solver,
    /// Write this question's formula to this file.
    pub dimacs: Option<(Question, PathBuf)>,
    /// Draw the game as SVG in this file.
    pub draw: Option<PathBuf>,
    /// Write the certificate to this file.
    pub out: Option<PathBuf>,
    /// Overwrite those files if they exist.
    pub force: bool,
}

impl Options {
    pub(crate) fn method(&self) -> Method {
        self.method.unwrap_or(if self.trace { Method::Simulate } else { Method::Exact })
    }

    pub(super) fn formula(&self, piles: &Piles) -> Formula {
        self.formula.unwrap_or(Formula::for_piles(piles))
    }

    pub(super) fn validate(&self, subject: &Subject) -> Result<()> {
        let dimacs = self.dimacs.as_ref().map(|(_, path)| path);
        let files = self.out.iter().chain(dimacs).chain(&self.draw).collect_vec();
        if !files.iter().all_unique() {
            refuse!("‹out›, ‹dimacs› and ‹draw› name the same file; give each its own");
        }
        if self.trace && self.method() != Method::Simulate {
            refuse!("‹trace› shows the plain game; use ‹method› simulate");
        }
        let shows_a_game = self.trace || self.out.is_some() || self.draw.is_some();
        match subject {
            Subject::Cases(_) | Subject::Sweep { .. } if shows_a_game || dimacs.is_some() => {
                refuse!("this is many games, so it takes no ‹out›, ‹dimacs›, ‹draw› or ‹trace›")
            }
            Subject::Claim(_) if shows_a_game => {
                refuse!("a claim is not played, so it takes no ‹out›, ‹draw› or ‹trace›")
            }
            _ => Ok(()),
        }
    }
}

//! The solver of a job: one that is built in, or a program.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Answer, Engine, Outside, Solver, SolverCommand, Unanswered};
use crate::base::error::unless_stopped;
use crate::formulas::{Cnf, Lit};
use crate::{Control, Result};

#[derive(Clone, Debug)]
pub(crate) enum Backend {
    BuiltIn(Solver),
    Outside(Arc<Outside>),
}

impl Backend {
    /// `command` if there is one, and else `solver`.
    pub fn new(solver: Solver, command: Option<&SolverCommand>, control: &Control) -> Result<Self> {
        match command {
            None => Ok(Self::BuiltIn(solver)),
            Some(command) => Ok(Self::Outside(Arc::new(Outside::new(command, control)?))),
        }
    }

    /// Its name in ledgers and certificates.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(solver) => solver.name().into(),
            Self::Outside(outside) => outside.command.to_string(),
        }
    }

    pub fn gives_proofs(&self) -> bool {
        match self {
            Self::BuiltIn(_) => true,
            Self::Outside(outside) => outside.command.gives_proofs(),
        }
    }

    pub fn unanswered(&self) -> Option<Unanswered> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Outside(outside) => outside.unanswered(),
        }
    }

    pub fn start(&self, control: &Control) -> Box<dyn Engine> {
        match self {
            Self::BuiltIn(solver) => solver.start(control),
            Self::Outside(outside) => Box::new(Afresh {
                outside: Arc::clone(outside),
                control: control.clone(),
                spent: Duration::ZERO,
            }),
        }
    }
}

/// A program behind [`Engine`]: each call is a new run. Its conflicts cannot be told or limited, so time
/// stands in for them, and its answers depend on the clock.
struct Afresh {
    outside: Arc<Outside>,
    control: Control,
    spent: Duration,
}

const TIME_A_CONFLICT: Duration = Duration::from_micros(200);

/// What a run gets, besides its conflicts, to start and to read its formula.
const TIME_TO_START: Duration = Duration::from_secs(1);

impl Engine for Afresh {
    fn solve(&mut self, cnf: &Cnf, assumptions: &[Lit], conflicts: Option<u64>) -> Result<Answer> {
        let mut cnf = cnf.clone();
        assumptions.iter().for_each(|&literal| cnf.clause([literal]));
        let time = conflicts
            .map(|conflicts| TIME_TO_START + TIME_A_CONFLICT * conflicts.try_into().unwrap_or(u32::MAX));
        let control = match time {
            Some(time) => self.control.clone().with_time(time),
            None => self.control.clone(),
        };
        let started = Instant::now();
        let reply = unless_stopped(self.outside.run(&cnf, &control))?;
        self.spent += started.elapsed();
        Ok(reply.map_or(Answer::Unknown, |reply| reply.answer))
    }

    fn conflicts(&self) -> u64 {
        self.spent.div_duration_f64(TIME_A_CONFLICT) as u64
    }
}

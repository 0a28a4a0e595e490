//! An outside solver at work: one run of its command for each formula.
//!
//! Invariant: a model that leaves here satisfies every clause. A refutation is only what the program said.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::answer::{self, Layout, Said};
use super::command::Files;
use super::proof_kind::Kind;
use super::{Answer, DratTrim, SolverCommand, dialect, process};
use crate::base::draft::Scratch;
use crate::base::error::{refuse, reject, unless_stopped};
use crate::formulas::{Cnf, Lit, Model, dimacs};
use crate::{Control, Error, Result};

/// The runs of an outside solver that ended with no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unanswered {
    /// How many there were.
    pub runs: usize,
    /// How the first ended.
    pub status: ExitStatus,
    /// The last line of its standard error, which may be empty.
    pub complaint: String,
    /// Whether it said SAT, but gave no whole model.
    pub lacked_a_model: bool,
}

/// A command whose programs exist.
#[derive(Debug)]
pub(crate) struct Outside {
    pub command: SolverCommand,
    drat_trim: Option<DratTrim>,
    unanswered: Mutex<Option<Unanswered>>,
}

/// What the solver made of one formula. Its files last as long as this does.
pub(crate) struct Reply {
    pub answer: Answer,
    files: Files,
    scratch: Scratch,
}

impl Outside {
    /// Refuses a command that cannot run, or whose proofs cannot be converted.
    pub fn new(command: &SolverCommand, control: &Control) -> Result<Self> {
        if process::find(command.program()).is_none() {
            refuse!("no program {}; install it, or give its path in ‹solver›", command.program().display());
        }
        let drat_trim = DratTrim::find(command.drat_trim.as_deref())?;
        let outside = Self { command: command.clone(), drat_trim, unanswered: Mutex::default() };
        if command.gives_proofs() && outside.drat_trim.is_none() {
            outside.try_out(control)?;
        }
        Ok(outside)
    }

    /// Shows the solver the eight clauses over three variables, to see whether it needs drat-trim.
    fn try_out(&self, control: &Control) -> Result<()> {
        let mut cnf = Cnf::default();
        let variables = cnf.variables(3);
        (0..8).for_each(|signs| cnf.clause((0..3).map(|bit| variables[bit].is(signs >> bit & 1 == 1))));
        let reply = unless_stopped(self.run(&cnf, &control.clone().with_time(Duration::from_secs(5))))?;
        *self.record() = None;
        match reply.filter(|reply| reply.answer == Answer::Refuted) {
            Some(reply) => self.with_lrat(&reply, &cnf, control, |_| Ok(())),
            None => Ok(()),
        }
    }

    fn record(&self) -> MutexGuard<'_, Option<Unanswered>> {
        self.unanswered.lock().expect("no run panics")
    }

    pub fn unanswered(&self) -> Option<Unanswered> {
        self.record().clone()
    }

    /// A false model is rejected.
    pub fn run(&self, cnf: &Cnf, control: &Control) -> Result<Reply> {
        let scratch = Scratch::new()?;
        let [cnf_file, proof, model] =
            ["formula.cnf", "proof", "model"].map(|name| scratch.path().join(name));
        let files = Files { cnf: cnf_file, proof, model };
        dimacs::write_scratch(&files.cnf, cnf)?;

        let layout =
            Layout { variables: cnf.variable_count(), has_bare_literals: false, skips_long_lines: true };
        let ended = process::run(self.command.with(&files), &scratch, control, move |out| read(out, layout))?;
        let printed = match File::open(&files.model) {
            Ok(file) if self.command.answers_in_a_file() => {
                read(file, Layout { has_bare_literals: true, ..layout })
            }
            _ => ended.output,
        };
        // One that crashed may have stopped in the middle of a number or of its proof, and that is no lie.
        // The status 30 is a MaxSAT solver's for an optimum.
        let printed = if matches!(ended.status.code(), Some(0 | 10 | 20 | 30)) {
            printed
        } else {
            Ok((Said::Nothing, None))
        };
        let answer = match (printed.map_err(|error| self.blame(error))?, ended.status.code()) {
            ((_, Some(model)), _) => {
                Answer::Satisfied(completed(model, cnf).map_err(|error| self.blame(error))?)
            }
            ((Said::Unsatisfiable, _), _) | ((Said::Nothing, _), Some(20)) => Answer::Refuted,
            ((said, None), _) => {
                let lacked_a_model = said == Said::Satisfiable;
                let first =
                    Unanswered { runs: 0, status: ended.status, complaint: ended.complaint, lacked_a_model };
                self.record().get_or_insert(first).runs += 1;
                Answer::Unknown
            }
        };
        Ok(Reply { answer, files, scratch })
    }

    /// Hands `check` the proof of a reply that says `cnf` is UNSAT, as a file of LRAT.
    pub fn with_lrat<T>(
        &self,
        reply: &Reply,
        cnf: &Cnf,
        control: &Control,
        check: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let (Files { cnf: formula, proof, .. }, name) = (&reply.files, Path::new("its proof"));
        let convert = |kind| match (kind, &self.drat_trim) {
            (Kind::TextLrat | Kind::BinaryLrat, _) => Ok(proof.clone()),
            (Kind::BinaryFrat | Kind::VeriPb, _) => {
                refuse!("it writes binary FRAT or VeriPB; have it write LRAT or DRAT")
            }
            // Where unit propagation alone refutes the formula, a DRAT proof may be empty.
            (kind, Some(drat_trim)) => drat_trim.convert(formula, proof, kind, &reply.scratch, control),
            (Kind::Other, None) => reject!("it said UNSAT, but its proof has no steps"),
            (_, None) => refuse!("its proofs have no hints, and so need drat-trim; {}", DratTrim::HOW_TO_GET),
        };
        let checked = || {
            if !proof.is_file() {
                reject!("it said UNSAT, but wrote no proof");
            }
            let kind = Kind::of_file(proof, name)?;
            let checked = convert(kind).and_then(|lrat| check(&lrat));
            checked.map_err(|error| dialect::excuse(error, proof, name, kind, cnf.clause_count()))
        };
        checked().map_err(|error| self.blame(error))
    }

    fn blame(&self, error: Error) -> Error {
        error.at(format!("the solver `{}`", self.command))
    }
}

/// The status, and the first whole model.
fn read(output: impl Read, layout: Layout) -> Result<(Said, Option<Model>)> {
    let mut first = None;
    let said = answer::read(output, layout, |printed| {
        if first.is_none() && printed.is_closed && !printed.has_cost {
            first = Some(printed.model);
        }
        Ok(())
    })?;
    Ok((said, first))
}

/// `model` with its open variables false, if that satisfies `cnf`.
fn completed(mut model: Model, cnf: &Cnf) -> Result<Model> {
    for variable in (0..cnf.variable_count()).map(Lit::positive) {
        model.set(variable.is(model.holds(variable)));
    }
    match cnf.clauses().position(|clause| !clause.iter().any(|&literal| model.holds(literal))) {
        Some(clause) => reject!("its model is false: it breaks clause {} of the formula", clause + 1),
        None => Ok(model),
    }
}

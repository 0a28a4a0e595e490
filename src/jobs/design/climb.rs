//! The climb: anneal, then ask SAT for a better puzzle than the best, until a checked proof says there is none.
//!
//! Invariant: the best puzzle has been scored from its rules alone, and is in the space. If SAT runs out of
//! conflicts, both it and the annealing get a larger turn. Neither looks at the clock but to stop.

use std::cmp::Reverse;
use std::time::Instant;

use super::{Design, DesignFolder, Designed, Options, Space, Witness};
use crate::engines::design::{Annealing, Scorer, simplified};
use crate::engines::gain::{Gain, Source};
use crate::engines::sat::Backend;
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::verify::design::Refuted;
use crate::formulas::design::{ENCODING, Question};
use crate::formulas::dimacs;
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::rules::design::Choice;
use crate::rules::river::odd_at_least;
use crate::{Control, Progress, Result};

/// How much longer each turn is than the last.
const GROWTH: u64 = 4;
/// Chains that run side by side, between two looks at the result.
const CHAINS_A_BATCH: u64 = 8;
/// Layers of the formula beyond those of the best puzzle. With too few, models with no crossing get through.
const SPARE_LAYERS: usize = 6;

pub(super) struct Climb<'a> {
    options: &'a Options,
    folder: Option<&'a DesignFolder>,
    control: &'a Control,
    backend: Backend,
    scorer: Scorer,
    started: Instant,
    /// The chains that have run.
    chains: u64,
    horizon: usize,
    result: Designed,
}

/// How a turn of SAT ended.
enum Turn {
    /// There is nothing left to ask, or nobody to answer.
    Finished,
    OutOfConflicts,
    TooLarge,
}

impl<'a> Climb<'a> {
    pub fn new(options: &'a Options, folder: Option<&'a DesignFolder>, control: &'a Control) -> Result<Self> {
        let design =
            Design { space: options.space.clone(), target: options.target, witness: None, bound: None };
        Ok(Self {
            options,
            folder,
            control,
            backend: Backend::new(options.solver, options.command.as_ref(), control)?,
            scorer: Scorer::new(&options.space)?,
            started: Instant::now(),
            chains: 0,
            horizon: 0,
            result: Designed {
                design,
                gains: Vec::new(),
                too_large: false,
                unanswered: None,
                refuted: None,
                seed: options.seed,
            },
        })
    }

    pub fn run(mut self) -> Result<Designed> {
        let people = self.options.space.people() as u32;
        // A conflict and a chain both cost more with more people, and SAT's chances fall.
        let mut conflicts: u64 = (1 << 24) >> (3 * people.saturating_sub(6));
        let mut batches: u64 = 1 << people.saturating_sub(5).min(4);
        self.offer(self.options.space.nothing_added(), Source::Start, "as given");
        while !self.control.stopped() {
            self.anneal(batches);
            match self.ask(conflicts.max(1000))? {
                Turn::Finished => break,
                Turn::OutOfConflicts => {}
                Turn::TooLarge if self.options.use_search => self.result.too_large = true,
                Turn::TooLarge => return Ok(Designed { too_large: true, ..self.result }),
            }
            (conflicts, batches) = (conflicts.saturating_mul(GROWTH), batches.saturating_mul(GROWTH));
        }
        Ok(Designed { unanswered: self.backend.unanswered(), ..self.result })
    }

    fn best(&self) -> Option<&Witness> {
        self.result.design.witness.as_ref()
    }

    /// Where a better puzzle would be, and the trips that it would take. `None` if none could be better.
    fn wanted(&self) -> Option<(Space, u32)> {
        let space = &self.options.space;
        Some(match (self.options.target.map(odd_at_least), self.best()) {
            (Some(target), Some(best)) if best.trips() >= target => {
                (space.with_rules(best.rules().checked_sub(1)?), target)
            }
            (Some(target), _) => (space.clone(), target),
            (None, best) => (space.clone(), best.map_or(1, |best| best.trips() + 2)),
        })
    }

    /// Keeps `choice` if it is better than the best, and says whether it was.
    fn offer(&mut self, choice: Choice, by: Source, how: &str) -> bool {
        let (space, enough) = (&self.options.space, self.options.target.unwrap_or(u32::MAX));
        let Some(rating) = self.scorer.rate(&choice, &mut self.scorer.workspace()) else { return false };
        let puzzle = space.puzzle_of(&simplified(space, &self.scorer, choice, rating.trips.min(enough)));
        let river = puzzle.river().expect("a choice that is rated keeps the pins");
        let Some(witness) = Witness::new(space, Certificate::with_puzzle(&river, Some(&puzzle))) else {
            return false;
        };
        let worth = |witness: &Witness| (witness.trips().min(enough), Reverse(witness.rules()));
        if self.best().is_some_and(|best| worth(best) >= worth(&witness)) {
            return false;
        }
        let (trips, rules) = (witness.trips(), witness.rules());
        let how = format!("{how}, {rules} rule{}", if rules == 1 { "" } else { "s" });
        self.result.gains.push(Gain { trips, by, how, after: self.started.elapsed() });
        self.control.report(Progress::Best(trips));
        self.result.design.witness = Some(witness);
        true
    }

    /// Runs until this many batches in a row have brought nothing.
    fn anneal(&mut self, patience: u64) {
        let mut idle = 0;
        while self.options.use_search && idle < patience && !self.control.stopped() {
            let Some((space, _)) = self.wanted() else { return };
            let (enough, seed) = (self.options.target.unwrap_or(u32::MAX), self.options.seed);
            let annealing =
                Annealing { space: &space, scorer: &self.scorer, enough, seed, control: self.control };
            let found = annealing.run(self.chains..self.chains + CHAINS_A_BATCH);
            self.chains += CHAINS_A_BATCH;
            let is_gain = found.is_some_and(|(_, choice)| self.offer(choice, Source::Search, "annealing"));
            idle = if is_gain { 0 } else { idle + 1 };
        }
    }

    /// Asks for one better puzzle after another, each within `conflicts`.
    fn ask(&mut self, conflicts: u64) -> Result<Turn> {
        while let Some((space, trips)) = self.wanted().filter(|_| !self.control.stopped()) {
            let exact = Question::exact_horizon(space.people());
            let depth = self.best().map_or(0, Witness::trips).min(trips) as usize / 2;
            self.horizon = self.horizon.max(depth + SPARE_LAYERS).min(exact);
            let question = Question { space, trips, horizon: self.horizon };
            if !question.fits()? {
                return Ok(Turn::TooLarge);
            }
            let formula = question.formula()?;
            let solve =
                CheckedSolve { backend: &self.backend, conflicts: Some(conflicts), control: self.control };
            match solve.run(&formula.cnf, &[], self.folder.map(DesignFolder::destination))?.0 {
                Verdict::Satisfied(model) => {
                    if !self.offer(formula.decode(&model), Source::Sat, "a model") {
                        assert!(self.horizon < exact, "at the exact horizon, a model is a better puzzle");
                        self.horizon += SPARE_LAYERS;
                    }
                    continue;
                }
                Verdict::Refuted(refutation, proof) => {
                    self.result.design.bound = Bound::proved_design(&question, &refutation);
                    let (encoding, formula_sha256) = (ENCODING.into(), dimacs::sha256(&formula.cnf));
                    let (rules, horizon) = (question.space.rules, question.horizon);
                    self.result.refuted =
                        Some(Refuted { encoding, rules, trips, horizon, formula_sha256, proof });
                }
                Verdict::SaidRefuted => {
                    self.result.design.bound = Some(Bound::design_on_solvers_word(&question))
                }
                Verdict::Unknown if self.options.command.is_none() => return Ok(Turn::OutOfConflicts),
                Verdict::Unknown => {}
            }
            break;
        }
        Ok(Turn::Finished)
    }
}

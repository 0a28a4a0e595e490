//! The climb: anneal, then ask SAT for a better puzzle than the best, until a checked proof says there is none.
//!
//! Invariant: the best puzzle has been scored from its rules alone, and is in the space. If SAT runs out of
//! conflicts, both it and the annealing get a larger turn. Neither looks at the clock but to stop.

use std::cmp::Reverse;
use std::time::Instant;

use super::{DesignFolder, Designed, Options};
use crate::engines::design::{Annealing, Scorer, simplified};
use crate::engines::gain::{Gain, Source};
use crate::engines::sat::Backend;
use crate::evidence::bound::Bound;
use crate::evidence::design::{Design, Witness};
use crate::evidence::verify::design::Refuted;
use crate::formulas::design::Question;
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::rules::design::{Choice, Space};
use crate::rules::river::odd_at_least;
use crate::{Control, Error, Progress, Result};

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
            scorer: Scorer::new(&options.space)?,
            started: Instant::now(),
            chains: 0,
            horizon: 0,
            result: Designed {
                design,
                gains: Vec::new(),
                too_large: false,
                unanswered: None,
                failures: Vec::new(),
                out: None,
                proof: None,
                unwritten: Vec::new(),
                refuted: None,
                seed: options.seed,
            },
        })
    }

    /// A solver that lies, or a proof that cannot be written, ends the climb and is among the result's failures.
    pub fn run(mut self) -> Result<Designed> {
        let backend = match Backend::new(self.options.solver, self.options.command.as_ref(), self.control) {
            // It lied when it was tried out. The annealing does not need it.
            Err(lie @ Error::Rejected(_)) => Err(lie),
            backend => Ok(backend?),
        };
        let people = self.options.space.people() as u32;
        // A conflict and a chain both cost more with more people, and SAT's chances fall.
        let conflicts: u64 = (1 << 24) >> (3 * people.saturating_sub(6));
        let batches: u64 = 1 << people.saturating_sub(5).min(4);
        self.offer(self.options.space.nothing_added(), Source::Start, "as given");
        self.anneal(batches);
        let ended = backend.and_then(|backend| {
            let ended = self.take_turns(&backend, conflicts, batches);
            self.result.unanswered = backend.unanswered();
            ended
        });
        match ended {
            Err(error) if self.best().is_none() => return Err(error),
            Err(error) => self.result.failures.push(error),
            Ok(()) => {}
        }
        Ok(self.result)
    }

    fn take_turns(&mut self, backend: &Backend, mut conflicts: u64, mut batches: u64) -> Result<()> {
        while !self.control.stopped() {
            match self.ask(backend, conflicts.max(1000))? {
                Turn::Finished => break,
                Turn::OutOfConflicts => {}
                Turn::TooLarge => self.result.too_large = true,
            }
            if self.result.too_large && !self.options.use_search {
                break;
            }
            (conflicts, batches) = (conflicts.saturating_mul(GROWTH), batches.saturating_mul(GROWTH));
            self.anneal(batches);
        }
        Ok(())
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
        let simplest = simplified(space, &self.scorer, choice, rating.trips.min(enough));
        let Some(witness) = Witness::of_choice(space, &simplest) else { return false };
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
    fn ask(&mut self, backend: &Backend, conflicts: u64) -> Result<Turn> {
        while let Some((space, trips)) = self.wanted().filter(|_| !self.control.stopped()) {
            let exact = Question::exact_horizon(space.people());
            let depth = self.best().map_or(0, Witness::trips).min(trips) as usize / 2;
            self.horizon = self.horizon.max(depth + SPARE_LAYERS).min(exact);
            let question = Question { space, trips, horizon: self.horizon };
            if !question.fits()? {
                return Ok(Turn::TooLarge);
            }
            let formula = question.formula()?;
            let solve = CheckedSolve { backend, conflicts: Some(conflicts), control: self.control };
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
                    self.result.refuted = Some(Refuted::of(&question, &formula.cnf, proof));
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

//! The stages of the job in turn: the start, the search, the ladder, and cutting down the forbidden splits.

use std::time::Instant;

use super::ladder::{self, Climb, Limits};
use super::{Fewest, Options, Solved, fewest, first_ladder};
use crate::base::error::{reject, unless_stopped};
use crate::base::files::OutFile;
use crate::engines::neighbours::Neighbours;
use crate::engines::sat::{Backend, SolverCommand};
use crate::engines::search;
use crate::engines::window::{Annealing, Context};
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::recipe::{FewestRecipe, Recipe, WindowRecipe};
use crate::formulas::river::{Encoding, Family, Parts, Question};
use crate::jobs::autosave::Autosave;
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::{Control, Result};

/// The ladder's name in recipes. Any change to the steps that it takes needs a new one.
pub(super) const LADDER: &str = "window-1";

/// Which stages run, and how far. A new job takes that from its options, and a replay from its recipe.
pub(super) struct Stages {
    /// The search's share of the time and of the work, if it runs. The ladder gets the rest.
    pub search_share: Option<f64>,
    pub ladder: Ladder,
    /// The work budget of all stages together.
    pub work: Option<u64>,
    /// The trips that the fewest forbidden splits are to force, if they are sought, and the most rounds for that.
    pub fewest_target: Option<u32>,
    pub fewest_rounds: Option<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Ladder {
    Windows {
        most_turns: Option<u64>,
    },
    /// Only a replay runs [`first_ladder`].
    First {
        calls: u64,
    },
}

impl Stages {
    pub fn asked_by(options: &Options) -> Self {
        let searches = options.use_search && options.start.is_none() && options.puzzle.is_none();
        // From 10 people on, annealing passes the beam within seconds. With fewer the beam does better.
        let share = if options.anneals() && options.search.people >= 10 { 0.1 } else { 2.0 / 3.0 };
        Self {
            search_share: searches.then_some(share),
            ladder: Ladder::Windows { most_turns: None },
            work: options.search.work,
            fewest_target: if options.fewest_forbidden { options.search.target } else { None },
            fewest_rounds: None,
        }
    }

    fn work_left(&self, spent: u64) -> Option<u64> {
        self.work.map(|work| work.saturating_sub(spent))
    }
}

/// Runs `stages`, and writes each gain to `file_for_gains`.
pub(super) fn run(
    options: &Options,
    stages: &Stages,
    file_for_gains: Option<OutFile>,
    control: &Control,
) -> Result<Solved> {
    let started = Instant::now();
    let family = &options.family()?;
    let backend = &Backend::new(options.solver, options.command.as_ref(), control)?;
    Autosave::during(file_for_gains, options.puzzle.as_ref(), |autosave| {
        control.in_pool(|| Pipeline { options, stages, family, backend, autosave, control }.run(started))
    })
}

/// What all stages share.
struct Pipeline<'a> {
    options: &'a Options,
    stages: &'a Stages,
    family: &'a Family,
    backend: &'a Backend,
    autosave: &'a Autosave,
    control: &'a Control,
}

impl Pipeline<'_> {
    fn run(&self, started: Instant) -> Result<Solved> {
        let Self { options, family, backend, .. } = *self;
        let mut recipe = Recipe {
            start: options.start.as_ref().map(|start| start.to_hex()),
            solver: Some(backend.name()),
            ..Recipe::new(options.search.seed)
        };
        let mut climb = options.start_in(family, started)?;
        let search_work = self.search(&mut climb, &mut recipe)?;
        self.raise(&mut climb, &mut recipe, search_work)?;
        climb.work += search_work;
        let bound = climb.refuted.map(|trips| self.bound_at(trips)).transpose()?;
        let fewest = self.cut_down(&mut climb, &mut recipe)?;
        Ok(Solved {
            certificate: Certificate::with_puzzle(&climb.best, options.puzzle.as_ref()).found_by(recipe),
            bound,
            gains: climb.gains,
            work: climb.work,
            fewest,
            unanswered: backend.unanswered(),
            written: None,
            target: options.search.target,
            fewest_wanted: options.fewest_forbidden,
        })
    }

    /// Puts the best instance of the search in place of the start, and returns the work that it took.
    fn search(&self, climb: &mut Climb, recipe: &mut Recipe) -> Result<u64> {
        let Some(share) = self.stages.search_share else { return Ok(0) };
        let control = match self.control.time_left() {
            Some(time) => self.control.clone().with_time(time.mul_f64(share)),
            None => self.control.clone(),
        };
        let work = self.options.search.work.map(|work| (work as f64 * share) as u64);
        let options = search::Options { work, ..self.options.search.clone() };
        let found = crate::jobs::search::find(&options, recipe, self.autosave, &control)?;
        climb.best = found.river;
        climb.trips = found.trips;
        climb.gains.extend(found.gains);
        Ok(found.work)
    }

    fn raise(&self, climb: &mut Climb, recipe: &mut Recipe, spent: u64) -> Result<()> {
        let Self { options, stages, family, backend, autosave, control } = *self;
        let turns = match stages.ladder {
            Ladder::Windows { most_turns } => most_turns,
            Ladder::First { calls } => {
                recipe.sat_calls = calls;
                return first_ladder::replay(climb, family, backend, recipe.seed, calls, control);
            }
        };
        let graph = &Neighbours::new(&family.base);
        let (step, widest) = (options.step(), options.window);
        let context = Context { graph, pinned: &family.pinned_allowed, step, widest, backend, control };
        let limits = Limits { target: options.search.target, work: stages.work_left(spent), turns };
        let recipe_so_far = |climb: &Climb| {
            let turns = climb.turns_to_best;
            let windows = WindowRecipe { ladder: LADDER.into(), step: step.name().into(), widest, turns };
            Recipe { windows: (turns > 0).then_some(windows), ..recipe.clone() }
        };
        let save = |climb: &Climb| autosave.offer(&climb.best, recipe_so_far(climb));
        let annealing = options.anneals().then(|| Annealing::new(&context, family.base.boat(), recipe.seed));
        ladder::climb(climb, family, &context, annealing, recipe.seed, limits, &save)?;
        *recipe = recipe_so_far(climb);
        Ok(())
    }

    /// The bound that the ladder's last call gave. An outside solver that can prove it is made to.
    fn bound_at(&self, trips: u32) -> Result<Bound> {
        let Self { options, family, backend, control, .. } = *self;
        let unrestricted = Question::new(Encoding::Folded, family.people(), family.base.boat(), trips);
        let question = Question { puzzle: options.puzzle.clone(), ..unrestricted };
        if !options.command.as_ref().is_some_and(SolverCommand::gives_proofs) {
            return Ok(Bound::on_solvers_word(&question));
        }
        let parts = Parts::new(&question, 0, control)?;
        let (verdict, _) =
            CheckedSolve { backend, conflicts: None, control }.run(&parts.cnf(0), &[], None)?;
        match verdict {
            Verdict::Refuted(refutation, _) => {
                Ok(Bound::proved(&parts, &[(0, refutation)].into()).expect("its one part is refuted"))
            }
            Verdict::Satisfied(_) => {
                reject!("the solver `{}` said UNSAT of {trips} trips, and then gave a model", backend.name())
            }
            Verdict::SaidRefuted | Verdict::Unknown => Ok(Bound::on_solvers_word(&question)),
        }
    }

    /// `None` if that was not asked for, the target is not reached, or a limit came first.
    fn cut_down(&self, climb: &mut Climb, recipe: &mut Recipe) -> Result<Option<Fewest>> {
        let Self { stages, family, backend, control, .. } = *self;
        let Some(target) = stages.fewest_target else { return Ok(None) };
        if climb.trips < Some(target) {
            return Ok(None);
        }
        let limits = fewest::Limits { rounds: stages.fewest_rounds, work: stages.work_left(climb.work) };
        let cut = fewest::cut_down(family, climb.best.clone(), target, backend, limits, control);
        let Some(cut) = unless_stopped(cut)? else { return Ok(None) };
        recipe.fewest = Some(FewestRecipe { target, rounds: cut.rounds });
        climb.best = cut.river;
        climb.work += cut.work;
        Ok(Some(cut.fewest))
    }
}

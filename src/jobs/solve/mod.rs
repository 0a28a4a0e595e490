//! The main job: warm-start by search, raise the bound by SAT, and certify the best instance.

mod fewest;
mod first_ladder;
mod ladder;
mod options;
mod replay;
mod unrestricted;

use std::time::Instant;

use crate::base::error::{reject, unless_stopped};
pub use crate::engines::ferry::lift;
use crate::engines::gain::{Gain, Source};
use crate::engines::neighbours::Neighbours;
use crate::engines::sat::{Backend, SolverCommand, Unanswered};
use crate::engines::search;
pub use crate::engines::window::WindowStep;
use crate::engines::window::{Annealing, Setting};
use crate::evidence::Certificate;
use crate::evidence::bound::Bound;
use crate::evidence::recipe::{FewestRecipe, Recipe, WindowRecipe};
use crate::formulas::river::{Encoding, Family, Parts, Question};
use crate::jobs::checked_solve::{CheckedSolve, Verdict};
use crate::jobs::keeper::Keeper;
use crate::rules::river::odd_at_least;
use crate::{Control, Result};
pub use fewest::Fewest;
use ladder::{Climb, Limits};
pub use options::Options;
pub use replay::{Replayed, run_again};

/// The search's share of the time and of the work. The ladder gets the rest.
///
/// From 10 people on, annealing passes the beam within seconds. With fewer the beam does better.
fn search_share(options: &Options) -> f64 {
    if options.anneals() && options.search.people >= 10 { 0.1 } else { 2.0 / 3.0 }
}

/// The ladder's name in recipes. Any change to the turns that it takes needs a new one.
const LADDER: &str = "window-1";

/// The best instance of a climb, and what is known above it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The instance: the lower bound.
    pub certificate: Certificate,
    /// Present if the solver refuted two trips more. Under a puzzle, its scope is that puzzle.
    pub bound: Option<Bound>,
    /// How the instance was reached, in order.
    pub gains: Vec<Gain>,
    /// The work done, in steps that do not depend on the clock.
    pub work: u64,
    /// Present if the forbidden splits were cut down, which a limit may prevent.
    pub fewest: Option<Fewest>,
    /// The runs of an outside solver that ended with no answer.
    pub unanswered: Option<Unanswered>,
}

impl Solved {
    /// Whether `target` is reached or refuted.
    pub fn settles(&self, target: u32) -> bool {
        self.certificate.trips() >= Some(target)
            || self.bound.as_ref().is_some_and(|bound| bound.refuted() <= odd_at_least(target))
    }
}

/// Finds as long a shortest crossing as the target, the work budget and `control` allow.
pub fn run(options: &Options, control: &Control) -> Result<Solved> {
    solve(options, None, control)
}

fn solve(options: &Options, replaying: Option<&Recipe>, control: &Control) -> Result<Solved> {
    let (started, family) = (Instant::now(), &options.family()?);
    let backend = &Backend::new(options.solver, options.command.as_ref(), control)?;
    Keeper::during(options.search.file_for_gains(), options.puzzle.as_ref(), |keeper| {
        control.in_pool(|| Job { options, replaying, family, backend, keeper, control }.run(started))
    })
}

struct Job<'a> {
    options: &'a Options,
    /// Its limits take the place of those of the options.
    replaying: Option<&'a Recipe>,
    family: &'a Family,
    backend: &'a Backend,
    keeper: &'a Keeper,
    control: &'a Control,
}

impl Job<'_> {
    fn run(&self, started: Instant) -> Result<Solved> {
        let Self { options, family, backend, .. } = *self;
        let mut recipe = Recipe {
            start: options.start.as_ref().map(|start| start.to_hex()),
            solver: Some(backend.name()),
            ..Recipe::new(options.search.seed)
        };
        let (start, trips, how) = options.start_in(family)?;
        let mut climb = Climb::new(start, trips, started);
        let first = |trips| Gain { trips, by: Source::Start, how: how.into(), after: started.elapsed() };
        climb.gains.extend(trips.map(first));

        let searched = self.search(&mut climb, &mut recipe)?;
        self.raise(&mut climb, &mut recipe, searched)?;
        climb.work += searched;
        let bound = climb.refuted.map(|trips| self.bound_at(trips)).transpose()?;
        let fewest = self.cut_down(&mut climb, &mut recipe)?;
        let certificate = Certificate::with_puzzle(&climb.best, options.puzzle.as_ref()).found_by(recipe);
        let Climb { gains, work, .. } = climb;
        Ok(Solved { certificate, bound, gains, work, fewest, unanswered: backend.unanswered() })
    }

    /// What is left of the work budget, if that is what limits the job.
    fn work_left(&self, spent: u64) -> Option<u64> {
        self.options.search.work.filter(|_| self.replaying.is_none()).map(|work| work.saturating_sub(spent))
    }

    /// Puts the best instance of the search in place of the start, and returns the work that it took.
    fn search(&self, climb: &mut Climb, recipe: &mut Recipe) -> Result<u64> {
        let Self { options, control, .. } = *self;
        let wanted = self.replaying.map_or(options.use_search, |recipe| recipe.search.is_some());
        if !wanted || options.start.is_some() || options.puzzle.is_some() {
            return Ok(0);
        }
        let share = if self.replaying.is_some() { 1.0 } else { search_share(options) };
        let time = control.time_left().map(|left| left.mul_f64(share));
        let early = time.into_iter().fold(control.clone(), Control::with_time);
        let work = self.work_left(0).map(|work| (work as f64 * share) as u64).or(options.search.work);
        let found = super::search::find(
            &search::Options { work, ..options.search.clone() },
            recipe,
            self.keeper,
            &early,
        )?;
        (climb.best, climb.trips) = (found.river, found.trips);
        climb.gains.extend(found.gains);
        Ok(found.work)
    }

    fn raise(&self, climb: &mut Climb, recipe: &mut Recipe, spent: u64) -> Result<()> {
        let Self { options, family, backend, control, .. } = *self;
        if let Some(&Recipe { windows: None, sat_calls: calls @ 1.., .. }) = self.replaying {
            recipe.sat_calls = calls;
            return first_ladder::replay(climb, family, backend, recipe.seed, calls, control);
        }
        let (graph, widest) = (&Neighbours::new(&family.base), options.window);
        let step = options.step();
        let setting = Setting { graph, pinned: &family.pinned_allowed, step, widest, backend, control };
        let turns = self.replaying.map(|recipe| recipe.windows.as_ref().map_or(0, |windows| windows.turns));
        let limits = Limits { target: options.search.target, work: self.work_left(spent), turns };
        let so_far = |climb: &Climb| {
            let turns = climb.turns_to_best;
            let windows = WindowRecipe { ladder: LADDER.into(), step: step.name().into(), widest, turns };
            Recipe { windows: (turns > 0).then_some(windows), ..recipe.clone() }
        };
        let keep = |climb: &Climb| self.keeper.offer(&climb.best, so_far(climb));
        let annealing = options.anneals().then(|| Annealing::new(&setting, family.base.boat(), recipe.seed));
        ladder::climb(climb, family, &setting, annealing, recipe.seed, limits, &keep)?;
        *recipe = so_far(climb);
        Ok(())
    }

    /// The bound that the ladder's last call gave. An outside solver that can prove it is made to.
    fn bound_at(&self, trips: u32) -> Result<Bound> {
        let Self { options, family, backend, control, .. } = *self;
        let unrestricted = Question::new(Encoding::Folded, family.people(), family.base.boat(), trips);
        let question = Question { puzzle: options.puzzle.clone(), ..unrestricted };
        if options.command.as_ref().is_some_and(SolverCommand::gives_proofs) {
            let parts = Parts::new(&question, 0, control)?;
            match (CheckedSolve { backend, conflicts: None, control }).run(&parts.cnf(0), &[], None)?.0 {
                Verdict::Refuted(refutation, _) => {
                    return Ok(
                        Bound::proved(&parts, &[(0, refutation)].into()).expect("its one part is refuted")
                    );
                }
                Verdict::Satisfied(_) => {
                    reject!(
                        "the solver `{}` said UNSAT of {trips} trips, and then gave a model",
                        backend.name()
                    )
                }
                Verdict::SaidRefuted | Verdict::Unknown => {}
            }
        }
        Ok(Bound::on_solvers_word(&question))
    }

    fn cut_down(&self, climb: &mut Climb, recipe: &mut Recipe) -> Result<Option<Fewest>> {
        let Self { options, family, backend, control, .. } = *self;
        let (target, turns) = match self.replaying {
            Some(recipe) => recipe.fewest.map(|fewest| (fewest.target, fewest.rounds)).unzip(),
            None => (options.search.target.filter(|_| options.fewest_forbidden), None),
        };
        let Some(target) = target.filter(|&target| climb.trips >= Some(target)) else { return Ok(None) };
        let limits = Limits { target: Some(target), work: self.work_left(climb.work), turns };
        let cut = unless_stopped(fewest::cut_down(family, climb.best.clone(), backend, limits, control))?;
        Ok(cut.map(|cut| {
            recipe.fewest = Some(FewestRecipe { target, rounds: cut.rounds });
            (climb.best, climb.work) = (cut.river, climb.work + cut.work);
            cut.fewest
        }))
    }
}

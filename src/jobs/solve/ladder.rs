//! The ladder. Each of its *turns* is an iteration of the [windows](crate::engines::window), an iteration of the
//! [`Annealing`], or an [unrestricted](super::unrestricted) call. Every gain is scored by the plain search before it
//! counts.
//!
//! Invariant: the sequence of turns depends on the seed and on counts of work, never on the clock, the threads or
//! the limits, and an interrupted turn is dropped whole. So with a built-in solver a number of turns names an instance.

use std::time::Instant;

use super::unrestricted::{Outcome, Unrestricted};
use crate::base::error::unless_stopped;
use crate::engines::gain::{Gain, Source};
use crate::engines::window::{Annealing, Context, Crossing, Improvement, Walkers};
use crate::formulas::river::Family;
use crate::rules::river::{Instance, River};
use crate::{Control, Progress, Result};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub target: Option<u32>,
    pub work: Option<u64>,
    pub turns: Option<u64>,
}

/// The best instance so far, and how it was reached.
pub(super) struct Climb {
    pub best: River,
    pub trips: Option<u32>,
    pub gains: Vec<Gain>,
    pub turns_to_best: u64,
    pub work: u64,
    /// The solver's word that no instance of the family takes this many trips.
    pub refuted: Option<u32>,
    started: Instant,
}

impl Climb {
    /// Scores `start`, which `how` describes, for a job that began at `started`.
    pub fn new(start: River, how: &str, started: Instant) -> Self {
        let trips = start.trips();
        let first = |trips| Gain { trips, by: Source::Start, how: how.into(), after: started.elapsed() };
        let gains = Vec::from_iter(trips.map(first));
        Self { best: start, trips, gains, turns_to_best: 0, work: 0, refuted: None, started }
    }

    /// The fewest trips that would be a gain.
    pub fn next_trips(&self) -> u32 {
        self.trips.map_or(1, |trips| trips + 2)
    }

    /// Scores `river`, which was found as one of at least `claimed` trips, and keeps it if it is the best so far.
    pub fn offer(&mut self, river: River, claimed: u32, by: Source, how: String, control: &Control) {
        let trips = river.trips().filter(|&trips| trips >= claimed).expect("a gain takes the trips claimed");
        if Some(trips) > self.trips {
            self.best = river;
            self.trips = Some(trips);
            self.gains.push(Gain { trips, by, how, after: self.started.elapsed() });
            control.report(Progress::Best(trips));
        }
    }

    fn goes_on(&self, turns: u64, limits: Limits, control: &Control) -> bool {
        limits.target.is_none_or(|target| self.trips < Some(target))
            && limits.work.is_none_or(|limit| self.work < limit)
            && limits.turns.is_none_or(|limit| turns < limit)
            && self.refuted.is_none()
            && !control.stopped()
    }
}

/// Raises `climb` until a limit or a refutation, and shows it to `on_gain` after each turn that gained.
/// Runs on the threads of the pool that it is called in.
pub(super) fn climb(
    climb: &mut Climb,
    family: &Family,
    context: &Context,
    annealing: Option<Annealing>,
    seed: u64,
    limits: Limits,
    on_gain: &dyn Fn(&Climb),
) -> Result<()> {
    let control = context.control;
    // With no crossing to start from, all that is left to do is to refute one, whatever the limits.
    if climb.trips.is_some() && !climb.goes_on(0, limits, control) {
        return Ok(());
    }
    let mut unrestricted = Unrestricted::new(family, context.backend, control);
    // Forbidding splits cannot make a crossing where there is none, nor lengthen one of a single trip.
    if climb.trips <= Some(1) {
        if let Outcome::Refuted = unrestricted.only_call(climb.next_trips())? {
            climb.refuted = Some(climb.next_trips());
        }
        return Ok(());
    }

    let walkers = Walkers::new(climb.best.folded_path(), seed, context);
    let mut searches = Searches { family, context, walkers, annealing, unrestricted };
    let mut turns = 0;
    while climb.goes_on(turns, limits, control) {
        let trips_before = climb.trips;
        if unless_stopped(searches.take_turn(climb))?.is_none() {
            break;
        }
        turns += 1;
        climb.work = searches.work();
        if climb.trips > trips_before {
            climb.turns_to_best = turns;
            on_gain(climb);
        }
    }
    Ok(())
}

/// The three searches that take turns. The other two are due by the work that the walkers have done.
struct Searches<'a, 'b> {
    family: &'a Family,
    context: &'a Context<'a>,
    walkers: Walkers<'a>,
    annealing: Option<Annealing<'b>>,
    unrestricted: Unrestricted<'a>,
}

impl Searches<'_, '_> {
    fn work(&self) -> u64 {
        self.walkers.work() + self.unrestricted.work() + self.annealing.as_ref().map_or(0, Annealing::work)
    }

    fn take_turn(&mut self, climb: &mut Climb) -> Result<()> {
        let window_work = self.walkers.work();
        if self.unrestricted.is_due(window_work) {
            let asked = climb.next_trips();
            match self.unrestricted.call(asked, window_work)? {
                Outcome::Found(river) => {
                    self.walkers.jump_to(&Crossing::new(river.folded_path(), self.context.graph));
                    climb.offer(river, asked, Source::Sat, "nothing kept".into(), self.context.control);
                }
                Outcome::Refuted => climb.refuted = Some(asked),
                Outcome::Undecided => {}
            }
        } else if let Some(annealing) = &mut self.annealing
            && annealing.is_due(window_work)
        {
            if let Some(improvement) = annealing.iterate(self.walkers.best())? {
                self.walkers.jump_to(&improvement.crossing);
                self.offer(climb, improvement);
            }
        } else {
            for improvement in self.walkers.iterate()? {
                self.offer(climb, improvement);
            }
        }
        Ok(())
    }

    fn offer(&self, climb: &mut Climb, Improvement { crossing, by, how }: Improvement) {
        if crossing.trips() >= climb.next_trips() {
            let allowed = crossing.nodes().iter().chain(self.context.pinned).copied();
            let river = self.family.base.with_instance(Instance::allowing(self.family.people(), allowed));
            climb.offer(river, crossing.trips(), by, how, self.context.control);
        }
    }
}

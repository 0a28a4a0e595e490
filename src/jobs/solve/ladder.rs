//! The ladder: laps of [windows](crate::engines::window), laps of [`Annealing`] if that is given, and now and
//! then an [unrestricted](super::unrestricted) call. Each lap or call is a *turn*. Every gain is scored by the
//! reference before it counts.
//!
//! Invariant: the sequence of turns depends on the seed and on counts of work, never on the clock, the threads or
//! the limits, and an interrupted turn is dropped whole. So with a built-in solver a number of turns names an instance.

use std::time::Instant;

use super::unrestricted::{Outcome, Unrestricted};
use crate::base::error::unless_stopped;
use crate::engines::gain::{Gain, Source};
use crate::engines::window::{Annealing, Crossing, Rung, Setting, Walkers};
use crate::formulas::river::Family;
use crate::rules::river::{Instance, River};
use crate::{Control, Progress, Result};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub target: Option<u32>,
    pub work: Option<u64>,
    pub turns: Option<u64>,
}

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
    /// At `start`, which takes `trips`, for a job that began at `started`.
    pub fn new(start: River, trips: Option<u32>, started: Instant) -> Self {
        Self { best: start, trips, gains: Vec::new(), turns_to_best: 0, work: 0, refuted: None, started }
    }

    /// Scores `river`, which was found as one of at least `claimed` trips, and keeps it if it is the best so far.
    pub fn offer(&mut self, river: River, claimed: u32, by: Source, how: String, control: &Control) {
        let trips = river.trips().filter(|&trips| trips >= claimed).expect("a gain takes the trips claimed");
        if Some(trips) > self.trips {
            (self.best, self.trips) = (river, Some(trips));
            self.gains.push(Gain { trips, by, how, after: self.started.elapsed() });
            control.report(Progress::Best(trips));
        }
    }
}

/// Raises `climb` until a limit or a refutation, and shows it to `on_gain` after each turn that gained.
/// Runs on the threads of the pool that it is called in.
pub(super) fn climb(
    climb: &mut Climb,
    family: &Family,
    setting: &Setting,
    mut annealing: Option<Annealing>,
    seed: u64,
    limits: Limits,
    on_gain: &dyn Fn(&Climb),
) -> Result<()> {
    let control = setting.control;
    let wanted = |climb: &Climb, turns: u64| {
        limits.target.is_none_or(|target| climb.trips < Some(target))
            && limits.work.is_none_or(|limit| climb.work < limit)
            && limits.turns.is_none_or(|limit| turns < limit)
            && climb.refuted.is_none()
            && !control.stopped()
    };
    let mut unrestricted = Unrestricted::new(family, setting.backend, control);
    let next = |climb: &Climb| climb.trips.map_or(1, |trips| trips + 2);
    // Forbidding splits cannot make a crossing where there is none, nor lengthen one of a single trip.
    if climb.trips <= Some(1) {
        if climb.trips.is_none() || wanted(climb, 0) {
            // There are no windows to take turns with, so this one call gets far more.
            unrestricted.budget *= 100;
            let refuted = matches!(unrestricted.call(next(climb), 0)?, Outcome::Refuted);
            climb.refuted = refuted.then(|| next(climb));
        }
        return Ok(());
    }
    if !wanted(climb, 0) {
        return Ok(());
    }

    let offer = |climb: &mut Climb, Rung { crossing, by, how }| {
        let trips = crossing.trips();
        if trips >= next(climb) {
            let allowed = crossing.nodes().iter().chain(setting.pinned).copied();
            let river = family.base.with_instance(Instance::allowing(family.people(), allowed));
            climb.offer(river, trips, by, how, control);
        }
    };
    let (mut walkers, mut turns) = (Walkers::new(climb.best.folded_path(), seed, setting), 0);
    while wanted(climb, turns) {
        let (before, asked) = (climb.trips, next(climb));
        if unrestricted.is_due(walkers.work()) {
            match unrestricted.call(asked, walkers.work())? {
                Outcome::Found(river) => {
                    walkers.jump_to(&Crossing::new(river.folded_path(), setting.graph));
                    climb.offer(river, asked, Source::Sat, "nothing kept".into(), control);
                }
                Outcome::Refuted => climb.refuted = Some(asked),
                Outcome::Undecided => {}
            }
        } else if let Some(annealing) = annealing.as_mut().filter(|it| it.is_due(walkers.work())) {
            let Some(rung) = unless_stopped(annealing.lap(walkers.best()))? else { break };
            if let Some(rung) = rung {
                walkers.jump_to(&rung.crossing);
                offer(climb, rung);
            }
        } else {
            let Some(rungs) = unless_stopped(walkers.lap())? else { break };
            rungs.into_iter().for_each(|rung| offer(climb, rung));
        }
        turns += 1;
        climb.work = walkers.work() + unrestricted.work() + annealing.as_ref().map_or(0, Annealing::work);
        if climb.trips > before {
            climb.turns_to_best = turns;
            on_gain(climb);
        }
    }
    Ok(())
}

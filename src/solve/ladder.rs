//! The ladder: one incremental solver that is asked, again and again, for two trips more.
//!
//! Most calls keep part of the current path as assumptions (see [`super::moves`]). When no gain fits, a
//! sideways move to another instance of equal trips changes what the next calls can reach. Now and then a
//! call keeps nothing, and only the refutation of such a call says that the maximum is reached.
//!
//! Invariant: the sequence of calls depends on the seed and on conflict counts, never on the clock or on the
//! limits, so a number of calls names an instance. Every model is scored by the reference before it counts.

use std::time::Instant;

use rand::RngExt;

use super::moves::{Move, Width};
use crate::encoding::{Family, Folded, Surplus};
use crate::random::{self, Random};
use crate::report::{Gain, Source};
use crate::river::{Group, River};
use crate::sat::{Answer, Engine, Lit};
use crate::{Control, Progress, Solver};

/// Larger formulas take too long to load and too much memory to be of use in a climb.
const MAX_CLAUSES: u64 = 4_000_000;

/// What a call costs besides its conflicts, counted in conflicts.
const CALL_COST: u64 = 20;

pub fn knob(name: &str, d: f64) -> f64 {
    std::env::var(name).map_or(d, |x| x.parse().unwrap())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub target: Option<u32>,
    pub conflicts: Option<u64>,
    pub calls: Option<u64>,
}

pub(super) struct Climb {
    pub best: River,
    pub gains: Vec<Gain>,
    pub calls_to_best: u64,
    pub conflicts: u64,
    /// The solver's word that no instance of the family takes this many trips.
    pub refuted: Option<u32>,
    pub too_large: bool,
}

pub(super) struct Ladder<'a> {
    formula: Folded,
    engine: Box<dyn Engine>,
    random: Random,
    control: &'a Control,
    started: Instant,
    climb: Climb,
    best_trips: u32,
    /// The shortest crossing that local moves start from, as folded nodes.
    path: Vec<Group>,
    calls: u64,
    width: Width,
    /// The conflicts that the next unrestricted call gets, and the total at which it is due.
    free_budget: u64,
    free_due: u64,
    /// Local calls since the path last grew.
    idle: u64,
}

impl<'a> Ladder<'a> {
    pub fn fits(family: &Family, trips: u32) -> bool {
        let (per_edge, per_node) = Folded::cost(family.people(), trips as usize / 2);
        family.fits(per_edge, per_node, MAX_CLAUSES)
    }

    pub fn climb(
        family: &Family,
        start: River,
        solver: Solver,
        seed: u64,
        limits: Limits,
        started: Instant,
        control: &'a Control,
    ) -> Climb {
        let (trips, path) = (start.trips(), start.folded_path());
        let mut climb = Climb {
            best: start,
            gains: Vec::new(),
            calls_to_best: 0,
            conflicts: 0,
            refuted: None,
            too_large: false,
        };
        let wanted = |&trips: &u32| {
            limits.target.is_none_or(|target| trips < target) && limits.calls != Some(0) && !control.stopped()
        };
        let Some(best_trips) = trips.filter(wanted) else {
            return climb.unless_hopeless(family, solver, control);
        };
        if !Self::fits(family, best_trips + 2) {
            climb.too_large = true;
            return climb;
        }
        let mut ladder = Ladder {
            formula: Folded::new(family.clone(), Surplus::Forbidden),
            engine: solver.start(control),
            random: random::stream(seed, u64::MAX),
            control,
            started,
            climb,
            best_trips,
            path,
            calls: 0,
            width: Width::default(),
            free_budget: 1000,
            free_due: 0,
            idle: 0,
        };
        while ladder.climb.refuted.is_none()
            && !ladder.climb.too_large
            && wanted(&ladder.best_trips)
            && limits.conflicts.is_none_or(|limit| ladder.climb.conflicts < limit)
            && limits.calls.is_none_or(|limit| ladder.calls < limit)
        {
            if ladder.climb.conflicts >= ladder.free_due {
                ladder.call_unrestricted()
            } else {
                ladder.call_local()
            }
        }
        if knob("V", 0.) > 0. {
            eprintln!("calls {} conflicts {} width {:?}", ladder.calls, ladder.climb.conflicts, ladder.width);
        }
        ladder.climb
    }

    fn call_unrestricted(&mut self) {
        let trips = self.best_trips + 2;
        let symmetry = self.formula.symmetry;
        match self.call(trips, vec![symmetry], self.free_budget, || "nothing kept".into()) {
            Answer::Satisfied(_) => {}
            Answer::Refuted => self.climb.refuted = Some(trips),
            Answer::Unknown => {
                // A refutation is within reach only where the graph is small.
                let patience = if self.formula.family.nodes().count() <= 128 { 1 } else { 30 };
                self.free_due = self.climb.conflicts + patience * self.free_budget;
                self.free_budget *= 2;
            }
        }
    }

    fn call_local(&mut self) {
        self.idle += 1;
        let chosen = if self.idle > knob("IDLE", 300.) as u64 && self.path.len() > 4 {
            Move::Down
        } else if self.random.random_bool(knob("UP", 0.5)) {
            Move::Up
        } else {
            Move::Sideways
        };
        let request = chosen.request(
            &mut self.formula,
            &self.path,
            self.width.draw(&mut self.random),
            &mut self.random,
        );
        let (before, length) = (self.engine.conflicts(), self.path.len());
        self.call(request.trips, request.assumptions, knob("LIMIT", 2000.) as u64, || request.how);
        self.width.adapt(self.engine.conflicts() - before, length);
        if self.path.len() != length {
            self.idle = 0;
        }
    }

    /// Asks for at least `trips` trips under `assumptions`. A model becomes the current path.
    fn call(
        &mut self,
        trips: u32,
        mut assumptions: Vec<Lit>,
        conflicts: u64,
        how: impl FnOnce() -> String,
    ) -> Answer {
        assumptions.splice(0..0, self.formula.selectors(trips as usize / 2));
        let answer = self.engine.solve(&self.formula.cnf, &assumptions, Some(conflicts));
        self.calls += 1;
        self.climb.conflicts = self.engine.conflicts() + CALL_COST * self.calls;
        if let Answer::Satisfied(model) = &answer {
            let river = self.formula.family.decode(model);
            let scored =
                river.trips().filter(|&scored| scored >= trips).expect("a model takes the trips asked for");
            self.path = river.folded_path();
            if scored > self.best_trips {
                self.best_trips = scored;
                (self.climb.best, self.climb.calls_to_best) = (river, self.calls);
                self.climb.gains.push(Gain {
                    trips: scored,
                    by: Source::Sat,
                    how: how(),
                    after: self.started.elapsed(),
                });
                self.climb.too_large = !Self::fits(&self.formula.family, scored + 2);
                self.control.report(Progress::Best(scored));
            }
        }
        answer
    }
}

impl Climb {
    /// If even the start has no crossing, asks whether any instance has.
    fn unless_hopeless(mut self, family: &Family, solver: Solver, control: &Control) -> Self {
        if self.best.trips().is_none() && Ladder::fits(family, 1) {
            let solvable = Folded::new(family.clone(), Surplus::Forbidden);
            self.refuted = (solver.start(control).solve(&solvable.cnf, &[], Some(100_000))
                == Answer::Refuted)
                .then_some(1);
        }
        self
    }
}

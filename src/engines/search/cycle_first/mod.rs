//! The beam that lays its cycle first, and then grows the stem from there towards "everyone".
//!
//! A stem that grows the other way uses up the nodes that a cycle needs, and in a large graph often cannot
//! close. This one needs no bit sets either, so it serves any size.
//!
//! Invariant: a generation's runs are planned from the generations before it, and are counted in their order, up
//! to the first that was cut short. So the thread count never shows, and the work done names the result.

mod beam;
mod heights;
mod lollipop;
mod skeleton;
mod weights;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::prelude::*;
use rayon::prelude::*;

use super::incumbent::Incumbent;
use crate::base::random::{self, Random};
use crate::engines::neighbours::Neighbours;
use crate::rules::river::River;
use beam::{CycleBeam, Plan};
use lollipop::Lollipop;
pub(crate) use skeleton::skeleton;
use weights::Weights;

/// Runs that are planned together, and run side by side.
const GENERATION: usize = 8;

/// How many of the best runs so far the later ones start from.
const ELITE: usize = 4;

/// Each run is wider than the last by one part in this many.
const GROWTH: usize = 16;

/// One of the best runs so far.
struct Elite {
    lollipop: Lollipop,
    weights: Weights,
}

/// The finished runs of a generation, as they wait for their turn to be counted.
struct Generation<'a, 'b> {
    incumbent: &'a mut Incumbent<'b>,
    elite: &'a mut Vec<Elite>,
    /// Set once the search must end.
    is_over: &'a AtomicBool,
    waiting: BTreeMap<usize, CycleBeam>,
    counted: usize,
}

/// `open` forbids nothing, and its crossing takes more than one trip.
pub(super) fn run(open: &River, incumbent: &mut Incumbent) {
    let graph = Neighbours::new(open);
    let (options, control) = (incumbent.options, incumbent.control);
    let bytes_per_run = incumbent.bytes_for_stems() / GENERATION;
    let widest = (bytes_per_run / CycleBeam::bytes_per_width(&graph)).clamp(1, 1 << 24);
    let mut width = options.width.min(widest);
    let mut elite = Vec::new();
    let mut random = random::stream(options.seed, 0);
    let is_over = &AtomicBool::new(incumbent.finished());
    while !is_over.load(Ordering::Relaxed) {
        let mut plans = Vec::new();
        for _ in 0..GENERATION {
            plans.push(draw_plan(&graph, open.boat(), width, &elite, &mut random));
            width = widest.min(width + width.div_ceil(GROWTH));
        }
        let budget = incumbent.work_left();
        let must_stop = |work| work > budget || is_over.load(Ordering::Relaxed) || control.stopped();
        let generation = Mutex::new(Generation {
            incumbent,
            elite: &mut elite,
            is_over,
            waiting: BTreeMap::new(),
            counted: 0,
        });
        let numbered = plans.into_iter().enumerate().take_while(|_| !is_over.load(Ordering::Relaxed));
        // The bridge hands out the runs in their order, so that little is lost to an interrupt.
        numbered.par_bridge().for_each(|(number, plan)| {
            let beam = CycleBeam::run(plan, &graph, must_stop);
            generation.lock().expect("no run has panicked").add(number, beam);
        });
    }
}

/// A quarter of the runs start afresh. The others perturb the weights of a good one, and two in three of those keep
/// the first part of its stem.
fn draw_plan(graph: &Neighbours, boat: usize, width: usize, elite: &[Elite], random: &mut Random) -> Plan {
    if let Some(Elite { lollipop, weights }) = elite.choose(random)
        && random.random_ratio(3, 4)
    {
        let kept = if random.random_ratio(1, 3) { 0 } else { random.random_range(0..lollipop.stem.len()) };
        return Plan { start: lollipop.first_part(kept), weights: weights.perturbed(random), width };
    }
    let start = Lollipop::draw(graph.people(), boat, random);
    Plan { start, weights: Weights::draw(graph, random), width }
}

impl Generation<'_, '_> {
    /// Takes a finished run, and counts every run whose turn has come.
    fn add(&mut self, number: usize, beam: CycleBeam) {
        self.waiting.insert(number, beam);
        while !self.is_over.load(Ordering::Relaxed)
            && let Some(next) = self.waiting.remove(&self.counted)
        {
            self.count(next);
            self.counted += 1;
        }
    }

    fn count(&mut self, beam: CycleBeam) {
        let incumbent = &mut *self.incumbent;
        let (work_before, work_left) = (incumbent.work, incumbent.work_left());
        let is_exhausted = beam.is_exhausted();
        if let Some((lollipop, work)) = beam.best_within(work_left) {
            let people = incumbent.options.people;
            let how = || format!("cycle-first beam of width {}", beam.plan.width);
            incumbent.work = work_before + work;
            incumbent.offer(lollipop.trips(), || lollipop.instance(people), how);
            self.elite.push(Elite { lollipop, weights: beam.plan.weights });
            self.elite.sort_by_key(|elite| Reverse(elite.lollipop.trips()));
            self.elite.truncate(ELITE);
        }
        let ran_out_of_work = !is_exhausted && !incumbent.control.stopped();
        let spent = if ran_out_of_work { work_left } else { beam.work.min(work_left) };
        incumbent.work = work_before + spent;
        self.is_over.store(!is_exhausted || incumbent.finished(), Ordering::Relaxed);
    }
}

//! The beam that lays its cycle first, and then grows the stem from there towards "everyone".
//!
//! A stem that grows the other way uses up the nodes that a cycle needs, and in a large graph often cannot
//! close. This one needs no bit sets either, so it serves any size.
//!
//! Invariant: a generation's runs are planned from the generations before it, and are counted in their order, up
//! to the first that was cut short. So the thread count never shows, and the work done names the result.

mod board;
mod lollipop;
mod run;
mod skeleton;
mod taste;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::prelude::*;
use rayon::prelude::*;

use super::tally::Tally;
use crate::base::random::{self, Random};
use crate::engines::neighbours::Neighbours;
use crate::rules::river::River;
use lollipop::Lollipop;
use run::{Plan, Run};
pub(crate) use skeleton::skeleton;
use taste::Taste;

/// Runs that are planned together, and run side by side.
const GENERATION: usize = 8;

/// How many of the best runs so far the later ones take after.
const ELITE: usize = 4;

/// Each run is wider than the last by one part in this many.
const GROWTH: usize = 16;

/// The finished runs of a generation, as they wait for their turn to be counted.
struct Queue<'a, 'b> {
    tally: &'a mut Tally<'b>,
    elite: &'a mut Vec<(Lollipop, Taste)>,
    waiting: BTreeMap<usize, Run>,
    counted: usize,
}

/// `open` forbids nothing, and its crossing takes more than one trip.
pub(super) fn run(open: &River, tally: &mut Tally) {
    let (graph, options, control) = (Neighbours::new(open), tally.options, tally.control);
    let widest = (tally.bytes_for_stems() / GENERATION / Run::bytes_a_width(&graph)).clamp(1, 1 << 24);
    let (mut width, mut elite) = (options.width.min(widest), Vec::new());
    let mut random = random::stream(options.seed, 0);
    let over = AtomicBool::new(tally.finished());
    while !over.load(Ordering::Relaxed) {
        let mut plans = Vec::new();
        for _ in 0..GENERATION {
            let (start, taste) = draw(&graph, open.boat(), &elite, &mut random);
            plans.push(Plan { start, taste, width });
            width = widest.min(width + width.div_ceil(GROWTH));
        }
        let budget = tally.work_left();
        let enough = |work| work > budget || over.load(Ordering::Relaxed) || control.stopped();
        let queue = Mutex::new(Queue { tally, elite: &mut elite, waiting: BTreeMap::new(), counted: 0 });
        // The bridge hands out the runs in their order, so that little is lost to an interrupt.
        plans.into_iter().enumerate().take_while(|_| !over.load(Ordering::Relaxed)).par_bridge().for_each(
            |(number, plan)| {
                let run = Run::new(plan, &graph, enough);
                queue.lock().expect("no run has panicked").add(number, run, &over);
            },
        );
    }
}

/// A quarter of the runs start afresh. The others take after a good one, and most keep the first part of its stem.
fn draw(
    graph: &Neighbours,
    boat: usize,
    elite: &[(Lollipop, Taste)],
    random: &mut Random,
) -> (Lollipop, Taste) {
    let Some((good, taste)) = elite.choose(random).filter(|_| random.random_ratio(3, 4)) else {
        return (Lollipop::draw(graph.people(), boat, random), Taste::draw(graph, random));
    };
    let kept = if random.random_ratio(1, 3) { 0 } else { random.random_range(0..good.stem.len()) };
    (good.first_part(kept), taste.nudged(random))
}

impl Queue<'_, '_> {
    fn add(&mut self, number: usize, run: Run, over: &AtomicBool) {
        self.waiting.insert(number, run);
        while let Some(run) = self.waiting.remove(&self.counted).filter(|_| !over.load(Ordering::Relaxed)) {
            let tally = &mut *self.tally;
            let (before, left) = (tally.work, tally.work_left());
            if let Some((lollipop, work)) = run.best_within(left) {
                let (trips, people) = (2 * u32::from(lollipop.height()) + 1, tally.options.people);
                let how = || format!("cycle-first beam of width {}", run.plan.width);
                tally.work = before + work;
                tally.offer(trips, || lollipop.instance(people), how);
                self.elite.push((lollipop, run.plan.taste));
                self.elite.sort_by_key(|(lollipop, _)| Reverse(lollipop.height()));
                self.elite.truncate(ELITE);
            }
            tally.work =
                before + if run.whole || tally.control.stopped() { run.work.min(left) } else { left };
            self.counted += 1;
            over.store(!run.whole || tally.finished(), Ordering::Relaxed);
        }
    }
}

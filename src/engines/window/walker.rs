//! A local search on one crossing: up where it can, often sideways, and down once it has stalled.
//!
//! Invariant: the crossing is a shortest one of the instance that allows its splits and the pinned ones.
//! A round tries its segments side by side on the same crossing and merges them in order, so its outcome does
//! not depend on the threads.

use rand::prelude::*;
use rayon::prelude::*;

use super::Context;
use super::crossing::Crossing;
use super::merge::merge;
use super::segment::{Change, Findings, Segment};
use crate::Result;
use crate::base::random::Random;
use crate::engines::gain::Source;

/// The windows without a change of trips that make a stall, for every ten layers of a short crossing. Little
/// patience shakes a crossing into another shape, and much of it finds the best of one shape. So each epoch of
/// the search draws one of these.
const PATIENCE: &[usize] = &[1, 2, 3, 4, 5, 6, 8, 10];

/// The length of an epoch, in windows for each layer of the crossing.
const EPOCH: usize = 30;

/// The share of the segments that ask for more trips. The others move sideways.
const SHARE_UP: f64 = 0.6;

/// The share of the segments that change the trips by 2 and not by 4. In the stem, which is walked twice, 2 trips
/// need the old route and the new to make an odd cycle, and that is rare.
const SHARE_BY_TWO_ON_CYCLE: f64 = 0.7;
const SHARE_BY_TWO_IN_STEM: f64 = 0.15;

/// A crossing of so few trips has no room for a step down.
const TOO_SHORT_TO_STEP_DOWN: u32 = 7;

/// A crossing longer than any that its search had before.
pub(crate) struct Improvement {
    pub crossing: Crossing,
    pub by: Source,
    pub how: String,
}

/// Where a walker begins each epoch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Restart {
    /// Where it is. A short crossing is soon rebuilt, in a new shape.
    Never,
    /// At its last crossing of the most trips. A long one is too hard to rebuild.
    FromBest,
}

pub(super) struct Walker {
    pub crossing: Crossing,
    pub best: Crossing,
    pub cost: u64,
    restart: Restart,
    random: Random,
    width: Width,
    /// The windows since the trips last changed, and how many of them make a stall.
    windows_unchanged: usize,
    patience: usize,
    windows_left_in_epoch: usize,
}

impl Walker {
    pub fn new(crossing: Crossing, restart: Restart, random: Random) -> Self {
        Self {
            best: crossing.clone(),
            crossing,
            cost: 0,
            restart,
            random,
            width: Width::FIRST,
            windows_unchanged: 0,
            patience: 0,
            windows_left_in_epoch: 0,
        }
    }

    pub fn jump_to(&mut self, crossing: &Crossing) {
        self.crossing.clone_from(crossing);
        self.best.clone_from(crossing);
    }

    /// Tries some windows in each of at least `fewest_segments` segments, and makes the changes that they find.
    pub fn round(&mut self, fewest_segments: usize, context: &Context) -> Result<Option<Improvement>> {
        if self.windows_left_in_epoch == 0 {
            self.begin_epoch();
        }
        if self.random.random() {
            self.crossing.reverse();
        }
        let depth = self.crossing.depth();
        let segments = (depth / 32).clamp(fewest_segments, 64);
        let windows_per_segment = (depth / 4).clamp(2, 32);
        let mut changes = self.try_segments(segments, windows_per_segment, context)?;
        self.cost += merge(&mut self.crossing, &mut changes, context);

        let windows = segments * windows_per_segment;
        self.windows_left_in_epoch = self.windows_left_in_epoch.saturating_sub(windows);
        let trips_changed = changes.first().is_some_and(|change| change.cut.gain != 0);
        self.windows_unchanged = if trips_changed { 0 } else { self.windows_unchanged + windows };

        let best_before = self.best.trips();
        if self.crossing.trips() >= best_before {
            self.best.clone_from(&self.crossing);
        }
        if self.best.trips() == best_before {
            return Ok(None);
        }
        let (first, others) = changes.split_first().expect("an improvement has a change");
        Ok(Some(Improvement { crossing: self.best.clone(), by: first.by, how: describe(first, others) }))
    }

    fn begin_epoch(&mut self) {
        let mut per_ten_layers = *PATIENCE.choose(&mut self.random).expect("there is a choice");
        match self.restart {
            // The trips that it gives up do not come back with the next epoch, so it waits longer.
            Restart::Never => per_ten_layers *= 4,
            Restart::FromBest => self.crossing.clone_from(&self.best),
        }
        let depth = self.crossing.depth();
        let for_long_crossing = (depth / 32).isqrt().max(1);
        self.patience = per_ten_layers * depth * for_long_crossing / 10;
        self.windows_left_in_epoch = EPOCH * (depth + 1);
    }

    fn try_segments(&mut self, count: usize, windows: usize, context: &Context) -> Result<Vec<Change>> {
        let has_stalled =
            self.windows_unchanged > self.patience && self.crossing.trips() > TOO_SHORT_TO_STEP_DOWN;
        let widest = context.widest.unwrap_or(self.width.positions());
        let mut segments = Vec::new();
        for number in 0..count {
            let mut segment = Segment::draw(&self.crossing, widest, &mut self.random);
            let must_step_down = has_stalled && number == 0;
            segment.gain = draw_gain(&segment, must_step_down, &mut self.random);
            segments.push(segment);
        }
        let try_windows = |segment: Segment| segment.try_windows(windows, context);
        let of_each: Vec<_> =
            segments.into_par_iter().with_max_len(1).map(try_windows).collect::<Result<_>>()?;
        // A solver that was stopped has answered otherwise than it would in a replay.
        context.control.check()?;

        let mut changes = Vec::new();
        for findings in of_each {
            self.width.adapt(&findings, self.crossing.depth());
            self.cost += findings.cost;
            changes.extend(findings.changes);
        }
        Ok(changes)
    }
}

/// The change of trips that the windows of `segment` ask for.
fn draw_gain(segment: &Segment, must_step_down: bool, random: &mut Random) -> i32 {
    let share_by_two = if segment.holds_cycle() { SHARE_BY_TWO_ON_CYCLE } else { SHARE_BY_TWO_IN_STEM };
    let trips = if random.random_bool(share_by_two) { 2 } else { 4 };
    let goes_up = random.random_bool(SHARE_UP);
    if must_step_down {
        -trips
    } else if goes_up {
        trips
    } else {
        0
    }
}

/// The most positions that a window frees. It grows by one part for each window that is decided within its limit,
/// and shrinks by a whole position for each that is not.
struct Width {
    parts: usize,
}

impl Width {
    const PARTS_PER_POSITION: usize = 50;
    const FIRST: Self = Self { parts: 12 * Self::PARTS_PER_POSITION };

    fn positions(&self) -> usize {
        self.parts / Self::PARTS_PER_POSITION
    }

    fn adapt(&mut self, findings: &Findings, depth: usize) {
        let (narrowest, widest) = (6, (depth * 2 / 5).clamp(12, 40));
        let grown = self.parts + findings.decided;
        let shrunk = grown.saturating_sub(findings.undecided * Self::PARTS_PER_POSITION);
        self.parts = shrunk.clamp(narrowest * Self::PARTS_PER_POSITION, widest * Self::PARTS_PER_POSITION);
    }
}

/// Names the first change of a round, and counts the others that gained by what found them.
fn describe(first: &Change, others: &[Change]) -> String {
    let mut how = format!("a window of {} after trip {}", first.route.len(), first.cut.from);
    for source in [Source::Sat, Source::Search] {
        let more = others.iter().filter(|change| change.cut.gain > 0 && change.by == source).count();
        if more > 0 {
            how += &format!(", {more} more by {}", source.name());
        }
    }
    how
}

//! Windows of one gain within one segment of a crossing. They share the labels of all that lies outside it,
//! so a window costs what its segment does, however long the crossing is.

use std::ops::Range;

use rand::prelude::*;

use super::Context;
use super::candidates::{self, Request};
use super::crossing::{Crossing, Cut};
use super::labels::Labels;
use super::route::{self, Route};
use crate::Result;
use crate::base::random::Random;
use crate::engines::gain::Source;
use crate::formulas::river::window::Window;
use crate::rules::river::Group;

/// The most candidates of one position. A roomy window costs the solver far more than it finds.
pub(super) const MOST_CANDIDATES: usize = 8;

/// The fewest layers of a segment. A shorter one spends its time on labelling what lies outside it.
const FEWEST_LAYERS: usize = 48;

/// A route for a cut. With the rest of the crossing as it was, it makes no shortcut.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub cut: Cut,
    pub route: Vec<Group>,
    pub by: Source,
}

/// What the windows of a segment came to.
#[derive(Default)]
pub(super) struct Findings {
    /// No two of them overlap.
    pub changes: Vec<Change>,
    /// Of the windows that had candidates, those that were decided within their limit and those that were not.
    pub decided: usize,
    pub undecided: usize,
    pub cost: u64,
}

pub(super) struct Segment<'a> {
    crossing: &'a Crossing,
    /// Every cut lies within these. A segment that reaches the fork holds the whole cycle, and its own way back.
    positions: Range<usize>,
    /// The most positions that a window frees.
    widest: usize,
    pub gain: i32,
    random: Random,
}

impl<'a> Segment<'a> {
    /// A segment anywhere on the crossing, with room for a few windows side by side, and a gain of 0.
    pub fn draw(crossing: &'a Crossing, widest: usize, random: &mut Random) -> Self {
        let depth = crossing.depth();
        let layers = FEWEST_LAYERS.max(2 * widest);
        // It may stick out at either end, or the first and last layers would seldom be in one.
        let end = if depth <= layers { layers } else { random.random_range(layers / 2..=depth + layers / 2) };
        let start = end.saturating_sub(layers).min(crossing.fork());
        let last = if end < crossing.fork() { end } else { crossing.mirror(start) };
        Self { crossing, positions: start..last + 1, widest, gain: 0, random: Random::from_rng(random) }
    }

    pub fn holds_cycle(&self) -> bool {
        self.positions.end > self.crossing.fork()
    }

    pub fn try_windows(mut self, windows: usize, context: &Context) -> Result<Findings> {
        context.control.check()?;
        let crossing = self.crossing;
        let trips = crossing.trips().strict_add_signed(self.gain);
        let mut labels = Labels::new(context.graph, context.pinned, trips);
        let before = crossing.shifted(0..self.positions.start, 0, trips);
        let after = crossing.shifted(self.positions.end..crossing.way_back(), self.gain as isize / 2, trips);
        let mut findings = Findings::default();
        if labels.place(before.chain(after)).is_err() {
            return Ok(Findings { cost: labels.cost, ..findings });
        }
        let outside_placed = labels.checkpoint();
        for _ in 0..windows {
            context.control.check()?;
            let cut = self.draw_cut();
            if findings.changes.iter().any(|change| change.cut.overlaps(cut)) {
                continue;
            }
            if let Some(window) = self.window_of(cut, &mut labels) {
                match route::find(&window, &mut labels, context)? {
                    (Route::Undecided, _) => findings.undecided += 1,
                    (Route::Absent, _) => findings.decided += 1,
                    (Route::Found(route), by) => {
                        findings.decided += 1;
                        findings.changes.push(Change { cut, route, by });
                    }
                }
            }
            labels.backtrack(outside_placed);
        }
        Ok(Findings { cost: labels.cost, ..findings })
    }

    fn draw_cut(&mut self) -> Cut {
        let (from, to) = self.draw_ends();
        let (crossing, gain) = (self.crossing, self.gain);
        if to <= crossing.fork() {
            return Cut { from, to, gain, in_stem: true };
        }
        let covers_cycle = to >= crossing.way_back();
        let could_cover_cycle = crossing.mirror(from) - from <= self.widest + 1;
        let frees_whole_cycle =
            from <= crossing.fork() && (covers_cycle || (could_cover_cycle && self.random.random()));
        // The whole cycle goes with the end of the stem, both ways. If a part of it begins in the stem, that stays
        // as the way back, and the fork may move.
        let to = if frees_whole_cycle { crossing.mirror(from) } else { to.min(crossing.way_back()) };
        Cut { from, to, gain, in_stem: false }
    }

    /// The kept positions before and after a random window, which like the segment may stick out at either end.
    fn draw_ends(&mut self) -> (usize, usize) {
        let (first, last) = (self.positions.start, self.positions.end - 1);
        let trips = self.random.random_range(self.widest.min(2)..=self.widest) + 1;
        let earliest_end = first + 1 + trips / 2;
        let latest_end = last.min(self.crossing.depth()) + trips;
        let end = self.random.random_range(earliest_end..=latest_end);
        let to = end.min(last);
        let from = end.saturating_sub(trips).max(first).min(to - 1);
        (from, to)
    }

    /// Places the rest of the segment, and finds the candidates. `None` if some position has none.
    fn window_of(&mut self, cut: Cut, labels: &mut Labels) -> Option<Window> {
        let crossing = self.crossing;
        let slots = cut.slots()?;
        let Range { start, end } = self.positions;
        let end = if cut.in_stem { end.min(crossing.way_back()) } else { end };
        let before = crossing.shifted(start..cut.from + 1, 0, labels.trips);
        let after = crossing.shifted(cut.to..end, cut.shift(), labels.trips);
        labels.place(before.chain(after)).ok()?;
        let any_freed = crossing.nodes()[cut.freed()].choose(&mut self.random).copied();
        let request = Request {
            old: &crossing.nodes()[cut.from..=cut.to],
            first: cut.from as u32 + 1,
            slots,
            // A route of the same length must differ from the old one.
            banned: if cut.gain == 0 { any_freed } else { None },
            most_per_slot: MOST_CANDIDATES,
        };
        candidates::sweep(labels, &request, &mut self.random)
    }
}

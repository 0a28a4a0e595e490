//! Windows of one gain within one stretch of a crossing. They share the labels of all that lies outside it,
//! so a window costs what its stretch does, however long the crossing is.

use std::ops::Range;

use rand::prelude::*;

use super::crossing::{Crossing, Cut};
use super::labels::Labels;
use super::route::{self, Route};
use super::{Setting, candidates};
use crate::Result;
use crate::base::random::Random;
use crate::engines::gain::Source;
use crate::rules::river::Group;

/// The most candidates of one position. A roomy window costs the solver far more than it finds.
pub(super) const MOST_CANDIDATES: usize = 8;

/// A route for a cut. With the rest of the crossing as it was, it makes no shortcut.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub cut: Cut,
    pub route: Vec<Group>,
    pub by: Source,
}

/// What the windows of a stretch came to.
#[derive(Default)]
pub(super) struct Harvest {
    /// No two of them overlap.
    pub changes: Vec<Change>,
    /// Of the windows that had candidates, those that were decided within their limit and those that were not.
    pub decided: usize,
    pub undecided: usize,
    pub looks: u64,
}

pub(super) struct Stretch<'a> {
    crossing: &'a Crossing,
    /// Every cut lies within these. A stretch that reaches the fork holds the whole cycle, and its own way back.
    positions: Range<usize>,
    /// The most positions that a window frees.
    widest: usize,
    pub gain: i32,
    random: Random,
}

impl<'a> Stretch<'a> {
    /// A stretch anywhere on the crossing, with room for a few windows side by side, and a gain of 0.
    pub fn draw(crossing: &'a Crossing, widest: usize, random: &mut Random) -> Self {
        let (depth, layers) = (crossing.depth(), (2 * widest).max(48));
        // It may stick out at either end, or the first and last layers would seldom be in one.
        let end = if depth <= layers { layers } else { random.random_range(layers / 2..=depth + layers / 2) };
        let start = end.saturating_sub(layers).min(crossing.fork());
        let last = if end < crossing.fork() { end } else { crossing.mirror(start) };
        Self { crossing, positions: start..last + 1, widest, gain: 0, random: Random::from_rng(random) }
    }

    pub fn holds_cycle(&self) -> bool {
        self.positions.end > self.crossing.fork()
    }

    pub fn try_windows(mut self, windows: usize, setting: &Setting) -> Result<Harvest> {
        setting.control.check()?;
        let (crossing, mut harvest) = (self.crossing, Harvest::default());
        let trips = crossing.trips().strict_add_signed(self.gain);
        let mut labels = Labels::new(setting.graph, setting.pinned, trips);
        let before = crossing.shifted(0..self.positions.start, 0, trips);
        let after = crossing.shifted(self.positions.end..crossing.way_back(), self.gain as isize / 2, trips);
        if labels.place(before.chain(after)).is_ok() {
            let mark = labels.mark();
            for _ in 0..windows {
                setting.control.check()?;
                let cut = self.draw_cut();
                if harvest.changes.iter().any(|change| change.cut.overlaps(cut)) {
                    continue;
                }
                match self.try_cut(cut, &mut labels, setting)? {
                    None => {}
                    Some((Route::Undecided, _)) => harvest.undecided += 1,
                    Some((Route::Absent, _)) => harvest.decided += 1,
                    Some((Route::Found(route), by)) => {
                        harvest.decided += 1;
                        harvest.changes.push(Change { cut, route, by });
                    }
                }
                labels.take_back(mark);
            }
        }
        Ok(Harvest { looks: labels.looks, ..harvest })
    }

    fn draw_cut(&mut self) -> Cut {
        let (crossing, fork, way_back) = (self.crossing, self.crossing.fork(), self.crossing.way_back());
        let (first, last) = (self.positions.start, self.positions.end - 1);
        // A window, too, may stick out at either end.
        let trips = self.random.random_range(self.widest.min(2)..=self.widest) + 1;
        let to = self.random.random_range(first + 1 + trips / 2..=last.min(crossing.depth()) + trips);
        let (from, to) = (to.saturating_sub(trips).max(first), to.min(last));
        let from = from.min(to - 1);
        let cut = |to, in_stem| Cut { from, to, gain: self.gain, in_stem };
        if to <= fork {
            return cut(to, true);
        }
        let all_fits = crossing.mirror(from) - from <= self.widest + 1;
        if from <= fork && (to >= way_back || all_fits && self.random.random()) {
            // The whole cycle, with the end of the stem both ways.
            cut(crossing.mirror(from), false)
        } else {
            // Part of the cycle. If it begins in the stem, that stays as the way back, and the fork may move.
            cut(to.min(way_back), false)
        }
    }

    /// `None` if some position has no candidate.
    fn try_cut(
        &mut self,
        cut: Cut,
        labels: &mut Labels,
        setting: &Setting,
    ) -> Result<Option<(Route, Source)>> {
        let (crossing, Range { start, end }) = (self.crossing, self.positions.clone());
        let Some(slots) = cut.slots() else { return Ok(None) };
        let end = if cut.in_stem { end.min(crossing.way_back()) } else { end };
        let before = crossing.shifted(start..cut.from + 1, 0, labels.trips);
        if labels.place(before.chain(crossing.shifted(cut.to..end, cut.shift(), labels.trips))).is_err() {
            return Ok(None);
        }
        // A route of the same length must differ from the old one.
        let banned =
            crossing.nodes()[cut.freed()].choose(&mut self.random).copied().filter(|_| cut.gain == 0);
        let (old, first) = (&crossing.nodes()[cut.from..=cut.to], cut.from as u32 + 1);
        let window =
            candidates::sweep(labels, old, (first, slots), banned, MOST_CANDIDATES, &mut self.random);
        window.map(|window| route::find(&window, labels, setting)).transpose()
    }
}

//! The incumbent of a search: its best instance so far, with the work done and the limits that end the search.

use std::time::Instant;

use super::Options;
use crate::engines::gain::{Gain, Source};
use crate::rules::river::{Instance, River};
use crate::{Control, Progress};

/// The part of the memory cap that is left to the graph and the rest of the process.
const OVERHEAD_MIB: usize = 32;

/// Told of each gain, and of the least budget that finds it again.
pub(crate) type OnGain<'a> = dyn Fn(&River, u64) + Sync + 'a;

pub(super) struct Incumbent<'a> {
    pub options: &'a Options,
    pub control: &'a Control,
    pub river: River,
    pub trips: Option<u32>,
    pub gains: Vec<Gain>,
    pub work: u64,
    /// The least budget that finds `river` again.
    pub work_to_best: u64,
    on_gain: &'a OnGain<'a>,
    started: Instant,
}

impl<'a> Incumbent<'a> {
    pub fn new(start: River, options: &'a Options, on_gain: &'a OnGain, control: &'a Control) -> Self {
        Self {
            options,
            control,
            started: Instant::now(),
            trips: start.trips(),
            river: start,
            gains: Vec::new(),
            work: 0,
            work_to_best: 0,
            on_gain,
        }
    }

    /// The memory that a beam may fill.
    pub fn bytes_for_stems(&self) -> usize {
        let overhead = OVERHEAD_MIB.min(self.options.memory / 2);
        (self.options.memory - overhead).saturating_mul(1 << 20)
    }

    pub fn work_left(&self) -> u64 {
        self.options.work.unwrap_or(u64::MAX).saturating_sub(self.work)
    }

    pub fn reached_target(&self) -> bool {
        self.options.target.is_some_and(|target| self.trips >= Some(target))
    }

    pub fn finished(&self) -> bool {
        self.work_left() == 0 || self.reached_target() || self.control.stopped()
    }

    /// Keeps the instance if it is the best so far.
    pub fn offer(&mut self, trips: u32, instance: impl FnOnce() -> Instance, how: impl FnOnce() -> String) {
        if Some(trips) > self.trips {
            self.river.instance = instance();
            self.trips = Some(trips);
            self.work_to_best = self.work;
            (self.on_gain)(&self.river, self.work);
            self.gains.push(Gain { trips, by: Source::Search, how: how(), after: self.started.elapsed() });
            self.control.report(Progress::Best(trips));
        }
    }
}

//! Which finds become lines. They are offered in the order of their walks, so threads and the clock play no part.
//!
//! Where some puzzles are to be unsolvable, each find is a pair of one shape: a solvable puzzle and an unsolvable
//! one. A pair is taken if both are new, and a draw that does not look at it says which of the two is set. So
//! the shapes of the two sorts have one distribution. Only when new pairs run out is a pair with one new half taken.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Options;
use crate::base::random::{self, Random};
use crate::engines::generate::{Find, Fingerprint, Found};

/// The number of the stream of random numbers that places the unsolvable puzzles. No walk has it.
const PLACING: u64 = u64::MAX;
/// How much longer walks may go on failing, if the caller has set a time to spend.
const PATIENCE_WITH_TIME: u64 = 16;

pub(super) struct Selection {
    /// The lines still to come, and how many of those are unsolvable.
    left: u64,
    unsolvable_left: u64,
    next_is_unsolvable: bool,
    random: Random,
    /// The puzzles that are in a line, and the other halves of their pairs.
    taken: FxHashSet<Fingerprint>,
    passed_over: FxHashSet<Fingerprint>,
    needs_both_new: bool,
    walks: u64,
    /// Since the last line: the walks that found an old puzzle, and those that found none.
    repeats: u64,
    failures: u64,
    /// How many repeats it bears at first. A walk among more people takes longer, and so fewer are borne.
    patience: u64,
    has_time_limit: bool,
}

/// A find that is to be a line.
pub(super) struct Selected {
    pub find: Find,
    pub is_unsolvable: bool,
}

impl Selected {
    pub fn found(&self) -> &Found {
        self.find.unsolvable.as_ref().filter(|_| self.is_unsolvable).unwrap_or(&self.find.solvable)
    }

    fn other_half(&self) -> Option<&Found> {
        if self.is_unsolvable { Some(&self.find.solvable) } else { self.find.unsolvable.as_ref() }
    }
}

impl Selection {
    pub fn new(options: &Options, has_time_limit: bool) -> Self {
        let mut selection = Self {
            left: options.count,
            unsolvable_left: options.unsolvable_count(),
            next_is_unsolvable: false,
            random: random::stream(options.seed, PLACING),
            taken: FxHashSet::default(),
            passed_over: FxHashSet::default(),
            needs_both_new: options.unsolvable_count() > 0,
            walks: 0,
            repeats: 0,
            failures: 0,
            patience: 1 << (19 - options.people.max(7)),
            has_time_limit,
        };
        selection.draw_next();
        selection
    }

    /// Every placing of the unsolvable puzzles among the lines is equally likely.
    fn draw_next(&mut self) {
        self.next_is_unsolvable =
            self.left > 0 && self.random.random_range(0..self.left) < self.unsolvable_left;
    }

    /// How many walks it has been offered.
    pub fn walks(&self) -> u64 {
        self.walks
    }

    pub fn is_complete(&self) -> bool {
        self.left == 0
    }

    /// Roughly how many more walks it will take.
    pub fn walks_wanted(&self) -> u64 {
        self.left.saturating_add(self.repeats + self.failures)
    }

    /// Whether so many walks in a row have given no line that more are not worth making.
    pub fn has_run_out(&self) -> bool {
        let patience = self.patience + self.walks / 8;
        let with_failures = if self.has_time_limit { PATIENCE_WITH_TIME * patience } else { patience };
        self.repeats >= patience || self.failures >= with_failures
    }

    /// Takes what the next walk found, if it is new.
    pub fn offer(&mut self, find: Option<Find>) -> Option<Selected> {
        self.walks += 1;
        let Some(find) = find else {
            self.failures += 1;
            return None;
        };
        let selected = Selected { find, is_unsolvable: self.next_is_unsolvable };
        if !self.is_new(&selected) {
            self.repeats += 1;
            if self.needs_both_new && self.has_run_out() {
                (self.needs_both_new, self.repeats, self.failures) = (false, 0, 0);
            }
            return None;
        }
        self.taken.insert(selected.found().fingerprint);
        self.passed_over.extend(selected.other_half().map(|other| other.fingerprint));
        self.left -= 1;
        self.unsolvable_left -= u64::from(selected.is_unsolvable);
        (self.repeats, self.failures) = (0, 0);
        self.draw_next();
        Some(selected)
    }

    fn is_new(&self, selected: &Selected) -> bool {
        let is_taken = |found: &Found| self.taken.contains(&found.fingerprint);
        let was_met = |found: &Found| is_taken(found) || self.passed_over.contains(&found.fingerprint);
        match self.needs_both_new {
            true => !was_met(selected.found()) && !selected.other_half().is_some_and(was_met),
            false => !is_taken(selected.found()),
        }
    }
}

//! A crossing that wanders: up where it can, often sideways, and down after a standstill.
//!
//! Invariant: the crossing is a shortest one of the instance that allows its splits and the pinned ones.
//! A round tries its stretches side by side on the same crossing and merges them in order, so its outcome does
//! not depend on the threads.

use rand::prelude::*;
use rayon::prelude::*;

use super::Setting;
use super::crossing::Crossing;
use super::merge::merge;
use super::stretch::{Change, Stretch};
use crate::Result;
use crate::base::random::Random;
use crate::engines::gain::Source;

/// How long a standstill must be for a step down, in windows for every ten layers of a short crossing. Little
/// patience shakes a crossing into another shape, and much of it finds the best of one shape. So each era draws its own.
const PATIENCE: &[usize] = &[1, 2, 3, 4, 5, 6, 8, 10];

/// The windows of an era, for each layer.
const ERA: usize = 30;

/// The widest window grows by one position for this many decided windows, and shrinks by one for each undecided.
const DECIDED_A_POSITION: usize = 50;

/// A crossing longer than any that its walker had before.
pub(crate) struct Rung {
    pub crossing: Crossing,
    pub by: Source,
    pub how: String,
}

/// What a walker does with the ground that it has lost by the end of an era.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    /// It walks on. A short crossing is soon rebuilt, in a new shape.
    Roaming,
    /// It goes back to its last crossing of the most trips. A long one is too hard to rebuild.
    Returning,
}

impl Habit {
    /// What multiplies [`PATIENCE`]. A walker that never wins back lost ground is slower to give it up.
    fn caution(self) -> usize {
        match self {
            Self::Roaming => 4,
            Self::Returning => 1,
        }
    }
}

pub(super) struct Walker {
    habit: Habit,
    pub crossing: Crossing,
    pub best: Crossing,
    random: Random,
    /// The widest window, times `DECIDED_A_POSITION`.
    reach: usize,
    /// Windows: those since the trips last changed, those that make a standstill, and those left in this era.
    idle: usize,
    patience: usize,
    era: usize,
    pub looks: u64,
}

impl Walker {
    pub fn new(crossing: Crossing, habit: Habit, random: Random) -> Self {
        let (best, reach) = (crossing.clone(), 12 * DECIDED_A_POSITION);
        Self { habit, crossing, best, random, reach, idle: 0, patience: 0, era: 0, looks: 0 }
    }

    pub fn jump_to(&mut self, crossing: &Crossing) {
        (self.crossing, self.best) = (crossing.clone(), crossing.clone());
    }

    /// Tries at least `stretches` stretches, and gives the rung if they made one.
    pub fn round(&mut self, stretches: usize, setting: &Setting) -> Result<Option<Rung>> {
        if self.era == 0 {
            self.begin_era();
        }
        if self.random.random() {
            self.crossing.reverse();
        }
        let depth = self.crossing.depth();
        let (stretches, windows) = ((depth / 32).clamp(stretches, 64), (depth / 4).clamp(2, 32));
        let mut changes = self.try_stretches(stretches, windows, setting)?;
        self.looks += merge(&mut self.crossing, &mut changes, setting);

        let moved = changes.first().is_some_and(|change| change.cut.gain != 0);
        self.idle = if moved { 0 } else { self.idle + stretches * windows };
        self.era = self.era.saturating_sub(stretches * windows);
        let gained = self.crossing.trips() > self.best.trips();
        if self.crossing.trips() >= self.best.trips() {
            self.best.clone_from(&self.crossing);
        }
        Ok(gained.then(|| Rung { crossing: self.best.clone(), by: changes[0].by, how: describe(&changes) }))
    }

    fn begin_era(&mut self) {
        if self.habit == Habit::Returning {
            self.crossing.clone_from(&self.best);
        }
        let depth = self.crossing.depth();
        let tenths = PATIENCE.choose(&mut self.random).expect("there is a choice") * self.habit.caution();
        (self.era, self.patience) = (ERA * (depth + 1), tenths * depth * (depth / 32).isqrt().max(1) / 10);
    }

    fn try_stretches(&mut self, stretches: usize, windows: usize, setting: &Setting) -> Result<Vec<Change>> {
        let Self { crossing, random, .. } = self;
        let stuck = self.idle > self.patience && crossing.trips() > 7;
        let widest = setting.widest.unwrap_or(self.reach / DECIDED_A_POSITION);
        let draw = |number| {
            let mut stretch = Stretch::draw(crossing, widest, random);
            // In the stem, 2 trips need the old route and the new to make an odd cycle, which is rare.
            let size = if random.random_bool(if stretch.holds_cycle() { 0.7 } else { 0.15 }) { 2 } else { 4 };
            stretch.gain = match random.random_bool(0.6) {
                _ if stuck && number == 0 => -size,
                true => size,
                false => 0,
            };
            stretch
        };
        let drawn = (0..stretches).map(draw).collect::<Vec<_>>().into_par_iter().with_max_len(1);
        let harvests =
            drawn.map(|stretch| stretch.try_windows(windows, setting)).collect::<Result<Vec<_>>>()?;
        // A solver that was stopped has answered otherwise than it would in a replay.
        setting.control.check()?;

        let limit = (crossing.depth() * 2 / 5).clamp(12, 40) * DECIDED_A_POSITION;
        let mut changes = Vec::new();
        for harvest in harvests {
            let reach = (self.reach + harvest.decided).saturating_sub(harvest.undecided * DECIDED_A_POSITION);
            self.reach = reach.clamp(6 * DECIDED_A_POSITION, limit);
            self.looks += harvest.looks;
            changes.extend(harvest.changes);
        }
        Ok(changes)
    }
}

/// Names the first of the changes that gained, and counts the others by what found them.
fn describe(changes: &[Change]) -> String {
    let [first, others @ ..] = changes else { unreachable!("a gain has a change") };
    let mut how = format!("a window of {} after trip {}", first.route.len(), first.cut.from);
    for source in [Source::Sat, Source::Search] {
        match others.iter().filter(|change| change.cut.gain > 0 && change.by == source).count() {
            0 => {}
            more => how += &format!(", {more} more by {}", source.name()),
        }
    }
    how
}

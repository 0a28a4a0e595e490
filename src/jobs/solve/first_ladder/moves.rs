//! Local moves of the ladder: which part of the current path a call keeps.
//!
//! A move frees a window of layers and keeps the rest. The layers after the window shift by as many as
//! the move gains. A window that runs past the last layer frees the whole suffix, closing cycle and all.

use std::ops::Range;

use rand::RngExt;

use super::shortcuts::Shortcuts;
use crate::base::random::Random;
use crate::formulas::Cnf;
use crate::formulas::river::{Family, Folded, Surplus};
use crate::rules::river::Group;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// To two trips more.
    Up,
    /// To another instance of equal trips.
    Sideways,
    /// To another instance of two trips fewer, out of a dead end.
    Down,
}

pub(super) struct Move<'a> {
    /// A whole shortest crossing, from "everyone" back to "everyone".
    path: &'a [Group],
    window: Range<usize>,
    /// A node of the window whose split is forbidden, so that the instance must change.
    banned: Option<Group>,
    /// What the new instance must take at least.
    pub trips: u32,
}

impl<'a> Move<'a> {
    pub fn draw(direction: Direction, path: &'a [Group], width: Width, random: &mut Random) -> Self {
        let trips = path.len() as u32 - 1;
        let depth = trips as usize / 2;
        let width = (width.0 * random.random_range(0.85..1.2)) as usize;
        // The window may stick out at either end, or the first and last layers would seldom be freed.
        let overhang = width * 3 / 10;
        let earliest_end = (width - overhang).min(depth + 1).max(2);
        let end = random.random_range(earliest_end..=depth + 2 + overhang);
        let window = end.saturating_sub(width).max(1)..end.min(depth + 1);
        let banned = (direction != Direction::Up && !window.is_empty())
            .then(|| path[random.random_range(window.clone())]);
        let trips = match direction {
            Direction::Up => trips + 2,
            Direction::Sideways => trips,
            Direction::Down => trips - 2,
        };
        Self { path, window, banned, trips }
    }

    /// The nodes that stay, out and back, each with the trips made on arriving there in the new crossing.
    fn kept(&self) -> Vec<(u32, Group)> {
        let (old_trips, new_depth) = (self.path.len() - 1, self.trips as usize / 2);
        let mut kept = Vec::new();
        for layer in (0..=old_trips / 2).filter(|layer| !self.window.contains(layer)) {
            let shifted = if layer < self.window.start { layer } else { layer + new_depth - old_trips / 2 };
            if shifted <= new_depth {
                kept.push((shifted as u32, self.path[layer]));
                kept.push((self.trips - shifted as u32, self.path[old_trips - layer]));
            }
        }
        kept
    }

    /// The folded formula under the kept path as assumptions, and the family that decodes its models.
    ///
    /// Most splits would be shortcuts of the kept path. Leaving them out of the family makes conflicts
    /// cheaper and fewer, so a call can free a wider window than it could in the whole formula.
    pub fn formula(&self, family: &Family, shortcuts: &Shortcuts) -> (Family, Cnf) {
        let kept = self.kept();
        let mut family = family.clone();
        for side in shortcuts.of(&kept) {
            family.base.instance.set_forbidden(side, true);
        }
        family.pinned_allowed.extend(kept.iter().map(|&(_, node)| node));
        let mut formula = Folded::new(family, Surplus::Forbidden);
        let mut assumptions = formula.selectors(self.trips as usize / 2);
        // The path's names are not canonical, so symmetry breaking must be off.
        assumptions.push(!formula.symmetry);
        let on_the_way_out = kept.iter().step_by(2);
        assumptions.extend(on_the_way_out.map(|&(trips, node)| formula.step(trips as usize, node)));
        assumptions.extend(self.banned.map(|node| formula.family.forbidden(node)));
        (formula.family, formula.cnf.assuming(&assumptions))
    }

    pub fn describe(&self) -> String {
        let depth = (self.path.len() - 1) / 2;
        if self.window.end > depth {
            format!("suffix from layer {} freed", self.window.start)
        } else {
            format!("layers {} to {} freed", self.window.start, self.window.end - 1)
        }
    }
}

/// How many layers a move frees: more while calls are easy, fewer once they are hard.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width(f64);

impl Default for Width {
    fn default() -> Self {
        Self(8.0)
    }
}

impl Width {
    pub fn adapt(&mut self, conflicts: u64, path_length: usize) {
        const EASY: u64 = 100;
        let change = if conflicts < EASY { 0.2 } else { -0.3 };
        self.0 = (self.0 + change).min(path_length as f64 / 2.0).max(3.0);
    }
}

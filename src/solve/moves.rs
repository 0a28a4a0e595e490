//! Local moves of the ladder: which part of the current path a call keeps.
//!
//! A move frees a window of layers and keeps the rest. The layers after the window shift by as many as
//! the move gains. A window that runs past the last layer frees the whole suffix, closing cycle and all.

use rand::RngExt;

use super::ladder::knob;
use crate::encoding::Folded;
use crate::random::Random;
use crate::river::Group;
use crate::sat::Lit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    /// To two trips more.
    Up,
    /// To another instance of equal trips.
    Sideways,
    /// To another instance of two trips fewer, out of a dead end.
    Down,
}

pub(super) struct Request {
    pub trips: u32,
    pub assumptions: Vec<Lit>,
    pub how: String,
}

impl Move {
    /// `path` is a whole shortest crossing, from "everyone" back to "everyone".
    pub fn request(self, formula: &mut Folded, path: &[Group], width: usize, random: &mut Random) -> Request {
        let (trips, depth) = (path.len() - 1, (path.len() - 1) / 2);
        let new_depth = match self {
            Self::Up => depth + 1,
            Self::Sideways => depth,
            Self::Down => depth - 1,
        };
        formula.selectors(new_depth);
        // The window may stick out at either end, so that every layer is freed equally often.
        let end = random.random_range(2..=depth.max(1) + width);
        let window = end.saturating_sub(width).max(1)..end.min(depth + 1);

        // The path's names are not canonical, so symmetry breaking must be off.
        let mut assumptions = vec![!formula.symmetry];
        for layer in (1..=depth).filter(|layer| !window.contains(layer)) {
            let shifted = if layer < window.start { layer } else { layer + new_depth - depth };
            if shifted <= new_depth {
                assumptions.push(formula.step(shifted, path[layer]));
                assumptions.push(!formula.family.forbidden(path[trips - layer]));
            }
        }
        if self != Self::Up && !window.is_empty() {
            assumptions.push(formula.family.forbidden(path[random.random_range(window.clone())]));
        }
        let how = match window.end > depth {
            true => format!("suffix from layer {} freed", window.start),
            false => format!("layers {} to {} freed", window.start, window.end - 1),
        };
        Request { trips: 2 * new_depth as u32 + 1, assumptions, how }
    }
}

/// How many layers a move frees: more while calls are easy, fewer once they are hard.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width(f64);

impl Default for Width {
    fn default() -> Self {
        Self(6.0)
    }
}

impl Width {
    pub fn draw(self, random: &mut Random) -> usize {
        (self.0 * random.random_range(0.7..1.3)) as usize
    }

    pub fn adapt(&mut self, conflicts: u64, path_length: usize) {
        let change = if conflicts < knob("EASY", 100.) as u64 { 0.1 } else { -0.3 };
        self.0 = (self.0 + change).min(path_length as f64 / 2.0).max(3.0);
    }
}

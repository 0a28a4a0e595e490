//! Why a puzzle has no crossing.

use super::SplitRules;
use crate::{Control, Result};

/// Drops rules from `needed` for as long as `still_blocks` accepts the rest.
///
/// Dropping a rule never removes a crossing, so a rule that is needed once stays needed. Dropping in runs of
/// falling length keeps the searches few when most rules play no part.
pub(crate) fn irreducible(
    mut needed: Vec<usize>,
    mut still_blocks: impl FnMut(&[usize]) -> Result<bool>,
) -> Result<Vec<usize>> {
    let mut run = needed.len().next_power_of_two();
    while run > 0 {
        let mut start = 0;
        while start < needed.len() {
            let rest = [&needed[..start], &needed[needed.len().min(start + run)..]].concat();
            if still_blocks(&rest)? {
                needed = rest;
            } else {
                start += run;
            }
        }
        run /= 2;
    }
    Ok(needed)
}

impl SplitRules {
    /// The numbers of rules that block the crossing, none of which can be spared. Requires that all of them do.
    pub(crate) fn needed_rules(&self, control: &Control) -> Result<Vec<usize>> {
        irreducible((0..self.rules.len()).collect(), |kept| {
            control.check()?;
            let river = self.river_under(&kept.iter().map(|&rule| &self.rules[rule]).collect::<Vec<_>>())?;
            Ok(river.trips_within(control)?.is_none())
        })
    }
}

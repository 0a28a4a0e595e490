//! How unlikely a random player is to find a best plan.
//!
//! The player picks evenly among the legal trips that do not undo the last one. On a best plan that is every legal
//! trip at the start, and all but one elsewhere, since any trip can be rowed back. So the chance p(t) of reaching
//! state t by a cheapest way is the sum of p(s) / choices(s) over the trips s → t that such a way can end with.

use super::{Cost, Scenario};
use crate::base::chance::Chance;
use crate::engines::scenario::search::{Extent, Search};
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::table::Table;
use crate::{Control, Result};

use super::explain::{MAX_CREWS, MAX_STATES};

impl Scenario {
    /// In bits: -log2 of the chance of a best plan, for a player who picks at random among the legal trips that do
    /// not undo the last. It is a model of a random player, and no measure of people. `None` if there is no crossing.
    ///
    /// People of one kind are not told apart. It is rounded to 6 places, and is the same on every machine.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 300,000 states, and [`Error::Stopped`](crate::Error::Stopped) if
    /// `control` stops it.
    pub fn difficulty(&self, control: &Control) -> Result<Option<f64>> {
        let nobody_alike = Alike::default();
        let moves = || Moves::new(self, &nobody_alike, control).limited_to(MAX_CREWS);
        let table = Table::new(self).limited_to(MAX_STATES);
        let Search { mut table, costs, best } =
            Search::run(self, &moves(), table, Extent::ToTheGoal, control)?;
        let Some(best) = best else { return Ok(None) };

        let mut nearest_first = Vec::from_iter(0..costs.len());
        nearest_first.sort_by_key(|&number| costs[number]);
        let mut chances = vec![Chance::NEVER; costs.len()];
        chances[0] = Chance::CERTAIN;
        let (moves, mut of_best_plan) = (moves(), Chance::NEVER);
        for number in nearest_first {
            let (state, cost) = (table.state(number), costs[number]);
            if cost == best && self.is_goal(&state) {
                of_best_plan += chances[number];
            }
            if cost.plus(Cost::LEAST_TRIP) > best {
                continue;
            }
            let (mut legal, mut onward) = (0, Vec::new());
            moves.from(&state, |crew, next| {
                legal += 1;
                onward.extend(table.find(next).filter(|&next| costs[next] == cost.plus(self.cost_of(crew))));
                Ok(())
            })?;
            let choices = if number == 0 { legal } else { legal - 1 };
            for next in onward {
                let share = chances[number].divided_by(choices);
                chances[next] += share;
            }
        }
        Ok(Some(of_best_plan.bits()))
    }
}

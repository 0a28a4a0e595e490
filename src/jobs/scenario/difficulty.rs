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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::rules::scenario::{Amount, Company, Place, State};

    /// Plays the random player's game itself, for as many trips as a best plan has, trying every crew.
    fn by_playing(puzzle: &Scenario) -> f64 {
        let best = puzzle.least_cost(&Control::default()).unwrap().unwrap();
        let counts = puzzle.everyone().counts().iter().map(|&count| 0..=count);
        let crews = counts.multi_cartesian_product().map(Company).collect_vec();
        let mut chances = HashMap::from([((None::<State>, puzzle.start(), Amount::ZERO), 1.0)]);
        for _ in 0..best.trips {
            for ((before, state, time), chance) in std::mem::take(&mut chances) {
                let legal = iproduct!(&crews, Place::ALL).filter_map(|(crew, to)| {
                    Some((puzzle.after(&state, crew, to).ok()?, puzzle.cost_of(crew)))
                });
                let choices = legal.filter(|(next, _)| Some(next) != before.as_ref()).collect_vec();
                let share = chance / choices.len() as f64;
                for (next, trip) in choices {
                    *chances.entry((Some(state.clone()), next, time.plus(trip.time))).or_default() += share;
                }
            }
        }
        let won = chances.iter().filter(|((_, state, time), _)| puzzle.is_goal(state) && *time == best.time);
        -won.map(|(_, chance)| chance).sum::<f64>().log2()
    }

    #[test]
    fn it_is_the_chance_of_the_random_player() {
        for text in [
            "people = 2",
            "people = 4\nrowers = 'A, B'\nrule = [{ together = 'B, C', unless = 'A' }]",
            "people = { M = 3, C = 3 }\nrule = [{ group = 'C', must_not_outnumber = 'M' }]",
            "people = 4\ntimes = { A = 1, B = 2, C = 5, D = 8 }",
            "people = 3\ntimes = { A = 0, B = 0, C = 1 }\nisland = 'optional'",
            "people = 3\nisland = 'compulsory'\ngoal = { far = 'A, B' }",
            "people = { P = 2, S = 2 }\nload = 2\nweights = { P = 2, S = 1 }\ngoal = { far = 'P', boat = 'near' }",
            "people = 2\nstart = { far = 'A' }\ngoal = { far = 'A' }",
        ] {
            let puzzle = Scenario::from_toml(text).unwrap();
            let bits = puzzle.difficulty(&Control::default()).unwrap().unwrap();
            assert!((bits - by_playing(&puzzle)).abs() < 1e-6, "{text}");
        }
    }
}

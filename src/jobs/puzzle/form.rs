//! Which form of a puzzle is cheaper to search.
//!
//! On forbidden splits a trip costs a few instructions, but every person is distinct. In the general model a trip
//! costs far more, but teams that the puzzle treats alike are searched once. Both give the same answer.

use super::{Puzzle, Splits};
use crate::engines::scenario::teams;
use crate::rules::scenario::Scenario;
use crate::rules::scenario::alike::Family;
use crate::{Control, Result};

/// Up to this many trips to try, about a tenth of a second, splits are quick enough whatever the puzzle.
const QUICK_TRIPS: f64 = 2e7;
/// What was given as splits keeps its kind of certificate up to this many, which take some seconds.
const BEARABLE_TRIPS: f64 = 1e9;
/// With more forbidden splits than this, each a rule, looking for teams costs more than it is likely to save.
const MOST_EXPLICIT_SPLITS: usize = 1000;
/// About how many trips on splits cost as much as one in the general model.
const GENERAL_TRIP: f64 = 50.0;

/// The two forms of a puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Splits(Box<Splits>),
    General(Box<Scenario>),
}

impl Puzzle {
    /// The form in which to search its states.
    pub(crate) fn cheapest_form(&self, control: &Control) -> Result<Form> {
        let trips = || trips_on_splits(self.people(), self.boat());
        let is_worth_a_look = match &self.given {
            Form::General(scenario) if !scenario.general_keys().is_empty() => return Ok(self.given.clone()),
            Form::General(scenario) => {
                trips() > QUICK_TRIPS && scenario.rules.all().len() <= MOST_EXPLICIT_SPLITS
            }
            Form::Splits(splits) => {
                trips() > BEARABLE_TRIPS
                    && splits.river.instance.forbidden().nth(MOST_EXPLICIT_SPLITS).is_none()
            }
        };
        if is_worth_a_look {
            let scenario = self.scenario()?;
            let saving: f64 = teams::find(&scenario, control)?.families().iter().map(saving).product();
            if saving > GENERAL_TRIP {
                return Ok(Form::General(Box::new(scenario)));
            }
        }
        Ok(Form::Splits(Box::new(self.splits()?)))
    }
}

fn binomial(all: f64, chosen: usize) -> f64 {
    (0..chosen).map(|taken| (all - taken as f64) / (taken + 1) as f64).product()
}

/// How many pairs of a state and a crew there are. A crew can leave either bank, with the others anywhere.
fn trips_on_splits(people: usize, boat: usize) -> f64 {
    let with_crews_of = |crew| binomial(people as f64, crew) * 2f64.powi((people - crew) as i32);
    2.0 * (1..=boat.min(people)).map(with_crews_of).sum::<f64>()
}

/// How many times fewer the states are once the teams of `family` are sorted: multisets in place of lists.
fn saving(family: &Family) -> f64 {
    let (teams, standings) = (family.len(), 2f64.powi(family[0].len() as i32));
    standings.powi(teams as i32) / binomial(standings + teams as f64 - 1.0, teams)
}

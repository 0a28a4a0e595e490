//! Why a puzzle is hard: which trips are forced, where one can go wrong, and what each rule contributes.
//!
//! People of one kind are not told apart. Each part that a limit cuts off is missing, and never guessed.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Company, Cost, Place, Scenario, Trip};
use crate::engines::scenario::count::Best;
use crate::engines::scenario::search::{Extent, Search};
use crate::evidence::Certificate;
use crate::rules::river::Group;
use crate::rules::scenario::alike::Alike;
use crate::rules::scenario::moves::Moves;
use crate::rules::scenario::rule::Rules;
use crate::rules::scenario::table::Table;
use crate::{Control, Error, Result};

/// The most reachable states that are surveyed.
pub(super) const MAX_STATES: usize = 300_000;
/// The most crews that the survey tries in one pass.
pub(super) const MAX_CREWS: u64 = 50_000_000;
/// The most rules that are dropped in turn.
const MAX_RULES: usize = 2048;

/// Why a puzzle takes the trips that it does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// `None` past 300,000 states, or if the job was stopped.
    pub survey: Option<Survey>,
    /// Each rule in a sentence, with the puzzle's cost without it. `None` past 2048 rules.
    pub rules: Option<Vec<(String, Without)>>,
    /// The number that the first of `rules` has in [`Wording::rules`](super::Wording::rules).
    pub first_rule: usize,
    /// See [`Scenario::difficulty`]. `None` if there is no crossing, or a limit came first.
    pub difficulty: Option<f64>,
}

/// What the start can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The reachable states.
    pub states: usize,
    /// Those that some best plan passes.
    pub on_best_plans: usize,
    /// Those, apart from the start and the goal, whose only legal trip undoes the one that led there.
    pub dead_ends: usize,
    /// One for each trip of the plan.
    pub steps: Vec<Step>,
}

/// The choice before one trip of a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Every best plan has this crew and this destination, at this point.
    pub forced: bool,
    /// The legal trips from here, apart from undoing the last.
    pub choices: usize,
    /// Those of them that lead on to a best plan.
    pub right: usize,
}

/// A puzzle with one rule dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Without {
    /// Its best plans cost this.
    Takes(Cost),
    /// It has no crossing either.
    NoCrossing,
    /// A limit came first.
    Undecided,
}

/// A limit of size or time is `None`.
fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Stopped | Error::Limit(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Scenario {
    /// Explains the puzzle, along `plan`, which must be one of its best. With no crossing, that is empty.
    pub fn explain(&self, plan: &[Trip], control: &Control) -> Result<Explanation> {
        let survey = within_limits(self.survey(plan, control))?;
        let difficulty = within_limits(self.difficulty(control))?.flatten();
        let all = self.rules.all();
        let without = |(dropped, sentence)| {
            let cost = control.check().and_then(|()| {
                let rules = Rules::new([&all[..dropped], &all[dropped + 1..]].concat());
                Self { rules, ..self.clone() }.least_cost(control)
            });
            Ok((
                sentence,
                within_limits(cost)?
                    .map_or(Without::Undecided, |cost| cost.map_or(Without::NoCrossing, Without::Takes)),
            ))
        };
        let each = || {
            control.in_pool(|| self.rules_in_sentences().into_par_iter().enumerate().map(without).collect())
        };
        let rules = (all.len() <= MAX_RULES).then(each).transpose()?;
        Ok(Explanation { survey, rules, first_rule: self.wording().number(0), difficulty })
    }

    fn survey(&self, plan: &[Trip], control: &Control) -> Result<Survey> {
        let nobody_alike = Alike::default();
        let moves = || Moves::new(self, &nobody_alike, control).limited_to(MAX_CREWS);
        let mut search = Search::run(
            self,
            &moves(),
            Table::new(self).limited_to(MAX_STATES),
            Extent::Everything,
            control,
        )?;
        let on_plan = Best::of(self, &nobody_alike, &moves(), &mut search)?.on_plan;
        let Search { mut table, costs, best } = search;

        // For each state: its legal trips, and those that a best plan takes. For each number: those best trips.
        let (mut legal, mut right) = (vec![0; costs.len()], vec![0; costs.len()]);
        let mut taken = vec![BTreeSet::<(Company, Place)>::new(); best.map_or(0, |best| best.trips as usize)];
        let (moves, mut dead_ends) = (moves(), 0);
        for (number, &cost) in costs.iter().enumerate() {
            let state = table.state(number);
            moves.from(&state, |crew, next| {
                legal[number] += 1;
                let is_next = |next: usize| on_plan[next] && costs[next] == cost.plus(self.cost_of(crew));
                if on_plan[number] && table.find(next).is_some_and(is_next) {
                    right[number] += 1;
                    taken[cost.trips as usize].insert((crew.clone(), next.boat()));
                }
                Ok(())
            })?;
            dead_ends += usize::from(legal[number] == 1 && number > 0 && !self.is_goal(&state));
        }

        let before = [self.start()].into_iter().chain(self.along(plan)).take(plan.len());
        let steps = before.zip(&taken).enumerate().filter_map(|(trip, (state, taken))| {
            let number = table.find(&state)?;
            Some(Step {
                forced: taken.len() == 1,
                choices: legal[number] - usize::from(trip > 0),
                right: right[number],
            })
        });
        let on_best_plans = on_plan.iter().filter(|&&on| on).count();
        Ok(Survey { states: costs.len(), on_best_plans, dead_ends, steps: steps.collect() })
    }
}

impl Certificate {
    /// Its plan, as that of a [`Scenario`].
    pub fn trips_of_plan(&self) -> Vec<Trip> {
        let people = self.river().people();
        let company = |crew: &Group| Company((0..people).map(|person| crew.has(person).into()).collect());
        let places = [Place::Far, Place::Near].into_iter().cycle();
        self.plan().iter().zip(places).map(|(crew, to)| Trip { crew: company(crew), to }).collect()
    }
}

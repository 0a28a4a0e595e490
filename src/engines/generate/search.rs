//! One short random walk over rules and rowers for each puzzle. A walk's seed and number decide it, and threads
//! do not.
//!
//! Dropping a rule never adds a trip or removes a crossing. So a rule that is needed stays needed when others
//! are dropped, and one pass leaves only rules that are needed.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::fingerprint::Fingerprint;
use crate::base::random::{self, Random};
use crate::engines::design::{Rating, Scorer, Workspace};
use crate::rules::design::{Candidate, Choice, Space};
use crate::rules::river::Group;
use crate::rules::river::renaming::swapped;
use crate::{Control, Result};

/// The merit of one trip.
const TRIP: i64 = 16;
/// What twice as many best plans cost in merit. A puzzle with few is nearer to one with more trips.
const PLAN_BIT: i64 = 2;
/// Each loss of this much merit halves the chance that a change is kept.
const TEMPERATURE: i64 = 4;
/// The steps between two looks at the clock.
const STEPS_A_CHECK: u32 = 16;

/// A puzzle whose rules are all needed.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub choice: Choice,
    /// `None` if it has no crossing.
    pub trips: Option<u32>,
    pub fingerprint: Fingerprint,
}

/// What one walk gives.
#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub solvable: Found,
    /// If asked for: a puzzle with no crossing, but with the same rowers and as many rules of each form.
    pub unsolvable: Option<Found>,
    /// The rest of the walk's random numbers.
    pub random: Random,
}

pub(crate) struct Searcher {
    space: Space,
    scorer: Scorer,
    candidates: Vec<Candidate>,
    /// The fewest trips of a find, and the most.
    trips: RangeInclusive<u32>,
    /// Each walk aims at some number of trips from the fewest up to this.
    highest_aim: u32,
    with_unsolvable: bool,
    seed: u64,
}

impl Searcher {
    /// `space` must choose rowers, and allow a rule or more. Its own puzzle must have a crossing.
    pub fn new(
        space: Space,
        fewest: Option<u32>,
        most: Option<u32>,
        with_unsolvable: bool,
        seed: u64,
    ) -> Result<Self> {
        let scorer = Scorer::new(&space)?;
        let plain = scorer.rate(&space.nothing_added(), &mut scorer.workspace());
        // A crossing takes an odd number of trips, and a puzzle that needs a rule takes more than with none.
        let least_possible = plain.expect("with no rules there is a crossing").trips + 2;
        let fewest = fewest.unwrap_or(0).max(least_possible) | 1;
        Ok(Self {
            candidates: space.candidates(),
            space,
            scorer,
            trips: fewest..=most.unwrap_or(u32::MAX),
            highest_aim: most.unwrap_or(fewest),
            with_unsolvable,
            seed,
        })
    }

    /// The fewest trips that a find can have. Walks may be made only if that is no more than the most.
    pub fn fewest_trips(&self) -> u32 {
        *self.trips.start()
    }

    /// What the walk with this number finds, if anything.
    pub fn walk(&self, number: u64, control: &Control) -> Result<Option<Find>> {
        let (random, workspace) = (random::stream(self.seed, number), self.scorer.workspace());
        let mut walk = Walk { searcher: self, random, workspace, control };
        let Some((choice, trips)) = walk.climb()? else { return Ok(None) };
        let choice = walk.needed_part(choice, trips);
        let unsolvable = match self.with_unsolvable {
            true => walk.unsolvable_like(&choice)?,
            false => None,
        };
        if choice.rules.is_empty() || self.with_unsolvable && unsolvable.is_none() {
            return Ok(None);
        }
        let found = |choice: Choice, trips| {
            let fingerprint = Fingerprint::of(&choice, self.space.people(), self.space.boat());
            Found { choice, trips, fingerprint }
        };
        Ok(Some(Find {
            solvable: found(choice, Some(trips)),
            unsolvable: unsolvable.map(|choice| found(choice, None)),
            random: walk.random,
        }))
    }

    /// A longer walk finds more, and a shorter one wastes less time at a local maximum.
    fn steps(&self) -> u32 {
        16 << self.space.people().min(10)
    }
}

struct Walk<'a> {
    searcher: &'a Searcher,
    random: Random,
    workspace: Workspace,
    control: &'a Control,
}

fn merit(rating: Rating) -> i64 {
    TRIP * i64::from(rating.trips) - PLAN_BIT * i64::from(rating.plans.ilog2())
}

fn without_rule(choice: &Choice, slot: usize) -> Choice {
    let mut less = choice.clone();
    less.rules.remove(slot);
    less
}

impl Walk<'_> {
    fn rate(&mut self, choice: &Choice) -> Option<Rating> {
        self.searcher.scorer.rate(choice, &mut self.workspace)
    }

    fn trips(&mut self, choice: &Choice) -> Option<u32> {
        self.rate(choice).map(|rating| rating.trips)
    }

    /// A number below `count`, drawn alike whatever the width of `usize`.
    fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    fn check_at(&self, step: u32) -> Result<()> {
        if step.is_multiple_of(STEPS_A_CHECK) { self.control.check() } else { Ok(()) }
    }

    fn with_all_rowing(&self, choice: &Choice) -> Choice {
        Choice { rowers: self.searcher.space.given_rowers(), rules: choice.rules.clone() }
    }

    /// The Metropolis walk from no rules, until it reaches its aim. Gives its longest puzzle within the range.
    fn climb(&mut self) -> Result<Option<(Choice, u32)>> {
        let Searcher { space, trips: wanted, highest_aim, .. } = self.searcher;
        let aim = wanted.start() + 2 * self.random.random_range(0..=(highest_aim - wanted.start()) / 2);
        let (mut current, mut current_merit) = (space.nothing_added(), 0);
        let (mut next, mut best) = (current.clone(), None::<(Choice, u32)>);
        // The aim may be out of reach, so once a puzzle will do, a longer one is sought only briefly.
        let mut steps_to_improve = self.searcher.steps() / 8;
        for step in 0..self.searcher.steps() {
            self.check_at(step)?;
            if steps_to_improve == 0 {
                break;
            }
            steps_to_improve -= u32::from(best.is_some());
            next.rules.clone_from(&current.rules);
            next.rowers = current.rowers;
            self.change(&mut next);
            let Some(rating) = self.rate(&next).filter(|rating| rating.trips <= *wanted.end()) else {
                continue;
            };
            if wanted.contains(&rating.trips) && best.as_ref().is_none_or(|&(_, trips)| rating.trips > trips)
            {
                best = Some((next.clone(), rating.trips));
                if rating.trips >= aim {
                    break;
                }
            }
            if merit(rating) >= current_merit - self.bearable_loss() {
                current_merit = merit(rating);
                std::mem::swap(&mut current, &mut next);
            }
        }
        Ok(best)
    }

    /// Roughly exponential, and in whole numbers, which are the same on every machine.
    fn bearable_loss(&mut self) -> i64 {
        let halvings = i64::from(self.random.next_u32().leading_zeros());
        TEMPERATURE * halvings + self.random.random_range(0..TEMPERATURE)
    }

    /// Turns one person's rowing on or off, adds or replaces a rule, or changes one name in a rule.
    fn change(&mut self, choice: &mut Choice) {
        let Searcher { space, candidates, .. } = self.searcher;
        let any_rule = |random: &mut Random| *candidates.choose(random).expect("the space offers a rule");
        match self.below(8) {
            0 => choice.rowers = choice.rowers ^ Group::one(self.below(space.people())),
            _ if choice.rules.is_empty() => choice.rules.push(any_rule(&mut self.random)),
            1 if choice.rules.len() < space.rules => choice.rules.push(any_rule(&mut self.random)),
            1 | 2 => {
                let slot = self.below(choice.rules.len());
                choice.rules[slot] = any_rule(&mut self.random);
            }
            _ => self.rename_in_a_rule(choice),
        }
    }

    /// Exchanges somebody whom one rule names with anybody, in that rule alone. The rule keeps its form.
    fn rename_in_a_rule(&mut self, choice: &mut Choice) {
        let slot = self.below(choice.rules.len());
        let Candidate { pair, guardians } = choice.rules[slot];
        let named = pair | guardians;
        let old = named.members().nth(self.below(named.len())).expect("it names so many");
        let new = self.below(self.searcher.space.people());
        choice.rules[slot] =
            Candidate { pair: swapped(pair, old, new), guardians: swapped(guardians, old, new) };
    }

    /// `choice` without each rule that its `trips` do not need. Who rows counts as one rule.
    fn needed_part(&mut self, mut choice: Choice, trips: u32) -> Choice {
        for slot in (0..choice.rules.len()).rev() {
            let less = without_rule(&choice, slot);
            if self.trips(&less) == Some(trips) {
                choice = less;
            }
        }
        let all_rowing = self.with_all_rowing(&choice);
        if self.trips(&all_rowing) == Some(trips) { all_rowing } else { choice }
    }

    /// Changes names in the rules of `solvable`, staying among hard puzzles, until one change leaves no crossing.
    /// That puzzle must need every rule, and let a player get as far as the middle of the shortest plan wanted.
    fn unsolvable_like(&mut self, solvable: &Choice) -> Result<Option<Choice>> {
        if solvable.rules.is_empty() {
            return Ok(None);
        }
        let fewest = self.searcher.fewest_trips();
        let mut current = solvable.clone();
        for step in 0..self.searcher.steps() {
            self.check_at(step)?;
            let mut next = current.clone();
            self.rename_in_a_rule(&mut next);
            match self.trips(&next) {
                Some(trips) if trips + 2 >= fewest => current = next,
                None if self.workspace.depth() >= fewest / 2 && self.blocks_with_every_rule(&next) => {
                    return Ok(Some(next));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether dropping any one rule of `blocked` gives a crossing.
    fn blocks_with_every_rule(&mut self, blocked: &Choice) -> bool {
        let all_rowing = self.with_all_rowing(blocked);
        (0..blocked.rules.len()).all(|slot| self.trips(&without_rule(blocked, slot)).is_some())
            && (all_rowing == *blocked || self.trips(&all_rowing).is_some())
    }
}

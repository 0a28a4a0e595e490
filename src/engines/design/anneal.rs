//! Independent chains of small changes to a choice. A chain's seed and number decide it, and threads do not.

use std::cmp::Reverse;
use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::scorer::{Rating, Scorer};
use crate::Control;
use crate::base::random::{self, Random};
use crate::rules::design::{Candidate, Choice, Space};
use crate::rules::river::Group;
use crate::rules::river::renaming::swapped;

/// The merit of one trip.
const TRIP: i64 = 16;

pub(crate) struct Annealing<'a> {
    pub space: &'a Space,
    pub scorer: &'a Scorer,
    /// A chain ends once it has this many trips.
    pub enough: u32,
    pub seed: u64,
    pub control: &'a Control,
}

impl Annealing<'_> {
    /// The best choice that the chains with these numbers find, with its trips.
    pub fn run(&self, chains: Range<u64>) -> Option<(u32, Choice)> {
        let found = chains.into_par_iter().filter_map(|number| Some((number, self.chain(number)?)));
        found.max_by_key(|&(number, (trips, _))| (trips, Reverse(number))).map(|(_, found)| found)
    }

    /// A puzzle with few plans is nearer to one with more trips, since few changes take those plans away.
    fn merit(&self, rating: Rating) -> i64 {
        let plan_bit = if self.space.unique { TRIP / 2 } else { TRIP / 8 };
        TRIP * i64::from(rating.trips) - plan_bit * i64::from(rating.plans.ilog2())
    }

    fn chain(&self, number: u64) -> Option<(u32, Choice)> {
        let (mut random, mut workspace) = (random::stream(self.seed, number), self.scorer.workspace());
        let mut current = self.space.nothing_added();
        let mut merit = self.merit(self.scorer.rate(&current, &mut workspace)?);
        let (mut best, mut next) = (None::<(u32, Choice)>, current.clone());
        let steps = 16i64 << self.space.people().min(11);
        for step in 0..steps {
            if step % 64 == 0 && self.control.stopped() {
                break;
            }
            next.rules.clone_from(&current.rules);
            next.rowers = current.rowers;
            self.change(&mut next, &mut random);
            let Some(rating) = self.scorer.rate(&next, &mut workspace) else { continue };
            if rating.suits(self.space) && best.as_ref().is_none_or(|best| rating.trips > best.0) {
                best = Some((rating.trips, next.clone()));
                if rating.trips >= self.enough {
                    break;
                }
            }
            // Each loss of `heat` halves the chance that a change is kept. Whole numbers are the same on every machine.
            let heat = TRIP / 4 + TRIP * 3 / 4 * (steps - step) / steps;
            let loss = heat * i64::from(random.next_u32().leading_zeros()) + random.random_range(0..heat);
            if self.merit(rating) >= merit - loss {
                merit = self.merit(rating);
                std::mem::swap(&mut current, &mut next);
            }
        }
        best
    }

    /// Turns one person's rowing on or off, exchanges two people in one rule, or drops, adds or replaces a rule.
    fn change(&self, choice: &mut Choice, random: &mut Random) {
        let [a, b] = [(); 2].map(|()| random.random_range(0..self.space.people() as u32) as usize);
        let slot = random.random_range(0..choice.rules.len().max(1) as u32) as usize;
        match (random.random_range(0..8), choice.rules.get(slot).copied()) {
            (0, _) if self.space.choose_rowers => {
                choice.rowers = (choice.rowers ^ Group::one(a)) & self.space.given_rowers();
            }
            (1, Some(_)) if choice.rules.len() < self.space.rules => drop(choice.rules.swap_remove(slot)),
            (2..=5, Some(Candidate { pair, guardians })) => {
                let a = (pair | guardians)
                    .members()
                    .nth(a % (pair | guardians).len())
                    .expect("a rule names people");
                let changed = Candidate { pair: swapped(pair, a, b), guardians: swapped(guardians, a, b) };
                if self.space.may_guard().contains(changed.guardians) {
                    choice.rules[slot] = changed;
                }
            }
            (kind, Some(_)) if kind == 6 || choice.rules.len() == self.space.rules => {
                choice.rules[slot] = *self.scorer.candidates.choose(random).expect("one is chosen already");
            }
            _ if self.space.rules > 0 => choice.rules.extend(self.scorer.candidates.choose(random)),
            _ => {}
        }
    }
}

/// `choice` without the rules, and with the rowers, that make no difference to its having `trips` trips.
pub(crate) fn simplified(space: &Space, scorer: &Scorer, mut choice: Choice, trips: u32) -> Choice {
    let mut workspace = scorer.workspace();
    let mut will_do = |choice: &Choice| {
        scorer.rate(choice, &mut workspace).is_some_and(|rating| rating.trips >= trips && rating.suits(space))
    };
    choice.rules.sort();
    loop {
        let without_rule =
            |slot| Choice { rules: [&choice.rules[..slot], &choice.rules[slot + 1..]].concat(), ..choice };
        let with_rower = |person| Choice { rowers: choice.rowers | Group::one(person), ..choice.clone() };
        let idle = (space.given_rowers() - choice.rowers).members();
        let simpler =
            (0..choice.rules.len()).map(without_rule).chain(idle.map(with_rower)).find(&mut will_do);
        match simpler {
            Some(simpler) => choice = simpler,
            None => return choice,
        }
    }
}

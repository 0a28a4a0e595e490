//! Finding teams that a scenario treats alike. This is a guess, and [`Alike::checked`] has the last word.
//!
//! Each kind gets a colour, which is refined by the colours of the rules that it is in until nothing splits
//! further. Kinds that a renaming can exchange share a colour. Singling out one of m husbands then splits off
//! one m-th of the wives: his team is whatever shrinks by m.

use std::hash::{BuildHasher, Hash};

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::search::most_states;
use crate::base::random::mix;
use crate::rules::scenario::alike::{Alike, Exchanges, Family, Team};
use crate::rules::scenario::rule::Form;
use crate::rules::scenario::{Kinds, Scenario};
use crate::{Control, Result};

/// A puzzle with no more states than this is searched whole, so that its certificate rests on no renaming.
const FEW_STATES: usize = 20_000;
/// The most sets of exchangeable people that are looked for among the kinds of one colour.
const MAX_SETS: usize = 32;

type Colour = u64;

fn colour(of: impl Hash) -> Colour {
    mix(FxBuildHasher.hash_one(of))
}

/// The teams to search with: none if the puzzle is small.
pub(crate) fn worth_using(scenario: &Scenario, control: &Control) -> Result<Alike> {
    if most_states(scenario) <= FEW_STATES { Ok(Alike::default()) } else { find(scenario, control) }
}

pub(crate) fn find(scenario: &Scenario, control: &Control) -> Result<Alike> {
    let Scenario { everyone, start_far, goal_near, goal_far, times, .. } = scenario;
    let own = |kind: usize| {
        let counts = [everyone, start_far, goal_near, goal_far].map(|company| company.0[kind]);
        colour((counts, times.as_ref().map(|times| times[kind])))
    };
    let finder = Finder { exchanges: Exchanges::of(scenario), rules: outlines(scenario), control };
    let colours = finder.refined((0..everyone.0.len()).map(own).collect())?;
    let classes = (0..colours.len()).into_group_map_by(|&kind| colours[kind]).into_values();
    let classes =
        classes.filter(|class| class.len() > 1).sorted_by_key(|class| (class.len(), class[0])).collect_vec();

    let mut families: Vec<Family> = Vec::new();
    let is_free = |families: &[Family], kind: &usize| !families.iter().flatten().flatten().contains(kind);
    for class in &classes {
        if is_free(&families, &class[0]) {
            let family = finder.family_around(class, &colours)?;
            let is_new = |family: &Family| family.iter().flatten().all(|kind| is_free(&families, kind));
            families.extend(family.filter(is_new).into_iter().collect_vec());
        }
    }
    for class in &classes {
        let free = class.iter().copied().filter(|kind| is_free(&families, kind)).collect_vec();
        families.extend(finder.exchangeable_among(&free)?);
    }
    Alike::checked(scenario, families, control)
}

/// A rule as its own colour, and sets of kinds, each with the colour of the part that it plays.
type Outline = (Colour, Vec<(Colour, Kinds)>);

fn outlines(scenario: &Scenario) -> Vec<Outline> {
    let each = |values: Vec<Colour>| {
        (0..).zip(values).map(|(kind, value)| (value, Kinds::from_iter([kind]))).collect()
    };
    let outline = |form: &Form| match form {
        Form::Together { each_of, unless } => {
            (1, each_of.iter().map(|kinds| (1, kinds.clone())).chain([(2, unless.clone())]).collect())
        }
        Form::Outnumber { group, other, margin, unless } => (
            colour(margin),
            [(3, group.clone()), (4, other.clone())]
                .into_iter()
                .chain((unless.len() > 0).then(|| (2, unless.clone())))
                .collect(),
        ),
        Form::Exactly(company) => (2, each(company.0.iter().map(colour).collect())),
        Form::Rowers(rowers) => (3, vec![(5, rowers.clone())]),
        Form::Load { weights, .. } => (4, each(weights.iter().map(colour).collect())),
    };
    let rules = scenario.rules.all().iter().unique_by(|rule| (rule.scope, &rule.form));
    rules
        .map(|rule| (rule.scope, outline(&rule.form)))
        .map(|(scope, (own, parts))| (colour((scope, own)), parts))
        .collect()
}

fn class_sizes(colours: &[Colour]) -> FxHashMap<Colour, usize> {
    colours.iter().copied().counts_with_hasher(FxBuildHasher)
}

struct Finder<'a> {
    exchanges: Exchanges<'a>,
    rules: Vec<Outline>,
    control: &'a Control,
}

impl Finder<'_> {
    fn refined(&self, mut colours: Vec<Colour>) -> Result<Vec<Colour>> {
        loop {
            self.control.check()?;
            let mut finer = colours.iter().map(|&own| mix(own)).collect_vec();
            for (own, parts) in &self.rules {
                let sum = |(part, kinds): &(Colour, Kinds)| {
                    mix(kinds.iter().map(|kind| colours[kind]).fold(*part, u64::wrapping_add))
                };
                let sums = parts.iter().map(sum).collect_vec();
                let whole = mix(sums.iter().copied().fold(*own, u64::wrapping_add));
                for ((_, kinds), sum) in parts.iter().zip(sums) {
                    let seen = mix(whole ^ sum);
                    kinds.iter().for_each(|kind| finer[kind] = finer[kind].wrapping_add(seen));
                }
            }
            if class_sizes(&finer).len() <= class_sizes(&colours).len() {
                return Ok(colours);
            }
            colours = finer;
        }
    }

    /// A team for each kind of `class`, if they can all be exchanged.
    fn family_around(&self, class: &[usize], colours: &[Colour]) -> Result<Option<Family>> {
        let sizes = class_sizes(colours);
        let mut family: Family = Vec::new();
        for &leader in class {
            let mut marked = colours.to_vec();
            marked[leader] = mix(!marked[leader]);
            let marked = self.refined(marked)?;
            let new_sizes = class_sizes(&marked);
            let has_shrunk = |&kind: &usize| new_sizes[&marked[kind]] * class.len() == sizes[&colours[kind]];
            let team: Team =
                (0..colours.len()).filter(has_shrunk).sorted_by_key(|&kind| marked[kind]).collect();
            let is_apart = family.iter().flatten().all(|kind| !team.contains(kind));
            let is_like =
                |last: &Team| last.len() == team.len() && self.exchanges.keep_the_puzzle(last, &team);
            if team.is_empty() || !is_apart || !family.last().is_none_or(is_like) {
                return Ok(None);
            }
            family.push(team);
        }
        Ok(Some(family))
    }

    /// Sets of `kinds` in which any two can be exchanged, with nobody else moved.
    fn exchangeable_among(&self, kinds: &[usize]) -> Result<Vec<Family>> {
        let mut families: Vec<Family> = Vec::new();
        for &kind in kinds {
            self.control.check()?;
            match families.iter().position(|family| self.exchanges.keep_the_puzzle(&family[0], &[kind])) {
                Some(family) => families[family].push(vec![kind]),
                None if families.len() < MAX_SETS => families.push(vec![vec![kind]]),
                None => {}
            }
        }
        families.retain(|family| family.len() > 1);
        Ok(families)
    }
}

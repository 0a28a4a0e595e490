//! Names for the people of a find, such that each can do what the rules ask of them.

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::themes::{Character, Troupe};
use crate::Result;
use crate::base::random::Random;
use crate::engines::generate::Find;
use crate::rules::design::{Candidate, Choice};
use crate::rules::river::Group;
use crate::rules::scenario::Scenario;
use crate::text::builder::Rule;

/// A character for each person.
pub(super) struct Casting {
    troupe: &'static Troupe,
    characters: Vec<Character>,
}

impl Casting {
    /// It suits both puzzles of `find`, so the names do not show which of them is set.
    pub fn of(find: &Find, people: usize, troupe: &'static Troupe, random: &mut Random) -> Self {
        let puzzles = [&find.solvable].into_iter().chain(&find.unsolvable);
        let rules = puzzles.flat_map(|found| &found.choice.rules).collect_vec();
        let mut characters: Vec<Character> = Vec::new();
        for person in 0..people {
            let guards = rules.iter().any(|rule| rule.guardians.has(person));
            let is_kept_from_a_thing = (0..person).any(|other| {
                troupe.things.contains(&characters[other])
                    && rules.iter().any(|rule| rule.pair == Group::from_iter([person, other]))
            });
            let rows = find.solvable.choice.rowers.has(person);
            let suitable: &[&[Character]] = match (rows, guards, is_kept_from_a_thing) {
                (true, _, _) => &[&troupe.humans],
                (false, true, _) => &[&troupe.humans, troupe.guard_animals],
                (false, false, true) => &[troupe.guard_animals, troupe.passengers],
                (false, false, false) => &[troupe.guard_animals, troupe.passengers, troupe.things],
            };
            let mut draw = |mut from: Vec<Character>| {
                from.retain(|character| !characters.contains(character));
                from.choose(random).copied()
            };
            let character = draw(suitable.concat()).or_else(|| draw(troupe.humans.into()));
            characters.push(character.expect("a theme has a human for every part"));
        }
        Self { troupe, characters }
    }

    /// The puzzle of `choice`. People come in the theme's order, and rules in the order of their people, so
    /// neither shows anything of the search.
    pub fn puzzle(&self, choice: &Choice, boat: usize) -> Result<Scenario> {
        let Troupe { title, story, humans, guard_animals, passengers, things } = self.troupe;
        let in_order = [&humans[..], guard_animals, passengers, things].concat();
        let places = |group: Group| {
            in_order
                .iter()
                .positions(|character| group.members().any(|person| self.characters[person] == *character))
                .collect_vec()
        };
        let names = |group: Group| places(group).into_iter().map(|place| in_order[place].0);
        let everyone = Group::everyone(self.characters.len());

        let mut builder = Scenario::builder().title(*title).story(*story).boat(boat);
        builder = builder.people(names(everyone)).with_article(names(everyone));
        for &(name, emoji) in &self.characters {
            builder = builder.emoji(name, emoji);
        }
        if choice.rowers != everyone {
            builder = builder.rowers(names(choice.rowers));
        }
        let order =
            |rule: &&Candidate| (rule.guardians.is_empty(), places(rule.pair), places(rule.guardians));
        for rule in choice.rules.iter().sorted_by_cached_key(order) {
            let apart = Rule::together(names(rule.pair));
            builder = builder.rule(if rule.guardians.is_empty() {
                apart.in_boat()
            } else {
                apart.unless(names(rule.guardians))
            });
        }
        builder.build()
    }
}

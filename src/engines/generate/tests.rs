//! Fingerprints against brute force over all renamings.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::fingerprint::Fingerprint;
use crate::base::random;
use crate::rules::design::{Candidate, Choice, Form, Space};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Cast, Group};

fn space(people: usize, boat: usize) -> Space {
    let mut space = Space::new(SplitRules::new(&Cast::lettered(people).unwrap(), boat), 9);
    space.forms = [Form::OneGuardian, Form::TwoGuardians, Form::BoatPair].into();
    space
}

fn renamed(set: Group, names: &[usize]) -> Group {
    set.members().map(|person| names[person]).collect()
}

/// The least of the legal banks and crews over every renaming, as the reference rules give them.
fn by_brute_force(space: &Space, choice: &Choice) -> [BTreeSet<Group>; 2] {
    let (people, river) = (space.people(), space.puzzle_of(choice).river().unwrap());
    let banks = Group::all(people).filter(|&bank| !river.instance.forbids(bank)).collect_vec();
    let mut crews = Vec::new();
    river.boat.for_each_crew(Group::everyone(people), &mut |crew| crews.push(crew));
    let under = |names: Vec<usize>| {
        [&banks, &crews].map(|sets| sets.iter().map(|&set| renamed(set, &names)).collect())
    };
    (0..people).permutations(people).map(under).min().unwrap()
}

fn assert_same_classes(space: &Space, choices: impl Iterator<Item = Choice>) {
    let mut classes = BTreeMap::new();
    for choice in choices {
        let fingerprint = Fingerprint::of(&choice, space.people(), space.boat());
        assert_eq!(
            *classes.entry(by_brute_force(space, &choice)).or_insert(fingerprint),
            fingerprint,
            "{choice:?}"
        );
    }
    assert!(classes.len() > 50 && classes.values().all_unique());
}

#[test]
fn fingerprints_are_equal_exactly_for_renamings_of_every_small_puzzle() {
    let space = space(4, 2);
    let lists = (0..=2).flat_map(|count| space.candidates().into_iter().combinations(count));
    assert_same_classes(
        &space,
        iproduct!(lists, Group::all(4)).map(|(rules, rowers)| Choice { rules, rowers }),
    );
}

#[test]
fn fingerprints_are_equal_exactly_for_renamings_of_random_puzzles() {
    let (space, mut random) = (space(5, 3), random::stream(1, 0));
    let candidates = space.candidates();
    let choices = (0..400).map(|round| Choice {
        rules: candidates.sample(&mut random, 1 + round % 4).copied().collect(),
        rowers: if round % 3 == 0 {
            Group::from_bits(random.random_range(1..32))
        } else {
            Group::everyone(5)
        },
    });
    assert_same_classes(&space, choices);
}

/// Refinement alone cannot tell one ring of six quarrels from two rings of three.
#[test]
fn regular_puzzles_are_told_apart_under_any_names() {
    let fingerprints = [[1, 2, 3, 4, 5, 0], [1, 2, 0, 4, 5, 3]].map(|next| {
        let mut random = random::stream(2, 0);
        let under_other_names = |_| {
            let mut names = Vec::from_iter(0..8);
            names.shuffle(&mut random);
            let quarrel = |person: usize| Candidate {
                pair: renamed(Group::from_iter([person, next[person]]), &names),
                guardians: Group::default(),
            };
            Fingerprint::of(
                &Choice { rules: (0..6).map(quarrel).collect(), rowers: Group::everyone(8) },
                8,
                2,
            )
        };
        (0..20).map(under_other_names).all_equal_value().ok().unwrap()
    });
    assert_ne!(fingerprints[0], fingerprints[1]);
}

//! The formulas against the reference, and the hashes that freeze them.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rand::prelude::*;

use super::{Encoding, Family, Folded, Parts, Question, Surplus};
use crate::Control;
use crate::base::digest;
use crate::base::{random, versioned};
use crate::engines::sat::{Answer, Solver};
use crate::formulas::river::Units;
use crate::formulas::{Cnf, dimacs};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Boat, Cast, Group, Instance, River, State};
use crate::rules::samples::{all_instances, sampled_rivers};

fn solve(cnf: &Cnf, solver: Solver) -> Answer {
    solver.start(&Control::default()).solve(cnf, &[], None).unwrap()
}

/// Pins `river`, and asks for its own trips, one fewer (an even k), and one more.
fn assert_pinned_formula_agrees(river: &River, encoding: Encoding) {
    let trips = river.trips();
    for (k, &solver) in iproduct!(trips.map_or(vec![0], |trips| vec![trips - 1, trips + 1]), Solver::ALL) {
        let question = Question {
            pin: Some(river.instance.to_hex()),
            symmetry: false,
            ..Question::new(encoding, river.people(), river.boat(), k)
        };
        let answer = solve(question.formula().unwrap().cnf(), solver);
        assert_eq!(matches!(answer, Answer::Satisfied(_)), trips >= Some(k), "{question:?} on {solver:?}");
        assert_ne!(answer, Answer::Unknown);
    }
}

#[test]
fn pinned_formulas_agree_with_the_reference_on_every_instance_of_up_to_4_people() {
    for (people, boat, encoding) in iproduct!(1..=4, 1..=4, [Encoding::Folded, Encoding::Plain]) {
        for instance in all_instances(people) {
            assert_pinned_formula_agrees(&River::new(instance, boat).unwrap(), encoding);
        }
    }
}

#[test]
fn pinned_formulas_agree_with_the_reference_on_samples_of_up_to_8_people() {
    for (people, boat) in iproduct!(5..=8, 1..=3) {
        for river in sampled_rivers(people, boat, if people <= 6 { 12 } else { 4 }) {
            assert_pinned_formula_agrees(&river, Encoding::Folded);
            if people <= 6 {
                assert_pinned_formula_agrees(&river, Encoding::Plain);
            }
        }
    }
}

fn members(family: &Family) -> impl Iterator<Item = River> + '_ {
    let keeps_pins = |instance: &Instance| {
        family.base.instance.forbidden().all(|side| instance.forbids(side))
            && family.pinned_allowed.iter().all(|&side| !instance.forbids(side))
    };
    all_instances(family.people()).filter(keeps_pins).map(|instance| family.base.with_instance(instance))
}

/// Asserts that the formula reaches the most trips of any member of the family, and no more.
fn assert_maximum_agrees(family: &Family, symmetry: bool) {
    let most = members(family).filter_map(|river| river.trips()).max();
    for (k, &solver) in iproduct!(most.into_iter().chain([most.map_or(1, |most| most + 2)]), Solver::ALL) {
        let mut formula = Folded::new(family.clone(), Surplus::Forbidden);
        let assumptions = [formula.selectors(k as usize / 2), vec![formula.symmetry.is(symmetry)]].concat();
        match solver.start(&Control::default()).solve(&formula.cnf, &assumptions, None).unwrap() {
            Answer::Satisfied(model) => assert_eq!((family.decode(&model).trips(), Some(k)), (most, most)),
            answer => assert!(answer == Answer::Refuted && Some(k) > most, "{k} trips for {family:?}"),
        }
    }
}

#[test]
fn the_free_formula_has_the_maximum_of_all_instances_with_and_without_symmetry_breaking() {
    for (people, boat, symmetry) in iproduct!(1..=5, 1..=3, [true, false]) {
        assert_maximum_agrees(&Family::new(people, boat, None).unwrap(), symmetry);
    }
}

#[test]
fn symmetry_breaking_loses_nothing_under_rules_and_pins() {
    let (mut random, mut with_alike_people) = (random::stream(1, 0), 0);
    for round in 0..60 {
        let people = if round % 4 == 0 { 5 } else { 4 };
        let mut group = || Group::from_bits(random.next_u32()) & Group::everyone(people);
        let cast = Cast::lettered(people).unwrap();
        let rowers =
            cast.list(if round % 3 == 0 { group() | Group::one(2) } else { Group::everyone(people) });
        let mut puzzle = SplitRules::from_toml(&format!("people = {people}\nrowers = \"{rowers}\"")).unwrap();
        puzzle.forbid(group());
        (0..round % 3).for_each(|_| puzzle.allow(group()));
        // A pin may contradict the forbidden split.
        let Ok(family) = Family::new(people, 2, Some(&puzzle)) else { continue };
        with_alike_people += usize::from(!family.alike_pairs().is_empty());
        assert_maximum_agrees(&family, true);
    }
    assert!((20..60).contains(&with_alike_people), "{with_alike_people}");
}

#[test]
fn only_people_whom_the_rules_treat_alike_are_paired() {
    let puzzle =
        SplitRules::from_toml("people = 6\nrowers = \"ACDEF\"\nforbid = [\"AC\"]\nallow = [\"E\"]").unwrap();
    assert_eq!(Family::new(6, 2, Some(&puzzle)).unwrap().alike_pairs(), [(0, 2), (3, 5)]);
}

#[test]
fn the_cover_has_a_model_once_the_only_satisfiable_cubes_are_left_out() {
    let mut parts = Parts::new(&Question::new(Encoding::Folded, 6, 2, 19), 5, &Control::default()).unwrap();
    for &solver in Solver::ALL {
        assert_eq!(solve(&parts.cnf(0), solver), Answer::Refuted);
    }
    let refuted =
        (1..parts.count()).filter(|&part| solve(&parts.cnf(part), Solver::default()) == Answer::Refuted);
    parts.cubes = refuted.map(|part| parts.cubes[part - 1].clone()).collect_vec();
    for &solver in Solver::ALL {
        assert!(matches!(solve(&parts.cnf(0), solver), Answer::Satisfied(_)));
    }
}

/// Stored proofs and ledgers hold for these very clauses and units. If this fails, undo the change, or
/// put it under a new versioned name beside the old one.
#[test]
fn released_encodings_and_cuttings_are_frozen() {
    let formula = |question: Question| dimacs::sha256(question.formula().unwrap().cnf());
    let folded = |people, boat, trips| Question::new(Encoding::Folded, people, boat, trips);
    let puzzle =
        SplitRules::from_toml("people = 5\nrowers = \"ABC\"\nforbid = [\"AD\"]\nallow = [\"E\"]").ok();
    let cubes = Parts::new(&folded(7, 2, 39), 6, &Control::default()).unwrap();
    let hashes = [
        formula(folded(7, 2, 39)),
        formula(Question { symmetry: false, prefix: vec![Group::from_bits(3)], ..folded(6, 3, 9) }),
        formula(Question { symmetry: false, pin: Some("2d7adbe9".into()), ..folded(6, 2, 21) }),
        formula(Question { puzzle: puzzle.clone(), ..folded(5, 2, 11) }),
        formula(Question::new(Encoding::Plain, 5, 2, 11)),
        formula(Question { puzzle, ..Question::new(Encoding::Plain, 5, 2, 11) }),
        digest::of_text(&versioned::one_line(&cubes.cubes)),
        dimacs::sha256(&cubes.cnf(0)),
        dimacs::sha256(&cubes.cnf(7)),
        Units::new(8, &Boat::new(2).unwrap(), &Control::default()).unwrap().sha256(),
    ];
    assert_eq!(
        hashes.map(|hash| hash[..16].to_owned()),
        [
            "52045348d2a6889e",
            "ee3757b93949a8c1",
            "e5cbf0ada51d78ad",
            "3a13a7ad83eae6d5",
            "40a6af9902fa6dd1",
            "9d519d40e623594a",
            "555887e87a71d9d7",
            "d691007c925dccc6",
            "a58a6f7ecfd68a01",
            "6876b24ce2fe7e61"
        ]
    );
}

/// For each start of up to two nodes of a shortest crossing, the most trips of any of `rivers` that has it.
fn most_trips_by_prefix(rivers: impl Iterator<Item = River>) -> BTreeMap<Vec<Group>, u32> {
    let mut most = BTreeMap::new();
    for river in rivers {
        let (distances, people) = (river.distances(), river.people());
        let Some(trips) = distances.to(State::goal(people)) else { continue };
        let mut layer = vec![State::goal(people)];
        for _ in 2..trips {
            layer = layer
                .iter()
                .flat_map(|&state| river.steps_back(&distances, state))
                .map(|step| step.1)
                .collect();
            layer.sort_by_key(|state| state.index());
            layer.dedup();
        }
        let mut prefixes = vec![Vec::new()];
        for second in layer.into_iter().filter(|_| trips > 1) {
            for (_, first) in river.steps_back(&distances, second) {
                let nodes = [first, second].map(|state| state.with_boat(people));
                prefixes.extend([nodes[..1].to_vec(), nodes.to_vec()]);
            }
        }
        for prefix in prefixes {
            most.entry(prefix).and_modify(|most: &mut u32| *most = trips.max(*most)).or_insert(trips);
        }
    }
    most
}

/// Every combination of puzzle, pin, prefix, symmetry and encoding is either refused or keeps its witnesses.
#[test]
fn no_question_that_has_a_witness_is_refuted() {
    let puzzles = ["", "rowers = \"BCD\"", "forbid = [\"BC\"]", "allow = [\"B\", \"AC\"]"];
    let (mut asked, mut refused) = (0, 0);
    for ((people, boat), rules) in iproduct!([(4, 2), (4, 3), (5, 2)], puzzles) {
        let text = format!("people = {people}\nboat = {boat}\n{rules}");
        let puzzle = (!rules.is_empty()).then(|| SplitRules::from_toml(&text).unwrap());
        let family = Family::new(people, boat, puzzle.as_ref()).unwrap();
        let all = members(&family).filter(|river| river.trips().is_some()).collect_vec();
        let pins = [all.first(), all.iter().max_by_key(|river| river.trips()), all.get(all.len() / 2)];
        for pin in pins.into_iter().chain([None]) {
            let scope = all.iter().filter(|&river| pin.is_none_or(|pin| pin == river)).cloned();
            let cases =
                iproduct!(most_trips_by_prefix(scope), [Encoding::Folded, Encoding::Plain], [false, true]);
            for ((prefix, trips), encoding, symmetry) in cases {
                let (puzzle, pin) = (puzzle.clone(), pin.map(|pin| pin.instance.to_hex()));
                let question = Question {
                    puzzle,
                    pin,
                    prefix,
                    symmetry,
                    ..Question::new(encoding, people, boat, trips)
                };
                let Ok(formula) = question.formula() else {
                    refused += 1;
                    continue;
                };
                assert!(
                    matches!(solve(formula.cnf(), Solver::default()), Answer::Satisfied(_)),
                    "{question:?}"
                );
                asked += 1;
            }
        }
    }
    assert!(asked > 500 && refused > 500, "{asked} asked, {refused} refused");
}

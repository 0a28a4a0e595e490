//! The job, the formula and the quick scorer, each against brute force over every set of rules.

use itertools::{Itertools, iproduct};

use super::{Options, design as run};
use crate::Control;
use crate::engines::design::Scorer;
use crate::engines::sat::{Answer, Solver};
use crate::evidence::design::Standing;
use crate::formulas::design::Question;
use crate::formulas::dimacs;
use crate::rules::design::{Choice, Form, Space};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Cast, Group};

const ALL_FORMS: [Form; 3] = [Form::OneGuardian, Form::TwoGuardians, Form::BoatPair];

/// One puzzle with a crossing, as the plain search scores it.
struct Scored {
    rules: usize,
    has_given_rowers: bool,
    is_unique: bool,
    trips: u32,
}

fn lettered(people: usize, boat: usize) -> SplitRules {
    SplitRules::new(&Cast::lettered(people).unwrap(), boat)
}

fn space(puzzle: SplitRules, rules: usize, forms: &[Form]) -> Space {
    Space { forms: forms.iter().copied().collect(), choose_rowers: true, ..Space::new(puzzle, rules) }
}

/// Every choice, with no use of symmetry. On the way, the quick scorer must agree with the plain search.
fn brute_force(space: &Space) -> Vec<Scored> {
    let (scorer, mut all) = (Scorer::new(space).unwrap(), Vec::new());
    let mut workspace = scorer.workspace();
    let rule_sets = (0..=space.rules).flat_map(|count| space.candidates().into_iter().combinations(count));
    let crews = Group::all(space.people()).filter(|&rowers| space.given_rowers().contains(rowers));
    for (rules, rowers) in iproduct!(rule_sets, crews) {
        let choice = Choice { rules, rowers };
        let score = space.puzzle_of(&choice).river().ok().map(|river| river.score());
        let plain = score.and_then(|score| Some((score.trips?, u32::try_from(score.plans).unwrap())));
        assert_eq!(
            scorer.rate(&choice, &mut workspace).map(|rating| (rating.trips, rating.plans)),
            plain,
            "{choice:?}"
        );
        all.extend(plain.map(|(trips, plans)| {
            assert!(plans % 2 == 0 || trips == 1, "a plan backwards is another plan");
            Scored {
                rules: choice.rules.len(),
                has_given_rowers: rowers == space.given_rowers(),
                is_unique: plans <= 2,
                trips,
            }
        }));
    }
    all
}

/// Compares every variant of `widest`, by SAT alone, so that no warm start hides a puzzle that the formula loses.
fn assert_matches_brute_force(widest: &Space) {
    let all = brute_force(widest);
    for (rules, choose_rowers, unique) in iproduct!(0..=widest.rules, [false, true], [false, true]) {
        let space = Space { rules, choose_rowers, unique, ..widest.clone() };
        let is_in = |one: &&Scored| {
            one.rules <= rules && (choose_rowers || one.has_given_rowers) && (!unique || one.is_unique)
        };
        let most = all.iter().filter(is_in).map(|one| one.trips).max();
        let design = |target| {
            let options = Options { target, use_search: false, ..Options::new(space.clone()) };
            run(&options, &Control::default().with_threads(1)).unwrap().design
        };
        let hardest = design(None);
        let (witness, bound) = (hardest.witness.as_ref(), hardest.bound.as_ref().unwrap());
        assert_eq!((witness.map(|witness| witness.trips()), bound.most_trips()), (most, most), "{space:?}");
        assert!(
            bound.basis().is_checked()
                && witness.is_none_or(|witness| bound.is_met_by(witness.certificate()))
        );
        assert_eq!(hardest.standing(), if most.is_some() { Standing::Hardest } else { Standing::OutOfReach });
        for target in most
            .into_iter()
            .filter(|_| rules == widest.rules)
            .flat_map(|most| [most.saturating_sub(3), most, most + 1])
        {
            let fewest =
                all.iter().filter(is_in).filter(|one| one.trips >= target).map(|one| one.rules).min();
            let found = design(Some(target));
            let reaching = found.witness.as_ref().filter(|witness| witness.trips() >= target);
            assert_eq!(reaching.map(|witness| witness.rules()), fewest, "{target} in {space:?}");
            assert_eq!(
                found.standing(),
                if fewest.is_some() { Standing::FewestRules } else { Standing::OutOfReach }
            );
        }
    }
}

#[test]
fn up_to_four_people_match_brute_force() {
    for (people, boat) in iproduct!(1..=3, 1..=3) {
        assert_matches_brute_force(&space(lettered(people, boat), 3, &ALL_FORMS));
    }
    assert_matches_brute_force(&space(lettered(4, 2), 12, &[Form::OneGuardian]));
    assert_matches_brute_force(&space(lettered(4, 2), 3, &ALL_FORMS));
    assert_matches_brute_force(&space(lettered(4, 3), 3, &ALL_FORMS));
}

#[test]
fn five_people_match_brute_force() {
    assert_matches_brute_force(&space(lettered(5, 2), 3, &[Form::OneGuardian]));
    assert_matches_brute_force(&space(lettered(5, 2), 2, &ALL_FORMS));
}

/// Each tells late people from early ones in another way, so sorting them regardless would lose puzzles.
#[test]
fn given_puzzles_match_brute_force() {
    for text in [
        "people = 5\nrowers = ['D', 'E']",
        "people = 5\nrowers = ['B', 'E']\n[[rule]]\nexactly = ['B']\nwhere = 'boat'",
        "people = 5\n[[rule]]\ntogether = ['A', 'B']\nunless = ['E']",
        "people = 5\n[[rule]]\ntogether = ['D', 'E']\nwhere = 'boat'",
        "people = 5\nallow = [['A', 'B'], ['E']]",
        "people = 4\nallow = [['A', 'B'], ['A', 'C'], ['A']]",
        "people = 4\nforbid = [['C', 'D'], ['B', 'D']]",
        "people = 4\nload = 2\nweights = { A = 1, B = 2, C = 2, D = 1 }",
        "people = 4\n[[rule]]\ntogether = ['A', 'B']",
    ] {
        let puzzle = SplitRules::from_toml(text).unwrap();
        assert_matches_brute_force(&space(puzzle, 2, &[Form::OneGuardian, Form::BoatPair]));
    }
}

/// Late people guard, so sorting them among the others would lose puzzles.
#[test]
fn named_guardians_match_brute_force() {
    for (people, names, rules) in [(4, "D", 3), (4, "B, D", 3), (5, "E", 3), (5, "C, E", 2)] {
        let mut limited = space(lettered(people, 2), rules, &[Form::OneGuardian, Form::TwoGuardians]);
        let anyone = limited.candidates();
        limited.name_guardians(names).unwrap();
        let is_named = |person| names.contains(char::from(b'A' + person as u8));
        let expected = anyone.into_iter().filter(|rule| rule.guardians.members().all(is_named));
        assert_eq!(limited.candidates(), expected.collect_vec());
        assert_matches_brute_force(&limited);
    }
}

/// Over all 2^30 sets of rules. Rules only ever forbid, so it is enough to follow the unions that keep a crossing.
#[test]
fn any_number_of_rules_for_five_people_match_brute_force() {
    let widest = space(lettered(5, 2), 30, &[Form::OneGuardian]);
    let river =
        |rules: &[_], rowers| widest.puzzle_of(&Choice { rules: rules.to_vec(), rowers }).river().unwrap();
    let rowers = |count| Group::everyone(count);
    let (mut seen, mut level, mut most) = (std::collections::HashSet::new(), vec![Vec::new()], [0, 0]);
    for rules in 0.. {
        for (chosen, count) in iproduct!(&level, 1..=5) {
            let trips = river(chosen, rowers(count)).trips().unwrap_or(0);
            most = [most[0].max(if count == 5 { trips } else { 0 }), most[1].max(trips)];
        }
        for (choose_rowers, most) in [false, true].into_iter().zip(most) {
            let space =
                Space { rules: if level.is_empty() { 30 } else { rules }, choose_rowers, ..widest.clone() };
            let design = run(&Options::new(space), &Control::default().with_threads(1)).unwrap().design;
            assert_eq!(
                (design.standing(), design.witness.unwrap().trips()),
                (Standing::Hardest, most),
                "{rules}"
            );
        }
        if level.is_empty() {
            break;
        }
        let grown =
            iproduct!(&level, widest.candidates()).map(|(chosen, rule)| [&chosen[..], &[rule]].concat());
        level = grown
            .filter(|chosen| {
                Some(river(chosen, rowers(5)))
                    .is_some_and(|river| seen.insert(river.instance.clone()) && river.trips().is_some())
            })
            .collect();
    }
}

#[test]
fn no_horizon_loses_a_puzzle_and_the_exact_one_adds_none() {
    let control = Control::default();
    for (unique, horizon) in iproduct!([false, true], [1, 2, 4, 5, 6, 9, 32]) {
        let space = Space { unique, ..space(lettered(5, 2), 3, &[Form::OneGuardian]) };
        let most = run(&Options::new(space.clone()), &control).unwrap().design.witness.unwrap().trips();
        let is_refuted = |trips| {
            let cnf = Question { space: space.clone(), trips, horizon }.formula().unwrap().cnf;
            Solver::default().start(&control).solve(&cnf, &[], None).unwrap() == Answer::Refuted
        };
        assert!(!is_refuted(1) && !is_refuted(most), "{horizon}");
        assert!(horizon < 32 || is_refuted(most + 2));
    }
}

#[test]
fn the_clauses_are_frozen() {
    let given = SplitRules::from_toml("people = 5\nrowers = 'A, C, E'\nallow = ['A']\nforbid = [['A', 'B']]")
        .unwrap();
    let spaces = [Space::new(lettered(5, 2), 3), Space { unique: true, ..space(given, 2, &ALL_FORMS) }];
    let hashes =
        spaces.map(|space| dimacs::sha256(&Question { space, trips: 9, horizon: 7 }.formula().unwrap().cnf));
    assert_eq!(
        hashes,
        [
            "59fbe442bb42367a1082e604fa3ab881d9b4e11da0438db58661163f14c7f059",
            "88d33d6cc6c6d47b9a6abd029ef31306bb97186ee17985f795182a4b2be65f43"
        ]
    );
}

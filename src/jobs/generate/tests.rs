//! Generated puzzles against the general solver, and against brute force over all renamings.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use super::{End, Line, Options, Theme, generate};
use crate::rules::design::Form;
use crate::rules::scenario::rule::{self, Rules};
use crate::rules::scenario::{Company, Scenario};
use crate::{Control, Error};

fn options(people: usize, min_trips: u32, count: u64) -> Options {
    Options { min_trips: Some(min_trips), ..Options::new(people, count) }
}

fn lines_on(options: &Options, control: &Control) -> (Vec<Line>, Option<End>) {
    let mut generator = generate(options, control).unwrap();
    (generator.by_ref().map(Result::unwrap).collect(), generator.summary().end)
}

fn lines(options: &Options) -> Vec<Line> {
    let (lines, end) = lines_on(options, &Control::default());
    assert_eq!((lines.len() as u64, end), (options.count, Some(End::Complete)));
    lines
}

fn mixed(people: usize, min_trips: u32, count: u64) -> Options {
    let forms = [Form::OneGuardian, Form::TwoGuardians, Form::BoatPair].into();
    Options { forms, unsolvable: 0.25, ..options(people, min_trips, count) }
}

fn trips(puzzle: &Scenario) -> Option<u32> {
    puzzle.least_cost(&Control::default()).unwrap().map(|cost| cost.trips)
}

#[test]
fn every_answer_is_right_and_every_rule_is_needed() {
    let ranged = Options { max_trips: Some(17), rules: Some(4), ..options(7, 13, 30) };
    let large_boat = Options { boat: 3, ..mixed(7, 9, 20) };
    for options in [mixed(6, 13, 40), ranged, large_boat, options(10, 21, 2)] {
        let lines = lines(&options);
        for Line { puzzle, trips: claimed, plan, difficulty, .. } in &lines {
            assert_eq!(trips(puzzle), *claimed);
            assert_eq!(plan.as_ref().map(|plan| plan.len() as u32), *claimed);
            assert_eq!(difficulty.is_some(), claimed.is_some());
            assert!(
                claimed.is_none()
                    || *claimed >= options.min_trips && *claimed <= options.max_trips.or(*claimed)
            );
            let all = puzzle.rules.all();
            let added = all.iter().filter(|rule| !matches!(rule.form, rule::Form::Rowers(_))).count();
            assert!((1..=options.rules.unwrap_or(options.people)).contains(&added));
            for dropped in 0..all.len() {
                let rules = Rules::new([&all[..dropped], &all[dropped + 1..]].concat());
                assert_ne!(trips(&Scenario { rules, ..puzzle.clone() }), *claimed);
            }
        }
        let unsolvable = lines.iter().filter(|line| line.trips.is_none()).count();
        assert_eq!(unsolvable as f64, options.unsolvable * options.count as f64);
    }
}

/// The least of a puzzle's legal banks and crews, over every order of its people.
fn up_to_renaming(puzzle: &Scenario) -> [BTreeSet<Vec<u32>>; 2] {
    let people = puzzle.people();
    let sets = (0..people).map(|_| 0..=1).multi_cartesian_product().map(Company).collect_vec();
    let is_legal = |bank: &Company| puzzle.rules.broken_on_land(bank).is_none();
    let banks = sets.iter().filter(|bank| is_legal(bank) && is_legal(&puzzle.everyone().without(bank)));
    let crews =
        sets.iter().filter(|crew| crew.len() <= puzzle.boat() && puzzle.rules.broken_aboard(crew).is_none());
    let legal = [banks.collect_vec(), crews.collect_vec()];
    let renamed = |set: &Company, order: &[usize]| order.iter().map(|&person| set.0[person]).collect();
    let under = |order: Vec<usize>| {
        legal.each_ref().map(|sets| sets.iter().map(|set| renamed(set, &order)).collect())
    };
    (0..people).permutations(people).map(under).min().unwrap()
}

#[test]
fn no_two_are_the_same_up_to_renaming() {
    for options in [options(5, 9, 25), mixed(5, 9, 60), options(6, 13, 20)] {
        assert!(lines(&options).iter().map(|line| up_to_renaming(&line.puzzle)).all_unique());
    }
}

/// Brute force lists every puzzle of 4 people and up to 2 rules that takes 7 trips or more.
#[test]
fn a_small_space_is_found_whole_and_then_runs_out() {
    let options = Options { rules: Some(2), ..options(4, 7, 100) };
    let space = options.space().unwrap();
    let mut all = BTreeSet::new();
    for rules in (1..=2).flat_map(|count| space.candidates().into_iter().combinations(count)) {
        for rowers in crate::rules::river::Group::all(4) {
            let choice = crate::rules::design::Choice { rules: rules.clone(), rowers };
            let puzzle = Scenario::try_from(&space.puzzle_of(&choice)).unwrap();
            if trips(&puzzle) >= Some(7) {
                all.insert(up_to_renaming(&puzzle));
            }
        }
    }
    let (lines, end) = lines_on(&options, &Control::default());
    assert_eq!(end, Some(End::RanOut));
    assert_eq!(
        lines.iter().map(|line| up_to_renaming(&line.puzzle)).sorted().collect_vec(),
        Vec::from_iter(all)
    );
}

#[test]
fn the_seed_decides_the_lines_and_the_threads_do_not() {
    let text = |options: &Options, threads| {
        let (lines, _) = lines_on(options, &Control::default().with_threads(threads));
        lines.iter().map(|line| serde_json::to_string(line).unwrap()).collect_vec()
    };
    for options in [options(6, 13, 60), mixed(6, 13, 60)] {
        assert!(text(&options, 1) == text(&options, 5));
    }
    assert!(text(&options(6, 13, 60), 3).starts_with(&text(&options(6, 13, 7), 2)));
    let puzzles = |seed| {
        lines(&Options { seed, ..options(7, 15, 5) }).into_iter().map(|line| line.puzzle).collect_vec()
    };
    assert_ne!(puzzles(1), puzzles(2));
}

#[test]
fn characters_do_only_what_they_can() {
    for &theme in Theme::ALL {
        let troupe = theme.troupe();
        let all = [&troupe.humans[..], troupe.guard_animals, troupe.passengers, troupe.things].concat();
        assert!(
            all.iter().map(|(name, _)| name).all_unique() && all.iter().map(|(_, emoji)| emoji).all_unique()
        );
        let mut things = 0;
        for Line { puzzle, .. } in lines(&Options { themes: [theme].into(), ..mixed(7, 15, 24) }) {
            let is_in = |characters: &[(&str, &str)], kind: usize| {
                characters.iter().any(|(name, _)| *name == puzzle.kinds()[kind])
            };
            for kind in 0..puzzle.people() {
                let alone = Company((0..puzzle.people()).map(|other| u32::from(other == kind)).collect());
                assert!(puzzle.rules.broken_aboard(&alone).is_some() || is_in(&troupe.humans, kind));
                things += usize::from(is_in(troupe.things, kind));
            }
            for rule in puzzle.rules.all() {
                if let rule::Form::Together { each_of, unless } = &rule.form {
                    assert!(
                        unless
                            .iter()
                            .all(|kind| is_in(&troupe.humans, kind) || is_in(troupe.guard_animals, kind))
                    );
                    assert!(
                        !each_of.iter().flat_map(|kinds| kinds.iter()).all(|kind| is_in(troupe.things, kind))
                    );
                }
            }
        }
        assert!(things > 0);
    }
}

/// The Kolmogorov-Smirnov distance of two samples: twice the most that a threshold gains over a coin.
fn distance([first, second]: [Vec<usize>; 2]) -> f64 {
    let share = |sample: &[usize], threshold| {
        sample.iter().filter(|&&value| value <= threshold).count() as f64 / sample.len() as f64
    };
    first
        .iter()
        .chain(&second)
        .map(|&value| (share(&first, value) - share(&second, value)).abs())
        .fold(0.0, f64::max)
}

#[test]
fn unsolvable_puzzles_look_like_the_others() {
    let lines = lines(&Options { unsolvable: 0.5, ..options(8, 17, 600) });
    let features: [fn(&Line) -> usize; 5] = [
        |line| line.question.len(),
        |line| line.puzzle.rules.all().len(),
        |line| line.puzzle.wording().rules()[1].matches(',').count(),
        |line| line.question.split_whitespace().unique().count(),
        |line| line.id["1-".len()..].parse().unwrap(),
    ];
    for feature in features {
        let samples = [true, false]
            .map(|sort| lines.iter().filter(|line| line.trips.is_some() == sort).map(feature).collect());
        // Two samples of 300 from one distribution are further apart once in a thousand times.
        assert!(distance(samples) < 0.16);
    }
    for line in lines.iter().filter(|line| line.trips.is_none()) {
        let reached = line.puzzle.to_puzzle().unwrap().river().unwrap().distances();
        assert!(reached.iter().any(|(_, trips)| trips >= 8));
    }
}

#[test]
fn an_interrupt_keeps_what_was_found() {
    let control = Control::default();
    let mut generator = generate(&options(7, 15, u64::MAX), &control).unwrap();
    let first = generator.by_ref().take(3).count();
    control.interrupt();
    let rest = generator.by_ref().map(Result::unwrap).count();
    let summary = generator.summary();
    assert_eq!((summary.generated as usize, summary.end), (first + rest, Some(End::Stopped)));
    let out_of_time = Control::default().with_time(Duration::ZERO);
    assert_eq!(lines_on(&options(12, 999, 1), &out_of_time).1, Some(End::Stopped));
}

#[test]
fn requests_that_make_no_sense_are_refused_and_empty_ranges_end_at_once() {
    let base = || options(6, 13, 5);
    for options in [
        Options { people: 2, ..base() },
        Options { boat: 1, ..base() },
        Options { rules: Some(0), ..base() },
        Options { max_trips: Some(11), ..base() },
        Options { unsolvable: f64::NAN, ..base() },
        Options { unsolvable: 25.0, ..base() },
        Options { themes: [].into(), ..base() },
        Options { people: 3, forms: [Form::TwoGuardians].into(), ..base() },
    ] {
        assert!(matches!(generate(&options, &Control::default()), Err(Error::Input(_))), "{options:?}");
    }
    assert!(matches!(generate(&Options { people: 13, ..base() }, &Control::default()), Err(Error::Limit(_))));
    for (min_trips, max_trips) in [(14, Some(14)), (1, Some(9)), (u32::MAX, None)] {
        let options = Options { max_trips, ..options(6, min_trips, 5) };
        assert_eq!(lines_on(&options, &Control::default()).1, Some(End::EmptyRange));
    }
}

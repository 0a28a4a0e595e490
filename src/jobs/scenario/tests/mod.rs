//! The general model against a naive solver, on seeded puzzles that mix every key.

mod naive;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use serde_json::{Value, json};

use super::{Amount, Certificate, Ending, Place, PlanChecker, Scenario, Solution};
use crate::base::random;
use crate::engines::scenario::teams;
use crate::formulas::scenario::Graph;
use crate::jobs::puzzle::Puzzle;
use crate::rules::scenario::alike::Alike;
use crate::{Control, Error};
use naive::{Answer, Sample};

fn samples(count: u64) -> impl Iterator<Item = (Sample, Scenario)> {
    (0..count).map(Sample::seeded).map(|sample| {
        let scenario = Scenario::from_json(&sample.keys().to_string()).unwrap();
        (sample, scenario)
    })
}

/// With no renaming, and with all that can be found.
fn both_ways(scenario: &Scenario) -> [Alike; 2] {
    [Alike::default(), teams::find(scenario, &Control::default()).unwrap()]
}

fn answer(solution: &Solution) -> Answer {
    let tenths = |time: Amount| time.in_units(1).unwrap() as u32;
    let [plans, plans_alike] =
        [&solution.plans, &solution.plans_alike].map(|count| count.as_ref().unwrap().try_into().unwrap());
    Answer { best: solution.certificate.best.map(|best| (tenths(best.time), best.trips)), plans, plans_alike }
}

#[test]
fn answers_and_counts_match_the_naive_solver_and_their_certificates_pass() {
    let (control, mut tally) = (Control::default(), [0; 4]);
    for (sample, scenario) in samples(600) {
        let expected = sample.solve();
        for alike in both_ways(&scenario) {
            let has_teams = alike.families().iter().any(|family| family[0].len() > 1);
            let seen = [
                expected.best.is_none(),
                expected.plans > expected.plans_alike,
                !alike.families().is_empty(),
                has_teams,
            ];
            tally.iter_mut().zip(seen).for_each(|(count, seen)| *count += usize::from(seen));
            let solution = scenario.solve_with(alike, &control).unwrap();
            assert_eq!(answer(&solution), expected, "{}", sample.keys());
            let checked = Certificate::from_json(&solution.certificate.to_json(), &control).unwrap();
            assert_eq!((checked.scenario(), checked.best), (&scenario, solution.certificate.best));
        }
    }
    assert!(tally.iter().all(|&count| count >= 30), "the samples must cover each case: {tally:?}");
}

#[test]
fn a_scenario_reads_back_from_its_own_file() {
    for (_, scenario) in samples(300) {
        assert_eq!(Scenario::from_toml(&scenario.to_toml()).unwrap(), scenario);
    }
}

#[test]
fn the_fast_path_agrees_with_the_general_model() {
    let (control, mut compared) = (Control::default(), 0);
    for (_, scenario) in samples(3000) {
        let Ok(puzzle) = scenario.to_puzzle() else { continue };
        assert_eq!(Scenario::try_from(&puzzle).unwrap(), scenario);
        let (river, solution) = (puzzle.river().unwrap(), scenario.best_plans(&control).unwrap());
        if solution.certificate.trips().is_none() {
            let (needed, _) = crate::engines::scenario::blocking::needed_rules(&scenario, &control).unwrap();
            assert_eq!(puzzle.needed_rules(&control).unwrap(), needed);
        }
        assert_eq!(
            (river.score().trips, Some(river.score().plans)),
            (solution.certificate.trips(), solution.plans)
        );
        assert_eq!(
            Puzzle::parse(&river.to_sets(), None, None).unwrap().river().unwrap().score(),
            river.score()
        );
        compared += 1;
    }
    assert!(compared >= 100, "{compared}");
}

/// A forger pads the plan or denies it, and keeps any of the true distances, under any teams.
#[test]
fn no_false_claim_passes() {
    let (control, random) = (Control::default(), &mut random::stream(15, 0));
    for (sample, scenario) in samples(300) {
        let true_one = scenario.solve_with(both_ways(&scenario)[1].clone(), &control).unwrap().certificate;
        let (Some(first), Some(best)) = (true_one.plan.first().cloned(), true_one.best) else { continue };
        let there_and_back = [first.clone(), super::Trip { to: Place::Near, ..first.clone() }];
        let detour = scenario.cost_of(&first.crew);
        let padded = Certificate {
            plan: [&there_and_back, true_one.plan()].concat(),
            best: Some(best.plus(detour).plus(detour)),
            ..true_one.clone()
        };
        let denied = Certificate { plan: Vec::new(), best: None, ..true_one.clone() };
        for (forged, attempt) in iproduct!([&padded, &denied], 0..4) {
            let mut stored = serde_json::to_value(forged).unwrap();
            let rows = stored["distances"].as_array_mut().unwrap();
            rows.truncate(random.random_range(0..=rows.len() * 2));
            if attempt % 2 == 1 {
                let kinds = (0..sample.kinds.len()).sample(random, 2);
                stored["alike"] = json!([kinds.iter().map(|&kind| [kind]).collect_vec()]);
            }
            let verdict = Certificate::from_json(&stored.to_string(), &control);
            assert!(matches!(verdict, Err(Error::Rejected(_))), "{stored}");
        }
    }
}

#[test]
fn random_plans_fail_where_the_naive_rules_say() {
    let (control, random, mut endings) = (Control::default(), &mut random::stream(16, 0), [0; 3]);
    for (sample, scenario) in samples(400).filter(|(sample, _)| sample.is_legal(sample.start())) {
        let checker = PlanChecker::new(scenario.clone(), &control).unwrap();
        let (mut position, mut plan, mut failed) = (sample.start(), Vec::new(), None);
        while failed.is_none() && !sample.is_goal(position) && plan.len() < 12 {
            // Mostly a legal trip, where there is one.
            let trips = iproduct!(0..=position.0[position.1], 0..3)
                .filter(|&(crew, _)| crew & !position.0[position.1] == 0);
            let legal =
                trips.clone().filter(|&(crew, to)| sample.after(position, crew, to).is_some()).choose(random);
            let (crew, to) =
                legal.filter(|_| random.random_bool(0.9)).or_else(|| trips.choose(random)).unwrap();
            let counts: Value = scenario.kinds().iter().cloned().zip(sample.counts(crew)).collect();
            plan.push(json!({"crew": counts, "to": Place::ALL[to]}));
            match sample.after(position, crew, to) {
                Some((next, _)) => position = next,
                None => failed = Some(plan.len()),
            }
        }
        let graded = checker.grade(&json!(plan).to_string(), &Default::default(), &control).unwrap();
        let check = graded.plan().unwrap();
        assert_eq!(
            (check.failed_trip(), check.cost().is_some()),
            (failed, failed.is_none() && sample.is_goal(position))
        );
        endings[usize::from(failed.is_none()) + usize::from(check.cost().is_some())] += 1;

        // The best plan passes, with its route and without.
        let solution = scenario.best_plans(&control).unwrap();
        let printed = serde_json::to_value(&solution).unwrap();
        for (plan, best) in iproduct!([&printed, &printed["plan"]], solution.certificate.best) {
            let graded = checker.grade_json(plan, &Default::default(), &control).unwrap();
            assert_eq!(graded.plan().unwrap().ending, Ending::Goal(best), "{printed}");
        }
    }
    assert!(endings.iter().all(|&count| count >= 20), "{endings:?}");
}

#[test]
fn the_formula_is_satisfiable_up_to_the_fewest_trips_and_no_further() {
    let control = Control::default();
    for (_, scenario) in samples(150).filter(|(sample, _)| sample.island.is_none() || sample.kinds.len() <= 4)
    {
        let scenario = scenario.untimed();
        let fewest = scenario.least_cost(&control).unwrap().map(|best| best.trips);
        for (alike, trips) in
            iproduct!(both_ways(&scenario), [0, fewest.unwrap_or(1), fewest.unwrap_or(1) + 1, 999])
        {
            let cnf = Graph::of(&scenario, &alike, trips, &control).unwrap().encode(trips);
            assert_eq!(
                is_satisfiable(&cnf),
                fewest >= Some(trips),
                "{trips} trips for {}",
                scenario.to_toml()
            );
        }
    }
}

fn is_satisfiable(cnf: &crate::formulas::Cnf) -> bool {
    use varisat::ExtendFormula;
    let mut solver = varisat::Solver::new();
    let literal = |&literal| varisat::Lit::from_dimacs(crate::formulas::dimacs::number(literal) as isize);
    cnf.clauses().for_each(|clause| solver.add_clause(&clause.iter().map(literal).collect_vec()));
    solver.solve().unwrap()
}

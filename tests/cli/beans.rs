//! The bean game: known answers, the three methods against each other, and false claims.

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use serde_json::{Value, json};
use tripbound::beans::{self, Certificate, Claim, Piles};

use crate::sandbox::{Sandbox, solvers};

fn run(from: i64, to: i64, hole: impl Into<Option<i64>>) -> Value {
    json!({"from": from, "to": to, "hole": hole.into()})
}

fn claim(piles: &[(i64, u64)], moves: impl ToString, end: &[Value]) -> String {
    json!({"format": "tripbound-beans/1", "version": "0", "moves": moves.to_string(), "end": end, "piles": piles}).to_string()
}

/// The first three are from the statement of Project Euler 334 and its public answer lists.
#[test]
fn known_games_end_as_published() {
    let sandbox = Sandbox::new();
    for (source, expected) in [
        ("--piles '2 3'", json!({"moves": "8", "end": [run(-2, 3, 0)]})),
        ("--euler 2", json!({"moves": "3419100", "beans": "434"})),
        ("--euler 1500", json!({"moves": "150320021261690835", "beans": "1533708"})),
        ("--piles '{0: 10, 2: 10}'", json!({"end": [run(-9, 11, 1)]})),
        ("--piles '{0: 10, 5: 10}'", json!({"end": [run(-7, 12, None)]})),
        ("--piles '{0: 10, 80: 10}'", json!({"moves": "110", "end": [run(-5, 5, 0), run(75, 85, 80)]})),
        ("--piles 0", json!({"moves": "0", "end": []})),
    ] {
        sandbox.answer(&format!("beans {source} --out game.json --force")).has(expected.clone());
        sandbox.answer("verify game.json").has(expected);
    }
}

#[test]
fn the_largest_games_are_exact() {
    // 2k beans in one bowl take 1 + 4 + ... + k^2 moves.
    let k = num_bigint::BigUint::from(beans::MAX_BEANS / 2);
    for position in [-beans::MAX_POSITION, 0, beans::MAX_POSITION] {
        let piles = Piles::new(vec![(position, beans::MAX_BEANS)]).unwrap();
        let outcome = beans::exact(&piles);
        assert_eq!(*outcome.moves(), &k * (&k + 1u8) * (&k * 2u8 + 1u8) / 6u8);
        Certificate::check(Claim::new(piles, outcome)).unwrap();
    }
    assert!(Piles::new(vec![(0, beans::MAX_BEANS), (1, 1)]).is_err());
    assert!(Piles::new(vec![(i64::MIN, 1)]).is_err());
}

#[test]
fn exact_simulate_and_the_checker_agree_on_seeded_games() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(334);
    // Two piles at every distance from overlapping, through touching, to apart.
    let pairs = iproduct!(1..=9, 1..=9, 0..=11).map(|(left, right, gap)| vec![(-3, left), (gap - 3, right)]);
    let mut scattered = |count: usize, spread: i64, most: u64| {
        (0..count)
            .map(|_| (random.random_range(-spread..=spread), random.random_range(0..=most)))
            .collect_vec()
    };
    let small = (0..2000).map(|round| scattered(round % 9, 1 + round as i64 % 40, 12)).collect_vec();
    for piles in pairs.chain(small).map(|piles| Piles::new(piles).unwrap()) {
        let outcome = beans::exact(&piles);
        assert_eq!(beans::simulate(&piles).unwrap(), outcome, "{piles:?}");
        assert_eq!(Certificate::check(Claim::new(piles, outcome.clone())).unwrap().outcome(), &outcome);
    }
    for digits in 1..=18 {
        let piles = Piles::new(scattered(50, 10i64.pow(digits), 10u64.pow(digits - 1))).unwrap();
        Certificate::check(Claim::new(piles.clone(), beans::exact(&piles))).unwrap();
    }
}

/// Every way to place the beans is claimed, with the moves that its second moment implies.
#[test]
fn the_checker_passes_the_true_end_and_no_other() {
    for row in [[2, 0, 0, 2], [1, 1, 1, 1], [3, 0, 1, 0], [2, 3, 0, 0], [1, 2, 2, 1], [0, 1, 0, 4]] {
        let piles = Piles::row(row).unwrap();
        let before: i64 = (0..).zip(row).map(|(bowl, count)| bowl * bowl * count as i64).sum();
        let passed = (-4..8).combinations(piles.beans() as usize).filter_map(|bowls: Vec<i64>| {
            let moves = (bowls.iter().map(|bowl| bowl * bowl).sum::<i64>() - before).max(0) / 2;
            let end = bowls.iter().map(|&bowl| run(bowl, bowl, None)).collect_vec();
            Certificate::from_json(&claim(piles.as_slice(), moves, &end)).ok()
        });
        assert_eq!(passed.exactly_one().unwrap().outcome(), &beans::simulate(&piles).unwrap());
    }
}

#[test]
fn sat_confirms_every_small_position_and_two_piles_of_ten() {
    let sandbox = Sandbox::new();
    for solver in solvers() {
        for formula in ["moves", "firings"] {
            let sweep = format!("beans --sweep 6 --bowls 4 --formula {formula} --solver {solver}");
            sandbox.answer(&sweep).has(json!({"positions": 210}));
        }
        for distance in 1..=5 {
            let game =
                |flags: &str| sandbox.answer(&format!("beans --piles '{{0: 10, {distance}: 10}}' {flags}"));
            let played = game("--method simulate");
            let expected =
                json!({"moves": played.get("moves"), "end": played.get("end"), "evidence": "lrat"});
            game(&format!("--method sat --solver {solver}")).has(expected).says("bean-firings-1");
        }
    }
}

#[test]
fn false_claims_are_rejected_by_verify_and_by_sat() {
    let (sandbox, example) = (Sandbox::new(), [(0, 2), (1, 3)]);
    for (text, reason, formulas) in [
        (
            claim(&example, 9, &[run(-2, 3, 0)]),
            "claims 9 moves, but its end takes 8",
            &["moves", "firings"][..],
        ),
        (claim(&example, 7, &[run(-2, 3, 0)]), "claims 7 moves", &["moves", "firings"]),
        (claim(&example, 8, &[run(-2, 3, 1)]), "not balanced", &["moves", "firings"]),
        (claim(&example, 8, &[run(-2, 3, None)]), "the end has 6", &["moves", "firings"]),
        (claim(&[(0, 10), (80, 10)], 110, &[run(30, 50, 40)]), "negative number of times", &["firings"]),
        (
            claim(&[(0, 1), (1, 1)], 2, &[run(-1, -1, None), run(2, 2, None)]),
            "stops sooner",
            &["moves", "firings"],
        ),
        (
            claim(&[(0, 2)], 0, &[run(0, 0, None), run(0, 0, None)]),
            "the game is not over",
            &["moves", "firings"],
        ),
    ] {
        sandbox.write("false.json", text);
        sandbox.run("verify false.json").exits(1).says(reason);
        for (formula, solver) in iproduct!(formulas, solvers()) {
            sandbox
                .run(&format!("beans --claim false.json --formula {formula} --solver {solver}"))
                .exits(1)
                .says("game");
        }
    }
    sandbox.write("true.json", claim(&example, 8, &[run(-2, 3, 0)]));
    sandbox.answer("beans --claim true.json").has(json!({"evidence": "lrat"}));
}

#[test]
fn a_trace_shows_each_move_and_long_games_are_refused() {
    let sandbox = Sandbox::new();
    let rows = json!({"first": -1, "rows": [[0, 3, 0], [1, 1, 1]]});
    sandbox.answer("beans --piles 3 --method simulate --trace").has(json!({"trace": rows}));
    for flags in ["--method simulate", "--trace", "--method sat"] {
        sandbox.run(&format!("beans --euler 1500 {flags}")).exits(2).says("--method exact");
    }
}

#[test]
fn the_verdict_says_when_sat_did_not_confirm() {
    let sandbox = Sandbox::new();
    let stopped = "--method sat --time 0 --quiet";
    sandbox
        .run(&format!("beans --piles '2 3' {stopped}"))
        .exits(3)
        .says("8 moves by the exact method, which SAT did not confirm");
    sandbox
        .pipe("1\n1\n0 2\n", &format!("beans --format codejam {stopped}"))
        .exits(3)
        .says("Case #1: 1")
        .says("did not confirm 1 of");
}

//! The texts of `tests/plans/`: those that must be read, and those that invite a wrong verdict.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, in_project};

fn stored(name: &str) -> String {
    fs::read_to_string(in_project("tests/plans").join(name)).unwrap()
}

/// The lines of a batch, each with the outcomes that its heading names.
fn texts(name: &str) -> Vec<Value> {
    let puzzles: Value = serde_json::from_str(&stored("puzzles.json")).unwrap();
    let line = |part: &str| {
        let (heading, plan) = part.split_once('\n').unwrap();
        let words = heading.split(' ').collect_vec();
        json!({"puzzle": puzzles[words[0]], "plan": plan, "outcomes": words[1..]})
    };
    stored(name).split("\n=== ").skip(1).map(line).collect()
}

/// Each line with its outcome, and its outcome with `--last`.
fn graded(lines: Vec<Value>) -> Vec<(Value, [Value; 2])> {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.write("batch.jsonl", lines.iter().join("\n"));
    let [plain, last] = ["", "--last"].map(|flag| {
        let printed = sandbox.run(&format!("check-plan --batch batch.jsonl {flag}")).stdout;
        printed
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["outcome"].take())
            .collect_vec()
    });
    assert!(lines.len() > 30);
    lines.into_iter().zip_eq(plain.into_iter().zip_eq(last).map(<[_; 2]>::from)).collect()
}

#[test]
fn each_case_gets_one_of_its_right_outcomes() {
    let cases = stored("cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (case, [plain, last]) in graded(cases) {
        let right_with_last = case.get("right_with_last").unwrap_or(&case["right"]);
        assert!(case["right"].as_array().unwrap().contains(&plain), "{plain} for {case}");
        assert!(right_with_last.as_array().unwrap().contains(&last), "{last} for {case}");
    }
}

#[test]
fn texts_in_the_forms_of_the_manual_are_read() {
    for (text, [plain, last]) in graded(texts("read.txt")) {
        let expected = text["outcomes"].as_array().unwrap();
        assert_eq!([&plain, &last], [&expected[0], expected.last().unwrap()], "{text}");
    }
}

#[test]
fn no_trap_gets_a_wrong_verdict() {
    for (text, outcomes) in graded(texts("traps.txt")) {
        for outcome in outcomes {
            assert!(outcome == "unread" || outcome == text["outcomes"][0], "{outcome} for {text}");
        }
    }
}

#[test]
fn a_remark_that_changes_a_best_plan_is_not_passed_over() {
    let puzzles: Value = serde_json::from_str(&stored("puzzles.json")).unwrap();
    let changed = |(place, change): (&str, &str)| {
        let trips =
            ["Ida and Jon cross", "Ida returns", "Kim and Lev cross", "Jon returns", "Ida and Jon cross"];
        let item = |(number, trip): (usize, &str)| {
            format!("{number}. {trip}{}", if place == number.to_string() { change } else { "" })
        };
        let plan = format!(
            "{}\n\n{}",
            (1..).zip(trips).map(item).join("\n"),
            if place == "below" { change } else { "" }
        );
        json!({"puzzle": puzzles["bridge"], "plan": plan})
    };
    let changes = stored("changes.txt");
    let changes = changes.lines().filter_map(|line| line.split_once('|'));
    for (index, (text, outcomes)) in
        graded([("none", "")].into_iter().chain(changes).map(changed).collect()).into_iter().enumerate()
    {
        assert!(
            outcomes.iter().all(|outcome| (outcome == "best") == (index == 0)),
            "{outcomes:?} for {text}"
        );
    }
}

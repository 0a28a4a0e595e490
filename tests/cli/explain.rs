//! `score --explain`, against what can be read off small puzzles.

use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_19, Sandbox};

fn without(explanation: &Value) -> Vec<Value> {
    explanation["without"].as_array().unwrap().iter().map(|rule| rule["trips"].clone()).collect()
}

#[test]
fn the_wolf_and_the_goat_have_one_choice_and_no_dead_end() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let found = sandbox.answer("score puzzles/wolf-goat-cabbage.toml --explain").get("explain");
    assert_eq!([&found["states"], &found["on_best_plans"], &found["dead_ends"]], [10, 10, 0]);
    assert_eq!(found["forced"], json!([1, 2, 4, 6, 7]));
    assert_eq!(found["steps"][2], json!({"forced": false, "choices": 2, "right": 2}));
    assert_eq!(found["steps"][4], json!({"forced": false, "choices": 1, "right": 1}));
    sandbox.run("score puzzles/wolf-goat-cabbage.toml --explain").says("1, 2, 4, 6, 7 (5 of 7)");
}

/// One missionary and one cannibal, or two cannibals, may start. One cannibal alone can only come back.
#[test]
fn kinds_are_not_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "people = { M = 3, C = 3 }\n[[rule]]\ngroup = 'C'\nmust_not_outnumber = 'M'");
    let found = sandbox.answer("score p.toml --explain").get("explain");
    assert_eq!([&found["states"], &found["on_best_plans"], &found["dead_ends"]], [16, 14, 2]);
    assert_eq!(found["forced"], json!([3, 4, 5, 6, 7, 8, 9]));
    assert_eq!(found["steps"][0], json!({"forced": false, "choices": 3, "right": 2}));
    assert_eq!(without(&found), [9]);
}

#[test]
fn each_rule_is_scored_as_the_file_without_it() {
    let sandbox = Sandbox::with(&["puzzles"]);
    for name in ["japanese-family", "jealous-husbands", "island"] {
        let text = sandbox.read(&format!("puzzles/{name}.toml"));
        let parts: Vec<_> = text.split("[[rule]]").collect();
        let found = without(&sandbox.answer(&format!("score puzzles/{name}.toml --explain")).get("explain"));
        let dropping = |rule: usize| {
            sandbox.write("less.toml", [&parts[..rule], &parts[rule + 1..]].concat().join("[[rule]]"));
            sandbox.answer("score less.toml").get("trips")
        };
        let expected: Vec<_> = (1..parts.len()).map(dropping).collect();
        assert!(
            found.starts_with(&expected) || found.ends_with(&expected),
            "{name}: {found:?}, {expected:?}"
        );
    }
}

#[test]
fn hex_times_and_blocked_puzzles_are_explained() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let run = sandbox.answer(&format!("score {PUBLISHED_19} --explain"));
    assert_eq!(run.get("forbidden"), without(&run.get("explain")).len());
    let torch = sandbox.answer("score puzzles/bridge-and-torch.toml --explain").get("explain");
    assert_eq!(torch["forced"], json!([1, 3, 5]));
    sandbox.write("p.toml", "people = 3\n[[rule]]\ntogether = ['A', 'B']");
    let blocked = sandbox.answer("score p.toml --explain").get("explain");
    assert_eq!((&blocked["states"], without(&blocked)), (&json!(0), vec![json!(3)]));
}

#[test]
fn past_the_limit_on_states_the_rules_are_still_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "people = { A = 600, B = 600 }\nrowers = 'A'\n[goal]\nfar = { B = 1 }");
    let found = sandbox.answer("score p.toml --explain").says("limit of time or size").get("explain");
    assert_eq!((&found["dead_ends"], without(&found)), (&Value::Null, vec![json!(1)]));
}

/// The wolf's best plans have one wrong turn: at trip 6, the farmer may take a passenger back round the loop.
#[test]
fn the_difficulty_is_what_can_be_counted_by_hand() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let bits =
        |file: &str| sandbox.answer(&format!("score {file} --explain")).get("explain")["difficulty"].clone();
    assert_eq!(bits("puzzles/wolf-goat-cabbage.toml"), 1.0);
    sandbox.run("score puzzles/wolf-goat-cabbage.toml --explain").says("model of a random player");
    // Three of six crews are pairs. Either may come back, and then one of two crews finishes.
    sandbox.write("three.toml", "people = 3");
    assert_eq!(bits("three.toml"), 2.0);
    assert_eq!(bits("puzzles/wolf-goat-cabbage.toml --boat 1"), Value::Null);
}

//! Stories, emoji and a puzzle's own words: they are shown and kept, and change no answer and no proof.

use serde_json::{Value, json};
use tripbound::scenario::{Rule, Scenario, Word};
use tripbound::{Error, Puzzle};

use crate::sandbox::{Sandbox, entries, in_project};

const PLAIN: &str = "people = ['Farmer', 'Wolf', 'Goat', 'Cabbage']\nrowers = ['Farmer']
    [[rule]]\ntogether = ['Wolf', 'Goat']\nunless = ['Farmer']
    [[rule]]\ntogether = ['Goat', 'Cabbage']\nunless = ['Farmer']\n";

fn told(plain: &str) -> String {
    format!(
        "story = 'Once upon a time.'\n{plain}text = 'The goat eats the cabbage.'
        [emoji]\nGoat = '🐐'\nboat = '🛶'\n[words]\nboat = 'raft'\nthe = ['Goat']"
    )
}

fn read(sandbox: &Sandbox, name: &str) -> Scenario {
    Puzzle::read(sandbox.path(name).to_str().unwrap(), None, None).unwrap().scenario().unwrap()
}

#[test]
fn every_shipped_puzzle_has_a_story_and_emoji_and_is_written_back_whole() {
    let files = entries(&in_project("puzzles")).into_iter().filter(|path| path.is_file());
    for path in files {
        let puzzle = Scenario::from_toml(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(puzzle.story().is_some(), "{path:?}");
        assert!((0..puzzle.kinds().len()).all(|kind| puzzle.emoji(kind).is_some()), "{path:?}");
        assert_eq!(Scenario::from_toml(&puzzle.to_toml()).unwrap(), puzzle);
        assert_eq!(Scenario::from_json(&json!(puzzle).to_string()).unwrap(), puzzle);
    }
}

#[test]
fn the_builder_sets_the_same_keys() {
    let built = Scenario::builder()
        .story("Once upon\na time.")
        .people(["Farmer", "Wolf", "Goat", "Cabbage"])
        .rowers(["Farmer"])
        .rule(Rule::together(["Wolf", "Goat"]).unless(["Farmer"]))
        .rule(Rule::together(["Goat", "Cabbage"]).unless(["Farmer"]).text("The goat eats the cabbage."))
        .emoji("goat", "🐐")
        .emoji("boat", "🛶")
        .word(Word::Boat, "raft")
        .with_article(["Goat"]);
    assert_eq!(built.build().unwrap(), Scenario::from_toml(&told(PLAIN)).unwrap());
}

/// The story is one more key beside what was always stored, and comes back with the puzzle.
#[test]
fn a_certificate_and_a_formula_say_the_same_with_a_story_as_without() {
    let sandbox = Sandbox::new();
    for plain in [PLAIN.to_owned(), format!("island = 'optional'\n{PLAIN}")] {
        let [without, mut with] = [plain.clone(), told(&plain)].map(|text| {
            sandbox.write("p.toml", text);
            sandbox.answer("score p.toml --out p.json --force");
            sandbox.answer("verify p.json");
            assert_eq!(read(&sandbox, "p.json"), read(&sandbox, "p.toml"));
            sandbox.answer("export --pin p.toml --trips 5 --out p.cnf --force");
            (serde_json::from_str::<Value>(&sandbox.read("p.json")).unwrap(), sandbox.read("p.cnf"))
        });
        assert!(with.0.as_object_mut().unwrap().remove("presentation").is_some());
        assert!(with == without);
    }
}

#[test]
fn a_design_keeps_the_story_and_each_rule_its_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.toml",
        told(
            &PLAIN
                .replace("'Cabbage']\nrowers = ['Farmer']", "'Cabbage', 'Ann']\nrowers = ['Farmer', 'Ann']"),
        ),
    );
    sandbox.answer("design --puzzle p.toml --rules 1 --choose-rowers --out d.toml --proof d");
    sandbox.answer("verify d");
    for name in ["d.toml", "d"] {
        let designed = read(&sandbox, name);
        assert_eq!((designed.story(), designed.emoji(2)), (Some("Once upon a time."), Some("🐐")));
        let rules = &json!(designed)["rule"];
        assert_eq!(rules[1]["together"], json!(["Goat", "Cabbage"]));
        assert_eq!([0, 1, 2].map(|rule| rules[rule]["text"].is_string()), [false, true, false]);
    }
}

#[test]
fn an_illegal_trip_is_told_in_the_puzzles_words_with_the_number_of_its_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", told(PLAIN));
    for (plan, reason) in [
        (
            "Farmer, Wolf, Goat",
            "rule 1: At most 2 may cross at a time, and they must take the raft with them",
        ),
        ("Goat", "it takes the Goat, which breaks rule 2: Only Farmer can take the raft across"),
        (
            "Farmer, Wolf",
            "leaves the Goat and Cabbage on the near bank, which breaks rule 4: The goat eats the cabbage.",
        ),
    ] {
        sandbox.pipe(plan, "check-plan p.toml -").exits(1).says(reason);
    }
}

#[test]
fn the_narrowest_emoji_wins_and_control_characters_are_dropped() {
    let text = "story = \"One\\r\\nline.\\u001b\\n \\n\\nTwo.\"\npeople = ['A', 'B', 'Boat']\n[groups]\nall = ['A', 'B']
        [Emoji]\na = '1'\nall = '2'\nboat = '3'";
    let puzzle = Scenario::from_toml(text).unwrap();
    assert_eq!([0, 1, 2].map(|kind| puzzle.emoji(kind).unwrap()), ["1", "2", "3"]);
    assert_eq!((puzzle.story(), puzzle.boat_emoji()), (Some("One line.\n\nTwo."), None));
}

#[test]
fn bad_keys_are_refused_with_their_line() {
    for (keys, message) in [
        ("[emoji]\nGaot = 'x'", "line 3: no person or group called \"Gaot\"; did you mean \"Goat\"?"),
        ("[words]\nbaot = 'raft'", "did you mean \"boat\"?"),
        ("[words]\nnear = 'shore'\nfar = 'Shore'", "two places are called \"shore\""),
        ("story = 3", "line 2: \"story\" must be text in quotes"),
    ] {
        let error = Scenario::from_toml(&format!("people = ['Goat']\n{keys}")).unwrap_err();
        assert!(matches!(&error, Error::Input(text) if text.contains(message)), "{error}");
    }
    let long = format!("people = 2\nstory = '{}'", "x".repeat(10_001));
    assert!(matches!(Scenario::from_toml(&long), Err(Error::Limit(_))));
}

//! `generate` and `score --question`, as somebody who builds a data set uses them.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_19, Sandbox, entries, in_project};

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_line_goes_straight_into_score_and_check_plan() {
    let sandbox = Sandbox::new();
    let arguments = "generate --count 12 --seed 3 --people 6 --min-trips 13 --unsolvable 0.25";
    let printed = sandbox.run(arguments).exits(0);
    assert_eq!(printed.stderr, "");
    sandbox
        .answer(&format!("{arguments} --out set.jsonl"))
        .has(json!({"count": 12, "unsolvable": 3, "end": "complete"}));
    assert_eq!(sandbox.read("set.jsonl"), printed.stdout);

    let lines = objects(&printed.stdout);
    let scored = objects(&sandbox.run("score --batch set.jsonl --explain").exits(0).stdout);
    let asked = objects(&sandbox.run("score --batch set.jsonl --question").exits(0).stdout);
    for (line, scored, asked) in itertools::izip!(&lines, scored, asked) {
        assert_eq!([&line["id"], &line["trips"]], [&scored["id"], &scored["trips"]]);
        assert_eq!(
            [&line["difficulty"], &line["question"]],
            [&scored["explain"]["difficulty"], &asked["question"]]
        );
    }
    let solvable = lines.iter().filter(|line| !line["trips"].is_null()).join("\n");
    let checked = objects(&sandbox.pipe(&solvable, "check-plan --batch -").exits(0).stdout);
    assert_eq!(checked.iter().filter(|check| check["optimal"] == true).count(), 9);
}

/// The sample was written by this command. A difference means that seeds name other puzzles than they did.
#[test]
fn a_seed_gives_the_stored_sample() {
    let sandbox = Sandbox::with(&["tests/formats"]);
    let keys = |text: &str| {
        let keys = ["id", "trips", "plan", "difficulty"];
        objects(text).iter().map(|line| keys.map(|key| line[key].clone())).collect_vec()
    };
    let run = sandbox.run("generate --count 3 --people 6 --min-trips 13 --unsolvable 0.3").exits(0);
    assert_eq!(keys(&run.stdout), keys(&sandbox.read("tests/formats/generated-1.jsonl")));
    sandbox.run("score --batch tests/formats/generated-1.jsonl").exits(0);
}

#[test]
fn a_request_that_cannot_be_met_keeps_what_it_found() {
    let sandbox = Sandbox::new();
    let few =
        sandbox.run("generate --count 50 --people 4 --min-trips 7").exits(3).says("Only 2 of the 50 puzzles");
    assert_eq!(objects(&few.stdout).len(), 2);
    let timed =
        sandbox.run("generate --count 100000000 --people 7 --time 0.5 --out set.jsonl.gz --json").exits(3);
    let scored = sandbox.run("score --batch set.jsonl.gz").exits(0);
    timed.has(json!({"end": "stopped", "count": scored.stdout.lines().count()}));
    sandbox.run("generate --min-trips 20 --max-trips 20").exits(3).says("odd number");
    sandbox
        .run_sparing("set.jsonl.gz", "generate --min-trips 99 --time 0.2 --out set.jsonl.gz --force")
        .exits(3);
    sandbox.run_sparing("set.jsonl.gz", "generate --out set.jsonl.gz").exits(2).says("--force");
}

#[test]
fn a_reader_that_has_had_enough_ends_the_run() {
    let run = Sandbox::new().sh("tripbound generate --count 100000000 --people 7 | head -n 2").exits(0);
    assert_eq!((objects(&run.stdout).len(), run.stderr.as_str()), (2, ""));
}

#[test]
fn any_puzzle_has_a_question_that_names_everyone() {
    let sandbox = Sandbox::with(&["puzzles"]);
    for path in entries(&in_project("puzzles")).into_iter().filter(|path| path.is_file()) {
        let arguments = format!("score puzzles/{} --question", path.file_name().unwrap().display());
        let question = sandbox.run(&arguments).exits(0).stdout;
        sandbox.answer(&arguments).has(json!({"question": question.trim_end()}));
        let puzzle =
            tripbound::scenario::Scenario::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap();
        assert!(question.contains(puzzle.story().unwrap()));
        assert!(puzzle.kinds().iter().all(|name| question.contains(&format!("\"{name}\""))));
    }
    sandbox
        .run(&format!("score {PUBLISHED_19} --question"))
        .exits(0)
        .says("may not be alone together")
        .never_says("19 trips");
    for arguments in ["--question", "--explain"] {
        sandbox
            .run(&format!("score puzzles/bridge-and-torch.toml {arguments}"))
            .exits(0)
            .never_says("boat")
            .never_says("bank");
    }
}

/// A boat for one leaves no crossing, and only the sentence on the seats shows it.
#[test]
fn a_question_does_not_depend_on_the_answer() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let [one, two] = [1, 2]
        .map(|boat| sandbox.run(&format!("score puzzles/missionaries.toml --question --boat {boat}")).stdout);
    assert_eq!(one.replace("at most 1", "at most 2"), two);
    assert_ne!(one, two);
}

/// A reply in the form that `question` asks for, with its spelling of each name, and the plan that `score` gives.
fn reply(question: &str, scored: &Value) -> String {
    let names = question.split_once("Use these names: ").unwrap().1;
    let spelt = |name: &Value| {
        let mut rest = names;
        loop {
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
            let is_it = values.next().unwrap().unwrap() == *name;
            let (spelling, after) = rest.split_at(values.byte_offset());
            if is_it {
                return spelling;
            }
            rest = after.strip_prefix(", ").unwrap();
        }
    };
    let trip = |(crew, to): (&Value, &Value)| {
        let crew = crew.as_array().unwrap().iter().map(spelt).join(", ");
        match question.contains("\"crew\"") {
            true => format!("{{\"crew\": [{crew}], \"to\": {to}}}"),
            false => format!("[{crew}]"),
        }
    };
    let trips = scored["plan"].as_array().unwrap().iter().zip(scored["route"].as_array().unwrap());
    let plan = format!("[{}]", trips.map(trip).join(",\n"));
    let answer = if scored["trips"].is_null() { "no solution" } else { &plan };
    format!(
        "Let me think.\n1. Nobody may go alone, so [\"this\"] will not do.\n\n<answer>{answer}</answer>\nDone."
    )
}

#[test]
fn an_answer_in_the_form_that_the_question_asks_for_is_always_read() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let generated = sandbox.run("generate --count 40 --people 7 --unsolvable 0.25").exits(0).stdout;
    let mut puzzles = objects(&generated).into_iter().map(|line| line["puzzle"].clone()).collect_vec();
    for path in entries(&in_project("puzzles")).into_iter().filter(|path| path.is_file()) {
        puzzles.push(json!(
            tripbound::scenario::Scenario::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap()
        ));
    }
    let odd_names = [
        ["a", "A", "I"],
        ["no solution", "name", "back"],
        ["Smith, John", "O'Neil \"Bo\"", "x\\y"],
        ["</answer>", "<answer>", "<think>"],
        ["2", "1", "Lion 2"],
        ["far", "island", "[not]"],
        ["~~x~~", "```", "Ann #1"],
    ];
    for (names, island) in itertools::iproduct!(odd_names, [None, Some("compulsory")]) {
        puzzles.push(json!({"people": names, "island": island}));
        puzzles.push(json!({"people": {names[0]: 2, names[1]: 1, names[2]: 2}, "island": island}));
    }
    puzzles.push(json!({"people": 2, "start": {"far": ["A"]}, "goal": {"far": ["A"]}}));

    let batch = puzzles.iter().map(|puzzle| json!({"puzzle": puzzle})).join("\n");
    sandbox.write("puzzles.jsonl", batch);
    let scored = objects(&sandbox.run("score --batch puzzles.jsonl").exits(0).stdout);
    let asked = objects(&sandbox.run("score --batch puzzles.jsonl --question").exits(0).stdout);
    let answer = |(puzzle, asked, scored): (_, &Value, _)| json!({"puzzle": puzzle, "plan": reply(asked["question"].as_str().unwrap(), scored)});
    sandbox.write("answers.jsonl", itertools::izip!(&puzzles, &asked, &scored).map(answer).join("\n"));
    let checked = objects(&sandbox.run("check-plan --batch answers.jsonl").stdout);
    assert_eq!(checked.len(), puzzles.len());
    for (puzzle, scored, checked) in itertools::izip!(&puzzles, &scored, &checked) {
        let outcome = if scored["trips"].is_null() { "no-crossing" } else { "best" };
        assert_eq!(checked["outcome"], outcome, "{puzzle}: {checked}");
    }
    let gave_up = sandbox.pipe("<answer>no solution</answer>", "check-plan puzzles/two-boys.toml - --json");
    gave_up.exits(1).has(json!({"outcome": "gave-up"}));
}

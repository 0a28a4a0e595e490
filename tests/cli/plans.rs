//! `check-plan`, and `--batch`.

mod properties;
mod texts;

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_19, Run, Sandbox};
use crate::scenarios::pairs;

fn check(puzzle: &str, plan: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", puzzle);
    sandbox.pipe(plan, "check-plan p.toml - --json")
}

const FERRY: &str = "people = \"Ann, Old Bob, Zoë\"";
const LIONS: &str =
    "people = { Keeper = 2, Lion = 2 }\n[[rule]]\ngroup = \"Lion\"\nmust_not_outnumber = \"Keeper\"";

#[test]
fn a_plan_reads_the_same_however_it_is_written() {
    for plan in [
        "Ann, Old Bob\nAnn\nAnn, Zoë",
        "\u{feff}My plan\r\n\r\n1. ann and OLD  BOB\r\n2) ann\r\n\r\n(3) Ann & zoe\u{308}\r\n",
        "Ann and the others:\nStep 1: Ann + Old Bob ->\nStep 2: <- Ann\nStep 3: Ann + Zoë →\nAll are across!",
        "- **Trip 1:** Ann rows Old Bob across.\n- **Trip 2:** Ann comes back alone.\n- **Trip 3:** Ann takes Zoë over.",
        "1 -> Ann Old Bob\n2 -> Ann\n3 -> Ann Zoë",
        "near -> far: Ann, Old Bob\nnear <- far: Ann\nAnn, Zoë from the left bank to the right bank",
        "1. Ann, Old Bob\n   Left: Zoë\n2. Ann # tired\n3. Ann, Zoë (5 minutes)",
        "trip;crew;\n1;Ann;Old Bob\n2;Ann;\n3;\"Ann\";\"Zoë\"\n;;\n",
        "| trip | crew |\n|---|---|\n| 1 | Ann, Old Bob |\n| 2 | Ann |\n| 3 | Ann, Zoë |",
        "Ann, Old Bob; Ann; Ann, Zoë",
        "1 2\n1\n1 3",
        r#"[["Ann", "Old Bob"], ["ann"], ["Ann", "Zo\u00eb"]]"#,
        r#"["Ann, Old Bob", "Ann", "Ann and Zoë"]"#,
        "[\"Ann\", \"Old Bob\"]\n[\"Ann\"]\n[\"Ann\", \"Zoë\"]",
        r#"{"moves": [{"crew": ["Ann", "Old Bob"], "to": "far"}, {"Ann": 1}, {"crew": "Ann, Zoë", "from": "near"}]}"#,
        "Here it is.\n```python\nmoves = [\n  ['Ann', 'Old Bob'],  # over\n  ('Ann',),\n  ['Ann', 'Zoë'],\n]\n```",
    ] {
        let run = check(FERRY, plan);
        assert_eq!(run.code, Some(0), "{plan}: {run:?}");
        run.has(json!({"legal": true, "length": 3, "trips": 3, "optimal": true}));
    }
}

#[test]
fn kinds_are_counted_however_they_are_written() {
    for plan in [
        "Lion, Lion\nLion\nKeeper, Keeper\nLion\nLion, Lion",
        "2 lions\n1 lion\n2 Keeper\n1 Lion\n2 x lion",
        "1. two lions\n2. a lion returns\n3. Keeper x2\n4. one lion\n5. Lions: 2",
        "Move 2 lions\nMove 1 lion back\nMove 2 keepers 0 lions\nMove 1 lion back\nMove 2 lions",
        "Lion 1, Lion 2\nLion 1\nKeeper_1, Keeper_2\nlion2\nLion #1 and Lion #2",
        r#"[{"Lion": 2}, {"Lion": 1}, {"Keeper": 2, "Lion": 0}, ["Lion"], ["2 lions"]]"#,
    ] {
        let run = check(LIONS, plan);
        assert_eq!(run.code, Some(0), "{plan}: {run:?}");
    }
    check(&LIONS.replace("Keeper", "M").replace("Lion", "C"), "CC\nC\n2M\n1C\nC C").exits(0);
    check(&pairs(2, 2), r#"moves = [["A_2", "a_2"], ["A2"], ["A_1", "A_2"], ["A_1"], ["A_1", "a_1 "]]"#)
        .exits(0);
}

#[test]
fn the_first_illegal_trip_is_named_with_its_rule() {
    let island = |sort: &str| format!("island = \"{sort}\"\n{FERRY}");
    for (puzzle, plan, trip, reason) in [
        (FERRY, "Ann, Old Bob, Zoë", json!(1), "3 people in a boat for 2"),
        (FERRY, "Ann\nZoë", json!(2), "the boat is on the far bank, which lacks Zoë"),
        (FERRY, "Ann, Ann", json!(1), "takes Ann 2 times"),
        (FERRY, "[[\"Ann\"], []]", json!(2), "nobody in it"),
        (FERRY, "Ann ->\nAnn <-\nAnn <-", json!(3), "the wrong way"),
        (FERRY, "Ann from far", json!(1), "the boat is on the near bank"),
        (FERRY, "Ann to the island", json!(1), "has no island"),
        (FERRY, "Ann, Zoë", Value::Null, "the far bank still lacks Old Bob"),
        (FERRY, "", Value::Null, "stops short"),
        (
            LIONS,
            "Keeper",
            json!(1),
            "leaves 1 Keeper and 2 Lions on the near bank, which breaks rule 2: Wherever Keepers",
        ),
        (LIONS, "Lion 1\nLion 2", json!(2), "Lion 2 is not"),
        (&format!("rowers = \"Ann\"\n{FERRY}"), "Zoë", json!(1), "Only Ann can row"),
        (&format!("forbid = [[]]\n{FERRY}"), "Zoë", json!(1), "the start already has"),
        (&island("compulsory"), "Ann to far", json!(1), "breaks rule 2: Every trip must start"),
        (&island("optional"), "Ann\nZoë", json!(2), "lacks Zoë"),
    ] {
        let run = check(puzzle, plan).exits(1).has(json!({"legal": false, "failed_trip": trip}));
        assert!(run.get("reason").as_str().unwrap().contains(reason), "{run:?}");
    }
    check(FERRY, "Ann\nZoë")
        .has(json!({"state": {"near": ["Old Bob", "Zoë"], "far": ["Ann"], "boat": "far"}}));
}

#[test]
fn a_legal_plan_is_measured_against_the_best() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let plan = sandbox.answer(&format!("score {PUBLISHED_19}")).get("plan");
    let crews = plan.as_array().unwrap();
    let detour = json!([&crews[..1], &crews[..1], crews].concat()).to_string();
    sandbox
        .pipe(&detour, &format!("check-plan {PUBLISHED_19} -"))
        .exits(0)
        .says("21 trips, 2 more than the fewest possible, 19");
    let escort = "Harry Lily\nHarry\nHarry Victor\nHarry\nHarry Cindy";
    sandbox
        .pipe(escort, "check-plan puzzles/bridge-and-torch.toml -")
        .exits(0)
        .says("time 17, 2 more than the least possible, 15");
}

#[test]
fn doubtful_text_is_refused_and_not_judged() {
    for (puzzle, plan, message) in [
        (FERRY, "Ann\nAnne", "line 2: no person or group called \"Anne\"; did you mean \"Ann\"?"),
        (FERRY, "Anne\nAnn", "line 1: no person or group called \"Anne\""),
        (FERRY, "1. Ann crosses (with Zoë)", "line 1: \"with Zoë\" could move or hold back someone"),
        (FERRY, "1. Ann, Zoë\n3. Ann", "line 2: the numbers of the trips skip or repeat"),
        (FERRY, "Plan:\n1. Ann, ~~Zoë~~", "line 2: some text is struck out"),
        (FERRY, "1. Ann, Zoë\n2. Ann\n\nWait, no.", "line 4: \"Wait, no\" may withdraw"),
        (FERRY, "Ann; Zoë", "the semicolons may part names or trips"),
        (FERRY, "trip,crew,far bank\n1,Ann,Zoë", "line 2: the column for the far bank disagrees"),
        (FERRY, "1. Ann, Zoë\n2. return alone", "line 2: \"return alone\" names nobody"),
        (FERRY, "Ann, 2", "neither part of a trip nor a remark"),
        (FERRY, "I give up", "names nobody in this puzzle"),
        (FERRY, "[[\"Ann\"], [\"Ann\"", "breaks off"),
        (FERRY, "[['Ann']] or [['Zoë']]", "take the last with --last"),
        (FERRY, "[[\"Ann\"], [\"Cy\"]]", "trip 2: no person"),
        (LIONS, "lions", "how many"),
        (LIONS, "Lion 1\nLion", "number all or none"),
        (LIONS, "Lion 3", "no \"Lion\" number 3"),
        ("people = \"AB, ab\"", "Ab", "fits more than one person"),
    ] {
        let run = check(puzzle, plan).exits(2).says(message).says("A form that is always read is [[");
        run.has(json!({"outcome": "unread", "read": null}));
    }
}

#[test]
fn strangers_are_told_from_text_that_cannot_be_read() {
    for (plan, unknown) in [
        ("Ann, Cy\nAnn\nOld Sam, Cy", json!(["Cy", "Old Sam"])),
        ("1. Ann and Cy cross\n2. Ann returns", json!(["Cy"])),
        ("[[\"Ann\", \"cy\"], [\"Dee 2\"]]", json!(["cy", "Dee 2"])),
        ("[{\"Cy\": 1}]", json!(["Cy"])),
        ("I would rather not say", json!([])),
        ("1. Ann crosses, and so does Zoë", json!([])),
    ] {
        check(FERRY, plan).exits(2).has(json!({"unknown": unknown}));
    }
}

#[test]
fn a_verdict_against_a_plan_shows_how_it_was_read() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", FERRY);
    let plan = "Here goes.\n1. Ann rows Zoë over\n2. Old Bob returns";
    let run = sandbox.pipe(plan, "check-plan p.toml -").exits(1);
    run.says("read as: (1) Ann, Zoë; (2) Old Bob.").says("not read as trips: line 1");
    check(FERRY, plan)
        .has(json!({"outcome": "illegal", "read": [["Ann", "Zoë"], ["Old Bob"]], "rule": null}));
    check(FERRY, "Ann, Old Bob, Zoë").has(json!({"rule": 1}));
}

#[test]
fn the_claim_that_there_is_no_solution_is_judged() {
    check(FERRY, "No solution.").exits(1).has(json!({"outcome": "gave-up", "legal": false, "trips": 3}));
    let run = check(&format!("boat = 1\n{FERRY}"), "No solution.").exits(0);
    run.has(json!({"outcome": "no-crossing", "legal": true, "solvable": false, "read": null}));
    // A limit decides nothing.
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "people = { Keeper = 400, Lion = 400, Goat = 400 }\nboat = 9");
    sandbox.pipe("No solution.", "check-plan p.toml - --time 0.001").exits(3);
}

/// The text of a picture as it is copied: a line for each height, with tabs between its pieces.
fn copied(svg: &str) -> String {
    let picture = roxmltree::Document::parse(svg).unwrap();
    let position =
        |node: &roxmltree::Node, axis| node.attribute(axis).unwrap().parse::<f64>().unwrap().round() as i64;
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    let texts = texts.sorted_by_key(|node| (position(node, "y"), position(node, "x")));
    let rows = texts.chunk_by(|node| position(node, "y"));
    rows.into_iter().map(|(_, row)| row.filter_map(|node| node.text()).join("\t")).join("\n")
}

#[test]
fn the_answer_page_is_read_back() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.write(
        "puzzles/initials.toml",
        "people = 'Captain, Cook, Cabin boy, Cat, Treasure, Parrot'\nrowers = 'Captain'",
    );
    let files = crate::sandbox::entries(&sandbox.path("puzzles")).into_iter().filter(|path| path.is_file());
    let files = files.map(|path| format!("puzzles/{}", path.file_name().unwrap().display()));
    let mut pages = 0;
    for puzzle in files.chain([PUBLISHED_19.to_owned()]) {
        let scored = sandbox.answer(&format!("score {puzzle}"));
        if scored.get("trips").as_u64().is_some_and(|trips| trips < 200) {
            sandbox.answer(&format!("draw {puzzle} --view answer --out answer.svg --force"));
            let run =
                sandbox.pipe(&copied(&sandbox.read("answer.svg")), &format!("check-plan {puzzle} - --json"));
            run.exits(0).has(json!({"outcome": "best", "read": scored.get("plan")}));
            pages += 1;
        }
    }
    assert!(pages >= 12, "{pages}");
}

#[test]
fn what_score_prints_is_read_back() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let puzzles = crate::sandbox::entries(&sandbox.path("puzzles"));
    let files = puzzles
        .iter()
        .filter(|path| path.is_file())
        .map(|path| format!("puzzles/{}", path.file_name().unwrap().display()));
    for puzzle in files.chain([PUBLISHED_19.to_owned()]) {
        let scored = sandbox.answer(&format!("score {puzzle}"));
        if !scored.get("trips").is_null() {
            for printed in [&sandbox.run(&format!("score {puzzle}")).stdout, &scored.stdout] {
                let run = sandbox.pipe(printed, &format!("check-plan {puzzle} - --json")).exits(0);
                run.has(json!({"outcome": "best", "read": scored.get("plan")}));
            }
        }
    }
}

#[test]
fn a_batch_ends_with_a_count_of_each_outcome() {
    let plans = ["Tom\nBen", "Tom\nBen", "Tom", "Ben", "impossible", "Hm"]
        .map(|plan| json!({"plan": plan}).to_string());
    let sandbox = Sandbox::with(&["puzzles"]);
    let run =
        sandbox.pipe(&(plans.join("\n") + "\n[]"), "check-plan puzzles/two-boys.toml --batch -").exits(2);
    let counts = "2 best, 0 legal, 1 illegal, 1 short, 0 no-crossing, 1 gave-up, 1 unread, 1 with no outcome";
    assert_eq!(run.stderr, format!("7 lines: {counts}.\n"));
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let wolf = tripbound::puzzle::Puzzle::from_toml(&sandbox.read("puzzles/wolf-goat-cabbage.toml")).unwrap();
    let lines = [
        json!({"id": 1, "puzzle": "puzzles/two-boys.toml", "plan": [["Tom"], ["Ben"]]}).to_string(),
        "not JSON".into(),
        String::new(),
        json!({"id": [2], "puzzle": {"people": {"Lion": 3}}, "plan": "3 lions"}).to_string(),
        json!({"id": "lost", "puzzle": "missing.toml", "plan": []}).to_string(),
        json!({"puzzle": PUBLISHED_19, "plan": []}).to_string(),
        json!({"id": 3, "puzzle": wolf, "plan": "Farmer"}).to_string(),
    ];
    for (command, key, values) in [
        ("score", "trips", json!([2, null, 3, null, 19, 7])),
        ("check-plan", "legal", json!([true, null, false, null, false, false])),
    ] {
        let printed = sandbox.pipe(&lines.join("\r\n"), &format!("{command} --batch -")).exits(2).stdout;
        let objects: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let column = |key: &str| objects.iter().map(|object| object[key].clone()).collect::<Value>();
        assert_eq!(
            (column(key), column("id")),
            (values, json!([1, null, [2], "lost", null, 3])),
            "{printed}"
        );
        assert_eq!(objects.iter().positions(|object| object["error"].is_string()).collect_vec(), [1, 3]);
    }
    sandbox
        .pipe("{\"plan\": \"Tom\"}", "check-plan puzzles/two-boys.toml --batch -")
        .exits(0)
        .has(json!({"length": 1}));
}

#[test]
fn a_batch_answers_a_line_before_it_reads_the_next() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.tripbound("score --batch -").spawn().unwrap();
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for id in 0..3 {
        writeln!(questions, "{}", json!({"id": id, "puzzle": PUBLISHED_19})).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"id\":{id}")));
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}

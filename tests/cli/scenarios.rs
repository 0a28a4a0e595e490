//! Puzzles in the general model: kinds, a margin, a start and a goal, times and an island.

use itertools::Itertools;
use serde_json::{Value, json};
use tripbound::scenario::{Island, Place, Rule, Scenario};
use tripbound::score::{Certified, Scored};
use tripbound::{Control, Puzzle, run};

use crate::sandbox::Sandbox;

pub fn pairs(count: usize, boat: usize) -> String {
    let people = (1..=count).map(|pair| format!("A_{pair}, a_{pair}")).join(", ");
    let agents = (1..=count).map(|pair| format!("A_{pair}")).join(", ");
    let rule = |pair| {
        format!("[[rule]]\ntogether = \"a_{pair}, agents\"\nunless = \"A_{pair}\"\nwhere = \"both\"\n")
    };
    format!(
        "people = \"{people}\"\nboat = {boat}\n[groups]\nagents = \"{agents}\"\n{}",
        (1..=count).map(rule).join("")
    )
}

/// Scores a puzzle, and has its certificate, its plan and its printed plan checked.
fn solved(sandbox: &Sandbox, puzzle: &str, expected: Value) {
    let scored = sandbox.answer(&format!("score {puzzle} --out c.json --force")).has(expected);
    let trips = json!({"trips": scored.get("trips")});
    sandbox.answer("verify c.json").has(trips.clone());
    sandbox.answer("score c.json").has(trips.clone());
    if !scored.get("trips").is_null() {
        for plan in [scored.get("plan").to_string(), sandbox.run(&format!("score {puzzle}")).stdout] {
            sandbox.write("plan.txt", plan);
            sandbox
                .answer(&format!("check-plan {puzzle} plan.txt"))
                .has(json!({"legal": true, "optimal": true}));
        }
    }
}

/// The answers in `answers.json` come from a separate program.
#[test]
fn the_cases_have_their_known_answers() {
    let sandbox = Sandbox::with(&["tests/puzzles"]);
    let answers: Value = serde_json::from_str(&sandbox.read("tests/puzzles/answers.json")).unwrap();
    for (name, expected) in answers.as_object().unwrap() {
        solved(&sandbox, &format!("tests/puzzles/{name}.toml"), expected.clone());
        sandbox.answer(&format!("draw tests/puzzles/{name}.toml --out p.svg --force"));
        roxmltree::Document::parse(&sandbox.read("p.svg")).unwrap();
    }
}

#[test]
fn the_classics_take_their_known_trips() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.write(
        "puzzles/compulsory.toml",
        sandbox.read("puzzles/island.toml").replace("= \"optional\"", "= \"compulsory\""),
    );
    for (name, expected) in [
        ("nine-missionaries", json!({"trips": 15})),
        ("safety-margin", json!({"trips": 21})),
        ("two-boys", json!({"trips": 2, "route": ["far", "near"]})),
        ("soldiers", json!({"trips": 4 * 357 + 1})),
        ("bridge-and-torch", json!({"trips": 5, "time": 15.0, "plans": "2"})),
        ("island", json!({"trips": 16})),
        ("compulsory", json!({"trips": 8 * 4 - 6})),
    ] {
        solved(&sandbox, &format!("puzzles/{name}.toml"), expected);
    }
}

#[test]
fn large_puzzles_are_solved_by_kind_and_by_pair() {
    let sandbox = Sandbox::with(&["tests/puzzles"]);
    sandbox.write("kinds.toml", sandbox.read("tests/puzzles/kinds-60-60.toml").replace("60", "1000"));
    solved(&sandbox, "kinds.toml", json!({"trips": 1997, "plans_alike": "361"}));
    sandbox.write("pairs.toml", pairs(20, 4));
    solved(&sandbox, "pairs.toml", json!({"trips": 37}));
    sandbox.run("verify c.json").says("20 teams such as");
    sandbox.write("three.toml", pairs(12, 3));
    solved(&sandbox, "three.toml", json!({"trips": null}));
    sandbox.pipe(r#"{"people": {"Lion": 30.0}}"#, "score - --json").has(json!({"trips": 57}));
    sandbox.pipe("people = 30", "score - --json").has(json!({"trips": 57}));
}

#[test]
fn pairs_count_their_plans_as_the_fast_path_does() {
    let scenario = Scenario::from_toml(&pairs(7, 4)).unwrap();
    let plans = scenario.to_puzzle().unwrap().river().unwrap().score().plans;
    // Times of nothing keep it in the general model, and change no count.
    let timed =
        pairs(7, 4) + "[times]\nagents = 0\n" + &(1..=7).map(|pair| format!("a_{pair} = 0\n")).join("");
    let scored = score(&Puzzle::parse(&timed, None, None).unwrap());
    let Certified::General(certificate) = &scored.certificate else { panic!("it has times") };
    assert_eq!((certificate.families()[0].len(), scored.plans), (7, Some(plans)));
}

fn score(puzzle: &Puzzle) -> Scored {
    run::score(puzzle, &Default::default(), &Control::default()).unwrap()
}

#[test]
fn alike_people_are_searched_once_and_the_answer_keeps_its_keys() {
    let sandbox = Sandbox::with(&["tests/puzzles"]);
    sandbox.write("few.toml", "people = 6\nboat = 3");
    sandbox.write("many.toml", "people = 20\nboat = 10");
    let keys = |puzzle: &str, format: &str| {
        let scored = sandbox.answer(&format!("score {puzzle} --out c.json --force"));
        assert!(sandbox.read("c.json").contains(format), "{puzzle}");
        let object: Value = serde_json::from_str(&scored.stdout).unwrap();
        object.as_object().unwrap().keys().cloned().sorted().collect_vec()
    };
    assert_eq!(keys("few.toml", "tripbound-puzzle-certificate/1"), keys("many.toml", "tripbound-scenario/1"));
    sandbox.answer("score many.toml").has(json!({"trips": 5, "forbidden": 0}));
    keys("tests/puzzles/ten-pairs.toml", "tripbound-scenario/1");
    sandbox.answer("score tests/puzzles/ten-pairs.toml").has(json!({"blocking_irreducible": true}));
}

#[test]
fn both_forms_give_one_answer_where_the_general_one_is_chosen() {
    let puzzle = Puzzle::parse(&pairs(8, 5), None, None).unwrap();
    let (scored, plain) = (score(&puzzle), puzzle.river().unwrap().score());
    assert!(matches!(scored.certificate, Certified::General(_)));
    assert_eq!((scored.trips(), scored.plans), (plain.trips, Some(plain.plans)));
}

#[test]
fn a_puzzle_with_names_leads_with_its_plan() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let second_line =
        |puzzle| sandbox.run(&format!("score {puzzle}")).stdout.lines().nth(1).unwrap().to_owned();
    assert!(second_line("puzzles/wolf-goat-cabbage.toml").starts_with("2 shortest plans"));
    assert!(second_line("2d7adbe9").starts_with("Hex: 2d7adbe9"));
}

#[test]
fn the_goal_may_say_where_the_boat_ends() {
    let sandbox = Sandbox::new();
    let score = |top: &str, goal: &str| {
        sandbox.pipe(&format!("people = \"Ann, Bob\"\n{top}\n[goal]\n{goal}"), "score - --json")
    };
    score("", "boat = 'Far'").has(json!({"trips": 1}));
    score("", "boat = 'near'").exits(0).has(json!({"trips": null}));
    score("", "far = 'Ann'\nboat = 'near'").has(json!({"trips": 2}));
    score("island = 'optional'", "far = 'Ann'\nboat = 'island'").has(json!({"route": ["far", "island"]}));
    score("", "boat = 'island'").exits(2).says("there is none");
    score("", "boat = 3").exits(2).says("where the boat ends");
}

#[test]
fn the_quickest_plan_need_not_be_the_shortest() {
    let sandbox = Sandbox::new();
    let slow_escort = "people = \"A, B, C, D, E\"\nboat = 3\n[times]\nA = 0.1\nB = 0.1\nC = 9\nD = 9\nE = 9";
    sandbox.write("p.toml", slow_escort);
    sandbox.answer("score p.toml").has(json!({"trips": 5, "time": 9.4}));
    sandbox
        .pipe("A C D\nA\nA B E", "check-plan p.toml - --json")
        .exits(0)
        .has(json!({"trips": 3, "time": 9.4, "plan_time": 18.1, "optimal": false}));
}

#[test]
fn each_kind_of_damage_is_rejected_for_its_reason() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.answer("score puzzles/bridge-and-torch.toml --out good.json");
    fn list<'a>(stored: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
        stored[key].as_array_mut().unwrap()
    }
    fn slower(stored: &mut Value) {
        let crews = [[1, 1, 0, 0], [1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 0, 0], [1, 0, 0, 1]];
        list(stored, "plan").iter_mut().zip(crews).for_each(|(trip, crew)| trip["crew"] = json!(crew));
        stored["time"] = json!("17");
    }
    type Damage = fn(&mut Value);
    let cases: [(Damage, &str); 22] = [
        (|stored| stored["trips"] = json!(7), "it claims 7 trips in time 15, but its plan has 5"),
        (|stored| stored["time"] = json!("14"), "but its plan has 5 trips in time 15"),
        (|stored| stored["time"] = Value::Null, "must give a time"),
        (|stored| (stored["trips"], stored["time"]) = (Value::Null, Value::Null), "but has a plan"),
        (|stored| stored["plan"][0]["crew"] = json!([1, 1, 1, 0]), "3 people, which breaks rule 1"),
        (|stored| stored["plan"][0]["crew"] = json!([1]), "trip 1 is illegal"),
        (|stored| stored["plan"][0]["to"] = json!("island"), "has no island"),
        (|stored| stored["puzzle"]["goal"] = json!({"near": "Harry"}), "does not reach the goal"),
        (|stored| stored["puzzle"]["forbid"] = json!([[]]), "the start breaks a rule"),
        (|stored| stored["puzzle"]["forbid"] = json!([["Harry", "Cindy"]]), "which breaks a rule"),
        (|stored| stored["puzzle"]["boat"] = json!(3), "is nearer than it is listed"),
        (slower, "has no distance listed"),
        (|stored| list(stored, "distances").clear(), "the start is not listed as 0"),
        (|stored| stored["distances"][3][4] = json!("14"), "false distance"),
        (|stored| stored["distances"][3][4] = json!("0"), "false distance"),
        (|stored| list(stored, "distances").push(json!([[0, 0, 0, 0], [], "near", 0, "0"])), "listed twice"),
        (
            |stored| list(stored, "distances").push(json!([[1, 1, 1, 1], [], "far", 1, "1"])),
            "the goal is reached",
        ),
        (|stored| list(stored, "distances").push(json!([[2, 0, 0, 0], [], "far", 1, "1"])), "do not exist"),
        (|stored| list(stored, "distances").push(json!(7)), "damaged"),
        (|stored| stored["alike"] = json!([[[0], [1]]]), "does not treat {Harry} and {Lily} alike"),
        (|stored| stored["alike"] = json!([[[0], [0]]]), "share a kind"),
        (|stored| stored["alike"] = json!([[[0], [1, 2]]]), "not of one length"),
    ];
    for (damage, reason) in cases {
        sandbox.alter("good.json", "bad.json", damage);
        sandbox.run("verify bad.json").exits(1).says(reason);
    }
    sandbox.replace("good.json", "scenario/1", "scenario/2");
    sandbox.run("verify good.json").exits(2).says("upgrade");
}

#[test]
fn a_job_that_needs_splits_names_the_key() {
    let sandbox = Sandbox::with(&["puzzles"]);
    for (name, key) in [
        ("soldiers", "`goal`"),
        ("nine-missionaries", "kinds"),
        ("safety-margin", "`margin`"),
        ("two-boys", "`start`"),
        ("bridge-and-torch", "`times`"),
        ("island", "`island`"),
    ] {
        for job in [
            "score --sets",
            "solve --puzzle",
            "export --trips 5 --design",
            "export --trips 5 --cubes 1 --pin",
        ] {
            sandbox.run(&format!("{job} puzzles/{name}.toml")).exits(2).says(key);
        }
    }
}

#[test]
fn a_mistake_in_a_new_key_gets_its_line_and_the_cure() {
    for (rest, message) in [
        ("island = true", "line 2: `island` must be \"optional\""),
        ("[start]\nfar = [\"Lion\", \"Lion\"]", "write some as { \"Lion\" = 2 }"),
        ("[start]\nfar = \"2 Lion\"", "write some of them as { Lion = 2 }"),
        ("[start]\nfar = { Lion = 4 }", "from 0 to 3"),
        ("[start]\nnear = \"Lion\"", "list them under `far`"),
        ("[goal]\nfar = \"Lion\"\nnear = { Lion = 1 }", "Lion cannot be on both banks"),
        ("[goal]", "names nobody"),
        ("[times]\nLion = 1", "Keeper has no time"),
        ("[times]\nLion = -1", "line 3: \"Lion\" must be a number from 0"),
        ("[[rule]]\ntogether = \"Lion, Keeper\"\nmargin = 1", "a rule needs one of these forms"),
    ] {
        Sandbox::new()
            .pipe(&format!("people = {{ Keeper = 3, Lion = 3 }}\n{rest}"), "score -")
            .exits(2)
            .says(message);
    }
    Sandbox::new().pipe("people = { Lion = 9999999999 }", "score -").exits(2).says("1000000 people");
}

#[test]
fn limits_refuse_or_leave_undecided() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.toml", "people = { A = 9000, B = 9000, C = 9000 }\nboat = 90");
    sandbox.run("score wide.toml").exits(2).says("past the limit");
    sandbox.write("deep.toml", "people = { A = 3000, B = 3000, C = 3000 }\nboat = 3");
    sandbox.run("score deep.toml").exits(2).says("by estimate").says("3000000 states");
    sandbox
        .pipe("2 A\nB", "check-plan wide.toml - --json")
        .exits(1)
        .has(json!({"failed_trip": 2, "solvable": null}));
    sandbox.write("long.toml", "people = { A = 1200, B = 1200 }\nboat = 4");
    for job in ["score long.toml", "draw long.toml", "score 0 --people 19 --boat 4"] {
        sandbox.run(&format!("{job} --time 0.05")).exits(3).says("Undecided");
    }
}

#[test]
fn states_are_drawn_under_every_key() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.write("pairs.toml", pairs(11, 4));
    sandbox.write("island.toml", "people = { Keeper = 2, Lion = 1 }\nisland = \"compulsory\"");
    for (puzzle, caption) in [
        ("puzzles/safety-margin", "8 M"),
        ("puzzles/bridge-and-torch", "(15)"),
        ("pairs", "drawn once"),
        ("island", "A dot"),
    ] {
        roxmltree::Document::parse(
            &sandbox.run(&format!("draw {puzzle}.toml --view states")).exits(0).says(caption).stdout,
        )
        .unwrap();
    }
    sandbox.run("draw puzzles/soldiers.toml --view states").exits(2).says("limit of 1200");
}

#[test]
fn the_builder_makes_what_the_file_says_and_it_serialises() {
    let built = Scenario::builder()
        .title("All keys")
        .people(["Ann"])
        .kind("Lion", 3)
        .group("all", ["Ann", "Lion"])
        .boat(3)
        .rowers(["Ann"])
        .load(2.5)
        .weight("all", 1)
        .time("Ann", 0.1)
        .time("Lion", 2)
        .island(Island::Optional)
        .start_far_counts([("Lion", 1)])
        .goal(Place::Far, ["Lion"])
        .goal_counts(Place::Near, [("Ann", 1)])
        .rule(Rule::together(["Lion"]).unless(["Ann"]).in_boat().named("wild"))
        .rule(Rule::must_not_outnumber("Lion", "all").margin(1).in_boat())
        .rule(Rule::exactly_counts([("Lion", 2)]).in_boat())
        .build()
        .unwrap();
    let file =
        std::fs::read_to_string(crate::sandbox::in_project("tests/formats/puzzle-1-general.toml")).unwrap();
    assert_eq!(built, Scenario::from_toml(&file).unwrap());
    assert_eq!(built, serde_json::from_str(&serde_json::to_string(&built).unwrap()).unwrap());
    let typo = Scenario::builder().people(["Anna"]).rowers(["Ana"]).build().unwrap_err();
    assert!(typo.to_string().contains("did you mean \"Anna\""), "{typo}");
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn a_formula_goes_to_an_outside_solver_and_back() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.answer("export --pin puzzles/safety-margin.toml --trips 21 --out sat.cnf");
    sandbox.tool("minisat sat.cnf model.txt");
    sandbox.answer("import sat.cnf model.txt --out c.json").has(json!({"trips": 21, "satisfiable": true}));
    sandbox.answer("verify c.json");
    sandbox.answer("export --pin puzzles/safety-margin.toml --trips 22 --out unsat.cnf");
    sandbox.refute_outside("unsat");
    sandbox.answer("import unsat.cnf unsat.lrat").has(json!({"satisfiable": false}));
    sandbox.run("import unsat.cnf model.txt").exits(1).says("false");
    sandbox.run("import sat.cnf unsat.lrat").exits(1).says("the proof fails");
}

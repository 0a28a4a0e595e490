//! The ladder of windows and the cycle-first beam, up to 16 people.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, WEAK_START, entries, in_project, signal, solvers, wait_until};

fn trips(run: &Run) -> u64 {
    run.get("trips").as_u64().unwrap()
}

/// What made each rung whose description has this word.
fn sources(run: &Run, word: &str) -> Vec<Value> {
    let rungs = run.get("rungs");
    let named = rungs.as_array().unwrap().iter().filter(|rung| rung["how"].as_str().unwrap().contains(word));
    named.map(|rung| rung["by"].clone()).collect()
}

#[test]
fn a_seed_and_a_work_budget_name_a_climb_whatever_the_threads() {
    let sandbox = Sandbox::new();
    // Several walkers, then one walker with several segments, then the beam and the ladder in turn.
    let by_sat = solvers().flat_map(|solver| {
        [format!("--from {WEAK_START}"), "--people 10 --boat 3".into()]
            .map(|job| format!("{job} --no-search --solver {solver} --work 150000"))
    });
    for job in by_sat.chain(["--people 11 --width 2 --work 400000".into()]) {
        let solve = |flags: &str| sandbox.answer(&format!("solve {job} {flags} --out c.json --force"));
        let first = solve("--threads 1");
        assert!(!sources(&first, "window").is_empty(), "{job}");
        solve("--threads 5").has(json!({"hex": first.get("hex"), "work": first.get("work")}));
        sandbox.answer("solve --replay c.json --threads 2").has(json!({"hex": first.get("hex")}));
    }
}

#[test]
fn wide_windows_are_annealed_by_default_and_that_replays() {
    let sandbox = Sandbox::new();
    let solve = |flags: &str| {
        sandbox.answer(&format!("solve --people 11 --from 0 --work 900000 {flags} --out c.json --force"))
    };
    assert!(sources(&solve("--no-search"), "annealed").is_empty());
    let first = solve("--threads 1");
    assert_eq!(sources(&first, "annealed").iter().dedup().collect_vec(), ["search"]);
    solve("--threads 5").has(json!({"hex": first.get("hex"), "work": first.get("work")}));
    sandbox.answer("solve --replay c.json").has(json!({"hex": first.get("hex")}));
}

#[test]
fn a_climb_that_the_clock_stopped_replays() {
    let sandbox = Sandbox::new();
    for job in ["search --people 13", "solve --people 11 --width 1", "solve --people 12 --no-search"] {
        let found = sandbox.answer(&format!("{job} --time 0.3 --out c.json --force"));
        sandbox.answer("solve --replay c.json").has(json!({"hex": found.get("hex")}));
    }
}

#[test]
fn a_rung_is_labelled_by_what_found_it() {
    for (flags, source) in
        [("--no-search", "sat"), ("--window-step sat", "sat"), ("--window-step search", "search")]
    {
        let run = Sandbox::new().answer(&format!("solve --from {WEAK_START} --target 61 --window 9 {flags}"));
        let sources = sources(&run, "window");
        assert!(!sources.is_empty() && sources.iter().all(|by| by == source), "{flags}: {sources:?}");
    }
}

#[test]
fn large_sizes_and_boats_give_certificates_that_pass() {
    let sandbox = Sandbox::new();
    for ((people, boat), job) in
        iproduct!([(13, 2), (14, 4), (16, 3), (12, 8)], ["search --width 1", "solve --no-search"])
    {
        let size = format!("--people {people} --boat {boat}");
        let found = sandbox.answer(&format!("{job} {size} --work 100000 --out c.json --force"));
        assert!(trips(&found) >= 3, "{job} {size}");
        sandbox.answer("verify c.json").has(json!({"trips": found.get("trips"), "people": people}));
    }
    for (boat, trips) in [(1, json!(null)), (16, json!(1))] {
        sandbox.answer(&format!("solve --people 16 --boat {boat}")).has(json!({"trips": trips}));
    }
}

#[test]
fn windows_keep_the_rules_and_pins_of_a_puzzle_too_large_for_the_whole_formula() {
    let sandbox = Sandbox::new();
    let job = "solve --people 13 --allow ABCDEF --allow ABC --forbid AB --forbid ACEGIK --target 61";
    let found = sandbox.answer(&format!("{job} --out c.json"));
    assert!(!sources(&found, "window").is_empty());
    sandbox.answer("verify c.json").has(json!({"trips": found.get("trips")}));
    let instance = tripbound::river::Instance::from_hex(found.get("hex").as_str().unwrap(), None).unwrap();
    let forbids = [0b111111, 0b111, 0b11, 0b10101010101]
        .map(|side| instance.forbids(tripbound::river::Group::from_bits(side)));
    assert_eq!(forbids, [false, false, true, true]);
}

#[test]
fn the_cycle_first_beam_closes_its_cycle() {
    for (people, target) in [(11, 441), (13, 1501)] {
        Sandbox::new()
            .answer(&format!("search --people {people} --target {target} --work 2000000 --threads 1"));
    }
}

#[test]
fn a_lifted_instance_is_a_start_for_more_people() {
    let sandbox = Sandbox::new();
    for people in [9, 10] {
        let lifted = sandbox.answer(&format!("solve --lift {WEAK_START} --people {people} --work 0"));
        assert!(trips(&lifted.has(json!({"people": people}))) >= 53);
    }
    let stored = in_project("results/people-9-boat-4");
    let lifted = sandbox.answer(&format!("solve --lift {stored:?} --people 13 --add-seats --work 0"));
    lifted.has(json!({"people": 13, "boat": 8, "trips": 113}));
}

#[test]
fn a_killed_run_leaves_its_best_and_resumes() {
    for (job, out) in [("solve --people 10 --no-search", ""), ("search --people 11", "--out best.json")] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.tripbound(&format!("{job} --time 900 --threads 1 {out}")).spawn().unwrap();
        let kept = || {
            let names = entries(&sandbox.path(""))
                .into_iter()
                .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
            names.into_iter().find(|name| name.ends_with(".json") && !name.starts_with('.'))
        };
        wait_until(|| kept().is_some());
        signal(&child, "KILL");
        child.wait().unwrap();
        let (name, so_far) =
            kept().map(|name| (name.clone(), trips(&sandbox.answer(&format!("verify {name}"))))).unwrap();
        assert!(so_far > 19, "it beats the open river");
        sandbox.answer(&format!("solve --replay {name}"));
        assert!(trips(&sandbox.answer(&format!("solve --from {name} --work 50000"))) >= so_far);
    }
}

/// The first three are from before the windows, and the others freeze `window-1` and the cycle-first beam.
#[test]
fn stored_recipes_replay() {
    let sandbox = Sandbox::with(&["tests/formats"]);
    let first_ladder = solvers().map(|solver| format!("first-ladder-{solver}"));
    for name in first_ladder.chain(["stem-first", "window-1", "cycle-first"].map(String::from)) {
        sandbox
            .run(&format!("solve --replay tests/formats/river-1-{name}.json"))
            .exits(0)
            .says("the same instance");
    }
    sandbox.alter("tests/formats/river-1-window-1.json", "newer.json", |stored| {
        stored["found_by"]["windows"]["ladder"] = json!("window-9")
    });
    sandbox.run("solve --replay newer.json").exits(2).says("upgrade");
}

#[test]
fn bad_climbs_are_refused() {
    for (arguments, cause) in [
        ("solve --window 0", "use 1 to 200"),
        ("solve --no-search --window-step search", "cannot be used with"),
        ("search --people 13 --strategy grow", "at most 12 people"),
        ("solve --lift 2d7adbe9 --people 6", "already for 6 people"),
        ("solve --lift 2d7adbe9 --people 7 --add-seats", "at least 3 of its 6 people"),
        ("solve --lift ff --people 6", "only a crossing"),
        ("solve --lift 2d7adbe9 --people 17", "use 2 to 16"),
    ] {
        Sandbox::new().run(arguments).exits(2).says(cause);
    }
}

//! `search` and `solve`.

use itertools::iproduct;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, WEAK_START, entries, solvers};

const STRATEGIES: [&str; 6] = ["beam", "cycle-first", "uniform", "biased", "grow", "grow-minimise"];

fn sources(rungs: &Value) -> Vec<&str> {
    rungs.as_array().unwrap().iter().map(|rung| rung["by"].as_str().unwrap()).collect()
}

#[test]
fn a_seed_and_a_work_budget_name_the_result_whatever_the_threads_and_instructions() {
    let sandbox = Sandbox::new();
    for strategy in STRATEGIES {
        // Uniform samples of 8 people seldom beat the open river.
        let people = if strategy == "uniform" { 6 } else { 8 };
        let search = |flags: &str| {
            sandbox.answer(&format!("search --people {people} --strategy {strategy} --work 150000 {flags}"))
        };
        let first = search("--threads 1");
        let expected = json!({"hex": first.get("hex"), "work": first.get("work")});
        search("--threads 2").has(expected.clone());
        search("--threads 5 --portable").has(expected);
        assert!(first.get("trips").as_u64() > Some(2 * people - 3), "{strategy} beats the open river");
        assert_ne!(search("--seed 2").get("hex"), first.get("hex"));
    }
}

#[test]
fn the_beam_finds_the_known_maxima() {
    for (people, boat, most) in
        [(2, 2, 1), (3, 2, 3), (4, 2, 5), (5, 2, 9), (6, 2, 19), (7, 2, 37), (7, 3, 17), (7, 4, 9)]
    {
        Sandbox::new()
            .answer(&format!("search --people {people} --boat {boat} --work 300000"))
            .has(json!({"trips": most}));
    }
}

#[test]
fn every_size_and_boat_gives_a_certificate_that_passes() {
    let sandbox = Sandbox::new();
    for (people, boat) in iproduct!([2, 5, 9, 12], [1, 2, 3, 12]) {
        let size = format!("--people {people} --boat {boat}");
        let found = sandbox.answer(&format!("search {size} --width 2 --work 60000 --out found.json --force"));
        sandbox.answer("verify found.json").has(json!({"trips": found.get("trips")}));
    }
}

#[test]
fn a_target_is_reached_or_undecided() {
    let sandbox = Sandbox::new();
    let solved = sandbox.answer("solve --target 72");
    assert!(solved.get("trips").as_u64() >= Some(73) && sources(&solved.get("rungs")).contains(&"search"));
    sandbox.answer(&format!("verify {}", solved.get("certificate"))).has(json!({"hex": solved.get("hex")}));

    for limit in ["--work 20000", "--time 0.2"] {
        let short = sandbox.run(&format!("solve --target 99 {limit} --out short.json --force --json"));
        let short = short.exits(3).has(json!({"status": "undecided", "upper_bound": null}));
        sandbox.answer("verify short.json").has(json!({"trips": short.get("trips")}));
    }
}

#[test]
fn sat_alone_climbs_to_the_maximum_and_says_on_whose_word() {
    for solver in solvers() {
        let sandbox = Sandbox::new();
        let climb = sandbox.answer(&format!("solve --people 6 --no-search --solver {solver} --out six.json"));
        let climb =
            climb.has(json!({"trips": 19, "upper_bound": 19, "evidence": "solver", "rechecked": false}));
        assert!(sources(&climb.get("rungs"))[1..].iter().all(|&source| source == "sat"));
        sandbox.answer("verify six.json").has(json!({"trips": 19, "optimal": false}));
        sandbox
            .answer(&format!("solve --people 5 --target 10 --solver {solver}"))
            .has(json!({"trips": 9, "refuted": 11}));
        sandbox
            .answer(&format!("solve --people 3 --boat 1 --solver {solver}"))
            .has(json!({"trips": null, "refuted": 1}));
    }
}

#[test]
fn sat_raises_a_warm_start_and_replays_it() {
    for solver in solvers() {
        let sandbox = Sandbox::new();
        let flags = format!("--solver {solver} --target 59 --work 1000000000 --out raised.json");
        let raised = sandbox.answer(&format!("solve --no-search --from {WEAK_START} {flags}"));
        assert!(
            raised.get("trips").as_u64() >= Some(59) && sources(&raised.get("rungs")).ends_with(&["sat"])
        );
        sandbox.answer("solve --replay raised.json").has(json!({"hex": raised.get("hex")}));
    }
}

#[test]
fn a_run_that_the_clock_stopped_replays_and_a_false_record_does_not() {
    let sandbox = Sandbox::new();
    for strategy in STRATEGIES {
        let found =
            sandbox.answer(&format!("search --strategy {strategy} --time 0.2 --out found.json --force"));
        sandbox.answer("solve --replay found.json --threads 3").has(json!({"hex": found.get("hex")}));
    }
    sandbox.answer("solve --target 65 --out found.json --force");
    sandbox.alter("found.json", "false.json", |stored| stored["found_by"]["seed"] = json!(99));
    sandbox.run("solve --replay false.json").exits(1).says("its recipe is false");
    for (name, change) in [
        ("version", (|stored| stored["version"] = json!("0.0.1")) as fn(&mut Value)),
        ("platform", |stored| stored["found_by"]["platform"] = json!("another")),
        ("unnamed", |stored| drop(stored["found_by"].as_object_mut().unwrap().remove("platform"))),
    ] {
        sandbox.alter("false.json", name, change);
        let replay = sandbox.run(&format!("solve --replay {name}")).exits(3);
        replay.says("Undecided").says("found another instance").never_says("false");
    }
}

#[test]
fn solving_again_neither_fails_nor_destroys() {
    let sandbox = Sandbox::new();
    let name = "river-6-people-boat-2-19-trips.json";
    for _ in 0..2 {
        sandbox.answer("solve --people 6").has(json!({"certificate": name}));
    }
    let best = sandbox.read(name);
    sandbox.answer("solve --people 6 --target 9");
    assert_eq!(sandbox.read(name), best);
    sandbox.write(name, "my notes");
    sandbox.answer("solve --people 6");
    assert_eq!((sandbox.read(name).as_str(), entries(&sandbox.path("")).len()), ("my notes", 3));
}

/// Linux shows when a process has begun to catch a signal, so nothing here rests on timing.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_writes_the_best_so_far() {
    for solver in solvers() {
        let sandbox = Sandbox::new();
        let arguments =
            format!("solve --from {WEAK_START} --target 99 --time 900 --solver {solver} --out best.json");
        let child = sandbox.tripbound(&arguments).spawn().unwrap();
        let catches_interrupt = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0
        };
        while !catches_interrupt() {
            std::thread::yield_now();
        }
        assert!(sandbox.command("sh", &format!("-c 'kill -INT {}'", child.id())).status().unwrap().success());
        crate::sandbox::Run::of(&arguments, child.wait_with_output().unwrap()).exits(3);
        assert!(sandbox.answer("verify best.json").get("trips").as_u64() >= Some(53));
    }
}

#[test]
fn bad_jobs_are_refused_before_they_start() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("solve --people 17", "use 2 to 16"),
        ("search --people 1", "use 2 to 16"),
        ("solve --time 900 --out nowhere/out.json", "nowhere/out.json"),
        ("solve --time=-1", "number of seconds"),
        ("solve --from ff", "no crossing"),
        ("search --width 0", "at least 1"),
    ] {
        sandbox.run(arguments).exits(2).says(cause);
    }
}

//! Every resumed `prove` gets further, however short its time, and comes to the same proof.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, entries, solvers, wait_until};

fn checkpoints(sandbox: &Sandbox, folder: &str) -> Vec<PathBuf> {
    let is_checkpoint =
        |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("checkpoint-");
    entries(&sandbox.path(folder)).into_iter().filter(is_checkpoint).collect()
}

/// Runs `command` until it answers, and requires each run to change the folder `p`. Returns the runs.
fn until_answered(sandbox: &Sandbox, command: &str) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    while runs.last().is_none_or(|run| run.code != Some(0)) {
        let before = sandbox.snapshot("p");
        let run = sandbox.run(&format!("{command} --out p --json"));
        assert!(run.code == Some(0) || run.code == Some(3) && sandbox.snapshot("p") != before, "{run:#?}");
        runs.push(run);
        assert!(runs.len() < 500, "it never ends");
    }
    assert_eq!(checkpoints(sandbox, "p"), [""; 0].map(PathBuf::from));
    runs
}

/// The command that searches just the first stored unit for 8 people with so many nodes, and its record.
fn one_unit(sandbox: &Sandbox, nodes: std::ops::Range<u64>) -> (String, Value) {
    let ledger = sandbox.read("results/people-8-boat-2/ledger.jsonl");
    let mut lines = ledger.lines().map(|line| line.parse::<Value>().unwrap());
    let header = lines.next().unwrap();
    let record = lines.find(|record| nodes.contains(&record["work"].as_u64().unwrap())).unwrap();
    let (shard, pruning) = (record["unit"].as_u64().unwrap() + 1, &header["claim"]["search"]);
    let witness = "--from results/people-8-boat-2/certificate.json --no-search";
    (format!("prove {witness} --pruning {pruning} --shard {shard}/{}", header["units"]), record)
}

#[test]
fn a_unit_that_outlasts_every_run_is_finished_with_its_own_count() {
    let sandbox = Sandbox::with(&["results/people-8-boat-2"]);
    let (command, record) = one_unit(&sandbox, 2_000_000..2_100_000);
    sandbox.run(&format!("{command} --work 0 --out p")).exits(3);
    let runs = until_answered(&sandbox, &format!("{command} --time 0"));
    assert_eq!(runs.iter().map(|run| run.get("work").as_u64().unwrap()).sum::<u64>(), record["work"]);
    assert_eq!(sandbox.read("p/ledger.jsonl").lines().nth(1).unwrap().parse::<Value>().unwrap(), record);
}

#[test]
fn a_kill_keeps_what_a_long_unit_has_done() {
    let sandbox = Sandbox::new();
    // Such a unit would run for years.
    let command = "prove --people 9 --no-search --run-anyway --threads 1 --out p";
    let mut child = sandbox.tripbound(command).spawn().unwrap();
    wait_until(|| sandbox.path("p").exists() && !checkpoints(&sandbox, "p").is_empty());
    child.kill().unwrap();
    child.wait().unwrap();
    let checkpoint = checkpoints(&sandbox, "p").remove(0);
    let nodes = || {
        let stored: Value = std::fs::read_to_string(&checkpoint).unwrap().parse().unwrap();
        stored["state"]["nodes"].as_u64().unwrap()
    };
    let before = nodes();
    let run = sandbox.run(&format!("{command} --time 0 --json")).exits(3).has(json!({"partly_done": 1}));
    assert!(nodes() > before && run.get("work") == nodes() - before);
}

#[test]
fn a_run_with_no_time_at_all_still_comes_to_the_maximum() {
    for method in ["sat", "enumerate"] {
        let sandbox = Sandbox::new();
        let runs = until_answered(&sandbox, &format!("prove --people 4 --method {method} --time 0"));
        assert!(runs.len() > 1);
        sandbox.answer("verify p").has(json!({"trips": 5, "optimal": true}));
    }
}

#[test]
fn a_part_that_outlasts_every_run_is_refuted_by_cases() {
    for (limit, solver) in ["--time 0", "--work 4000"].into_iter().zip(solvers().cycle()) {
        let (sandbox, prove) =
            (Sandbox::new(), format!("prove --people 5 --encoding plain --solver {solver}"));
        sandbox.run(&format!("{prove} --work 0 --out p")).exits(3);
        let runs = until_answered(&sandbox, &format!("{prove} {limit}"));
        assert!(runs.iter().any(|run| run.stdout.contains("\"partly_done\":1")), "{prove} {limit}");
        sandbox.answer("verify p --strict").has(json!({"optimal": true, "rechecked": true}));
    }
}

#[test]
#[ignore = "needs cadical3 and lrat-trim"]
fn a_part_in_which_runs_are_killed_is_split_for_an_outside_solver_too() {
    let sandbox = Sandbox::new();
    let tools = crate::sandbox::in_project("target/tools/bin");
    // Until the part is split, the solver kills the run. It spares the tiny formula on which it is first tried.
    sandbox.script(
        "solver",
        &format!(
            "[ $(wc -l < \"$1\") -lt 99 ] || grep -q '\"literals\":\\[-*[1-9]\\|against' p/checkpoint-*.json || {{ kill -KILL $(cat run); exit; }}\n\
             exec '{}/cadical3' -q --lrat \"$@\"",
            tools.display()
        ),
    );
    let command = "echo $$ > run; exec tripbound prove --people 5 --solver './solver {cnf} {proof}' --out p";
    let codes = [(); 4].map(|()| sandbox.sh(command).code);
    assert_eq!(codes, [None, None, None, Some(0)]);
    sandbox.answer("verify p --strict").has(json!({"optimal": true, "rechecked": true}));
    sandbox.answer("export --people 5 --trips 11 --out f.cnf");
    let check =
        format!("gzip -dc p/formula.lrat.gz > f.lrat && '{}/lrat-trim' f.cnf f.lrat", tools.display());
    sandbox.sh(&check).says("s VERIFIED");
}

#[test]
fn stored_checkpoints_resume() {
    let sandbox = Sandbox::with(&["tests/formats"]);
    let resumed = sandbox
        .answer("prove --people 7 --method enumerate --out tests/formats/checkpoint-1/enumeration")
        .has(json!({"trips": 37, "optimal": true, "rechecked": false}));
    let whole = sandbox.read("tests/formats/enumeration-2/ledger.jsonl");
    assert_eq!(sandbox.read("tests/formats/checkpoint-1/enumeration/ledger.jsonl"), whole);
    // The checkpoint is in unit 10, which has 31,866 nodes.
    assert!(resumed.get("work").as_u64().is_some_and(|work| (1..31_866).contains(&work)));
    sandbox
        .answer("prove --people 5 --encoding plain --out tests/formats/checkpoint-1/sat")
        .has(json!({"trips": 9, "optimal": true, "rechecked": true}));
}

#[test]
fn a_damaged_checkpoint_never_reaches_the_ledger() {
    let sandbox = Sandbox::with(&["tests/formats/checkpoint-1"]);
    let copy = |sample: &str| {
        drop(std::fs::remove_dir_all(sandbox.path("p")));
        sandbox.copy(&format!("tests/formats/checkpoint-1/{sample}"), "p");
        checkpoints(&sandbox, "p")
            .into_iter()
            .map(|path| path.to_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let (enumerate, by_sat) =
        ("prove --people 7 --method enumerate --out p", "prove --people 5 --encoding plain --out p");
    sandbox.replace(&copy("enumeration")[0], "\"nodes\":", "\"nodes\":1");
    sandbox.run_sparing("p", enumerate).exits(1).says("fails its checksum; delete it");
    sandbox.replace(&copy("enumeration")[0], "checkpoint/1", "checkpoint/9");
    sandbox.run_sparing("p", enumerate).exits(2).says("upgrade");

    sandbox.write(&copy("sat")[0], "");
    sandbox.run(by_sat).exits(1).says("do not join");
    sandbox.answer(by_sat).has(json!({"optimal": true, "rechecked": true}));
    std::fs::remove_file(&copy("sat")[0]).unwrap();
    sandbox.answer(by_sat).has(json!({"optimal": true, "rechecked": true}));
}

#[test]
#[cfg(unix)]
fn a_certificate_that_appears_during_a_run_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.script("solver", "[ -e p/ledger.jsonl ] && echo mine > p/certificate.json");
    sandbox
        .run("prove --people 5 --solver './solver {cnf} {proof}' --out p")
        .exits(3)
        .says("certificate-2.json");
    assert_eq!(sandbox.read("p/certificate-2.json"), "mine\n");
    sandbox.answer("verify p/certificate.json").has(json!({"trips": 9}));
}

#[test]
fn a_completed_enumeration_says_what_it_has_reached() {
    let (sandbox, prove) = (Sandbox::new(), "prove --people 6 --method enumerate");
    sandbox.answer(&format!("{prove} --shard 1/2 --out p"));
    let run = sandbox.run(&format!("{prove} --out p --quiet")).exits(0);
    assert!(
        run.stdout.starts_with("19 trips for 6 people and a boat for 2: the maximum, by an exhaustive"),
        "{run:#?}"
    );
    run.says("now complete").says("not re-checked");
    sandbox.answer(&format!("{prove} --target 23 --shard 1/2 --out q"));
    sandbox
        .run(&format!("{prove} --target 23 --out q"))
        .exits(0)
        .says("no instance takes 23")
        .never_says("maximum");
}

#[test]
fn an_estimate_is_of_what_is_left_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (flags, unit) in [("--people 7 --method enumerate", "nodes"), ("--people 6 --cubes 4", "conflicts")] {
        let estimate = |more: &str| {
            let run = sandbox
                .run_sparing(".", &format!("prove {flags} --out {unit} --estimate --json {more}"))
                .exits(0);
            let (mean, range) = (run.get(unit).as_f64().unwrap(), run.get(&format!("{unit}_range")));
            assert!(range[0].as_f64() <= Some(mean) && Some(mean) <= range[1].as_f64());
            mean
        };
        let work = |more: &str| {
            sandbox.answer(&format!("prove {flags} --out {unit} {more}")).get("work").as_f64().unwrap()
        };
        let (whole, shard) = (estimate(""), estimate("--shard 1/2"));
        let first = work("--shard 1/2");
        let (left, afresh) = (estimate(""), estimate("--force"));
        let second = work("");
        for (estimated, counted) in [(whole, first + second), (shard, first), (left, second)] {
            assert!((0.67..1.5).contains(&(estimated / counted)), "{estimated} for {counted} {unit}");
        }
        assert_eq!((afresh, estimate("")), (whole, 0.0));
    }
    sandbox
        .run("prove --people 6 --method enumerate --estimate")
        .exits(0)
        .says("nodes and")
        .says("Likely range");
    sandbox.run("prove --people 5 --out nodes --estimate").exits(2).says("another problem");
}

#[test]
#[cfg(unix)]
fn a_long_job_logs_its_progress_unless_it_is_quiet() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::with(&["results/people-8-boat-2"]);
    let prove = "prove --from results/people-8-boat-2/certificate.json --no-search --threads 1";
    for (command, expected) in
        [(prove, " units done"), ("solve --people 10 --time 600 --threads 1", "] found ")]
    {
        let mut child = sandbox.tripbound(command).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(expected)), "{command}");
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(sandbox.run(&format!("{prove} --time 1.5 --quiet")).exits(3).stderr, "");
}

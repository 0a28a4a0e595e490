//! `--solver` with a command: real solvers, and scripts that crash, hang, flood their output or lie.
#![cfg(unix)]

use serde_json::json;

use crate::sandbox::{Run, Sandbox, entries, signal, wait_until};

/// `tripbound ARGUMENTS` with the installed tools on the path. It must leave no temporary file.
#[track_caller]
fn with_tools(sandbox: &Sandbox, arguments: &str) -> Run {
    let run = sandbox.with_tools(&format!("tripbound {arguments}"));
    assert!(entries(&sandbox.path("tmp")).is_empty(), "{run:#?}");
    run
}

/// A script as the solver. Its drat-trim passes anything and writes nonsense, which must not help a liar.
#[track_caller]
fn prove_by(sandbox: &Sandbox, script: &str, flags: &str) -> Run {
    sandbox.script("solver", script);
    sandbox.script("trim", "echo '9999 0 1 0' > \"$4\"; echo 's VERIFIED'");
    with_tools(
        sandbox,
        &format!("prove {flags} --solver './solver {{cnf}} {{proof}}' --drat-trim trim --out p --json"),
    )
}

fn is_running(sandbox: &Sandbox, pid_file: &str) -> bool {
    let state = sandbox.sh(&format!("ps -o stat= -p {}", sandbox.read(pid_file).trim()));
    assert_eq!(state.stderr, "");
    !state.stdout.trim().is_empty() && !state.stdout.trim().starts_with('Z')
}

const HANG: &str = "sleep 600 & echo $! > child; echo $$ > self.part; mv self.part self; wait";

#[test]
fn a_solver_that_ends_with_no_answer_leaves_its_unit_undone() {
    for script in [
        "echo 'out of luck' >&2; exit 1",
        "echo 's UNSATISFIABLE'; echo 'out of luck' >&2; kill -s SEGV $$",
        "echo 's UNKNOWN'; echo 'out of luck' >&2",
        "head -c 100000000 /dev/zero; yes | head -c 10000000 >&2; echo 'out of luck' >&2",
    ] {
        let sandbox = Sandbox::new();
        let run = prove_by(&sandbox, script, "--people 5").exits(3).says("out of luck");
        run.has(json!({"trips": 9, "upper_bound": null, "missing": [0], "unanswered": 1}));
        sandbox.answer("prove --people 5 --out p").has(json!({"optimal": true}));
    }
    prove_by(&Sandbox::new(), "echo 's SATISFIABLE'; exit 10", "--people 5").exits(3).says("no whole model");
}

#[test]
fn a_solver_that_lies_is_rejected() {
    for (script, reason) in [
        ("echo 's UNSATISFIABLE'; exit 20", "wrote no proof"),
        ("echo '0' > \"$2\"; echo 's UNSATISFIABLE'", "the proof fails"),
        ("echo '9999 0 1 2 0' > \"$2\"; exit 20", "the proof fails"),
        ("echo 's SATISFIABLE'; echo 'v 1 2 3 0'; exit 10", "model is false"),
    ] {
        // Nine trips are possible.
        let sandbox = Sandbox::new();
        prove_by(&sandbox, script, "--people 5 --no-search").exits(1).says(reason);
        sandbox.run("verify p").exits(1).says("missing cube");
        with_tools(
            &sandbox,
            "solve --people 5 --no-search --solver './solver {cnf} {proof}' --drat-trim trim",
        )
        .exits(1);
    }
}

#[test]
fn with_no_proof_an_unsat_is_only_the_solvers_word() {
    let sandbox = Sandbox::new();
    sandbox.script("liar", "echo 's UNSATISFIABLE'");
    let run =
        with_tools(&sandbox, "prove --people 6 --no-search --solver './liar {cnf}' --out p --json").exits(3);
    run.has(json!({"trips": 9, "evidence": "solver", "rechecked": false}));
    sandbox.answer("verify p").has(json!({"trips": 9, "upper_bound": null}));
}

#[test]
fn a_proof_counts_after_a_flood_and_the_ledger_names_its_solver() {
    let sandbox = Sandbox::with(&["results/people-5-boat-2"]);
    let script = "head -c 100000000 /dev/zero; echo; cp results/*/formula.lrat.gz \"$2\"; echo 's UNSATISFIABLE'; touch ran";
    prove_by(&sandbox, script, "--people 5").exits(0).has(json!({"optimal": true, "rechecked": true}));
    assert!(sandbox.read("p/ledger.jsonl").contains("./solver {cnf} {proof}"));

    // A command in a file is never run.
    std::fs::remove_file(sandbox.path("ran")).unwrap();
    sandbox.alter("p/certificate.json", "c.json", |stored| {
        stored["found_by"]["solver"] = json!("./solver {cnf} {proof}")
    });
    sandbox.run("solve --replay c.json").exits(2).says("never run");
    for command in ["verify p", "prove --people 5 --out p", "merge p --out m"] {
        sandbox.answer(command);
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_command_is_split_as_a_shell_would_and_not_run_by_one() {
    let sandbox = Sandbox::new();
    sandbox.script("solver", "printf '%s\\n' \"$@\" > arguments");
    sandbox.run(r#"prove --people 4 --solver './solver "two words" $(touch) ; > x --in={cnf}'"#).exits(3);
    assert!(sandbox.read("arguments").starts_with("two words\n$(touch)\n;\n>\nx\n--in=/"));
    for (command, reason) in
        [("kissat", "{cnf}"), ("./solver \"{cnf}", "not closed"), ("nowhere {cnf}", "no program")]
    {
        sandbox.run(&format!("prove --people 4 --solver '{command}'")).exits(2).says(reason);
    }
}

#[test]
fn a_missing_drat_trim_is_reported_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.script("solver", "echo '1 0' > \"$2\"; echo 's UNSATISFIABLE'");
    for flags in ["", "--drat-trim nowhere"] {
        let mut prove = sandbox
            .tripbound(&format!("prove --people 7 --solver './solver {{cnf}} {{proof}}' --out p {flags}"));
        Run::of(flags, prove.env("PATH", "").output().unwrap())
            .exits(2)
            .says("github.com/marijnheule/drat-trim");
        assert!(!sandbox.path("p").exists());
    }
}

#[test]
fn no_process_or_file_outlives_a_run() {
    let sandbox = Sandbox::new();
    prove_by(&sandbox, "sleep 600 & echo $! > child", "--people 5").exits(3);
    wait_until(|| !is_running(&sandbox, "child"));
    prove_by(&sandbox, "yes", "--people 5 --time 0.5").exits(3);
    for (name, code) in [("INT", Some(3)), ("TERM", Some(3)), ("KILL", None)] {
        let sandbox = Sandbox::new();
        sandbox.script("solver", HANG);
        let mut run =
            sandbox.shell("exec tripbound prove --people 5 --solver './solver {cnf}'").spawn().unwrap();
        wait_until(|| sandbox.path("self").exists());
        assert!(is_running(&sandbox, "self") && is_running(&sandbox, "child"));
        signal(&run, name);
        assert_eq!(run.wait().unwrap().code(), code);
        wait_until(|| !is_running(&sandbox, "self") && !is_running(&sandbox, "child"));
        wait_until(|| entries(&sandbox.path("tmp")).is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_that_leaves_our_process_group_dies_too() {
    for (wrapper, (name, code)) in itertools::iproduct!(
        ["timeout 600 ./solver", "env -i timeout 600 ./solver", "./nested"],
        [("INT", Some(3)), ("KILL", None)]
    ) {
        let sandbox = Sandbox::new();
        sandbox.script("solver", HANG);
        sandbox.script("nested", "setsid timeout 600 ./solver & wait");
        let line = format!("exec tripbound prove --people 5 --solver '{wrapper} {{cnf}}'");
        let mut run = sandbox.shell(&line).spawn().unwrap();
        wait_until(|| sandbox.path("self").exists());
        assert!(is_running(&sandbox, "self") && is_running(&sandbox, "child"));
        signal(&run, name);
        assert_eq!(run.wait().unwrap().code(), code);
        wait_until(|| !is_running(&sandbox, "self") && !is_running(&sandbox, "child"));
    }
}

#[test]
fn a_solver_may_answer_as_glucose_or_a_maxsat_solver_does() {
    let sandbox = Sandbox::new();
    // Each variable is false, which breaks a clause. So the model was read if it is called false.
    let literals = "awk '/^p/ { for (v = 1; v <= $3; v++) printf \"-%d \", v }' \"$1\"";
    for (script, files) in [
        (format!("({literals}; echo 0) > \"$2\"; exit 10"), "{cnf} {model}"),
        (format!("echo 'o 0'; echo 's OPTIMUM FOUND'; printf 'v '; {literals}; exit 30"), "{cnf}"),
    ] {
        sandbox.script("solver", &script);
        sandbox.run(&format!("prove --people 4 --solver './solver {files}'")).exits(1).says("breaks clause");
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn real_solvers_prove_a_maximum_in_one_command() {
    for command in [
        "cadical -q {cnf} {proof}",
        "cadical --no-binary {cnf} {proof}",
        "cadical3 -q --lrat {cnf} {proof}",
        "cadical3 --lrat --no-binary {cnf} {proof}",
        "cryptominisat5 --verb 0 {cnf} {proof}",
    ] {
        // With no search, its models raise the witness.
        for (flags, trips) in
            [("--people 6 --no-search", 19), ("--people 3 --boat 3", 1), ("--people 4 --cubes 3", 5)]
        {
            let sandbox = Sandbox::new();
            with_tools(&sandbox, &format!("prove {flags} --solver '{command}' --out p")).exits(0);
            sandbox.answer("verify p --strict").has(json!({"trips": trips, "optimal": true}));
        }
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn real_solvers_shard_and_climb() {
    let sandbox = Sandbox::new();
    for (shard, command) in [(1, "cadical -q {cnf} {proof}"), (2, "cadical3 --lrat {cnf} {proof}")] {
        with_tools(
            &sandbox,
            &format!("prove --people 6 --shard {shard}/2 --solver '{command}' --out s{shard}"),
        )
        .exits(0);
    }
    sandbox.answer("merge s1 s2 --out whole").has(json!({"optimal": true, "rechecked": true}));
    for (command, evidence) in
        [("minisat {cnf} {model}", "solver"), ("cadical {cnf}", "solver"), ("cadical {cnf} {proof}", "lrat")]
    {
        let run = with_tools(&sandbox, &format!("solve --people 5 --no-search --solver '{command}' --json"))
            .exits(0);
        run.has(json!({"trips": 9, "optimal": true, "evidence": evidence}));
    }
    let run =
        with_tools(&sandbox, "prove --people 6 --no-search --solver 'minisat {cnf} {model}' --json").exits(3);
    run.has(json!({"trips": 19, "evidence": "solver"}));
    with_tools(&sandbox, "prove --people 5 --solver 'cadical3 --frat=1 {cnf} {proof}'").exits(2).says("FRAT");
    for flags in ["--idrup", "--lidrup", "--idrup --no-binary", "--lidrup --no-binary"] {
        let command = format!("prove --people 4 --solver 'cadical3 {flags} {{cnf}} {{proof}}'");
        with_tools(&sandbox, &command).exits(2).says("IDRUP");
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn import_takes_drat_and_lists_of_models_from_real_solvers() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 5 --trips 11 --out f.cnf.gz");
    for solve in ["cadical f.cnf.gz - > proof", "cadical --no-binary f.cnf.gz - | xz > proof"] {
        sandbox.sh(solve);
        with_tools(&sandbox, "import f.cnf.gz proof --out p --force").exits(0);
        sandbox.answer("verify p --strict").has(json!({"upper_bound": 9}));
    }
    sandbox.answer("export --people 5 --trips 9 --out true.cnf");
    with_tools(&sandbox, "import true.cnf proof").exits(1);
    sandbox.answer("export --people 4 --trips 3 --out few.cnf");
    for solve in ["clasp 300 few.cnf", "cryptominisat5 --maxsol 300 few.cnf"] {
        sandbox.sh(&format!("{solve} > models"));
        sandbox.answer("import few.cnf models").has(json!({"trips": 5}));
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn the_advice_on_drat_works_as_printed() {
    for (export, formula, solve, answer) in [
        ("--out 'my f.cnf.gz'", "'my f.cnf.gz'", "cadical parts/formula.cnf p.drat; xz p.drat", "p.drat.xz"),
        ("--cubes 1 --out f.icnf", "f.icnf", "cadical parts/formula.cnf p.drat", "p.drat"),
        (
            "--cubes 1 --split --gzip --out cubes",
            "cubes",
            "cadical cubes/cube-00002.cnf.gz a/cube-00002.drat",
            "a",
        ),
        ("--cubes 1 --out f.icnf.xz", "f.icnf.xz", "cadical parts/cube-00002.cnf a/cube-00002.drat", "a"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.answer(&format!("export --people 5 --trips 11 {export}"));
        sandbox.answer("export --people 5 --trips 11 --cubes 1 --split --out parts");
        sandbox.answer("export --people 5 --trips 11 --out parts/formula.cnf");
        sandbox.sh(&format!("mkdir a; {solve}"));
        let mut import = sandbox.tripbound(&format!("import {formula} {answer}"));
        let advice = Run::of(export, import.env("PATH", "").output().unwrap()).exits(3).stdout;
        sandbox.with_tools(advice.split('`').nth(1).unwrap()).says("s VERIFIED");
        let converted = if answer == "a" { "a" } else { "p.lrat" };
        let mut import = sandbox.tripbound(&format!("import {formula} {converted} --out kept"));
        Run::of(export, import.env("PATH", "").output().unwrap()).says("Evidence written").never_says("DRAT");
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn one_run_over_an_icnf_file_proves_every_cube() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 6 --trips 21 --cubes 3 --out f.icnf");
    sandbox.tool("cadical f.icnf p.drat").exits(20);
    let advice =
        Run::of("import", sandbox.tripbound("import f.icnf p.drat").env("PATH", "").output().unwrap())
            .exits(3)
            .stdout;
    sandbox.with_tools(&format!("{} --out p", advice.split('`').nth(1).unwrap())).exits(0);
    sandbox.answer("verify p --strict").has(json!({"upper_bound": 19}));
    sandbox.tool("cadical3 --lrat f.icnf p.lrat").exits(20);
    sandbox.run("import f.icnf p.lrat").exits(3).says("--split");
    sandbox.write("false.lrat", "99999 0 1 0\n");
    sandbox.run("import f.icnf false.lrat").exits(1);
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn no_name_in_a_header_confuses_drat_trim_or_minisat() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = (0..7).map(|person| format!("\"p cnf {person} 1 {}\"", "é x".repeat(29))).collect();
    sandbox.write("long.toml", format!("people = [{}]\n", names.join(", ")));
    sandbox.answer("export --pin long.toml --trips 13 --out f.cnf");
    assert!(sandbox.read("f.cnf").lines().all(|line| line.len() < 1000));
    sandbox.tool("minisat f.cnf").exits(20);
    sandbox.refute_outside("f");
    sandbox.answer("import f.cnf f.lrat").has(json!({"scope": "restricted", "rechecked": true}));
}

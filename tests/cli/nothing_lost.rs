//! A command that is refused, rejected or killed leaves `--out` as it was.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::proofs::forge;
use crate::sandbox::{Run, Sandbox, entries, signal, wait_until};

/// A job that runs for minutes, and records its first units at once.
const LONG: &str = "prove --people 8 --method enumerate --from results/people-8-boat-2/certificate.json --no-search --threads 1";

fn with_a_proof() -> Sandbox {
    let sandbox = Sandbox::with(&["results/people-8-boat-2", "results/people-5-boat-2"]);
    sandbox.copy("results/people-5-boat-2", "p");
    sandbox.answer("export --people 5 --trips 11 --out f.cnf");
    sandbox
}

#[test]
fn a_refused_command_changes_nothing_even_with_force() {
    let sandbox = with_a_proof();
    sandbox.write("false.lrat", "9999 0 1 0\n");
    sandbox.answer("prove --people 6 --cubes 4 --shard 1/2 --out shard");
    sandbox.write("shard/cover.lrat.gz", "damaged");
    for (command, code) in [
        ("prove --people 5 --cubes 99 --force", 2),
        ("prove --people 5 --encoding plain --cubes 1 --force", 2),
        ("prove --people 5 --from 2d7adbe9 --force", 2),
        ("prove --people 13 --force", 2),
        ("prove --people 5 --solver './nowhere {cnf}' --force", 2),
        ("prove --people 6", 2),
        ("prove --people 5 --method enumerate", 2),
        ("prove --people 5 --target 13", 2),
        ("import f.cnf false.lrat --force", 1),
        ("merge shard --force", 1),
        ("merge p --force", 2),
        ("export --people 5 --trips 11 --cubes 99 --split --force", 2),
    ] {
        sandbox.run_sparing(".", &format!("{command} --out p")).exits(code);
    }
    sandbox.run_sparing(".", "prove --people 5 --cubes 99 --out new/deeper").exits(2);
}

#[test]
fn a_finished_proof_of_a_restricted_claim_is_not_dropped() {
    let sandbox = Sandbox::with(&["tests/false-claims/pinned-proof-left-out"]);
    for flags in ["", "--target 5", "--method enumerate"] {
        let command = format!("prove --people 6 {flags} --out tests/false-claims/pinned-proof-left-out");
        sandbox.run_sparing(".", &command).exits(2).says("another problem");
    }
}

#[test]
fn a_designs_evidence_is_not_written_over() {
    let sandbox = with_a_proof();
    for flags in ["", "--omit-proofs"] {
        sandbox.answer(&format!("design --people 5 --rules 3 {flags} --proof d --force"));
        for command in ["prove --people 5", "merge p", "import f.cnf p/formula.lrat.gz"] {
            sandbox.run_sparing("d", &format!("{command} --out d")).exits(2).says("a design");
        }
    }
}

#[test]
fn a_design_that_is_replaced_by_force_leaves_nothing_behind() {
    let sandbox = with_a_proof();
    for command in ["prove --people 6", "merge p", "import f.cnf p/formula.lrat.gz"] {
        let out = &command[..5];
        sandbox.answer(&format!("design --people 5 --rules 3 --proof {out}"));
        sandbox.answer(&format!("{command} --out {out} --force"));
        sandbox.answer(&format!("verify {out} --strict"));
        assert!(!sandbox.path(&format!("{out}/design.json")).exists(), "{command}");
    }
}

#[test]
fn an_import_may_replace_the_folder_of_its_own_input() {
    let sandbox = with_a_proof();
    sandbox.write("p/notes.txt", "mine");
    sandbox.answer("import f.cnf p/formula.lrat.gz --out p --force");
    sandbox.answer("verify p --strict").has(json!({"trips": 9, "optimal": true}));
    assert_eq!(sandbox.read("p/notes.txt"), "mine");
    sandbox
        .run_sparing(".", "import f.cnf p/formula.lrat.gz --out f.cnf --force")
        .exits(2)
        .says("also an input");
    sandbox.write("file", "in the way");
    sandbox.answer("import f.cnf p/formula.lrat.gz --out file --force");
    sandbox.answer("verify file --strict");
}

#[test]
fn a_rejected_shard_does_not_spoil_its_good_copy() {
    for (flags, damage) in [
        (
            "--cubes 4",
            (|sandbox| sandbox.copy("bad/cube-00001.lrat.gz", "bad/cube-00003.lrat.gz")) as fn(&Sandbox),
        ),
        ("--method enumerate", |sandbox| {
            forge(sandbox, "bad", |_, all| {
                all[0] = json!({"unit": 1, "work": 1, "trips": 21, "instances": ["00000000"]})
            })
        }),
    ] {
        let sandbox = Sandbox::new();
        for shard in [1, 2] {
            sandbox.answer(&format!("prove --people 6 {flags} --shard {shard}/2 --out s{shard}"));
        }
        sandbox.copy("s2", "bad");
        damage(&sandbox);
        sandbox.run("merge s1 --out whole").exits(3);
        sandbox.run_sparing(".", "merge bad --out whole").exits(1).says("bad");
        sandbox.answer("merge s2 --out whole").has(json!({"optimal": true}));
    }
}

#[test]
fn a_good_shard_mends_a_damaged_part_of_the_output() {
    let sandbox = Sandbox::new();
    sandbox.answer("prove --people 6 --cubes 4 --out whole");
    for shard in [1, 2] {
        sandbox.answer(&format!("prove --people 6 --cubes 4 --shard {shard}/2 --out s{shard}"));
    }
    sandbox.write("whole/cube-00003.lrat.gz", "damaged");
    sandbox.run_sparing(".", "merge s1 --out whole").exits(1).says("cube-00003");
    sandbox.run_sparing(".", "prove --people 6 --cubes 4 --out whole").exits(1).says("cube-00003");
    sandbox.answer("merge s2 --out whole");
    sandbox.answer("verify whole --strict");
}

#[test]
fn force_keeps_the_old_proof_until_the_new_one_is_whole() {
    let sandbox = with_a_proof();
    let again = "prove --people 7 --method enumerate --out p --force";
    sandbox.run_sparing("p", &format!("{again} --work 5")).exits(3).says("p.partial");
    sandbox.answer(again).has(json!({"trips": 37, "optimal": true, "out": "p"}));
    let names: Vec<_> =
        entries(&sandbox.path("p")).iter().map(|path| path.file_name().unwrap().to_owned()).collect();
    assert_eq!(names, ["certificate.json", "ledger.jsonl", "optimal.txt"]);
    assert!(!sandbox.path("p.partial").exists());
}

#[test]
fn a_signal_leaves_the_old_proof_and_no_draft() {
    for (name, code) in [("INT", Some(3)), ("TERM", Some(3)), ("KILL", None)] {
        let sandbox = with_a_proof();
        let before = sandbox.snapshot("p");
        let child = sandbox.tripbound(&format!("{LONG} --out p --force")).spawn().unwrap();
        wait_until(|| sandbox.path("p.partial/ledger.jsonl").exists());
        sandbox.run("prove --people 5 --out p").exits(2).says("another run");
        signal(&child, name);
        assert_eq!(child.wait_with_output().unwrap().status.code(), code);
        if code.is_none() {
            // A kill leaves the file that was locked. It keeps nobody out, and the next run removes it.
            sandbox.run("prove --people 6 --out p").exits(2).says("another problem");
        }
        assert!(sandbox.snapshot("p") == before);
        let is_hidden =
            |path: &std::path::PathBuf| path.file_name().unwrap().as_encoded_bytes().starts_with(b".");
        assert!(code.is_none() || !entries(&sandbox.path("p.partial")).iter().any(is_hidden));
    }
}

#[test]
fn an_interrupted_export_leaves_nothing() {
    let sandbox = Sandbox::new();
    let child = sandbox.tripbound("export --trips 83 --cubes 8 --split --out cubes").spawn().unwrap();
    wait_until(|| !entries(&sandbox.path(".")).is_empty());
    signal(&child, "INT");
    Run::of("export", child.wait_with_output().unwrap()).exits(3);
    assert_eq!(entries(&sandbox.path(".")), [""; 0].map(std::path::PathBuf::from));
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_stops_a_job_unless_it_is_ignored() {
    let sandbox = with_a_proof();
    for (trap, out, reaches_its_work) in
        [("trap '' HUP; exec", "kept", true), ("exec env --default-signal=HUP", "stopped", false)]
    {
        let child = sandbox
            .shell(&format!("{trap} tripbound {LONG} --work 30000000 --out {out} --json"))
            .spawn()
            .unwrap();
        wait_until(|| sandbox.path(out).join("ledger.jsonl").exists());
        signal(&child, "HUP");
        let run = Run::of(trap, child.wait_with_output().unwrap()).exits(3);
        assert_eq!(
            run.stdout.contains("\"work\"") && run.get("work").as_u64() >= Some(30_000_000),
            reaches_its_work
        );
    }
}

#[test]
fn a_symbolic_link_is_written_through() {
    let sandbox = Sandbox::new();
    sandbox.write("real.json", "old");
    for (link, target) in [("link.json", "real.json"), ("dangling.json", "new.json"), ("folder", "proof")] {
        symlink(target, sandbox.path(link)).unwrap();
        let command = if link == "folder" { "prove --people 4" } else { "score 2d7adbe9" };
        for _ in 0..2 {
            sandbox.answer(&format!("{command} --out {link} --force"));
            sandbox.answer(&format!("verify {target}"));
            assert!(sandbox.path(link).is_symlink());
        }
    }
    symlink("circle", sandbox.path("circle")).unwrap();
    sandbox.run("score 2d7adbe9 --out circle --force").exits(2).says("circle");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_names_its_cause_and_keeps_the_old_file() {
    let sandbox = with_a_proof();
    sandbox
        .sh("tripbound export --people 5 --trips 11 > /dev/full")
        .exits(2)
        .says("disk is full")
        .never_says("permissions");
    let before = sandbox.snapshot(".");
    for command in ["export --people 6 --trips 21 --out f.cnf", "prove --people 6 --out p"] {
        sandbox
            .sh(&format!("ulimit -f 1; tripbound {command} --force"))
            .exits(2)
            .says("limits the size of a file");
        assert!(sandbox.snapshot(".") == before, "{command}");
    }
}

/// Asserts that `name` holds what someone else wrote, and returns where the run put its own result.
#[track_caller]
fn kept_both(sandbox: &Sandbox, run: Run, name: &str, key: &str) -> String {
    assert_eq!(sandbox.read(name), "theirs\n", "{run:#?}");
    run.says("It is kept").get(key).as_str().unwrap().to_owned()
}

#[test]
fn a_file_that_appears_during_a_run_is_kept_beside_the_result() {
    let sandbox = with_a_proof();
    // The solver runs after the names have been checked, and before the result is written.
    sandbox.script("solver", "[ -e \"$2\" ] || echo theirs > \"$2\"; echo 's UNSATISFIABLE'");
    for (command, name, key, beside, check) in [
        ("solve --people 4 --no-search --out s.json", "s.json", "certificate", "s-2.json", "verify"),
        ("design --people 4 --rules 2 --out d.toml", "d.toml", "out", "d-2.toml", "score"),
        ("design --people 4 --rules 2 --proof d", "d/certificate.json", "proof", "d-2", "verify"),
    ] {
        let run = sandbox.answer(&format!("{command} --solver './solver {{cnf}} {name}'"));
        assert_eq!(kept_both(&sandbox, run, name, key), beside);
        sandbox.answer(&format!("{check} {beside}"));
    }
    // So does the writer of a pipe.
    sandbox.copy("p/formula.lrat.gz", "proof.gz");
    sandbox.write("model", "v -1 -2 -3 -4 -5 -6 -7 -8 0\n");
    sandbox.answer("export --people 4 --trips 3 --no-symmetry --out easy.cnf");
    for (formula, answer, name) in [("f.cnf", "proof.gz", "bound"), ("easy.cnf", "model", "witness")] {
        let feed = format!("mkfifo {name}.pipe; (echo theirs > {name}; cat {answer}) > {name}.pipe &");
        let run = sandbox.sh(&format!("{feed} tripbound import {formula} {name}.pipe --out {name} --json"));
        sandbox.answer(&format!("verify {}", kept_both(&sandbox, run.exits(0), name, "out")));
    }
}

#[test]
fn a_killed_runs_draft_goes_with_the_next_run_and_a_live_one_stays() {
    for made_before in [false, true] {
        let sandbox = Sandbox::new();
        let place = if made_before { "f" } else { "." };
        std::fs::create_dir_all(sandbox.path(place)).unwrap();
        let drafts =
            || entries(&sandbox.path(place)).into_iter().filter(|entry| entry.join(".lock").exists());
        let mut child = sandbox.tripbound("export --family f --threads 1").spawn().unwrap();
        wait_until(|| drafts().any(|draft| entries(&draft).len() > 1));
        signal(&child, "STOP");
        sandbox.answer(&format!("score 2d7adbe9 --out {place}/other.json"));
        std::fs::remove_file(sandbox.path(place).join("other.json")).unwrap();
        assert_eq!(drafts().count(), 1);
        child.kill().and_then(|()| child.wait()).unwrap();
        sandbox.answer("export --people 4 --trips 7 --cubes 1 --split --out f");
        assert_eq!(drafts().count(), 0);
    }
}

#[test]
fn a_folder_of_formulas_goes_beside_one_that_appears() {
    let sandbox = with_a_proof();
    // It waits for the proof, which is a pipe, once it has found its folder free.
    let line = "mv p/formula.lrat.gz proof.gz; mkfifo p/formula.lrat.gz; \
        (mkdir text; echo theirs > text/formula.cnf; cat proof.gz) > p/formula.lrat.gz & \
        tripbound export --proof p --out text --json";
    assert_eq!(kept_both(&sandbox, sandbox.sh(line).exits(0), "text/formula.cnf", "out"), "text-2");
    sandbox.answer("import text-2 text-2").has(json!({"upper_bound": 9}));
}

#[test]
fn a_solver_that_lies_takes_nothing_from_what_was_found() {
    let sandbox = Sandbox::new();
    sandbox.script("liar", "echo 's SATISFIABLE'; echo 'v 1 2 3 0'; exit 10");
    sandbox.run("solve --people 5 --solver './liar {cnf}' --out s.json").exits(1);
    sandbox.answer("verify s.json");
}

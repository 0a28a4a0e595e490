//! `export --family`, and the times that were measured on it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, entries, in_project};

const GOOD_SOLVER: &str = "cadical3 -q -n";
const MINISAT: &str = "minisat -verb=0";

/// A row of `results/family-times.csv`.
#[derive(Deserialize)]
struct Logged {
    formula: String,
    sha256: String,
    solver: String,
    answer: String,
    seconds: f64,
}

fn log() -> Vec<Logged> {
    let log = csv::Reader::from_path(in_project("results/family-times.csv")).unwrap();
    log.into_deserialize().map(Result::unwrap).collect()
}

fn stored(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(in_project(path)).unwrap()).unwrap()
}

/// Asserts the competition's form of a text without comments, and returns the counts in its `p` line.
fn counts_in_competition_form(name: &str, text: &str) -> (usize, usize) {
    let mut lines = text.lines();
    let counts = lines.next().unwrap().strip_prefix("p cnf ").unwrap().split_once(' ').unwrap();
    let (variables, clauses) = (counts.0.parse().unwrap(), counts.1.parse().unwrap());
    let (mut last_clause_with, mut number) = (vec![0; variables], 0);
    for clause in lines {
        number += 1;
        for literal in clause.strip_suffix('0').unwrap().split_ascii_whitespace() {
            let variable: usize = literal.trim_start_matches('-').parse().unwrap();
            let before = std::mem::replace(&mut last_clause_with[variable - 1], number);
            assert_ne!(before, number, "{name} has a variable twice in {clause}");
        }
    }
    assert!(number == clauses && !last_clause_with.contains(&0), "{name} is not as its `p` line says");
    (variables, clauses)
}

/// A design's formula must be the one whose refutation `results/` records, and an open river must have no witness.
fn assert_known_as_said(member: &Value, formula_sha256: &str) {
    let known = member["known"].as_str().unwrap();
    if let Some(folder) = known.split(' ').find(|word| word.starts_with("results/design/")) {
        assert_eq!(stored(&format!("{folder}/design.json"))["refuted"]["formula_sha256"], formula_sha256);
    }
    if member["expected"] == "open" && member["series"] != "open-design" {
        let record = format!("results/people-{}-boat-{}/certificate.json", member["people"], member["boat"]);
        assert!(stored(&record)["trips"].as_u64() < member["trips"].as_u64());
    }
}

/// Solves one formula, and imports the answer unless it is a bean game's.
fn assert_solved_and_imported(sandbox: &Sandbox, member: &Value, file: &str) {
    let is_sat = member["expected"] == "sat";
    let run =
        sandbox.tool(&format!("cadical3 --strict --lrat {file} proof")).exits(if is_sat { 10 } else { 20 });
    sandbox.write("model", run.stdout);
    if member["people"].is_null() {
        return;
    }
    sandbox.sh("rm -rf kept");
    let answer = if is_sat { "model" } else { "proof" };
    sandbox.answer(&format!("import {file} {answer} --out kept")).has(json!({"people": member["people"]}));
    let kept = sandbox.answer("verify kept --strict");
    if is_sat {
        assert!(kept.get("trips").as_u64() >= member["trips"].as_u64());
    } else {
        kept.has(json!({"rechecked": true}));
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn the_family_is_in_the_competitions_form_and_as_its_index_says() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --family f");
    let members: Vec<Value> = serde_json::from_str(&sandbox.read("f/family.json")).unwrap();
    assert!(members.len() >= 40 && entries(&sandbox.path("f")).len() == members.len() + 1);
    sandbox.run_sparing("f", "export --family f").exits(2).says("--force");
    sandbox.write("unknown", "s UNKNOWN\n");
    let sample = stored("tests/formats/family-1.json");
    let keys = |member: &Value| member.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let (mut series, mut facts) = (BTreeSet::new(), BTreeMap::new());
    for member in &members {
        assert_eq!((keys(member), &member["format"]), (keys(&sample[0]), &sample[0]["format"]));
        let name = member["file"].as_str().unwrap();
        let file = format!("f/{name}");
        assert_eq!(
            member["sha256"],
            hex::encode(Sha256::digest(std::fs::read(sandbox.path(&file)).unwrap()))
        );
        let text = sandbox.sh(&format!("xz -dc {file} | grep -v '^c'")).exits(0).stdout;
        assert_eq!(
            json!(counts_in_competition_form(name, &text)),
            json!([member["variables"], member["clauses"]])
        );
        let hash = hex::encode(Sha256::digest(text));
        assert_known_as_said(member, &hash);
        facts.insert(name.trim_end_matches(".cnf.xz"), (hash, &member["expected"]));
        // The first of each series is the easiest.
        if series.insert(member["series"].as_str().unwrap()) && member["expected"] != "open" {
            assert_solved_and_imported(&sandbox, member, &file);
        } else if !member["people"].is_null() {
            sandbox.run(&format!("import {file} unknown")).exits(3).says("neither SAT nor UNSAT");
        }
    }
    for run in log() {
        let (hash, expected) = &facts[run.formula.as_str()];
        assert_eq!(hash, &run.sha256, "{} is not the formula that was timed", run.formula);
        assert!(
            run.answer == "capped" || **expected == "open" || **expected == run.answer,
            "{}",
            run.formula
        );
    }
}

#[test]
fn the_manual_lists_just_the_formulas_that_were_measured_in_the_competitions_range() {
    let log = log();
    let minisat = |formula: &str| log.iter().rfind(|run| run.formula == formula && run.solver == MINISAT);
    let solved =
        log.iter().filter(|run| run.solver == GOOD_SOLVER && run.answer != "capped" && run.seconds < 3600.0);
    let row = |good: &Logged| {
        let slow = minisat(&good.formula).filter(|run| run.seconds > 60.0)?;
        let above = if slow.answer == "capped" { "> " } else { "" };
        let (quick, slow) = (good.seconds, slow.seconds.floor());
        Some(format!("| `{}` | {} | {quick:.1} s | {above}{slow} s |", good.formula, good.answer))
    };
    let measured: BTreeSet<_> = solved.filter_map(row).collect();
    let page = std::fs::read_to_string(in_project("docs/family.md")).unwrap();
    let listed = page.lines().filter(|line| line.ends_with(" s |")).map(String::from);
    assert_eq!(listed.collect::<BTreeSet<_>>(), measured);
    assert!(page.contains(&format!("These {} were measured", measured.len())));
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn the_timing_script_logs_answers_and_caps_and_resumes() {
    let sandbox = Sandbox::with(&["benches"]);
    sandbox.answer("export --people 4 --trips 5 --out yes.cnf.xz");
    sandbox.answer("export --people 4 --trips 7 --out no.cnf");
    sandbox.script("busy", "while :; do :; done");
    for _ in 0..2 {
        sandbox.sh("benches/time-solver log 60 minisat yes.cnf.xz no.cnf").exits(0);
        sandbox.sh("benches/time-solver log 2 ./busy no.cnf").exits(0);
    }
    sandbox.sh("benches/time-solver log 60 false no.cnf").exits(1).says("before its cap");
    let log: Vec<Logged> =
        csv::Reader::from_path(sandbox.path("log")).unwrap().into_deserialize().map(Result::unwrap).collect();
    let answers: Vec<_> = log.iter().map(|run| (run.formula.as_str(), run.answer.as_str())).collect();
    assert_eq!(answers, [("yes", "sat"), ("no", "unsat"), ("no", "capped")]);
}

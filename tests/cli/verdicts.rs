//! A verdict says only what was checked, and of which instances.

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

/// Folders whose checksums are right and whose claims are false, but which hold nothing that could be checked.
const ONLY_RECORDED: [(&str, &str); 3] =
    [("pinned-proof-left-out", "restricted"), ("proof-left-out", "all"), ("idle-enumeration", "all")];

fn with_false_claims() -> Sandbox {
    let sandbox = Sandbox::with(&["tests/false-claims"]);
    sandbox.copy("tests/false-claims", ".");
    sandbox
}

#[track_caller]
fn claims_nothing(run: Run) -> Run {
    ["Verified", "Checked", "proved", "impossible", "yes"].into_iter().fold(run, Run::never_says)
}

#[test]
fn a_record_is_never_called_verified() {
    let sandbox = with_false_claims();
    for (folder, scope) in ONLY_RECORDED {
        for command in [
            "verify @",
            "verify @ --quiet",
            "verify @ @ --quiet",
            "verify @ --table",
            "merge @ --out m-@ --quiet",
        ] {
            claims_nothing(sandbox.run(&command.replace('@', folder)).exits(0)).says("not re-checked");
        }
        for flags in ["", "--quiet", "--table", folder] {
            claims_nothing(sandbox.run(&format!("verify {folder} --strict {flags}")).exits(3))
                .says("not re-checked");
        }
        let expected = json!({"rechecked": false, "optimal": false, "scope": scope});
        let merged = sandbox.answer(&format!("verify m-{folder}")).has(expected);
        assert_eq!(merged.stdout.contains("records a witness of 9 trips"), scope == "all");
        sandbox.run(&format!("verify {folder} --strict --json")).has(json!({"status": "undecided"}));
    }
}

#[test]
fn symmetry_breaking_against_an_unsorted_prefix_is_rejected() {
    let sandbox = with_false_claims();
    for command in ["verify @", "verify @ --quiet", "verify @ --table", "merge @ --out merged"] {
        claims_nothing(sandbox.run(&command.replace('@', "unsorted-prefix")).exits(1)).says("not sorted");
    }
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn a_resumed_proof_does_not_adopt_a_false_claim() {
    let sandbox = with_false_claims();
    for (folder, flags, code, reason) in [
        ("unsorted-prefix", "--people 6", 2, "another problem"),
        ("unsorted-prefix", "--people 6 --target 9", 2, "another problem"),
        ("pinned-proof-left-out", "--people 6 --target 9 --no-symmetry", 2, "another problem"),
        ("proof-left-out", "--people 5", 1, "the ledger is false"),
        ("proof-left-out", "--people 5 --target 7 --no-search --omit-proofs", 1, "the ledger is false"),
        ("idle-enumeration", "--people 5 --method enumerate", 1, "the ledger is false"),
        ("idle-enumeration", "--people 5 --method enumerate --target 5", 1, "the ledger is false"),
        ("idle-enumeration", "--audit 1", 1, "unit 0 is recorded with 1 nodes"),
    ] {
        claims_nothing(sandbox.run_sparing(folder, &format!("prove {flags} --out {folder}")).exits(code))
            .says(reason);
    }
}

#[test]
fn a_recorded_maximum_reads_as_one_in_the_first_line() {
    let sandbox = Sandbox::with(&["results/people-8-boat-2", "results/people-6-boat-2"]);
    let run = sandbox.run("verify results/people-8-boat-2 --quiet").exits(0);
    assert_eq!(
        run.stdout,
        "Witness verified: 81 trips. That nothing takes more is recorded, and was not re-checked.\n"
    );
    sandbox.run("verify results --strict").exits(3).says("1 of 2 pieces of evidence pass");
    sandbox.answer("verify results/people-6-boat-2 --strict").has(json!({"scope": "all", "rechecked": true}));
    sandbox.answer("verify results/people-6-boat-2/certificate.json --strict").has(json!({"scope": null}));
}

#[test]
fn only_a_run_that_did_every_unit_has_checked_the_bound() {
    for flags in ["--method enumerate", "--cubes 5 --omit-proofs"] {
        let (sandbox, prove) = (Sandbox::new(), format!("prove --people 6 {flags}"));
        sandbox.answer(&format!("{prove} --out whole")).has(json!({"rechecked": true}));
        sandbox.answer(&format!("{prove} --shard 1/2 --out half"));
        for folder in ["whole", "half"] {
            sandbox
                .run(&format!("{prove} --out {folder} --quiet"))
                .exits(0)
                .says("is recorded, and was not re-checked.");
        }
    }
}

#[test]
fn a_bound_under_a_puzzle_says_so() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let wolf = "solve --puzzle puzzles/wolf-goat-cabbage.toml";
    sandbox
        .answer(wolf)
        .has(json!({"upper_bound": 7, "scope": "restricted", "evidence": "solver", "rechecked": false}));
    sandbox.run(&format!("{wolf} --quiet")).says("the maximum under this puzzle's rules");
    sandbox.answer("solve --people 5 --forbid AB").has(json!({"scope": "restricted"}));
    sandbox.answer("solve --people 5").has(json!({"upper_bound": 9, "scope": "all"}));
}

#[test]
fn an_audit_draws_a_fresh_seed_and_says_what_it_cannot_show() {
    let sandbox = Sandbox::with(&["tests/formats/enumeration-1"]);
    let audit =
        |flags: &str| sandbox.answer(&format!("prove --audit 57 --out tests/formats/enumeration-1 {flags}"));
    let first = audit("").has(json!({"rechecked": false})).says("cannot show the bound").says("90.0%");
    assert_ne!(first.get("seed"), audit("").get("seed"));
    let seed = format!("--seed {}", first.get("seed"));
    audit(&seed).has(json!({"work": first.get("work")})).says(&seed).says("Whoever knew this seed");
}

#[test]
fn solve_quotes_the_stored_maxima_as_records() {
    let sandbox = Sandbox::with(&["results"]);
    for (people, boat) in itertools::iproduct!(3..=8, 2..=4) {
        let folder = format!("results/people-{people}-boat-{boat}");
        let most = sandbox.answer(&format!("verify {folder}")).has(json!({"optimal": true})).get("trips");
        let run = sandbox.answer(&format!("solve --from {folder}/certificate.json --target {most}"));
        run.has(json!({"recorded_maximum": most, "optimal": false})).says("which this run did not check");
    }
    sandbox.answer("solve --people 6 --no-search --target 9").never_says("meets the maximum");
}

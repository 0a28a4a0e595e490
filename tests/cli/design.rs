//! `design`: its puzzles score as it says, its proofs pass `verify`, and forged ones do not.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, signal, solvers, wait_until};

#[test]
fn the_known_maxima_are_found_and_proved_and_the_puzzle_scores_as_said() {
    let sandbox = Sandbox::new();
    for (people, rules, trips) in [(4, 2, 7), (5, 3, 11), (6, 4, 15)] {
        for solver in solvers() {
            let proved = json!({
                "trips": trips, "upper_bound": trips, "optimal": true, "evidence": "lrat", "rechecked": true, "scope": "restricted",
            });
            let flags = format!("--people {people} --rules {rules} --choose-rowers --solver {solver}");
            let run = sandbox
                .answer(&format!("design {flags} --out p.toml --proof proof --force"))
                .has(proved.clone());
            assert_eq!(run.get("rules"), sandbox.read("p.toml").matches("[[rule]]").count());
            sandbox.answer("score p.toml").has(json!({"trips": trips}));
            sandbox.answer("verify proof --strict").has(proved);
            sandbox
                .run("verify proof -q")
                .says(&format!("at most {rules} one-guardian rules and any choice of rowers"));
        }
    }
}

#[test]
fn the_named_puzzles_take_the_trips_of_their_designs() {
    let sandbox = Sandbox::with(&["puzzles", "results"]);
    for (name, people, rules) in
        [("travelling-circus", 5, 3), ("film-on-location", 7, 5), ("wedding-party", 8, 6)]
    {
        let stored = sandbox.answer(&format!("score results/design/people-{people}-rules-{rules}-rowers"));
        sandbox
            .answer(&format!("score puzzles/{name}.toml"))
            .has(json!({"hex": stored.get("hex"), "trips": stored.get("trips")}));
    }
}

#[test]
fn a_seed_names_one_puzzle_on_any_number_of_threads() {
    let design = |threads| {
        Sandbox::new()
            .answer(&format!("design --people 6 --rules 3 --seed 7 --threads {threads}"))
            .get("puzzle")
    };
    assert_eq!(design(1), design(3));
}

#[test]
fn a_target_gets_the_fewest_rules_or_is_out_of_reach() {
    let sandbox = Sandbox::new();
    let fewest = json!({"trips": 11, "rules": 3, "optimal": true, "reached": true, "upper_bound": null});
    let run =
        sandbox.answer("design --people 5 --choose-rowers --target 10 --proof fewest").has(fewest.clone());
    assert_eq!(
        (&run.get("restricted")["design"]["rules"], &run.get("restricted")["refuted"]),
        (&json!(2), &json!(11))
    );
    sandbox.answer("verify fewest").has(fewest);
    sandbox
        .answer("design --people 5 --target 7")
        .has(json!({"rules": 0, "optimal": true, "evidence": null}));
    for target in [13, u32::MAX] {
        let missed = json!({"reached": false, "optimal": false, "refuted": target, "rechecked": true});
        sandbox.answer(&format!("design --people 5 --choose-rowers --target {target}")).has(missed);
    }
}

#[test]
fn a_unique_solution_is_one_plan_and_its_reverse() {
    let sandbox = Sandbox::new();
    sandbox
        .answer("design --people 5 --rules 3 --choose-rowers --unique --out p.json")
        .has(json!({"optimal": true}));
    sandbox.answer("score p.json").has(json!({"plans": "2"}));
    sandbox
        .answer("design --people 5 --rules 0 --unique --out none.toml")
        .has(json!({"trips": null, "refuted": 1}));
    assert!(!sandbox.path("none.toml").exists());
}

#[test]
fn a_given_puzzle_is_kept() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let given = "title = 'Ferry'\npeople = ['Ann', 'Bob', 'Fox', 'Hen', 'Corn']\nrowers = ['Ann', 'Bob']\n\
        [[rule]]\nname = 'Supper'\ntogether = ['Fox', 'Hen']\nunless = ['Ann']";
    sandbox.write("given.toml", given);
    let run = sandbox.answer(
        "design --puzzle given.toml --rules 2 --forms one-guardian,boat-pair --out p.toml --proof proof",
    );
    assert!(["Ferry", "Supper"].iter().all(|kept| sandbox.read("p.toml").contains(kept)));
    sandbox.answer("score p.toml").has(json!({"trips": run.get("trips")}));
    run.has(json!({"rowers": ["Ann", "Bob"], "optimal": true}));
    sandbox
        .run("verify proof")
        .exits(0)
        .says("with this puzzle's rules and at most 2 one-guardian or boat-pair rules");
    let blocked = "design --puzzle puzzles/wolf-goat-cabbage.toml --boat 1 --rules 2 --proof blocked";
    sandbox.answer(blocked).has(json!({"trips": null, "refuted": 1, "optimal": false}));
    sandbox.run("verify blocked").exits(0).says("has a crossing, by a checked LRAT proof");
    sandbox.run("design --puzzle puzzles/island.toml --rules 1").exits(2).says("`island`");
}

#[test]
fn no_wider_claim_passes_with_the_proof_of_a_narrower_one() {
    let sandbox = Sandbox::new();
    sandbox.answer("design --people 5 --rules 2 --out p.toml --proof true");
    sandbox.answer("design --people 5 --rules 3 --choose-rowers --proof harder");
    let forgeries: [(&str, Value); 8] = [
        ("/refuted/rules", json!(3)),
        ("/refuted/trips", json!(7)),
        ("/refuted/horizon", json!(1)),
        ("/refuted/horizon", json!(u64::MAX)),
        ("/space/choose_rowers", json!(true)),
        ("/space/forms", json!(["one-guardian", "boat-pair"])),
        ("/space/puzzle/boat", json!(3)),
        ("/space/unique", json!(true)),
    ];
    for (key, value) in forgeries {
        sandbox.copy("true", "forged");
        sandbox.alter("true/design.json", "forged/design.json", |design| {
            *design.pointer_mut(key).unwrap() = value
        });
        sandbox.run("verify forged").exits(1).never_says("Verified");
    }
    // More rules in the space leave the bound as it was, so the puzzle is no longer known to be the hardest.
    sandbox.alter("true/design.json", "forged/design.json", |design| design["space"]["rules"] = json!(3));
    sandbox.answer("verify forged").has(json!({"optimal": false, "upper_bound": null}));
    for (file, reason) in [("certificate.json", "could choose"), ("formula.lrat.gz", "the proof fails")] {
        sandbox.copy("true", "forged");
        sandbox.copy(&format!("harder/{file}"), &format!("forged/{file}"));
        sandbox.run("verify forged").exits(1).says(reason);
    }
    for file in ["certificate.json", "formula.lrat.gz", "design.json"] {
        sandbox.copy("true", "forged");
        std::fs::remove_file(sandbox.path(&format!("forged/{file}"))).unwrap();
        sandbox.run("verify forged").exits(1).says("missing");
    }
    sandbox.replace("true/design.json", "design-1", "design-9");
    sandbox.run("verify true").exits(2).says("upgrade");
}

#[test]
fn a_proof_that_is_left_out_is_only_a_record() {
    let sandbox = Sandbox::new();
    sandbox.answer("design --people 5 --rules 2 --proof proof");
    sandbox
        .answer("design --people 5 --rules 2 --proof proof --omit-proofs --force")
        .has(json!({"rechecked": true}));
    assert!(!sandbox.path("proof/formula.lrat.gz").exists());
    sandbox.answer("verify proof").has(json!({"rechecked": false}));
    sandbox.run("verify proof --strict").exits(3).says("was not re-checked").never_says("Verified");
}

#[test]
fn a_limit_keeps_the_best_so_far_and_replaces_no_proof() {
    let sandbox = Sandbox::new();
    let open = json!({"optimal": false, "upper_bound": null, "evidence": null});
    let run =
        sandbox.answer("design --people 12 --rules 9 --time 0.3 --out p.toml --proof best").has(open.clone());
    sandbox.answer("score p.toml").has(json!({"trips": run.get("trips")}));
    sandbox.answer("verify best").has(open);
    sandbox.run("design --people 9 --target 99 --time 0").exits(3).says("Undecided");
    sandbox.answer("design --people 4 --rules 2 --proof proof");
    sandbox
        .run_sparing("proof", "design --people 9 --rules 9 --time 0 --proof proof --force")
        .exits(0)
        .says("left as it was");

    let child = sandbox
        .tripbound("design --people 9 --rules 9 --no-search --out q.toml --proof proof --force")
        .spawn()
        .unwrap();
    let before = sandbox.read("proof/design.json");
    let is_draft = |entry: &std::path::PathBuf| entry.read_dir().is_ok_and(|inside| inside.count() > 1);
    wait_until(|| crate::sandbox::entries(&sandbox.path("proof")).iter().any(is_draft));
    signal(&child, "INT");
    assert!(child.wait_with_output().unwrap().status.success());
    sandbox.answer("score q.toml");
    assert_eq!((sandbox.read("proof/design.json"), sandbox.snapshot("proof").len()), (before, 4));
}

#[test]
fn a_refused_run_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.answer("design --people 4 --rules 2 --out p.toml --proof proof");
    sandbox.answer("prove --people 4 --out river");
    for (flags, reason) in [
        ("--people 4 --rules 1 --out p.toml --proof new", "--force"),
        ("--people 4 --rules 1 --out new.toml --proof proof", "--force"),
        ("--people 4 --rules 1 --proof river --force", "not a design's"),
        ("--people 4 --rules 1 --proof p.toml --force", "is a file"),
        ("--people 4 --rules 1 --proof proof --out proof/design.json --force", "another name"),
        ("--people 13 --rules 1 --out p.toml --proof proof --force", "1 to 12"),
        ("--people 4 --rules 9999 --out p.toml --proof proof --force", "past the limit"),
        ("--people 4 --boat 0 --rules 1 --out p.toml --proof new --force", "seat"),
        ("--people 12 --rules 5 --target 31 --dimacs new.cnf", "10 million"),
        ("--people 4", "--rules"),
    ] {
        sandbox.run_sparing(".", &format!("design {flags}")).exits(2).says(reason);
    }
    sandbox.run_sparing("proof", "prove --people 4 --out proof").exits(2);
}

#[test]
fn an_outside_solver_gives_its_word_or_is_caught_lying() {
    let sandbox = Sandbox::new();
    sandbox.script("no", "echo 's UNSATISFIABLE'; [ -z \"$2\" ] || echo '999999 0 1 0' >\"$2\"; exit 20");
    let design = "design --people 4 --rules 2 --proof proof --solver";
    let run = sandbox
        .answer(&format!("{design} './no {{cnf}}'"))
        .has(json!({"evidence": "solver", "rechecked": false}));
    run.never_says("checked LRAT");
    sandbox.answer("verify proof").has(json!({"optimal": false, "evidence": null}));
    sandbox.run_sparing("proof", &format!("{design} './no {{cnf}} {{proof}}' --force")).exits(1);
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn another_solver_agrees_on_the_exported_formula() {
    let sandbox = Sandbox::new();
    for (trips, verdict) in [(13, "\nUNSATISFIABLE"), (11, "\nSATISFIABLE")] {
        sandbox.answer(&format!(
            "design --people 5 --rules 3 --choose-rowers --target {trips} --dimacs f.cnf --force"
        ));
        sandbox.tool("minisat f.cnf model").says(verdict);
    }
    sandbox.answer("import f.cnf model --out c.json").has(json!({"trips": 11, "rules": 3, "optimal": false}));
    sandbox.answer("verify c.json").has(json!({"trips": 11}));
    // With too few layers a model is true, and shows nothing.
    sandbox.answer("design --people 5 --rules 3 --target 13 --horizon 2 --dimacs short.cnf");
    sandbox.tool("minisat short.cnf model").exits(10);
    sandbox.run("import short.cnf model").exits(3).says("--horizon");
}

#[test]
fn a_solvers_word_replaces_no_checked_proof() {
    let sandbox = Sandbox::new();
    sandbox.script("no", "echo 's UNSATISFIABLE'");
    for question in ["--target 7", "--rules 2", "--rules 2 --target 99"] {
        let design = format!("design --people 4 --choose-rowers {question} --proof proof --force");
        sandbox.answer(&design).has(json!({"rechecked": true}));
        sandbox
            .run_sparing("proof", &format!("{design} --solver './no {{cnf}}'"))
            .exits(0)
            .says("left as it was");
    }
}

#[test]
#[cfg(unix)]
fn the_puzzle_is_written_and_printed_whatever_becomes_of_its_proof() {
    let sandbox = Sandbox::new();
    sandbox.script("false-model", "echo 's SATISFIABLE'; echo 'v 1 2 3 4 5 6 7 8 9 0'");
    sandbox.script("no-proof", "echo 's UNSATISFIABLE'");
    let design = "tripbound design --people 5 --rules 3 --choose-rowers --out p.toml";
    for (line, code, reason) in [
        (format!("ulimit -f 20; {design} --proof proof"), 2, "limits the size of a file"),
        (format!("{design} --solver './false-model {{cnf}}'"), 1, "model is false"),
        (format!("{design} --solver './no-proof {{cnf}} {{proof}}'"), 1, "wrote no proof"),
    ] {
        let line = format!("rm -rf p.toml proof; {line}");
        sandbox.sh(&line).exits(code).says(reason).says("11 trips").says("may not be");
        sandbox.answer("score p.toml").has(json!({"trips": 11}));
        let run = sandbox.sh(&format!("{line} --json")).has(json!({"trips": 11, "optimal": false}));
        assert!(run.get(if code == 1 { "reason" } else { "error" }).as_str().unwrap().contains(reason));
    }
    // A proof that is not kept needs a file only if it is large.
    sandbox.sh(&format!("rm p.toml; ulimit -f 20; {design} --json")).has(json!({"optimal": true}));
    let large = "rm p.toml; ulimit -f 20; tripbound design --people 7 --rules 4 --out p.toml";
    sandbox.sh(large).exits(2).says("limits the size of a file").says("11 trips");
    sandbox.answer("score p.toml").has(json!({"people": 7, "trips": 11}));
    // Nor does a puzzle that cannot be written go unprinted.
    sandbox.sh(&format!("rm p.toml; ulimit -f 0; {design}")).exits(2).says("11 trips");
}

#[test]
fn a_bound_with_no_puzzle_is_never_said_without_its_scope() {
    let sandbox = Sandbox::new();
    let claim = "For 5 people and a boat for 2: no instance with at most 3 one-guardian rules and a unique solution \
        takes 13 trips or more, by a checked LRAT proof.\n";
    let run = sandbox.run("design --people 5 --rules 3 --unique --no-search --target 13 --proof proof -q");
    assert_eq!(run.exits(0).stdout, claim);
    assert_eq!(sandbox.run("verify proof -q").exits(0).stdout, format!("Verified. {claim}"));
}

#[test]
fn only_the_people_named_are_guardians() {
    let sandbox = Sandbox::new();
    sandbox.write("cast.toml", "people = ['Fox', 'Hen', 'Corn', 'Cake', 'Old Ann']");
    let run =
        sandbox.answer("design --puzzle cast.toml --rules 3 --choose-rowers --guardians 'old ann' --proof d");
    let rules = run.get("puzzle")["rule"].as_array().unwrap().clone();
    assert!(!rules.is_empty() && rules.iter().all(|rule| rule["unless"] == json!(["Old Ann"])), "{rules:?}");
    assert_eq!(run.get("restricted")["design"]["guardians"], json!(["Old Ann"]));
    sandbox.answer("verify d --strict").has(json!({"optimal": true}));
    sandbox.run("verify d").says("no guardian but Old Ann");
    // Its proof is not one for all guardians.
    sandbox.alter("d/design.json", "d/design.json", |design| {
        design["space"].as_object_mut().unwrap().remove("guardians");
        design["format"] = json!("tripbound-design/1");
        design["refuted"]["encoding"] = json!("design-1");
    });
    sandbox.run("verify d").exits(1).says("not that of its claim");
    for names in ["Wolf", "''"] {
        sandbox
            .run(&format!("design --puzzle cast.toml --rules 1 --guardians {names}"))
            .exits(2)
            .says("--guardians");
    }
}

#[test]
fn an_imported_proof_closes_a_design_that_was_open() {
    let sandbox = Sandbox::with(&["results/design/people-4-rules-2"]);
    sandbox.answer("export --proof results/design/people-4-rules-2 --out text");
    let import = "import text/formula.cnf text/formula.lrat --out";
    sandbox.answer(&format!("{import} alone")).has(json!({"trips": null, "refuted": 7, "rechecked": true}));
    sandbox.answer("verify alone --strict").has(json!({"upper_bound": 5, "scope": "restricted"}));
    sandbox.answer("design --people 4 --rules 2 --time 0 --proof open").has(json!({"optimal": false}));
    sandbox.answer(&format!("{import} open"));
    sandbox.answer("verify open --strict").has(json!({"trips": 5, "optimal": true}));
    sandbox.answer("design --people 4 --rules 1 --proof other");
    for folder in ["open", "other"] {
        sandbox.run_sparing(".", &format!("{import} {folder}")).exits(2).says("--force");
    }
    sandbox.replace("text/formula.cnf", "\"trips\":7", "\"trips\":5");
    sandbox.run(&format!("{import} forged")).exits(2).says("not the formula that its header describes");
    sandbox.answer("design --people 4 --rules 2 --target 5 --dimacs true.cnf");
    sandbox.run("import true.cnf text/formula.lrat").exits(1).says("the proof fails");
    sandbox.write("model", "v 1 2 3 0");
    sandbox.run("import true.cnf model").exits(1).says("the model is false");
}

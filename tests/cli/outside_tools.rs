//! Round trips through other people's solvers and checkers.

use std::io::Read;

use serde_json::json;

use crate::sandbox::{PUBLISHED_19, Run, Sandbox, entries, in_project, solvers};

impl Sandbox {
    /// Runs a tool from `target/tools/bin`, where `.ci/install-tools` puts it, or else from the path.
    pub fn tool(&self, line: &str) -> Run {
        let (name, arguments) = line.split_once(' ').unwrap();
        let installed = in_project("target/tools/bin").join(name);
        let output =
            self.command(if installed.exists() { installed } else { name.into() }, arguments).output();
        Run::of(
            line,
            output.unwrap_or_else(|error| panic!("{name} is needed ({error}); run .ci/install-tools")),
        )
    }

    /// A line of `sh`, with the installed tools on the path.
    pub fn with_tools(&self, line: &str) -> Run {
        let tools = in_project("target/tools/bin");
        self.sh(&format!("PATH={}:$PATH; {line}", shlex::try_quote(tools.to_str().unwrap()).unwrap()))
    }

    /// Has CaDiCaL refute `stem.cnf`, and converts its proof to `stem.lrat`.
    pub fn refute_outside(&self, stem: &str) {
        self.tool(&format!("cadical -q {stem}.cnf {stem}.drat")).exits(20);
        self.tool(&format!("drat-trim {stem}.cnf {stem}.drat -L {stem}.lrat")).says("s VERIFIED");
    }

    pub fn gunzip(&self, name: &str) -> Vec<u8> {
        let (file, mut bytes) = (std::fs::File::open(self.path(name)).unwrap(), Vec::new());
        flate2::read::GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
        bytes
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn models_from_cadical_and_minisat_become_certificates() {
    let sandbox = Sandbox::new();
    for (flags, trips) in [("--people 6 --trips 19", 19), ("--people 5 --trips 8 --encoding plain", 9)] {
        sandbox.answer(&format!("export {flags} --out f.cnf --force"));
        sandbox.write("cadical.out", sandbox.tool("cadical f.cnf").exits(10).stdout);
        sandbox.tool("minisat f.cnf minisat.out").exits(10);
        for answer in ["cadical.out", "minisat.out"] {
            sandbox.answer(&format!("import f.cnf {answer} --out c.json --force"));
            sandbox.answer("verify c.json").has(json!({"trips": trips}));
        }
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn their_unsat_counts_only_with_a_proof() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 6 --trips 21 --out f.cnf");
    sandbox.write("cadical.out", sandbox.tool("cadical f.cnf 'my proof.drat'").exits(20).stdout);
    sandbox.tool("cadical --no-binary f.cnf text.drat").exits(20);
    sandbox.tool("minisat f.cnf minisat.out").exits(20);
    for answer in ["cadical.out", "minisat.out"] {
        let run = sandbox.run(&format!("import f.cnf {answer} --out p --json"));
        run.exits(3).has(json!({"upper_bound": null})).says("unchecked claim");
    }
    assert!(!sandbox.path("p").exists());
    for (drat, lrat) in [("'my proof.drat'", "'my proof.lrat'"), ("text.drat", "text.lrat")] {
        let advice = sandbox.sh(&format!("PATH=${{PATH%%:*}} tripbound import f.cnf {drat}")).exits(3).stdout;
        sandbox.tool(advice.split('`').nth(1).unwrap()).says("s VERIFIED");
        sandbox.answer(&format!("import f.cnf {lrat} --out p --force"));
        sandbox.answer("verify p").has(json!({"upper_bound": 19, "evidence": "lrat", "rechecked": true}));
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn their_answers_to_cubes_are_assembled_into_one_proof() {
    let sandbox = Sandbox::new();
    let cubes = sandbox.answer("export --people 6 --trips 21 --cubes 4 --split --out cubes").get("cubes");
    for cube in 1..=cubes.as_u64().unwrap() {
        sandbox.run("verify p").exits(if cube == 1 { 2 } else { 1 });
        let stem = format!("cubes/cube-{cube:05}");
        sandbox.refute_outside(&stem);
        sandbox.run(&format!("import {stem}.cnf {stem}.lrat --out p")).exits(if cubes == cube {
            0
        } else {
            3
        });
    }
    sandbox.answer("import cubes/manifest.json cubes --out at-once");
    for folder in ["p", "at-once"] {
        sandbox.answer(&format!("verify {folder}")).has(json!({"upper_bound": 19, "rechecked": true}));
    }
    sandbox.answer("export --people 6 --trips 21 --cubes 4 --out all.icnf");
    sandbox.write("all.out", sandbox.tool("cadical all.icnf").exits(20).stdout);
    sandbox.run("import all.icnf all.out").exits(3);
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn a_restricted_refutation_never_becomes_a_global_bound() {
    let sandbox = Sandbox::with(&["puzzles"]);
    // Each asks for no more than 6 people can reach.
    for restriction in [
        "--pin 00000000 --trips 11",
        "--from 00000000 --prefix 6 --trips 19",
        "--puzzle puzzles/missionaries.toml --trips 13",
        "--design puzzles/missionaries.toml --trips 19",
    ] {
        sandbox.answer(&format!("export {restriction} --out f.cnf --force"));
        sandbox.refute_outside("f");
        for command in ["import f.cnf f.lrat --out p --force", "verify p", "merge p --out merged --force"] {
            let expected = json!({"upper_bound": null, "refuted": null, "optimal": false});
            sandbox.answer(command).has(expected).says("no bound on other instances");
        }
        crate::proofs::forge(&sandbox, "p", |header, _| {
            let question = header["claim"]["question"].as_object_mut().unwrap();
            question.retain(|key, _| !["pin", "prefix", "puzzle"].contains(&key.as_str()));
        });
        sandbox.run("verify p").exits(1).says("not those of its claim");
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn lrat_trim_accepts_our_proofs() {
    let sandbox = Sandbox::new();
    for (flags, solver) in itertools::iproduct!(
        [("--people 6", 21, "--cubes 4"), ("--people 5", 11, "--encoding plain --cubes 0")],
        solvers()
    ) {
        let (size, trips, formula) = flags;
        let folder = format!("{solver}-{trips}");
        sandbox.answer(&format!("prove {size} {formula} --solver {solver} --out {folder}"));
        sandbox.answer(&format!("export --proof {folder} --out {folder}-text"));
        let files = entries(&sandbox.path(&format!("{folder}-text")));
        assert!(files.len() >= 3);
        for cnf in files.iter().filter(|path| path.extension().unwrap() == "cnf") {
            let stem = cnf.file_stem().unwrap().display();
            sandbox.write("binary.lrat", sandbox.gunzip(&format!("{folder}/{stem}.lrat.gz")));
            for proof in ["binary.lrat".into(), format!("{folder}-text/{stem}.lrat")] {
                sandbox.tool(&format!("lrat-trim {folder}-text/{stem}.cnf {proof}")).says("s VERIFIED");
            }
        }
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn cadical_settles_the_bean_formulas_as_their_comments_say() {
    let sandbox = Sandbox::new();
    for (formula, (question, code)) in
        itertools::iproduct!(["moves", "firings"], [("exists", 10), ("rival", 20)])
    {
        sandbox.answer(&format!(
            "beans --piles '2 3' --formula {formula} --question {question} --dimacs b.cnf --force"
        ));
        sandbox.tool("cadical -q b.cnf").exits(code);
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn a_warm_start_is_renamed_before_it_meets_symmetry_breaking() {
    let sandbox = Sandbox::new();
    sandbox.answer(&format!("export --from {PUBLISHED_19} --prefix 9 --trips 19 --out f.cnf"));
    sandbox.write("answer", sandbox.tool("cadical f.cnf").exits(10).stdout);
    sandbox.answer("import f.cnf answer").has(json!({"trips": 19}));
}

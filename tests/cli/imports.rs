//! `import` of proofs and models as pipelines and solvers really leave them.

use itertools::Itertools;
use serde_json::json;

use crate::sandbox::{Sandbox, entries, in_project};

/// With `11.cnf`, and its proof as `binary.lrat` and `text.lrat`.
fn refuted() -> Sandbox {
    let sandbox = Sandbox::with(&["results/people-5-boat-2"]);
    sandbox.answer("export --people 5 --trips 11 --out 11.cnf");
    let binary = sandbox.gunzip("results/people-5-boat-2/formula.lrat.gz");
    sandbox.write("text.lrat", as_text(&binary));
    sandbox.write("binary.lrat", binary);
    sandbox
}

fn as_text(binary: &[u8]) -> String {
    let numbers = |bytes: &[u8]| {
        let codes = bytes.split_inclusive(|&byte| byte < 128);
        let codes =
            codes.map(|code| code.iter().rev().fold(0i64, |value, &byte| value << 7 | i64::from(byte & 127)));
        codes.map(|code| if code % 2 == 1 { -(code / 2) } else { code / 2 }).join(" ")
    };
    let (mut pieces, mut text) = (binary.split_inclusive(|&byte| byte == 0), String::new());
    while let Some([tag, rest @ ..]) = pieces.next() {
        text += &match tag {
            b'd' => format!("1 d {}\n", numbers(rest)),
            _ => format!("{} {}\n", numbers(rest), numbers(pieces.next().unwrap())),
        };
    }
    text
}

#[track_caller]
fn assert_stored(sandbox: &Sandbox, line: &str) {
    sandbox.sh(&format!("rm -rf p; {line} --out p")).exits(0).says("by a checked LRAT proof");
    sandbox.answer("verify p --strict").has(json!({"upper_bound": 9}));
    assert!(entries(&sandbox.path("tmp")).is_empty());
}

#[test]
#[cfg(unix)]
fn either_file_may_come_through_a_pipe() {
    let sandbox = refuted();
    sandbox.answer("export --people 5 --trips 11 --out 11.cnf.xz");
    sandbox.sh("mkfifo first second").exits(0);
    for line in [
        "cat text.lrat | tripbound import 11.cnf /dev/stdin",
        "cat binary.lrat | tripbound import 11.cnf -",
        "tripbound import 11.cnf - < results/people-5-boat-2/formula.lrat.gz",
        "cat 11.cnf.xz | tripbound import - text.lrat",
        "(cat 11.cnf > first; cat binary.lrat > second) & tripbound import first second",
    ] {
        assert_stored(&sandbox, line);
    }
    sandbox.run("import - -").exits(2).says("its own file or pipe");
}

#[test]
fn an_export_is_compressed_as_its_name_says() {
    let sandbox = refuted();
    for (extension, magic) in
        [("gz", &b"\x1f\x8b"[..]), ("XZ", b"\xfd7zXZ"), ("zst", b"\x28\xb5\x2f\xfd"), ("bz2", b"BZh")]
    {
        sandbox.answer(&format!("export --people 5 --trips 11 --out f.cnf.{extension}"));
        assert!(std::fs::read(sandbox.path(&format!("f.cnf.{extension}"))).unwrap().starts_with(magic));
        sandbox.answer(&format!("import f.cnf.{extension} text.lrat")).says("Nothing was saved");
    }
}

#[test]
#[ignore = "needs .ci/install-tools"]
fn compressed_files_pass_to_and_from_the_usual_programs() {
    let sandbox = refuted();
    for (program, extension) in
        [("gzip", "gz"), ("xz", "xz"), ("zstd", "zst"), ("pzstd", "zst"), ("bzip2", "bz2")]
    {
        sandbox.answer(&format!("export --people 5 --trips 11 --out f.{extension} --force"));
        sandbox.sh(&format!("{program} -dc f.{extension} | cmp - 11.cnf")).exits(0);
        // Two streams in a row are one file.
        let pack =
            format!("(head -c 999 text.lrat | {program} -c; tail -c +1000 text.lrat | {program} -c) > proof");
        assert_stored(&sandbox, &format!("{pack}; tripbound import 11.cnf proof"));
        sandbox.sh("head -c 2000 proof > cut; tripbound import 11.cnf cut").exits(1).says("cut");
    }
}

#[test]
#[cfg(unix)]
fn a_solvers_own_lines_do_not_spoil_its_proof() {
    let sandbox = refuted();
    sandbox.write("comment", format!("c {}\n\nc more\n", "x".repeat(70_000)));
    sandbox.write("status", "s UNSATISFIABLE\nc exit 20\n");
    for (parts, proof) in
        itertools::iproduct!(["@ status", "comment @", "comment status @"], ["text.lrat", "binary.lrat"])
    {
        assert_stored(
            &sandbox,
            &format!("cat {} > whole; tripbound import 11.cnf whole", parts.replace('@', proof)),
        );
    }
    for end in ["\r\n", "\r"] {
        sandbox.write(
            "saved",
            format!("\u{feff}a proof of 11{end}{}", sandbox.read("text.lrat").replace('\n', end)),
        );
        assert_stored(&sandbox, "tripbound import 11.cnf saved");
    }
}

#[test]
fn other_formats_of_proof_are_named() {
    let sandbox = refuted();
    for (content, name, way) in [
        (&b"o 1 -16 0\no 2 18 0\n"[..], "FRAT", "frat-rs elab proof 11.cnf proof.lrat"),
        (b"o\x02\x21\0o\x04\x24\0", "FRAT", "frat-rs elab"),
        (b"pseudo-Boolean proof version 2.0\nf 2 ;\n", "VeriPB", "cadical --lrat"),
    ] {
        sandbox.write("proof", content);
        sandbox.run("import 11.cnf proof").exits(3).says(name).says(way);
    }
}

#[test]
fn a_format_that_is_not_read_is_never_said_to_fail() {
    let sandbox = Sandbox::with(&["tests/solvers"]);
    let sample = |name: &str| std::fs::read(sandbox.path("tests/solvers").join(name)).unwrap();
    for (content, cause, remedy) in [
        (sample("three-cadical-1.7.lrat"), "CaDiCaL 1.7", "--no-binary"),
        (sample("three.lrat.lzma"), "lzma", "xz --format=lzma -d"),
        (sample("three-long-window.lrat.zst"), "window", "zstd -d --long=31"),
        (sample("three.cnf"), "a formula", "the solver's output"),
        (b"i -4 0\ni -6 0\nd -6 -4 0\nq 0\nl 0\n".into(), "IDRUP", "--lrat"),
        (b"p lidrup\ni 1 -4 0\nd 3 0\n".into(), "LIDRUP", "--lrat"),
        (b"i\x02\x09\0i\x04\x0d\0".into(), "IDRUP", "--lrat"),
        (b"1 -4 0 0\n2 -6 0 0\n471 0 1 2 0\n".into(), "TraceCheck", "LRAT or DRAT"),
        (b"471 4 5 4 -6 0 0\n472 0 1 0\n".into(), "LPR", "LRAT or DRAT"),
        (b"\x04\x22\x4d\x18\x64\x40".into(), "lz4", "lz4 -d"),
        (b"\x7f\x01\0\n0\n".into(), "no format that is read", "give LRAT"),
    ] {
        sandbox.write("proof", content);
        let run = sandbox.run("import tests/solvers/three.cnf proof").exits(2).says(cause).says(remedy);
        run.never_says("fails").never_says("damaged");
    }
}

#[test]
fn glucose_and_maxsat_solvers_give_models() {
    let sandbox = Sandbox::with(&["tests/solvers"]);
    let [glucose, maxsat] =
        ["literals-only", "maxsat"].map(|name| sandbox.read(&format!("tests/solvers/four-{name}.model")));
    let literals = || glucose.split_whitespace().filter(|&word| word != "0");
    let digits: String = literals().map(|literal| if literal.starts_with('-') { '0' } else { '1' }).collect();
    let costly = format!("o 9\nv {}\n", "1".repeat(digits.len()));
    for answer in [
        glucose.clone(),
        literals().join("\r\n"),
        maxsat.clone(),
        format!("o 0\ns OPTIMUM FOUND\nv {digits}\n"),
        format!("{costly}{maxsat}"),
    ] {
        sandbox.write("answer", answer);
        sandbox.answer("import tests/solvers/four.cnf answer").has(json!({"trips": 5}));
    }
    // A model with a cost is not claimed to be true, so it is no lie.
    for (status, meaning) in [("OPTIMUM FOUND", "unchecked claim"), ("UNKNOWN", "undecided")] {
        sandbox.write("answer", format!("{costly}s {status}\n"));
        sandbox.run("import tests/solvers/four.cnf answer").exits(3).says(meaning);
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_answered_from_a_file_whose_checksum_is_wrong() {
    let sandbox = refuted();
    sandbox.copy(in_project("tests/solvers/wrong-checksum.jsonl.zst").to_str().unwrap(), "batch.zst");
    // The checksum of gzip starts 8 bytes before the end.
    let spoil = |name: &str| {
        let mut bytes = std::fs::read(sandbox.path(name)).unwrap();
        *bytes.iter_mut().nth_back(7).unwrap() ^= 1;
        sandbox.write(name, bytes);
    };
    sandbox.write("batch", "{\"puzzle\": {\"people\": 3}}\n".repeat(9000));
    sandbox.sh("gzip batch text.lrat").exits(0);
    ["batch.gz", "text.lrat.gz"].into_iter().for_each(spoil);
    for line in ["tripbound score --batch @", "cat @ | tripbound score --batch -"] {
        for file in ["batch.zst", "batch.gz"] {
            assert_eq!(sandbox.sh(&line.replace('@', file)).exits(2).says("damaged").stdout, "");
        }
    }
    sandbox.run("import 11.cnf text.lrat.gz").exits(1).says("text.lrat.gz: the file is damaged");
}

#[test]
fn a_stored_proof_is_exported_as_text() {
    let sandbox = refuted();
    sandbox
        .answer("export --proof results/people-5-boat-2 --out five")
        .has(json!({"formulas": 1, "proofs": 1}));
    // A deletion's own number is free.
    let steps = |name| {
        let text = sandbox.read(name);
        text.lines().map(|line| line.split_once(" d ").map_or(line, |(_, ids)| ids).to_owned()).collect_vec()
    };
    let (exported, decoded) = (steps("five/formula.lrat"), steps("text.lrat"));
    assert!(exported.len() > 100 && decoded.starts_with(&exported));
    sandbox.answer("import five five").has(json!({"upper_bound": 9, "rechecked": true}));
    sandbox.answer("prove --people 4 --omit-proofs --out recorded");
    sandbox.run_sparing(".", "export --proof recorded --out none").exits(2).says("keeps no LRAT proof");
}

/// The `v` line of the instance with this hex, for 6 people.
fn model(hex: u32) -> String {
    format!(
        "v {} 0\n",
        (1..=32).map(|variable| if hex >> (variable - 1) & 1 == 1 { variable } else { -variable }).join(" ")
    )
}

#[test]
fn the_best_of_several_models_counts() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 6 --trips 9 --no-symmetry --out f.cnf");
    let (short, long) = (model(0), model(0x2d7a_dbe9));
    for answer in [
        format!("c Answer: 1\n{short}c Answer: 2\n{long}c Answer: 3\n{short}s SATISFIABLE\n"),
        format!("s SATISFIABLE\n{long}s SATISFIABLE\n{short}s UNSATISFIABLE\n"),
        format!("{short}{long}v 1 2 32"),
    ] {
        sandbox.write("answer", answer);
        sandbox.answer("import f.cnf answer").has(json!({"trips": 19}));
    }
    sandbox.write("answer", format!("{long}{}s SATISFIABLE\n", model(u32::MAX)));
    sandbox.run("import f.cnf answer").exits(1).says("the model is false");
}

#[test]
fn one_bad_proof_in_a_folder_loses_no_other() {
    let sandbox = Sandbox::with(&["results/people-6-boat-2"]);
    sandbox.answer("export --people 6 --trips 21 --cubes 4 --split --out cubes");
    sandbox.copy("results/people-6-boat-2", "answers");
    let whole = sandbox.gunzip("answers/cube-00003.lrat.gz");
    std::fs::remove_file(sandbox.path("answers/cube-00003.lrat.gz")).unwrap();
    sandbox.write("answers/cube-00003.lrat", &whole[..whole.len() / 2]);
    let run = sandbox.run("import cubes answers --out p --json").exits(3);
    run.has(json!({"missing": [3], "bad": ["answers/cube-00003.lrat"]}));
    sandbox.write("mended.lrat", whole);
    sandbox
        .answer("import cubes/cube-00003.cnf mended.lrat --out p")
        .has(json!({"upper_bound": 19, "rechecked": true}));

    // Nor does it hide a model.
    sandbox.answer("export --people 6 --trips 9 --cubes 1 --split --out easy");
    sandbox.write("easy/cube-00001.lrat", "9999 1 0 1");
    sandbox.write("easy/cube-00002.out", model(0));
    sandbox.answer("import easy easy").has(json!({"trips": 9, "bad": ["easy/cube-00001.lrat"]}));
}

//! `export`, and `import` of answers as solvers and editors leave them.

use itertools::Itertools;
use rand::prelude::*;
use serde_json::json;

use crate::sandbox::{PUBLISHED_19, Sandbox};

/// The literals of the 32 splits of the published instance for 6 people.
fn splits() -> Vec<i32> {
    let hex = u32::from_str_radix(PUBLISHED_19, 16).unwrap();
    (1..=32).map(|variable| if hex >> (variable - 1) & 1 == 1 { variable } else { -variable }).collect()
}

fn exported() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 6 --trips 19 --no-symmetry --out f.cnf");
    sandbox
}

#[test]
fn an_export_is_the_same_on_every_route_and_says_what_it_means() {
    let sandbox = exported();
    let printed = sandbox
        .run("export --people 6 --trips 18 --no-symmetry")
        .says("c variable 4: {C, D, E} | {A, B, F}\n");
    assert_eq!(printed.stdout, sandbox.read("f.cnf"));
    sandbox.answer("export --people 6 --trips 19 --no-symmetry --out f.cnf.gz");
    assert_eq!(sandbox.gunzip("f.cnf.gz"), printed.stdout.as_bytes());
}

#[test]
fn models_are_read_as_solvers_write_them() {
    let (sandbox, all) = (exported(), splits().iter().join(" "));
    let (true_ones, false_ones): (Vec<i32>, Vec<i32>) = splits().iter().partition(|&&literal| literal > 0);
    for answer in [
        format!("c banner\ns SATISFIABLE\nv {all} 0\nc done\n"),
        format!("SAT\n{all} 0\n\n\n"),
        format!("s SATISFIABLE\rv {all} 0\r"),
        format!(
            "\u{feff}c {}\r\nv\t{}\r\nv 0\r\ns SATISFIABLE\r\n",
            "x".repeat(200_000),
            splits().iter().join("\r\nv\t")
        ),
        format!("s SATISFIABLE\nv {} 0", true_ones.iter().join(" ")),
        format!("s SATISFIABLE\nv {} 0", false_ones.iter().join(" ")),
    ] {
        sandbox.write("answer", answer);
        sandbox.answer("import f.cnf answer").has(json!({"trips": 19, "hex": PUBLISHED_19}));
    }
}

#[test]
fn false_and_empty_answers_are_told_apart() {
    let sandbox = exported();
    for (answer, code, reason) in [
        (format!("SAT\n{} 0", (-32..0).join(" ")), 1, "takes 9 trips, not at least 19"),
        (format!("SAT\n{} 0", (1..=32).join(" ")), 1, "has no crossing"),
        (format!("SAT\n{} 33 0", splits().iter().join(" ")), 1, "breaks clause"),
        ("SAT\n1 -1 0".into(), 1, "both ways"),
        ("SAT\n1 99999999999999999999 0".into(), 1, "no literal of this formula"),
        ("s SATISFIABLE\ns UNSATISFIABLE".into(), 1, "both satisfiable and unsatisfiable"),
        ("s UNKNOWN".into(), 3, "undecided"),
        ("s SATISFIABLE".into(), 3, "holds no model"),
        ("INDET".into(), 3, "undecided"),
        (String::new(), 3, "undecided"),
        ("9999 0 1 0".into(), 1, "the proof fails"),
    ] {
        sandbox.write("answer", answer);
        sandbox.run("import f.cnf answer --out c.json").exits(code).says(reason);
        assert!(!sandbox.path("c.json").exists());
    }
}

#[test]
fn a_formula_that_is_not_its_headers_is_refused() {
    let sandbox = exported();
    sandbox.write("answer", format!("SAT\n{} 0", splits().iter().join(" ")));
    let good = sandbox.read("f.cnf");
    sandbox.write("f.cnf", good.replace(" 0\n", "\t0\r\n\r\n"));
    sandbox.answer("import f.cnf answer");
    for bad in [
        good.replace("\"trips\":19", "\"trips\":21"),
        good.replacen("\n-32 0\n", "\n32 0\n", 1),
        good.replace("p cnf ", "p cnf 99999999999"),
        format!("{good}1 0\n"),
        good[..good.trim_end().rfind('\n').unwrap()].to_owned(),
    ] {
        sandbox.write("f.cnf", bad);
        sandbox.run("import f.cnf answer").exits(2).says("not the formula that its header describes");
    }
    sandbox.write("f.cnf", "p cnf 1 1\n1 0\n");
    sandbox.run("import f.cnf answer").exits(2).says("no tripbound header");
}

#[test]
fn formulas_past_the_limits_are_refused() {
    for flags in [
        "--people 20 --trips 99",
        "--trips 4000000000",
        "--trips 83 --cubes 30",
        "--people 14 --trips 9 --encoding plain",
    ] {
        Sandbox::new().run(&format!("export {flags}")).exits(2).says("limit");
    }
}

#[test]
fn no_mutation_of_a_file_makes_its_reader_panic() {
    let sandbox = Sandbox::with(&["puzzles", "tests/formats"]);
    sandbox.answer("export --people 4 --trips 7 --out f.cnf");
    sandbox.write("answer", "s SATISFIABLE\nv 1 -2 3 -4 0\n");
    sandbox.write("piles", "{\"piles\": [[0, 12], [5, 3]]}");
    sandbox.write("sets", "people: 5\n{1, 2}\nAE\n");
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let huge = ["0", "-1", "31", "4294967295", "9223372036854775807", "18446744073709551615", "1e400"];
    for (file, command) in [
        ("f.cnf", "import f.cnf answer"),
        ("answer", "import f.cnf answer"),
        ("piles", "beans piles"),
        ("sets", "score sets"),
        ("puzzles/adults-and-children.toml", "score puzzles/adults-and-children.toml"),
        ("tests/formats/river-1.json", "verify tests/formats/river-1.json"),
        ("tests/formats/puzzle-certificate-1.json", "verify tests/formats/puzzle-certificate-1.json"),
        ("tests/formats/beans-1.json", "verify tests/formats/beans-1.json"),
        ("tests/formats/sat-1/ledger.jsonl", "verify tests/formats/sat-1"),
    ] {
        let good = sandbox.read(file);
        let digits =
            good.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).take(150).collect_vec();
        for round in 0..80 {
            let mut bytes = good.clone().into_bytes();
            let (digit, anywhere) =
                (*digits.choose(&mut random).unwrap(), random.random_range(0..bytes.len().min(900)));
            match round % 4 {
                0 => bytes.truncate(anywhere),
                1 => bytes[anywhere] = random.random(),
                _ => drop(bytes.splice(digit..=digit, huge.choose(&mut random).unwrap().bytes())),
            }
            sandbox.write(file, &bytes);
            let run = sandbox.run(command);
            assert!(matches!(run.code, Some(0..=3)), "{run:#?} on {}", bytes.escape_ascii());
        }
        sandbox.write(file, good);
    }
}

//! Limits of time, memory and size give an answer or a clear refusal, and users' text stays text.

use std::io::Write;

use serde_json::json;

use crate::proofs::forge;
use crate::sandbox::Sandbox;

/// Each of these would run for minutes or for ever.
#[test]
fn a_time_limit_ends_every_job() {
    let sandbox = Sandbox::with(&["results"]);
    for command in [
        "prove --people 12 --boat 8 --method sat",
        "prove --people 12 --boat 8 --method enumerate --run-anyway",
        "prove --target 83 --cubes 9 --sample 1000000",
        "prove --audit 99999 --out results/people-8-boat-2",
        "verify results results results results results results results results",
        "beans --euler 100000000",
        "beans --sweep 20 --bowls 6",
    ] {
        sandbox.run(&format!("{command} --time 0.2 --json")).exits(3).has(json!({"status": "undecided"}));
    }
}

#[test]
fn a_time_limit_ends_a_wait_for_input_or_for_a_reader() {
    let sandbox = Sandbox::new();
    for command in ["beans -", "import - answer", "export --people 6 --trips 21"] {
        let mut child = sandbox.tripbound(&format!("{command} --time 0.1")).spawn().unwrap();
        let _kept_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_line_is_refused_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.answer("export --people 4 --trips 7 --out f.cnf");
    let packed = |bytes: &[u8]| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(bytes).unwrap();
        gzip.finish().unwrap()
    };
    // A gzip file is any number of members, so this line has 4 GB.
    let endless = packed(&b"1 ".repeat(1 << 22)).repeat(500);
    for start in [&b""[..], b"c ", b"v ", b"9 d 0\n901 ", b"d\x02\0d"] {
        sandbox.write("endless.gz", [packed(start), endless.clone()].concat());
        let import = |files| sandbox.sh(&format!("ulimit -v 2000000; tripbound import {files}"));
        import("f.cnf endless.gz").exits(2).says("limit of 64 MiB");
        import("endless.gz f.cnf").exits(2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_puzzle_file_is_read_or_refused_in_the_memory_allowed() {
    let sandbox = Sandbox::new();
    let score = |name: &str, (head, item, tail): (&str, &str, &str), bytes: usize| {
        sandbox.write(name, [head, &item.repeat(bytes / item.len()), tail].concat());
        sandbox.sh(&format!("ulimit -v 2000000; tripbound score {name} --threads 2"))
    };
    let in_toml = |item| ("people = 4\nforbid = [", item, "]");
    for item in ["[\"A\", \"B\"],\n", "1,", "[[[[1]]]],", "{A=1},", "{a.a.a.a=1},"] {
        score("p.toml", in_toml(item), 30_000_000).exits(2).says("more memory than the system allows");
    }
    score("p.json", ("{\"people\": 4, \"forbid\": [", "[1],", "[1]]}"), 30_000_000)
        .exits(2)
        .says("more memory");
    score("p.toml", in_toml("[\"A\", \"B\"],\n"), 300_000).exits(0);
    score("p.toml", ("people = 4\n", &format!("#{}\n", " remark".repeat(20)), ""), 30_000_000).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn threads_that_do_not_fit_are_refused() {
    let solve = |kibibytes, threads| {
        Sandbox::new().sh(&format!("ulimit -v {kibibytes}; tripbound solve --target 73 --threads {threads}"))
    };
    solve(4_000_000, 64).exits(0);
    solve(4_000_000, 1024).exits(2).says("give fewer with --threads");
}

#[test]
fn a_ledgers_count_of_units_is_checked_before_it_is_used() {
    let sandbox = Sandbox::new();
    for (method, units) in itertools::iproduct!(["sat", "enumerate"], [1 << 24, 1 << 40, u64::MAX]) {
        sandbox.answer(&format!("prove --people 5 --method {method} --out p --force"));
        forge(&sandbox, "p", |header, _| header["units"] = json!(units));
        for command in ["verify p", "merge p --out m", "prove --audit 1 --out p"] {
            sandbox.run(command).exits(1).says("units");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_files_name_reaches_the_terminal_as_text() {
    let (sandbox, name) = (Sandbox::new(), "a\u{1b}[2J\u{9b}\u{202e}\nVerified");
    for command in [
        "score 00 --out '@.json'",
        "score 00 --out '@.json'",
        "prove --people 4 --out '@'",
        "verify . --table",
        "verify .",
        "verify . --json",
        "verify '@.missing'",
        "verify '@.missing' --json",
        "import '@' '@.json'",
        "score 00 '@'",
        "prove --shard '@'",
    ] {
        let run = sandbox.run(&command.replace('@', name));
        let printed = run.stdout + &run.stderr;
        assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{command}: {printed:?}");
        assert!(!printed.contains("\nVerified"), "{command}: {printed:?}");
    }
}

#[test]
fn a_usage_error_is_json_too() {
    let sandbox = Sandbox::new();
    for arguments in [
        "solve --people many --json",
        "--json nonsense",
        "verify --json",
        "--json",
        "verify . --table --json",
    ] {
        let run = sandbox.run(arguments).exits(2).has(json!({"status": "error"}));
        assert!(run.get("error").as_str().unwrap().len() > 20 && !run.stderr.is_empty());
    }
    assert_eq!(sandbox.run("solve --people many").exits(2).stdout, "");
}

#[test]
#[cfg(feature = "cadical")]
fn cadicals_variables_do_not_change_a_seeded_run() {
    let sandbox = Sandbox::new();
    let prove = |environment: &str| {
        sandbox.sh(&format!("{environment} tripbound prove --people 6 --out p --force")).exits(0);
        sandbox.read("p/ledger.jsonl")
    };
    assert_eq!(
        prove("CADICAL_PHASE=false CADICAL_ELIM=0 CADICAL_RESTARTINT=50 CADICAL_API_TRACE=trace"),
        prove("")
    );
}

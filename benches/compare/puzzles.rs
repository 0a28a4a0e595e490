//! Large puzzles and a batch of plans, each beside its target.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use crate::timing::{Bench, Timing};

const PLANS: usize = 10_000;
/// 200 MB. The jobs run under this limit on their address space, so one that needs more fails.
const KIB: usize = 195_000;

const KINDS: &str = "people = { Keeper = 1000, Lion = 1000 }\nboat = 4\n\
    [[rule]]\ngroup = \"Lion\"\nmust_not_outnumber = \"Keeper\"\nwhere = \"both\"";

fn pairs(count: usize, boat: usize) -> String {
    let people = (1..=count).map(|pair| format!("Agent {pair}, Actor {pair}")).join(", ");
    let agents = (1..=count).map(|pair| format!("Agent {pair}")).join(", ");
    let rule = |pair| {
        format!(
            "[[rule]]\ntogether = \"Actor {pair}, agents\"\nunless = \"Agent {pair}\"\nwhere = \"both\"\n"
        )
    };
    format!(
        "people = \"{people}\"\nboat = {boat}\n[groups]\nagents = \"{agents}\"\n{}",
        (1..=count).map(rule).join("")
    )
}

/// Plans for two pairs, as lists and as text. Every third stops short.
fn plans() -> String {
    let crews = [
        &["Actor 1", "Actor 2"][..],
        &["Actor 1"],
        &["Agent 1", "Agent 2"],
        &["Actor 2"],
        &["Actor 1", "Actor 2"],
    ];
    let line = |id: usize| {
        let crews = &crews[..if id.is_multiple_of(3) { 4 } else { 5 }];
        let text = (1..).zip(crews).map(|(trip, crew)| format!("{trip}. {}", crew.join(" and "))).join("\n");
        json!({"id": id, "puzzle": "two.toml", "plan": if id.is_multiple_of(2) { json!(crews) } else { json!(text) }})
    };
    (0..PLANS).map(line).join("\n")
}

pub fn measure(bench: &Bench) {
    let files = [
        ("kinds.toml", KINDS.into()),
        ("twenty.toml", pairs(20, 4)),
        ("hundred.toml", pairs(100, 4)),
        ("ten.toml", pairs(10, 3)),
        ("free.toml", "people = 20\nboat = 10".into()),
        ("two.toml", pairs(2, 2)),
        ("plans.jsonl", plans()),
    ];
    for (name, text) in files {
        fs::write(bench.scratch.path().join(name), text).expect("the scratch folder is writable");
    }
    println!("\n| job, in 200 MB | time | target |\n|---|--:|--:|");
    for (job, arguments, target) in [
        ("score and certify 1,000 + 1,000, boat for 4", "score kinds.toml --out kinds.json --force", "1 s"),
        ("verify that", "verify kinds.json", ""),
        ("score and certify 20 pairs, boat for 4", "score twenty.toml --out twenty.json --force", "1 s"),
        ("verify that", "verify twenty.json", ""),
        ("score 100 pairs, boat for 4", "score hundred.toml", ""),
        ("score 10 pairs, boat for 3, which cannot cross", "score ten.toml", "0.5 s"),
        ("score 20 people with no rules, boat for 10", "score free.toml", "0.5 s"),
        ("check 10,000 plans of 5 trips", "check-plan --batch plans.jsonl", "1 s"),
    ] {
        let run = |_| {
            let mut command = Command::new("sh");
            command.args([
                "-c",
                &format!("ulimit -v {KIB} && exec \"$0\" {arguments} --threads 1"),
                env!("CARGO_BIN_EXE_tripbound"),
            ]);
            Bench::time(command.current_dir(&bench.scratch), 0, 3)
        };
        println!("| {job} | {} | {target} |", Timing::median((0..bench.seeds).map(run)));
    }
}

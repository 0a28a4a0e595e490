//! Grading a batch of long answers, and texts that are built to be slow to read.

use std::fs;
use std::process::Stdio;

use itertools::Itertools;
use serde_json::json;

use crate::timing::{Bench, Timing};

const ANSWERS: usize = 10_000;
const PUZZLE: &str = "people = \"A, B, C, D\"\n[times]\nA = 1\nB = 2\nC = 5\nD = 10";
/// Each is repeated to fill a text.
const SLOW: [(&str, &str); 7] = [
    ("nested brackets", "[[[[[[[(\n"),
    ("unclosed lists", "[[\"A\"], [\"B\"\n"),
    ("unclosed objects", "{\"plan\": [{\"crew\": \n"),
    ("unclosed tags", "<think><answer>\n"),
    ("closing tags", "A </think>\n"),
    ("drafts", "1. A and B cross\n2. A returns\n\nOr:\n"),
    ("remarks", "1. A and B cross\n   - They cross together, and now A and B are on the far side.\n"),
];

/// An answer of about 1 kB, as a language model writes it. Every third stops short.
fn answer(id: usize) -> String {
    let trips = [
        ("A and B cross together", 2, "A and B are on the far side, and C and D are on the starting side"),
        ("A returns with the torch", 1, "A, C and D are on the starting side, and B is on the far side"),
        ("C and D cross together", 10, "B, C and D are on the far side, and A is on the starting side"),
        ("B returns with the torch", 2, "A and B are on the starting side, and C and D are on the far side"),
        ("A and B cross again", 2, "all four people are on the far side of the bridge"),
    ];
    let item = |(number, (clause, time, state))| {
        format!(
            "{number}. **{clause}** ({time} minutes, at the slower pace)\n   - Now {state}.\n   - Time taken: {time} minutes"
        )
    };
    let items = (1..).zip(trips).take(if id.is_multiple_of(3) { 4 } else { 5 }).map(item).join("\n\n");
    format!(
        "This is puzzle {id}, the classic one of the bridge and the torch. Here is the solution:\n\n{items}\n\n\
         The key insight is to pair the two slowest people, so that their long walks overlap in time."
    )
}

pub fn measure(bench: &Bench) {
    let write = |name: &str, text: &str| {
        fs::write(bench.scratch.path().join(name), text).expect("the scratch folder is writable")
    };
    let time = |arguments: &str, status| {
        let run = |_| {
            Bench::time(
                bench.tripbound(&format!("check-plan bridge.toml {arguments}")).stderr(Stdio::null()),
                status,
                3,
            )
        };
        Timing::median((0..bench.seeds).map(run))
    };
    let answers = (0..ANSWERS).map(answer).collect_vec();
    let size = answers.iter().map(String::len).sum::<usize>() / ANSWERS;
    write("bridge.toml", PUZZLE);
    write("answers.jsonl", &answers.iter().map(|plan| json!({"plan": plan})).join("\n"));
    println!("\n| job | time | target |\n|---|--:|--:|");
    println!("| grade 10,000 answers of {size} bytes | {} | 2 s |", time("--batch answers.jsonl --quiet", 0));
    println!("\n| text that is unread | 8 MB | 1 MB | ratio |\n|---|--:|--:|--:|");
    for (name, piece) in SLOW {
        let [large, small] = [8_000_000, 1_000_000].map(|bytes| {
            write("slow.txt", &(piece.repeat(bytes / piece.len()) + "Wait."));
            time("slow.txt", 2)
        });
        Timing::print_row(name, large, small);
    }
}

//! `score`, and instances as people type them.

use serde_json::json;

use crate::sandbox::{PUBLISHED_19, PUBLISHED_73, Sandbox, WEAK_START};

#[test]
fn known_instances_score_as_published() {
    // With nothing forbidden the number of plans is from OEIS A167484.
    let open = "0".repeat(32);
    for (hex, people, trips, plans) in [
        (PUBLISHED_73, 8, 73, "8"),
        (PUBLISHED_19, 6, 19, "16"),
        (&open, 8, 13, "8001504000"),
        (WEAK_START, 8, 53, "8"),
    ] {
        let expected = json!({"people": people, "boat": 2, "trips": trips, "plans": plans, "hex": hex, "optimal": false});
        Sandbox::new().answer(&format!("score {hex}")).has(expected);
    }
}

#[test]
fn the_edges_of_the_rules_are_answers() {
    let sandbox = Sandbox::new();
    sandbox.answer("score 0 --people 4 --boat 4").has(json!({"trips": 1, "plans": "1"}));
    sandbox.answer("score 0 --people 1 --boat 1").has(json!({"trips": 1}));
    sandbox.answer("score 0 --people 3 --boat 1").has(json!({"trips": null, "plans": "0"}));
    sandbox.answer("score 80").has(json!({"people": 4, "trips": null, "forbidden": 1}));
}

#[test]
fn plans_are_counted_exactly_past_64_bits() {
    // Each round takes any two of those left over, and brings any one of those across back.
    let rounds = (3..=16u128).map(|left| left * (left - 1) / 2 * (18 - left));
    let plans = rounds.product::<u128>().to_string();
    Sandbox::new().answer("score 0 --people 16").has(json!({"trips": 29, "plans": plans}));
}

#[test]
fn hex_reads_the_same_however_it_is_typed() {
    let sandbox = Sandbox::new();
    for text in
        ["0x2D7ADBE9", "2d7a dbe9\n", "\u{feff}# mine\r\n\r\n2d7a\r\ndbe9\r\n", "0X2d7a_dbe9 // six people"]
    {
        sandbox.write("typed.txt", text);
        sandbox.answer("score typed.txt").has(json!({"hex": PUBLISHED_19}));
        sandbox.pipe(text, "score - --json").has(json!({"hex": PUBLISHED_19}));
    }
    sandbox.answer("score 1f3 --people 6").has(json!({"hex": "000001f3"}));
}

#[test]
fn sets_read_the_same_however_they_are_typed() {
    let sandbox = Sandbox::new();
    // ABH is hex bit 3, and CH is bit 4.
    let hex = format!("{:032x}", 0x18);
    for text in [
        "ABH\nCH",
        "{1, 2, 8}, {3, 8}",
        "abh\n\n# again, and from the other side\nHBA\nABDEFG\n",
        "\u{feff}people: 8\r\nA, B, H\r\nC;H\r\n",
        "[[1,2,8],[3,8]]",
        "people: Zoë, Åsa, 李, d, e, f, g, Ольга\nzoe\u{308}, ÅSA, ольга\n{李, Ольга}",
    ] {
        sandbox.pipe(text, "score - --json").has(json!({"hex": hex}));
    }
    let sets = sandbox.run(&format!("score {PUBLISHED_73} --sets")).exits(0).stdout;
    sandbox.pipe(&sets, "score - --json").has(json!({"hex": PUBLISHED_73}));
}

#[test]
fn bad_instances_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("score 2d7adbe", "7 hex digits fits no number of people"),
        ("score 2d7adbe9 --people 5", "too long for 5 people"),
        ("score 2d7adbg9", "'g' after 6 digits"),
        ("score 0 --people 21", "use 1 to 20"),
        ("score 2d7adbe9 --boat 0", "at least 1 seat"),
        ("score missing.txt", "no such file"),
        ("score 2d7adbe9 --out nowhere/out.json", "nowhere/out.json"),
    ] {
        sandbox.run(arguments).exits(2).says(cause);
    }
    for (text, cause) in [
        ("AB\nAZ", "line 2: no person or group called \"AZ\""),
        ("{1, 9}", "a number from 1 to 8"),
        (
            "people: Anna, Boris\nAnna\nBorsi",
            "line 3: no person or group called \"Borsi\"; did you mean \"Boris\"?",
        ),
        ("people: 4\nAB", "both as a hex number and as sets"),
        ("", "no instance here"),
    ] {
        sandbox.pipe(text, "score -").exits(2).says(cause);
    }
    sandbox.run("score 2d7adbe --json").exits(2).has(json!({"status": "error"}));
}

#[test]
fn out_overwrites_only_with_force() {
    let sandbox = Sandbox::new();
    sandbox.write("taken.json", "mine");
    sandbox.run("score 2d7adbe9 --out taken.json").exits(2).says("--force");
    assert_eq!(sandbox.read("taken.json"), "mine");
    sandbox.answer("score 2d7adbe9 --out taken.json --force");
    sandbox.answer("score taken.json").has(json!({"trips": 19}));
}

//! Puzzle files: scoring, explaining and designing.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde_json::json;
use tripbound::river::{Instance, River};

use crate::sandbox::{Sandbox, solvers};

/// 7, 11, 11 and 17 trips are the published figures.
#[test]
fn the_classics_take_their_known_trips() {
    let sandbox = Sandbox::with(&["puzzles"]);
    for (name, trips, plans) in [
        ("wolf-goat-cabbage", 7, "2"),
        ("missionaries", 11, "8100"),
        ("jealous-husbands", 11, "486"),
        ("japanese-family", 17, "8"),
        ("adults-and-children", 9, "8"),
    ] {
        sandbox
            .answer(&format!("score puzzles/{name}.toml --out {name}.json"))
            .has(json!({"trips": trips, "plans": plans}));
        sandbox.answer(&format!("verify {name}.json")).has(json!({"trips": trips}));
        sandbox.answer(&format!("score {name}.json")).has(json!({"plans": plans}));
    }
    sandbox.answer("score puzzles/missionaries.toml --boat 3").has(json!({"trips": 5, "boat": 3}));
    assert_eq!(
        sandbox.answer("score puzzles/wolf-goat-cabbage.toml").get("plan")[0],
        json!(["Farmer", "Goat"])
    );
}

fn jealous_couples(couples: usize) -> String {
    let people = (1..=couples).map(|couple| format!("H{couple}, W{couple}")).join(", ");
    let husbands = (1..=couples).map(|couple| format!("H{couple}")).join(", ");
    let rule = |couple| {
        format!("[[rule]]\ntogether = \"W{couple}, men\"\nunless = \"H{couple}\"\nwhere = \"both\"\n")
    };
    format!("people = \"{people}\"\n[groups]\nmen = \"{husbands}\"\n{}", (1..=couples).map(rule).join(""))
}

#[test]
fn four_jealous_couples_are_certified_impossible() {
    let sandbox = Sandbox::new();
    sandbox.write("four.toml", jealous_couples(4));
    sandbox.answer("score four.toml --out four.json").has(json!({"trips": null, "plans": "0"}));
    sandbox.answer("verify four.json").has(json!({"trips": null}));
    sandbox.alter("four.json", "open.json", |stored| drop(stored["distances"].as_array_mut().unwrap().pop()));
    sandbox.run("verify open.json").exits(1).says("is reachable, but has no distance");
    sandbox.answer("score four.toml --boat 3").has(json!({"trips": 9}));
}

#[test]
fn sixteen_people_have_hex_and_twenty_one_have_none() {
    let sandbox = Sandbox::new();
    // Two couples go over and one comes back, until the last two go.
    sandbox.pipe(&jealous_couples(8), "score - --boat 4 --json").has(json!({"people": 16, "trips": 13}));
    let names = (0..21).map(|person| format!("\"P{person}\"")).join(", ");
    sandbox.pipe(&format!("people = [{names}]"), "score - --sets").exits(2).says("more than 20 names");
}

#[test]
fn an_impossible_puzzle_is_explained_by_the_rules_that_block_it() {
    let text = "people = [\"Farmer\", \"Wolf\", \"Goat\", \"Cabbage\"]\nrowers = \"Farmer\"\nrule = [\n\
        {together = \"Wolf, Cabbage\", where = \"boat\", name = \"idle\"},\n\
        {together = \"Farmer, Goat\", where = \"boat\", name = \"seasick\"}]";
    let rules = json!([
        "Only Farmer can row, and so must go on every trip.",
        "seasick: Farmer may not be in the boat with Goat."
    ]);
    Sandbox::new().pipe(text, "score - --json").exits(0).has(json!({"trips": null, "blocking_rules": rules}));
}

#[test]
fn a_certificate_is_held_to_the_puzzle_inside_it() {
    let sandbox = Sandbox::with(&["puzzles"]);
    sandbox.answer("score puzzles/wolf-goat-cabbage.toml --out good.json");
    sandbox.alter("good.json", "bad.json", |stored| {
        stored["puzzle"]["rules"][0]["kind"]["rowers"]["rowers"] = json!(2)
    });
    sandbox.run("verify bad.json").exits(1).says("the boat does not take {Farmer, Goat}");
    sandbox.alter("good.json", "bad.json", |stored| {
        drop(stored["puzzle"]["rules"].as_array_mut().unwrap().pop())
    });
    sandbox.run("verify bad.json").exits(1).says("not those of the puzzle");
}

#[test]
fn a_puzzle_reads_the_same_however_it_is_typed() {
    let sandbox = Sandbox::with(&["puzzles"]);
    let clean = sandbox.answer("score puzzles/wolf-goat-cabbage.toml");
    sandbox.write(
        "typed.toml",
        "\u{feff}# Mine\r\n\r\nPeople = \"Bäuerin, 狼, Old goat, Капуста\"\r\nROWERS = \"ba\u{308}uerin\"\r\n\r\n\
         [[rule]]\r\nTogether = [\"狼\", \"OLD  GOAT\", \"狼\"]\r\nunless = 1\r\n\
         [[rule]]\r\ntogether = \"капуста, old goat\" # she is hungry\r\nunless = [\"Bäuerin\"]\r\n",
    );
    sandbox.answer("score typed.toml").has(json!({"hex": clean.get("hex"), "plans": "2"}));
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    let sandbox = Sandbox::new();
    for (rest, message) in [
        ("rowres = [\"Anna\"]", "line 2: unknown key \"rowres\"; did you mean \"rowers\"?"),
        (
            "\n[[rule]]\ntogether = [\"Anna\", \"Borsi\"]",
            "line 4: no person or group called \"Borsi\"; did you mean \"Boris\"?",
        ),
        (
            "[[rule]]\ntogether = \"Anna\"\nunles = \"Boris\"",
            "line 4: unknown key \"unles\"; did you mean \"unless\"?",
        ),
        ("[[rule]]\nunless = \"Boris\"", "a rule needs one of these forms"),
        ("load = 3\n[weights]\nAnna = 1", "Boris has no weight"),
        ("boat = two", "line 2"),
        ("format = 2", "upgrade"),
        ("forbid = [\"Anna\"]\nallow = [\"Boris\"]", "pinned as allowed, but a rule forbids it"),
    ] {
        sandbox.write("typo.toml", format!("people = [\"Anna\", \"Boris\"]\n{rest}"));
        sandbox.run("score typo.toml").exits(2).says(message);
    }
}

/// Every instance of a size with a crossing, as its hex bits and its trips.
fn every_crossing(people: usize) -> impl Iterator<Item = (u32, u32)> {
    (0..1 << (1 << (people - 1))).filter_map(move |bits: u32| {
        let instance = Instance::from_hex(&format!("{bits:x}"), Some(people)).unwrap();
        Some((bits, River::new(instance, 2).unwrap().trips()?))
    })
}

#[test]
fn a_design_keeps_its_pins_and_is_the_best_that_does() {
    let (sandbox, all) = (Sandbox::new(), every_crossing(5).collect_vec());
    for ((pins, forbidden, allowed), solver) in iproduct!(
        [
            ("--forbid AE", 1 << 1, 0),
            ("--allow E --allow DE", 0, 1 | 1 << 8),
            ("--forbid BCD --allow CE --allow BCE", 2, 0x50)
        ],
        solvers()
    ) {
        let keeps = |bits: u32| bits & forbidden == forbidden && bits & allowed == 0;
        let most = all.iter().filter(|&&(bits, _)| keeps(bits)).map(|&(_, trips)| trips).max();
        let design =
            sandbox.answer(&format!("solve --people 5 {pins} --solver {solver} --out d.json --force"));
        let design = design.has(json!({"trips": most, "upper_bound": most}));
        assert!(keeps(u32::from_str_radix(design.get("hex").as_str().unwrap(), 16).unwrap()));
        sandbox.answer("verify d.json").has(json!({"trips": most}));
    }
}

#[test]
fn a_design_lengthens_a_puzzle_under_its_own_boat() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "people = \"Ann, Bob, Cy, Di, Ed, Flo\"\nrowers = \"Ann, Bob, Cy\"");
    for solver in solvers() {
        let design = sandbox.answer(&format!("solve --puzzle p.toml --solver {solver} --out d.json --force"));
        assert!(design.get("trips").as_u64() > sandbox.answer("score p.toml").get("trips").as_u64());
        sandbox.answer("solve --replay d.json").has(json!({"hex": design.get("hex")}));
        let plan = sandbox.answer("score d.json").has(json!({"trips": design.get("trips")})).get("plan");
        assert!(
            plan.as_array()
                .unwrap()
                .iter()
                .all(|crew| ["Ann", "Bob", "Cy"].contains(&crew[0].as_str().unwrap()))
        );
    }
}

#[test]
fn the_fewest_forbidden_splits_equal_brute_force() {
    let sandbox = Sandbox::new();
    for people in 2..=5 {
        let mut fewest = BTreeMap::new();
        for (bits, trips) in every_crossing(people) {
            for k in 1..=trips {
                let least = fewest.entry(k).or_insert(u32::MAX);
                *least = bits.count_ones().min(*least);
            }
        }
        for ((k, count), solver) in iproduct!(fewest, solvers()) {
            let job = format!("solve --people {people} --target {k} --fewest-forbidden --solver {solver}");
            let found = sandbox.answer(&job).has(json!({"forbidden": count, "fewest": "proved"}));
            assert!(found.get("trips").as_u64() >= Some(k.into()));
        }
    }
}

#[test]
fn a_list_that_is_not_proved_minimal_is_irreducible_and_says_so() {
    let found = Sandbox::new().answer("solve --people 7 --target 31 --fewest-forbidden --work 100000");
    let hex = found.has(json!({"fewest": "irreducible"})).get("hex");
    let instance = Instance::from_hex(hex.as_str().unwrap(), None).unwrap();
    for side in instance.forbidden() {
        let mut fewer = instance.clone();
        fewer.set_forbidden(side, false);
        assert!(River::new(fewer, 2).unwrap().trips() < Some(31));
    }
}

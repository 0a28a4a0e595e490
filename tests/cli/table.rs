//! `table`, and the stored records that it and the other commands quote.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{PUBLISHED_73, Sandbox, entries, in_project};

fn rows(flags: &str) -> Vec<Value> {
    let table = Sandbox::new().answer(&format!("table {flags}")).has(json!({"rechecked": false}));
    table.says("checked nothing").get("rows").as_array().unwrap().clone()
}

fn read(path: &str) -> String {
    fs::read_to_string(in_project(path)).unwrap()
}

#[test]
fn the_table_is_what_the_stored_evidence_shows() {
    let sandbox = Sandbox::with(&["results"]);
    let folders = entries(&sandbox.path("results"));
    let names = folders.iter().map(|folder| folder.file_name().unwrap().to_str().unwrap());
    let names = names.filter(|name| name.starts_with("people-") && !name.ends_with("-plain"));
    let mut unlisted: BTreeMap<_, _> = names
        .map(|name| (format!("results/{name}"), sandbox.answer(&format!("verify results/{name}"))))
        .collect();
    for row in rows("") {
        let checked = unlisted.remove(row["evidence"].as_str().unwrap()).unwrap();
        let checked =
            checked.has(json!({"people": row["people"], "boat": row["boat"], "trips": row["lower"]}));
        assert_eq!(checked.get("record")["standing"], "meets");
        let expected = match row["upper_by"].as_str().unwrap() {
            "lrat" => json!({"upper_bound": row["upper"], "evidence": "lrat", "rechecked": true}),
            "lrat-left-out" => json!({"upper_bound": row["upper"], "evidence": "lrat", "rechecked": false}),
            "enumeration" => json!({"upper_bound": row["upper"], "evidence": "enumeration"}),
            _ => json!({"upper_bound": null}),
        };
        checked.has(expected);
    }
    assert!(unlisted.is_empty(), "{:?}", unlisted.keys());
}

#[test]
fn every_boat_has_a_witness_up_to_12_people_and_nearly_all_are_settled_up_to_9() {
    for people in 3..=12 {
        let rows = rows(&format!("--people {people}"));
        assert_eq!(rows.len(), people - 2);
        for (row, boat) in rows.iter().zip(2..) {
            assert_eq!(row["lower_by"], "witness", "{row}");
            let is_stored =
                ["lrat", "lrat-left-out", "enumeration"].contains(&row["upper_by"].as_str().unwrap());
            assert!(is_stored || people > 9 || (people == 9 && boat < 4), "{row}");
        }
    }
}

#[test]
fn the_table_names_just_the_theorems_that_lean_proves() {
    let statements = read("results/theorems.txt");
    let leaving = [(1, 3, 3), (2, 4, 5), (3, 6, 9), (4, 8, 31)];
    for (left_behind, fewest, trips) in leaving {
        let claim = format!("{fewest} ≤ people → River.IsMaximum people (people - {left_behind}) {trips}\n");
        assert!(
            statements.contains(&format!(
                "theorem River.maximum_leaving_{left_behind} : ∀ (people : Nat), {claim}"
            ))
        );
    }
    for row in [rows(""), rows("--people 2 --boat 1"), rows("--people 500")].concat() {
        let [people, boat] = ["people", "boat"].map(|key| row[key].as_u64().unwrap());
        let own = format!("River.maximum_{people}_{boat}");
        let general = leaving
            .iter()
            .find(|&&(left_behind, fewest, _)| boat + left_behind == people && people >= fewest);
        if statements.contains(&format!("theorem {own} ")) {
            assert!(
                statements.contains(&format!("{own} : River.IsMaximum {people} {boat} {}\n", row["upper"]))
            );
            assert_eq!(row["theorem"], own);
        } else if let Some((left_behind, _, trips)) = general {
            assert_eq!(row["theorem"], format!("River.maximum_leaving_{left_behind}"));
            assert_eq!([&row["lower"], &row["upper"]], [trips, trips]);
        } else {
            assert_eq!(row["theorem"], Value::Null);
        }
    }
}

#[test]
fn any_size_has_a_row_with_the_least_bound_that_applies() {
    let stored = |people, boat| rows(&format!("--people {people} --boat {boat}"))[0]["lower"].clone();
    for (people, boat, lower, lower_by, upper, upper_by) in [
        (11, 5, stored(11, 5), "witness", json!(509), "set-pairs"),
        (11, 4, stored(11, 4), "witness", json!(2449), "counting"),
        (1000, 994, stored(12, 6), "lifted-witness", json!(509), "set-pairs"),
        (1_000_000, 999_996, json!(31), "theorem", json!(31), "theorem"),
        (14, 7, json!(5), "nothing-forbidden", json!(1853), "set-pairs"),
        (30, 2, json!(57), "nothing-forbidden", json!(2_147_483_647), "states"),
        (100, 2, json!(197), "nothing-forbidden", json!(null), "unknown"),
        (9, 20, json!(1), "nothing-forbidden", json!(1), "one-trip"),
        (1, 1, json!(1), "nothing-forbidden", json!(1), "one-trip"),
        (2, 1, json!(null), "no-crossing", json!(null), "no-crossing"),
    ] {
        let row = &rows(&format!("--people {people} --boat {boat}"))[0];
        let found = ["lower", "lower_by", "upper", "upper_by", "settled"].map(|key| row[key].clone());
        let settled = json!(lower == upper);
        assert_eq!(found, [lower, json!(lower_by), upper, json!(upper_by), settled]);
    }
    for (flags, cause) in [
        ("--people 0", "at least 1"),
        ("--boat 0", "at least 1 seat"),
        ("--people 10001", "give --boat too"),
        ("--boat 18446744073709551615", "limited to 1000000"),
        ("--csv --json", "cannot be used with"),
    ] {
        Sandbox::new().run(&format!("table {flags}")).exits(2).says(cause);
    }
}

#[test]
fn the_csv_has_the_rows_of_the_json() {
    let csv = Sandbox::new().run("table --boat 4 --csv").exits(0).says("checked nothing").stdout;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let lines: Vec<BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    let as_cells = |row: &Value| -> BTreeMap<_, _> {
        let cell =
            |value: &Value| if value.is_null() { String::new() } else { value.to_string().replace('"', "") };
        row.as_object().unwrap().iter().map(|(key, value)| (key.clone(), cell(value))).collect()
    };
    assert_eq!(lines, rows("--boat 4").iter().map(as_cells).collect::<Vec<_>>());
    assert_eq!(lines.len(), 12);
}

#[test]
fn the_grids_and_the_picture_are_current() {
    let sandbox = Sandbox::new();
    let grid = sandbox.run("table --grid").exits(0).stdout;
    assert!(grid.contains("| 8 | **81** | **45** | **31** | **9** | **5** | **3** |  |"), "{grid}");
    for page in ["README.md", "results/table.md"] {
        assert!(read(page).contains(&grid), "{page} is out of date; run results/reproduce tables");
    }
    let picture = sandbox.run("table --svg").exits(0).stdout;
    roxmltree::Document::parse(&picture).unwrap();
    assert!(picture == read("docs/growth.svg"), "the picture is out of date; run results/reproduce tables");
}

#[test]
fn the_results_are_under_15_mb() {
    fn bytes(path: &Path) -> u64 {
        if path.is_dir() {
            entries(path).iter().map(|entry| bytes(entry)).sum()
        } else {
            path.metadata().unwrap().len()
        }
    }
    assert!(bytes(&in_project("results")) < 15_000_000);
}

#[test]
fn a_witness_is_held_against_the_record() {
    let sandbox = Sandbox::with(&["results/people-9-boat-2"]);
    sandbox.answer(&format!("score {PUBLISHED_73} --out 73.json"));
    for (job, standing, sentence) in [
        (
            "verify 73.json",
            "short",
            "falls short of the maximum of 81 trips recorded in results/people-8-boat-2",
        ),
        ("search --people 9 --work 1000", "short", "falls short of the record of"),
        (
            "solve --from results/people-9-boat-2 --work 0",
            "meets",
            "meets the record stored in results/people-9-boat-2",
        ),
        (
            "search --people 13 --boat 10 --strategy small-sets",
            "meets",
            "Lean theorem River.maximum_leaving_3",
        ),
    ] {
        assert_eq!(sandbox.answer(job).says(sentence).get("record")["standing"], standing);
    }
    // A puzzle's own rules make another problem, and nothing is stored for 13 people and a boat for 3.
    for job in ["solve --people 5 --forbid AB", "search --people 13 --boat 3 --work 0"] {
        sandbox.answer(job).never_says("record");
    }
}

#[test]
fn the_search_of_small_sets_finds_every_maximum_within_its_reach() {
    let sandbox = Sandbox::new();
    for people in 3..=16_usize {
        for boat in people.saturating_sub(4).max(people / 2).max(2)..people {
            let found = sandbox.answer(&format!(
                "search --people {people} --boat {boat} --strategy small-sets --work 1000000000"
            ));
            assert_eq!(
                found.get("record"),
                json!({"trips": found.get("trips"), "maximum": true, "standing": "meets"})
            );
        }
    }
    sandbox.answer("search --people 9 --boat 5 --strategy small-sets --out found.json");
    sandbox.answer("solve --replay found.json").has(json!({"trips": 31}));
    sandbox.run("search --people 9 --boat 4 --strategy small-sets").exits(2).says("at least 5 of 9");
}

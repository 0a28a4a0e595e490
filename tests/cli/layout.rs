//! The trusted core imports nothing else, and is as short as the manual says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{entries, in_project};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let below = |entry: PathBuf| if entry.is_dir() { sources(&entry) } else { vec![entry] };
    entries(folder).into_iter().flat_map(below).collect()
}

/// A file's lines, without its tests.
fn code(path: &Path) -> String {
    let text = if path.ends_with("tests.rs") { String::new() } else { fs::read_to_string(path).unwrap() };
    text.split("#[cfg(test)]\nmod tests {").next().unwrap().into()
}

#[test]
fn imports_point_one_way() {
    let layers: [(&str, &[&str]); 8] = [
        ("base", &[]),
        ("rules", &["base"]),
        ("text", &["base", "rules"]),
        ("formulas", &["base", "rules"]),
        ("evidence", &["base", "rules", "text", "formulas"]),
        ("engines", &["base", "rules", "formulas"]),
        ("jobs", &["base", "rules", "text", "formulas", "evidence", "engines"]),
        ("output", &["base", "rules", "text", "formulas", "evidence", "engines", "jobs"]),
    ];
    for (folder, may_use) in layers {
        for path in sources(&in_project("src").join(folder)) {
            let text = code(&path);
            for used in text
                .lines()
                .filter(|line| !line.trim().starts_with("//"))
                .flat_map(|line| line.split("crate::").skip(1))
            {
                let names = used
                    .strip_prefix('{')
                    .map_or(used.split(|c: char| !c.is_alphanumeric()).next().unwrap(), |list| list);
                for name in names.split([',', ' ', '}', ';']).filter(|name| !name.is_empty()) {
                    let is_base = ["Control", "Error", "Progress", "Result"].contains(&name);
                    assert!(
                        is_base || name == folder || may_use.contains(&name),
                        "{} uses {name}",
                        path.display()
                    );
                }
            }
        }
    }
}

#[test]
fn the_reading_list_has_about_3000_lines_of_code() {
    let page = fs::read_to_string(in_project("docs/evidence.md")).unwrap();
    let list = page.split("## What to read").nth(1).unwrap().split("\n##").next().unwrap();
    let rows = list.lines().filter(|line| line.starts_with('|'));
    let files: Vec<_> = rows.flat_map(|row| row.split('`').filter(|word| word.ends_with(".rs"))).collect();
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("//");
    let lines: usize =
        files.iter().map(|file| code(&in_project("src").join(file)).lines().filter(is_code).count()).sum();
    assert!(files.len() > 10 && (2700..3300).contains(&lines), "{lines} lines in {files:?}");
}

#[test]
fn every_file_that_can_call_something_verified_is_named_in_the_manual() {
    let page = fs::read_to_string(in_project("docs/evidence.md")).unwrap();
    let marks = ["Stance::Verified", "Verified. ", "erified: ", "Basis::CheckedProof", "Refutation {"];
    let mut deciding = 0;
    for path in sources(&in_project("src")) {
        let name = path.strip_prefix(in_project("src")).unwrap().to_string_lossy().replace('\\', "/");
        let code = code(&path);
        let mut lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        if !name.starts_with("deprecated/") && lines.any(|line| marks.iter().any(|mark| line.contains(mark)))
        {
            assert!(page.contains(&format!("`{name}`")), "{name}");
            deciding += 1;
        }
    }
    assert!(deciding >= 5, "{deciding}");
}

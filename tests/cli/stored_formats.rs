//! A sample of every released format, as its release wrote it. Never regenerate one: add the next beside it.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn every_released_format_opens() {
    let sandbox = Sandbox::with(&["tests/formats"]);
    for (arguments, expected) in [
        ("verify @/river-1.json", json!({"trips": 19})),
        ("solve --replay @/river-1.json", json!({"trips": 19})),
        ("verify @/puzzle-certificate-1.json", json!({"trips": 7})),
        ("score @/puzzle-1.toml", json!({"trips": 7})),
        ("score @/puzzle-1-general.toml", json!({"trips": 4})),
        ("verify @/scenario-1.json", json!({"trips": 4, "time": 4.2})),
        ("verify @/scenario-1-teams.json", json!({"trips": 19})),
        ("import @/scenario-formula-1.cnf @/scenario-formula-1.model", json!({"satisfiable": true})),
        ("verify @/beans-1.json", json!({"moves": "118"})),
        ("verify @/sat-1", json!({"trips": 9, "optimal": true, "rechecked": true})),
        ("verify @/design-1", json!({"trips": 7, "rules": 2, "optimal": true, "rechecked": true})),
        ("verify @/design-2", json!({"trips": 7, "optimal": true, "rechecked": true})),
        ("import @/design-formula-1.cnf @/design-formula-1.model", json!({"trips": 3, "rules": 0})),
        ("import @/formula-2.cnf @/formula-2.lrat", json!({"upper_bound": 3, "rechecked": true})),
        ("verify @/enumeration-1", json!({"trips": 37, "optimal": true, "optimal_instances": 3})),
        ("prove --audit 999 --out @/enumeration-1", json!({"rechecked": true})),
        ("verify @/enumeration-2", json!({"trips": 37, "optimal": true, "optimal_instances": 3})),
        ("prove --audit 999 --out @/enumeration-2", json!({"rechecked": true})),
        ("import @/formula-1/manifest.json @/formula-1", json!({"upper_bound": 3})),
        ("import @/formula-1/formula.cnf @/formula-1/formula.lrat", json!({"upper_bound": 3})),
    ] {
        sandbox.answer(&arguments.replace('@', "tests/formats")).has(expected);
    }
}

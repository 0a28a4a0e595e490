//! What the release 95a6119 answered to a run of commands. Never regenerate the file: add the next beside it.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Keys whose values are sentences or seconds. They keep their type, and nothing more.
const FREE: [&str; 7] = ["notes", "reason", "error", "how", "seconds", "rule", "blocking_rules"];

/// Whether `now` has all that `released` had. It may have more keys.
fn require_kept(released: &Value, now: &Value, place: &str) {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => {
            for (key, value) in released {
                let kept = now.get(key).unwrap_or_else(|| panic!("{place}: `{key}` is gone"));
                if FREE.contains(&key.as_str()) && !value.is_array()
                    || key == "notes"
                    || key == "blocking_rules"
                {
                    assert_eq!(std::mem::discriminant(value), std::mem::discriminant(kept), "{place}: {key}");
                } else {
                    require_kept(value, kept, &format!("{place}: {key}"));
                }
            }
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            released.iter().zip(now).for_each(|(released, now)| require_kept(released, now, place));
        }
        _ => assert_eq!(released, now, "{place}"),
    }
}

#[test]
fn every_released_key_keeps_its_value() {
    let sandbox = Sandbox::with(&["puzzles", "tests/formats", "tests/puzzles"]);
    for line in sandbox.read("tests/formats/answers-95a6119.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let (command, exit) = (released["command"].as_str().unwrap(), released["exit"].as_i64().unwrap());
        let run = sandbox.run(&format!("{command} --json")).exits(exit as i32);
        require_kept(&released["json"], &serde_json::from_str(&run.stdout).unwrap(), command);
    }
}

//! The puzzles that a design chooses among, in words and in JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::count;
use crate::rules::design::{Form, Space};

fn form_name(form: &Form) -> &'static str {
    match form {
        Form::OneGuardian => "one-guardian",
        Form::TwoGuardians => "two-guardian",
        Form::BoatPair => "boat-pair",
    }
}

/// The puzzles of `space`, as words to follow "instance" or "the maximum".
pub(super) fn scope(space: &Space) -> String {
    let rule = format!("{} rule", space.forms.iter().map(form_name).join(" or "));
    let parts = [
        space.has_given_rules().then(|| "this puzzle's rules".into()),
        Some(format!("at most {}", count(space.rules, &rule))),
        guardians(space).map(|names| format!("no guardian but {}", names.join(" or "))),
        space.choose_rowers.then(|| "any choice of rowers".into()),
        space.unique.then(|| "a unique solution".into()),
    ];
    format!(" with {}", parts.into_iter().flatten().join(" and "))
}

/// The same as JSON.
pub(super) fn keys(space: &Space) -> Value {
    let Space { rules, forms, choose_rowers, unique, .. } = space;
    let mut keys = json!({"rules": rules, "forms": forms, "choose_rowers": choose_rowers, "unique": unique, "given_rules": space.has_given_rules()});
    if let Some(names) = guardians(space) {
        keys["guardians"] = json!(names);
    }
    keys
}

/// The names of those who may be guardians, unless anyone may.
fn guardians(space: &Space) -> Option<Vec<&str>> {
    Some(space.guardians?.members().map(|person| space.puzzle.people[person].as_str()).collect())
}

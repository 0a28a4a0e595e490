//! An upper bound in words and in JSON. Everything here is read off the [`Bound`] alone.

use crate::evidence::bound::{Basis, Bound, Restriction, Scope};
use crate::rules::river::Cast;
use itertools::Itertools;
use serde_json::json;

use super::Output;
use super::{count, space};

/// The end of a sentence about a bound that only a ledger vouches for.
pub const RECORDED: &str = "is recorded, and was not re-checked";

/// How the bound is known, or `None` if it is only recorded.
pub fn how_known(bound: &Bound) -> Option<&'static str> {
    match bound.basis() {
        Basis::CheckedProof => Some("by a checked LRAT proof"),
        Basis::Enumerated => Some("by exhaustive enumeration"),
        Basis::SolversWord => Some("on the solver's word"),
        Basis::RecordedProof | Basis::RecordedEnumeration => None,
    }
}

/// Its scope, as words to follow "instance" or "the maximum". Empty if that is all instances.
pub fn scope(bound: &Bound) -> String {
    let Scope::Restricted(restriction) = bound.scope() else { return String::new() };
    let Restriction { puzzle, pin, prefix, .. } = &**restriction;
    let mut limits = Vec::from_iter(bound.design().map(space::scope));
    limits.extend(puzzle.as_ref().map(|_| " under this puzzle's rules".to_owned()));
    limits.extend(
        pin.as_ref().map(|hex| format!(" pinned to {hex:.64}{}", if hex.len() > 64 { "…" } else { "" })),
    );
    if !prefix.is_empty() {
        let cast = puzzle.as_ref().map_or_else(|| Cast::lettered(bound.people()), |puzzle| puzzle.cast());
        let cast = cast.expect("its formula was built");
        let sets = prefix.iter().map(|&node| format!("{{{}}}", cast.list(node))).join(" ");
        limits.push(format!(" with a shortest crossing whose boat's bank holds in turn {sets}"));
    }
    limits.join(" and")
}

/// What it says, as a clause.
pub fn claim(bound: &Bound) -> String {
    match bound.refuted() {
        1 => format!("no instance{} has a crossing", scope(bound)),
        trips => format!("no instance{} takes {} or more", scope(bound), count(trips, "trip")),
    }
}

/// Writes its JSON keys. `upper_bound` and `refuted` always speak of the problem that `trips` is about, so
/// a restricted bound with no witness in its scope has them under `restricted` alone.
pub fn fields(output: &mut Output, bound: Option<&Bound>, covers_the_witness: bool) {
    let restriction = bound.and_then(|bound| match bound.scope() {
        Scope::All => None,
        Scope::Restricted(restriction) => Some((bound, restriction)),
    });
    let on_top = bound.filter(|_| restriction.is_none() || covers_the_witness);
    let evidence = |bound: &Bound| match bound.basis() {
        Basis::CheckedProof | Basis::RecordedProof => "lrat",
        Basis::Enumerated | Basis::RecordedEnumeration => "enumeration",
        _ => "solver",
    };
    output.field("upper_bound", on_top.and_then(Bound::most_trips));
    output.field("refuted", on_top.map(Bound::refuted));
    output.field("scope", bound.map(|_| if restriction.is_some() { "restricted" } else { "all" }));
    output.field("evidence", bound.map(evidence));
    output.field("rechecked", bound.is_some_and(|bound| bound.basis().is_checked()));
    if let Some((bound, restriction)) = restriction {
        let Restriction { puzzle, pin, prefix, .. } = &**restriction;
        let (upper_bound, refuted, puzzle) = (bound.most_trips(), bound.refuted(), puzzle.is_some());
        output.field("restricted", json!({"upper_bound": upper_bound, "refuted": refuted, "puzzle": puzzle, "pin": pin, "prefix": prefix, "design": bound.design().map(space::keys)}));
    }
}

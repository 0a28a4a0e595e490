//! An instance as hex, with what the hex does not say.

use itertools::Itertools;

use super::{Output, count};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::{Group, River};
use crate::text::sets::DEFAULT_BOAT;

/// The most digits of hex that the text shows. The JSON has them all.
const SHOWN_DIGITS: usize = 512;

/// `added` are the splits that `river` forbids on top of `rules`.
pub(super) fn describe(output: &mut Output, river: &River, rules: Option<&SplitRules>, added: &[Group]) {
    let (hex, forbidden) = (river.instance().to_hex(), river.instance().forbidden().count());
    let splits = count(forbidden, "forbidden split");
    if hex.len() <= SHOWN_DIGITS {
        output.instance.push(match river.boat() {
            DEFAULT_BOAT => format!("Hex: {hex} ({splits})"),
            boat => format!("Hex: {hex} ({splits}; read it with --boat {boat})"),
        });
    }
    output.field("hex", hex);
    output.field("forbidden", forbidden);
    let Some(rules) = rules else { return };

    let cast = rules.cast().expect("its river was built");
    let everyone = Group::everyone(river.people());
    let added = added
        .iter()
        .map(|&side| format!("{} | {}", cast.list(everyone ^ side), cast.list(side)))
        .collect_vec();
    if !added.is_empty() {
        output.line(format!("Forbidden on top of the puzzle's rules: {}", count(added.len(), "split")));
        output.details.extend(added.iter().map(|split| format!("  {split}")));
    }
    output.field("added", added);

    let keys = rules.keys_of_the_boat().iter().map(|key| format!("`{key}`")).join(", ");
    if !keys.is_empty() {
        let note = format!(
            "The hex leaves out the rules on the boat ({keys}), so alone it may take fewer trips. `score --sets` keeps them."
        );
        output.instance.push(note.clone());
        output.note_in_json(note);
    }
}

//! How a witness stands against what the project has stored for its size. No command that says so has checked that.

use std::cmp::Ordering;

use serde_json::json;

use super::{Output, count};
use crate::evidence::Certificate;
use crate::jobs::recorded::{Record, Theorem, recorded_maximum};

/// The best that the project knows of a size.
struct Known {
    trips: u32,
    is_maximum: bool,
    /// Where it stands, as words to follow "the maximum" or "the record".
    source: String,
}

impl Known {
    fn of(people: usize, boat: usize) -> Option<Self> {
        match (Record::of(people, boat), Theorem::of(people, boat)) {
            (Some(record), _) if record.upper_evidence().is_some() => Some(Self {
                trips: record.trips,
                is_maximum: true,
                source: format!("recorded in {}", record.folder()),
            }),
            (_, Some(Theorem { name, trips })) => Some(Self {
                trips,
                is_maximum: true,
                source: format!("given by the Lean theorem River.{name}"),
            }),
            (Some(record), None) => Some(Self {
                trips: record.trips,
                is_maximum: false,
                source: format!("stored in {}", record.folder()),
            }),
            (None, None) => None,
        }
    }

    fn sentence(&self, standing: Ordering) -> String {
        let Self { source, .. } = self;
        let trips = count(self.trips, "trip");
        match (standing, self.is_maximum) {
            (Ordering::Less, true) => {
                format!("This falls short of the maximum of {trips} {source}, which this run did not check.")
            }
            (Ordering::Equal, true) => {
                format!("This meets the maximum {source}, which this run did not check.")
            }
            (Ordering::Greater, true) => {
                format!(
                    "This beats the maximum of {trips} {source}. One of the two is false: please report it."
                )
            }
            (Ordering::Less, false) => format!("This falls short of the record of {trips} {source}."),
            (Ordering::Equal, false) => format!("This meets the record {source}."),
            (Ordering::Greater, false) => {
                format!("This beats the record of {trips} {source}. docs/table.md says how to add it.")
            }
        }
    }
}

/// Says whether `witness` beats, meets or falls short of the record. The records are not for puzzles with rules of
/// their own. If the verdict `already_says_maximum`, the text does not say again that the witness meets it.
pub(super) fn compare(output: &mut Output, witness: &Certificate, already_says_maximum: bool) {
    let (people, boat) = (witness.river().people(), witness.river().boat());
    if witness.puzzle().is_some() {
        return;
    }
    if let Some(maximum) = recorded_maximum(people, boat) {
        output.field("recorded_maximum", maximum);
    }
    let (Some(trips), Some(known)) = (witness.trips(), Known::of(people, boat)) else { return };
    let standing = trips.cmp(&known.trips);
    let name = match standing {
        Ordering::Less => "short",
        Ordering::Equal => "meets",
        Ordering::Greater => "beats",
    };
    output.field("record", json!({"trips": known.trips, "maximum": known.is_maximum, "standing": name}));
    if !(already_says_maximum && standing.is_eq()) {
        output.note(known.sentence(standing));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No run can be relied on to beat a record, so this sentence has no test through the command line.
    #[test]
    fn beating_a_record_is_news_and_beating_a_maximum_is_a_fault() {
        let sentence = |people| Known::of(people, 2).unwrap().sentence(Ordering::Greater);
        assert!(
            sentence(16).starts_with("This beats the record of ") && sentence(16).contains("how to add it")
        );
        assert!(
            sentence(8).starts_with("This beats the maximum of 81 trips") && sentence(8).contains("false")
        );
    }
}

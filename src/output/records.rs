//! What the project has stored about each size. No command that quotes this has checked it.

pub use crate::jobs::recorded::recorded_maximum as maximum;

/// The name of the theorem in `proof/` which says that `trips` is the maximum. Every recorded maximum has
/// one, as a test holds against the output of Lean in `results/theorems.txt`.
pub fn theorem(people: usize, boat: usize, trips: u32) -> Option<String> {
    (maximum(people, boat) == Some(trips)).then(|| format!("maximum_{people}_{boat}"))
}

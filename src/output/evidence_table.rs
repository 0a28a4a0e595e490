//! What several pieces of evidence show, as a Markdown table.

use std::path::Path;

use crate::Result;
use crate::evidence::Certificate;
use crate::evidence::bound::{Basis, Bound};
use crate::evidence::verify::{Shown, Summary};
use crate::jobs::recorded::Theorem;
use crate::jobs::table;

use super::markdown::{cell, folder_name};
use super::table::upper_by;
use super::{bound, count};

const HEAD: &str = "\
| people | boat | trips | is it the maximum? | evidence | Lean theorem, not run here | at most |
|--:|--:|--:|---|---|---|---|
";

struct Row<'a> {
    people: usize,
    boat: usize,
    witness: Option<&'a Certificate>,
    bound: Option<&'a Bound>,
    optimal_instances: Option<usize>,
    path: &'a Path,
}

/// Evidence that is not about a river's trips has no row. Designs have a table of their own, if they are alone.
pub fn table(shown: &[(&Path, Shown)]) -> Result<String> {
    let (mut rows, mut designs) = (Vec::new(), Vec::new());
    for &(path, ref shown) in shown {
        match shown {
            Shown::River(witness) => {
                let (people, boat) = (witness.river().people(), witness.river().boat());
                rows.push(Row {
                    people,
                    boat,
                    witness: Some(witness),
                    bound: None,
                    optimal_instances: None,
                    path,
                });
            }
            Shown::Folder(folder) if folder.bound().is_none() => {
                return Err(crate::Error::Input(format!(
                    "{}: a table needs finished evidence; leave this one out",
                    path.display()
                )));
            }
            Shown::Folder(folder) => {
                let optimal_instances = match folder.method {
                    Summary::Enumeration { optimal_instances, .. } => optimal_instances,
                    _ => None,
                };
                let (witness, bound) = (folder.witness.as_ref(), folder.bound());
                rows.push(Row {
                    people: folder.people,
                    boat: folder.boat,
                    witness,
                    bound,
                    optimal_instances,
                    path,
                });
            }
            Shown::Design(design) => designs.push((path, &**design)),
            _ => {}
        }
    }
    if rows.is_empty() && !designs.is_empty() {
        return Ok(super::design::table(designs));
    }
    rows.sort_by_key(|row| (row.people, row.boat));
    Ok(rows.iter().fold(HEAD.into(), |text, row| text + &row.line()))
}

impl Row<'_> {
    fn line(&self) -> String {
        let Self { people, boat, path, .. } = *self;
        let trips = self.witness.and_then(Certificate::trips);
        let name = folder_name(path);
        let is_plain = self.witness.is_some_and(|witness| witness.puzzle().is_none());
        let theorem = Theorem::of(people, boat).filter(|theorem| is_plain && trips == Some(theorem.trips));
        let is_it_the_maximum = match (self.bound, &theorem) {
            (Some(bound), _) => self.judged_by(bound),
            (None, Some(_)) => "yes by the theorem; only the witness was checked".into(),
            (None, None) => "unknown: a lower bound".into(),
        };
        // It is shown where this evidence leaves the maximum open.
        let known = table::Row::of(people, boat);
        let upper = known.upper.filter(|_| is_plain && self.bound.is_none() && theorem.is_none());
        format!(
            "| {people} | {boat} | {} | {} | `{name}` | {} | {} |\n",
            trips.map_or("none".into(), |trips| trips.to_string()),
            cell(&is_it_the_maximum),
            theorem.map_or(String::new(), |theorem| format!("`{}`", theorem.name)),
            upper.map_or(String::new(), |most| format!("{most}: {}", upper_by(known.upper_by)))
        )
    }

    fn judged_by(&self, bound: &Bound) -> String {
        let is_met = self.witness.is_some_and(|witness| bound.is_met_by(witness));
        let evidence = match (bound.basis(), self.optimal_instances) {
            (Basis::RecordedProof, _) => "its LRAT proof was left out".into(),
            (_, Some(instances)) => format!("an enumeration, with {}", count(instances, "tight instance")),
            (_, None) => "an enumeration".into(),
        };
        match (bound::how_known(bound), is_met) {
            (Some(how), true) => format!("yes{}, {how}", bound::scope(bound)),
            (Some(how), false) => format!("unknown; {}, {how}", bound::claim(bound)),
            (None, true) => {
                format!("recorded as the maximum{}, and not re-checked: {evidence}", bound::scope(bound))
            }
            (None, false) => format!("unknown; that {} {}: {evidence}", bound::claim(bound), bound::RECORDED),
        }
    }
}

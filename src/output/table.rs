//! What several pieces of evidence show, as a Markdown table.

use std::path::Path;

use crate::evidence::verify::{Shown, Summary};
use crate::river::counting_bound;
use crate::{Basis, Bound, Certificate, Result};

use super::markdown::{cell, folder_name};
use super::records;
use super::{bound, count};

const HEAD: &str = "\
| people | boat | trips | is it the maximum? | evidence | Lean theorem, not run here | at most, by counting |
|--:|--:|--:|---|---|---|--:|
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
    rows.sort_by_key(|row| (row.boat, row.people));
    Ok(rows.iter().fold(HEAD.into(), |text, row| text + &row.line()))
}

impl Row<'_> {
    fn line(&self) -> String {
        let Self { people, boat, path, .. } = *self;
        let trips = self.witness.and_then(Certificate::trips);
        let name = folder_name(path);
        let is_plain = self.witness.is_some_and(|witness| witness.puzzle().is_none());
        let theorem = trips.filter(|_| is_plain).and_then(|trips| records::theorem(people, boat, trips));
        // It is shown where the maximum is open.
        let counted = counting_bound(people, boat).filter(|_| is_plain && self.bound.is_none());
        format!(
            "| {people} | {boat} | {} | {} | `{name}` | {} | {} |\n",
            trips.map_or("none".into(), |trips| trips.to_string()),
            cell(&self.is_it_the_maximum()),
            theorem.map_or(String::new(), |name| format!("`{name}`")),
            counted.map_or(String::new(), |most| most.to_string())
        )
    }

    fn is_it_the_maximum(&self) -> String {
        let Some(bound) = self.bound else { return "unknown: a lower bound".into() };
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

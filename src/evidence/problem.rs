//! A ledger's claim with its units, made from scratch. Nothing but the claim's few numbers comes from a file.

use std::sync::Arc;

use super::ledger::{Claim, Header};
use crate::base::error::{quoted, refuse, reject};
use crate::formulas::dimacs;
use crate::formulas::river::{Parts, Pruning, Units};
use crate::rules::river::Boat;
use crate::{Control, Error, Result};

pub(crate) enum Problem {
    Sat(Arc<Parts>),
    Enumeration { people: usize, boat: usize, threshold: u32, pruning: Pruning, units: Arc<Units> },
}

impl Problem {
    /// Rejects a header that is not the one which its own claim gives.
    pub fn of(header: &Header, control: &Control) -> Result<Self> {
        let problem = match header.claim {
            Claim::Sat { ref question, ref cutting, depth, .. } => {
                known(cutting, &[Parts::CUTTING], |name| name)?;
                question.encoding()?;
                Self::Sat(Arc::new(Parts::new(question, depth, control).map_err(Error::into_rejection)?))
            }
            Claim::Enumerate { people, boat, threshold, ref search, ref cutting, .. } => {
                const MAX_PEOPLE: usize = 12;
                let pruning = known(search, Pruning::ALL, Pruning::name)?;
                known(cutting, &[Units::CUTTING], |name| name)?;
                if !(2..=MAX_PEOPLE).contains(&people) || boat == 0 || threshold.is_multiple_of(2) {
                    reject!(
                        "no enumeration has {people} people, a boat for {boat} and a threshold of {threshold}"
                    );
                }
                let units = Arc::new(Units::new(people, &Boat::new(boat)?, control)?);
                Self::Enumeration { people, boat, threshold, pruning, units }
            }
        };
        problem.require_to_be_of(header)?;
        Ok(problem)
    }

    pub fn require_to_be_of(&self, header: &Header) -> Result<()> {
        if !self.header(false).claims_the_same(header) {
            reject!("the formula or the units in the ledger are not those of its claim");
        }
        Ok(())
    }

    pub fn header(&self, witness: bool) -> Header {
        match *self {
            Self::Sat(ref parts) => {
                let claim = Claim::Sat {
                    question: parts.question.clone(),
                    formula_sha256: dimacs::sha256(parts.formula.cnf()),
                    cutting: Parts::CUTTING.into(),
                    depth: parts.depth,
                };
                Header::new(claim, parts.count(), witness)
            }
            Self::Enumeration { people, boat, threshold, pruning, ref units } => {
                let (search, cutting) = (pruning.name().into(), Units::CUTTING.into());
                let claim = Claim::Enumerate {
                    search,
                    people,
                    boat,
                    threshold,
                    cutting,
                    units_sha256: units.sha256(),
                };
                Header::new(claim, units.prefixes.len(), witness)
            }
        }
    }
}

/// The one of `versions` that is called `stored`.
pub(crate) fn known<T: Copy>(stored: &str, versions: &[T], name: impl Fn(T) -> &'static str) -> Result<T> {
    match versions.iter().find(|&&version| name(version) == stored) {
        Some(&version) => Ok(version),
        None => {
            refuse!("unknown version {}; a newer release may have written it, so upgrade", quoted(stored))
        }
    }
}

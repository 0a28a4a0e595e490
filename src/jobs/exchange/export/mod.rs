//! Writing formulas, and stored proofs, for other people's solvers and checkers.

mod crossing;
pub(crate) mod family;
mod members;
mod proofs;

use std::path::{Path, PathBuf};

use super::formula::Dimacs;
use super::header::{design, river, scenario};
use crate::base::draft::{self, Batch};
use crate::base::error::refuse;
use crate::base::files::{self, Compression, OutFile, Written};
use crate::rules::design::Space;
use crate::{Control, Result};
pub use crossing::Crossing;
pub use family::Member;
pub use members::Expected;

/// What to export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// The formula for "there is a crossing, and none of fewer than so many trips".
    Crossing(Box<Crossing>),
    /// The formula for "some puzzle of this space takes so many trips or more".
    Design {
        /// The puzzles to choose among.
        space: Box<Space>,
        /// At least this many trips.
        trips: u32,
        /// The formula's layers. With fewer than the default a refutation shows as much, but a model may have no
        /// crossing.
        horizon: Option<usize>,
    },
    /// A folder of benchmarks in the SAT Competition's form, with their index.
    Family,
    /// A folder with the proofs of this stored result as text LRAT, each beside its formula. They are not checked.
    Proof(PathBuf),
}

impl From<Crossing> for Subject {
    fn from(crossing: Crossing) -> Self {
        Self::Crossing(Box::new(crossing))
    }
}

/// Where and how to write it. By default a formula is only returned.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The file or the folder. A file is compressed as the end of its name says.
    pub out: Option<PathBuf>,
    /// Overwrite what is there.
    pub force: bool,
    /// Write a [`Crossing`] as a folder, with a plain CNF for each cube and a manifest.
    pub split: bool,
    /// Compress a formula with gzip, unless its name says otherwise.
    pub gzip: bool,
}

/// What was made of each kind of [`Subject`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Made {
    /// The formula of a crossing.
    #[non_exhaustive]
    Crossing {
        /// Its clauses and its cubes.
        formula: Dimacs,
        /// How many people cross.
        people: usize,
        /// Seats in the boat.
        boat: usize,
    },
    /// The formula of a design.
    #[non_exhaustive]
    Design {
        /// Its clauses.
        formula: Dimacs,
        /// Its layers.
        horizon: usize,
    },
    /// The index of the family.
    Family(Vec<Member>),
    /// Proofs as text.
    #[non_exhaustive]
    Proof {
        /// How many formulas the claim rests on.
        formulas: usize,
        /// For how many of them the result keeps a proof.
        proofs: usize,
    },
}

/// The result of [`run::export`](crate::run::export).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// What was made.
    pub made: Made,
    /// Where it was written, if anywhere.
    pub out: Option<Written>,
    /// What the formula leaves out of its puzzle, as sentences.
    pub warnings: Vec<String>,
}

impl Exported {
    /// The formula, if the subject was one.
    pub fn formula(&self) -> Option<&Dimacs> {
        match &self.made {
            Made::Crossing { formula, .. } | Made::Design { formula, .. } => Some(formula),
            Made::Family(_) | Made::Proof { .. } => None,
        }
    }
}

/// Makes a formula for any kind of puzzle, the family of benchmarks, or a stored proof as text.
///
/// ```
/// use tripbound::export::{Crossing, Options};
/// use tripbound::{Control, Puzzle, run};
///
/// let puzzle = Puzzle::read("puzzles/wolf-goat-cabbage.toml", None, None)?;
/// let exported = run::export(&Crossing::pinned(puzzle, 7).into(), &Options::default(), &Control::default())?;
/// let formula = exported.formula().expect("a crossing has one");
/// assert_eq!(formula.clauses().count(), formula.clause_count());
/// # Ok::<(), tripbound::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) if a formula would be too large, [`Error::Input`](crate::Error::Input) for
/// options that do not go together or an `out` that exists, [`Error::Rejected`](crate::Error::Rejected) for a damaged
/// proof, [`Error::Io`](crate::Error::Io) if a write fails, and [`Error::Stopped`](crate::Error::Stopped) at a limit.
pub fn export(subject: &Subject, options: &Options, control: &Control) -> Result<Exported> {
    let mut warnings = Vec::new();
    let (made, out) = match subject {
        Subject::Crossing(crossing) => options.crossing(crossing, &mut warnings, control)?,
        Subject::Design { space, trips, horizon } => {
            let (file, question) = (options.file()?, design::question(space, *trips, *horizon)?);
            let formula = design::dimacs(&question)?;
            let out = options.save(&formula, file)?;
            (Made::Design { formula, horizon: question.horizon }, out)
        }
        Subject::Family => options.in_folder(|batch| family::write(batch, control).map(Made::Family))?,
        Subject::Proof(stored) => options.in_folder(|batch| {
            let (formulas, proofs) = proofs::write(stored, batch, control)?;
            Ok(Made::Proof { formulas, proofs })
        })?,
    };
    Ok(Exported { made, out, warnings })
}

impl Options {
    /// How a formula is compressed.
    pub fn compression(&self) -> Compression {
        let by_name = self.out.as_deref().filter(|_| !self.split).map(Compression::of_name);
        match by_name.unwrap_or_default() {
            Compression::None if self.gzip => Compression::Gzip,
            by_name => by_name,
        }
    }

    fn crossing(
        &self,
        crossing: &Crossing,
        warnings: &mut Vec<String>,
        control: &Control,
    ) -> Result<(Made, Option<Written>)> {
        let made = |formula| Made::Crossing { formula, people: crossing.people, boat: crossing.boat };
        let general = crossing.general_pin()?;
        if self.split && general.is_none() {
            return self.in_folder(|batch| {
                let parts = crossing.parts(control)?;
                let header = river::Header::new(&parts);
                header.write_parts(&parts, batch, self.compression())?;
                header.dimacs(&parts).map(made)
            });
        }
        let file = self.file()?;
        let formula = match general {
            Some(_) if self.split => refuse!("this puzzle has no cubes; drop ‹split›"),
            Some(puzzle) => {
                if puzzle.is_timed() {
                    warnings
                        .push("the formula counts trips, so the puzzle's `times` play no part in it".into());
                }
                scenario::Header::new(&puzzle, crossing.trips, control)?.dimacs(control)?
            }
            None => {
                let parts = crossing.parts(control)?;
                river::Header::new(&parts).dimacs(&parts)?
            }
        };
        let out = self.save(&formula, file)?;
        Ok((made(formula), out))
    }

    fn file(&self) -> Result<Option<OutFile>> {
        OutFile::reserve_any(self.out.as_deref(), self.force)
    }

    fn save(&self, formula: &Dimacs, file: Option<OutFile>) -> Result<Option<Written>> {
        file.map(|file| file.write(|path| formula.save(path, self.compression()))).transpose()
    }

    /// Moves the files that `fill` writes into the folder `out`, once all are written.
    fn in_folder(&self, fill: impl FnOnce(&mut Batch) -> Result<Made>) -> Result<(Made, Option<Written>)> {
        let Some(folder) = &self.out else {
            refuse!("this is many files; give a folder for them as ‹out›")
        };
        if !self.force && !is_free(folder) {
            refuse!("{} exists; give ‹force› to overwrite it, or another name", folder.display());
        }
        let mut batch = Batch::for_folder(folder)?;
        let made = fill(&mut batch)?;
        let beside = if self.force { batch.publish().map(|()| None) } else { batch.publish_sparing() }?;
        Ok((made, Some(Written::new(folder, beside))))
    }
}

/// The draft that a killed run left there does not count.
fn is_free(folder: &Path) -> bool {
    !folder.exists()
        || files::list(folder).is_ok_and(|entries| entries.iter().all(|entry| draft::is_draft(entry)))
}

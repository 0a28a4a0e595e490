//! A proof as text LRAT, which every checker reads. No verdict rests on this: it only copies steps.

use std::io::{self, BufRead, BufWriter, Write};
use std::path::Path;

use super::reader::{Reader, Step};
use super::{Failure, read_content};
use crate::base::draft::Draft;
use crate::base::files;
use crate::{Control, Error, Result};

/// How to copy the proof of one formula.
pub(crate) struct TextCopy<'a> {
    /// How many clauses the formula has.
    pub clauses: usize,
    /// What each literal becomes, in DIMACS numbers.
    pub rename: &'a dyn Fn(i64) -> i64,
    pub control: &'a Control,
}

impl TextCopy<'_> {
    /// Writes the steps of the file `proof`, up to its empty clause, to the file `copy`. Messages call it `name`.
    pub fn write(&self, proof: &Path, name: &Path, copy: &Path) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, Draft::of(copy)?);
        let content = files::open_as(proof, name)?;
        let written = read_content(content, name, self.control, |steps| self.copy(steps, &mut out))?;
        let draft = written.and_then(|()| out.into_inner().map_err(io::IntoInnerError::into_error));
        draft.map_err(Error::io(copy))?.publish()
    }

    /// The outer error is that of reading, and the inner one that of writing.
    fn copy(
        &self,
        steps: impl BufRead,
        out: &mut impl Write,
    ) -> std::result::Result<io::Result<()>, Failure> {
        let mut reader = Reader::new(steps)?;
        // In text a deletion has a number too. By custom it is that of the last clause.
        let mut last = self.clauses as u64;
        while let Some(step) = reader.next_step()? {
            if self.control.stopped() {
                return Err(Failure::Stopped);
            }
            let written = match step {
                Step::Comment => Ok(()),
                Step::Delete(ids) => {
                    write!(out, "{last} d ").and_then(|()| write_list(out, ids.iter().copied(), "0\n"))
                }
                Step::Add { id, clause, hints } => {
                    last = id;
                    write!(out, "{id} ")
                        .and_then(|()| write_list(out, clause.iter().copied().map(self.rename), "0 "))
                        .and_then(|()| write_list(out, hints.iter().copied(), "0\n"))
                }
            };
            if written.is_err() || matches!(step, Step::Add { clause: [], .. }) {
                return Ok(written);
            }
        }
        Ok(Ok(()))
    }
}

fn write_list(out: &mut impl Write, numbers: impl Iterator<Item = i64>, end: &str) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for number in numbers {
        out.write_all(digits.format(number).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(end.as_bytes())
}

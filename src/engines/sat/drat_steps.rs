//! The steps of a proof as drat-trim reads them: unpacked, and without a solver's chatter.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use itertools::Itertools;

use super::answer::is_integer;
use super::proof_kind::Kind;
use crate::base::compression::Compression;
use crate::base::files;
use crate::base::text::{Lines, read_piece, skip_solver_lines};
use crate::{Control, Error, Result};

const STEPS_BETWEEN_POLLS: usize = 4096;

/// How a list of steps ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    EmptyClause,
    /// As a run under assumptions does, or a proof that is cut off.
    Open,
}

/// Writes the DRAT in `proof` to `out`, up to its empty clause. Text FRAT gives the DRAT that it holds.
pub(crate) fn copy(proof: &Path, kind: Kind, out: &mut dyn Write, control: &Control) -> Result<End> {
    let (mut source, mut end) = (files::open(proof)?, End::Open);
    let copied = Compression::None.write(out, |out| {
        end = match kind {
            Kind::BinaryDrat => copy_binary(&mut source, out, control)?,
            _ => copy_text(&mut source, kind, out, control)?,
        };
        files::read_to_checksum(source, control)
    });
    copied.map_err(Error::in_evidence("its steps".as_ref()))?;
    control.check().map(|()| end)
}

/// The words of one step without its closing 0, if the line is a step.
fn step_of(line: &str, kind: Kind) -> Option<Vec<&str>> {
    let words = line.split_ascii_whitespace().collect_vec();
    let (deletes, literals) = match (kind, words.as_slice()) {
        // FRAT numbers its clauses, and may have hints after the 0.
        (Kind::TextFrat, [tag @ ("a" | "d"), _, rest @ ..]) => (*tag == "d", rest),
        (Kind::TextFrat, _) => return None,
        (_, ["d", rest @ ..]) => (true, rest),
        (_, all) => (false, all),
    };
    let literals = &literals[..literals.iter().position(|&word| word == "0")?];
    literals.iter().all(|word| is_integer(word)).then(|| [&["d"][..usize::from(deletes)], literals].concat())
}

fn copy_text(source: impl Read, kind: Kind, out: &mut dyn Write, control: &Control) -> io::Result<End> {
    let mut lines = Lines::new(source);
    while let Some((number, line)) = lines.next_line()? {
        if number.is_multiple_of(STEPS_BETWEEN_POLLS) && control.stopped() {
            break;
        }
        let Some(step) = step_of(&line, kind) else { continue };
        step.iter().try_for_each(|word| write!(out, "{word} "))?;
        out.write_all(b"0\n")?;
        if step.is_empty() {
            return Ok(End::EmptyClause);
        }
    }
    Ok(End::Open)
}

fn copy_binary(mut source: impl BufRead, out: &mut dyn Write, control: &Control) -> io::Result<End> {
    // drat-trim knows binary by a byte that is no text among the first ten, so "1 or not 1" comes first.
    out.write_all(b"a\x02\x03\0")?;
    let (mut step, mut steps) = (Vec::new(), 0usize);
    while let Some(b'a' | b'd') = skip_solver_lines(&mut source)? {
        read_piece(&mut source, 0, &mut step)?;
        steps += 1;
        if step.last() != Some(&0) || steps.is_multiple_of(STEPS_BETWEEN_POLLS) && control.stopped() {
            break;
        }
        out.write_all(&step)?;
        if step == b"a\0" {
            return Ok(End::EmptyClause);
        }
    }
    Ok(End::Open)
}

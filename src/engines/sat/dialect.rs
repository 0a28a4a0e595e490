//! Formats that look like LRAT or DRAT, and are not. They are looked for only in a proof that has been rejected, so
//! that a proof which we cannot read is not called false.

use std::io::{self, BufRead, Read};
use std::path::Path;

use super::answer::is_integer;
use super::proof_kind::Kind;
use crate::Error;
use crate::base::files;
use crate::base::text::{Lines, read_piece, skip_solver_lines};

/// How much of a proof is looked at.
const MAX_BYTES: u64 = 1 << 28;

const EARLY_CADICAL: &str = "this is the binary LRAT of CaDiCaL 1.7, which stores clause numbers in another way and \
    is not read; run that solver with --no-binary, or use a later CaDiCaL";
const TRACE_CHECK: &str = "this lists the formula's own clauses, as a TraceCheck resolution trace does, and is not \
    read; have the solver write LRAT or DRAT";
const WITH_WITNESSES: &str = "its steps have witnesses, as those of DPR, LPR and SR proofs do, and are not read; \
    have the solver write LRAT or DRAT";

/// `error`, unless it rejects a proof that is in a format which we do not read. That is then refused as bad input.
/// The proof is in the file `proof`, is called `name`, and is of a formula with so many `clauses`.
pub(crate) fn excuse(error: Error, proof: &Path, name: &Path, kind: Kind, clauses: usize) -> Error {
    let dialect = || {
        let source = files::open(proof).ok()?.take(MAX_BYTES);
        match kind {
            Kind::BinaryLrat | Kind::BinaryDrat => of_binary(source, kind, clauses as u64).ok()?,
            Kind::TextLrat | Kind::TextDrat => of_text(source, kind, clauses as u64).ok()?,
            _ => None,
        }
    };
    match matches!(error, Error::Rejected(_)).then(dialect).flatten() {
        Some(why) => Error::Input(format!("{}: {why}", name.display())),
        None => error,
    }
}

/// A witness follows its clause, and starts with the clause's first literal.
fn has_witness<T: PartialEq>(literals: &[T]) -> bool {
    literals.split_first().is_some_and(|(first, rest)| rest.contains(first))
}

fn of_text(source: impl Read, kind: Kind, clauses: u64) -> io::Result<Option<&'static str>> {
    let (mut lines, mut is_first) = (Lines::new(source), true);
    while let Some((_, line)) = lines.next_line()? {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        if words.is_empty() || !words.iter().all(|word| is_integer(word)) {
            continue;
        }
        let is_numbered = kind == Kind::TextLrat;
        let has_formulas_number = words[0].parse().is_ok_and(|number: u64| number <= clauses);
        if is_numbered && is_first && has_formulas_number && words.len() > 3 && words.ends_with(&["0", "0"]) {
            return Ok(Some(TRACE_CHECK));
        }
        let literals = words[usize::from(is_numbered)..].split(|&word| word == "0").next();
        if literals.is_some_and(has_witness) {
            return Ok(Some(WITH_WITNESSES));
        }
        is_first = false;
    }
    Ok(None)
}

fn of_binary(mut source: impl BufRead, kind: Kind, clauses: u64) -> io::Result<Option<&'static str>> {
    let (mut step, mut is_first) = (Vec::new(), true);
    while let Some(tag @ (b'a' | b'd')) = skip_solver_lines(&mut source)? {
        read_piece(&mut source, 0, &mut step)?;
        if tag == b'd' {
            continue;
        }
        let numbers: Vec<_> = step[1..].split_inclusive(|&byte| byte < 128).collect();
        let is_numbered = kind == Kind::BinaryLrat;
        // The first new clause is number `clauses + 1`. LRAT stores twice that, and CaDiCaL 1.7 the number itself.
        if is_numbered && is_first && numbers.first().is_some_and(|&bytes| value(bytes) == clauses + 1) {
            return Ok(Some(EARLY_CADICAL));
        }
        if numbers.get(usize::from(is_numbered)..).is_some_and(has_witness) {
            return Ok(Some(WITH_WITNESSES));
        }
        if is_numbered {
            read_piece(&mut source, 0, &mut step)?;
        }
        is_first = false;
    }
    Ok(None)
}

/// A number in groups of seven bits, lowest first.
fn value(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 7 | u64::from(byte & 127))
}

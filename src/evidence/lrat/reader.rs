//! LRAT steps from text or binary.
//!
//! In text a step is `id literals 0 hints 0` or `id d ids 0`. In binary it is `a id literals 0 hints 0` or
//! `d ids 0`, each number x stored as 2|x| + (x < 0) in groups of seven bits, lowest first. In both, a
//! solver's `c` and `s` lines may stand between steps.

use std::io::{self, BufRead};

use super::{Failure, Flaw};
use crate::base::error::quoted;
use crate::base::text::{Lines, MAX_LINE, read_piece, skip_solver_lines, too_long};

pub(crate) enum Step<'a> {
    Add { id: u64, clause: &'a [i64], hints: &'a [i64] },
    Delete(&'a [i64]),
    Comment,
}

enum Source<R> {
    Text(Lines<R>),
    Binary(R, Vec<u8>),
}

pub(super) struct Reader<R> {
    source: Source<R>,
    /// The id, then the literals.
    clause: Vec<i64>,
    hints: Vec<i64>,
}

enum Kind {
    Add,
    Delete,
    Comment,
}

fn malformed(what: impl ToString) -> Flaw {
    Flaw::Malformed(what.to_string())
}

impl<R: BufRead> Reader<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let source = match skip_solver_lines(&mut source)? {
            Some(b'a' | b'd') => Source::Binary(source, Vec::new()),
            _ => Source::Text(Lines::new(source)),
        };
        Ok(Self { source, clause: Vec::new(), hints: Vec::new() })
    }

    pub fn next_step(&mut self) -> Result<Option<Step<'_>>, Failure> {
        let Self { source, clause, hints } = self;
        clause.clear();
        hints.clear();
        let kind = match source {
            Source::Text(lines) => {
                lines.next_line()?.map(|(_, line)| read_line(&line, clause, hints)).transpose()?
            }
            Source::Binary(source, bytes) => read_binary(source, bytes, clause, hints)?,
        };
        Ok(match (kind, clause.split_first()) {
            (None, _) => None,
            (Some(Kind::Comment), _) => Some(Step::Comment),
            (Some(Kind::Delete), _) => Some(Step::Delete(hints)),
            (Some(Kind::Add), Some((&id, clause))) if id > 0 => {
                Some(Step::Add { id: id as u64, clause, hints })
            }
            (Some(Kind::Add), _) => return Err(malformed("a step has no positive clause number").into()),
        })
    }
}

fn read_line(line: &str, clause: &mut Vec<i64>, hints: &mut Vec<i64>) -> Result<Kind, Flaw> {
    let mut words = line.split_ascii_whitespace().peekable();
    // Whatever a solver prints starts with neither a digit nor a sign.
    let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    let Some(id) = words.next().filter(is_number) else { return Ok(Kind::Comment) };
    let kind = if words.next_if_eq(&"d").is_some() { Kind::Delete } else { Kind::Add };
    if let Kind::Add = kind {
        parse(&mut [id].into_iter().chain(&mut words), clause)?;
    }
    parse(&mut words, hints)?;
    words.next().map_or(Ok(kind), |_| Err(malformed("a line goes on after its step")))
}

fn read_binary(
    source: &mut impl BufRead,
    bytes: &mut Vec<u8>,
    clause: &mut Vec<i64>,
    hints: &mut Vec<i64>,
) -> Result<Option<Kind>, Failure> {
    let kind = match skip_solver_lines(source)? {
        None => return Ok(None),
        Some(b'a') => Kind::Add,
        Some(b'd') => Kind::Delete,
        Some(_) => return Err(malformed("a step starts with neither a nor d").into()),
    };
    source.consume(1);
    let mut read_numbers = |numbers| {
        if read_piece(source, 0, bytes)? > MAX_LINE {
            return Err(Failure::from(too_long("a step")));
        }
        Ok(decode(bytes, numbers)?)
    };
    if let Kind::Add = kind {
        read_numbers(clause)?;
    }
    read_numbers(hints)?;
    Ok(Some(kind))
}

/// Appends the numbers before the next 0.
fn parse<'a>(words: &mut impl Iterator<Item = &'a str>, numbers: &mut Vec<i64>) -> Result<(), Flaw> {
    for word in words {
        match word.parse() {
            Ok(0) => return Ok(()),
            Ok(number) => numbers.push(number),
            Err(_) => return Err(malformed(format!("{} is not a number", quoted(word)))),
        }
    }
    Err(malformed("a step is cut off"))
}

/// Appends the numbers in `bytes`, which must end in their only zero.
fn decode(bytes: &[u8], numbers: &mut Vec<i64>) -> Result<(), Flaw> {
    let Some((0, body)) = bytes.split_last() else { return Err(malformed("a step is cut off")) };
    let (mut code, mut shift) = (0u64, 0);
    for &byte in body {
        if shift > 56 {
            return Err(malformed("a number is too large"));
        }
        code |= u64::from(byte & 127) << shift;
        shift += 7;
        if byte < 128 {
            let size = (code / 2) as i64;
            if size == 0 {
                return Err(malformed("a number is minus zero"));
            }
            numbers.push(if code % 2 == 1 { -size } else { size });
            (code, shift) = (0, 0);
        }
    }
    if shift == 0 { Ok(()) } else { Err(malformed("a number is cut off")) }
}

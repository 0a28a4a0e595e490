//! Telling the formats of proofs apart, and from a solver's printed answer. A wrong guess here can lose a
//! proof, but never pass one.

use std::io::{self, BufRead, Read};
use std::path::Path;

use super::answer::{Said, is_integer};
use crate::base::error::not_read;
use crate::base::files;
use crate::base::text::{Lines, skip_solver_lines};
use crate::{Error, Result};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    TextLrat,
    BinaryLrat,
    TextDrat,
    BinaryDrat,
    TextFrat,
    BinaryFrat,
    VeriPb,
    /// One list of literals and no status, as in Glucose's result file.
    Literals,
    /// No proof: it may be a solver's printed answer.
    Other,
}

const INCREMENTAL: &str = "this is an IDRUP or LIDRUP proof, which is not read; run the solver again for LRAT or \
    DRAT, as in `cadical --lrat FORMULA.cnf PROOF.lrat`";
const FORMULA: &str = "this is a formula, not an answer; give the solver's output or its proof";
const UNKNOWN: &str = "this is binary, but in no format that is read; give LRAT, DRAT or the solver's output, \
    plain or packed by gzip, xz, zstd or bzip2";

impl Kind {
    /// `path` is read twice, so it is no pipe. Messages call it `name`. A format that is not read is refused.
    pub fn of_file(path: &Path, name: &Path) -> Result<Self> {
        let open = || files::open_as(path, name);
        match Self::if_binary(open()?).map_err(Error::in_evidence(name))? {
            Some(kind) => Ok(kind),
            None => Self::of_text(open()?).map_err(Error::in_evidence(name)),
        }
    }

    fn if_binary(mut source: impl BufRead) -> io::Result<Option<Self>> {
        let (first, mut start) = (skip_solver_lines(&mut source)?, Vec::new());
        source.take(1 << 20).read_to_end(&mut start)?;
        // Each zero byte of DRAT ends a step. In LRAT an addition has two, and hints follow the first.
        let pieces = start.split_inclusive(|&byte| byte == 0);
        let from_an_addition: Vec<_> = pieces.skip_while(|piece| piece[0] != b'a').take(1000).collect();
        let is_step =
            |mut piece: &[u8]| matches!(skip_solver_lines(&mut piece), Ok(None | Some(b'a' | b'd')));
        let is_drat = !from_an_addition.is_empty() && from_an_addition.iter().copied().all(is_step);
        Ok(match first.filter(|_| start.contains(&0)) {
            Some(b'o') => Some(Self::BinaryFrat),
            Some(b'a' | b'd') if is_drat => Some(Self::BinaryDrat),
            Some(b'a' | b'd') => Some(Self::BinaryLrat),
            Some(b'i' | b'q' | b'l') => return Err(not_read(INCREMENTAL)),
            _ => None,
        })
    }

    fn of_text(source: impl Read) -> io::Result<Self> {
        let mut lines = Lines::new(source);
        // A list of literals is a model if it is the only one, and else the first step of DRAT.
        let (mut literals, mut is_closed, mut said_unsat) = (0, false, false);
        while let Some((_, line)) = lines.next_line()? {
            let words: Vec<_> = line.split_ascii_whitespace().collect();
            let are_integers = |words: &[&str]| words.iter().all(|word| is_integer(word));
            said_unsat |= Said::by(&line) == Said::Unsatisfiable;
            match words.as_slice() {
                [] | ["c", ..] => {}
                ["pseudo-Boolean", ..] => return Ok(Self::VeriPb),
                ["p", "cnf" | "inccnf" | "wcnf", ..] => return Err(not_read(FORMULA)),
                ["p", "idrup" | "lidrup" | "icnf", ..] => return Err(not_read(INCREMENTAL)),
                ["i" | "q" | "l", rest @ .., "0"] if are_integers(rest) => return Err(not_read(INCREMENTAL)),
                // A MaxSAT solver's `o` line has one number, its cost.
                ["o", _, rest @ .., "0"] if are_integers(rest) => return Ok(Self::TextFrat),
                ["v" | "V", ..] => return Ok(Self::Other),
                _ if Said::by(&line) == Said::Satisfiable => return Ok(Self::Other),
                _ if line.contains('\0') => return Err(not_read(UNKNOWN)),
                [number, "d", rest @ ..] if is_integer(number) && are_integers(rest) => {
                    return Ok(Self::TextLrat);
                }
                ["d", rest @ .., "0"] if are_integers(rest) => return Ok(Self::TextDrat),
                // A step of DRAT has one 0, at its end.
                [before @ .., last] if are_integers(&words) => {
                    if is_closed {
                        return Ok(Self::TextDrat);
                    }
                    if before.contains(&"0") {
                        return Ok(Self::TextLrat);
                    }
                    is_closed = *last == "0";
                    literals += words.len() - usize::from(is_closed);
                }
                _ => {}
            }
        }
        Ok(match literals {
            2.. if !said_unsat => Self::Literals,
            _ if is_closed => Self::TextDrat,
            _ => Self::Other,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_told_from_the_others_under_any_comments() {
        for (content, expected) in [
            (&b"5 1 0 1 2 0\n"[..], Kind::TextLrat),
            (b"4 d 1 0\n", Kind::TextLrat),
            (b"a\x0a\x02\0\x02\x04\0", Kind::BinaryLrat),
            (b"1 0\nd 1 2 0\n0\n", Kind::TextDrat),
            (b"0\n", Kind::TextDrat),
            (b"a\x02\0c note\nd\x02\x04\0a\0s UNSATISFIABLE\n", Kind::BinaryDrat),
            (b"o 1 1 2 0\no 2 -1 0\n", Kind::TextFrat),
            (b"o\x02\x02\x04\0", Kind::BinaryFrat),
            (b"pseudo-Boolean proof version 2.0\nf 4\n", Kind::VeriPb),
            (b"s UNSATISFIABLE\n", Kind::Other),
            (b"SAT\n1 -2 0\n", Kind::Other),
            (b"v 1 -2 0\ns SATISFIABLE\n", Kind::Other),
            (b"o 0\ns OPTIMUM FOUND\nv 1 -2\n", Kind::Other),
            (b"", Kind::Other),
            (b"1 -2 3 0\n", Kind::Literals),
            (b"1 -2\n3\n0\n", Kind::Literals),
            (b"1 -2 3", Kind::Literals),
            (b"1 -2 3 0\n0\n", Kind::TextDrat),
            (b"1 -2 3 0\ns UNSATISFIABLE\n", Kind::TextDrat),
        ] {
            for above in [String::new(), format!("c {}\r\n\n", "x".repeat(70_000))] {
                let file = tempfile::NamedTempFile::new().unwrap();
                std::fs::write(&file, [above.as_bytes(), content].concat()).unwrap();
                assert_eq!(
                    Kind::of_file(file.path(), file.path()).unwrap(),
                    expected,
                    "{}",
                    content.escape_ascii()
                );
            }
        }
    }
}

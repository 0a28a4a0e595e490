//! Telling the formats of proofs apart, and from a solver's printed answer. A wrong guess here can lose a
//! proof, but never pass one.

use std::io::{self, BufRead, Read};
use std::path::Path;

use super::answer::{Said, is_integer};
use crate::base::files;
use crate::base::text::{Lines, skip_solver_lines};
use crate::{Error, Result};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Lrat,
    TextDrat,
    BinaryDrat,
    TextFrat,
    BinaryFrat,
    VeriPb,
    /// No proof: it may be a solver's printed answer.
    Other,
}

impl Kind {
    /// `path` is read twice, so it is no pipe. Messages call it `name`.
    pub fn of_file(path: &Path, name: &Path) -> Result<Self> {
        match Self::if_binary(files::open(path)?).map_err(Error::in_evidence(name))? {
            Some(kind) => Ok(kind),
            None => Self::of_text(files::open(path)?).map_err(Error::in_evidence(name)),
        }
    }

    fn if_binary(mut source: impl BufRead) -> io::Result<Option<Self>> {
        let (first, mut start) = (skip_solver_lines(&mut source)?, Vec::new());
        // A stream that is cut off is found out by the checker, which may not need its end.
        let _ = source.take(1 << 20).read_to_end(&mut start);
        // Each zero byte of DRAT ends a step. In LRAT an addition has two, and hints follow the first.
        let pieces = start.split_inclusive(|&byte| byte == 0);
        let from_an_addition: Vec<_> = pieces.skip_while(|piece| piece[0] != b'a').take(1000).collect();
        let is_step =
            |mut piece: &[u8]| matches!(skip_solver_lines(&mut piece), Ok(None | Some(b'a' | b'd')));
        Ok(match first.filter(|_| start.contains(&0)) {
            Some(b'o') => Some(Self::BinaryFrat),
            Some(b'a' | b'd')
                if !from_an_addition.is_empty() && from_an_addition.iter().copied().all(is_step) =>
            {
                Some(Self::BinaryDrat)
            }
            Some(b'a' | b'd') => Some(Self::Lrat),
            _ => None,
        })
    }

    fn of_text(source: impl Read) -> io::Result<Self> {
        let mut lines = Lines::new(source);
        while let Some((_, line)) = lines.next_line()? {
            let mut words = line.split_ascii_whitespace();
            let (first, second) = (words.next().unwrap_or(""), words.clone().next());
            let is_step = line.split_ascii_whitespace().all(|word| word == "d" || is_integer(word));
            match first {
                "pseudo-Boolean" => return Ok(Self::VeriPb),
                "o" if line.ends_with(" 0") && words.clone().all(is_integer) => return Ok(Self::TextFrat),
                "" => {}
                "v" | "V" => break,
                _ if Said::by(&line) == Said::Satisfiable => break,
                // A step of DRAT has one 0, at its end.
                _ if is_step && (second == Some("d") || words.rev().skip(1).any(|word| word == "0")) => {
                    return Ok(Self::Lrat);
                }
                _ if is_step && line.split_ascii_whitespace().last() == Some("0") => {
                    return Ok(Self::TextDrat);
                }
                _ => {}
            }
        }
        Ok(Self::Other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_is_told_from_the_others_under_any_comments() {
        for (content, expected) in [
            (&b"5 1 0 1 2 0\n"[..], Kind::Lrat),
            (b"4 d 1 0\n", Kind::Lrat),
            (b"a\x0a\x02\0\x02\x04\0", Kind::Lrat),
            (b"1 0\nd 1 2 0\n0\n", Kind::TextDrat),
            (b"0\n", Kind::TextDrat),
            (b"a\x02\0c note\nd\x02\x04\0a\0s UNSATISFIABLE\n", Kind::BinaryDrat),
            (b"o 1 1 2 0\no 2 -1 0\n", Kind::TextFrat),
            (b"o\x02\x02\x04\0", Kind::BinaryFrat),
            (b"pseudo-Boolean proof version 2.0\nf 4\n", Kind::VeriPb),
            (b"s UNSATISFIABLE\n", Kind::Other),
            (b"SAT\n1 -2 0\n", Kind::Other),
            (b"v 1 -2 0\ns SATISFIABLE\n", Kind::Other),
            (b"", Kind::Other),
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

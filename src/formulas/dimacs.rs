//! DIMACS text, where variables count from 1 and a minus sign negates.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::{Cnf, Lit};
use crate::base::compression::Compression;
use crate::base::digest;
use crate::base::error::{quoted, refuse};
use crate::base::files;
use crate::base::text::MAX_LINE;
use crate::{Error, Result};

#[inline]
pub(crate) fn number(literal: Lit) -> i64 {
    let variable = literal.variable() as i64 + 1;
    if literal.is_positive() { variable } else { -variable }
}

/// The literal with this number, if it is one of `variables` variables.
pub(crate) fn literal(number: i64, variables: usize) -> Option<Lit> {
    let variable = usize::try_from(number.unsigned_abs()).ok()?.checked_sub(1)?;
    (variable < variables).then(|| Lit::positive(variable).is(number > 0))
}

/// A comment goes on in the next line if that starts with this.
const CONTINUED: &str = "c +";

/// drat-trim reads a line of up to 1023 bytes, and takes any word that starts with `cnf` for the `p` line.
/// So long comments are wrapped, and that word is written as JSON may write it.
fn write_comments(out: &mut dyn Write, comments: &[String]) -> io::Result<()> {
    const WIDTH: usize = 900;
    for comment in comments {
        let mut line = String::from("c ");
        for character in comment.replace(char::is_control, " ").replace(" cnf", " \\u0063nf").chars() {
            // A reader trims lines, so none ends in a space.
            if line.len() >= WIDTH && !line.ends_with(' ') {
                writeln!(out, "{}", std::mem::replace(&mut line, CONTINUED.into()))?;
            }
            line.push(character);
        }
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Each list as a line that starts with `tag`. Lines go out in batches, since a write costs more than a number.
fn write_lines<'a>(out: &mut dyn Write, tag: &str, lists: impl Iterator<Item = &'a [Lit]>) -> io::Result<()> {
    const BATCH_BYTES: usize = 1 << 16;
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for literals in lists {
        text.extend(tag.bytes());
        for &literal in literals {
            text.extend_from_slice(digits.format(number(literal)).as_bytes());
            text.push(b' ');
        }
        text.extend_from_slice(b"0\n");
        if text.len() >= BATCH_BYTES {
            out.write_all(&text)?;
            text.clear();
        }
    }
    out.write_all(&text)
}

pub(crate) fn write(out: &mut dyn Write, comments: &[String], cnf: &Cnf) -> io::Result<()> {
    write_comments(out, comments)?;
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count())?;
    write_lines(out, "", cnf.clauses())
}

/// Writes a file for another program to read at once, so with no comments and no care for a crash.
pub(crate) fn write_scratch(path: &Path, cnf: &Cnf) -> Result<()> {
    let fill = |mut file| Compression::None.write(&mut file, |out| write(out, &[], cnf));
    File::create(path).and_then(fill).map_err(Error::io(path))
}

/// The incremental format, iCNF: the clauses, then each cube as a line of assumptions.
pub(crate) fn write_incremental(
    out: &mut dyn Write,
    comments: &[String],
    cnf: &Cnf,
    cubes: &[Vec<Lit>],
) -> io::Result<()> {
    write_comments(out, comments)?;
    writeln!(out, "p inccnf")?;
    write_lines(out, "", cnf.clauses())?;
    write_lines(out, "a ", cubes.iter().map(Vec::as_slice))
}

/// The SHA-256 of the formula's DIMACS text without comments.
pub(crate) fn sha256(cnf: &Cnf) -> String {
    digest::of_stream(|out| write(out, &[], cnf)).expect("hashing cannot fail")
}

/// What follows `c <tag>` in the comments before the `p` line.
pub(crate) fn tagged_comment(path: &Path, tag: &str) -> Result<Option<String>> {
    let mut found: Option<String> = None;
    for line in files::stream_lines(path)? {
        let (_, line) = line?;
        match (&mut found, line.strip_prefix('c').map(str::trim_start)) {
            _ if line.is_empty() => {}
            (None, Some(comment)) => found = comment.strip_prefix(tag).map(String::from),
            (Some(text), _) if line.starts_with(CONTINUED) && text.len() < MAX_LINE => {
                *text += &line[CONTINUED.len()..]
            }
            _ => break,
        }
    }
    Ok(found)
}

/// Refuses a file whose clauses are not those of `cnf`, in order. Layout, comments and cubes are free.
pub(crate) fn require_same(path: &Path, cnf: &Cnf) -> Result<()> {
    const NEXT: &str = "this is not the formula that its header describes; export it again";
    let mut expected =
        cnf.clauses().flat_map(|clause| clause.iter().map(|&literal| number(literal)).chain([0]));
    let counts = ["p".into(), "cnf".into(), cnf.variable_count().to_string(), cnf.clause_count().to_string()];
    for line in files::stream_lines(path)? {
        let (at, line) = line?;
        let words = line.split_whitespace();
        let same = match line.chars().next() {
            None | Some('c' | 'a') => true,
            Some('p') => words.clone().eq(["p", "inccnf"]) || words.eq(counts.iter().map(String::as_str)),
            Some(_) => {
                words.map(str::parse).all(|found| found.is_ok_and(|found| Some(found) == expected.next()))
            }
        };
        if !same {
            refuse!("line {at}: at {}, {NEXT}", quoted(&line));
        }
    }
    if expected.next().is_some() {
        refuse!("clauses are missing at the end, so {NEXT}");
    }
    Ok(())
}

//! Shell commands that turn other proofs into LRAT, written so that they run as printed.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::base::compression::Compression;
use crate::formulas::{Cnf, dimacs};

/// How a converter can be given the formula of a proof.
pub(super) enum FormulaFile<'a> {
    /// A file of DIMACS CNF, which may be compressed.
    Plain(&'a Path),
    /// An iCNF file, whose first `shared` clauses are also the first of `cnf`.
    Incremental { path: &'a Path, shared: usize, cnf: &'a Cnf },
}

/// A path as one word of a shell command, which is never an option.
fn word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    shlex::try_quote(&text).expect("a path holds no zero byte").into_owned()
}

/// The command that prints the content of a compressed file.
fn unpack(path: &Path) -> Option<String> {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).ok()?;
    let program = match Compression::of_content(&start) {
        Compression::None => return None,
        Compression::Gzip => "gzip",
        Compression::Xz => "xz",
        Compression::Zstd => "zstd",
        Compression::Bzip2 => "bzip2",
    };
    Some(format!("{program} -dc < {}", word(path)))
}

/// A file named as `proof` is, but with `extension`, that does not exist yet.
fn beside(proof: &Path, extension: &str) -> PathBuf {
    let stem = if Compression::of_name(proof) == Compression::None {
        proof.into()
    } else {
        proof.with_extension("")
    };
    let mut path = stem.with_extension(extension);
    while path.exists() {
        path.add_extension(extension);
    }
    path
}

impl FormulaFile<'_> {
    /// The command that prints it as plain DIMACS, unless the file is that already.
    fn printer(&self) -> Option<String> {
        match *self {
            Self::Plain(path) => unpack(path),
            Self::Incremental { path, shared, cnf } => {
                let print = unpack(path).unwrap_or(format!("cat {}", word(path)));
                let clause =
                    |clause: &[_]| clause.iter().map(|&literal| dimacs::number(literal)).chain([0]).join(" ");
                let cube = cnf.clauses_from(shared).map(clause).join(" ");
                let (variables, clauses) = (cnf.variable_count(), cnf.clause_count());
                Some(format!("(echo p cnf {variables} {clauses}; {print} | grep '^[-0-9]'; echo ' {cube}')"))
            }
        }
    }

    /// The command line `convert(formula, proof, lrat)`, with whatever must be unpacked first.
    pub fn command(&self, proof: &Path, convert: impl Fn(&str, &str, &str) -> String) -> String {
        let (Self::Plain(path) | Self::Incremental { path, .. }) = self;
        let mut steps = Vec::new();
        let mut plain = |path: &Path, printer: Option<String>, extension| match printer {
            None => word(path),
            Some(printer) => {
                let copy = word(&beside(proof, extension));
                steps.push(format!("{printer} > {copy}"));
                copy
            }
        };
        let (formula, steps_file) =
            (plain(path, self.printer(), "plain.cnf"), plain(proof, unpack(proof), "plain.proof"));
        steps.push(convert(&formula, &steps_file, &word(&beside(proof, "lrat"))));
        steps.join(" && ")
    }
}

pub(super) fn import_again(formula: &Path, proof: &Path) -> String {
    format!("tripbound import {} {} --drat-trim drat-trim", word(formula), word(proof))
}

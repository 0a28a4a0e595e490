//! The files that give no evidence, and why.

use std::path::PathBuf;

/// A file that gave no evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unused {
    /// Its name.
    pub file: PathBuf,
    /// Why it gave none.
    pub why: Why,
}

/// Why a file gave no evidence. A command is for `sh`, and is absent if an input came through a pipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// It is false, damaged or unreadable, as this message says.
    Bad(String),
    /// It is DRAT, and there is no drat-trim. The command converts it.
    Drat(Option<String>),
    /// It is FRAT. The command converts it.
    Frat(Option<String>),
    /// It is VeriPB.
    VeriPb,
    /// It is the DRAT of one run over all the cubes of an iCNF file, and there is no drat-trim. Once there
    /// is, the command converts it cube by cube.
    DratOfCubes(Option<String>),
    /// It is the LRAT of such a run, which does not refute the formula as it stands.
    LratOfCubes,
    /// It says SAT, but holds no model.
    NoModel,
    /// It says UNSAT, but holds no proof.
    NoProof,
    /// It says neither.
    NoAnswer,
    /// A limit came before the end of its check.
    Stopped,
    /// It is a true model of a design's formula that has too few layers, and its puzzle is not one that was asked for.
    PastHorizon,
}

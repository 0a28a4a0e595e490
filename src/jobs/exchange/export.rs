//! DIMACS for "solvable, and no crossing of fewer than k trips", byte-identical from run to run.

use std::io::{self, Write};
use std::path::Path;

use super::header::{Header, MANIFEST_FILE};
use crate::base::compression::Compression;
use crate::base::draft::Batch;
use crate::base::error::refuse;
use crate::base::{files, key_lines};
use crate::formulas::dimacs;
use crate::formulas::river::{Encoding, Parts, Question};
use crate::rules::puzzle::SplitRules;
use crate::rules::river::renaming::canonical_path;
use crate::rules::river::{Instance, River};
use crate::{Control, Result};

/// Which formula to export.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many people cross.
    pub people: usize,
    /// Seats in the boat.
    pub boat: usize,
    /// At least this many trips. An even number means the next odd one.
    pub trips: u32,
    /// The folded formula by default.
    pub encoding: Encoding,
    /// Whether to break symmetry. It is off regardless in the plain formula and with a pin.
    pub symmetry: bool,
    /// Ask about this one instance.
    pub pin: Option<Instance>,
    /// Ask about instances that keep this puzzle's boat, rules and pins.
    pub puzzle: Option<SplitRules>,
    /// A warm start: ask for crossings that begin with this many trips of this instance's shortest one.
    /// With symmetry breaking, its people are renamed to canonical form first.
    pub prefix: Option<(Instance, usize)>,
    /// Cut the formula into cubes of this depth; 0 for none.
    pub cubes: usize,
}

impl Options {
    /// The unrestricted folded formula, with symmetry breaking.
    pub fn new(people: usize, boat: usize, trips: u32) -> Self {
        Self {
            people,
            boat,
            trips,
            encoding: Encoding::Folded,
            symmetry: true,
            pin: None,
            puzzle: None,
            prefix: None,
            cubes: 0,
        }
    }

    fn question(&self) -> Result<Question> {
        let instances = self.pin.iter().chain(self.prefix.iter().map(|(instance, _)| instance));
        if let Some(other) = instances.map(Instance::people).find(|&people| people != self.people) {
            refuse!(
                "an instance for {other} people cannot restrict a formula for {}; give another",
                self.people
            );
        }
        let mut question = Question::new(self.encoding, self.people, self.boat, self.trips);
        question.symmetry &=
            self.symmetry && self.pin.is_none() && (self.puzzle.is_none() || self.prefix.is_none());
        (question.pin, question.puzzle) = (self.pin.as_ref().map(Instance::to_hex), self.puzzle.clone());
        if let Some((instance, length)) = &self.prefix {
            let river = match &self.puzzle {
                Some(puzzle) => puzzle.river()?.with_instance(instance.clone()),
                None => River::new(instance.clone(), self.boat)?,
            };
            let path = river.folded_path();
            let path = if question.symmetry { canonical_path(self.people, &path) } else { path };
            let Some(prefix) = path.get(1..).and_then(|rest| rest.get(..*length)) else {
                refuse!(
                    "the warm start has no crossing of {length} trips or more to take a prefix from; shorten the prefix"
                );
            };
            question.prefix = prefix.to_vec();
        }
        Ok(question)
    }
}

/// A formula that is ready to be written.
pub struct Export {
    header: Header,
    comments: Vec<String>,
    parts: Parts,
}

impl Export {
    /// Builds the formula.
    pub fn new(options: &Options) -> Result<Self> {
        let question = options.question()?;
        let parts = Parts::new(&question, options.cubes, &Control::default())?;
        let header = Header::new(&parts);
        Ok(Self { comments: header.comments()?, header, parts })
    }

    /// The number of variables.
    pub fn variables(&self) -> usize {
        self.parts.formula.cnf().variable_count()
    }

    /// The number of clauses, without those of any cube.
    pub fn clauses(&self) -> usize {
        self.parts.formula.cnf().clause_count()
    }

    /// The number of cubes.
    pub fn cubes(&self) -> usize {
        self.parts.cubes.len()
    }

    /// Writes DIMACS CNF, or iCNF if cubes were asked for.
    pub fn stream(&self, out: &mut dyn Write, compression: Compression) -> io::Result<()> {
        let cnf = self.parts.formula.cnf();
        compression.write(out, |out| match self.parts.depth {
            0 => dimacs::write(out, &self.comments, cnf),
            _ => dimacs::write_incremental(out, &self.comments, cnf, &self.parts.assumptions()),
        })
    }

    /// As [`Export::stream`], atomically and over any file of that name.
    pub fn save(&self, path: &Path, compression: Compression) -> Result<()> {
        files::write_with(path, Compression::None, |out| self.stream(out, compression))
    }

    /// Writes one plain CNF for each cube, one for the cases outside all cubes, and a manifest. They are
    /// moved into `folder` once all are written.
    pub fn save_parts(&self, folder: &Path, compression: Compression) -> Result<()> {
        let (mut batch, mut manifest) = (Batch::for_folder(folder)?, self.header.clone());
        for part in 0..self.parts.count() {
            let name = format!("{}.cnf{}", Parts::name(self.parts.depth, part), compression.extension());
            self.save_part(part, &batch.file(&name), compression)?;
            manifest.files.push(name);
        }
        files::write_text(&batch.file(MANIFEST_FILE), &key_lines::to_string(&manifest))?;
        batch.publish()
    }

    /// Writes one part as a plain CNF.
    pub(super) fn save_part(&self, part: usize, path: &Path, compression: Compression) -> Result<()> {
        let mut header = self.header.clone();
        header.part = Some(part);
        let comments = header.comments()?;
        files::write_with(path, compression, |out| dimacs::write(out, &comments, &self.parts.cnf(part)))
    }
}

//! The released calls for exporting and importing.

use std::io::{self, Write};
use std::path::Path;

use crate::base::draft::Batch;
use crate::base::error::unless_stopped;
use crate::base::files::{self, Compression};
use crate::formulas::dimacs;
use crate::formulas::river::{Encoding, Parts};
use crate::jobs::exchange::export::{Crossing, family};
pub use crate::jobs::exchange::export::{Expected, Member};
use crate::jobs::exchange::formula::Dimacs;
use crate::jobs::exchange::header::{river, scenario};
pub use crate::jobs::exchange::import::{Gathered, Imported, Options as Import, ScenarioAnswer, Unused, Why};
use crate::jobs::scenario::export::Export as ScenarioExport;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::Instance;
use crate::rules::scenario::Scenario;
use crate::{Control, Puzzle, Report, Result};

impl Import {
    #[doc(hidden)]
    #[deprecated = "use `run::import`"]
    pub fn run(&self, control: &Control) -> Result<Imported> {
        crate::run::import(self, control)
    }
}

/// [`Import::run`], with its result as a [`Report`].
#[deprecated = "use `run::import`"]
pub fn import(
    formula: &Path,
    answer: &Path,
    out: Option<&Path>,
    force: bool,
    control: &Control,
) -> Result<Report> {
    let import = Import { out: out.map(Path::to_owned), force, ..Import::new(formula, answer) };
    let Some(Imported { people, boat, evidence, unused, .. }) = unless_stopped(import.run(control))? else {
        // The limit came before the formula had told its size.
        return Ok(Report::empty(0, 0).stopped());
    };
    let report = match evidence {
        Gathered::Model(certificate) => Report::of(*certificate),
        Gathered::Proof(assessment) => Report::of_folder(*assessment),
        Gathered::Scenario(answer) => {
            let what = if answer.refuted { "proof" } else { "model" };
            Report::empty(people, boat).noting(format!("The {what} is true of the scenario's formula."))
        }
        Gathered::Design(_) => {
            Report::empty(people, boat).noting("The answer is true of the design's formula.")
        }
        Gathered::Nothing => Report { answered: false, ..Report::empty(people, boat) },
    };
    let note = |unused: &Unused| format!("{} gives no evidence: {:?}.", unused.file.display(), unused.why);
    Ok(unused.iter().map(note).fold(report, Report::noting))
}

#[deprecated = "use `run::export`"]
pub fn write_family(folder: &Path, control: &Control) -> Result<Vec<Member>> {
    let mut batch = Batch::for_folder(folder)?;
    let members = family::write(&mut batch, control)?;
    batch.publish().map(|()| members)
}

#[deprecated = "use `export::Crossing`"]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    pub people: usize,
    pub boat: usize,
    pub trips: u32,
    pub encoding: Encoding,
    pub symmetry: bool,
    pub pin: Option<Instance>,
    pub puzzle: Option<SplitRules>,
    pub prefix: Option<(Instance, usize)>,
    pub cubes: usize,
}

impl Options {
    pub fn new(people: usize, boat: usize, trips: u32) -> Self {
        let Crossing { encoding, symmetry, cubes, .. } = Crossing::new(people, boat, trips);
        Self { people, boat, trips, encoding, symmetry, pin: None, puzzle: None, prefix: None, cubes }
    }

    fn crossing(self) -> Result<Crossing> {
        let Self { people, boat, trips, encoding, symmetry, pin, puzzle, prefix, cubes } = self;
        let pin = pin.map(|pin| Puzzle::of_instance(pin, boat)).transpose()?;
        let design = puzzle.map(Puzzle::try_from).transpose()?;
        let prefix =
            prefix.map(|(start, length)| Puzzle::of_instance(start, boat).map(|start| (start, length)));
        Ok(Crossing {
            people,
            boat,
            trips,
            encoding,
            symmetry,
            pin,
            design,
            prefix: prefix.transpose()?,
            cubes,
        })
    }
}

#[deprecated = "use `run::export`"]
pub struct Export {
    header: river::Header,
    parts: Parts,
    whole: Dimacs,
}

fn gzip_if(gzip: bool) -> Compression {
    if gzip { Compression::Gzip } else { Compression::None }
}

impl Export {
    pub fn new(options: &Options) -> Result<Self> {
        let parts = options.clone().crossing()?.parts(&Control::default())?;
        let header = river::Header::new(&parts);
        Ok(Self { whole: header.dimacs(&parts)?, header, parts })
    }

    pub fn variables(&self) -> usize {
        self.whole.variable_count()
    }

    pub fn clauses(&self) -> usize {
        self.whole.clause_count()
    }

    pub fn cubes(&self) -> usize {
        self.whole.cubes().len()
    }

    pub fn stream(&self, out: &mut dyn Write, compression: Compression) -> io::Result<()> {
        self.whole.write(out, compression)
    }

    pub fn save(&self, path: &Path, compression: Compression) -> Result<()> {
        self.whole.save(path, compression)
    }

    pub fn save_parts(&self, folder: &Path, compression: Compression) -> Result<()> {
        let mut batch = Batch::for_folder(folder)?;
        self.header.write_parts(&self.parts, &mut batch, compression)?;
        batch.publish()
    }

    pub fn write(&self, out: &mut dyn Write, gzip: bool) -> io::Result<()> {
        self.stream(out, gzip_if(gzip))
    }

    pub fn write_file(&self, path: &Path, gzip: bool) -> Result<()> {
        self.save(path, gzip_if(gzip))
    }

    pub fn write_folder(&self, folder: &Path, gzip: bool) -> Result<()> {
        self.save_parts(folder, gzip_if(gzip))
    }
}

impl ScenarioExport {
    #[deprecated = "use `run::export`"]
    pub fn new(scenario: &Scenario, trips: u32, control: &Control) -> Result<Self> {
        let Dimacs { comments, cnf, .. } =
            scenario::Header::new(scenario, trips, control)?.dimacs(control)?;
        Ok(Self { comments, cnf })
    }

    pub fn variables(&self) -> usize {
        self.cnf.variable_count()
    }

    pub fn clauses(&self) -> usize {
        self.cnf.clause_count()
    }

    pub fn stream(&self, out: &mut dyn Write, compression: Compression) -> io::Result<()> {
        compression.write(out, |out| dimacs::write(out, &self.comments, &self.cnf))
    }

    pub fn save(&self, path: &Path, compression: Compression) -> Result<()> {
        files::write_with(path, Compression::None, |out| self.stream(out, compression))
    }
}

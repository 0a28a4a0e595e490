//! The iterator of lines. It makes walks in batches, side by side, and holds one batch of lines at a time.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::Serialize;

use super::selection::{Selected, Selection};
use super::{Line, Options};
use crate::base::error::unless_stopped;
use crate::base::files::{self, Compression, OutFile, Written};
use crate::engines::generate::Searcher;
use crate::{Control, Result};

/// A batch grows while it takes less than this. Longer ones keep the threads busier, and hold lines back longer.
const BATCH_TIME: Duration = Duration::from_millis(50);
const MAX_BATCH: u64 = 1024;

/// Why a [`Generator`] has no more lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum End {
    /// It made as many as were asked for.
    Complete,
    /// The time ran out, or it was interrupted.
    Stopped,
    /// A long run of searches found no new puzzle. That is no proof that there is none.
    RanOut,
    /// No puzzle can take trips in the range asked for. A crossing takes an odd number, a puzzle that needs a rule
    /// takes more than with none, and a best plan passes no state twice.
    EmptyRange,
}

/// What a [`Generator`] has given so far.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// What was asked for.
    pub options: Options,
    /// How many puzzles it has given.
    pub generated: u64,
    /// How many of those have no crossing.
    pub unsolvable: u64,
    /// `None` while it may have more.
    pub end: Option<End>,
    pub(crate) out: Option<Written>,
}

/// The puzzles of [`run::generate`](crate::run::generate), one at a time.
///
/// Beyond one batch of lines, it keeps only a 64-bit fingerprint or two for each puzzle so far.
pub struct Generator {
    options: Arc<Options>,
    control: Control,
    searcher: Searcher,
    selection: Selection,
    /// The walks of the next batch, on each thread. It changes when lines come, but never which.
    batch: u64,
    ready: VecDeque<Line>,
    generated: u64,
    unsolvable: u64,
    end: Option<End>,
}

impl Generator {
    pub(super) fn new(options: &Options, control: &Control) -> Result<Self> {
        let with_unsolvable = options.unsolvable_count() > 0;
        let searcher = Searcher::new(
            options.space()?,
            options.min_trips,
            options.max_trips,
            with_unsolvable,
            options.seed,
        )?;
        let states = 2 << options.people;
        let is_empty = searcher.fewest_trips() > options.max_trips.unwrap_or(u32::MAX).min(states - 1);
        Ok(Self {
            options: Arc::new(options.clone()),
            control: control.clone(),
            searcher,
            selection: Selection::new(options, control.time_left().is_some()),
            batch: 1,
            ready: VecDeque::new(),
            generated: 0,
            unsolvable: 0,
            end: match options.count {
                0 => Some(End::Complete),
                _ => is_empty.then_some(End::EmptyRange),
            },
        })
    }

    /// How many puzzles it has given, and why it has no more.
    pub fn summary(&self) -> Summary {
        let Self { generated, unsolvable, .. } = *self;
        let end = self.end.filter(|_| self.ready.is_empty());
        Summary { options: Options::clone(&self.options), generated, unsolvable, end, out: None }
    }

    /// Writes the rest of its puzzles as JSON lines, each batch as soon as it is made.
    ///
    /// # Errors
    /// Those of `out`, and of the iterator.
    pub fn write_lines(&mut self, out: &mut dyn Write) -> io::Result<()> {
        while let Some(line) = self.next() {
            let mut text = serde_json::to_vec(&line.map_err(io::Error::other)?)?;
            text.push(b'\n');
            out.write_all(&text)?;
            if self.ready.is_empty() {
                out.flush()?;
            }
        }
        Ok(())
    }

    /// Writes the rest of its puzzles to a file, atomically, and compressed if its name says so. If it should have
    /// puzzles and finds none, no file is written, so none is lost.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) if the file cannot be written, and those of the iterator.
    pub fn write_file(&mut self, file: &OutFile) -> Result<Summary> {
        self.make_ready()?;
        if self.ready.is_empty() && self.options.count > 0 {
            return Ok(self.summary());
        }
        let written = file
            .write(|path| files::write_with(path, Compression::of_name(path), |out| self.write_lines(out)))?;
        Ok(Summary { out: Some(written), ..self.summary() })
    }

    /// Goes on until a line is ready, or there are no more.
    fn make_ready(&mut self) -> Result<()> {
        while self.ready.is_empty() && self.end.is_none() {
            let made = self.control.clone().in_pool(|| self.make_batch());
            made.inspect_err(|_| self.end = Some(End::Stopped))?;
        }
        Ok(())
    }

    /// Makes one batch of walks, and the lines that they give. It runs on the control's threads.
    fn make_batch(&mut self) -> Result<()> {
        let (started, threads) = (Instant::now(), rayon::current_num_threads() as u64);
        let count = (self.batch * threads).min(self.selection.walks_wanted().max(threads)).min(MAX_BATCH);
        let first = self.selection.walks();
        let walk = |number| unless_stopped(self.searcher.walk(number, &self.control));
        let finds: Vec<_> = (first..first + count).into_par_iter().map(walk).collect::<Result<_>>()?;

        let mut selected = Vec::new();
        for find in finds {
            let Some(find) = find else {
                self.end = Some(End::Stopped);
                break;
            };
            selected.extend(self.selection.offer(find));
            if self.selection.is_complete() || self.selection.has_run_out() {
                self.end = Some(if self.selection.is_complete() { End::Complete } else { End::RanOut });
                break;
            }
        }
        let line = |(index, selected): (usize, &Selected)| {
            Line::new(self.generated + 1 + index as u64, &selected.find, selected.found(), &self.options)
        };
        self.ready = selected.par_iter().enumerate().map(line).collect::<Result<_>>()?;
        self.batch = match started.elapsed() {
            elapsed if elapsed < BATCH_TIME => (2 * self.batch).min(MAX_BATCH),
            elapsed if elapsed > 4 * BATCH_TIME => self.batch.div_ceil(2),
            _ => self.batch,
        };
        Ok(())
    }
}

impl Iterator for Generator {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        if let Err(error) = self.make_ready() {
            return Some(Err(error));
        }
        let line = self.ready.pop_front()?;
        self.generated += 1;
        self.unsolvable += u64::from(line.trips.is_none());
        Some(Ok(line))
    }
}

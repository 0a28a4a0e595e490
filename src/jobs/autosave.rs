//! Writing the best instance of a job while it runs, so that a crash loses next to nothing.
//!
//! A thread of its own does the writing, and passes over a gain that a later one has overtaken.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::base::files::OutFile;
use crate::evidence::Certificate;
use crate::evidence::recipe::Recipe;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::River;
use crate::{Error, Result};

/// A job that ends sooner than this writes nothing on the way.
const QUIET_START: Duration = Duration::from_secs(1);

/// A better instance, and how it was found.
type Gain = (River, Recipe);

pub(crate) struct Autosave(Option<Sender<Gain>>);

impl Autosave {
    /// Runs `job`, and keeps what it offers in `out`, if there is one. Nothing is written once this has returned.
    pub fn during<T>(
        out: Option<OutFile>,
        puzzle: Option<&SplitRules>,
        job: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let Some(out) = &out else { return job(&Self(None)) };
        let (sender, gains) = mpsc::channel();
        let (result, unwritten) = std::thread::scope(|scope| {
            let writer = scope.spawn(move || write_each(&gains, out, puzzle));
            let result = job(&Self(Some(sender)));
            (result, writer.join().expect("the writer does not panic"))
        });
        // A solver that lies, or a proof that finds no room, takes nothing from what had been found.
        if let (Err(Error::Rejected(_) | Error::Io { .. }), Some(gain)) = (&result, unwritten) {
            write(gain, &out.sparing(), puzzle);
        }
        result
    }

    pub fn offer(&self, river: &River, recipe: Recipe) {
        if let Some(sender) = &self.0 {
            sender.send((river.clone(), recipe)).expect("the writer outlives the job");
        }
    }
}

/// Returns the last gain if the job ended before any was written.
fn write_each(gains: &Receiver<Gain>, out: &OutFile, puzzle: Option<&SplitRules>) -> Option<Gain> {
    let (due, mut early) = (Instant::now() + QUIET_START, None);
    loop {
        match gains.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(gain) => early = Some(gain),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return early,
        }
    }
    for gain in early.into_iter().chain(gains) {
        write(gains.try_iter().last().unwrap_or(gain), out, puzzle);
    }
    None
}

/// A full disk must not end the climb. The next gain tries again, and the caller's last write reports it.
fn write((river, recipe): Gain, out: &OutFile, puzzle: Option<&SplitRules>) {
    let certificate = Certificate::with_puzzle(&river, puzzle).found_by(recipe);
    let _ = out.write(|path| certificate.write(path));
}

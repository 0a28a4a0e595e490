//! Writing the best instance of a job while it runs, so that a crash loses next to nothing.
//!
//! A thread of its own does the writing, and passes over a gain that a later one has overtaken.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::evidence::Certificate;
use crate::evidence::recipe::Recipe;
use crate::rules::puzzle::SplitRules;
use crate::rules::river::River;

/// A job that ends sooner than this writes nothing on the way.
const QUIET_START: Duration = Duration::from_secs(1);

pub(crate) struct Keeper(Option<Sender<(River, Recipe)>>);

impl Keeper {
    /// Runs `job`, and keeps what it offers at `path`, if there is one. Nothing is written once this has returned.
    pub fn during<T>(path: Option<&Path>, puzzle: Option<&SplitRules>, job: impl FnOnce(&Self) -> T) -> T {
        let Some(path) = path else { return job(&Self(None)) };
        let (sender, gains) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || write_each(&gains, path, puzzle));
            job(&Self(Some(sender)))
        })
    }

    pub fn offer(&self, river: &River, recipe: Recipe) {
        if let Some(sender) = &self.0 {
            sender.send((river.clone(), recipe)).expect("the writer outlives the job");
        }
    }
}

fn write_each(gains: &Receiver<(River, Recipe)>, path: &Path, puzzle: Option<&SplitRules>) {
    let (due, mut early) = (Instant::now() + QUIET_START, None);
    loop {
        match gains.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(gain) => early = Some(gain),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
    for gain in early.into_iter().chain(gains) {
        let (river, recipe) = gains.try_iter().last().unwrap_or(gain);
        // A full disk must not end the climb. The next gain tries again, and the caller's last write reports it.
        let _ = Certificate::with_puzzle(&river, puzzle).found_by(recipe).write(path);
    }
}

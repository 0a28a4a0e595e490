//! Progress on standard error: a bar on a terminal, and lines for a log anywhere else.

mod bar;
mod log;

use std::io::{self, IsTerminal};

use tripbound::Progress;

use bar::Bar;
use log::Log;

/// It ends when it is dropped.
pub enum Display {
    Quiet,
    Bar(Bar),
    Log(Log),
}

type Observer = Box<dyn Fn(Progress) + Send + Sync>;

impl Display {
    pub fn new(quiet: bool) -> Self {
        if quiet {
            return Self::Quiet;
        }
        match io::stderr().is_terminal().then(Bar::new).flatten() {
            Some(bar) => Self::Bar(bar),
            None => Self::Log(Log::new()),
        }
    }

    /// To be called many times a second while the job runs.
    pub fn tick(&mut self) {
        if let Self::Log(log) = self {
            log.tick();
        }
    }

    /// For an exit that drops nothing.
    pub fn clear(&self) {
        if let Self::Bar(bar) = self {
            bar.clear();
        }
    }

    pub fn observer(&self) -> Observer {
        match self {
            Self::Quiet => Box::new(drop),
            Self::Bar(bar) => bar.observer(),
            Self::Log(log) => log.observer(),
        }
    }
}

/// The line for an estimate, if the wait is long enough to need one.
fn estimate_line(nodes: f64, core_seconds: f64) -> Option<String> {
    let time = tripbound::prove::core_time(core_seconds);
    (core_seconds >= 10.0).then(|| format!("Estimated by sampling: {nodes:.1e} nodes and {time} are left."))
}

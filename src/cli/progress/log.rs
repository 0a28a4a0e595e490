//! Progress as lines, for a file or a pipe: each gain, and now and then how far the job has come.
//!
//! A thread of its own does the writing, so a reader that stalls never holds up the job.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::FormattedDuration;
use tripbound::Progress;

use super::{Observer, estimate_line};

/// A job that ends sooner than this logs nothing.
const QUIET_START: Duration = Duration::from_secs(1);

/// The writer's thread starts this late, after the job's own. The C library gives each new thread a heap of its own while
/// address space lasts, and under `ulimit -v` a thread without one allocates a hundred times more slowly.
const WRITER_START: Duration = Duration::from_millis(100);

/// The time between two reports doubles until it is this.
const MOST_BETWEEN_REPORTS: Duration = Duration::from_secs(30);

/// A job that reports no progress is said to be running only after this long.
const SILENCE_TO_MENTION: Duration = Duration::from_secs(4);

pub struct Log {
    /// `None` ends the log.
    events: Sender<Option<Progress>>,
    started: Instant,
    /// Until the writer takes them.
    waiting: Option<Receiver<Option<Progress>>>,
    writer: Option<JoinHandle<()>>,
}

impl Log {
    pub fn new() -> Self {
        let (events, received) = mpsc::channel();
        Self { events, started: Instant::now(), waiting: Some(received), writer: None }
    }

    /// Starts the writer once it is due. If no thread can be started, nothing is logged.
    pub fn tick(&mut self) {
        let started = self.started;
        if let Some(events) = self.waiting.take_if(|_| started.elapsed() >= WRITER_START) {
            self.writer = thread::Builder::new().spawn(move || write_log(&events, started)).ok();
        }
    }

    pub fn observer(&self) -> Observer {
        let events = self.events.clone();
        Box::new(move |progress| {
            let _ = events.send(Some(progress));
        })
    }
}

impl Drop for Log {
    /// Waits for the last line, so that none follows the answer.
    fn drop(&mut self) {
        let _ = self.events.send(None);
        if let Some(events) = &self.waiting {
            write_log(events, self.started);
        }
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

fn write_log(events: &Receiver<Option<Progress>>, started: Instant) {
    let mut next_report = QUIET_START;
    let (mut state, mut unwritten) = (State::default(), String::new());
    loop {
        let event = events.recv_timeout(next_report.saturating_sub(started.elapsed()));
        let elapsed = started.elapsed();
        let mut lines = match event {
            Ok(Some(progress)) => Vec::from_iter(state.update(progress)),
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return,
        };
        if elapsed >= next_report {
            next_report = elapsed + elapsed.min(MOST_BETWEEN_REPORTS);
            lines.extend(state.report(elapsed));
        }
        for line in lines {
            unwritten += &format!("[{}] {line}\n", FormattedDuration(elapsed));
        }
        let is_estimate = matches!(event, Ok(Some(Progress::Estimate { core_seconds: 10.0.., .. })));
        if elapsed >= QUIET_START || is_estimate {
            let _ = io::stderr().write_all(std::mem::take(&mut unwritten).as_bytes());
        }
    }
}

/// The latest of each kind of report.
#[derive(Default)]
struct State {
    best: Option<u32>,
    /// How many are done, of how many, and of what.
    count: Option<(usize, usize, &'static str)>,
    work: Option<u64>,
}

impl State {
    /// Returns the line that it calls for at once, if any.
    fn update(&mut self, progress: Progress) -> Option<String> {
        match progress {
            Progress::Best(trips) if self.best != Some(trips) => {
                self.best = Some(trips);
                return Some(format!("found {trips} trips"));
            }
            Progress::Estimate { nodes, core_seconds } => return estimate_line(nodes, core_seconds),
            Progress::Units { done, total } => self.count = Some((done, total, "units")),
            Progress::States { done, total } => self.count = Some((done, total, "states")),
            Progress::Work(work) => self.work = Some(work),
            _ => {}
        }
        None
    }

    fn report(&self, elapsed: Duration) -> Option<String> {
        let mut parts = Vec::new();
        parts.extend(self.count.map(|(done, total, what)| format!("{done} of {total} {what} done")));
        parts.extend(self.work.map(|work| format!("work in this run: {work}")));
        parts.extend(self.best.map(|trips| format!("best so far: {trips} trips")));
        if parts.is_empty() {
            return (elapsed >= SILENCE_TO_MENTION).then(|| "still running".into());
        }
        Some(parts.join("; "))
    }
}

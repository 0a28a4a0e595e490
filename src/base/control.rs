//! The caller's hold on a long job: when to stop, how many threads to use, and where progress goes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::error::refuse;
use crate::{Error, Result};

/// A report from a running job.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// The best instance so far now takes this many trips.
    Best(u32),
    /// A run of work units has finished `done` of `total`.
    Units {
        /// Units finished, earlier runs included.
        done: usize,
        /// Units in this run's share.
        total: usize,
    },
    /// A search of the states has been through `done` of at most `total`.
    States {
        /// States visited.
        done: usize,
        /// States that there may be.
        total: usize,
    },
    /// A proof has spent this many nodes or conflicts in this run.
    Work(u64),
    /// The sampled cost of what is left of an enumeration, before it starts.
    Estimate {
        /// Nodes of the pruned search.
        nodes: f64,
        /// Seconds on one core.
        core_seconds: f64,
    },
}

/// Limits and reporting for a job. The default has no limit, uses every core and reports nothing.
///
/// Clones share one interrupt flag and one pool of threads.
#[derive(Clone, Default)]
pub struct Control {
    deadline: Option<Instant>,
    interrupted: Arc<AtomicBool>,
    /// The flags of the controls that this one is a branch of.
    above: Vec<Arc<AtomicBool>>,
    threads: usize,
    pool: Arc<OnceLock<std::result::Result<ThreadPool, ThreadPoolBuildError>>>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Control {
    /// Stops the job `time` from now, or at an earlier deadline already set.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        self
    }

    /// Runs the job on this many threads; 0 means one a core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self.pool = Arc::default();
        self
    }

    /// Sends progress to `observer`, from any thread.
    #[must_use]
    pub fn with_observer(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Asks the job to stop and return the best so far. Safe to call from a signal handler's thread.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    /// A control that stops when this one does, and can also be interrupted alone.
    pub(crate) fn branch(&self) -> Self {
        let mut branch = self.clone();
        branch.above.push(std::mem::take(&mut branch.interrupted));
        branch
    }

    /// The same with another time limit, be it later or none. An interrupt still stops it.
    pub(crate) fn with_time_left(&self, time: Option<Duration>) -> Self {
        Self { deadline: time.and_then(|time| Instant::now().checked_add(time)), ..self.clone() }
    }

    /// The same threads with no limit, for a short last step that must not be cut off.
    pub(crate) fn unlimited(&self) -> Self {
        Self { threads: self.threads, pool: Arc::clone(&self.pool), ..Self::default() }
    }

    /// Whether the time has run out, or the job was interrupted.
    pub fn stopped(&self) -> bool {
        self.is_interrupted() || self.time_left().is_some_and(|left| left.is_zero())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.above.iter().chain([&self.interrupted]).any(|flag| flag.load(Ordering::Relaxed))
    }

    /// Gives [`Error::Stopped`] once the job must stop.
    pub fn check(&self) -> Result<()> {
        if self.stopped() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }

    /// Runs `job` with its parallel iterators on the chosen threads. They start at the first call.
    pub fn in_pool<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        // The enumeration recurses once a layer, with up to 12 kB of state a frame.
        const STACK_BYTES: usize = 16 << 20;
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build();
        match self.pool.get_or_init(start) {
            Ok(pool) => pool.install(job),
            Err(error) => {
                refuse!("the system cannot start so many threads: {error}; give fewer with ‹threads›")
            }
        }
    }
}

//! The caller's hold on a long job: when to stop, how many threads to use, and where progress goes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
    /// The sampled cost of an enumeration, before it starts.
    Estimate {
        /// Nodes of the pruned search.
        nodes: f64,
        /// Seconds on one core.
        core_seconds: f64,
    },
}

/// Limits and reporting for a job. The default has no limit, uses every core and reports nothing.
///
/// Clones share one interrupt flag.
#[derive(Clone, Default)]
pub struct Control {
    deadline: Option<Instant>,
    interrupted: Arc<AtomicBool>,
    threads: usize,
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

    pub(crate) fn stopped(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed) || self.time_left().is_some_and(|left| left.is_zero())
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }

    /// Runs `job` with its parallel iterators on the chosen number of threads.
    pub(crate) fn in_pool<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        // The enumeration recurses once a layer, with up to 12 kB of state a frame.
        const STACK_BYTES: usize = 64 << 20;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build();
        pool.expect("the system starts threads").install(job)
    }
}

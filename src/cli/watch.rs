//! The thread that answers signals, and that ends a job which overruns its limit.
//!
//! A first Ctrl-C asks the job to stop. A second ends the process, as does the first if no job is running.
//! Either way, child processes and unfinished files go first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use tripbound::{Control, Error};

use crate::cli::output::Style;
use crate::cli::progress::Display;

/// How long a job has to return once it should have stopped.
const GRACE: Duration = Duration::from_secs(1);
const UNDECIDED: i32 = 3;
const INTERRUPTED: i32 = 130;

/// What becomes of a job that is still running after [`GRACE`].
#[derive(Clone, Copy, PartialEq)]
pub enum Overrun {
    /// It is waited for, since it has a best so far that is not yet written.
    Wait,
    /// The answer is "undecided". Whatever it had finished is on the disk already.
    GiveUp,
}

struct Watched {
    control: Control,
    overrun: Overrun,
    display: Display,
    was_signalled: bool,
    stopped_at: Option<Instant>,
}

static JOB: Mutex<Option<Watched>> = Mutex::new(None);

fn job() -> MutexGuard<'static, Option<Watched>> {
    JOB.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` under watch.
pub fn during<T>(control: &Control, overrun: Overrun, display: Display, work: impl FnOnce() -> T) -> T {
    *job() =
        Some(Watched { control: control.clone(), overrun, display, was_signalled: false, stopped_at: None });
    let result = work();
    *job() = None;
    result
}

/// If no thread can be started, signals end the process the usual way.
pub fn start(style: Style) {
    let signalled = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(20));
            look(flag.swap(false, Ordering::Relaxed), style);
        }
    });
    if watcher.is_ok() {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup_unless_ignored()) {
            let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
        }
    }
    // A write past the limit on a file's size then fails like any other, where it would have killed us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Under `nohup` the signal is ignored, and a handler would undo that. Only Linux tells whether it is.
fn hangup_unless_ignored() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(mask.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

fn look(is_signalled: bool, style: Style) {
    // The lock is held to the exit, so a job that returns just now prints no second answer.
    let mut current = job();
    if is_signalled && current.as_ref().is_none_or(|job| job.was_signalled) {
        current.iter().for_each(|job| job.display.clear());
        tripbound::clean_up();
        std::process::exit(INTERRUPTED);
    }
    let Some(job) = &mut *current else { return };
    job.display.tick();
    if is_signalled {
        job.was_signalled = true;
        job.control.interrupt();
    }
    let is_late = job.control.stopped() && job.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE;
    if is_late && job.overrun == Overrun::GiveUp {
        job.display.clear();
        tripbound::clean_up();
        // The job may hold standard output, or its reader may have stalled, so we do not wait for ever to say so.
        let _ = std::thread::Builder::new()
            .spawn(move || std::process::exit(style.finish(Err(Error::Stopped)).into()));
        std::thread::sleep(GRACE);
        std::process::exit(UNDECIDED);
    }
}

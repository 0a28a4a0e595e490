//! Running a job with the GIL released, so that other threads go on and Ctrl-C is heard.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use tripbound::{Control, Output};

use crate::errors::{InputError, raised};
use crate::result::{JobResult, Printed};

/// How often Python is asked whether a signal has come.
const POLL: Duration = Duration::from_millis(50);
/// How long an interrupted job has to write its best so far. After that it winds down unwatched.
const GRACE: Duration = Duration::from_millis(600);
/// As much as the library gives its own threads.
const STACK_BYTES: usize = 16 << 20;

/// The keywords `time` and `threads`.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Option<f64>,
    pub threads: Option<usize>,
}

impl Limits {
    /// The same, with `default` if no time was given.
    pub fn or_time(self, default: Option<Duration>) -> Self {
        Self { time: self.time.or(default.map(|time| time.as_secs_f64())), ..self }
    }

    fn control(self) -> PyResult<Control> {
        let control = Control::default().with_threads(self.threads.unwrap_or(0));
        match self.time.map(Duration::try_from_secs_f64) {
            None => Ok(control),
            Some(Ok(time)) => Ok(control.with_time(time)),
            Some(Err(_)) => Err(InputError::new_err("`time` must be a number of seconds, such as 30 or 0.5")),
        }
    }

    /// As [`Limits::run`], for a job whose result is its text and its JSON.
    pub fn report(
        self,
        py: Python<'_>,
        job: impl FnOnce(&Control) -> tripbound::Result<Output> + Send + 'static,
    ) -> PyResult<JobResult> {
        JobResult::of(py, self.run(py, move |control| job(control).map(Printed::from))?)
    }

    /// Runs `job` on a thread of its own. If a signal's handler raises, the job is stopped and that is raised.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&Control) -> tripbound::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let control = self.control()?;
        let (sender, answer) = mpsc::channel();
        let its_control = control.clone();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            // Nobody listens once the call has been interrupted.
            let _ = sender.send(job(&its_control));
        })?;
        py.detach(move || {
            loop {
                match answer.recv_timeout(POLL) {
                    Ok(result) => return result.map_err(raised),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => {
                        std::panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
                    }
                }
                if let Err(signal) = Python::attach(|py| py.check_signals()) {
                    control.interrupt();
                    let _ = answer.recv_timeout(GRACE);
                    return Err(signal);
                }
            }
        })
    }
}

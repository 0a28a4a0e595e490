//! What must not outlive the process: draft files, scratch folders and child processes.
//!
//! Their owners remove them when dropped. This list is for an exit that drops nothing.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) enum Leftover {
    File(PathBuf),
    Folder(PathBuf),
    /// A child that leads a process group, and that kills all that it guards once it is sent a line.
    #[cfg(unix)]
    Guard(std::process::Child),
}

static LIST: Mutex<BTreeMap<u64, Leftover>> = Mutex::new(BTreeMap::new());

fn list() -> MutexGuard<'static, BTreeMap<u64, Leftover>> {
    LIST.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftover {
    /// What is already gone, or cannot be removed, is passed over.
    fn remove(&mut self) {
        match self {
            Self::File(path) => drop(std::fs::remove_file(path)),
            Self::Folder(path) => drop(std::fs::remove_dir_all(path)),
            #[cfg(unix)]
            Self::Guard(guard) => dismiss(guard),
        }
    }
}

#[cfg(unix)]
fn dismiss(guard: &mut std::process::Child) {
    use std::io::Write;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    let leader = Pid::from_child(guard);
    // It may have been paused with its group, or killed.
    let _ = kill_process(leader, Signal::CONT);
    if guard.stdin.take().is_none_or(|mut pipe| pipe.write_all(b"end\n").is_err()) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
    let _ = guard.wait();
}

/// Removes its leftover when dropped.
pub(crate) struct Tracked(u64);

impl Tracked {
    /// Makes something and lists it in one step, so that no exit falls between the two.
    pub fn make<T, E>(make: impl FnOnce() -> Result<(T, Leftover), E>) -> Result<(T, Self), E> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let mut list = list();
        let (made, leftover) = make()?;
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        list.insert(number, leftover);
        Ok((made, Self(number)))
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        let mut list = list();
        let Some(mut leftover) = list.remove(&self.0) else { return };
        // A guard does its work even if we exit now, so no other thread need wait for it.
        #[cfg(unix)]
        if let Leftover::Guard(_) = leftover {
            drop(list);
        }
        leftover.remove();
    }
}

/// Runs `steps` so that [`clean_up`] comes before them all or after them all. They must not make or drop
/// a [`Tracked`].
pub(crate) fn unbroken<T>(steps: impl FnOnce() -> T) -> T {
    let _list = list();
    steps()
}

/// For a program that is about to exit while a job still runs: kills the job's child processes and removes
/// its unfinished files. From then on, any job that would make another waits for ever.
pub fn clean_up() {
    let mut list = list();
    // The newest go first, so that a child dies before the folder that it writes to.
    list.values_mut().rev().for_each(Leftover::remove);
    std::mem::forget(list);
}

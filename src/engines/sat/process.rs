//! Running another program so that nothing of it outlives the call, however either of us ends.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::base::draft::Scratch;
use crate::base::leftovers::Tracked;
use crate::{Control, Error, Result};

/// The longest wait before a look at whether to stop.
const POLL: Duration = Duration::from_millis(50);

/// How a program ended.
pub(super) struct Ended<T> {
    pub status: ExitStatus,
    /// What was made of its standard output.
    pub output: T,
    /// The last line of its standard error.
    pub complaint: String,
}

/// The executable file that `program` names: a path, or a name on the search path.
pub(super) fn find(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return is_executable(program).then(|| program.to_owned());
    }
    let name = program.with_added_extension(std::env::consts::EXE_EXTENSION);
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join(&name))
        .find(|path| is_executable(path))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if path.metadata().is_ok_and(|about| std::os::unix::fs::MetadataExt::mode(&about) & 0o111 == 0) {
        return false;
    }
    path.is_file()
}

/// Runs `command`, whose files are in `scratch`, while `read` takes its standard output.
pub(super) fn run<T: Send + 'static>(
    mut command: Command,
    scratch: &Scratch,
    control: &Control,
    read: impl FnOnce(ChildStdout) -> T + Send + 'static,
) -> Result<Ended<T>> {
    let program = PathBuf::from(command.get_program());
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut group = Group::start(command, scratch).map_err(Error::io(&program))?;
    let (Some(stdout), Some(stderr)) = (group.child.stdout.take(), group.child.stderr.take()) else {
        unreachable!("both are piped")
    };
    let output = in_background(move || read(stdout)).map_err(Error::io(&program))?;
    let complaint = in_background(move || last_line(stderr)).map_err(Error::io(&program))?;
    // A program closes its output as it ends, so that is what we wait on. But one that it started may keep it open.
    let mut early = None;
    let status = loop {
        control.check()?;
        match group.child.try_wait().map_err(Error::io(&program))? {
            Some(status) => break status,
            None if early.is_none() => early = output.recv_timeout(POLL).ok(),
            None => std::thread::sleep(Duration::from_millis(1)),
        }
    };
    // Whatever it left running dies here, which also closes the pipes.
    drop(group);
    let output = early.map_or_else(|| wait_for(&output, control), Ok)?;
    Ok(Ended { status, output, complaint: wait_for(&complaint, control)? })
}

fn in_background<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(job())))?;
    Ok(receiver)
}

fn wait_for<T>(receiver: &Receiver<T>, control: &Control) -> Result<T> {
    loop {
        match receiver.recv_timeout(POLL) {
            Ok(value) => return Ok(value),
            Err(RecvTimeoutError::Timeout) => control.check()?,
            Err(RecvTimeoutError::Disconnected) => panic!("a reader of a program's output does not panic"),
        }
    }
}

/// Reads `stream` to its end in constant memory.
pub(super) fn tail(mut stream: impl Read) -> String {
    const KEPT: usize = 2048;
    let (mut tail, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
    while let Ok(length @ 1..) = stream.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..length]);
        tail.drain(..tail.len().saturating_sub(KEPT));
    }
    String::from_utf8_lossy(&tail).into_owned()
}

fn last_line(stream: impl Read) -> String {
    tail(stream).trim().lines().last().unwrap_or("").chars().take(200).collect()
}

/// A child and all that it starts. They are killed when this is dropped.
struct Group {
    child: Child,
    guard: Option<Tracked>,
}

impl Group {
    #[cfg(unix)]
    fn start(mut command: Command, scratch: &Scratch) -> io::Result<Self> {
        use std::io::Write;

        use crate::base::leftovers::Leftover;
        let (child, guard) = Tracked::make(|| {
            let mut guard = start_guard(&mut command, scratch)?;
            let child = command.spawn();
            let number = child.as_ref().map_or(String::new(), |child| child.id().to_string());
            // A guard that has died cannot be told, and the child is still killed with this group.
            let _ = writeln!(guard.stdin.as_mut().expect("it is piped"), "{number}");
            Ok::<_, io::Error>((child, Leftover::Guard(guard)))
        })?;
        Ok(Self { child: child?, guard: Some(guard) })
    }

    #[cfg(not(unix))]
    fn start(mut command: Command, _: &Scratch) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, guard: None })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        drop(self.guard.take());
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Starts `guard.sh` as the leader of a new process group, and puts `command` in that group. The guard waits on a
/// pipe from us, which closes even if we are killed outright.
#[cfg(unix)]
fn start_guard(command: &mut Command, scratch: &Scratch) -> io::Result<Child> {
    use std::hash::{BuildHasher, RandomState};
    use std::os::unix::process::CommandExt;
    let mut guard = Command::new("/bin/sh");
    let variable = format!("TRIPBOUND_RUN_{:016X}", RandomState::new().hash_one(scratch.path()));
    guard.args(["-c", include_str!("guard.sh"), "tripbound-guard", &variable]).arg(scratch.path());
    let guard =
        guard.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(guard.id().cast_signed()).env(variable, "1");
    Ok(guard)
}

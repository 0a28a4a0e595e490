//! Running another program so that nothing of it outlives the call, however either of us ends.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::base::draft::Scratch;
use crate::base::leftovers::{self, Leftover, Tracked};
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
    guard: Option<Child>,
    tracked: Option<Tracked>,
}

impl Group {
    fn start(mut command: Command, scratch: &Scratch) -> io::Result<Self> {
        let (mut guard, tracked) = Tracked::make(|| {
            let guard = start_guard(&mut command, scratch)?;
            let leader = guard.as_ref().map_or(0, Child::id);
            Ok::<_, io::Error>((guard, Leftover::Processes(leader)))
        })?;
        match leftovers::unbroken(|| command.spawn()) {
            Ok(child) => Ok(Self { child, guard, tracked: Some(tracked) }),
            Err(error) => {
                drop(tracked);
                guard.iter_mut().for_each(|guard| drop(guard.wait()));
                Err(error)
            }
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.tracked = None;
        for process in std::iter::once(&mut self.child).chain(&mut self.guard) {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}

/// Starts the leader of a new process group, and puts `command` in that group. The leader waits on a pipe
/// from us. If we are killed outright the pipe closes, and it removes `scratch` and kills the group.
#[cfg(unix)]
fn start_guard(command: &mut Command, scratch: &Scratch) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    const SCRIPT: &str =
        "trap '' TERM HUP; read -r _; kill -s TERM 0; command -p rm -rf -- \"$1\"; kill -s KILL 0";
    let mut guard = Command::new("/bin/sh");
    guard.args(["-c", SCRIPT, "tripbound-guard"]).arg(scratch.path()).process_group(0);
    let guard = guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(guard.id().cast_signed());
    Ok(Some(guard))
}

#[cfg(not(unix))]
fn start_guard(_: &mut Command, _: &Scratch) -> io::Result<Option<Child>> {
    Ok(None)
}

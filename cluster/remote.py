"""One run of `tripbound` on a Dask worker, which sends its files to the driver as they change.

Neither the scheduler nor a worker can import this module, so it is sent by value. Only built-in types go back.
"""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from distributed import Event, Queue, get_client, get_worker

LEDGER, CERTIFICATE = "ledger.jsonl", "certificate.json"

SECONDS_BETWEEN_UPDATES = 0.25

# Leads the run's process group, and waits on a pipe from the worker. If the worker dies, the pipe closes.
GUARD = """trap '' TERM; read -r _; kill -s TERM 0; sleep 2; rm -rf -- "$1"; kill -s KILL 0"""

Files = dict[str, bytes]
# The attempt's name, the files that have changed, and in its last update the names of all its files.
Update = tuple[str, Files, list[str] | None]
# The exit status, standard output and standard error.
Exit = tuple[int, str, str]


@dataclass(frozen=True)
class Command:
    """A command line that runs on any worker."""

    arguments: Sequence[str]
    # For each flag that names a file of the driver's: that file's name and content.
    inputs: Mapping[str, tuple[str, bytes]]
    # The name of the file that --out is to give, or nothing for the whole folder.
    out: str = ""


@dataclass(frozen=True)
class Attempt:
    """One try at a command, in a folder that starts with `files`."""

    name: str
    command: Command
    files: Files
    queue: str

    def __call__(self) -> Exit | None:
        """Gives nothing if Dask is repeating it after a lost worker, since the driver has newer files."""
        begun = Event(self.name, client=get_client())
        if begun.is_set():
            return None
        begun.set()
        with tempfile.TemporaryDirectory(prefix="tripbound-") as scratch:
            folder = Path(scratch, "out")
            write_files(folder, self.files)
            arguments = [*self.command.arguments, "--out", str(folder / self.command.out)]
            for flag, (name, content) in self.command.inputs.items():
                write_files(Path(scratch, flag), {name: content})
                arguments += [flag, str(Path(scratch, flag, name))]
            with guarded(arguments, scratch) as process:
                return self.follow(process, folder)

    def follow(self, process: subprocess.Popen[str], folder: Path) -> Exit | None:
        queue, watcher = Queue(self.queue, client=get_client()), Watcher(folder)
        while is_wanted():
            try:
                output, errors = process.communicate(timeout=SECONDS_BETWEEN_UPDATES)
            except subprocess.TimeoutExpired:
                if changed := watcher.changes():
                    queue.put((self.name, changed, None))
            else:
                queue.put((self.name, watcher.changes(), names_in(folder)))
                return process.returncode, output, errors
        process.terminate()
        process.communicate(timeout=5)
        return None


class Watcher:
    """Tells which files of a folder have changed since it last looked."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seen: dict[str, tuple[int, int, int]] = {}

    def changes(self) -> Files:
        """A file is read before those that it names, so none names a file that is left out."""
        changed: Files = {}
        for pattern in (LEDGER, "checkpoint-*.json", "*.gz", "*.txt", CERTIFICATE):
            for path in self.folder.glob(pattern):
                # A checkpoint goes when its unit is finished.
                with suppress(FileNotFoundError):
                    status = path.stat()
                    version = (status.st_ino, status.st_size, status.st_mtime_ns)
                    if self.seen.get(path.name) != version:
                        changed[path.name] = path.read_bytes()
                        self.seen[path.name] = version
        return changed


@contextmanager
def guarded(command: Sequence[str], scratch: str) -> Iterator[subprocess.Popen[str]]:
    """A process that outlives neither this block nor this worker."""
    null, pipe = subprocess.DEVNULL, subprocess.PIPE
    guard = subprocess.Popen(
        ["/bin/sh", "-c", GUARD, "guard", scratch], stdin=pipe, stdout=null, stderr=null, process_group=0
    )
    with guard:
        try:
            yield subprocess.Popen(
                command, stdin=null, stdout=pipe, stderr=pipe, text=True, process_group=guard.pid
            )
        finally:
            os.killpg(guard.pid, signal.SIGKILL)


def is_wanted() -> bool:
    """Dask cannot stop a running task, but marks it once no driver waits for it."""
    worker = get_worker()
    return worker.state.tasks[worker.get_current_task()].state in ("executing", "long-running", "resumed")


def names_in(folder: Path) -> list[str]:
    """The files of a folder, without its drafts and its lock."""
    return [path.name for path in folder.glob("[!.]*") if path.is_file()]


def write_files(folder: Path, files: Files) -> None:
    """Writes each file whole or not at all, and after the files that it names."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in sorted(files, key=lambda name: (name == LEDGER, name.endswith(".json"))):
        draft = folder / f".draft-{os.getpid()}"
        draft.write_bytes(files[name])
        draft.replace(folder / Path(name).name)

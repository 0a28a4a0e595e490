"""Runs of `tripbound` on a Dask cluster, each with a copy of its folder here that is kept up to date.

Dask would repeat a lost task from its old files, and give it up at the fourth loss. So every try at a run
is a task of its own, which starts from the copy.
"""

from __future__ import annotations

import json
import pickle
import sys
import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import cloudpickle
from distributed import Client, Event, Future, KilledWorker, Queue

import remote
from remote import Attempt, Command, Exit, Update, names_in, write_files

# A run may itself be what kills its workers, by taking all their memory.
MOST_LOSSES_WITHOUT_PROGRESS = 20

SECONDS_BETWEEN_POLLS = 0.05


class Status(IntEnum):
    """The exit statuses of `tripbound`."""

    ANSWERED = 0
    REJECTED = 1
    BAD_USAGE = 2
    UNDECIDED = 3


class UsageError(Exception):
    """What the driver was asked cannot be done. The text says why, and what to do."""


@dataclass(frozen=True)
class Ended:
    """How a run ended, with the JSON that it printed."""

    status: Status
    answer: dict[str, Any]
    errors: str

    def describe(self) -> str:
        if self.status in (Status.REJECTED, Status.BAD_USAGE):
            return self.errors.strip()
        notes: list[str] = self.answer.get("notes", [])
        return " ".join(notes) or ("finished" if self.status == Status.ANSWERED else "undecided")


@dataclass(eq=False)
class Run:
    """A command, and the folder here that its files come back to."""

    label: str
    command: Command
    folder: Path
    # Whether a new try goes on from the folder. If not, it starts afresh.
    resumes: bool
    ended: Ended | None = None
    crashes: int = 0
    losses_without_progress: int = 0


def log(line: str) -> None:
    """What a worker sent stays text, whatever characters it holds."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), file=sys.stderr, flush=True)


class Runner:
    """Keeps runs going until they end. No failure of one stops another."""

    def __init__(self, client: Client, retries: int) -> None:
        self.client = client
        self.retries = retries
        self.queue = Queue(f"tripbound-{uuid.uuid4().hex}", client=client)
        # By the name of the attempt.
        self.running: dict[str, tuple[Run, Future[Exit | None]]] = {}
        cloudpickle.register_pickle_by_value(remote)

    def start(self, run: Run) -> None:
        """Starts a new try, in place of any that is running."""
        self.stop(run)
        run.ended = None
        names = names_in(run.folder) if run.resumes else []
        files = {name: (run.folder / name).read_bytes() for name in names}
        attempt = Attempt(f"tripbound-{uuid.uuid4().hex}", run.command, files, self.queue.name)

        # Dask sends an object of an importable module by that module's name, but this function by value.
        def call(pickled: bytes) -> Any:
            return pickle.loads(pickled)()

        future = self.client.submit(call, cloudpickle.dumps(attempt), key=attempt.name)
        self.running[attempt.name] = (run, future)

    def stop(self, run: Run) -> None:
        for name in [name for name, (held, _) in self.running.items() if held is run]:
            _, future = self.running.pop(name)
            future.release()
            Event(name, client=self.client).clear()

    def changes(self) -> Iterator[Run]:
        """Yields a run whenever its folder has changed or it has ended, until none is running."""
        while self.running:
            time.sleep(SECONDS_BETWEEN_POLLS)
            # A task sends its last update before it ends, so the updates below include these tasks' last.
            done = [name for name, (_, future) in self.running.items() if future.done()]
            updates: list[Update] = self.queue.get(batch=True)
            for name, files, all_names in updates:
                if name in self.running:
                    run, _ = self.running[name]
                    update(run, files, all_names)
                    yield run
            for name in done:
                if name in self.running:
                    run, future = self.running[name]
                    self.settle(run, future)
                    yield run

    def settle(self, run: Run, future: Future[Exit | None]) -> None:
        """Records how a try ended, or starts the next."""
        try:
            result = future.result()
        except KilledWorker:
            result = None
        except Exception as error:  # noqa: BLE001 - whatever a worker raised, the other runs go on
            self.retry_after_crash(run, repr(error))
            return
        if result is None:
            self.retry_after_loss(run, "its worker was lost")
            return
        status, output, errors = result
        try:
            ended = Ended(Status(status), json.loads(output or "{}"), errors)
        except ValueError:
            self.retry_after_crash(run, f"tripbound ended with status {status}: {errors.strip()}")
            return
        self.stop(run)
        run.ended = ended

    def retry_after_crash(self, run: Run, cause: str) -> None:
        run.crashes += 1
        self.retry(run, cause, gives_up=run.crashes > self.retries)

    def retry_after_loss(self, run: Run, cause: str) -> None:
        run.losses_without_progress += 1
        self.retry(run, cause, gives_up=run.losses_without_progress > MOST_LOSSES_WITHOUT_PROGRESS)

    def retry(self, run: Run, cause: str, gives_up: bool) -> None:
        log(f"{run.label} failed: {cause}" if gives_up else f"{run.label} starts again: {cause}")
        if gives_up:
            self.stop(run)
        else:
            self.start(run)


def update(run: Run, files: remote.Files, all_names: list[str] | None) -> None:
    """Files are removed only by a try's last update, when what has replaced them is sure to be here."""
    held = names_in(run.folder)
    new = {
        name: content
        for name, content in files.items()
        if name not in held or (run.folder / name).read_bytes() != content
    }
    write_files(run.folder, new)
    if new and run.resumes:
        run.losses_without_progress = 0
    if all_names is not None:
        for name in set(held) - set(all_names):
            (run.folder / name).unlink()

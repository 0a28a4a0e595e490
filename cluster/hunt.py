"""A hunt for a record: `tripbound solve` with many seeds, of which the best certificate is kept."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from flags import Flags
from remote import CERTIFICATE, write_files
from runs import Run, Runner, Status, UsageError, log


@dataclass(frozen=True)
class Witness:
    """A certificate, which may not have been checked."""

    content: bytes
    # 0 if it has no crossing.
    trips: int
    # Trips can be compared only if these are the same: the people, the seats and any puzzle.
    problem: tuple[object, ...]

    @staticmethod
    def read(path: Path) -> Witness:
        content = path.read_bytes()
        stored = json.loads(content)
        return Witness(
            content, stored["trips"] or 0, (stored["people"], stored["boat"], stored.get("puzzle"))
        )


class Hunt:
    """Invariant: `out` changes only to a checked certificate of the same problem, with more trips."""

    def __init__(self, tripbound: str, flags: Flags, out: Path, seeds: range) -> None:
        self.tripbound, self.flags, self.out, self.seeds = tripbound, flags, out, seeds
        self.statuses: list[Status] = []
        self.best = self.held()

    def held(self) -> Witness | None:
        if not self.out.exists():
            self.out.parent.mkdir(parents=True, exist_ok=True)
            return None
        try:
            if self.is_verified(self.out):
                return Witness.read(self.out)
        except (OSError, ValueError, KeyError):
            pass
        raise UsageError(f"{self.out} exists, and is no certificate that `solve` wrote; give another --out")

    def is_verified(self, path: Path) -> bool:
        command = [self.tripbound, "verify", str(path)]
        return subprocess.run(command, capture_output=True, check=False).returncode == Status.ANSWERED

    def run(self, runner: Runner) -> None:
        """Until every seed has ended, or the target is reached."""
        command = self.flags.command([self.tripbound, "solve"], CERTIFICATE)
        with tempfile.TemporaryDirectory(prefix="tripbound-") as scratch:
            for seed in self.seeds:
                seeded = replace(command, arguments=[*command.arguments, "--seed", str(seed)])
                runner.start(Run(f"seed {seed}", seeded, Path(scratch, str(seed)), resumes=False))
            for run in runner.changes():
                self.offer(run)
                if run.ended:
                    self.statuses.append(run.ended.status)
                    trips = run.ended.answer.get("trips")
                    log(f"{run.label}: {trips} trips" if trips else f"{run.label}: {run.ended.describe()}")
                if self.meets_target():
                    return

    def offer(self, run: Run) -> None:
        path = run.folder / CERTIFICATE
        if not path.exists():
            return
        found = Witness.read(path)
        # Another hunt may be writing to the same file.
        if self.best is None or found.trips > self.best.trips:
            self.best = self.held()
        if self.best and found.problem != self.best.problem:
            raise UsageError(f"{self.out} holds a certificate of another problem; give another --out")
        if self.best and found.trips <= self.best.trips:
            return
        if not self.is_verified(path):
            log(f"{run.label} sent a certificate that `verify` rejects")
            self.statuses.append(Status.REJECTED)
            return
        out = self.out.resolve()
        write_files(out.parent, {out.name: found.content})
        self.best = found
        log(f"best so far: {found.trips} trips, by {run.label}")

    def meets_target(self) -> bool:
        target = self.flags.value("--target") or ""
        return target.isdecimal() and self.best is not None and self.best.trips >= int(target)

    def conclude(self, style: Sequence[str]) -> int:
        """Prints what `verify` says of the best certificate."""
        if set(self.statuses) == {Status.BAD_USAGE}:
            return Status.BAD_USAGE
        if self.best is None:
            log("No seed returned a certificate.")
            status: int = Status.UNDECIDED
        else:
            status = subprocess.run([self.tripbound, "verify", str(self.out), *style], check=False).returncode
        if Status.REJECTED in self.statuses:
            return Status.REJECTED
        if self.flags.has("--target") and not self.meets_target():
            log("Undecided: no seed reached the target.")
            return Status.UNDECIDED
        return status

    def after_an_interrupt(self) -> str:
        return f"The best certificate so far is in {self.out}." if self.best else "No certificate had come."

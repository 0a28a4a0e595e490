"""A proof in shards: running them, keeping them to one claim, and merging them."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from flags import Flags
from remote import CERTIFICATE, LEDGER, names_in, write_files
from runs import Run, Runner, Status, UsageError, log

SECONDS_BETWEEN_REPORTS = 10


@dataclass
class ShardedProof:
    tripbound: str
    flags: Flags
    out: Path
    shards: Sequence[Run]

    @staticmethod
    def of(tripbound: str, flags: Flags, out: Path, count: int) -> ShardedProof:
        kept = out.with_name(f"{out.name}.shards")
        command = flags.command([tripbound, "prove"])
        shards = [
            Run(
                label=f"shard {index}/{count}",
                command=replace(command, arguments=[*command.arguments, "--shard", f"{index}/{count}"]),
                folder=kept / f"{index}-of-{count}",
                resumes=True,
            )
            for index in range(1, count + 1)
        ]
        kept.mkdir(parents=True, exist_ok=True)
        return ShardedProof(tripbound, flags, out, shards)

    def run(self, runner: Runner) -> None:
        """Until every shard has ended, or one reaches the target."""
        for shard in self.shards:
            runner.start(shard)
        next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
        for shard in runner.changes():
            if self.was_interrupted(shard):
                runner.retry_after_loss(shard, "it was interrupted")
            elif shard.ended:
                log(f"{shard.label}: {shard.ended.describe()}")
            if reached_the_target(shard):
                return
            if not self.flags.has("--target"):
                self.restart_beaten(runner, shard)
            if time.monotonic() >= next_report:
                next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
                self.report()

    def was_interrupted(self, shard: Run) -> bool:
        """At the end of a batch job's time every process is signalled, and `prove` stops in good order."""
        return (
            shard.ended is not None
            and shard.ended.status == Status.UNDECIDED
            and (shard.folder / LEDGER).exists()
            and "unanswered" not in shard.ended.answer
            and not self.flags.has("--time", "--work")
        )

    def restart_beaten(self, runner: Runner, changed: Run) -> None:
        """A proof by SAT refutes two trips more than its witness takes, so a better witness makes it false.

        An enumeration finds better witnesses by itself, and goes on.
        """
        if refuted_by_sat(changed) is None:
            return
        best = max(self.shards, key=witness_trips)
        trips, witness = witness_trips(best), (best.folder / CERTIFICATE).read_bytes()
        for shard in self.shards:
            refuted = refuted_by_sat(shard)
            if refuted is not None and refuted <= trips:
                log(f"{shard.label} starts again: {best.label} found a witness of {trips} trips")
                # Proofs without their ledger would be refused, so the ledger is the last to go.
                write_files(shard.folder, {CERTIFICATE: witness})
                for name in sorted(
                    set(names_in(shard.folder)) - {CERTIFICATE}, key=lambda name: name == LEDGER
                ):
                    (shard.folder / name).unlink()
                runner.start(shard)

    def report(self) -> None:
        begun = [shard for shard in self.shards if (shard.folder / LEDGER).exists()]
        if begun:
            done = sum((shard.folder / LEDGER).read_bytes().count(b"\n") - 1 for shard in begun)
            log(f"{done} of {header(begun[0])['units']} units are done")

    def conclude(self, style: Sequence[str]) -> int:
        """Puts what came back in the output folder."""
        out = ["--out", str(self.out), *style]
        for shard in filter(reached_the_target, self.shards):
            witness = ["--from", str(shard.folder / CERTIFICATE), "--no-search"]
            return self.call("prove", *witness, "--target", str(witness_trips(shard)), *out)
        statuses = {shard.ended.status if shard.ended else None for shard in self.shards}
        if statuses == {Status.BAD_USAGE}:
            return Status.BAD_USAGE
        begun = [str(shard.folder) for shard in self.shards if (shard.folder / LEDGER).exists()]
        if begun:
            status = self.call("merge", *begun, *out)
        else:
            log(f"No shard returned a ledger. Any witness that one found is in {self.out}.shards.")
            status = Status.UNDECIDED
        return Status.REJECTED if Status.REJECTED in statuses else status

    def call(self, *arguments: str) -> int:
        return subprocess.run([self.tripbound, *arguments], check=False).returncode

    def after_an_interrupt(self) -> str:
        return f"The same command goes on from the shards in {self.out}.shards."


def reached_the_target(shard: Run) -> bool:
    """A shard that answers has a ledger, unless its witness left nothing to refute."""
    answered = shard.ended is not None and shard.ended.status == Status.ANSWERED
    return answered and not (shard.folder / LEDGER).exists()


def header(shard: Run) -> dict[str, Any]:
    """The first line of its ledger, or nothing if it has none."""
    path = shard.folder / LEDGER
    if not path.exists():
        return {}
    with path.open("rb") as ledger:
        return parsed(ledger.readline(), path)


def refuted_by_sat(shard: Run) -> int | None:
    trips: int | None = header(shard).get("claim", {}).get("question", {}).get("trips")
    return trips


def witness_trips(shard: Run) -> int:
    """0 if it has no witness, or one with no crossing."""
    path = shard.folder / CERTIFICATE
    if not path.exists():
        return 0
    return parsed(path.read_bytes(), path).get("trips") or 0


def parsed(text: bytes, path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError) as error:
        raise UsageError(f"{path} is damaged; delete its folder, and that shard starts afresh") from error

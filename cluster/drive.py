"""Run `tripbound` on a Dask cluster: a proof in shards, or a hunt for a record over many seeds.

Results come back as they are made, so no disk is shared and a lost worker loses next to nothing.
"""

from __future__ import annotations

import argparse
import os
import shutil
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from distributed import Client, LocalCluster

from flags import Flags
from hunt import Hunt
from runs import Runner, Status, UsageError, log
from shards import ShardedProof

NOT_FOR_A_SHARD = ("--out", "--json", "--force", "--shard", "--audit", "--sample", "--estimate")
NOT_FOR_A_SEED = ("--out", "--json", "--force", "--seed", "--replay", "--fewest-forbidden")

EXAMPLE = """example:
  python drive.py --shards 16 --out seven -- --people 7 --method enumerate
  python drive.py --out seven -- --people 7 --solver 'cadical -q {cnf} {proof}'
  python drive.py --hunt 64 --out best.json -- --people 12 --time 600

Shards are kept in OUT.shards as they run, and the same command goes on from them.
The exit status of a proof is that of `tripbound merge`, or 0 if a shard finds a witness for --target.
That of a hunt is 0, or 3 if no seed reaches --target."""


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of the given scheduler, or of worker processes on this machine that listen on loopback."""
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLE, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--out", type=Path, required=True, help="the merged proof folder, or the best certificate of a hunt")
    job = parser.add_mutually_exclusive_group()
    job.add_argument("--shards", type=int, default=16, help="prove in this many shards (default: 16)")
    job.add_argument("--hunt", type=int, metavar="SEEDS", help="run `solve` with this many seeds instead")
    add("--first-seed", type=int, default=1, metavar="SEED", help="of a hunt (default: 1)")
    add("--scheduler", help="the address of a Dask scheduler (default: a local cluster)")
    add("--workers", type=int, help="processes of the local cluster (default: one a core)")
    add("--retries", type=int, default=2, help="for a run that crashes (default: 2)")
    add("--tripbound", default="tripbound", help="the binary, here and on every worker")
    add("--solver", help="passed to every run; a command must run on every worker")
    add("--json", action="store_true", help="print the result as JSON")
    add("flags", nargs="*", help="flags for `tripbound prove` or `tripbound solve`, after --")
    options = parser.parse_args(arguments)
    if any(count is not None and count < 1 for count in (options.shards, options.hunt, options.workers)):
        parser.error("--shards, --hunt and --workers must be at least 1")
    for flag in NOT_FOR_A_SEED if options.hunt else NOT_FOR_A_SHARD:
        if Flags.of(options.flags).has(flag):
            parser.error(f"{flag} cannot go to a {'seed' if options.hunt else 'shard'}; drop it")
    if not shutil.which(options.tripbound):
        parser.error(f"no program {options.tripbound!r}; install it, or give its path with --tripbound")
    return options


def job_of(options: argparse.Namespace) -> ShardedProof | Hunt:
    flags = Flags.of([*(["--solver", options.solver] if options.solver else []), *options.flags])
    # A worker runs in a folder of its own, and looks a bare name up in its own path.
    tripbound = os.path.abspath(options.tripbound) if os.sep in options.tripbound else options.tripbound
    out = Path(os.path.abspath(options.out))
    if options.hunt:
        return Hunt(tripbound, flags, out, range(options.first_seed, options.first_seed + options.hunt))
    return ShardedProof.of(tripbound, flags, out, options.shards)


def drive(options: argparse.Namespace) -> int:
    job = job_of(options)
    try:
        with connect(options.scheduler, options.workers) as client:
            job.run(Runner(client, options.retries))
    except KeyboardInterrupt:
        log(f"Interrupted. {job.after_an_interrupt()}")
        return Status.UNDECIDED
    return job.conclude(["--json"] if options.json else [])


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    # A shell starts its background jobs with SIGINT ignored, and Python would leave it so.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        return drive(options)
    except UsageError as error:
        log(f"error: {error}")
    except OSError as error:
        log(f"error: {error}; check --out and --scheduler")
    return Status.BAD_USAGE


if __name__ == "__main__":
    sys.exit(main())

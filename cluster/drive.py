"""Run `tripbound prove` in shards on a Dask cluster, and merge what comes back.

Dask schedules and retries the shards. Each returns its folder as its result, so no disk is shared.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

ANSWERED, BAD_USAGE, UNDECIDED = 0, 2, 3
OWN_FLAGS = ("--out", "--shard", "--force", "--audit", "--sample")

EXAMPLE = """example:
  python drive.py --shards 16 --out seven -- --people 7 --method enumerate

Shards are kept in OUT.shards as they arrive, and the same command goes on from them.
The exit status is that of `tripbound merge`."""


@dataclass(frozen=True)
class Shard:
    """How one run of `prove` ended, and the files that it left."""

    status: int
    output: str
    files: dict[str, bytes]


def run_shard(command: Sequence[str], share: str, earlier: dict[str, bytes]) -> Shard:
    """On a worker: run share I/N, going on from the files of an earlier try. A crash makes Dask retry."""
    with tempfile.TemporaryDirectory(prefix="tripbound-") as scratch:
        write_folder(Path(scratch), earlier)
        done = subprocess.run(
            [*command, "--shard", share, "--out", scratch], capture_output=True, text=True, check=False
        )
        if done.returncode not in (ANSWERED, BAD_USAGE, UNDECIDED):
            raise RuntimeError(f"tripbound ended with status {done.returncode}: {done.stderr}")
        return Shard(done.returncode, done.stdout + done.stderr, read_folder(Path(scratch)))


def read_folder(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*")}


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / Path(name).name).write_bytes(content)


def keep(folder: Path, files: dict[str, bytes]) -> None:
    """Put a shard's files in place whole, or not at all."""
    draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder.parent))
    write_folder(draft, files)
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)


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


def run_shards(client: Client, command: Sequence[str], folders: Sequence[Path], retries: int) -> int:
    """Run a shard for each folder. Returns BAD_USAGE as soon as `prove` refuses its flags."""
    shares = {}
    for index, folder in enumerate(folders, 1):
        share = f"{index}/{len(folders)}"
        future = client.submit(run_shard, command, share, read_folder(folder), retries=retries, pure=False)
        shares[future] = (share, folder)
    for future in as_completed(list(shares)):
        share, folder = shares.pop(future)
        try:
            shard: Shard = future.result()
        except Exception as error:  # noqa: BLE001 - whatever a worker raised, `merge` lists the missing units
            print(f"shard {share} failed: {error}", file=sys.stderr)
            continue
        print(f"shard {share}: {shard.output.strip()}", file=sys.stderr)
        if shard.status == BAD_USAGE:
            return BAD_USAGE
        keep(folder, shard.files)
    return ANSWERED


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=EXAMPLE, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--out", type=Path, required=True, help="the merged proof folder")
    parser.add_argument("--shards", type=int, default=16, help="how many shards (default: %(default)s)")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler (default: a local cluster)")
    parser.add_argument("--workers", type=int, help="processes of the local cluster (default: one a core)")
    parser.add_argument("--retries", type=int, default=2, help="for a shard that crashes (default: 2)")
    parser.add_argument("--tripbound", default="tripbound", help="the binary, here and on every worker")
    parser.add_argument("--json", action="store_true", help="print the merged result as JSON")
    parser.add_argument("flags", nargs="*", help="flags for `tripbound prove`, after --")
    options = parser.parse_args(arguments)
    if options.shards < 1 or options.workers is not None and options.workers < 1:
        parser.error("--shards and --workers must be at least 1")
    for flag in options.flags:
        if flag.partition("=")[0] in OWN_FLAGS:
            parser.error(f"{flag} cannot go to a shard; drop it")
    if not shutil.which(options.tripbound):
        parser.error(f"no program {options.tripbound!r}; install it, or give its path with --tripbound")
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(arguments)
    out: Path = options.out.absolute()
    kept = out.with_name(f"{out.name}.shards")
    folders = [kept / f"{index}-of-{options.shards}" for index in range(1, options.shards + 1)]
    # A task takes one of Dask's threads, so it uses one core unless the flags say otherwise.
    threads = [] if any(flag.startswith("--threads") for flag in options.flags) else ["--threads", "1"]
    command = [options.tripbound, "prove", "--quiet", *threads, *options.flags]
    try:
        kept.mkdir(parents=True, exist_ok=True)
        with connect(options.scheduler, options.workers) as client:
            if run_shards(client, command, folders, options.retries) == BAD_USAGE:
                return BAD_USAGE
    except OSError as error:
        print(f"error: {error}; check --out and --scheduler", file=sys.stderr)
        return BAD_USAGE
    ledgers = [str(folder) for folder in folders if (folder / "ledger.jsonl").exists()]
    if not ledgers:
        print(f"No shard returned a ledger. Any witness that one found is in {kept}.", file=sys.stderr)
        return UNDECIDED
    style = ["--json"] if options.json else []
    return subprocess.run(
        [options.tripbound, "merge", *ledgers, "--out", str(out), *style], check=False
    ).returncode


if __name__ == "__main__":
    sys.exit(main())

"""The driver against a single run. `tripbound` must be on the path."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

ENUMERATION = ["--people", "7", "--method", "enumerate"]
SAT = ["--people", "6", "--method", "sat"]


def drive(folder: Path, options: list[str], flags: list[str]) -> subprocess.CompletedProcess[str]:
    driver = [sys.executable, str(Path(__file__).with_name("drive.py"))]
    command = [*driver, "--shards", "4", "--out", "merged", "--json", *options, "--", *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def assert_same_as_a_single_run(
    folder: Path, run: subprocess.CompletedProcess[str], flags: list[str]
) -> None:
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout)["optimal"] is True
    subprocess.run(["tripbound", "prove", *flags, "--out", "single"], cwd=folder, check=True)
    files = [
        {path.name: path.read_bytes() for path in (folder / name).iterdir()} for name in ("merged", "single")
    ]
    assert files[0] == files[1]


def sabotaged(folder: Path, mischief: str) -> str:
    """A `tripbound` whose first run does `mischief` in place of its work."""
    script = folder / "sabotaged"
    mark = shlex.quote(str(folder / "struck"))
    script.write_text(f'#!/bin/sh\nif mkdir {mark} 2>/dev/null; then {mischief}; fi\nexec tripbound "$@"\n')
    script.chmod(0o755)
    return str(script)


@pytest.mark.parametrize("flags", [ENUMERATION, SAT])
def test_a_killed_worker_changes_nothing(tmp_path: Path, flags: list[str]) -> None:
    # The script's parent is the worker process that has the shard in hand.
    binary = sabotaged(tmp_path, "kill -KILL $PPID; exit 1")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        before = set(cluster.scheduler.workers)
        run = drive(tmp_path, ["--scheduler", cluster.scheduler_address, "--tripbound", binary], flags)
        assert len(before - set(cluster.scheduler.workers)) == 1
    assert_same_as_a_single_run(tmp_path, run, flags)


def test_a_shard_that_is_lost_is_listed_and_then_resumed(tmp_path: Path) -> None:
    binary = sabotaged(tmp_path, "exit 101")
    run = drive(tmp_path, ["--workers", "2", "--retries", "0", "--tripbound", binary], ENUMERATION)
    assert run.returncode == 3, run.stderr
    assert json.loads(run.stdout)["missing"]
    assert_same_as_a_single_run(tmp_path, drive(tmp_path, ["--workers", "2"], ENUMERATION), ENUMERATION)


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--people", "13"], "use 2 to 12"), (["--out=x"], "cannot go to a shard")]
)
def test_bad_flags_are_refused(tmp_path: Path, flags: list[str], cause: str) -> None:
    run = drive(tmp_path, ["--workers", "1"], flags)
    assert (run.returncode, cause in run.stderr) == (2, True), run.stderr

"""The driver against a single run. `tripbound` and `cadical` must be on the path."""

import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from conftest import wait_until

ENUMERATION = ["--people", "7", "--method", "enumerate"]
SAT = ["--people", "6", "--method", "sat"]


def start(folder, cluster, options, flags):
    driver = [sys.executable, str(Path(__file__).with_name("drive.py"))]
    where = ["--scheduler", cluster.address] if cluster else ["--workers", "1"]
    shards = [] if {"--hunt", "--shards"} & set(options) else ["--shards", "4"]
    command = [*driver, *where, *shards, "--out", "merged", "--json", *options, "--", *flags]
    return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    output, errors = process.communicate()
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def drive(folder, cluster, options, flags):
    return finish(start(folder, cluster, options, flags))


def tripbound(folder, *arguments):
    run = subprocess.run(["tripbound", *arguments, "--json"], cwd=folder, check=True, capture_output=True)
    return json.loads(run.stdout)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_same_as_a_single_run(folder, run, flags):
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout)["optimal"] is True
    tripbound(folder, "prove", *flags, "--out", "single")
    files = [
        {path.name: path.read_bytes() for path in (folder / name).iterdir()} for name in ("merged", "single")
    ]
    assert files[0] == files[1]


def script(folder, body):
    path = folder / "script"
    path.write_text(f"#!/bin/sh\nHERE={shlex.quote(str(folder))}\n{body}\n")
    path.chmod(0o755)
    return str(path)


def sabotaged(folder, mischief):
    """A `tripbound` whose first run does `mischief` in place of its work."""
    return script(folder, f'if mkdir "$HERE/struck" 2>/dev/null; then {mischief}; fi\nexec tripbound "$@"')


@pytest.mark.parametrize("flags", [ENUMERATION, SAT])
def test_shards_on_a_real_scheduler_equal_a_single_run(tmp_path, cluster, flags):
    assert_same_as_a_single_run(tmp_path, drive(tmp_path, cluster, [], flags), flags)


def test_with_no_scheduler_the_driver_starts_its_own(tmp_path):
    assert_same_as_a_single_run(tmp_path, drive(tmp_path, None, [], ENUMERATION), ENUMERATION)


def test_a_worker_that_is_killed_six_times_loses_no_unit(tmp_path, cluster):
    # Each of the first six runs does a few units, and then hangs until its worker is killed.
    binary = script(
        tmp_path,
        'if [ -e "$HERE/enough" ]; then exec tripbound "$@"; fi\ntripbound "$@" --work 10000\nexec sleep 600',
    )
    driver = start(tmp_path, cluster, ["--shards", "1", "--retries", "0", "--tripbound", binary], ENUMERATION)
    ledger, lines = tmp_path / "merged.shards/1-of-1/ledger.jsonl", 1
    for kill in range(1, 7):
        wait_until(lambda held=lines: ledger.exists() and ledger.read_text().count("\n") > held)
        if kill == 6:
            (tmp_path / "enough").touch()
        cluster.replace_worker()
        lines = ledger.read_text().count("\n")
    run = finish(driver)
    assert run.stderr.count("its worker was lost") == 6, run.stderr
    assert_same_as_a_single_run(tmp_path, run, ENUMERATION)


def test_a_shard_that_is_stopped_in_good_order_goes_on(tmp_path, cluster):
    binary = sabotaged(tmp_path, 'exec tripbound "$@" --work 5')
    run = drive(tmp_path, cluster, ["--retries", "0", "--tripbound", binary], ENUMERATION)
    assert "it was interrupted" in run.stderr
    assert_same_as_a_single_run(tmp_path, run, ENUMERATION)


def test_a_limit_of_the_users_own_is_kept(tmp_path, cluster):
    run = drive(tmp_path, cluster, [], [*ENUMERATION, "--work=5"])
    assert (run.returncode, "starts again" in run.stderr) == (3, False), run.stderr


@pytest.mark.parametrize("mischief", ["exit 101", "echo 'error: the disk is full' >&2; exit 2"])
def test_a_shard_that_fails_is_listed_and_then_resumed(tmp_path, cluster, mischief):
    binary = sabotaged(tmp_path, mischief)
    run = drive(tmp_path, cluster, ["--retries", "0", "--tripbound", binary], ENUMERATION)
    assert run.returncode == 3, run.stderr
    assert json.loads(run.stdout)["missing"]
    assert_same_as_a_single_run(tmp_path, drive(tmp_path, cluster, [], ENUMERATION), ENUMERATION)


def test_a_shard_that_crashes_is_tried_again(tmp_path, cluster):
    sabotaged(tmp_path, "exit 101")
    run = drive(tmp_path, cluster, ["--tripbound", "./script"], ENUMERATION)
    assert_same_as_a_single_run(tmp_path, run, ENUMERATION)


@pytest.mark.parametrize("method", [["--method", "sat", "--cubes", "4"], ["--method", "enumerate"]])
def test_a_better_witness_reaches_every_shard(tmp_path, cluster, method):
    # The witness is in a file that no worker can see.
    tripbound(tmp_path, "prove", "--people", "6", "--no-search", "--target", "13", "--out", "poor")
    assert tripbound(tmp_path, "verify", "poor")["trips"] < 19
    run = drive(tmp_path, cluster, [], ["--from", "poor", "--no-search", *method])
    assert run.returncode == 0, run.stderr
    assert ("found a witness" in run.stderr) == ("sat" in method)
    verified = tripbound(tmp_path, "verify", "merged")
    assert (verified["trips"], verified["optimal"]) == (19, True)


@pytest.mark.parametrize(
    ("options", "flags", "cause"),
    [
        ([], ["--people", "13"], "2 to 12"),
        ([], ["--out=x"], "cannot go to a shard"),
        (["--hunt", "2"], ["--people", "99"], "99 people"),
        (["--hunt", "2"], ["--seed", "3"], "cannot go to a seed"),
    ],
)
def test_bad_flags_are_refused(tmp_path, cluster, options, flags, cause):
    run = drive(tmp_path, cluster, options, flags)
    assert (run.returncode, cause in run.stderr) == (2, True), run.stderr


@pytest.mark.parametrize("blow", ["kill the worker", "interrupt the driver", "kill the driver"])
def test_no_process_is_left_behind(tmp_path, cluster, blow):
    # The solver never ends. It says which tripbound started it.
    solver = script(tmp_path, 'cd "$HERE"; echo $$ $PPID > part; mv -n part started; exec sleep 600')
    flags = ["--people", "6", "--solver", f"{shlex.quote(solver)} {{cnf}}"]
    driver = start(tmp_path, cluster, ["--shards", "1"], flags)
    wait_until((tmp_path / "started").exists)
    processes = [psutil.Process(int(pid)) for pid in (tmp_path / "started").read_text().split()]
    if blow == "kill the worker":
        cluster.worker.kill()
    else:
        driver.send_signal(signal.SIGINT if blow == "interrupt the driver" else signal.SIGKILL)
    wait_until(lambda: all(map(has_ended, processes)))
    if blow == "kill the worker":
        driver.terminate()
    assert finish(driver).returncode == (-signal.SIGKILL if blow == "kill the driver" else 3)
    if blow == "kill the worker":
        cluster.replace_worker()


@pytest.mark.parametrize("method", ["sat", "enumerate"])
def test_a_witness_for_the_target_is_an_answer(tmp_path, cluster, method):
    run = drive(tmp_path, cluster, [], ["--people", "6", "--method", method, "--target", "19", "--no-search"])
    assert (run.returncode, json.loads(run.stdout)["trips"]) == (0, 19), run.stderr
    tripbound(tmp_path, "verify", "merged")


def test_a_solvers_command_reaches_the_shards(tmp_path, cluster):
    command = "cadical -q {cnf} {proof}"
    run = drive(tmp_path, cluster, ["--solver", command], SAT)
    assert_same_as_a_single_run(tmp_path, run, [*SAT, "--solver", command])
    assert command in (tmp_path / "merged" / "ledger.jsonl").read_text()


def test_a_hunt_keeps_the_best_of_its_seeds_and_never_a_worse(tmp_path, cluster):
    flags = ["--people", "9", "--work", "20000", "--threads", "1"]
    alone = [tripbound(tmp_path, "solve", *flags, "--seed", str(seed))["trips"] for seed in range(5, 9)]
    assert len(set(alone)) > 1
    run = drive(tmp_path, cluster, ["--hunt", "4", "--first-seed", "5"], flags)
    assert (run.returncode, json.loads(run.stdout)["trips"]) == (0, max(alone)), run.stderr

    best = (tmp_path / "merged").read_bytes()
    worst = ["--hunt", "1", "--first-seed", str(5 + alone.index(min(alone)))]
    assert drive(tmp_path, cluster, worst, [*flags, "--target", "999"]).returncode == 3
    other = drive(tmp_path, cluster, ["--hunt", "1"], ["--people", "5"])
    assert (other.returncode, "another problem" in other.stderr) == (2, True), other.stderr
    assert (tmp_path / "merged").read_bytes() == best


def test_a_hunt_ends_at_its_target(tmp_path, cluster):
    run = drive(tmp_path, cluster, ["--hunt", "200"], ["--people", "6", "--target", "19"])
    assert (run.returncode, json.loads(run.stdout)["trips"]) == (0, 19), run.stderr
    assert "seed 200" not in run.stderr


def test_a_hunt_keeps_no_false_certificate_and_overwrites_no_other_file(tmp_path, cluster):
    tripbound(tmp_path, "solve", "--people", "6", "--out", "true.json")
    false = json.loads((tmp_path / "true.json").read_text()) | {"trips": 21}
    (tmp_path / "false.json").write_text(json.dumps(false))
    binary = sabotaged(tmp_path, 'for out; do :; done; cp "$HERE/false.json" "$out"; exit 0')
    run = drive(tmp_path, cluster, ["--hunt", "2", "--tripbound", binary], ["--people", "6"])
    assert (run.returncode, json.loads(run.stdout)["trips"]) == (1, 19), run.stderr

    (tmp_path / "merged").write_text("my notes")
    assert drive(tmp_path, cluster, ["--hunt", "1"], ["--people", "6"]).returncode == 2
    assert (tmp_path / "merged").read_text() == "my notes"

"""Long calls let other threads run, and stop at Ctrl-C. Each of these would otherwise run for an hour or more."""

import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest
import tripbound
from conftest import PROGRAM, command


@pytest.mark.parametrize(
    "call",
    [
        lambda: tripbound.solve(people=12, time=3600),
        lambda: tripbound.prove(people=9, method="enumerate", run_anyway=True, no_search=True),
        lambda: tripbound.design(people=10, rules=10, time=3600),
        lambda: tripbound.generate(10**9, min_trips=21),
    ],
)
def test_ctrl_c_from_another_thread_interrupts(call):
    # Without the GIL, the timer could not run. A shell that runs us in the background has Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_the_command_keeps_its_best_at_ctrl_c():
    arguments = ["solve", "--people", "12", "--time", "3600", "--out", "best.json", "--json"]
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE, text=True) as child:
        while not Path("best.json").exists():
            assert child.poll() is None
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert json.loads(child.stdout.read())["trips"] == tripbound.verify("best.json").trips
    assert child.returncode == 0


def test_the_command_has_its_exit_statuses_and_drops_cadicals_options():
    assert command("score", "zz").returncode == 2
    assert command("--version").stdout == f"tripbound {tripbound.__version__}\n"
    assert command("prove", "--people", 5, env={**os.environ, "CADICAL_API_TRACE": "trace"}).returncode == 0
    assert not Path("trace").exists()

"""A real cluster on loopback: `dask scheduler` and `dask worker`, started far from the driver's modules."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

DASK = [sys.executable, "-m", "dask"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(has_happened):
    """The limit only keeps a failure from hanging."""
    for _ in range(6000):
        if has_happened():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


class Cluster:
    """A scheduler and one worker. Whoever kills the worker starts the next."""

    def __init__(self, folder: Path):
        self.folder = folder
        about = folder / "scheduler.json"
        self.scheduler = self.dask("scheduler", "--port", "0", "--scheduler-file", about)
        wait_until(lambda: about.exists() and about.read_text().endswith("}"))
        self.address = json.loads(about.read_text())["address"]
        self.start_worker()

    def dask(self, *arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.Popen([*DASK, *arguments, *ON_LOOPBACK], cwd=self.folder, env=environment)

    def start_worker(self):
        self.worker = self.dask("worker", self.address, "--nthreads", "2", "--no-nanny")

    def replace_worker(self):
        self.worker.kill()
        self.worker.wait()
        self.start_worker()

    def close(self):
        for process in (self.worker, self.scheduler):
            process.kill()
            process.wait()


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()

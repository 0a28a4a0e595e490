"""These tests run against the installed package, in a folder of their own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import tripbound

PROJECT = Path(__file__).resolve().parents[2]
WOLF = PROJECT / "puzzles/wolf-goat-cabbage.toml"
PROGRAM = Path(sys.executable).with_name("tripbound")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    assert PROJECT / "python" not in Path(tripbound.__file__).parents, "install the package, and test that"
    monkeypatch.chdir(tmp_path)


def command(*arguments, **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )


def command_json(*arguments):
    return json.loads(command(*arguments, "--json").stdout)

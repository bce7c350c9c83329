"""Fixtures for tests that run the built programs, with no devices."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest

from model_files import Poser

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SCANOUT_BUILD", "build")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture
def run(tmp_path):
    """run("examples/hello", "--frames", 1): always headless, in an empty folder that is HOME."""

    def run_program(program, *arguments, **variables):
        environment = {"HOME": tmp_path, "SCANOUT_HEADLESS": 1, "PATH": os.defpath, **variables}
        return subprocess.run(
            [BUILD / program, *map(str, arguments)],
            cwd=tmp_path,
            env={name: str(value) for name, value in environment.items()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )

    return run_program


@pytest.fixture
def play(run, tmp_path):
    """Like `run`, but the program must succeed, and its stats come back."""
    numbers = itertools.count()

    def play_program(program, *arguments, **variables):
        stats = tmp_path / f"stats-{next(numbers)}.json"
        result = run(program, *arguments, "--stats", stats, **variables)
        assert result.returncode == 0, result.stderr
        return json.loads(stats.read_text())

    return play_program


@pytest.fixture
def poser(run, tmp_path):
    return Poser(run, tmp_path)

"""Reads the lists of pinned pictures, and runs what they name."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest


def pinned(list_name="hashes.txt"):
    """A pytest parameter (command, frame_hash) for each line of the list."""
    lines = (Path(__file__).parent / list_name).read_text().splitlines()
    rows = [line.split(" ", 1) for line in lines if line and not line.startswith("#")]
    assert rows
    return [pytest.param(command, frame_hash, id=command) for frame_hash, command in rows]


def stats_of(folder, command, **variables):
    """Run a command whose program is in `folder`, headless and in an empty home.

    What it wrote to standard error comes back as the key "stderr".
    """
    program, *arguments = command.split()
    with tempfile.TemporaryDirectory() as home:
        result = subprocess.run(
            [folder / program, *arguments, "--headless", "--data-dir=.", "--stats=stats.json"],
            cwd=home, env={"HOME": home, "PATH": os.defpath, **variables}, timeout=300,
            stderr=subprocess.PIPE, text=True,
        )
        assert result.returncode == 0, result.stderr
        return {**json.loads(Path(home, "stats.json").read_text()), "stderr": result.stderr}

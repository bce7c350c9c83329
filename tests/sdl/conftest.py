"""Fixtures for SDL programs under scanout-run, headless and in the guest."""

import array
import json
import os
import subprocess
import wave
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from guest.harness.fixtures import (  # noqa: F401
    boot,
    guest,
    guest_pool,
    pytest_runtest_makereport,
)

BUILD = Path(__file__).resolve().parents[2] / os.environ.get("SCANOUT_BUILD", "build")


def pytest_addoption(parser):
    parser.addoption("--all-games", action="store_true", help="play those that CI leaves out too")


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(params=["SDL2", "sdl2-compat"])
def sdl(request):
    """What a program needs in its environment to get that SDL."""
    folder = os.environ.get("SDL2_COMPAT")
    if request.param != "SDL2" and not folder:
        pytest.skip("set SDL2_COMPAT to the folder of sdl2-compat's libraries")
    return {} if request.param == "SDL2" else {"LD_LIBRARY_PATH": folder}


@pytest.fixture
def environment(tmp_path):
    return {"HOME": str(tmp_path), "USER": "player", "PATH": f"{os.defpath}:/usr/games"}


@pytest.fixture
def scanout_run(tmp_path, environment):
    """Runs it headless. The result has the lines printed, and the files if they were written."""
    def run(*words, script=None, frames=None, **variables):
        options = "--headless --screenshot shot.ppm --wav sound.wav --stats=stats.json".split()
        if script:
            (tmp_path / "script.txt").write_text(script.replace("; ", "\n"))
            options += ["--input", "script.txt"]
        if frames:
            options += ["--frames", frames]
        ended = subprocess.run(
            [BUILD / "scanout-run", *map(str, options + list(words))], cwd=tmp_path, timeout=300,
            env={**environment, **variables}, stdin=subprocess.DEVNULL, capture_output=True,
            text=True, errors="replace")
        result = SimpleNamespace(status=ended.returncode, lines=ended.stdout.splitlines(),
                                 log=ended.stderr)
        if (tmp_path / "shot.ppm").exists():
            result.stats = json.loads((tmp_path / "stats.json").read_text())
            result.picture = Image.open(tmp_path / "shot.ppm").convert("RGB")
            with wave.open(str(tmp_path / "sound.wav")) as sound:
                samples = array.array("h", sound.readframes(sound.getnframes()))
            result.left, result.right = samples[::2], samples[1::2]
        return result
    return run

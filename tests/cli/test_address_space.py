"""Games under `ulimit -v`, which counts all that strict overcommit and mlockall do."""

import os
import re
import resource
import subprocess

import pytest

MIB = 1 << 20


@pytest.fixture
def limited(build, tmp_path):
    def run_within(mebibytes, program, *arguments):
        def limit():
            resource.setrlimit(resource.RLIMIT_STACK, (8 * MIB, 8 * MIB))
            resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB, mebibytes * MIB))

        return subprocess.run(
            [build / program, "--headless", "--frames=1", "--renderers=2", *arguments],
            cwd=tmp_path, env={"HOME": str(tmp_path), "PATH": os.defpath}, preexec_fn=limit,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300)

    return run_within


def test_a_small_game_needs_little_address_space(limited):
    result = limited(48, "examples/hello", "--mode=640x360")
    assert (result.returncode, result.stderr) == (0, "")


def test_a_higher_limit_never_fails_where_a_lower_one_worked(limited):
    """The screen's buffers are so large that a heap of 64 MiB for a thread would crowd them out."""
    has_worked = False
    for mebibytes in [16, 24, 32, 64, *range(128, 256, 16), 1300]:
        result = limited(mebibytes, "examples/hello", "--mode=3840x2160")
        works = (result.returncode, result.stderr) == (0, "")
        assert works or not has_worked, f"{mebibytes} MiB: {result.stderr}"
        assert works or (result.returncode == 1 and re.search("ulimit|memory", result.stderr))
        has_worked = works
    assert has_worked

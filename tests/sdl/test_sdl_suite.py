"""SDL's own tests pass under scanout-run wherever they pass on its dummy drivers."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PROGRAMS = Path("/usr/libexec/installed-tests/SDL2")
DUMMIES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
SUITES = ("Audio Clipboard Events GUID Hints Joystick Keyboard Main Math Mouse Pixels Platform "
          "Rect Render RWops SDLtest Stdlib Surface SysWM Timer Video").split()


@pytest.fixture
def both_ways(build, environment, sdl, tmp_path):
    def run(program, *arguments):
        def one(name, launcher, variables):
            shutil.copytree(PROGRAMS, tmp_path / name,
                            ignore=shutil.ignore_patterns("test*[a-z0-9]"))
            return subprocess.run(
                [*launcher, PROGRAMS / program, *arguments], cwd=tmp_path / name, timeout=600,
                env={**environment, **sdl, **variables, "SDL_TESTS_QUICK": "1"}, text=True,
                errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        with ThreadPoolExecutor() as pool:
            alone = pool.submit(one, f"alone{program}{arguments}", [], DUMMIES)
            ours = pool.submit(one, f"ours{program}{arguments}",
                               [build / "scanout-run", "--headless"], {})
        return alone.result(), ours.result()
    return run


def passed(result):
    return set(re.findall(r">>> Test '(\w+)': Passed", result.stdout))


def test_the_automated_suites(both_ways):
    with ThreadPoolExecutor(4) as pool:  # they sleep much
        results = list(pool.map(
            lambda suite: both_ways("testautomation", "--seed", "SCANOUT", "--filter", suite),
            SUITES))
    wanted = set().union(*(passed(alone) for alone, _ in results))
    got = set().union(*(passed(ours) for _, ours in results))
    print(f"{len(wanted)} pass on the dummy drivers, and {len(got)} under scanout-run")
    assert len(wanted) > 250 and wanted - got == set()


def test_the_programs_that_debian_installs_as_tests(both_ways):
    names = [path.stem for path in Path("/usr/share/installed-tests/SDL2").glob("*.test")]
    with ThreadPoolExecutor(4) as pool:
        statuses = {name: (alone.returncode, ours.returncode)
                    for name, (alone, ours) in zip(names, pool.map(both_ways, names))}
    print(statuses)
    assert sum(alone == 0 for alone, _ in statuses.values()) > 10
    assert [name for name, (alone, ours) in statuses.items() if alone == 0 and ours != 0] == []

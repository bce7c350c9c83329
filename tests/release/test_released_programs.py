"""The games and examples of each release, built as they were then, run on today's library."""

import functools
import os
import subprocess

import pytest

from guest.harness import BUILD
from pictures.pins import pinned, stats_of

RELEASES = sorted(path for path in (BUILD / "released").iterdir() if path.is_dir())
RUNS = [
    pytest.param(release, *pin.values, id=f"{release.name} {pin.id}")
    for release in RELEASES
    for pin in pinned(f"released-{release.name}.txt")
]


@functools.cache
def programs_of(release):
    """Link them to the release's own shared library, as its users did."""
    def make(*targets):
        subprocess.run(["make", "-s", f"-j{os.cpu_count()}", "-C", release, "CFLAGS=-O1",
                        *targets], check=True, env={"PATH": os.environ["PATH"]})

    make("build/libscanout.so")
    sources = {game.parent.name: list(game.parent.rglob("*.c"))
               for game in release.glob("game/*/main.c")}
    sources |= {f"examples/{path.stem}": [path] for path in release.glob("game/examples/*.c")}
    programs = release / "programs"
    (programs / "examples").mkdir(parents=True, exist_ok=True)
    for name, files in sources.items():
        objects = [f"build/obj/{path.relative_to(release).with_suffix('.o')}" for path in files]
        make(*objects)
        subprocess.run(["cc", *objects, "-Lbuild", "-lscanout", "-lm", "-o", programs / name],
                       cwd=release, check=True)
    return programs


def keys_of(stats):
    inner = {f"{key}.{name}" for key, value in stats.items() if isinstance(value, dict)
             for name in value}
    return set(stats) | inner


@pytest.mark.parametrize("release, command, frame_hash", RUNS)
def test_it_draws_computes_and_sounds_the_same(release, command, frame_hash, tmp_path):
    def run_on(library_folder, sound):
        return stats_of(programs_of(release), f"{command} --wav {sound}",
                        LD_LIBRARY_PATH=str(library_folder), LD_BIND_NOW="1")

    then = run_on(release / "build", tmp_path / "then.wav")
    now = run_on(BUILD, tmp_path / "now.wav")
    assert now["frame_hash"] == (then["frame_hash"] if frame_hash == "unpinned" else frame_hash)
    assert keys_of(then) <= keys_of(now)
    for key in ("state_hash", "frames", "ticks", "connects", "orders_invalid", "stderr"):
        assert now.get(key) == then.get(key)
    assert (tmp_path / "now.wav").read_bytes() == (tmp_path / "then.wav").read_bytes()


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_every_program_is_run_and_on_todays_library(release):
    programs = programs_of(release)
    built = {str(path.relative_to(programs)) for path in programs.rglob("*") if path.is_file()}
    assert built == {pin.id.split()[0] for pin in pinned(f"released-{release.name}.txt")}
    loaded = subprocess.check_output(["ldd", programs / "examples/hello"], text=True,
                                     env={"LD_LIBRARY_PATH": str(BUILD)})
    assert f"libscanout.so.0 => {BUILD}/libscanout.so.0" in loaded

"""The games on emulated ARM boards. `make test-boards` cross-builds them and runs this."""

import functools
import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from guest.harness import BUILD, shows_text
from guest.harness.machine import ARCHITECTURES
from guest.selftest import COUNTED_TIME, assert_certified, report_of, start_selftest

ROOT = Path(__file__).parents[2]
SLOW_RUN_SECONDS = 600
NARROW_TIME_CALLS = r"time|clock_gettime|timerfd_settime|ppoll|f?stat(64)?|snd_.*tstamp|png_.*time"
BOARDS = {
    "arm64": ("arm64", [], "neon"),
    "armhf": ("armhf", [], "neon"),
    "armhf-without-neon": ("armhf", ["-cpu", "cortex-a7,neon=off"], "none"),
}
# Small pictures: emulated vector code is slow, and a difference shows at any size.
RUNS = [
    "riftwing --demo --seed 7 --players 2 --frames 30 --mode 322x180",
    "riftwing --demo --seed 8 --frames 5 --mode 240x320 --rotate 90 --pixel-format rgb565",
    "goo --demo --seed 7 --frames 15 --mode 322x180",
]


@pytest.fixture(params=BOARDS)
def board_name(request):
    return request.param


def boot_board(boot, architecture, **options):
    triplet = ARCHITECTURES[architecture].triplet
    sysroot = subprocess.check_output([ROOT / "tools/make-sysroot.sh", triplet], text=True)
    return boot(architecture=architecture, displays=["virtio"], build=BUILD / triplet,
                sysroot=sysroot.strip(), **options)


@pytest.fixture
def board(boot, board_name):
    architecture, qemu_arguments, _ = BOARDS[board_name]
    return boot_board(boot, architecture, qemu_arguments=qemu_arguments)


def wait_for_motion(board):
    first = board.wait_for_screen(lambda image: not image.getcolors(256), "the game's picture")
    board.wait_for_screen(lambda image: image != first and not shows_text(image), "it to move")


def test_play_switch_away_and_back_and_kill(board):
    other_shell = board.login(2, "gamer")
    shell = board.login(1, "gamer")
    game = shell.start("riftwing --demo --mode 640x480 --render-size 320x240")
    wait_for_motion(board)
    mark = board.sound_position()
    game.wait_until(lambda: any(board.sound_since(mark)), "sound")

    board.switch_to(2)
    other_shell.assert_usable()
    assert not [name for name in game.open_files() if name.startswith("/dev/input")]
    board.switch_to(1)
    wait_for_motion(board)

    game.signal("KILL")
    assert game.wait() == 128 + 9
    shell.assert_usable()


@pytest.mark.parametrize("architecture", ["arm64", "armhf"])
def test_the_selftest_passes(boot, architecture):
    board = boot_board(boot, architecture, **COUNTED_TIME)
    assert_certified(report_of(board, start_selftest(board)))


@functools.cache
def stats_on_host(command):
    program, *arguments = command.split()
    with tempfile.NamedTemporaryFile() as stats:
        subprocess.run([BUILD / program, *arguments, "--headless", "--stats", stats.name],
                       check=True, timeout=SLOW_RUN_SECONDS)
        return json.loads(Path(stats.name).read_text())


def stats_on_board(board, command):
    board.check(f"{command} --headless --stats /tmp/stats", SLOW_RUN_SECONDS)
    return json.loads(board.read("/tmp/stats"))


def hashes(stats):
    return stats["frames"], stats["frame_hash"], stats["state_hash"]


@pytest.mark.parametrize("command", RUNS)
def test_hashes_equal_the_hosts(board, board_name, command):
    stats = stats_on_board(board, command)
    assert stats["simd"] == BOARDS[board_name][2]
    assert hashes(stats) == hashes(stats_on_host(command))


def test_the_scaler_draws_what_the_hosts_does(board):
    command = "goo --frames 2 --render-size 64x48 --mode 300x200 --scaler sharp --scanlines 40"
    assert hashes(stats_on_board(board, command)) == hashes(stats_on_host(command))


def test_a_replay_from_the_host_ends_the_same(board, tmp_path):
    replay, size = tmp_path / "replay", "--mode 64x48"
    recorded = stats_on_host(f"riftwing --demo --seed 9 --frames 200 {size} --record {replay}")
    board.write("/tmp/replay", replay.read_bytes())
    replayed = stats_on_board(board, f"riftwing {size} --replay /tmp/replay")
    assert replayed["state_hash"] == recorded["state_hash"]
    assert hashes(replayed) == hashes(stats_on_host(f"riftwing {size} --replay {replay}"))


def test_no_call_takes_32_bit_time():
    """Debian 12's own libraries still have 32-bit time, so no time may cross into them either."""
    library = BUILD / "arm-linux-gnueabihf/libscanout.so"
    symbols = subprocess.check_output(["readelf", "--dyn-syms", "--wide", library], text=True)
    imported = set(re.findall(r" UND (\w+)", symbols))
    assert "__clock_gettime64" in imported
    assert not [name for name in imported if re.fullmatch(NARROW_TIME_CALLS, name)]

"""What an SDL program sees and shows under scanout-run, headless."""

import math
import re
import signal
import statistics
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
BLACK, MAGENTA = (0, 0, 0), (255, 0, 255)


@pytest.fixture
def game(scanout_run, build, sdl):
    def play(words, *options, **more):
        result = scanout_run(*options, build / "tests/sdl_game", *words.split(), **more, **sdl)
        # sdl2-compat counts its patches from 50.
        assert (int(result.lines[0].split(".")[-1]) >= 50) == bool(sdl), result.log
        return result
    return play


def assert_in_order(lines, *wanted):
    rest = iter(lines)
    assert [line for line in wanted if line not in rest] == [], "\n".join(lines)


def assert_quadrants(picture, left=160, right=1120, border=BLACK):
    middle = (left + right) // 2
    corners = [(left, 0), (middle - 1, 359), (middle, 359), (right - 1, 0), (middle - 1, 360),
               (right - 1, 719), (left - 1, 9), (right, 9)]
    assert [picture.getpixel(at) for at in corners] == [
        RED, RED, GREEN, GREEN, BLUE, WHITE, border, border]


def size_of(result):
    return result.stats["width"], result.stats["height"]


def test_each_slot_is_where_the_installed_sdl_has_it(sdl, environment):
    rows = re.findall(r"X\(\w+, \d+\)", (ROOT / "tools/run/module/slots.h").read_text())
    names = [row[2:].split(",")[0] for row in rows]
    found = subprocess.check_output([sys.executable, ROOT / "tests/sdl/slots.py", *names],
                                    env={**environment, **sdl}, text=True)
    assert len(rows) > 100 and found.splitlines() == rows


# ---- Pictures ----

@pytest.mark.parametrize("words, drawn_at", [
    ("", (640, 480)),
    ("renderer opengl vsync", (320, 240)),
    ("renderer overlay", (640, 480)),
    ("renderer full", (320, 240)),
    ("renderer full logical", (320, 240)),
    ("renderer logical", (640, 480)),
])
def test_sdl_draws_at_the_games_own_size(game, words, drawn_at):
    result = game(words, frames=4)
    assert (result.status, result.log) == (0, "")
    assert size_of(result) == drawn_at and result.stats["frames"] == 4
    assert_quadrants(result.picture)


def test_a_logical_size_that_follows_the_window_comes_to_rest(game):
    result = game("renderer full halves", frames=9)
    assert [line for line in result.lines if line.startswith("size")][-1] == "size 1280x720"


def test_the_focus_returns_when_a_second_window_closes(game):
    lines = game("idle", script="2 key f11 tap", frames=6).lines
    assert_in_order(lines, "focus gained", "focus lost", "focus gained", "focus gained")


def test_a_coloured_border_is_kept(game):
    assert_quadrants(game("renderer full background=0xff00ff", frames=3).picture, border=MAGENTA)


def test_the_users_scaler_and_scanlines_apply(game):
    picture = game("renderer full", "--scanlines", 100, "--scaling=stretch", frames=3).picture
    assert [picture.getpixel((0, y)) for y in (0, 2, 3)] == [RED, BLACK, RED]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_is_put_off_gives_the_pixels_that_sdl_alone_does(game, build, sdl, seed):
    words = f"renderer seed={seed} frames=300"
    alone = subprocess.check_output(
        [build / "tests/sdl_game", *words.split()], text=True,
        env={"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", **sdl})
    wanted = [line for line in alone.splitlines() if line.startswith("pixels")]
    got = game(words, "--mode=64x48@1000").lines
    assert len(set(wanted)) > 20 and [line for line in got if line.startswith("pixels")] == wanted


def test_resizing_full_screen_and_modes(game):
    result = game("", script="2 key f4 tap", frames=6)
    assert_quadrants(result.picture, 460, 820)
    result = game("", script="2 key f3 tap", frames=6)
    assert "size 1280x720" in result.lines and size_of(result) == (1280, 720)
    result = game("", "--verbose", script="2 key f3 tap; +2 key f5 tap", frames=9)
    assert "1280x720 at 50.00 Hz, drawing 640x480" in result.log
    assert_in_order(result.lines, "size 1280x720", "size 640x480")


@pytest.mark.parametrize("words, place, box", [("idle", "100 50", (304, 69, 316, 81)),
                                               ("renderer full", "50 25", (306, 71, 314, 79))])
def test_a_cursor_moves_even_when_the_program_draws_nothing(game, words, place, box):
    picture = game(words, script=f"2 key f7 tap; +6 mouse to {place}", frames=16).picture
    assert picture.crop(box).getcolors() == [((box[2] - box[0]) ** 2, MAGENTA)]


@pytest.mark.parametrize("script, answer", [
    ("+9 key right tap; +2 key enter tap", 20), ("+9 pad 0 east tap", 30),
    ("+9 touch 0 tap 320 280", 20), ("+999 quit", 10)])
def test_a_message_box_is_answered(game, script, answer):
    result = game("frames=9", "--mode=1280x720@500", script=f"2 key f6 tap; {script}")
    assert f"answer {answer}" in result.lines
    assert "message box: Save it before you go?" in result.log and "\x1b" not in result.log
    assert_quadrants(result.picture)


# ---- Input ----

def test_keys_and_text(game):
    script = "2 key left_shift down; +1 key a tap; +2 key left_shift up; +1 text é"
    assert_in_order(game("", script=script, frames=9).lines, "focus gained",
                    "key A 1, held 1, shift 1", "text A", "key A 0, held 0, shift 1",
                    "key Left Shift 0, held 0, shift 0", "text é", "asked to quit after 9 frames")


def test_the_mouse(game):
    script = ("2 mouse to 100 60; +2 mouse right tap; +2 mouse wheel 0 -2; +1 key f2 tap; "
              "+3 mouse move 3 3; +1 key f1 tap; +2 mouse move -900 7")
    assert_in_order(game("", script=script, frames=16).lines, "moved to 100 60, polled 100 60",
                    "click 3 x1, held 4", "wheel 0 -2", "moved to 10 20, polled 10 20",
                    "moved to 12 22, polled 12 22", "moved by -900 7")


@pytest.mark.parametrize("words, line", [
    ("renderer full", "moved to 460 180, polled 460 180"),
    ("renderer full logical", "moved to 100 60, polled 100 60")])
def test_the_mouse_is_where_the_picture_is(game, words, line):
    assert line in game(words, script="3 mouse to 100 60", frames=6).lines


def test_touch(game):
    script = "2 touch 0 down 160 120; +1 touch 1 down 320 360; +1 touch 0 up"
    assert_in_order(game("", script=script, frames=7).lines, "click 1 x1, held 1, by touch",
                    "finger at 0.25 0.25, 1 down", "finger at 0.50 0.75, 2 down",
                    "finger at 0.25 0.25, 1 down")


def test_pads_come_and_go(game):
    script = ("2 pad 0 plug; +2 pad 0 west tap; +2 pad 0 left down; +1 pad 0 right_y -1; "
              "+1 pad 0 left_trigger 1; +2 pad 0 unplug; +2 pad 3 plug; +2 pad 3 paddle_2 down")
    lines = game("", script=script, frames=18).lines
    assert_in_order(lines, "pad added, 1 in all: Gamepad",
                    "button x 1, held 1", "button x 0, held 0", "hat 8", "axis righty -32768",
                    "axis lefttrigger 32767", "pad removed, 0 in all",
                    "pad added, 1 in all: Gamepad", "button paddle2 1, held 1")
    assert sum(line.startswith("pad added") for line in lines) == 2


# ---- Sound ----

def share_of_tone(samples):
    """How much of the power is at 1 kHz, in the best twentieth of a second."""
    def share(part):
        turned = sum(value * complex(math.cos(angle), math.sin(angle))
                     for value, angle in zip(part, (2 * math.pi * i / 48 for i in range(2400))))
        return 2 * abs(turned) ** 2 / 2400 / max(sum(value * value for value in part), 1)
    return max(share(samples[at:at + 2400]) for at in range(0, len(samples), 2400))


FORMATS = {"U8": 0x8, "S8": 0x8008, "U16LSB": 0x10, "S16LSB": 0x8010, "U16MSB": 0x1010,
           "S16MSB": 0x9010, "S32LSB": 0x8020, "S32MSB": 0x9020, "F32LSB": 0x8120, "F32MSB": 0x9120}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_is_heard_by_callback_and_by_queue(game, name):
    turn = list(FORMATS).index(name)
    rate, way = (11025, 44100, 96000)[turn % 3], ("", "queue", "legacy")[turn // 2 % 3]
    result = game(f"rate={rate} format={FORMATS[name]} channels=2 {way}", frames=20)
    # The median, since a busy machine leaves gaps, and the sound may overshoot after one.
    peaks = [max(result.left[at:at + 480]) for at in range(0, len(result.left), 480)]
    loud = [peak for peak in peaks if peak > 8000]
    assert 16000 < statistics.median(loud) < 17500 and max(result.right) == 0
    assert share_of_tone(result.left) > 0.999


@pytest.mark.parametrize("channels", [1, 4, 6, 8])
def test_any_number_of_channels(game, channels):
    result = game(f"rate=48000 format=0x8010 channels={channels}", frames=20)
    assert max(result.left) > 2000 and share_of_tone(result.left) > 0.999


def test_a_queue_is_played_to_its_end_and_a_paused_one_is_not(game):
    result = game("rate=48000 format=0x8010 channels=1 queue", frames=90)
    assert_in_order(result.lines, "queued all", "0 left")
    result = game("rate=48000 format=0x8010 channels=1 queue paused", frames=9)
    assert "48000 left" in result.lines and max(result.left) == 0


TONE = "rate=48000 format=0x8010 channels=2"


def test_a_locked_device_holds_up_nothing_else(game, sdl):
    closes = "" if sdl else "closes"  # sdl2-compat by itself would hang
    assert game(f"{TONE} locks=12 {closes} status=7", frames=3).status == 7


# ---- Starting and ending ----

@pytest.mark.parametrize("words", [f"{TONE} callback_exits", "thread_exits", "frames=2 sleeps=11"])
def test_exit_may_come_from_any_thread_at_any_time(game, words):
    result = game(f"status=7 {words}")
    assert result.status == 7 and not any("asked to quit" in line for line in result.lines)
    assert_quadrants(result.picture)


def test_a_forked_child_may_quit_sdl_and_exit(game):
    result = game(f"{TONE} locks forks status=7", frames=3)
    assert (result.status, result.stats["frames"]) == (7, 3)


def test_what_sdl_forgives_is_forgiven(game):
    result = game("careless", frames=2)
    assert result.status == 0 and "cursor kept" in result.lines


def test_sdl_starts_afresh_after_it_has_quit(game):
    result = game("", script="2 key f10 down", frames=6)
    assert "again: 1280 wide, relative 0, cursor 1, held 0" in result.lines
    assert_quadrants(result.picture)


@pytest.mark.parametrize("words", [
    "frames=2", "frames=2 abrupt rate=8000 format=8 channels=1", "idle"])
def test_the_status_is_the_programs_and_the_files_are_whole(game, words):
    result = game(f"status=7 {words}", frames=9)
    assert result.status == 7
    assert_quadrants(result.picture)


def test_a_program_that_will_not_quit_is_ended(game):
    result = game("stubborn", frames=3)
    assert result.status == 0 and result.stats["frames"] == 3


def test_opengl_is_named(game):
    result = game("opengl")
    assert result.status == 3 and "asks for OpenGL" in result.log


def test_a_script_passes_on_options_and_status(scanout_run, build):
    result = scanout_run("sh", "-c", f"{build}/tests/sdl_game status=5 --frames", frames=2)
    assert (result.status, result.log, result.stats["frames"]) == (5, "", 2)


@pytest.mark.parametrize("words, status, message", [
    (["true"], 0, "true ended without using SDL2"),
    (["sh", "-c", "exit 9"], 9, "without using SDL2"),
    (["sh", "-c", "kill -SEGV $$"], -signal.SIGSEGV, ""),
    (["no-such\x1bgame"], 127, "cannot run no-such\\x1bgame"),
    (["/etc/passwd"], 126, "cannot run /etc/passwd"),
    ([], 2, "which program?"),
    (["--scalar=sharp", "true"], 2, "did you mean --scaler?"),
    (["--scanlines", "lots", "true"], 2, "--scanlines cannot be"),
    (["--window", "true"], 2, "run the program by itself"),
])
def test_mistakes_are_named(scanout_run, words, status, message):
    result = scanout_run(*words)
    assert result.status == status and message in result.log


@pytest.mark.parametrize("through", [[], ["env"]], ids=["directly", "watched"])
def test_a_signal_asks_the_program_to_quit(build, environment, through):
    command = [build / "scanout-run", "--headless", *through, build / "tests/sdl_game", "status=4"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        assert "focus gained\n" in iter(process.stdout.readline, "")
        process.terminate()
        assert "asked to quit" in process.stdout.read()
    assert process.returncode == 4

"""What every program promises on its command line."""

import json
import re
import wave
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
GAMES = sorted(path.parent.name for path in ROOT.glob("game/*/main.c"))
TOOLS = sorted(f"scanout-{path.parent.name}" for path in ROOT.glob("tools/*/main.c"))
EXAMPLES = sorted(f"examples/{path.stem}" for path in ROOT.glob("game/examples/*.c"))
HELLO = "examples/hello"


def options_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text.replace("\\-", "-")))


def listed_options(help_text):
    return set(re.findall(r"^ +(?:-\w, )?(--[a-z-]+)", help_text, re.M))


@pytest.mark.parametrize("program", EXAMPLES + GAMES)
def test_it_runs_and_draws_a_picture(program, play, tmp_path):
    stats = play(program, "--frames", 30, "--mode", "640x360", "--screenshot", "last.ppm")
    assert (stats["frames"], stats["connects"]) == (30, 1)
    assert (stats["orders_refused"], stats["orders_invalid"]) == (0, 0)
    picture = Image.open(tmp_path / "last.ppm")
    assert picture.size == (640, 360)
    assert len(picture.getcolors(640 * 360)) > 1


@pytest.mark.parametrize("program", EXAMPLES + GAMES + TOOLS)
def test_a_mistyped_option_names_itself(program, run):
    result = run(program, "--frobnicate")
    assert result.returncode == 2
    assert "--frobnicate" in result.stderr


@pytest.mark.parametrize("program", GAMES + TOOLS)
def test_help_version_and_the_man_page_agree(program, run):
    result = run(program, "--help")
    assert (result.returncode, result.stderr) == (0, "")
    assert program in result.stdout.splitlines()[0]
    assert re.match(rf"{program} .*\d+\.\d+\.\d+", run(program, "--version").stdout)

    own = listed_options(result.stdout.split("Engine options")[0])
    page = next(ROOT.glob(f"tools/packaging/man/{program}.[16]")).read_text()
    assert options_in("\n".join(re.findall(r"^\.TP\n(.*)", page, re.M))) == own


def test_the_manual_lists_the_engines_options(run):
    manual = (ROOT / "docs/options.md").read_text()
    documented = set(re.findall(r"^\| `(--[a-z-]+)", manual, re.M))
    assert listed_options(run(HELLO, "--help").stdout) == documented


def test_the_manual_lists_the_stats(play):
    manual = (ROOT / "docs/options.md").read_text().split("## The stats file")[1]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.M))
    assert set(play(HELLO, "--frames", 1)) == set(re.findall(r"`(\w+)`", first_cells))


@pytest.mark.parametrize("option, value", [
    ("--frames", "ten"), ("--renderers", "17"), ("--mode", "wide"), ("--simd", "mmx"),
    ("--rotate", "45"), ("--players", "9"), ("--seed", "-1"), ("--screenshot", "last.gif"),
])
@pytest.mark.parametrize("game", GAMES)
def test_a_bad_value_names_itself(game, option, value, run):
    result = run(game, option, value)
    assert result.returncode == 2
    assert value in result.stderr


@pytest.mark.parametrize("option", ["--stats", "--screenshot", "--wav"])
def test_a_file_that_cannot_be_written_fails_before_the_run(option, run):
    result = run(HELLO, option, "missing/out.ppm")  # with no --frames, a run would never end
    assert result.returncode == 1
    assert "missing/out.ppm" in result.stderr


def test_every_thread_count_and_instruction_set_draws_the_same(play, run):
    levels = [level for level in ("none", "sse2", "avx2", "neon")
              if run(HELLO, "--frames", 1, "--simd", level).returncode == 0]
    assert 1 <= len(levels) < 4
    busy = ("riftwing", "--demo", "--players", 2, "--ships", 60, "--frames", 40,
            "--mode", "427x241")
    variants = [("--renderers", count) for count in (0, 1, 2, 5)]
    variants += [("--simd", level) for level in levels]
    runs = [play(*busy, *variant) for variant in variants]
    assert len({(stats["frame_hash"], stats["state_hash"]) for stats in runs}) == 1
    assert [stats[option[2:]] for stats, (option, _) in zip(runs, variants)] == [
        value for _, value in variants]
    assert play(*busy, "--seed", 99)["frame_hash"] != runs[0]["frame_hash"]


def test_stats_share_a_redirected_output_with_later_writers(run, build, tmp_path):
    run("/bin/sh", "-c", f"('{build}/{HELLO}' --frames 1 --stats /dev/stdout; echo after) >log")
    assert json.loads((tmp_path / "log").read_text().removesuffix("after\n"))["frames"] == 1


def test_png_and_ppm_hold_the_same_picture(play, tmp_path):
    for name in ("last.PNG", "last.ppm"):
        play(HELLO, "--frames", 1, "--mode", "201x67", "--screenshot", name)
    png, ppm = (Image.open(tmp_path / name) for name in ("last.PNG", "last.ppm"))
    assert (png.format, png.getpixel((0, 0))) == ("PNG", (32, 48, 64))
    assert png.tobytes() == ppm.tobytes()


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotation_turns_the_picture_clockwise(degrees, play, tmp_path):
    mode = "240x100" if degrees == 180 else "100x240"
    play(HELLO, "--frames", 1, "--mode", "240x100", "--screenshot", "upright.ppm")
    play(HELLO, "--frames", 1, "--mode", mode, "--rotate", degrees, "--screenshot", "turned.ppm")
    expected = Image.open(tmp_path / "upright.ppm").rotate(-degrees, expand=True)
    assert Image.open(tmp_path / "turned.ppm").tobytes() == expected.tobytes()


def test_a_render_size_is_scaled_up_between_borders(play, tmp_path):
    play(HELLO, "--frames", 1, "--mode", "200x50", "--screenshot", "small.ppm")
    play(HELLO, "--frames", 1, "--mode", "650x170", "--screenshot", "large.ppm",
         SCANOUT_RENDER_SIZE="200x50", SCANOUT_SCALING="integer")
    expected = Image.new("RGB", (650, 170))
    expected.paste(Image.open(tmp_path / "small.ppm").resize((600, 150), Image.NEAREST), (25, 10))
    assert Image.open(tmp_path / "large.ppm").tobytes() == expected.tobytes()


def test_the_overlay_covers_only_its_corner(play, tmp_path):
    stats = play(HELLO, "--frames", 20, "--overlay", "--screenshot", "last.ppm")
    assert stats["orders_invalid"] == 0
    picture = Image.open(tmp_path / "last.ppm")
    assert picture.getpixel((2, 2)) != picture.getpixel((640, 360)) == (32, 48, 64)


@pytest.mark.parametrize("game", GAMES)
def test_the_wav_lasts_as_long_as_the_frames(game, play, tmp_path):
    play(game, "--demo", "--frames", 120, "--mode", "160x120", "--wav", "all.wav")
    with wave.open(str(tmp_path / "all.wav")) as sound:
        assert sound.getnframes() == 2 * sound.getframerate()
        assert any(sound.readframes(sound.getnframes()))

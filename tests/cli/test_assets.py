"""Loaded files at work in a running engine: what is drawn, and what is heard."""

import array
import ctypes.util
import json
import wave

import pytest
from PIL import Image

import asset_files as files

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
KERNING = "feature kern { pos A V -100; pos [V Omega] [A Omega] -50; } kern;"
KERNING_IN_EXTENSION = """lookup pairs useExtension { pos A V <7 0 -100 0>;
    pos [V Omega] [A Omega] <0 7 -50 0>; } pairs; feature kern { lookup pairs; } kern;"""


@pytest.fixture
def view(run, tmp_path):
    def view_file(content, *arguments):
        (tmp_path / "file").write_bytes(content)
        result = run("tests/programs/asset_viewer", "file", "--mode", "200x200", "--frames", 1,
                     "--screenshot", "screen.ppm", "--stats", "stats.json", *arguments)
        if "this build leaves out" in result.stderr:
            pytest.skip(result.stderr)
        assert (result.returncode, result.stderr) == (0, "")
        return Image.open(tmp_path / "screen.ppm")

    return view_file


def left_channel(path):
    with wave.open(str(path)) as recording:
        return list(array.array("h", recording.readframes(recording.getnframes()))[::2])


def test_a_picture_keeps_its_colours_and_its_alpha(view):
    rows = [[(*RED, 255), (*GREEN, 0)], [(*BLUE, 255), (*WHITE, 51)]]
    screen = view(files.png(rows, files.RGBA, 8))
    assert list(screen.crop((0, 0, 2, 2)).getdata()) == [RED, BLACK, BLUE, (51, 51, 51)]


def test_a_model_wears_its_texture_the_right_way_up(view, tmp_path):
    halves = [[RED] * 8 + [GREEN] * 8] * 8 + [[BLUE] * 8 + [WHITE] * 8] * 8
    (tmp_path / "skin.png").write_bytes(files.png(halves, files.RGB, 8))
    (tmp_path / "a.mtl").write_text("newmtl skin\nKd 0 0 0\nmap_Kd skin.png\n")
    screen = view(b"mtllib a.mtl\nusemtl skin\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                  b"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")
    quarters = [screen.getpixel((x, y)) for y in (50, 150) for x in (50, 150)]
    assert quarters == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("truetype", [True, False])
def test_a_glyph_stands_on_the_baseline(view, truetype):
    left, top, right, bottom = view(files.font(truetype), "--text", "Ω").getbbox()
    assert (left, right, bottom) == (0, 40, 80) and top in (19, 20, 21)


@pytest.mark.parametrize("options, width", [
    ({}, 250),
    ({"kern_table": {("A", "V"): -100}}, 240),
    ({"features": KERNING}, 230),
    ({"features": KERNING_IN_EXTENSION, "truetype": False}, 230),
])
def test_pairs_are_kerned(view, tmp_path, options, width):
    view(files.font(**options), "--text", "AVΩAA")
    stats = json.loads((tmp_path / "stats.json").read_text())
    assert stats["text_width"] == pytest.approx(width, abs=0.1)


@pytest.mark.parametrize("name", ["FLAC", "VORBIS", "MP3"])
def test_music_that_is_decoded_as_it_plays_loops_like_a_sound(view, tmp_path, name):
    if not ctypes.util.find_library("sndfile"):
        pytest.skip("libsndfile is not installed")
    files.compress(tmp_path / "packed", files.tone(9600), getattr(files, name))
    content = (tmp_path / "packed").read_bytes()
    view(content, "--frames", 40, "--wav", "sound.wav")
    view(content, "--frames", 40, "--wav", "music.wav", "--music")
    music = left_channel(tmp_path / "music.wav")
    assert music == left_channel(tmp_path / "sound.wav")
    assert max(music) > 15000 and music[1000:11000] == music[10600:20600]


@pytest.mark.parametrize("options", [[], ["--music"]], ids=str)
def test_a_file_at_192_khz_does_not_alias(view, tmp_path, options):
    with wave.open(str(tmp_path / "high.wav"), "wb") as high:
        high.setparams((1, 2, 192000, 0, "NONE", ""))
        high.writeframes(array.array("h", files.tone(9600, 192000, 40000)))
    view((tmp_path / "high.wav").read_bytes(), "--frames", 9, "--wav", "mix.wav", *options)
    assert max(map(abs, left_channel(tmp_path / "mix.wav")[1000:])) < 16


def test_a_module_loops_without_a_gap(view, tmp_path):
    view(files.xm(), "--frames", 170, "--wav", "music.wav")
    music = left_channel(tmp_path / "music.wav")
    assert len(music) > 2 * files.MODULE_SECONDS * 48000
    assert min(max(map(abs, music[at:at + 200])) for at in range(0, len(music), 200)) > 500


def test_the_music_example_is_heard_and_repeats_exactly(play, tmp_path):
    for name in ("one.wav", "two.wav"):
        stats = play("examples/music", "--frames", 30, "--mode", "64x48", "--wav", name)
    assert (stats["underruns"], stats["audio"]) == (0, None)
    one = left_channel(tmp_path / "one.wav")
    assert len(one) == 30 * 800 and 8000 < max(one) < 32000
    assert one == left_channel(tmp_path / "two.wav")

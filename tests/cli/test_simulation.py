"""The programs that show off the simulation parts: Goo, and the map example."""

import array
import shutil
import statistics
import wave

import pytest
from PIL import Image


@pytest.fixture
def scripted(play, tmp_path):
    """Play a program with an input script whose lines are joined by "; "."""
    def play_script(program, options, script):
        (tmp_path / "script").write_text(script.replace("; ", "\n") + "\n")
        stats = play(program, "--input", "script", *options.split())
        assert stats["orders_refused"] == stats["orders_invalid"] == 0
        return stats
    return play_script


@pytest.fixture
def goo(scripted):
    small = "--blobs 200 --mode 320x240"
    return lambda options, script="": scripted("goo", f"{small} {options}", script)


@pytest.fixture
def scroll(scripted):
    return lambda options, script="": scripted("examples/map", f"--mode 160x90 {options}", script)


def taps(device, *controls):
    """A script that taps each control in turn; a touch or a click takes a place."""
    if device == "mouse":
        return "; ".join(f"+3 mouse to {place}; +1 mouse left tap" for place in controls)
    form = "+3 touch 0 tap {}" if device == "touch" else f"+3 {device} {{}} tap"
    return "; ".join(map(form.format, controls))


def test_goo_is_the_same_for_any_threads_and_instruction_set(goo):
    demo = "--demo --frames 30 --blobs 2048 --arena pillars --mode 128x96"
    runs = [goo(f"{demo} {threads}") for threads in (
        "--renderers 0", "--renderers 1 --simd none", "--renderers 2", "--renderers 5 --workers 3")]
    assert len({(stats["state_hash"], stats["frame_hash"]) for stats in runs}) == 1
    assert goo(f"{demo} --seed 2")["state_hash"] != runs[0]["state_hash"]


@pytest.mark.parametrize("script, screen", [
    ("", "title"),
    ("2 key enter tap", "playing"),
    ("2 pad 0 south tap; 6 pad 0 start tap", "paused"),
    ("2 pad 0 south tap; 6 pad 0 unplug", "paused"),
    ("2 key enter tap; 5 key escape tap; 8 key escape tap", "playing"),
    ("2 pad 0 start tap; 6 pad 0 start tap; 9 pad 0 start tap", "playing"),
    (taps("key", "enter", "p", "p"), "playing"),
    (taps("key", "enter", "p", "up", "enter"), "title"),
    (taps("key", "enter", "p", "s", "enter"), "help"),
    (taps("key", "enter", "p", "down", "down", "enter", "escape"), "paused"),
    (taps("touch", "160 140"), "playing"),
    (taps("touch", "160 140", "160 14"), "paused"),
    (taps("mouse", "160 140", "160 14"), "paused"),
    (taps("mouse", "85 190"), "help"),
])
def test_goos_menus(goo, script, screen):
    stats = goo("--frames 25", script)
    assert (stats["screen"], stats["frames"]) == (screen, 25)


def test_goos_title_offers_the_players_that_were_asked_for(goo):
    start = "3 key enter tap"
    assert (goo("--frames 6 --players 2", start)["state_hash"]
            == goo("--frames 6", f"1 key down tap; {start}")["state_hash"]
            != goo("--frames 6", start)["state_hash"])


@pytest.mark.parametrize("mode", ["1x1", "8x400", "2000x8"])
def test_goo_fits_any_screen(goo, mode):
    assert goo(f"--play --players 2 --frames 2 --mode {mode}")["screen"] == "playing"
    options = taps("key", "tab", "tab", "tab", "enter")
    assert goo(f"--frames 15 --mode {mode}", options)["screen"] == "options"


@pytest.mark.parametrize("mode", ["", "--play", "--demo"])
def test_escape_quits_goo(goo, mode):
    assert goo(f"{mode} --frames 100", "3 key escape tap")["frames"] < 10


def test_every_device_steers_goo_alike(goo):
    def state(script, players=1):
        return goo(f"--play --frames 8 --players {players}", script)["state_hash"]

    right, spread = state("2 key d down"), state("2 key space down")
    clenched = state("2 key left_shift down")
    assert len({state(""), right, spread, clenched, state("2 touch 0 down 250 90")}) == 5
    assert state("2 mouse to 250 90; 2 mouse left down") not in (state(""), right)
    assert state("2 key right down") == state("2 pad 0 left_x 1") == right
    assert state("2 pad 0 south down") == state("2 touch 0 down 25 180") == spread
    assert state("2 mouse right down") == spread
    assert state("2 pad 0 east down") == state("2 touch 0 down 25 90") == clenched
    assert state("2 key d down", 2) != state("2 key right down", 2) == state("2 pad 1 left_x 1", 2)


def test_keys_steer_as_the_picture_shows_on_a_tall_screen(goo, tmp_path):
    def lime_after(key):
        goo("--play --frames 40 --mode 120x200 --screenshot shot.png", f"1 key {key} down")
        image = Image.open(tmp_path / "shot.png").convert("RGB")
        places = [(x, y) for x in range(120) for y in range(30, 190)
                  for red, green, blue in [image.getpixel((x, y))] if green > 2 * max(red, blue)]
        return [statistics.mean(axis) for axis in zip(*places)]

    right, down = lime_after("right"), lime_after("down")
    assert right[0] > down[0] + 4 and down[1] > right[1] + 4


def test_a_player_who_gives_up_playing_is_swallowed_and_can_try_again(goo):
    idle = "--play --blobs 300 --mode 32x18 --frames 1800"
    drink = "2 key d down; 150 key d up"
    assert goo(f"{idle} --difficulty easy", drink)["screen"] == "playing"
    stats = goo(f"{idle} --difficulty hard --data-dir data", drink)
    assert stats["screen"] == "game lost"
    assert goo("--frames 1 --data-dir data")["best_score"] == stats["score"] > 0
    again = goo(f"{idle} --difficulty hard", f"{drink}; 1795 key enter tap")
    assert (again["screen"], again["score"]) == ("playing", 0)


def stored(folder):
    lines = (folder / "settings.txt").read_text().splitlines()
    return dict(line.split(" = ") for line in lines if " = " in line)


OPTION_PLACES = ("160 190", "210 65", "150 90", "275 115", "275 140", "275 140", "227 199")
OPTION_STEPS = ["down", "down", "accept", *["left"] * 5, "down", *["left"] * 10, "down",
                "right", "down", "right", "right", "back"]


@pytest.mark.parametrize("script", [
    taps("key", *OPTION_STEPS).replace("accept", "enter").replace("back", "escape"),
    taps("pad 0", *OPTION_STEPS).replace("accept", "south").replace("back", "east"),
    taps("mouse", *OPTION_PLACES),
    taps("touch", *OPTION_PLACES),
], ids=["keyboard", "pad", "mouse", "touch"])
def test_goos_options_are_set_by_any_device_and_kept(goo, tmp_path, script):
    assert goo("--frames 90 --data-dir data", script)["screen"] == "title"
    assert stored(tmp_path / "data") == {
        "music_volume": "5", "effect_volume": "0", "difficulty": "hard", "arena": "pillars"}
    stats = goo("--play --frames 1 --data-dir data")
    assert (stats["difficulty"], stats["arena"]) == ("hard", "pillars")


def test_goos_command_line_wins_over_the_settings_and_is_not_kept(goo, tmp_path):
    quieter = taps("key", "down", "down", "enter", "left")
    stats = goo("--frames 20 --data-dir data --arena island --difficulty easy", quieter)
    assert (stats["difficulty"], stats["arena"]) == ("easy", "island")
    assert stored(tmp_path / "data") == {
        "music_volume": "9", "effect_volume": "10", "difficulty": "normal", "arena": "all"}


def test_goos_controls_are_rebound_swapped_between_players_and_reset(goo):
    def state(script, folder="data"):
        return goo(f"--play --players 2 --frames 8 --data-dir {folder}", script)["state_hash"]

    def usual(script):
        return state(script, "none")

    to_controls = taps("touch", "160 190", "92 199")
    second_players_left = taps("touch", "280 28", "160 51")
    goo("--frames 40 --data-dir data", "; ".join([
        to_controls, second_players_left, taps("key", "d", "enter"), taps("pad 1", "north")]))
    assert state("2 key d down") == state("2 pad 1 north down") == usual("2 key left down")
    assert state("2 key left down") == usual("2 key d down") != usual("2 key left down")

    goo("--frames 50 --data-dir data", f"{to_controls}; {taps('key', *['tab'] * 8, 'enter')}")
    assert state("2 key d down") == usual("2 key d down")


TO_GOOS_CONTROLS = taps("key", "down", "down", "enter", "up", "left", "enter")


def test_a_click_gives_up_rebinding_in_goo(goo, tmp_path):
    stats = goo("--frames 50 --data-dir data", "; ".join([
        TO_GOOS_CONTROLS, taps("key", "down", "enter"), taps("mouse", "5 5"),
        taps("key", "down", "enter", "j")]))
    lines = (tmp_path / "data/bindings.txt").read_text().splitlines()
    assert stats["screen"] == "controls"
    assert [line for line in lines if ":" in line] == ["0 right pad:left_x+ pad:right key:j"]


def test_a_new_key_in_goo_leaves_the_mouse_its_button(goo):
    def state(script):
        return goo("--play --frames 8 --data-dir data", script)["state_hash"]

    goo("--frames 50 --data-dir data", f"{TO_GOOS_CONTROLS}; " + taps(
        "key", *["down"] * 5, "enter", "j"))
    assert state("2 mouse right down") == state("2 key j down") != state("2 key space down")


def test_goos_help_is_whole_on_a_narrow_screen(goo, tmp_path):
    def ink(mode):
        goo(f"--frames 15 --mode {mode} --screenshot shot.png", taps("key", "tab", "tab", "enter"))
        return list(Image.open(tmp_path / "shot.png").convert("RGB").getdata()).count(
            (176, 192, 218))

    assert ink("240x320") == pytest.approx(ink("320x240"), rel=0.02) != 0


def test_goo_reads_version_1_settings_and_bindings(goo, root, tmp_path):
    shutil.copytree(root / "tests/samples/goo/settings-v1", tmp_path / "data")
    stats = goo("--play --frames 9 --data-dir data", "2 key j down")
    assert (stats["difficulty"], stats["arena"]) == ("hard", "gates")
    usual = goo("--play --frames 9 --arena gates", "2 key a down")
    assert stats["state_hash"] == usual["state_hash"]


def test_goo_reads_a_version_1_score(goo, root, tmp_path):
    shutil.copytree(root / "tests/samples/goo/v1", tmp_path / "data")
    assert goo("--frames 1 --data-dir data")["best_score"] == 12345


def test_goo_is_heard_as_loudly_as_was_chosen_and_does_not_clip(goo, tmp_path):
    def peak(settings):
        (tmp_path / "settings.txt").write_text(settings)
        goo("--demo --frames 300 --mode 32x18 --data-dir . --wav goo.wav")
        with wave.open(str(tmp_path / "goo.wav")) as recording:
            return max(map(abs, array.array("h", recording.readframes(recording.getnframes()))))

    assert 3000 < peak("") < 32767
    assert peak("music_volume = 0\n") > peak("music_volume = 0\neffect_volume = 0\n") == 0


@pytest.mark.parametrize("option", ["--blobs 63", "--blobs 200001", "--players 3", "--arena moon",
                                    "--difficulty 2"])
def test_goo_refuses_options_out_of_range(run, option):
    result = run("goo", *option.split())
    assert result.returncode == 2 and option.split()[0] in result.stderr


def test_map_streams_a_world_a_hundred_times_its_window(scroll, tmp_path):
    slots, cell_bytes = 50, 260
    stats = scroll("--frames 400 --world world")
    assert stats["cells_loaded"] > slots and stats["frames_with_late_cells"] == 0
    assert (tmp_path / "world").stat().st_size >= 100 * slots * cell_bytes


def test_map_does_not_wait_for_a_slow_disk(scroll):
    assert scroll("--frames 20 --delay 50")["frames_with_late_cells"] > 0


def test_wobbling_across_a_border_reloads_nothing(scroll):
    there_and_back = "+1 key right down; +8 key right up; +0 key left down; +8 key left up"
    stats = scroll("--frames 170", "; ".join([there_and_back] * 10))
    assert stats["cells_loaded"] == 5 * 6


def test_map_draws_stand_ins_for_a_cut_off_version_1_world(scroll, root):
    stats = scroll(f"--frames 1 --world {root}/tests/samples/map/v1-cut-off.world")
    assert [stats[f"cells_{kind}"] for kind in ("loaded", "damaged", "missing")] == [2, 1, 22]


def test_map_leaves_another_file_alone(run, tmp_path):
    (tmp_path / "world").write_text("my notes")
    result = run("examples/map", "--world", "world", "--frames", 1)
    assert result.returncode == 1 and "not a version 1 map" in result.stderr
    assert (tmp_path / "world").read_text() == "my notes"

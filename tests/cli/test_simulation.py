"""The programs that show off the simulation parts: Goo, and the map example."""

import array
import shutil
import wave

import pytest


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
    small = "--blobs 200 --mode 128x96"
    return lambda options, script="": scripted("goo", f"{small} {options}", script)


@pytest.fixture
def scroll(scripted):
    return lambda options, script="": scripted("examples/map", f"--mode 160x90 {options}", script)


def test_goo_is_the_same_for_any_threads_and_instruction_set(goo):
    demo = "--demo --frames 20 --blobs 2048"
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
    ("2 key enter tap; 5 key p tap; 8 key down tap; 11 key enter tap", "title"),
    ("2 touch 0 tap 64 57", "playing"),
    ("2 touch 0 tap 64 57; 6 touch 0 tap 121 89", "paused"),
])
def test_goos_menus(goo, script, screen):
    stats = goo("--frames 15", script)
    assert (stats["screen"], stats["frames"]) == (screen, 15)


def test_goos_title_offers_the_players_that_were_asked_for(goo):
    start = "2 key enter tap"
    assert (goo("--frames 5 --players 2", start)["state_hash"]
            == goo("--frames 5", f"1 key down tap; {start}")["state_hash"]
            != goo("--frames 5", start)["state_hash"])


@pytest.mark.parametrize("mode", ["1x1", "8x400", "2000x8"])
def test_goo_fits_any_screen(goo, mode):
    assert goo(f"--play --players 2 --frames 2 --mode {mode}")["screen"] == "playing"


@pytest.mark.parametrize("mode", ["", "--play", "--demo"])
def test_escape_quits_goo(goo, mode):
    assert goo(f"{mode} --frames 100", "3 key escape tap")["frames"] < 10


def test_every_device_steers_goo_alike(goo):
    def state(script, players=1):
        return goo(f"--play --frames 20 --players {players}", script)["state_hash"]

    right, spread = state("2 key d down"), state("2 key space down")
    clenched = state("2 key left_shift down")
    assert len({state(""), right, spread, clenched, state("2 touch 0 down 100 40")}) == 5
    assert state("2 key right down") == state("2 pad 0 left_x 1") == right
    assert state("2 pad 0 south down") == state("2 touch 0 down 12 84") == spread
    assert state("2 pad 0 east down") == state("2 touch 0 down 12 58") == clenched
    assert state("2 key d down", 2) != state("2 key right down", 2) == state("2 pad 1 left_x 1", 2)


def test_a_player_who_gives_up_playing_loses_and_the_score_is_kept(goo):
    whole_round = "--play --blobs 64 --mode 32x18 --frames 5410"
    stats = goo(f"{whole_round} --data-dir data", "2 key d down; 150 key d up")
    assert stats["screen"] == "game lost"
    assert goo("--frames 1 --data-dir data")["best_score"] == stats["score"] > 0


def test_goo_reads_a_version_1_score(goo, root, tmp_path):
    shutil.copytree(root / "tests/samples/goo/v1", tmp_path / "data")
    assert goo("--frames 1 --data-dir data")["best_score"] == 12345


def test_goo_is_heard_and_does_not_clip(goo, tmp_path):
    goo("--demo --frames 300 --wav goo.wav")
    with wave.open(str(tmp_path / "goo.wav")) as recording:
        samples = array.array("h", recording.readframes(recording.getnframes()))
    assert 3000 < max(map(abs, samples)) < 32767


@pytest.mark.parametrize("option", ["--blobs 63", "--blobs 200001", "--players 3"])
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

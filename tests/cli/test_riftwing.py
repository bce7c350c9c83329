"""Riftwing as its players use it: options, menus, stored data, replays and network play."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parent.parent / "samples/riftwing"
SMALL = ["--mode", "64x48", "--audio", "none"]
ROOMY = ["--mode", "320x240"]  # where no menu scrolls, and no row becomes a column


@pytest.fixture
def game(play, tmp_path):
    """Play with a script of input, and return the stats."""

    def play_game(*options, script=None):
        if script:
            (tmp_path / "script").write_text(script)
            options += ("--input", "script")
        stats = play("riftwing", *SMALL, *options)
        assert stats["orders_refused"] == stats["orders_invalid"] == 0
        return stats

    return play_game


@pytest.fixture
def old_data(tmp_path):
    return shutil.copytree(SAMPLES / "version-1", tmp_path / "data")


def taps(*controls):
    """A script that taps one key, or `pad:` button, after another."""
    lines = [f"pad 0 {name[4:]}" if name.startswith("pad:") else f"key {name}" for name in controls]
    return "".join(f"+2 {line} tap\n" for line in lines)


# ---- Options and keys ----

@pytest.mark.parametrize("options, hint", [
    (["--play", "--demo"], "leave out --demo"),
    (["--replay", "x", "--host", "127.0.0.1:0"], "choose one"),
    (["--duel", "--ships", 5], "no swarm"),
    (["--host", "127.0.0.1:0", "--players", 1], "from 2 to 4"),
    (["--host", "127.0.0.1:0", "--still"], "network match"),
    (["--ships", 10001], "10000"),
    (["--host", "127.0.0.1:0", "--join", "127.0.0.1:9"], "choose one"),
    (["--still", "--sync-test"], "add --skip"),
    (["--landscape", "moon"], "--landscape takes canyons or glacier"),
    (["--quality", "best"], "--quality takes auto, low, medium or high"),
])
def test_wrong_usage_names_the_fix(run, options, hint):
    result = run("riftwing", *options)
    assert result.returncode == 2 and hint in result.stderr


SETUP_OPTIONS = ["--players=2", "--duel", "--ships=5", "--seed=1", "--landscape=canyons"]


@pytest.mark.parametrize("source, others", [
    ("--replay=x", [*SETUP_OPTIONS, "--record=y", "--play", "--demo"]),
    ("--join=127.0.0.1:9", [*SETUP_OPTIONS, "--skip=5", "--still"]),
])
def test_what_a_replay_or_a_joiner_cannot_honour_is_refused(run, source, others):
    for option in others:
        result = run("riftwing", source, option)
        assert result.returncode == 2
        assert re.search(option.split("=")[0] + " cannot be used .*: (leave|give)", result.stderr)


def test_options_outrank_the_settings_for_one_run_only(game, tmp_path):
    def look(*options, script=None):
        stats = game("--data-dir", tmp_path / "data", "--frames", 24, *options, script=script)
        return stats["landscape"], stats["quality"]

    in_menus = taps("enter", "enter", "up", "right", "escape", "down", "down", "enter")
    assert look(*ROOMY, script=in_menus + taps("down", "down", "right")) == ("glacier", "low")
    assert look("--play", "--landscape=canyons", "--quality=high") == ("canyons", "high")
    assert look("--play") == ("glacier", "low")


def test_arrows_steer_and_escape_quits_at_once(game):
    stats = game("--play", "--frames", 200, script="1 key left down\n31 key escape tap\n")
    assert stats["frames"] < 40
    assert -50 < stats["turned_degrees"] < -30


@pytest.mark.parametrize("cause", ["10 key p tap", "10 pad 0 start tap", "10 pad 0 unplug"])
def test_pausing_stops_the_match(game, cause):
    stats = game("--play", "--frames", 30, script=f"1 pad 0 north tap\n{cause}\n")
    assert stats["screen"] == "paused"
    assert stats["confirmed_tick"] <= 11


def test_escape_goes_back_through_the_menus_and_then_quits(game):
    there = taps("enter", "enter", "enter", "escape", "down", "enter")
    assert game(*ROOMY, "--frames", 20, script=there)["screen"] == "options"
    stats = game("--frames", 99, script=taps("enter", "enter", "escape", "escape", "escape"))
    assert stats["screen"] == "title" and stats["frames"] < 20


def test_a_pad_backs_out_as_far_as_the_title_and_quits_by_the_menu(game):
    stats = game("--frames", 20, script=taps("pad:south", "pad:south", *["pad:east"] * 4))
    assert (stats["screen"], stats["frames"]) == ("title", 20)
    script = taps("pad:south", "pad:up", "pad:right", "pad:south")
    assert game(*ROOMY, "--frames", 20, script=script)["frames"] < 20


def test_escape_quits_a_paused_demo(game):
    assert game("--demo", "--frames", 50, script=taps("p", "escape"))["frames"] < 10


def test_the_results_offer_another_go(game):
    script = taps("p", "up", "enter") + "50 key enter tap\n"
    before, after = (game(*ROOMY, "--play", "--frames", last, script=script) for last in (50, 52))
    assert (before["screen"], after["screen"]) == ("results", "flying")
    assert after["confirmed_tick"] == 2


def test_the_picture_is_the_same_however_it_is_drawn(game):
    scene = ["--still", "--skip", 420, "--ships", 200, "--players", 2, "--mode", "200x120"]
    ways = [["--renderers", 0, "--simd", "none", "--frames", 1], ["--renderers", 5, "--frames", 3]]
    assert len({game(*scene, *way)["frame_hash"] for way in ways}) == 1


def test_left_alone_the_title_gives_way_to_a_demo(game):
    assert game("--frames", 850)["screen"] == "attract"


# ---- Stored data ----

def test_a_pad_changes_settings_and_bindings_and_they_are_kept(game, tmp_path):
    data = ["--data-dir", tmp_path / "data"]
    options = taps("pad:start", "pad:down", "pad:down", "pad:south", "pad:left", "pad:east")
    rebind_left = taps("pad:right", "pad:south", "pad:down", "pad:south", "j")
    assert game(*ROOMY, *data, "--frames", 30, script=options + rebind_left)["screen"] == "controls"
    assert "music_volume = 7" in (tmp_path / "data/settings.txt").read_text()
    holding = "1 key j down\n1 key left down\n20 key j up\n"
    assert -30 < game(*data, "--play", "--frames", 50, script=holding)["turned_degrees"] < -20


def test_a_match_leads_to_a_high_score_that_joins_the_stored_ones(game, old_data):
    script = (SAMPLES / "title-to-high-score.input").read_text()
    assert game(*ROOMY, "--data-dir", old_data, "--seed", 1, script=script)["screen"] == "scores"
    assert re.search(b"ACE.{8}BOB", (old_data / "scores.dat").read_bytes(), re.DOTALL)
    assert "BOB" in (old_data / "settings.txt").read_text()


def test_the_files_of_version_1_still_count(game, old_data):
    stats = game("--data-dir", old_data, "--play", "--frames", 30, script="1 key j down\n")
    assert stats["turned_degrees"] < -30
    assert not list(old_data.glob("*.damaged"))


def test_the_files_of_version_2_are_read_whole_and_written_back_the_same(game, run, tmp_path):
    data = shutil.copytree(SAMPLES / "version-2", tmp_path / "data")
    result = run("riftwing", *SMALL, "--data-dir", data, "--frames", 1)
    assert (result.returncode, result.stderr) == (0, "")
    there_and_back = taps("enter", "enter", "up", "right", "escape", "enter", "up", "left")
    stats = game(*ROOMY, "--data-dir", data, "--frames", 20, script=there_and_back)
    assert (stats["landscape"], stats["quality"]) == ("glacier", "low")
    for sample in (SAMPLES / "version-2").iterdir():
        assert (data / sample.name).read_bytes() == sample.read_bytes()


def test_damaged_files_are_kept_aside_and_the_game_goes_on(run, old_data):
    (old_data / "scores.dat").write_bytes((old_data / "scores.dat").read_bytes()[:-3])
    result = run("riftwing", *SMALL, "--data-dir", old_data, "--frames", 1)
    assert result.returncode == 0 and "scores.dat" in result.stderr
    assert (old_data / "scores.dat.damaged").exists()


def test_a_headless_run_leaves_the_home_folder_alone(game, tmp_path):
    game(*ROOMY, "--frames", 20, script=taps("enter", "down", "down", "enter", "left", "escape"))
    assert not list(tmp_path.glob(".*"))


# ---- Replays and network play ----

def test_a_recording_ends_in_the_same_state_on_any_threads_and_a_slow_disk(game, tmp_path):
    recording = tmp_path / "swarm.replay"
    played = game("--demo", "--ships", 400, "--skip", 500, "--frames", 20, "--record", recording,
                  "--sync-test")
    assert played["score"] > 0
    for way in (["--renderers", 0], ["--renderers", 5, "--stream-delay", 30]):
        replayed = game("--replay", recording, "--skip", 440, *way)
        assert (replayed["confirmed_tick"], replayed["state_hash"]) == (520, played["state_hash"])


@pytest.mark.parametrize("sample", ["combat-1", "boss-2"])
def test_a_replay_of_each_version_of_the_rules_still_plays(game, sample):
    expected = json.loads((SAMPLES / f"{sample}.json").read_text())
    stats = game("--replay", SAMPLES / f"{sample}.replay", "--skip", 99999)
    assert {key: stats[key] for key in expected} == expected


@pytest.mark.parametrize("frozen", [[], ["--still"]])
def test_skipping_into_the_damage_in_a_replay_is_an_error(run, tmp_path, frozen):
    recording = bytearray((SAMPLES / "combat-1.replay").read_bytes())
    recording[1000] ^= 0x55
    (tmp_path / "bad").write_bytes(recording)
    result = run("riftwing", *SMALL, "--replay", "bad", "--skip", 999, "--frames", 1, *frozen)
    assert result.returncode == 1 and "damaged after" in result.stderr


@pytest.mark.parametrize("players, mode", [(2, []), (3, ["--duel"])])
def test_a_host_waits_for_its_peers_and_all_end_in_one_state(build, game, tmp_path, players, mode):
    common = ["--demo", "--frames", "150"]
    host = subprocess.Popen(
        [build / "riftwing", "--headless", *SMALL, *common, *mode, "--stats", tmp_path / "host",
         "--host", "127.0.0.1:0", "--players", str(players)], stderr=subprocess.PIPE, text=True)
    try:
        address = "127.0.0.1:" + re.search(r"port (\d+)", host.stderr.readline())[1]
        with ThreadPoolExecutor(players) as pool:
            results = list(pool.map(lambda _: game(*common, "--join", address), range(players - 1)))
        assert host.wait(60) == 0
    finally:
        host.kill()
        host.communicate()
    results.append(json.loads((tmp_path / "host").read_text()))
    endings = {(stats["confirmed_tick"], stats["state_hash"]) for stats in results}
    assert endings == {(150, results[0]["state_hash"])}
    assert len({stats["frame_hash"] for stats in results}) == players, "each has its own view"

"""The platformer example, played by script."""

import pytest

# With "right" held, these ticks are the times to jump on one way through the level.
JUMPS = [142, 195, 253, 301, 364, 402, 531, 647, 695, 743, 791, 849, 1149]
START = 88
RUNS = {
    "keyboard": ("key right down", "key space"),
    "pad": ("pad 0 left_x 1", "pad 0 south"),
}


@pytest.fixture
def game(play, tmp_path):
    def play_script(frames, *lines):
        (tmp_path / "script").write_text("\n".join(["scanout-input 1", *lines]) + "\n")
        stats = play("examples/platformer", "--mode", "384x216", "--frames", frames,
                     "--input", "script", "--data-dir", "data")
        assert (stats["orders_refused"], stats["orders_invalid"]) == (0, 0)
        return {key: stats[key] for key in ("x", "sparks", "falls", "won")}

    return play_script


def whole_run(device):
    run, jump = RUNS[device]
    return [f"0 {run}", *(f"{tick} {jump} down\n+20 {jump} up" for tick in JUMPS)]


@pytest.mark.parametrize("device", RUNS)
def test_it_can_be_won(game, device):
    assert game(1300, *whole_run(device)).items() >= dict(won=1, falls=0, sparks=33).items()


def test_after_a_win_it_starts_again(game):
    ending = game(1520, *whole_run("keyboard"), "1400 key right up", "1500 key enter tap")
    assert ending == dict(x=START, won=0, falls=0, sparks=0)


def test_who_never_jumps_meets_the_beetle_and_goes_back(game):
    ending = game(200, "0 key right down")
    assert ending["falls"] == 1 and ending["x"] < 200


def test_a_pause_holds_the_hero(game):
    pause = "0 key right down", "30 key escape tap"
    held = game(40, *pause)["x"]
    assert START < held == game(90, *pause)["x"] < game(90, *pause, "60 key escape tap")["x"]


def test_a_new_key_replaces_the_old_and_is_kept(game):
    keys = ["escape", "down", "down", "enter", "l", "escape"]
    rebind = [f"{10 * number} key {key} tap" for number, key in enumerate(keys, 1)]
    assert game(100, *rebind, "70 key l down")["x"] > START
    assert game(30, "0 key l down")["x"] > START
    assert game(30, "0 key right down")["x"] == START


def test_it_is_short(root):
    assert len((root / "game/examples/platformer.c").read_text().splitlines()) < 300

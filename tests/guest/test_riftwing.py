"""A whole visit to Riftwing on a real console, as an ordinary user."""

import json
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "samples/riftwing/title-to-high-score.input"


def shows_game(image):
    return image.getcolors(256) is None


def test_a_scripted_player_goes_from_the_title_to_a_saved_high_score(guest):
    guest.write("/tmp/script", SCRIPT.read_text())
    guest.check("mkdir -m 777 /tmp/home")
    shell = guest.login(1, "gamer")
    job = shell.start("HOME=/tmp/home riftwing --seed 1 --render-size 160x120 --audio none"
                      " --input /tmp/script --stats /tmp/home/stats.json")
    assert job.wait() == 0, job.log()
    assert json.loads(guest.read("/tmp/home/stats.json"))["screen"] == "scores"
    assert b"BOB" in guest.read("/tmp/home/.local/share/riftwing/scores.dat")
    assert b"BOB" in guest.read("/tmp/home/.config/riftwing/settings.txt")
    shell.assert_usable()


def test_the_match_is_paused_on_coming_back_from_another_console(guest):
    guest.login(2, "gamer")
    job = guest.login(1, "gamer").start(
        "riftwing --play --render-size 80x60 --audio none --stats /tmp/stats.json")
    guest.wait_for_screen(shows_game, "the game")
    guest.switch_to(2)
    guest.wait_for_text_screen()
    guest.switch_to(1)
    guest.wait_for_screen(shows_game, "the game again")
    guest.press("esc")
    assert job.wait() == 0, job.log()
    assert json.loads(guest.read("/tmp/stats.json"))["screen"] == "paused"

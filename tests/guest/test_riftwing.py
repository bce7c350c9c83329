"""A whole visit to Riftwing on a real console, as an ordinary user."""

import json
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "samples/riftwing/title-to-high-score.input"


def test_a_scripted_player_goes_from_the_title_to_a_saved_high_score(guest):
    guest.write("/tmp/script", SCRIPT.read_text())
    guest.check("mkdir -m 777 /tmp/home")
    shell = guest.login(1, "gamer")
    job = shell.start("HOME=/tmp/home riftwing --seed 1 --render-size 80x60 --audio none"
                      " --input /tmp/script --stats /tmp/home/stats.json")
    assert job.wait() == 0, job.log()
    assert json.loads(guest.read("/tmp/home/stats.json"))["screen"] == "scores"
    assert b"BOB" in guest.read("/tmp/home/.local/share/riftwing/scores.dat")
    assert b"BOB" in guest.read("/tmp/home/.config/riftwing/settings.txt")
    shell.assert_usable()

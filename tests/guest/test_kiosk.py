"""Kiosks and launchers: idling, the display's power, and lending the screen."""

import pytest

from guest.console import (
    BUSY_GAME, GAME, HEALTHY, MODE, assert_console_is_back, assert_hears_keys, guardians, play,
    quit_cleanly, wait_for_picture, wait_until_playing,
)


def cost(game, seconds):
    """Return the wake-ups a second and the share of a core, of the game and its guardian."""
    guest = game.guest
    tasks = " ".join(f"/proc/{pid}/task/*/schedstat" for pid in [game.pid, *guardians(guest)])
    count = f"cat {tasks} | awk '{{ran += $1; woke += $3}} END {{print ran, woke}}'"
    ran, woke, ran_after, woke_after = map(
        float, guest.check(f"{count}; sleep {seconds}; {count}").split()
    )
    figures = (woke_after - woke) / seconds, (ran_after - ran) / 1e9 / seconds
    print("%.2f wake-ups a second, %.5f of a core" % figures)
    return figures


def test_an_idle_kiosk_hardly_wakes(guest):
    game = play(guest.login(), f"console_game --idle --mode {MODE}")  # with its mixer
    assert any(cost(game, 3)[0] <= 2 for _ in range(5))  # it may still be settling
    assert_hears_keys(game)


def test_a_game_that_is_away_hardly_runs(guest):
    game = play(guest.login(), f"console_game --mode {MODE}")
    guest.switch_to(2)
    assert any(cost(game, 3)[1] < 0.005 for _ in range(5))


def test_the_display_is_switched_off_and_on(guest):
    def is_lit():
        return "active=1" in guest.check("cat /sys/kernel/debug/dri/0/state")

    shell = guest.login()
    game = play(shell, BUSY_GAME)
    guest.press("o")
    game.wait_for_log("display off")
    assert not is_lit()
    guest.press("o")
    game.wait_for_log("display on")
    assert is_lit()
    wait_for_picture(guest)

    guest.press("b")
    game.wait_for_log("backlight")  # this display has none, and the game goes on
    guest.press("o")
    game.wait_for_log("display off", 2)
    game.signal("KILL")
    assert_console_is_back(shell)
    assert is_lit()


@pytest.mark.parametrize("user", ["root", "player"])
def test_a_launcher_runs_another_game(guest, user):
    shell = guest.login(1, user)
    game = play(shell, f"{GAME} --launch 'exec {GAME}'")
    for ending, connects in [("esc", 2), ("c", 4)]:
        guest.press("l")
        assert_hears_keys(wait_until_playing(game, connects))
        guest.press(ending)
        assert_hears_keys(wait_until_playing(game, connects + 1))
    assert game.log().count("waited for my child") == 2
    quit_cleanly(game)
    assert_console_is_back(shell)


def test_a_launched_program_inherits_nothing(guest):
    report = "console_modes 1; grep SigBlk /proc/$$/status; echo open: $(ls /proc/self/fd)"
    game = play(guest.login(), f"console_game --idle --mode {MODE} --launch '{report}'")
    guest.press("l")
    wait_until_playing(game, 2)
    lines = game.log().splitlines()
    assert HEALTHY in lines and "SigBlk:\t0000000000000000" in lines
    assert "open: 0 1 2 3" in lines  # the last is the folder that ls reads

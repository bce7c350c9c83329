"""A user with no right to any device plays through seatd."""

import pytest

from guest.console import (
    GAME, assert_hears_keys, play, quit_cleanly, wait_for_modes, wait_until_playing,
)


def assert_console_is_back(shell):
    """seatd stays in charge of switching on a VT that it has served."""
    wait_for_modes(shell.guest, "keyboard=on screen=text", shell.vt)
    shell.assert_usable()


@pytest.fixture
def seatd(guest):
    if "this build leaves out" in guest.run(f"{GAME} --seat always")[1]:
        pytest.skip("built without libseat")
    guest.install("seatd")
    guest.install_library("libseat.so.1")
    daemon = guest.start("seatd -l info -u stranger")
    daemon.wait_for_log("seatd started")
    return daemon


def test_play_switch_and_quit(guest, seatd):
    other_shell, shell = guest.login(2), guest.login(1, "stranger")
    game = play(shell)
    for connects in (2, 3):
        assert_hears_keys(game)
        guest.switch_to(2)
        other_shell.assert_usable()
        guest.switch_to(1)
        wait_until_playing(game, connects)
    assert "typed p" not in game.log()
    quit_cleanly(game)
    assert_console_is_back(shell)
    assert shell.text().endswith("ready> j ready> p pong ready>"), "a key reached the shell"


def test_with_no_terminal_and_killed(guest, seatd):
    shell = guest.login()
    game = wait_until_playing(guest.start(GAME, "stranger"))
    assert_hears_keys(game)
    game.signal("KILL")
    assert_console_is_back(shell)
    guest.switch_to(2)


@pytest.mark.parametrize("name", ["TSTP", "STOP"])
def test_stopped_and_continued(guest, seatd, name):
    shell = guest.login(1, "stranger")
    game = play(shell)
    game.signal(name)
    assert_console_is_back(shell)
    game.signal("CONT")
    assert_hears_keys(wait_until_playing(game, 2))


def test_a_launcher_lends_the_seat(guest, seatd):
    game = play(guest.login(1, "stranger"), f"{GAME} --launch '{GAME}'")
    guest.press("l")
    wait_until_playing(game, 2)
    guest.press("esc")
    assert_hears_keys(wait_until_playing(game, 3))
    quit_cleanly(game)


def test_the_seat_manager_goes_away(guest, seatd):
    shell = guest.login(1, "stranger")
    game = play(shell)
    seatd.signal("TERM")
    assert game.wait() == 1 and "no seat manager" in game.log()
    assert_console_is_back(shell)


def test_the_option_overrules_the_choice(guest, seatd):
    assert guest.login(1, "stranger").start(f"{GAME} --seat never").wait() == 1
    shell = guest.login(2)
    for option, expected in [("auto", "console: tty2"), ("always", "from a seat manager")]:
        game = play(shell, f"{GAME} --verbose --seat {option}")
        assert expected in game.log()
        quit_cleanly(game)
        assert_console_is_back(shell)

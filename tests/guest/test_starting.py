"""The ways to start a game, and the refusals that leave the console untouched."""

import pytest

from guest.console import (
    GAME, HEALTHY, MUTED, assert_console_is_back, assert_hears_keys, guardians, modes, play,
    quit_cleanly, wait_until_playing,
)


def assert_refused(game, *phrases):
    assert game.wait() == 1
    assert all(phrase in game.log() for phrase in phrases), game.log()
    assert modes(game.guest) == HEALTHY and game.guest.active_vt() == 1


@pytest.mark.parametrize("ending", ["TERM", "KILL"])
def test_with_no_terminal_it_takes_a_free_vt_and_returns(guest, ending):
    shell = guest.login()
    game = wait_until_playing(guest.start(GAME))
    taken = guest.active_vt()
    assert taken != 1 and modes(guest, taken) == MUTED and modes(guest, 1) == HEALTHY
    assert_hears_keys(game)
    game.signal(ending)
    assert_console_is_back(shell)
    assert modes(guest, taken) == HEALTHY and guest.console_text(taken) == ""
    assert shell.text().endswith("commands. ready> p pong ready>"), "a key reached the shell"


def test_the_vt_can_be_chosen(guest):
    shell = guest.login()
    game = play(shell, f"{GAME} --vt 4")
    assert guest.active_vt() == 4
    quit_cleanly(game)
    shell.assert_usable()


@pytest.mark.parametrize("ending", ["TERM", "KILL"])
def test_an_ordinary_user_can_be_given_a_vt(guest, ending):
    guest.check("chown player /dev/tty4")
    shell = guest.login(1, "player")
    game = play(shell, f"{GAME} --vt 4")
    assert_hears_keys(game)
    game.signal(ending)
    shell.assert_usable()
    assert modes(guest, 4) == HEALTHY


def test_the_vt_is_muted_whatever_standard_input_is(guest):
    shell = guest.login()
    game = play(shell, f"su player -c '{GAME} </dev/null'")
    assert_hears_keys(game)
    quit_cleanly(game)
    assert_console_is_back(shell)
    assert shell.text().endswith("ready> j ready> p pong ready>"), "a key reached the shell"


def test_with_no_vts_it_runs_without(guest):
    """Debian's kernel has VTs, so this hides them as a container does."""
    hide = "mkdir /tmp/dev; cp -a /dev/dri /dev/input /tmp/dev; mount --bind /tmp/dev /dev"
    game = wait_until_playing(guest.start(f"unshare -m sh -c '{hide}; exec {GAME}'"))
    assert modes(guest) == HEALTHY and not guardians(guest)
    assert_hears_keys(game)
    quit_cleanly(game)


def test_no_right_to_a_console_names_the_fix(guest):
    assert_refused(guest.start(GAME, "gamer"), "not a text console", "sudo")


def test_no_right_to_the_card_names_the_fix(guest):
    assert_refused(guest.login(1, "stranger").start(GAME), "/dev/dri/card0", "video")


def test_no_way_to_read_keys_names_the_fix(guest):
    shell = guest.login(1, "player")
    shell.enter(f"({GAME}; echo status $?) &")
    shell.wait_for_text("status 1")
    assert "input" in shell.text()
    assert_console_is_back(shell)


def test_a_display_in_use_is_called_that(guest):
    guest.install("modetest")
    shell = guest.login()
    guest.start("sh -c 'sleep 1000 | modetest -M bochs-drm -s Virtual-1:800x600'")
    guest.wait_for_screen(lambda image: image.size == (800, 600), "modetest's pattern")
    assert_refused(shell.start(GAME), "in use")

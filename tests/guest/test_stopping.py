"""A game that is suspended, stopped or held by a debugger."""

import pytest

from guest.console import (
    GAME, HEALTHY, MUTED, assert_console_is_back, assert_hears_keys, guardians, modes, play,
    quit_cleanly, wait_for_modes, wait_until_playing,
)


def is_stopped(game):
    return game.threads()["sc-console"][3] in "Tt"


@pytest.mark.parametrize("name", ["TSTP", "STOP"])
def test_a_stopped_game_leaves_a_console_and_takes_over_again(each_guest, name):
    guest = each_guest
    other_shell, shell = guest.login(2), guest.login(1, "gamer")
    game = play(shell)
    game.signal(name)
    assert_console_is_back(shell)
    guest.switch_to(2)
    other_shell.assert_usable()
    assert is_stopped(game)

    game.signal("CONT")
    assert_hears_keys(wait_until_playing(game, 2))
    assert guest.active_vt() == 1 and modes(guest) == MUTED
    assert "typed p" not in game.log(), "the game heard what was typed while it was stopped"
    game.signal("KILL")
    assert_console_is_back(shell)


@pytest.mark.parametrize("word", ["fg", "bg"])
def test_the_shell_continues_a_suspended_game(guest, word):
    shell = guest.login()
    game = play(shell)
    game.signal("TSTP")
    shell.wait_for_text("Stopped")
    shell.enter(word)
    assert_hears_keys(wait_until_playing(game, 2))
    guest.press("esc")
    assert_console_is_back(shell)


@pytest.mark.parametrize("name", ["TSTP", "STOP"])
def test_a_game_that_reads_the_tty_waits_for_the_foreground(guest, name):
    shell = guest.login(1, "player")
    game = play(shell)
    game.signal(name)
    shell.wait_for_text("Stopped")
    game.signal("CONT")
    game.wait_for_log("continue with `fg`")
    assert_console_is_back(shell)
    shell.enter("fg")
    assert_hears_keys(wait_until_playing(game, 2))
    guest.press("esc")
    assert_console_is_back(shell)


def test_a_game_that_was_away_stays_away(guest):
    game = play(guest.login())
    guest.switch_to(2)
    game.signal("STOP")
    wait_for_modes(guest, HEALTHY)
    game.signal("CONT")
    wait_for_modes(guest, MUTED)
    assert guest.active_vt() == 2
    guest.switch_to(1)
    assert_hears_keys(wait_until_playing(game, 2))


def test_a_debugger_holds_the_game(guest):
    shell = guest.login()
    game = play(shell)
    debugger = guest.start(f"console_debugger {game.pid}")
    wait_for_modes(guest, HEALTHY)
    guest.switch_to(2)
    other = play(guest.login(2))  # root's guardian has dropped DRM master too
    quit_cleanly(other)
    debugger.signal("KILL")
    assert_hears_keys(wait_until_playing(game, 2))
    quit_cleanly(game)
    assert_console_is_back(shell)
    assert not guardians(guest)


def test_a_stopped_service_returns_to_the_old_vt(guest):
    shell = guest.login()
    game = wait_until_playing(guest.start(GAME))
    game.signal("STOP")
    shell.assert_usable()
    game.signal("CONT")
    assert_hears_keys(wait_until_playing(game, 2))
    quit_cleanly(game)
    shell.assert_usable()

"""A game's life on each of the kernels that boards run, as root and as ordinary users."""

import pytest

from guest.console import (
    BUSY_GAME, KEYS_THROUGH_TTY, MUTED, assert_console_is_back, assert_hears_keys, modes, play,
    wait_until_playing,
)
from guest.devices import PAD, Device, Game
from guest.harness.kernels import SERIES
from guest.test_sound import wait_for_tone


@pytest.fixture(params=SERIES)
def guest(boot, request):
    guest = boot(displays=["bochs"], kernel=request.param)
    assert guest.check("uname -r").startswith(f"{request.param}.")
    return guest


def play_switch_and_kill(guest, user, command):
    other_shell, shell = guest.login(2), guest.login(1, user)
    game = play(shell, command)
    assert modes(guest) == (KEYS_THROUGH_TTY if user == "player" else MUTED)
    assert_hears_keys(game)

    guest.switch_to(2)
    other_shell.assert_usable()
    guest.switch_to(1)
    assert_hears_keys(wait_until_playing(game, 2))
    assert "typed p" not in game.log(), "the game heard what was typed elsewhere"

    game.signal("KILL")
    assert game.wait() == 128 + 9
    assert_console_is_back(shell)


@pytest.mark.parametrize("user", ["root", "player"])
def test_play_switch_away_and_back_and_kill(guest, user):
    play_switch_and_kill(guest, user, BUSY_GAME)


def test_no_system_call_newer_than_linux_3_17_is_needed(boot):
    guest = boot(displays=["bochs"], kernel="5.10")
    play_switch_and_kill(guest, "gamer", f"as_on_linux_3_17 {BUSY_GAME}")


def test_a_pad_is_plugged_in_and_used(guest):
    game = Game(guest, "--mode 640x480")
    game.expect("devices")
    pad = Device(guest, PAD)
    game.expect("0: plugged in")
    pad.send("ABS_X=-32768 ; BTN_A=1 ;")
    game.expect("0: axis 0 -1.00", "0: Pad South down")
    pad.unplug()
    game.expect("0: Pad South up", "0: plugged out")


def test_an_ordinary_user_is_heard_and_quits(guest):
    shell = guest.login(1, "gamer")
    game = shell.start("sound_tone --mode 640x480")
    wait_for_tone(guest, game)
    game.signal("TERM")
    assert game.wait() == 0, game.log()
    assert_console_is_back(shell)

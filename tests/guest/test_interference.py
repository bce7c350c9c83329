"""The hotkey works whatever other programs do to a game's log, terminal, devices and guardian."""

import pytest

from guest.console import (
    GAME, HEALTHY, KEYS_THROUGH_TTY, MODE, MUTED, assert_console_is_back, assert_hears_keys,
    guardians, modes, play, quit_cleanly, wait_for_modes, wait_until_playing,
)
from guest.devices import PAD, Device
from guest.harness import wait_until

NOHUP = f"sh -c 'trap \"\" HUP; exec {GAME}'"


def assert_leaves_and_returns(game, vt=1):
    connects = game.log().count("screen came")
    game.guest.switch_to(2)
    game.guest.switch_to(vt)
    assert_hears_keys(wait_until_playing(game, connects + 1))


@pytest.mark.parametrize("blocked", ["full pipe", "closed pipe", "stopped terminal"])
def test_standard_error_takes_nothing(guest, blocked):
    target = "/dev/tty3" if blocked == "stopped terminal" else "/tmp/pipe"
    if blocked == "stopped terminal":
        guest.login(3)
        guest.press("ctrl", "s")
    else:
        guest.check("mkfifo /tmp/pipe")
        reader = guest.start("sh -c 'exec sleep 1000 </tmp/pipe'")
    shell = guest.login()
    game = shell.start(f"sh -c 'exec {GAME} --verbose 2>{target}'")
    wait_until_playing(game)
    if blocked == "closed pipe":
        reader.signal("KILL")
        reader.wait()
    guest.press("g")
    game.wait_for_log("logged")
    assert_leaves_and_returns(game)
    quit_cleanly(game)
    assert_console_is_back(shell)


def test_a_gamepad_whose_driver_hangs(guest):
    """The kernel waits 30 s for such a driver, and holds up every other call on its node too."""
    pad = Device(guest, PAD)
    game = play(guest.login())
    pad.job.signal("STOP")
    guest.press("r")
    search = f"grep -l uinput_request /proc/{game.pid}/task/*/stack 2>/dev/null"
    upload = game.wait_until(lambda: guest.run(search)[1], "the upload")
    assert_leaves_and_returns(game)
    assert guest.succeeds(f"grep -q uinput_request {upload}"), "the hotkey waited for the upload"

    pad.job.signal("CONT")
    pad.job.wait_for_log("erased")
    wait_until(lambda: guest.press("r") or pad.job.log().count("play") > 1, "the pad to be back")
    quit_cleanly(game)


@pytest.mark.parametrize("user", ["root", "gamer", "player"])
def test_the_terminal_is_hung_up_in_front_and_away(guest, user):
    game = play(guest.login(1, user), NOHUP)
    guest.check("console_modes 1 hangup")
    if user == "player":  # its keyboard has gone with the terminal, and comes back
        wait_until_playing(game, 2)
    guest.switch_to(2)
    guest.check("console_modes 1 reset; console_modes 1 hangup")
    wait_for_modes(guest, MUTED)
    connects = game.log().count("screen came")
    guest.switch_to(1)
    assert_hears_keys(wait_until_playing(game, connects + 1))
    assert modes(guest) == (KEYS_THROUGH_TTY if user == "player" else MUTED)
    game.signal("KILL")
    wait_for_modes(guest, HEALTHY)


def test_a_hang_up_with_sighup_ends_the_game(guest):
    game = wait_until_playing(guest.start_as_leader(GAME, 1, "player"))
    guest.check("console_modes 1 hangup")
    game.wait_until(lambda: not game.is_alive(), "the game to end")
    wait_for_modes(guest, HEALTHY)


@pytest.mark.parametrize(
    "trouble, reason",
    [("hotkey", "drops root"), ("chvt 1", "drops root"), ("console_modes 3 hangup", "hung up")],
)
def test_a_service_that_has_dropped_root_gives_the_console_back(guest, trouble, reason):
    shell = guest.login()
    game = wait_until_playing(guest.start(f"{GAME} --vt 3"))
    guest.press("d")
    game.wait_for_log("dropped root")
    if trouble == "hotkey":
        guest.press("ctrl", "alt", "f1")
    else:
        guest.check(trouble)
    assert game.wait() == 1 and reason in game.log()
    wait_for_modes(guest, HEALTHY, 3)
    shell.assert_usable()


def test_a_game_that_drops_root_on_its_own_console_goes_on(guest):
    game = play(guest.login())
    guest.press("d")
    game.wait_for_log("dropped root")
    assert_leaves_and_returns(game)
    quit_cleanly(game)
    wait_for_modes(guest, HEALTHY)


def test_the_console_stays_taken_while_guardians_are_killed(guest):
    shell = guest.login()
    game = play(shell, f"{GAME} --no-vt-switch")
    for _ in range(3):
        before = wait_until(lambda: guardians(guest), "a guardian")
        guest.check(f"kill -9 {before[0]}")
        guest.type("zz")
        wait_until(lambda: set(guardians(guest)) - set(before), "another guardian")
    game.wait_for_log("typed z", 6)
    assert "went" not in game.log() and "z" not in shell.text()

    guest.check(f"kill -STOP {guardians(guest)[0]}")
    quit_cleanly(game)
    assert_console_is_back(shell)


@pytest.mark.parametrize("device", ["default", "hw:0"])
def test_a_forked_child_holds_no_device(guest, device):
    command = f"console_game --idle --mode {MODE} --audio {device}"
    shell = guest.login()

    def play_with_sound():
        job = play(shell, command)
        guest.press("m")
        job.wait_until(lambda: any("/pcm" in path for path in job.open_files()), "the sound card")
        return job

    game = play_with_sound()
    guest.press("f")
    game.wait_for_log("hanging")
    child = int(guest.check(f"cat /proc/{game.pid}/task/{game.pid}/children"))
    held = guest.check(f"ls -l /proc/{child}/fd | grep -v ' [012] -> '; cat /proc/{child}/maps")
    for kind in ["/dev/dri", "/dev/input", "/dev/snd", "/dev/tty", "SYSV"]:
        assert kind not in held
    assert held.count("socket:") == 1, "it has more than the socket for uevents"

    guest.check(f"kill -9 {guardians(guest)[0]} {game.pid}; scanout-reset --force")
    game.wait()
    play_with_sound()
    assert guest.succeeds(f"test -e /proc/{child}")


def test_a_game_that_is_loading_shows_black_and_no_text(guest):
    guest.login(2)
    guest.login().start(f"{GAME} --load-for-ever").wait_for_log("hanging")
    for _ in range(2):
        guest.wait_for_screen(lambda image: not image.getbbox(), "a black screen")
        guest.switch_to(2)
        guest.wait_for_text_screen()
        guest.switch_to(1)

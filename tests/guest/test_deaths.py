"""The console comes back by itself, however a game ends."""

import signal

import pytest

from guest.console import (
    GAME, HEALTHY, assert_console_is_back, assert_hears_keys, guardians, play, quit_cleanly,
    wait_for_modes, wait_until_playing,
)
from guest.harness import wait_until

# name: (a key to press, a command to run, the exit status)
DEATHS = {
    "escape": ("esc", None, 0),
    "exit mid-frame": ("x", None, 3),
    "crash": ("c", None, 128 + signal.SIGSEGV),
    "SIGABRT": (None, "kill -ABRT {pid}", 128 + signal.SIGABRT),
    "SIGINT": (None, "kill -INT {pid}", 0),
    "SIGTERM": (None, "kill -TERM {pid}", 0),
    "SIGHUP": (None, "kill -HUP {pid}", 0),
    "SIGKILL": (None, "kill -9 {pid}", 128 + signal.SIGKILL),
    "SIGKILL to the group": (None, "kill -9 -{pid}", 128 + signal.SIGKILL),
    "pkill": (None, "pkill -9 console_game", 128 + signal.SIGKILL),
    "pkill -f": (None, "exec pkill -9 -f '^console_game'", 128 + signal.SIGKILL),
    "busybox killall": (None, "killall -9 console_game", 128 + signal.SIGKILL),
}
USERS = ["root", "player"]


@pytest.mark.parametrize("user", USERS)
@pytest.mark.parametrize(
    "display, deaths", [("bochs", DEATHS), ("virtio", ["escape", "crash", "SIGTERM", "SIGKILL"])]
)
def test_every_way_of_dying(boot, display, deaths, user):
    guest = boot(displays=[display])
    guest.install("pkill")
    shell = guest.login(1, user)
    for name in deaths:
        print(name)
        key, command, status = DEATHS[name]
        game = play(shell)
        if key:
            guest.press(key)
        else:
            guest.check(command.format(pid=game.pid))
        assert_console_is_back(shell)
        assert game.wait() == status, game.log()
    wait_until(lambda: not guardians(guest), "the guardians to leave")
    guest.switch_to(2)


@pytest.mark.parametrize(
    "user, name, limit",
    [("root", "SIGKILL", 1000), ("player", "SIGKILL", 1000), ("player", "SIGSTOP", 3000)],
)
def test_the_console_is_back_in_time(guest, user, name, limit):
    def milliseconds():
        guest.reset()
        game = play(guest.login(1, user))
        taken = int(guest.check(f"console_modes 1 after {signal.Signals[name]:d} {game.pid}"))
        print(f"{name}, {user}: {taken} ms")
        return taken

    assert max(milliseconds() for _ in range(3)) < limit


@pytest.mark.parametrize("user", USERS)
def test_a_game_that_leads_its_session(guest, user):
    """As under systemd's TTYPath. Its death hangs the terminal up, for the guardian too."""
    for name in ["TERM", "KILL"]:
        game = guest.start_as_leader(GAME, 1, user)
        assert_hears_keys(wait_until_playing(game))
        game.signal(name)
        wait_for_modes(guest, HEALTHY)
        wait_until(lambda: not guardians(guest), "the guardian to leave")
    guest.login(1, user).assert_usable()


def test_the_login_shell_dies_under_the_game(guest):
    game = play(guest.login(1, "player"))
    guest.check(f"kill -9 {game.threads()['sc-console'][6]}")  # the session's leader
    wait_for_modes(guest, HEALTHY)
    game.wait_until(lambda: not game.is_alive(), "the game to end")
    guest.login(1, "player").assert_usable()


def test_a_hung_game_still_dies_of_sigterm(guest):
    shell = guest.login()
    game = play(shell)
    guest.press("h")
    game.wait_for_log("hanging")
    game.signal("TERM")
    assert game.wait() == 128 + signal.SIGTERM
    assert_console_is_back(shell)


def test_a_slow_core_dump_delays_nothing(guest):
    shell = guest.login()
    game = play(shell)
    guest.check("echo '|/bin/sleep 1000' >/proc/sys/kernel/core_pattern")
    try:
        guest.press("c")
        wait_for_modes(guest, HEALTHY)
        guest.wait_for_text_screen()
        game.wait_until(
            lambda: "CoreDumping:\t1" in guest.check(f"cat /proc/{game.pid}/status"), "the dump"
        )
    finally:
        guest.check("echo core >/proc/sys/kernel/core_pattern")


def test_a_child_that_outlives_the_game_delays_nothing(guest):
    shell = guest.login()
    game = play(shell)
    guest.press("f")
    game.wait_for_log("hanging")
    game.signal("KILL")
    assert_console_is_back(shell)


def test_a_crashed_game_can_be_restarted_at_once(guest):
    game = play(guest.login(1, "player"), f"sh -c '{GAME}; {GAME}; {GAME}'")
    for connects in (2, 3):
        guest.press("c")
        assert_hears_keys(wait_until_playing(game, connects))
    quit_cleanly(game)
    wait_for_modes(guest, HEALTHY)


def test_the_guardian_is_small_apart_and_replaced(guest):
    shell = guest.login()
    game = play(shell, f"{GAME} --ballast 32")
    [guardian] = guardians(guest)
    status = dict(
        line.split(":\t", 1) for line in guest.check(f"cat /proc/{guardian}/status").splitlines()
    )
    print("the guardian's own memory:", status["RssAnon"])
    assert int(status["RssAnon"].split()[0]) < 512
    assert int(status["NSpgid"]) != game.pid
    assert "console_game" not in guest.check(f"cat /proc/{guardian}/cmdline")

    guest.check(f"kill -9 {guardian}")
    wait_until(lambda: guardians(guest) not in ([], [guardian]), "another guardian")
    assert_hears_keys(game)
    game.signal("KILL")
    assert_console_is_back(shell)

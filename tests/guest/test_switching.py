"""Switching away from a game and back."""

import re

import pytest

from guest.console import (
    BUSY_GAME, GAME, KEYS_THROUGH_TTY, MUTED, assert_console_is_back, assert_hears_keys, guardians,
    modes, play, quit_cleanly, wait_for_picture, wait_until_playing,
)
from guest.harness import shows_text


def input_devices(game):
    return [path for path in game.open_files() if path.startswith("/dev/input/event")]


@pytest.mark.parametrize("user, taken", [("root", MUTED), ("player", KEYS_THROUGH_TTY)])
def test_away_to_a_shell_and_back(each_guest, user, taken):
    guest = each_guest
    other_shell, shell = guest.login(2), guest.login(1, user)
    game = play(shell, BUSY_GAME)
    assert modes(guest) == taken
    assert bool(input_devices(game)) == (user == "root")
    guest.type("qwe\n")
    game.wait_for_log("typed e")

    guest.switch_to(2)
    other_shell.assert_usable()
    assert not input_devices(game)
    guest.switch_to(1)
    wait_until_playing(game, 2)
    went, came = re.findall(r"screen \w+ at tick (\d+)", game.log())[1:]
    assert went == came, "the game ticked while it was away"
    assert "typed p" not in game.log(), "the game heard what was typed elsewhere"
    guest.press("t")
    game.wait_for_log("with modifiers 0")

    quit_cleanly(game)
    assert_console_is_back(shell)
    assert shell.text().endswith("ready> j ready> p pong ready>"), "a key reached the shell"


@pytest.mark.parametrize("display, user", [("bochs", "player"), ("virtio", "root")])
def test_a_hung_game_can_be_left_and_revisited(boot, display, user):
    guest = boot(displays=[display])
    other_shell = guest.login(2)
    game = play(guest.login(1, user), BUSY_GAME)
    guest.press("h")
    game.wait_for_log("hanging")
    taken = modes(guest)
    for _ in range(2):
        guest.switch_to(2)
        other_shell.assert_usable()
        guest.switch_to(1)
        wait_for_picture(guest)  # which the game cannot have drawn again
        game.wait_until(
            lambda: modes(guest) == taken and (user != "root" or input_devices(game)),
            "the keyboard to be read again",
        )


def footprint(game):
    """Descriptors of game and guardian, mappings, and KiB of private memory."""
    guest, pid = game.guest, game.pid
    return [
        int(guest.check(command))
        for command in (
            f"ls /proc/{pid}/fd /proc/{guardians(guest)[0]}/fd | wc -l",
            f"wc -l </proc/{pid}/maps",
            f"awk '/RssAnon/ {{print $2}}' /proc/{pid}/status",
        )
    ]


def test_200_round_trips_leak_nothing(guest):
    game = play(guest.login())

    def round_trips(patient, hasty):
        """A patient trip waits until the game has connected; hasty ones come as one burst."""
        connects = f"$(grep -c came {game.folder}/log)"
        guest.check(
            f"for trip in $(seq {patient}); do before={connects}; chvt 2; chvt 1; "
            f"until [ {connects} -gt $before ]; do usleep 10000; done; done; "
            f"for trip in $(seq {hasty}); do chvt 2; chvt 1; done",
            timeout=300,
        )
        wait_for_picture(guest)
        assert_hears_keys(game)
        return footprint(game)

    footprints = [round_trips(3, 3)] + [round_trips(15, 35) for _ in range(4)]
    print("descriptors, mappings and KiB:", footprints)
    assert all(each[:2] == footprints[0][:2] for each in footprints)
    # Pages that a rare path touches first come once, at any time. A leak grows in every batch.
    growth = sorted(after[2] - before[2] for before, after in zip(footprints, footprints[1:]))
    assert growth[1] <= 16 and sum(growth) <= 512
    changes = re.findall(r"screen (\w+)", game.log())
    assert changes == ["came", "went"] * (len(changes) // 2) + ["came"]
    quit_cleanly(game)


def test_another_kms_program_takes_the_display_on_the_other_vt(guest):
    guest.install("modetest")
    other_shell = guest.login(2)
    game = play(guest.login())
    guest.switch_to(2)
    other = other_shell.start("modetest -M bochs-drm -s Virtual-1:800x600")
    guest.wait_for_screen(
        lambda image: image.size == (800, 600) and not shows_text(image), "modetest's pattern"
    )

    guest.switch_to(1)  # modetest knows nothing of VTs, and keeps the display
    game.wait_for_log("in use")
    other.signal("KILL")
    assert_hears_keys(wait_until_playing(game, 2))


def test_two_games_share_the_display(guest):
    first = play(guest.login(1, "player"))
    guest.switch_to(2)
    second = play(guest.login(2, "gamer"))
    guest.switch_to(1)
    assert_hears_keys(wait_until_playing(first, 2))
    guest.switch_to(2)
    assert_hears_keys(wait_until_playing(second, 2))
    assert "in use" not in first.log() + second.log()


def test_no_vt_switch_turns_only_the_hotkey_off(guest):
    game = play(guest.login(), f"{GAME} --no-vt-switch")
    guest.press("ctrl", "alt", "f2")
    assert_hears_keys(game)
    assert guest.active_vt() == 1 and "went" not in game.log()
    guest.check("chvt 2")
    game.wait_for_log("screen went")

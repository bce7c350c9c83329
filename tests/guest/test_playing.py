"""Riftwing from a shell on tty1: the picture, the keys, the threads, a switch and a kill."""

import json

from guest.console import MODE, assert_console_is_back, headless_frame, quit_cleanly
from guest.harness import shows_text

RIFTWING = f"riftwing --audio none --mode {MODE} --render-size 160x120"
USER_TIME, SYSTEM_TIME = 14, 15  # fields of /proc/PID/stat


def wait_for_frames(guest, count):
    """Wait until the game has shown that many different pictures."""
    seen = set()

    def enough(image):
        if not shows_text(image):
            seen.add(image.tobytes())
        return len(seen) >= count

    guest.wait_for_screen(enough, f"{count} frames")


def test_the_screen_equals_the_headless_frame_also_after_a_switch(each_guest):
    guest = each_guest
    still = f"{RIFTWING} --still --seed 5"
    expected = headless_frame(guest, f"{still} --frames 2")
    assert len(expected.getcolors(1 << 24)) > 100
    other_shell, shell = guest.login(2), guest.login(1, "player")
    game = shell.start(still)
    guest.wait_for_screen(lambda image: image == expected, "the still scene")
    guest.switch_to(2)
    other_shell.assert_usable()
    guest.switch_to(1)
    guest.wait_for_screen(lambda image: image == expected, "the still scene again")

    guest.install("pkill")
    guest.check("pkill -9 riftwing")
    assert game.wait() == 128 + 9
    assert_console_is_back(shell)


def test_keys_steer_the_ship_and_both_renderers_work(each_guest):
    guest = each_guest
    shell = guest.login()
    game = shell.start(f"{RIFTWING} --play --stats /tmp/stats.json")
    wait_for_frames(guest, 2)

    def renderer_times():
        threads = game.threads()
        renderers = [threads["sc-render-0"], threads["sc-render-1"]]
        return [int(thread[USER_TIME]) + int(thread[SYSTEM_TIME]) for thread in renderers]

    guest.hold("right")
    before = renderer_times()
    game.wait_until(
        lambda: all(now > then for now, then in zip(renderer_times(), before)),
        "both renderers to gain CPU time",
    )
    wait_for_frames(guest, 5)
    guest.hold("right", False)
    quit_cleanly(game)
    assert json.loads(guest.read("/tmp/stats.json"))["turned_degrees"] > 0
    assert_console_is_back(shell)
    assert shell.text().endswith("ready> j ready> p pong ready>"), "a key reached the shell"

"""A short game of Goo on a real console, as an ordinary user."""

import json

from guest.console import MODE, assert_console_is_back, quit_cleanly

LIME = (90, 235, 40)
ON_FIRST_MENU_ITEM = (210, 187)


def lime_place(image):
    """Return how far across the dish the player's goo is, from 0 to 1, or None if it is not."""
    across = [
        x / image.width
        for x in range(0, image.width, 8)
        for y in range(image.height // 5, image.height * 7 // 8, 8)
        for red, green, blue in [image.getpixel((x, y))]
        if green > 100 and green > 1.5 * max(red, blue)
    ]
    return sum(across) / len(across) if across else None


def test_keys_steer_and_a_vt_switch_pauses(guest):
    guest.check("mkdir -m 777 /tmp/goo")
    other_shell, shell = guest.login(2), guest.login(1, "gamer")
    job = shell.start(f"goo --play --blobs 128 --mode {MODE} --render-size 128x96 --audio none"
                      " --data-dir /tmp/goo --stats /tmp/goo/stats.json")
    assert lime_place(guest.wait_for_screen(lime_place, "the player's goo")) < 0.4

    guest.hold("right")
    guest.wait_for_screen(lambda image: (lime_place(image) or 0) > 0.45, "the goo to go right")
    guest.hold("right", False)

    guest.switch_to(2)
    other_shell.assert_usable()
    guest.switch_to(1)
    guest.wait_for_screen(lambda image: image.getpixel(ON_FIRST_MENU_ITEM) == LIME, "the menu")

    quit_cleanly(job)
    stats = json.loads(guest.read("/tmp/goo/stats.json"))
    assert (stats["screen"], stats["connects"]) == ("paused", 2)
    assert_console_is_back(shell)

"""What the console tests share: tests/programs/console_game.c, and the state of a VT."""

import functools
import io

from PIL import Image

from guest.harness import wait_until

HEALTHY = "keyboard=on screen=text switching=auto"
MUTED = "keyboard=off screen=graphics switching=process"
KEYS_THROUGH_TTY = "keyboard=raw screen=graphics switching=process"

# Emulation is slow, so the game draws few pixels, and only when it must.
MODE = "640x480"
BUSY_GAME = f"console_game --audio none --mode {MODE}"
GAME = f"{BUSY_GAME} --idle"


def modes(guest, vt=1):
    return guest.check(f"console_modes {vt}")


def wait_for_modes(guest, wanted, vt=1):
    wait_until(
        lambda: modes(guest, vt).startswith(wanted), f"tty{vt} to be {wanted}",
        explain=lambda: modes(guest, vt),
    )


@functools.lru_cache
def headless_frame(guest, command):
    guest.check(f"{command} --headless --screenshot /tmp/frame.ppm")
    return Image.open(io.BytesIO(guest.read("/tmp/frame.ppm"))).convert("RGB")


def wait_for_picture(guest):
    picture = headless_frame(guest, f"{BUSY_GAME} --frames 1")
    guest.wait_for_screen(lambda image: image == picture, "the game's picture")


def wait_until_playing(game, connects=1):
    game.wait_for_log("screen came", connects)
    wait_for_picture(game.guest)
    return game


def play(shell, command=GAME):
    return wait_until_playing(shell.start(command))


def assert_hears_keys(game):
    heard = game.log().count("typed k")
    game.guest.press("k")
    game.wait_for_log("typed k", heard + 1)


def quit_cleanly(game):
    game.guest.press("esc")
    assert game.wait() == 0, game.log()


def assert_console_is_back(shell):
    wait_for_modes(shell.guest, HEALTHY, shell.vt)
    shell.assert_usable()


def guardians(guest):
    """Return the process ids of those that are alive."""
    listing = guest.run("grep -h '(sc-guardian) [^Z]' /proc/[0-9]*/stat 2>/dev/null")[1]
    return [int(line.split()[0]) for line in listing.splitlines()]

"""SDL programs on a real kernel's console, in the guest."""

from pathlib import Path

import pytest

from guest.console import HEALTHY, assert_console_is_back, wait_for_modes
from guest.devices import PAD, Device
from guest.harness import wait_until

RUN = "scanout-run --mode 640x480"


@pytest.fixture
def console(guest, build):
    module = next(build.glob("libscanout-sdl.so.*"))
    guest.install_files({f"/usr/local/bin/{module.name}": module,
                         "/usr/bin/sdl_game": build / "tests/sdl_game"})
    return guest


def wait_for_quadrants(guest):
    def has_them(image):
        return [image.getpixel(at) for at in ((0, 0), (639, 0), (0, 479), (639, 479))] == [
            (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]
    guest.wait_for_screen(has_them, "the quadrants")


def test_a_switch_is_a_loss_of_focus_and_the_picture_returns_by_itself(console):
    pad = Device(console, PAD)
    shell = console.login()
    job = shell.start(f"{RUN} sdl_game idle status=6 rate=8000 format=0x8010 channels=1")
    job.wait_for_log("pad added, 1 in all: Pad")
    wait_for_quadrants(console)
    position = console.sound_position()
    wait_until(lambda: max(console.sound_since(position), default=0) > 1000, "the tone")
    pad.send("BTN_B=1 ;")
    pad.job.wait_for_log("heavy 65535 light 0")

    console.hold("w")
    job.wait_for_log("text w")
    console.switch_to(2)
    job.wait_for_log("focus lost")
    assert "key W 0, held 0" in job.log() and "button b 0, held 0" in job.log()
    wait_until(lambda: not any("/input/" in name or "/pcm" in name for name in job.open_files()),
               "the devices to be free")
    console.hold("w", False)
    console.switch_to(1)
    job.wait_for_log("focus gained", 2)
    wait_for_quadrants(console)

    pad.unplug()
    job.wait_for_log("pad removed, 0 in all")
    assert job.log().count("pad added") == 1
    job.signal("TERM")
    assert job.wait() == 6
    assert_console_is_back(shell)


def test_a_hung_program_cannot_keep_the_console(console):
    pad = Device(console, PAD)
    shell = console.login()
    job = shell.start(f"{RUN} --audio none env sdl_game renderer vsync")
    wait_for_quadrants(console)
    console.press("f8")
    job.wait_for_log("hanging")
    console.switch_to(2)
    console.switch_to(1)
    wait_for_quadrants(console)
    pad.send("BTN_START=1 BTN_SELECT=1 ;")
    assert job.wait() == 0
    assert_console_is_back(shell)


def test_mrboom_by_pad_through_a_switch_and_sigkill(console):
    def is_in_play():  # among purple bricks
        bricks = console.screenshot().crop((150, 75, 450, 100))
        red, green, blue = bricks.resize((1, 1)).getpixel((0, 0))
        return min(red, blue) > green + 70

    def press(*buttons):
        for button in buttons:
            pad.send(f"{button}=1 ;")
            console.check("sleep 0.3")
            pad.send(f"{button}=0 ;")

    console.install_files({"/usr/bin/mrboom": Path("/usr/games/mrboom")})
    pad = Device(console, PAD)
    shell = console.login()
    job = shell.start(f"HOME=/tmp {RUN} --audio none mrboom --nomusic")
    job.wait_until(lambda: press("BTN_B", "BTN_A", "BTN_START") or is_in_play(), "a match")
    console.switch_to(2)
    console.wait_for_screen(lambda image: len(image.getcolors(2) or []) > 0, "the other console")
    console.switch_to(1)
    console.wait_for_screen(lambda image: image.getcolors(20) is None, "the game")
    job.signal("KILL")
    assert job.wait() == 137
    assert_console_is_back(shell)


def test_a_launcher_lends_the_screen(console):
    shell = console.login()
    job = shell.start("scanout-run --mode 1024x768 --audio none sdl_game idle")
    job.wait_for_log("focus gained")
    console.press("f9")
    job.wait_for_log("quit SDL")
    wait_for_modes(console, HEALTHY)
    console.check("touch /tmp/go")
    job.wait_for_log("focus gained", 2)
    console.wait_for_screen(lambda image: image.getpixel((1023, 0)) == (0, 255, 0), "the picture")
    job.signal("TERM")
    assert job.wait() == 0
    assert_console_is_back(shell)

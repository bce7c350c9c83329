"""--window, on an X server of our own."""

import array
import json
import os
import subprocess

import pytest
from PIL import ImageGrab

from guest.harness.waiting import wait_until

KEY_Z, KEY_LEFT = 44, 105

# SDL's own virtual gamepad, pressed from inside the process as soon as the module polls.
VIRTUAL_PAD = r"""
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
int SDL_PollEvent(SDL_Event *event) {
    static int polls;
    static SDL_Joystick *pad;
    if (++polls == 50)
        pad = SDL_JoystickOpen(
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
    if (polls == 100) {
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -32768);
    }
    return ((int (*)(SDL_Event *))dlsym(RTLD_NEXT, "SDL_PollEvent"))(event);
}
"""


@pytest.fixture(scope="module")
def desktop():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-noreset",
               "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield ":" + server.stdout.readline().decode().strip()
        server.terminate()


class Preview:
    """A game in a window that fills the desktop."""

    def __init__(self, build, desktop, folder, **variables):
        self.desktop, self.log = desktop, folder / "log"
        self.process = subprocess.Popen(
            [build / "tests/programs/window_echo", "--window", "--mode", "320x240",
             "--render-size", "160x120", "--stats", folder / "stats.json"],
            env={"DISPLAY": desktop, "LD_LIBRARY_PATH": build,
                 "SDL_RENDER_DRIVER": "software", "SDL_AUDIODRIVER": "disk",
                 "SDL_DISKAUDIOFILE": folder / "sound.raw", **variables},
            stdout=self.log.open("w"),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)

    def do(self, command):
        subprocess.run(["xdotool", *command.split()], check=True,
                       env={**os.environ, "DISPLAY": self.desktop})

    def expect(self, text):
        wait_until(lambda: text in self.log.read_text(), text)

    def expect_picture(self, square, background):
        def matches():
            screen = ImageGrab.grab(xdisplay=self.desktop)
            return (screen.getpixel((40, 40)), screen.getpixel((70, 70))) == (square, background)

        wait_until(matches, f"a square of {square} on {background}")


def test_picture_keys_mouse_sound_and_switching(build, desktop, tmp_path):
    with Preview(build, desktop, tmp_path) as game:
        game.expect_picture((255, 128, 0), (0, 64, 128))
        game.do("mousemove 100 60 click 3 key shift+a keydown Left")
        game.expect("click 1 at 50 30")
        game.expect("text A")
        game.expect(f"key {KEY_LEFT} down")
        sound = tmp_path / "sound.raw"
        wait_until(lambda: max(array.array("h", sound.read_bytes()[:1 << 20]), default=0) > 4000,
                   "the tone")

        game.do("key F12")
        game.expect("window disconnected")
        game.expect_picture((0, 0, 0), (0, 0, 0))
        game.do("keyup Left key z key F12")
        game.expect_picture((255, 128, 0), (0, 64, 128))
        game.expect(f"key {KEY_LEFT} up")
    assert game.process.returncode == 0
    assert f"key {KEY_Z} " not in game.log.read_text()
    assert json.loads((tmp_path / "stats.json").read_text())["connects"] == 2


def test_a_gamepad(build, desktop, tmp_path):
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "sdl2"], text=True).split()
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", *flags, "-o", tmp_path / "pad.so"],
                   input=VIRTUAL_PAD, text=True, check=True)
    with Preview(build, desktop, tmp_path, LD_PRELOAD=tmp_path / "pad.so",
                 SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1") as game:
        game.expect("button 3")
        game.expect("axis 2 -1.0")


def test_with_no_desktop_it_says_so(run):
    result = run("examples/hello", "--window", SCANOUT_HEADLESS=0)
    assert result.returncode == 1
    assert "--window needs a desktop" in result.stderr


def test_without_the_option_it_says_what_to_do(run, desktop):
    """The card that it names does not exist, so no console can be taken."""
    result = run("examples/hello", "--card", "missing", "--seat", "never", "--audio", "none",
                 SCANOUT_HEADLESS=0, DISPLAY=desktop)
    assert result.returncode == 1
    assert "add --window" in result.stderr


def test_the_library_links_no_window_system(build):
    linked = subprocess.check_output(["ldd", build / "libscanout.so"], text=True)
    assert "libdrm" in linked
    assert not any(name in linked for name in ("SDL", "X11", "wayland"))

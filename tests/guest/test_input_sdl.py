"""Given the same pads and the same mappings, our buttons and axes are SDL2's."""

import random
from pathlib import Path

import pytest

from guest.devices import Device, Game
from guest.harness import Unavailable, wait_until

SDL = next(Path("/usr/lib").glob("*/libSDL2-2.0.so.0"), None)
SIGNED, BYTE, HAT = (-32768, 32767), (0, 255), (-1, 1)


class Pad:
    """Its first button must be mapped to `a`, which marks each step."""

    def __init__(self, identity, row, buttons, axes):
        self.row, self.buttons, self.axes = row, buttons.split(), axes
        ranges = [f"{axis}:{low}:{high}" for axis, (low, high) in axes.items()]
        self.description = f"{identity} {buttons} {' '.join(ranges)}"

    def random_state(self, chance, is_odd_step):
        events = [f"{button}={chance.randint(0, 1)}" for button in self.buttons[1:]]
        for axis, (low, high) in self.axes.items():
            events.append(f"{axis}={chance.choice([low, high, chance.randint(low, high)])}")
        return f"{' '.join(events)} ; {self.buttons[0]}={int(is_odd_step)} ;"


PADS = [
    Pad("id:3:1234:1:110",
        "03000000341200000100000010010000,Like an Xbox pad,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,"
        "rightshoulder:b5,back:b6,start:b7,guide:b8,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"
        "leftx:a0,lefty:a1,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5",
        "BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR BTN_SELECT BTN_START BTN_MODE",
        {"ABS_X": SIGNED, "ABS_Y": SIGNED, "ABS_Z": BYTE, "ABS_RX": SIGNED, "ABS_RY": SIGNED,
         "ABS_RZ": BYTE, "ABS_HAT0X": HAT, "ABS_HAT0Y": HAT}),
    Pad("id:3:1234:2:999",
        "03000000341200000200000001000000,Another version with halves,a:b0,y:b1,lefttrigger:b2,"
        "-rightx:b3,+rightx:b4,back:b5,dpleft:-a0,dpright:+a0,dpup:-a1,dpdown:+a1,lefty:a2~,"
        "righttrigger:-a3,x:a4",
        "BTN_TRIGGER BTN_THUMB BTN_TOP BTN_BASE BTN_TRIGGER_HAPPY3 KEY_BACK",
        {"ABS_X": BYTE, "ABS_Y": BYTE, "ABS_RZ": (0, 1023), "ABS_GAS": BYTE, "ABS_MISC": BYTE}),
    Pad("name:Handheld_joypad id:19",
        "1900000048616e6468656c64206a6f00,No ids and a second hat,a:b0,b:b1,dpup:b2,paddle2:b3,"
        "-leftx:h1.8,+leftx:h1.2,-lefty:h0.1,+lefty:h0.4,rightx:a1,righty:a0",
        "BTN_SOUTH BTN_EAST BTN_DPAD_UP BTN_TRIGGER_HAPPY1",
        {"ABS_X": (-1800, 1800), "ABS_Y": (100, 900), "ABS_HAT0Y": HAT, "ABS_HAT2X": HAT}),
]


def last_states(job):
    """Map each player to its buttons and six axes."""
    lines = [line.split() for line in job.log().splitlines() if line.startswith("state")]
    return {int(line[1]): [float(word) for word in line[2:]] for line in lines if len(line) == 9}


def compare_with_sdl(guest, pads, steps):
    if not SDL:
        raise Unavailable("SDL2 is not installed")
    guest.install_files({str(SDL): SDL})
    guest.write("/tmp/pads.txt", "".join(f"{pad.row},platform:Linux,\n" for pad in pads))
    devices = [Device(guest, pad.description) for pad in pads]
    environment = "SDL_GAMECONTROLLERCONFIG_FILE=/tmp/pads.txt"
    theirs = guest.start(f"{environment} SDL_JOYSTICK_HIDAPI=0 sdl_pad_log")
    ours = Game(guest, "--pads", environment=environment).job
    for job in (theirs, ours):
        job.wait_for_log(f"state {len(pads) - 1}")

    def agree(is_odd_step):
        # We snap the two values beside the middle of a byte's range to 0, which SDL does not.
        our_states, their_states = last_states(ours), last_states(theirs)
        return all(
            state[0] % 2 == is_odd_step and state == pytest.approx(their_states[player], abs=0.005)
            for player, state in our_states.items()
        )

    chance = random.Random(5)
    for step in range(1, steps + 1):
        for pad, device in zip(pads, devices):
            device.send(pad.random_state(chance, step % 2))
        wait_until(lambda: agree(step % 2), f"the states of step {step} to agree",
                   explain=lambda: f"ours {last_states(ours)}\nSDL's {last_states(theirs)}")


def test_pads_read_as_in_sdl(guest):
    compare_with_sdl(guest, PADS, steps=10)

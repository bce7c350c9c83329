"""Made-up input devices, and a game that prints what it gets from them."""

import itertools
import shlex

KEYBOARD = "name:Second_keyboard KEY_ESC..KEY_COMPOSE"
MOUSE = "name:Second_mouse REL_X REL_Y REL_WHEEL BTN_LEFT..BTN_MIDDLE"
PAD = (
    "name:Pad id:3:1234:5678:110 BTN_A BTN_B BTN_X BTN_Y BTN_TL BTN_TR BTN_SELECT..BTN_THUMBR "
    "ABS_X..ABS_Y:-32768:32767 ABS_RX..ABS_RY:-32768:32767 ABS_Z:0:255 ABS_RZ:0:255 "
    "ABS_HAT0X..ABS_HAT0Y:-1:1 FF_RUMBLE"
)
SCREEN = (
    "name:Screen INPUT_PROP_DIRECT BTN_TOUCH ABS_X..ABS_Y:0:999 ABS_MT_SLOT:0:4 "
    "ABS_MT_POSITION_X..ABS_MT_POSITION_Y:0:999 ABS_MT_TRACKING_ID:0:65535"
)


class Device:
    """Plugged in through uinput. tests/programs/recording.h explains the words."""

    numbers = itertools.count()

    def __init__(self, guest, description):
        self.guest = guest
        self.fifo = f"/tmp/device{next(self.numbers)}"
        self.job = guest.start(f"fake_device {self.fifo} {shlex.quote(description)}")
        self.job.wait_for_log("node ")
        self.node = self.job.log().split()[1]

    def send(self, events):
        self.guest.check(f"echo {shlex.quote(events)} >{self.fifo}")

    def unplug(self):
        self.job.signal("TERM")
        self.job.wait()


class Game:
    """input_log, on tty1."""

    def __init__(self, guest, options="", user="root", environment=""):
        self.shell = guest.login(1, user)
        self.job = self.shell.start(
            f"{environment} input_log --audio none --mode 1280x800 {options}")
        self.read = 0

    def lines(self):
        return self.job.log().splitlines()

    def expect(self, *parts):
        """Wait for lines that hold these parts, in order. Return all that came up to the last."""
        def arrived():
            lines, end = self.lines(), self.read
            for part in parts:
                end = next((i + 1 for i in range(end, len(lines)) if part in lines[i]), None)
                if end is None:
                    return None
            return lines[self.read:end]

        lines = self.job.wait_until(arrived, f"{parts} from the game")
        self.read += len(lines)
        return lines

"""A machine as its user meets it: keyboard, screen, loudspeaker and consoles."""

import array
import shlex
import time
from pathlib import Path

from PIL import Image

from .files import BUILD, Stage, built_programs
from .jobs import Job, Terminal
from .machine import Machine
from .packages import find_program
from .waiting import wait_until

KEY_NAMES = {
    " ": "spc", "\n": "ret", "\t": "tab", "/": "slash", "-": "minus", ".": "dot", "=": "equal",
    ",": "comma", ";": "semicolon", "'": "apostrophe",
}
KEY_PAUSE = 0.02
TEXT_COLOURS = {(0, 0, 0), (170, 170, 170)}


class Guest(Machine):
    """A booted guest with everything from `build` on its PATH. Other options are Machine's."""

    def __init__(self, build=BUILD, sysroot="/", **options):
        super().__init__(**options)
        self._stage = Stage(self.work / "stage", self.architecture.triplet, sysroot)
        self._held = set()
        try:
            alsa_configuration = Path(sysroot) / "usr/share/alsa"
            files = {"/usr/share/alsa": alsa_configuration} if alsa_configuration.exists() else {}
            self.install_files({**files, **built_programs(build)})
            self.reset()
        except BaseException:
            self.close()
            raise

    def reset(self):
        """End every process, empty /tmp, and show an empty tty1 with no shell on it."""
        for key in list(self._held):
            self.hold(key, False)
        self.check("exec /etc/reset.sh")

    def state(self):
        """Describe the threads, the jobs and the kernel's log, or else why there is no answer."""
        try:
            return self.run("/etc/state.sh")[1]
        except OSError as silence:
            return str(silence)

    # Files

    def install_files(self, files):
        """Copy in {guest path: host path} with the libraries they need."""
        for target, source in files.items():
            self._stage.add(target, source)
        # As one archive: each file that is opened through the share costs a lot.
        if self._stage.pack(self.share / "file"):
            self.check("dd if=/share/file bs=1M 2>/dev/null | tar -xof - -C /")

    def install(self, *programs):
        """Copy in programs from the host's PATH, as /usr/bin/NAME."""
        self.install_files({f"/usr/bin/{name}": find_program(name) for name in programs})

    def install_library(self, name):
        """Copy in a library that a program opens at run time."""
        self._stage.add_library(name, "the test")
        self.install_files({})

    def write(self, path, content):
        (self.share / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        self.check(f"cat /share/file >{shlex.quote(path)}")

    def read(self, path):
        self.check(f"cat {shlex.quote(path)} >/share/file")
        return (self.share / "file").read_bytes()

    # Programs

    def login(self, vt=1, user="root"):
        """Start a shell on a VT, for one of the users in root/etc/passwd."""
        return Terminal(self, vt, user)

    def start(self, command, user="root"):
        """Start a program with no terminal, as a service is."""
        job = Job(self, command)
        self.check(f"/etc/detach.sh {user} {shlex.quote(job.script)}")
        return job

    def start_as_leader(self, command, vt, user="root"):
        """Start a program as the leader of a session on a VT. Nobody notes its exit status."""
        job = Job(self, command)
        self.check(f"chown {user} /dev/tty{vt}")
        self.check(f"/etc/detach.sh {user} {shlex.quote('exec ' + job.launch)} /dev/tty{vt}")
        return job

    # The keyboard; names are QEMU's: "a", "ret", "spc", "esc", "left", "ctrl", "f2"

    def hold(self, key, down=True):
        self.qmp("input-send-event", events=[key_event(key, down)])
        (self._held.add if down else self._held.discard)(key)
        time.sleep(KEY_PAUSE)

    def press(self, *chord):
        """Press keys together and let go: press("ctrl", "alt", "f2")."""
        for key in chord:
            self.hold(key)
        for key in reversed(chord):
            self.hold(key, False)

    def tap(self, *keys):
        """Press and release each key in no time: none repeats, however fast the guest's clock."""
        self.qmp("input-send-event",
                 events=[key_event(key, down) for key in keys for down in (True, False)])

    def type(self, text):
        for character in text:
            shift = ["shift"] if character.isupper() else []
            self.press(*shift, KEY_NAMES.get(character, character.lower()))

    # Consoles

    def active_vt(self):
        return int(self.check("cat /sys/class/tty/tty0/active").removeprefix("tty"))

    def wait_for_vt(self, vt):
        wait_until(lambda: self.active_vt() == vt, f"tty{vt} to come to the front")

    def switch_to(self, vt):
        """Press Ctrl+Alt+Fn and wait for the switch."""
        self.press("ctrl", "alt", f"f{vt}")
        self.wait_for_vt(vt)

    def console_text(self, vt):
        return " ".join(self.check(f"cat /dev/vcs{vt}").split())

    # The screen and the loudspeaker

    def screenshot(self, **which_display):
        """Return what the monitor shows, as an RGB image of PIL's."""
        path = self.work / "screen.ppm"
        self.qmp("screendump", filename=str(path), **which_display)
        with Image.open(path) as image:
            return image.convert("RGB")

    def wait_for_screen(self, condition, what):
        """Return the first screenshot for which condition(image) holds."""
        def matching():
            image = self.screenshot()
            return image if condition(image) else None

        return wait_until(matching, what)

    def wait_for_text_screen(self):
        return self.wait_for_screen(shows_text, "the text console to be visible")

    def sound_position(self):
        """Return a mark for sound_since. The recording grows only while the card plays."""
        wav_header, frame = 44, 4
        return max(self.wav.stat().st_size // frame * frame, wav_header)

    def sound_since(self, position):
        """Return the 16-bit stereo samples at 48 kHz that the card has played since the mark."""
        size = self.sound_position() - position
        with self.wav.open("rb") as recording:
            recording.seek(position)
            return array.array("h", recording.read(size))


def key_event(key, down):
    return {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}


def shows_text(image):
    """True for the kernel's console with something written on it: grey on black and no more."""
    return {colour for _, colour in image.getcolors(len(TEXT_COLOURS)) or []} == TEXT_COLOURS

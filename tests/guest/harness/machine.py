"""A QEMU process, with its monitor and a root shell that has no terminal."""

import itertools
import json
import platform
import re
import shutil
import socket
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

from .files import build_initramfs
from .kernels import VKMS_SERIES, Kernel
from .packages import find_program
from .waiting import PATIENCE, wait_until

BOOT_PATIENCE = 240

# A part is QEMU's devices and the kernel's modules for them.
Part = namedtuple("Part", "devices modules")
Architecture = namedtuple("Architecture", "triplet flavour qemu serial parts")

DISPLAYS = {
    "bochs": Part(["VGA"], ["bochs"]),
    "virtio": Part(["virtio-gpu-pci"], ["virtio_gpu"]),
    "cirrus": Part(["cirrus-vga"], ["cirrus"]),
    "qxl": Part(["qxl-vga"], ["qxl"]),
    # It has a real vblank, but QEMU shows no picture of it.
    "vkms": Part([], ["vkms"]),
}
BASICS = Part(
    # Not a second 16550 UART for the shell: its output arrived one command late on some boots.
    ["virtio-serial-pci", "virtserialport,chardev=shell", "virtio-9p-pci,fsdev=share,mount_tag=s"],
    ["virtio_pci", "virtio_console", "9pnet_virtio", "9p", "evdev", "uinput"],
)
USB = Part(["qemu-xhci,id=usb"], ["xhci_pci", "usbhid", "hid_generic"])
VIRTIO_KEYBOARD = Part(["virtio-keyboard-pci"], ["virtio_input"])
HDA_SOUND = Part(
    ["intel-hda", "hda-output,audiodev=sound,mixer=false"],
    ["snd_hda_codec_generic", "snd_hda_intel"],
)
USB_SOUND = Part(["usb-audio,audiodev=sound"], ["snd_usb_audio"])

# Without "fast" string copies, which are emulated byte by byte, or a fifth level of page tables.
X86_CPU = "max,-erms,-fsrm,-la57"

ARCHITECTURES = {
    "amd64": Architecture(
        "x86_64-linux-gnu", "amd64", f"qemu-system-x86_64 -cpu {X86_CPU}", "ttyS0", [USB, HDA_SOUND]
    ),
    "arm64": Architecture(
        "aarch64-linux-gnu", "arm64", "qemu-system-aarch64 -M virt -cpu cortex-a53", "ttyAMA0",
        [USB, VIRTIO_KEYBOARD, HDA_SOUND],
    ),
    "armhf": Architecture(
        "arm-linux-gnueabihf", "armmp", "qemu-system-arm -M virt,highmem=off -cpu cortex-a7",
        "ttyAMA0", [USB, VIRTIO_KEYBOARD, USB_SOUND],
    ),
}
HOST = {"aarch64": "arm64", "armv7l": "armhf"}.get(platform.machine(), "amd64")
KERNEL_OPTIONS = "quiet panic=-1 mitigations=off cryptomgr.notests vt.global_cursor_default=0"
# Quick to redraw, for the text console and games alike. A test's own video= replaces it.
SMALL_MODE = "video=640x480"


class Machine:
    """Boots a guest. The host's folder `share` is /share in it."""

    def __init__(
        self,
        displays=("bochs",),
        architecture=HOST,
        kernel=None,
        modules=(),
        qemu_arguments=(),
        kernel_options="",
        window="none",
        speaker=None,
        accelerator="tcg",
    ):
        """`displays` are names from DISPLAYS, or Parts. `modules` load before all others.

        `kernel` is one of kernels.SERIES. The default is that of this machine's Debian release.
        """
        self.architecture = ARCHITECTURES[architecture]
        program, *board = self.architecture.qemu.split()
        program = find_program(program)
        series = kernel or (VKMS_SERIES if "vkms" in displays else None)
        self.kernel = Kernel(architecture, self.architecture.flavour, series)
        parts = [DISPLAYS[part] if isinstance(part, str) else part for part in displays]
        parts += [BASICS, *self.architecture.parts]

        self.work = Path(tempfile.mkdtemp(prefix="scanout-guest-"))
        self.share = self.work / "share"
        self.share.mkdir()
        self.share.chmod(0o777)
        self.wav = self.work / "sound.wav"
        recorder = f"wav,path={self.wav}"
        self.qemu = None
        self._numbers = itertools.count()
        try:
            modules = [*modules, *(module for part in parts for module in part.modules)]
            self._boot(
                [program, *board, "-display", window, "-accel", accelerator]
                + ["-audiodev", f"{speaker or recorder},id=sound,out.frequency=48000"]
                + ["-kernel", self.kernel.image]
                + ["-initrd", build_initramfs(self.work, self.kernel, modules)]
                + ["-append", f"console={self.architecture.serial} {KERNEL_OPTIONS} "
                   + ("" if "video=" in kernel_options else f"{SMALL_MODE} ") + kernel_options]
                + [word for part in parts for name in part.devices for word in ("-device", name)]
                + list(qemu_arguments)
            )
        except BaseException:
            self.close()
            raise

    def _boot(self, command):
        with (self.work / "qemu.log").open("w") as log:
            self.qemu = subprocess.Popen(
                # setpriv: QEMU must not outlive a test run that is killed.
                ["setpriv", "--pdeathsig", "KILL", *command]
                + ["-smp", "2", "-m", "512M", "-nodefaults", "-no-reboot"]
                + ["-fsdev", f"local,id=share,path={self.share},security_model=none"]
                + ["-serial", f"file:{self.work}/kernel.log"]
                + ["-chardev", f"socket,id=shell,path={self.work}/shell,server=on,wait=on"]
                + ["-qmp", f"unix:{self.work}/monitor,server=on,wait=off"],
                stdin=subprocess.DEVNULL,
                stderr=log,
            )
        self._shell = self._connect("shell")
        self._monitor = self._connect("monitor").makefile("rw")
        self._monitor.readline()
        self.qmp("qmp_capabilities")
        self._read_until(rb"<ready>", BOOT_PATIENCE)

    def close(self):
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()
        shutil.rmtree(self.work, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def logs(self):
        return "".join(log.read_text(errors="replace") for log in self.work.glob("*.log"))

    def _connect(self, name):
        connection = socket.socket(socket.AF_UNIX)

        def connected():
            assert self.qemu.poll() is None, f"QEMU ended:\n{self.logs()}"
            return connection.connect_ex(str(self.work / name)) == 0

        wait_until(connected, f"QEMU's {name}")
        return connection

    def _read_until(self, pattern, timeout):
        self._shell.settimeout(timeout)
        seen = b""
        while not (found := re.search(pattern, seen, re.S)):
            try:
                chunk = self._shell.recv(1 << 16)
            except socket.timeout:
                raise TimeoutError(f"no answer in {timeout} s:\n{seen!r}\n{self.logs()}") from None
            except ConnectionResetError:
                chunk = b""
            if not chunk:
                status = self.qemu.wait(PATIENCE)
                raise ConnectionError(f"the guest died, with status {status}:\n{self.logs()}")
            seen += chunk
        return found

    def run(self, command, timeout=PATIENCE):
        """Run a shell command as root with no terminal. Return its status and its output."""
        mark = next(self._numbers)
        quoted = command.replace("'", "'\\''")
        self._shell.sendall(
            f"echo '<{mark}>'; (eval '{quoted}') </dev/null; echo \"<{mark} $?>\"\n".encode()
        )
        found = self._read_until(rb"<%d>\n(.*)<%d (\d+)>" % (mark, mark), timeout)
        return int(found[2]), found[1].decode(errors="replace").strip()

    def check(self, command, timeout=PATIENCE):
        """Run a command that must succeed, and return its output."""
        status, text = self.run(command, timeout)
        assert status == 0, f"`{command}` ended with status {status}:\n{text}"
        return text

    def succeeds(self, command):
        return self.run(command)[0] == 0

    def qmp(self, command, **arguments):
        self._monitor.write(json.dumps({"execute": command, "arguments": arguments}) + "\n")
        self._monitor.flush()
        while "event" in (reply := json.loads(self._monitor.readline())):
            pass
        assert "error" not in reply, reply["error"]
        return reply["return"]

"""Boots the guest with a screen that you can see, and runs a program on its console."""

import contextlib
import os
import shlex
import signal
import sys
from pathlib import Path

from guest.harness import Guest, Unavailable
from guest.harness.machine import ARCHITECTURES, HOST
from guest.harness.packages import output


def qemu_offers(option, choice):
    return choice in output(ARCHITECTURES[HOST].qemu.split()[0], option, "help").split()


def best_options():
    """Choose a window and a loudspeaker where this machine has them."""
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    has_window = has_desktop and qemu_offers("-display", "gtk")
    sound_server = Path(os.environ.get("XDG_RUNTIME_DIR", "/nonexistent")) / "pulse/native"
    return {
        "window": "gtk,grab-on-hover=on" if has_window else "vnc=127.0.0.1:0,to=99",
        "speaker": "pa" if sound_server.exists() and qemu_offers("-audiodev", "pa") else "none",
        "accelerator": os.environ.get("ACCEL", "tcg"),
    }


def play(command):
    options = best_options()
    print("Booting the guest. The first run downloads Debian's kernel.", flush=True)
    with Guest(**options) as guest:
        guest.login(2)
        guest.login(1).enter(command)
        if options["window"].startswith("vnc"):
            print(f"Connect a VNC viewer to 127.0.0.1:{guest.qmp('query-vnc')['service']}.")
            print("For a window instead, install qemu-system-gui and run this on a desktop.")
        print(f"`{command}` is on tty1 and a shell on tty2. Ctrl+C here ends it all.", flush=True)
        guest.qemu.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            play(shlex.join(sys.argv[1:]))
    except Unavailable as obstacle:
        sys.exit(f"cannot boot the guest: {obstacle}")

"""Input devices on a real kernel: plugging, permissions, keymaps and VT switches."""

import struct

import pytest

from guest.console import guardians
from guest.devices import KEYBOARD, MOUSE, PAD, SCREEN, Device, Game


def start(guest, *arguments, **options):
    game = Game(guest, *arguments, **options)
    game.expect("devices")
    return game


def test_devices_are_plugged_in_used_and_unplugged_during_play(guest):
    game = start(guest)
    keyboard, mouse, screen, pad = (Device(guest, each) for each in (KEYBOARD, MOUSE, SCREEN, PAD))
    game.expect("[Second keyboard: 1] [Second mouse: 2] [Screen: 4] [Pad: 8]")

    keyboard.send("KEY_LEFTSHIFT=1 ;")
    game.expect("key Left Shift down")
    guest.press("q")
    game.expect("text Q")
    mouse.send("REL_X=10 REL_Y=-5 ; REL_WHEEL=1 ; BTN_RIGHT=1 ;")
    game.expect("mouse at 650 395", "wheel 0 1", "mouse 1 down")
    screen.send("ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=250 ABS_MT_POSITION_Y=500 BTN_TOUCH=1 ; "
                "ABS_MT_TRACKING_ID=2 ABS_MT_POSITION_X=750 ;")
    game.expect("touch 1 down 320 400", "touch 1 up", "touch 2 down 960 400")
    pad.send("ABS_X=-32768 ; ABS_HAT0Y=-1 ; BTN_X=1 ; BTN_B=1 ; BTN_B=0 ;")
    game.expect("0: axis 0 -1.00", "0: D-pad Up down", "0: Pad West down", "0: Pad East up")
    pad.job.wait_for_log("effect 0: heavy 65535 light 32767 for 20000 ms\nplay 0")
    pad.send("BTN_B=1 ;")
    pad.job.wait_for_log("play 0", 2)

    for device in (keyboard, mouse, screen, pad):
        device.unplug()
    game.expect("key Left Shift up", "mouse 1 up", "touch 2 up", "0: Pad West up", "0: plugged out")
    game.job.wait_until(
        lambda: not [fd for fd in game.job.open_files() if "deleted" in fd and "event" in fd],
        "the nodes to be closed",
    )

    pad = Device(guest, PAD)
    game.expect("0: plugged in")
    guest.write("/tmp/pads.txt", "03000000341200007856000010010000,Pad,y:b0,back:b1,start:b2")
    guest.tap("f5")
    game.expect("mappings loaded", "key F5 up")
    guest.tap("f6")  # the console thread takes up the mappings in the turn that brings this
    game.expect("key F6 up")
    pad.send("BTN_A=1 ; BTN_A=0 ;")
    game.expect("0: Pad North down")
    pad.send("BTN_B=1 ; BTN_X=1 ;")
    assert game.job.wait() == 0


def test_a_handhelds_nodes_are_one_pad_and_players_survive_a_vt_switch(guest):
    buttons = Device(guest, "name:gpio-keys id:19:1:1:100 BTN_SOUTH BTN_DPAD_UP KEY_VOLUMEUP")
    pad = Device(guest, PAD)
    stick = Device(guest, "name:adc-joystick id:19 ABS_X..ABS_Y:0:1023")
    game = start(guest)
    guest.switch_to(2)
    guest.switch_to(1)
    assert not [line for line in game.expect("devices") if "plugged" in line]
    buttons.send("BTN_DPAD_UP=1 ; KEY_VOLUMEUP=1 ;")
    game.expect("0: D-pad Up down", "key Volume Up down")
    stick.send("ABS_X=1023 ABS_Y=512 ;")
    game.expect("0: axis 0 1.00")
    pad.send("BTN_A=1 ;")
    game.expect("1: Pad South down")


def test_a_usb_tablet_points_in_a_rotated_picture(guest):
    game = start(guest, "--rotate 90")
    guest.qmp("device_add", driver="usb-tablet", id="tablet")
    try:
        game.expect("QEMU USB Tablet: 2]")
        guest.qmp("input-send-event", events=[
            {"type": "abs", "data": {"axis": axis, "value": value}}
            for axis, value in (("x", 32768 * 3 // 4), ("y", 32768 // 8))
        ])
        game.expect("mouse at 100 320")
    finally:
        guest.qmp("device_del", id="tablet")
    assert "Tablet" not in game.expect("devices")[-1]


def test_events_that_the_kernel_drops_are_made_good(guest):
    keyboard = Device(guest, KEYBOARD)
    game = start(guest)
    keyboard.send("KEY_UP=1 ;")
    game.expect("key Up down")
    # While the process stands still, the kernel's queue overflows. The guardian stands still too,
    # or on a slow machine it would take the console back, and the game would reopen its devices.
    [guardian] = guardians(guest)
    guest.check(f"kill -STOP {guardian} {game.job.pid}")
    keyboard.send("KEY_UP=0 KEY_LEFT=1 ; " + "KEY_END=1 ; KEY_END=0 ; " * 60)
    keyboard.job.wait_for_log("sent", 2)
    guest.check(f"kill -CONT {game.job.pid} {guardian}")
    game.expect("key Up up")
    keyboard.send("KEY_LEFT=0 ;")
    game.expect("key Left up")


@pytest.mark.parametrize("user", ["gamer", "player"], ids=["evdev", "tty"])
def test_a_vt_switch_leaves_no_key_stuck_and_none_stray(guest, user):
    game = start(guest, user=user)
    guest.press("ctrl", "c")
    game.expect("key C down", "key Left Ctrl up")
    guest.hold("ctrl")
    guest.hold("alt")
    guest.press("f2")
    guest.wait_for_vt(2)
    guest.press("f1")
    lines = game.expect("key Left Alt up", "devices")

    # Ctrl and Alt were found down: no new press, but they count, and they come up.
    guest.press("f3")
    guest.wait_for_vt(3)
    guest.press("f1")
    lines += game.expect("devices")
    guest.hold("alt", False)
    guest.hold("ctrl", False)
    guest.press("x")
    lines += game.expect("key Left Alt up", "key Left Ctrl up", "text x")
    assert not [line for line in lines if line.startswith("key F")]
    assert lines.count("key Left Alt down") == 1


def test_unreadable_devices_are_reported_once_and_used_once_allowed(guest):
    game = start(guest, user="player")
    pad = Device(guest, PAD)
    guest.check(f"chmod 666 {pad.node}")  # as udev does for a pad, a moment after it appears
    game.expect("0: plugged in")
    screen = Device(guest, SCREEN)
    game.expect(f"cannot read {screen.node} (Screen): Permission denied")
    guest.switch_to(2)
    guest.switch_to(1)
    game.expect("devices")
    pad.send("BTN_A=1 ;")
    game.expect("0: Pad South down")
    guest.press("volumeup")
    game.expect("key Volume Up down")

    complaints = [line for line in game.lines() if "cannot read" in line]
    assert len(set(complaints)) == len(complaints)
    assert all("usermod -aG input" in line for line in complaints)
    assert any("its keys come through the console" in line for line in complaints)


def german(keymap):
    """Change a few keys in a keymap from busybox's dumpkmap."""
    header, tables, keys = len("bkeymap"), 256, 128
    present = [table for table in range(tables) if keymap[header + table]]
    plain, shift, altgr = 0, 1, 2
    letter, dead_acute, euro = 0x0b00, 0x0401, 0x20ac ^ 0xf000
    changed = bytearray(keymap)
    for table, key, entry in [
        (plain, 40, letter | ord("ä")), (shift, 40, letter | ord("Ä")), (plain, 12, ord("ß")),
        (plain, 13, dead_acute), (altgr, 16, ord("@")), (altgr, 18, euro),
    ]:
        offset = header + tables + 2 * (present.index(table) * keys + key)
        struct.pack_into("=H", changed, offset, entry)
    return bytes(changed)


def strike(guest, chord):
    """Press and release in one go, so that even a slow machine gives no key time to repeat."""
    strokes = [(key, True) for key in chord] + [(key, False) for key in reversed(chord)]
    guest.qmp("input-send-event", events=[
        {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
        for key, down in strokes
    ])


@pytest.fixture
def german_guest(guest):
    guest.check("dumpkmap >/tmp/us.map")
    guest.write("/tmp/de.map", german(guest.read("/tmp/us.map")))
    guest.check("loadkmap </tmp/de.map")
    yield guest
    guest.check("loadkmap </tmp/us.map")


@pytest.mark.parametrize("user", ["gamer", "player"], ids=["evdev", "tty"])
def test_text_follows_the_consoles_keymap(german_guest, user):
    game = start(german_guest, user=user)
    lines = []
    for chord in ("apostrophe", "minus", "alt_r q", "equal", "e", "alt_r e", "caps_lock",
                  "apostrophe", "caps_lock"):
        strike(german_guest, chord.split())
        lines += game.expect(*[" up"] * len(chord.split()))
    typed = [line.removeprefix("text ") for line in lines if line.startswith("text ")]
    assert "".join(typed) == "äß@é€Ä"

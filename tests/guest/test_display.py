"""Cards, monitors, modes and formats on a real kernel.

One guest serves most tests: card0 cannot display, card1 is a cirrus and card2 a virtio-gpu.
"""

import json
import re
import socket
import struct

import pytest

from guest.harness import Part, wait_until
from guest.quadrants import BLACK, BLUE, GREEN, RED, UPRIGHT, WHITE, has_corners, screen_events

CARDS = {"cirrus": "card1", "virtio": "card2"}
SIZES = {"cirrus": (1024, 768), "virtio": (1280, 800)}
CIRRUS_DRIVER = "/sys/bus/pci/drivers/cirrus"


class Bench:
    """The guest, with the means to pull cables and cards."""

    def __init__(self, guest, vnc_path):
        self.guest, self.vnc_path = guest, vnc_path
        self.cirrus_slot = guest.check(f"basename {CIRRUS_DRIVER}/0000:*")

    def start(self, options=""):
        return self.guest.start(f"quadrants --audio none {options}")

    def set_cable(self, card, plugged):
        folder = f"/sys/class/drm/{CARDS[card]}"
        self.guest.check(
            f"echo {'detect' if plugged else 'off'} >$(echo {folder}-*/status)"
            f" && echo change >{folder}/uevent"
        )

    def set_cirrus_present(self, present):
        action = "bind" if present else "unbind"
        self.guest.check(f"echo {self.cirrus_slot} >{CIRRUS_DRIVER}/{action}")

    def resize_virtio(self, width, height):
        """Resize its monitor as a viewer's window does, with VNC's SetDesktopSize."""
        with socket.socket(socket.AF_UNIX) as viewer:
            viewer.connect(str(self.vnc_path))
            no_security, shared = b"\1", b"\1"
            viewer.sendall(b"RFB 003.008\n" + no_security + shared)
            viewer.sendall(struct.pack(">BxHHBx IHHHHI", 251, width, height, 1, 0, 0, 0,
                                       width, height, 0))
            first_mode = f"cd /sys/class/drm/{CARDS['virtio']}-* && head -1 modes"
            wait_until(lambda: self.guest.check(first_mode) == f"{width}x{height}", "the new mode")

    def wait_for_picture(self, card, size=None, corners=UPRIGHT, borders=0):
        """Wait until the corners have these colours, in reading order, and return the picture."""
        size = size or SIZES[card]

        def picture():
            image = self.guest.screenshot(device=card)
            return has_corners(size, corners, borders)(image) and image

        return wait_until(picture, f"{corners} in the corners of {size} on {card}")

    def scan_out_state(self, card):
        return self.guest.check(f"cat /sys/kernel/debug/dri/{CARDS[card][-1]}/state")


@pytest.fixture
def bench(boot, tmp_path_factory):
    vnc_path = tmp_path_factory.getbasetemp() / "vnc"
    guest = boot(
        modules=["vgem"],
        displays=[
            Part(["cirrus-vga,id=cirrus"], ["cirrus"]),
            Part(["virtio-gpu-pci,id=virtio"], ["virtio_gpu"]),
        ],
        qemu_arguments=["-vnc", f"unix:{vnc_path},display=virtio"],
        # For a connector that is not there, so each monitor gets its preferred mode.
        kernel_options="video=HDMI-A-1:640x480,rotate=180",
    )
    bench = Bench(guest, vnc_path)
    yield bench
    if not guest.succeeds(f"test -e {CIRRUS_DRIVER}/{bench.cirrus_slot}"):
        bench.set_cirrus_present(True)
    for card in CARDS:
        bench.set_cable(card, True)


def test_a_card_that_cannot_display_is_passed_over(bench):
    job = bench.start("--verbose")
    bench.wait_for_picture("cirrus")
    assert "/dev/dri/card0 cannot drive a display" in job.log()


def test_the_picture_follows_the_cables(bench):
    bench.set_cable("cirrus", False)
    bench.set_cable("virtio", False)
    job = bench.start()
    job.wait_for_log("no monitor is connected")
    bench.set_cable("virtio", True)
    bench.wait_for_picture("virtio")

    bench.set_cable("cirrus", True)  # a second monitor does not take the picture away
    bench.set_cable("virtio", False)
    bench.wait_for_picture("cirrus")
    bench.set_cable("cirrus", False)
    job.wait_for_log("screen went", 2)
    bench.set_cable("cirrus", True)
    job.wait_for_log("screen came", 3)
    bench.wait_for_picture("cirrus")
    assert screen_events(job) == [
        "came: 1280x800", "went", "came: 1024x768", "went", "came: 1024x768",
    ]


def test_a_new_mode_goes_through_screen_connected(bench):
    job = bench.start("--card /dev/dri/card2")
    bench.wait_for_picture("virtio")
    for size in (376, 960), SIZES["virtio"]:
        bench.resize_virtio(*size)
        bench.wait_for_picture("virtio", size)
    assert screen_events(job) == [
        "came: 1280x800", "went", "came: 376x960", "went", "came: 1280x800",
    ]


@pytest.mark.parametrize("card", CARDS)
def test_a_still_picture_is_not_flipped_and_is_whole_after_a_switch(bench, card):
    job = bench.start(f"--card /dev/dri/{CARDS[card]}")
    bench.wait_for_picture(card)
    home = bench.guest.active_vt()
    bench.guest.press("e")
    for visit in 1, 2:
        job.wait_for_log("screen came", visit)
        framebuffers = set()
        for _ in range(8):
            job.wait_for_log("picture shown", job.log().count("picture shown") + 2)
            framebuffers.add(tuple(re.findall(r"\bfb=(\d+)", bench.scan_out_state(card))))
        assert len(framebuffers) == 1 and framebuffers != {()}
        bench.wait_for_picture(card)
        bench.guest.switch_to(home + 1)
        job.wait_for_log("screen went", visit)
        bench.guest.switch_to(home)


@pytest.mark.parametrize("name, fourcc", [("rgb565", "RG16"), ("rgb888", "RG24")])
def test_formats_with_fewer_bytes(bench, name, fourcc):
    bench.start(f"--pixel-format {name} --mode 640x480")
    bench.wait_for_picture("cirrus", (640, 480))
    assert f"format={fourcc}" in bench.scan_out_state("cirrus")


@pytest.mark.parametrize("degrees, corners, size", [
    (90, [BLUE, RED, WHITE, GREEN], "480x640"),
    (180, [WHITE, BLUE, GREEN, RED], "640x480"),
    (270, [GREEN, WHITE, RED, BLUE], "480x640"),
])
def test_rotation(bench, degrees, corners, size):
    job = bench.start(f"--rotate {degrees} --mode 640x480")
    bench.wait_for_picture("cirrus", (640, 480), corners)
    assert screen_events(job) == [f"came: {size}"]


def test_a_plane_that_cannot_scale_leaves_it_to_the_renderers(bench):
    job = bench.start("--card /dev/dri/card2 --render-size 100x100 --verbose")
    job.wait_for_log("scaling in software")
    picture = bench.wait_for_picture("virtio", borders=240)
    assert picture.getpixel((239, 0)) == picture.getpixel((1040, 0)) == BLACK


def test_a_late_card_is_waited_for_and_a_removed_one_survived(bench):
    bench.set_cirrus_present(False)
    assert bench.start("--card /dev/dri/card1").wait() == 1
    job = bench.start("--card /dev/dri/card1 --wait-display")
    for times in 1, 2:
        job.wait_for_log("waiting for the display: there is no card", times)
        bench.set_cirrus_present(True)
        job.wait_for_log("screen came", times)
        bench.wait_for_picture("cirrus")
        bench.set_cirrus_present(False)
    job.wait_for_log("screen went", 2)
    job.signal("TERM")
    assert job.wait() == 0


def test_a_busy_card_is_an_error_unless_it_is_waited_for(bench):
    holder = bench.guest.start("sh -c 'exec sleep 600 3<>/dev/dri/card1'")
    wait_until(lambda: "/dev/dri/card1" in holder.open_files(), "the card to be held")
    refused = bench.start("--card /dev/dri/card1")
    assert refused.wait() == 1 and "in use by another program" in refused.log()

    job = bench.start("--card /dev/dri/card1 --wait-display")
    job.wait_for_log("waiting for the display")
    holder.signal("KILL")
    bench.wait_for_picture("cirrus")


@pytest.mark.parametrize("options, path", [("", "atomic"), ("--no-atomic", "legacy")])
def test_the_display_can_be_switched_off_and_on(bench, options, path):
    job = bench.start(f"--verbose {options}")
    job.wait_for_log(f"{path} commits")
    bench.wait_for_picture("cirrus")
    for key, word, active in ("o", "off", 0), ("i", "on", 1):
        bench.guest.press(key)
        job.wait_for_log(f"switched {word}")
        assert f"\tactive={active}" in bench.scan_out_state("cirrus")
    bench.wait_for_picture("cirrus")
    assert screen_events(job) == ["came: 1024x768"]


@pytest.mark.parametrize("options, message", [
    ("--card /dev/dri/card0", "/dev/dri/card0, /dev/dri/card1, /dev/dri/card2"),
    ("--connector HDMI-A-1", "--connector takes VGA-1, Virtual-1"),
    ("--mode 123x45", "--mode takes 1024x768"),
    ("--connector Virtual-1 --pixel-format rgb565", "--pixel-format takes xrgb8888"),
])
def test_a_wrong_choice_names_what_exists(bench, options, message):
    status, output = bench.guest.run(f"quadrants --audio none {options}")
    assert status == 1 and message in output
    assert bench.guest.active_vt() == 1


def probe(bench, user):
    job = bench.guest.start("scanout-probe --json", user)
    assert job.wait() == 0
    return json.loads(job.log())


def test_the_probe_lists_the_machine(bench):
    report = probe(bench, "root")
    unusable, cirrus, virtio = report["displays"]
    assert "cannot drive a display" in unusable["problem"]
    assert (cirrus["driver"], virtio["driver"]) == ("cirrus", "virtio_gpu")
    output = cirrus["outputs"][0]
    assert (output["name"], output["status"]) == ("VGA-1", "connected")
    assert output["formats"] == ["xrgb8888", "rgb565", "rgb888"]
    assert [(m["width"], m["height"]) for m in output["modes"] if m["preferred"]] == [(1024, 768)]
    assert any("keyboard" in device["kinds"] for device in report["inputs"])
    assert any("Intel" in device["description"] for device in report["sounds"])
    assert report["realtime"] and report["advice"] == []

    text = bench.guest.check("scanout-probe")
    assert "VGA-1: connected" in text and "1024x768@60" in text and "Nothing is lacking" in text


def test_the_probe_tells_a_stranger_what_to_run(bench):
    advice = " ".join(probe(bench, "stranger")["advice"])
    for fix in "usermod -aG video", "usermod -aG input", "usermod -aG audio", "rtprio":
        assert fix in advice


def test_the_kernels_command_line_gives_mode_and_rotation_and_qxl_is_scaled_for(boot):
    guest = boot(displays=["qxl"], kernel_options="video=Virtual-1:800x600,rotate=90")

    def text_starts_at_bottom_left(image):
        box = image.getbbox()
        return box and box[2] < 200 and box[3] > 590

    guest.login()
    guest.wait_for_screen(text_starts_at_bottom_left, "the text console on its side")
    job = guest.start("quadrants --audio none --render-size 60x80 --verbose")
    guest.wait_for_screen(has_corners((800, 600), [GREEN, WHITE, RED, BLUE]), "the same turn")
    assert "scaling in software" in job.log()


def test_the_picture_is_turned_as_fbcon_is(guest):
    guest.check("echo 1 >/sys/class/graphics/fbcon/rotate_all")
    try:
        guest.start("quadrants --audio none")
        guest.wait_for_screen(has_corners((640, 480), [BLUE, RED, WHITE, GREEN]), "a quarter turn")
    finally:
        guest.reset()
        guest.check("echo 0 >/sys/class/graphics/fbcon/rotate_all")

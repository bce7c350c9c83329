"""Pacing, flip events, panel orientation and suspend, on vkms with its vblank and qxl with none."""

import json
import re

import pytest

from guest.harness import wait_until
from guest.quadrants import BLUE, GREEN, RED, WHITE, has_corners, screen_events

# Slow and small enough for emulation to keep up with.
TEN_HERTZ = "1 320 336 368 400 240 242 245 250"
PERIOD_MS, FRAMES = 100, 20
TRACING = "/sys/kernel/debug/tracing"
# vkms has only the first.
PANELS = {"Virtual-1": ("left_side_up", 270), "Virtual-2": ("right_side_up", 90),
          "Virtual-3": ("upside_down", 180), "Virtual-4": ("normal", 0)}
TURNED_LEFT = has_corners((640, 480), [GREEN, WHITE, RED, BLUE])


@pytest.fixture(params=["vkms", "qxl"])
def guest(boot, request):
    guest = boot(displays=[request.param], kernel="6.12",
                 kernel_options=" ".join(f"video={output}:640x480,panel_orientation={side}"
                                         for output, (side, _) in PANELS.items()))
    guest.driver = request.param
    # Or the game could learn the rotation from fbcon.
    guest.check("echo 0 >/sys/class/graphics/fbcon/rotate_all")
    return guest


def checksum(guest):
    """What vkms makes of the picture that it scans out."""
    return guest.check("cd /sys/kernel/debug/dri/0/crtc-0/crc && head -1 data").split()[1]


@pytest.mark.parametrize("options", ["", "--no-atomic", "--low-latency"])
def test_each_frame_is_one_flip_and_none_comes_early(guest, options):
    guest.check(f"cd {TRACING}; echo >trace; echo 1 >events/drm/drm_vblank_event_delivered/enable")
    job = guest.start(f"steady_load --audio none --mode '{TEN_HERTZ}' --frames {FRAMES} "
                      f"--stats /tmp/stats --verbose {options}")
    assert job.wait() == 0, job.log()
    stats = json.loads(guest.check("cat /tmp/stats"))
    assert stats["frame_ms"]["mean"] > 0.8 * PERIOD_MS
    assert stats["limited_by"]["display"] > 0
    assert job.log().count("did not report a page flip") < 3, "the events were given up on"

    vblanks = re.findall(r"file=(?!0+\b)\S+ crtc=0, seq=(\d+)", guest.check(f"cat {TRACING}/trace"))
    assert len(vblanks) == FRAMES
    assert len(set(vblanks)) == (FRAMES if guest.driver == "vkms" else 1)


@pytest.mark.parametrize("guest", ["qxl"], indirect=True)
def test_each_panel_tells_its_orientation(guest):
    set_status = "for file in /sys/class/drm/card0-Virtual-[234]/status; do echo {} >$file; done"
    guest.check(set_status.format("on"))
    report = guest.check("scanout-probe --json")
    guest.check(set_status.format("detect"))
    outputs = json.loads(report)["displays"][0]["outputs"]
    assert [(output["name"], output["rotation"]) for output in outputs] == [
        (name, degrees) for name, (_, degrees) in PANELS.items()
    ]


def start_quadrants(guest, options=""):
    job = guest.start(f"quadrants --audio none {options}")
    job.wait_for_log("picture shown")
    return job


def wait_until_turned_left(guest, expected_checksum):
    if guest.driver == "vkms":
        wait_until(lambda: checksum(guest) == expected_checksum, "the picture's checksum")
    else:
        guest.wait_for_screen(TURNED_LEFT, "the picture on its side")


def test_the_panels_orientation_is_followed_also_after_a_suspend(guest):
    sums = {}
    for degrees in (90, 270) if guest.driver == "vkms" else ():
        job = start_quadrants(guest, f"--rotate {degrees}")
        sums[degrees] = checksum(guest)
        job.signal("TERM")
        assert job.wait() == 0
    assert len(set(sums.values())) == len(sums)

    job = start_quadrants(guest)
    wait_until_turned_left(guest, sums.get(270))

    # The kernel suspends every driver and its own clock, but then waits instead of calling the
    # firmware: woken from that, QEMU 7.2 can have garbage in EFLAGS, and the kernel crashes.
    # It measures its sleep in whole seconds.
    guest.check("echo core >/sys/power/pm_test; "
                "echo 3 >/sys/module/suspend/parameters/pm_test_delay")
    # The shared folder does not survive this, so it is the last thing that this guest does.
    for pictures in 2, 3:
        guest.check("echo mem >/sys/power/state")
        job.wait_for_log("picture shown", pictures)
        wait_until_turned_left(guest, sums.get(270))
    assert screen_events(job) == ["came: 480x640", "went"] * 2 + ["came: 480x640"]
    job.signal("TERM")
    assert job.wait() == 0

"""Two outputs of one virtio-gpu as one picture: 640x480 on the first, and 800x400 on the second."""

import pytest

from guest.console import assert_console_is_back
from guest.devices import SCREEN, Device, Game
from guest.harness import Part, shows_text, wait_until
from guest.quadrants import BLACK, BLUE, GREEN, RED, UPRIGHT, WHITE, has_corners, screen_events

BOTH = "--connector Virtual-1,Virtual-2"
SIZES = (640, 480), (800, 400)
WHOLE = [has_corners(size, UPRIGHT) for size in SIZES]
# The picture is 1440x480, so red ends 80 pixels into the second output.
SPANNED = (
    has_corners(SIZES[0], [RED, RED, BLUE, BLUE]),
    lambda image: has_corners(SIZES[1], UPRIGHT)(image)
    and [image.getpixel(place) for place in ((79, 239), (80, 239), (80, 240))]
    == [RED, GREEN, WHITE],
)
MIRRORED = (
    WHOLE[0],
    lambda image: has_corners(SIZES[1], UPRIGHT, borders=134)(image)
    and image.getpixel((132, 0)) == image.getpixel((667, 0)) == BLACK,
)


def set_cable(guest, head, plugged):
    guest.check(f"cd /sys/class/drm; echo {'on' if plugged else 'off'} "
                f">card0-Virtual-{head + 1}/status && echo change >card0/uevent")


@pytest.fixture
def pair(boot):
    guest = boot(
        displays=[Part(["virtio-gpu-pci,id=pair,max_outputs=2"], ["virtio_gpu"])],
        kernel_options="video=Virtual-1:640x480@60e video=Virtual-2:800x400M@50e",
    )
    yield guest
    for head in 0, 1:
        set_cable(guest, head, True)


def wait_for_head(guest, head, condition):
    wait_until(lambda: condition(guest.screenshot(device="pair", head=head)),
               f"the right picture on output {head}")


def wait_for_both(guest, conditions):
    for head, condition in enumerate(conditions):
        wait_for_head(guest, head, condition)


@pytest.mark.parametrize("options, pictures, size, second", [
    ("--displays mirror", MIRRORED, "640x480", "640x480 at 0,0"),
    ("--displays span", SPANNED, "1440x480", "800x400 at 640,0"),
    ("--displays span --no-atomic", SPANNED, "1440x480", "800x400 at 640,0"),
], ids=["mirror", "span", "legacy"])
def test_the_pictures_survive_a_switch_and_each_cable(pair, options, pictures, size, second):
    pair.login(2)
    shell = pair.login(1)
    job = shell.start(f"quadrants --audio none {BOTH} {options}")
    wait_for_both(pair, pictures)
    assert f"Virtual-2 shows {second}, 50 Hz" in job.log()

    pair.switch_to(2)
    wait_for_both(pair, [shows_text] * 2)
    pair.switch_to(1)
    wait_for_both(pair, pictures)

    for connects, gone, left in (3, 0, 1), (5, 1, 0):
        set_cable(pair, gone, False)
        job.wait_for_log("screen came", connects)
        wait_for_head(pair, left, WHOLE[left])
        assert pair.check("grep -c '\tactive=1' /sys/kernel/debug/dri/0/state") == "1"
        set_cable(pair, gone, True)
        job.wait_for_log("screen came", connects + 1)
        wait_for_both(pair, pictures)
    assert screen_events(job)[::2] == [
        f"came: {each}" for each in (size, size, "800x400", size, "640x480", size)
    ]
    job.signal("TERM")
    assert job.wait() == 0
    assert_console_is_back(shell)


def test_a_modeline_drives_a_tube_beside_a_panel(pair):
    modeline = "13.028 640 668 730 832 240 242 245 261 -hsync -vsync"
    job = pair.start(f"quadrants --audio none {BOTH} --mode '{modeline},auto'")
    wait_for_head(pair, 0, has_corners((640, 240), UPRIGHT))
    wait_for_head(pair, 1, MIRRORED[1])
    assert "60 13028 640 668 730 832 240 242 245 261" in pair.check(
        "cat /sys/kernel/debug/dri/0/state")
    assert screen_events(job) == ["came: 320x240"]


def test_each_touch_screen_follows_its_own_panel(pair):
    screens = [Device(pair, SCREEN.replace("name:Screen", f"name:{name}"))
               for name in ("Left", "Right")]
    game = Game(pair, f"{BOTH} --mode auto --displays span --touch-devices left,right")
    game.expect("devices")
    for screen, place in zip(screens, ("320 240", "1040 200")):
        screen.send("ABS_MT_TRACKING_ID=1 ABS_MT_POSITION_X=500 ABS_MT_POSITION_Y=500 ;")
        game.expect(f"down {place}")

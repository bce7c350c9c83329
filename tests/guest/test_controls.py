"""A cabinet's and a handheld's controls, and a barcode scanner, on a real kernel."""

from guest.devices import Device, Game

GUN = "name:Gun BTN_LEFT BTN_RIGHT ABS_X..ABS_Y:0:1023"
ENCODER = (
    "name:Encoder BTN_TRIGGER..BTN_DEAD BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY8 "
    "ABS_X..ABS_RX:-1:1 ABS_HAT0X..ABS_HAT1Y:-1:1"
)


def uptime(guest):
    return float(guest.check("cat /proc/uptime").split()[0])


def test_every_control_of_a_cabinet_reaches_the_game(guest):
    frame = Device(guest, "name:Frame BTN_0..BTN_9 BTN_A BTN_STYLUS ABS_X..ABS_Y:0:1")
    one, two, encoder = (Device(guest, each) for each in (GUN, GUN, ENCODER))
    knob = Device(guest, "name:Knob REL_DIAL")
    game = Game(guest)
    game.expect("[Frame: 0] [Gun: 2] [Gun: 2] [Encoder: 8] [Knob: 2]")

    one.send("ABS_X=256 ABS_Y=256 ;")
    two.send("ABS_X=768 ABS_Y=768 ; BTN_LEFT=1 ;")
    game.expect("mouse 0 down at 960 600")
    one.send("BTN_LEFT=1 ;")
    game.expect("mouse 0 down at 320 200")
    knob.send("REL_DIAL=-2 ;")
    game.expect("wheel 0 -2")
    frame.send("BTN_A=1 ;")
    game.expect("-1: raw button 0 down")
    encoder.send("BTN_TRIGGER_HAPPY8=1 ; ABS_HAT1X=-1 ; ABS_Z=1 ;")
    game.expect("0: raw button 23 down", "0: raw hat 1 8", "0: axis 2 1.00")

    pressed = uptime(guest)
    encoder.send("BTN_BASE3=1 BTN_BASE4=1 ;")  # the guessed Select and Start
    assert game.job.wait() == 0
    assert uptime(guest) - pressed >= 3


def test_a_handheld_has_start_select_spare_buttons_and_its_motor(guest):
    motor = Device(guest, "name:pwm-vibrator id:19 FF_RUMBLE")
    extra = Device(guest, "name:adc-keys id:19:1:1:100 BTN_TRIGGER_HAPPY1 BTN_TRIGGER_HAPPY2")
    buttons = Device(guest, "name:gpio-keys id:19:1:1:100 BTN_SOUTH BTN_EAST BTN_DPAD_UP "
                            "BTN_TRIGGER_HAPPY1..BTN_TRIGGER_HAPPY6")
    game = Game(guest)
    game.expect("devices")
    guest.switch_to(2)
    guest.switch_to(1)
    game.expect("devices")
    extra.send("BTN_TRIGGER_HAPPY1=1 ;")
    game.expect("0: Pad Paddle 1 down")
    buttons.send("BTN_EAST=1 ;")
    motor.job.wait_for_log("heavy 65535 light 32767 for 20000 ms\nplay 0")
    buttons.send("BTN_TRIGGER_HAPPY1=1 ; BTN_TRIGGER_HAPPY6=1 ; BTN_TRIGGER_HAPPY6=0 ;")
    assert game.job.wait() == 0


def chord(modifier, *keys):
    taps = "".join(f"KEY_{key}=1 ; KEY_{key}=0 ; " for key in keys)
    return f"KEY_{modifier}=1 ; {taps}KEY_{modifier}=0 ; "


def test_a_scanner_types_what_it_would_type_on_the_console(guest):
    strokes = [chord("LEFTALT", "KP0", "KP6", "KP5"), chord("LEFTALT", "KP2", "KP3", "KP3"),
               chord("LEFTALT", "KP8", "KP3", "KP6", "KP4"), chord("RIGHTALT", "KP4", "KP1", "KP9"),
               chord("LEFTSHIFT", "Z", "ENTER")]
    scanner = Device(guest, "name:Scanner KEY_ESC..KEY_COMPOSE")
    reader = guest.start("sh -c 'exec </dev/tty6; kbd_mode -u -C /dev/tty6; echo ready; head -n 1'")
    reader.wait_for_log("ready")
    guest.switch_to(6)
    scanner.send("".join(strokes))
    assert reader.wait() == 0
    guest.switch_to(1)
    on_console = reader.log().split()[-1]
    assert on_console == "Aé€ЙZ"

    game = Game(guest)
    game.expect("devices")
    lines = []
    for stroke in strokes:  # one at a time, or the node's small queue could overflow
        scanner.send(stroke)
        lines += game.expect("text ")
    assert "".join(line[len("text "):] for line in lines if line.startswith("text ")) == on_console

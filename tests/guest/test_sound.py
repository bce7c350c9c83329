"""Sound on a real kernel: an emulated HDA card, and a USB one that comes and goes."""

import json
import re
import subprocess
import time

import pytest

from guest.harness import wait_until

RATE = 48000
SCHED_FIFO = "1"
POLICY_FIELD = 41
HDA_DRIVER = "/sys/bus/pci/drivers/snd_hda_intel"
CARD_COMES_AFTER_THE_FIRST_TRY = """
    #define _GNU_SOURCE
    #include <dlfcn.h>
    #include <stdio.h>
    int snd_pcm_open_lconf(void *pcm, const char *name, int stream, int mode, void *config) {
        int (*open)(void *, const char *, int, int, void *) = dlsym(RTLD_NEXT, __func__);
        int result = open(pcm, name, stream, mode, config);
        rename("/dev/snd/late", "/dev/snd/controlC0");
        return result;
    }
"""


def wait_for_sound(guest, job, judge, what):
    """Wait for a tenth of a second of the left channel that satisfies `judge`."""
    mark = guest.sound_position()

    def is_heard():
        left = guest.sound_since(mark)[::2]
        return len(left) > RATE // 10 and judge(left[-RATE // 10:])

    job.wait_until(is_heard, what)


def wait_for_tone(guest, job):
    def is_tone(samples):
        cycles = sum(before < 0 <= now for before, now in zip(samples, samples[1:]))
        return 99 <= cycles <= 101 and max(samples) > 1000

    wait_for_sound(guest, job, is_tone, "a 1 kHz tone")


def sound_files(job):
    return [path for path in job.open_files() if path.startswith("/dev/snd/")]


def is_realtime(job):
    return job.threads()["sc-mixer"][POLICY_FIELD] == SCHED_FIFO


def sound_threads_switches(guest, job):
    statuses = f"$(grep -lE '^Name:.sc-(mixer|audio)' /proc/{job.pid}/task/*/status)"
    return guest.check(f"grep ctxt_switches {statuses}")


def test_riftwing_is_heard_and_mixed_at_realtime_priority(each_guest):
    job = each_guest.login().start("riftwing --demo --render-size 80x60 --stats /tmp/stats")
    wait_for_sound(each_guest, job, lambda samples: max(samples) > 500, "Riftwing's sound")
    assert is_realtime(job)
    job.signal("TERM")
    job.wait()
    stats = json.loads(each_guest.read("/tmp/stats"))
    assert stats["mixer_realtime"] and stats["audio"]["rate"] == RATE


def test_an_ordinary_user_gets_realtime_priority_by_the_printed_fix(guest):
    guest.install("prlimit")
    shell = guest.login(user="gamer")
    job = shell.start("sound_tone")
    wait_for_tone(guest, job)
    assert not is_realtime(job)
    (limit,) = re.findall(r'"\$USER - rtprio (\d+)" \| sudo tee /etc/security/limits', job.log())
    job.signal("TERM")
    job.wait()

    # The guest has no PAM, so this does to the shell what that line does at a login. The second
    # pair is a user whose hard limit alone allows it.
    shell.enter("echo $$ >/tmp/shell")
    shell_pid = wait_until(lambda: guest.run("cat /tmp/shell 2>/dev/null")[1], "the shell's pid")
    for limits in (f"{limit}:{limit}", "0:5"):
        guest.check(f"prlimit --pid {shell_pid} --rtprio={limits}")
        job = shell.start("sound_tone")
        job.wait_until(lambda: sound_files(job), "the card to be opened")
        assert is_realtime(job) and "real-time" not in job.log()
        job.signal("TERM")
        job.wait()


def test_the_card_is_free_while_away(guest):
    job = guest.login().start("sound_tone --audio hw:0 --verbose")
    wait_for_tone(guest, job)
    assert "hw:0: S16_LE, 48000 Hz, 2 channels, period 160, buffer 480 (10.0 ms)" in job.log()
    guest.switch_to(2)
    job.wait_until(lambda: not sound_files(job), "the card to be closed")

    def sleeps_while_another_has_the_card():
        switches = sound_threads_switches(guest, job)
        other = guest.start("sound_tone hold hw:0")
        other.wait_for_log("holding")
        other.signal("KILL")
        other.wait()
        return sound_threads_switches(guest, job) == switches

    assert any(sleeps_while_another_has_the_card() for _ in range(3))  # it may still be closing
    guest.switch_to(1)
    wait_for_tone(guest, job)


def test_a_busy_card_is_picked_up_and_then_silence_lets_the_threads_sleep(guest):
    other = guest.start("sound_tone hold hw:0")
    other.wait_for_log("holding")
    job = guest.login().start("sound_tone")
    job.wait_for_log("is busy")
    other.signal("KILL")
    wait_for_tone(guest, job)
    assert job.log().count("is busy") == 1 and "ALSA lib" not in job.log()

    def are_asleep():
        before = sound_threads_switches(guest, job)
        time.sleep(0.7)
        return sound_threads_switches(guest, job) == before

    guest.press("spc")
    job.wait_until(are_asleep, "the sound threads to sleep")
    guest.press("spc")
    wait_for_tone(guest, job)


@pytest.mark.parametrize("user, option, milliseconds", [
    ("gamer", "", 32), ("root", "--audio-latency 48", 48)])
def test_the_first_buffer_of_a_card_with_no_dmix(guest, user, option, milliseconds):
    job = guest.login(user=user).start(f"sound_tone --audio hw:0 --verbose {option}")
    job.wait_for_log("sound plays on")
    assert re.search(r"sound plays on .* \((\S+) ms\)", job.log())[1] == f"{milliseconds}.0"


def test_the_card_is_opened_after_the_modeset_and_after_power_on(guest):
    job = guest.login().start("sound_tone --verbose")
    wait_for_tone(guest, job)
    assert job.log().index("connected to") < job.log().index("sound plays on")
    opens = job.log().count("sound plays on")
    guest.press("p")
    job.wait_for_log("sound plays on", opens + 1)
    wait_for_tone(guest, job)


def test_a_user_outside_the_audio_group_is_told_so(guest):
    guest.check("chgrp root /dev/snd/*")
    job = guest.login(user="gamer").start("sound_tone")
    job.wait_for_log("usermod -aG audio")


def load_module(guest, module):
    """Load it with all that it needs, which is much quicker than booting another guest."""
    loaded = guest.check("ls /sys/module").split()
    for name, data in guest.kernel.modules([module]).items():
        if name.replace("-", "_") not in loaded:
            (guest.share / f"{name}.ko").write_bytes(data)
            guest.check(f"insmod /share/{name}.ko")


@pytest.fixture
def cardless_guest(guest):
    load_module(guest, "snd_usb_audio")
    address = guest.check(f"cd {HDA_DRIVER}; echo 0000:*")
    guest.check(f"echo {address} >{HDA_DRIVER}/unbind")
    yield guest
    # A card that a failed test has left would take the HDA card's number.
    for device in guest.qmp("qom-list", path="/machine/peripheral"):
        if device["type"] == "child<usb-audio>":
            guest.qmp("device_del", id=device["name"])
    guest.reset()
    wait_until(lambda: not guest.succeeds("test -e /sys/class/sound/card0"), "no card to be left")
    guest.check(f"echo {address} >{HDA_DRIVER}/bind")
    wait_until(lambda: guest.succeeds("test -e /dev/snd/pcmC0D0p"), "the HDA card to come back")


def test_sound_starts_with_no_card_and_follows_a_usb_one(cardless_guest):
    guest = cardless_guest
    job = guest.login().start("sound_tone")
    job.wait_for_log("no sound card")
    for times in (1, 2):
        guest.qmp("device_add", driver="usb-audio", id=f"speaker{times}", audiodev="sound")
        job.wait_for_log("sound plays on", times)
        wait_for_tone(guest, job)
        other = guest.start("sound_tone hold default")  # which only dmix allows
        other.wait_for_log("holding")
        other.signal("KILL")
        other.wait()
        guest.qmp("device_del", id=f"speaker{times}")
        job.wait_for_log("is gone", times)
    assert "ALSA lib" not in job.log()


def test_a_card_that_comes_in_the_middle_of_the_search_is_shared_too(guest, tmp_path):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "late.so"],
                   input=CARD_COMES_AFTER_THE_FIRST_TRY, text=True, check=True)
    guest.install_files({"/tmp/late.so": tmp_path / "late.so"})
    guest.check("mv /dev/snd/controlC0 /dev/snd/late")
    job = guest.login().start("LD_PRELOAD=/tmp/late.so sound_tone --audio-latency 160")
    wait_for_tone(guest, job)
    guest.start("sound_tone hold default").wait_for_log("holding")


@pytest.fixture
def second_card(guest):
    """Card 1 stands for a TV, and card 0 for the headphones."""
    load_module(guest, "snd_usb_audio")
    guest.qmp("device_add", driver="usb-audio", id="tv", audiodev="sound")
    wait_until(lambda: guest.succeeds("test -e /dev/snd/pcmC1D0p"), "the second card")
    yield guest
    guest.qmp("device_del", id="tv")
    wait_until(lambda: not guest.succeeds("test -e /dev/snd/pcmC1D0p"), "it to go")


def test_sound_goes_where_the_picture_does_unless_alsa_is_configured(second_card):
    guest = second_card
    guest.check("hdmi_sound eld hw:1 0")
    assert guest.check("hdmi_sound choose HDMI-A-1") == "default"  # a monitor with no speakers
    guest.check("hdmi_sound eld hw:1 1")
    for connector in ("HDMI-A-1", "DP-2"):
        assert guest.check(f"hdmi_sound choose {connector}") == "sysdefault:CARD=1 hdmi"
    assert guest.check("hdmi_sound choose DSI-1") == "default"
    assert guest.check("ALSA_CARD=0 hdmi_sound choose HDMI-A-1") == "default"
    guest.write("/tmp/.asoundrc", "defaults.pcm.card 0\n")
    assert guest.check("HOME=/tmp hdmi_sound choose HDMI-A-1") == "default"
    guest.write("/tmp/.asoundrc", "pcm.!default { type hw; card 7 }\n")
    assert guest.check("HOME=/tmp hdmi_sound choose HDMI-A-1") == "sysdefault:CARD=1 hdmi"


def test_a_tv_goes_on_getting_silence(second_card):
    guest = second_card
    guest.check("hdmi_sound eld hw:1 1")
    job = guest.login().start("sound_tone --audio hw:1 --audio-latency 160")
    wait_for_tone(guest, job)
    guest.press("spc")
    wait_for_sound(guest, job, lambda samples: not any(samples), "silence")
    mark = guest.sound_position()
    job.wait_until(lambda: len(guest.sound_since(mark)) > 2 * 2 * RATE, "two seconds of it")
    assert "RUNNING" in guest.check("cat /proc/asound/card1/pcm0p/sub0/status")

"""The self-test on bochs. tests/boards/ runs it on vkms and on the ARM guests."""

import subprocess

import pytest

from guest.selftest import COUNTED_TIME, assert_certified, report_of, start_selftest

LATE_FLIPS = """
    #define _GNU_SOURCE
    #include <dlfcn.h>
    #include <unistd.h>
    int drmModeAtomicCommit(int fd, void *changes, unsigned flags, void *user) {
        static int count;
        int (*commit)(int, void *, unsigned, void *) = dlsym(RTLD_NEXT, "drmModeAtomicCommit");
        if (++count % 8 == 0)
            usleep(35000);
        return commit(fd, changes, flags, user);
    }
"""


@pytest.fixture
def guest(boot):
    return boot(displays=["bochs"], **COUNTED_TIME)


def shows_colour_bars(image):
    bars = {(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)}
    return bars <= {colour for count, colour in image.getcolors(1 << 24) if count > 1000}


def test_it_passes_for_an_ordinary_user_and_tells_nothing_personal(guest):
    guest.check("hostname kitchen-cabinet")
    mark = guest.sound_position()
    job = start_selftest(guest, user="gamer")
    guest.wait_for_screen(shows_colour_bars, "the test card")
    assert_certified(report_of(guest, job))
    assert max(guest.sound_since(mark)) > 1000
    report = guest.read("/tmp/report").decode()
    names = guest.check("cat /sys/class/input/input*/name").splitlines()
    assert not [word for word in ["kitchen-cabinet", "gamer", *names] if word in report]
    guest.wait_for_vt(1)
    guest.wait_for_text_screen()


def test_missed_flips_fail_it_and_a_missing_sound_card_is_a_note(guest, tmp_path):
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "late.so"],
                   input=LATE_FLIPS, text=True, check=True)
    guest.install_files({"/tmp/late.so": tmp_path / "late.so"})
    job = start_selftest(guest, variables="LD_PRELOAD=/tmp/late.so", options="--audio hw:7")
    checks = report_of(guest, job, status=1)
    assert [name for name, check in checks.items() if check["result"] == "fail"] == ["flips"]
    assert checks["flips"]["missed"] > checks["flips"]["refreshes"] / 20
    assert checks["sound"]["result"] == "note"

"""The example unit, unchanged, under a real systemd as the guest's first process."""

import re
from pathlib import Path

import pytest

from guest.harness import Guest, wait_until
from guest.harness.waiting import PATIENCE

UNIT = Path(__file__).resolve().parents[2] / "tools/packaging/riftwing.service"
UNITS = "/etc/systemd/system"
ARCADE_UID = 999
SCHED_FIFO = 1


class SystemdGuest(Guest):
    def hand_over_to_systemd(self):
        """The first process becomes systemd, and a child of it goes on taking our commands."""
        programs = [path for name in ("systemd", "systemd-executor")
                    if (path := Path("/lib/systemd", name)).exists()]
        self.install_files({str(path): path for path in programs})
        self.install("systemctl")
        self.check(f"mkdir -p {UNITS}; echo ID=test >/etc/os-release")
        for target in ("sysinit", "basic", "multi-user"):
            self.write(f"{UNITS}/{target}.target", "[Unit]\nDefaultDependencies=no\n")
        self._shell.sendall(b"exec 3<&0; sh -c 'echo relayed; exec sh' <&3 & "
                            b"exec /lib/systemd/systemd --unit=multi-user.target "
                            b"</dev/null >/dev/null 2>&1 3<&-\n")
        self._read_until(b"relayed", PATIENCE)


def main_pid(guest):
    status, text = guest.run("systemctl show -p MainPID -p SubState riftwing")
    is_running = status == 0 and "SubState=running" in text
    return int(re.search(r"MainPID=(\d+)", text)[1]) if is_running else None


def wait_for_new_game(guest, old_pid=None):
    pid = wait_until(lambda: (pid := main_pid(guest)) != old_pid and pid, "the game to start",
                     explain=lambda: guest.run("systemctl status riftwing; dmesg | tail -30")[1])
    guest.wait_for_screen(lambda image: image.getcolors(256) is None, "a colourful picture")
    assert guest.active_vt() == 7
    return pid


@pytest.fixture(scope="module")
def arcade():
    with SystemdGuest() as guest:
        guest.check(f"echo arcade:x:{ARCADE_UID}:{ARCADE_UID}::/:/bin/false >>/etc/passwd;"
                    f"echo arcade:x:{ARCADE_UID}: >>/etc/group;"
                    f"mkdir -p {UNITS}/multi-user.target.wants {UNITS}/riftwing.service.d;"
                    f"ln -s ../riftwing.service {UNITS}/multi-user.target.wants/")
        guest.write(f"{UNITS}/riftwing.service", UNIT.read_text())
        guest.write(f"{UNITS}/riftwing.service.d/slow-machine.conf",
                    "[Service]\nEnvironment=SCANOUT_MODE=640x480 SCANOUT_RENDER_SIZE=160x120\n")
        guest.hand_over_to_systemd()
        yield guest


def test_it_starts_at_boot_unprivileged_and_with_a_real_time_mixer(arcade):
    pid = wait_for_new_game(arcade)
    assert arcade.check(f"stat -c %u /proc/{pid}") == str(ARCADE_UID)

    def mixer_policy():
        return arcade.run(f"grep -h '(sc-mixer)' /proc/{pid}/task/*/stat | cut -d' ' -f41")[1]

    wait_until(lambda: mixer_policy() == str(SCHED_FIFO), "a real-time mixer")


def test_it_feeds_the_watchdog(arcade):
    pid = wait_for_new_game(arcade)
    pings = set()

    def count_pings():
        pings.add(arcade.check("systemctl show -p WatchdogTimestampMonotonic riftwing"))
        return len(pings)

    wait_until(lambda: count_pings() >= 3, "two more pings")
    assert main_pid(arcade) == pid


@pytest.mark.parametrize("signal", ["KILL", "STOP"])
def test_it_comes_back(arcade, signal):
    """A stopped game feeds no watchdog, so systemd ends it."""
    pid = wait_for_new_game(arcade)
    arcade.check(f"kill -{signal} {pid}")
    wait_for_new_game(arcade, pid)


def test_stopping_it_leaves_a_console_that_switches(arcade):
    wait_for_new_game(arcade)
    arcade.check("systemctl stop riftwing")
    arcade.switch_to(2)

"""Runs scanout-probe --selftest in a guest."""

import json

# The guest's clock follows its instructions and not the host's, so a busy host misses no flip.
# Linux 6.1 cannot start a second processor that way.
COUNTED_TIME = {"qemu_arguments": ["-icount", "shift=3,sleep=off"], "kernel_options": "maxcpus=1"}


def start_selftest(guest, user="root", variables="", options=""):
    return guest.login(user=user).start(
        f"{variables} sh -c 'exec scanout-probe --selftest --json {options} >/tmp/report'")


def report_of(guest, job, status=0):
    """Wait for its end, and return the report's checks."""
    guest.check(f"while ! test -s {job.folder}/status; do sleep 1; done", timeout=600)
    text = guest.read("/tmp/report").decode()
    assert job.wait() == status, text + job.log()
    report = json.loads(text)
    assert report["version"] == 1 and report["passed"] == (status == 0)
    return report["checks"]


def assert_certified(checks):
    """A slow emulator earns notes. Everything must have been measured, though."""
    assert all(check["summary"] != "not run" for check in checks.values()), checks
    assert checks["switch"]["result"] == checks["pictures"]["result"] == "pass"
    assert checks["flips"]["refreshes"] > 100 and checks["latency"]["median_ms"] > 0
    assert abs(checks["flips"]["refresh_hz"] / checks["display"]["refresh_hz"] - 1) < 0.1
    assert checks["sound"]["buffer_ms"] > 0 and checks["speed"]["sprites"] > 0
    assert 0 < checks["render_size"]["width"] <= checks["display"]["width"]

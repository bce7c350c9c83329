"""From input to scan-out on vkms, which has a real vblank. Run with -s to see the figures."""

import json

from guest.selftest import COUNTED_TIME

FRAMES = 1200
# 60 Hz, and so small that drawing adds little to the program's 2 ms, even on an emulated processor.
SMALL_MODE = "1.2 128 136 144 160 120 121 123 125"


def measure(guest, options):
    job = guest.start(f"steady_load --audio none --mode '{SMALL_MODE}' --frames {FRAMES} "
                      f"--stats /tmp/stats {options}")
    # Asking whether it has ended would take the only processor from it, for milliseconds each time.
    guest.check(f"sleep {FRAMES // 60 + 1}")
    assert job.wait() == 0, job.log()
    stats = json.loads(guest.check("cat /tmp/stats"))
    print(options or "by default", {key: stats[key] for key in (
        "latency_ms", "record_ms", "draw_ms", "frames_missed", "limited_by")})
    return stats


def test_low_latency_starts_frames_late_and_misses_few(boot):
    guest = boot(displays=["vkms"], **COUNTED_TIME)
    assert measure(guest, "")["latency_ms"]["median"] > 30
    for options in "", "--no-atomic --renderers 0", "--hold 100":
        stats = measure(guest, f"--low-latency {options}")
        assert stats["latency_ms"]["median"] < 8
        assert stats["frames_missed"] < 0.005 * FRAMES
        assert stats["limited_by"]["display"] > 0.99 * FRAMES
        assert stats["frames_with_one_tick"] > 0.99 * FRAMES

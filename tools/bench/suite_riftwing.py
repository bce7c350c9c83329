"""Riftwing: 1080p split screen, the swarm, and memory over a long match."""

import re
import subprocess
import time
from pathlib import Path

from harness import Bench, Command

LONG_MATCH_FRAMES = 30 * 60 * 60


def riftwing(*arguments: object) -> Command:
    return Command("riftwing", ["--headless", "--stats", "/dev/stdout", *arguments])


def frame_times(bench: Bench) -> None:
    full_hd = ["--demo", "--seed", 1, "--mode", "1920x1080", "--skip", 200, "--frames", 400]
    runs = bench.interleave({
        "1080p split screen": riftwing(*full_hd, "--players", 2),
        "1080p swarm of 1,000": riftwing(*full_hd, "--ships", 1000),
    })
    for name, results in runs.items():
        median, p95 = min((each["frame_ms"]["median"], each["frame_ms"]["p95"]) for each in results)
        bench.note(f"{name}, median ms a frame", median, f"95% within {p95:.1f}")


def swarm_scaling(bench: Bench) -> None:
    unseen = ["--demo", "--seed", 1, "--mode", "64x48", "--renderers", 0, "--skip", 600, "--still"]
    ticks = bench.best(
        {str(ships): riftwing(*unseen, "--frames", 1, "--ships", ships) for ships in (1000, 10000)},
        key="step_ms")
    bench.at_most("simulation time for ten times the ships", ticks["10000"] / ticks["1000"], 12,
                  f"{ticks['1000']:.2f} and {ticks['10000']:.2f} ms a tick")


def long_match(bench: Bench) -> None:
    """The picture is small so that this takes minutes; it changes only the scan-out buffers."""
    peaks = []
    with subprocess.Popen([str(bench.build / "riftwing"), "--headless", "--demo", "--seed=1",
                           "--mode=64x36", f"--frames={LONG_MATCH_FRAMES}"]) as game:
        while game.poll() is None:
            status = Path(f"/proc/{game.pid}/status").read_text()
            peaks += [int(kib) / 1024 for kib in re.findall(r"VmHWM:\s*(\d+)", status)]
            time.sleep(0.5)
    if game.returncode != 0:
        raise subprocess.CalledProcessError(game.returncode, game.args)
    bench.at_most("30-minute bot match, peak MiB", peaks[-1], 48)
    bench.at_most("growth in its second half, MiB", peaks[-1] - peaks[len(peaks) // 2], 1)


def run(bench: Bench) -> None:
    frame_times(bench)
    swarm_scaling(bench)
    long_match(bench)

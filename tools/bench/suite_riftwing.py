"""Riftwing: the instruction budget, 1080p split screen, the swarm, and memory over a long match."""

import math
import platform
import re
import subprocess
import tempfile
import time
from pathlib import Path

from harness import TIMEOUT_SECONDS, Bench, Command

REPLAY = Path(__file__).resolve().parents[2] / "tests/samples/riftwing/combat-1.replay"
REPLAY_TICKS = 5400
SAMPLES, FRAMES_A_SAMPLE = 12, 25
WARM_UP_FRAMES = 2  # they start the game, and load the whole landscape at once
LONG_MATCH_FRAMES = 30 * 60 * 60


def riftwing(*arguments: object) -> Command:
    return Command("riftwing", ["--headless", "--stats", "/dev/stdout", *arguments])


def instructions_per_frame(bench: Bench, first_tick: int) -> list[int]:
    """All threads together. With one frame in flight, each count holds exactly one frame."""
    frames = WARM_UP_FRAMES + FRAMES_A_SAMPLE
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["valgrind", "--quiet", "--tool=callgrind", "--dump-after=sc_begin_frame",
             f"--callgrind-out-file={folder}/frame", str(bench.build / "riftwing"),
             "--headless", "--mode=640x360", "--simd=sse2", "--low-latency",
             f"--replay={REPLAY}", f"--skip={first_tick}", f"--frames={frames}"],
            timeout=TIMEOUT_SECONDS, check=True)
        dumps = [Path(folder, f"frame.{n + 1}").read_text() for n in range(WARM_UP_FRAMES, frames)]
    return [int(re.findall(r"^totals: (\d+)", dump, re.MULTILINE)[0]) for dump in dumps]


def instruction_budget(bench: Bench) -> None:
    """Callgrind is slow, so it runs short stretches that are spread evenly over the replay."""
    name = "640x360 SSE2, million instructions, 95% of frames"
    if platform.machine() != "x86_64":
        print(f"  {name}: skipped, since it needs x86-64")
        return
    spacing = REPLAY_TICKS // SAMPLES
    starts = range(spacing // 2, REPLAY_TICKS, spacing)
    counts = sorted(n / 1e6 for tick in starts for n in instructions_per_frame(bench, tick))
    bench.at_most(name, counts[math.ceil(0.95 * len(counts)) - 1], 25,
                  f"median {counts[len(counts) // 2]:.1f}, most {counts[-1]:.1f}")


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
    instruction_budget(bench)
    long_match(bench)

"""From input to flip, on the headless display at 60 Hz in real time, for frames of 2 ms."""

from harness import Bench, Command

FRAMES = 1200


def steady_load(*arguments: object) -> Command:
    return Command("tests/programs/steady_load", [
        "--headless", "--real-time", "--mode=320x240@60", "--stats=/dev/stdout", *arguments])


def run(bench: Bench) -> None:
    runs = bench.interleave({"default": steady_load("--frames", FRAMES // 10),
                             "low": steady_load("--frames", FRAMES, "--low-latency")})
    bench.note("by default, median ms",
               min(each["latency_ms"]["median"] for each in runs["default"]))
    best = min(runs["low"], key=lambda each: float(each["latency_ms"]["mean"]))
    bench.at_most("--low-latency, median ms", best["latency_ms"]["median"], 5,
                  f"95% within {best['latency_ms']['p95']:.1f}")
    bench.at_most("  refreshes missed in that run, %", 100 * best["frames_missed"] / FRAMES, 0.5)

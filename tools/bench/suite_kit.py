"""The kit's costs follow what is in view, and not how much there is."""

from harness import Bench, Command


def measure_map(bench: Bench) -> None:
    options = ["--headless", "--mode", "1280x720", "--renderers", 0]
    runs = bench.interleave({"map": Command("bench/map", options)})["map"]
    small, huge = (min(run[size] for run in runs) for size in ("small", "huge"))
    bench.at_most("a view of 4,096x4,096 cells, over 128x128", huge / small, 1.1,
                  f"ms at 720p on one thread: {huge:.2f}, {small:.2f}")


def run(bench: Bench) -> None:
    measure_map(bench)

"""The kit's costs follow what is in view, and not how much there is."""

from harness import Bench, Command


def measure_map(bench: Bench) -> None:
    options = ["--headless", "--mode", "1280x720", "--renderers", 0]
    runs = bench.interleave({"map": Command("bench/map", options)})["map"]
    small, huge = (min(run[size] for run in runs) for size in ("small", "huge"))
    bench.at_most("a view of 4,096x4,096 cells, over 128x128", huge / small, 1.1,
                  f"ms at 720p on one thread: {huge:.2f}, {small:.2f}")


def measure_list(bench: Bench) -> None:
    options = ["--headless", "--mode", "1280x720", "--renderers", 0]
    runs = bench.interleave({"list": Command("bench/list", options)})["list"]
    few, many = (min(run[size] for run in runs) for size in ("few", "many"))
    bench.at_most("a list of 10,000 rows, over 1,000", many / few, 1.1,
                  f"ms at 720p on one thread: {many:.2f}, {few:.2f}")


def measure_level(bench: Bench) -> None:
    runs = bench.interleave({"level": Command("bench/level", ["--headless"])})["level"]
    for query in ("ray", "sweep"):
        few, many = (min(run[f"{query}_{size}"] for run in runs) for size in ("few", "many"))
        bench.at_most(f"a {query} among 200,000 triangles, over 20,000", many / few, 2,
                      f"microseconds: {many:.2f}, {few:.2f}")


def run(bench: Bench) -> None:
    measure_level(bench)
    measure_map(bench)
    measure_list(bench)

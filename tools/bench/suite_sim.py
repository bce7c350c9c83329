"""Jobs beside oneTBB, and how Goo scales with threads, blobs and crowding."""

from statistics import mean
from typing import Any, Mapping

from harness import Bench, Command
from suite_render import peer

FEW, MANY = 2048, 20480
RELAXED, CLENCHED, SPREAD = range(3)


def on_threads(threads: int) -> list[object]:
    """The caller helps, so it counts as one."""
    return ["--headless", "--renderers", threads - 1, "--workers", 0]


def goo(blobs: int, *more: object, threads: int = 1, skip: int = 1, time: int = 60) -> Command:
    arguments = ["--mode", "1920x1080", "--blobs", blobs, "--skip", skip, "--time", time, *more]
    return Command("bench/goo", [*on_threads(threads), *arguments])


def mean_of_best_ticks(runs: list[dict[str, Any]]) -> float:
    return float(mean(min(tick) for tick in zip(*(run["ms"] for run in runs))))


def tick_times(bench: Bench, commands: Mapping[str, Command]) -> dict[str, float]:
    return {name: mean_of_best_ticks(runs) for name, runs in bench.interleave(commands).items()}


def listed(ms: Mapping[str, float]) -> str:
    return "ms: " + ", ".join(f"{name} {time:.2f}" for name, time in ms.items())


def compare_with_tbb(bench: Bench) -> None:
    runs = bench.interleave(
        {"scanout": Command("bench/tasks", on_threads(2)), "tbb": Command("bench/tbb")}
    )
    for kind in ("task", "chunk"):
        ours, theirs = (min(run[f"{kind}_ns"] for run in runs[name]) for name in ("scanout", "tbb"))
        detail = f"ns: scanout {ours:.1f}, oneTBB {theirs:.1f}"
        bench.at_most(f"an empty {kind}, over oneTBB's", ours / theirs, 1, detail)


def measure_sweep(bench: Bench) -> None:
    runs = bench.interleave({"sweep": Command("bench/sweep")})["sweep"]
    ms = {form: min(run[form] for run in runs) for form in runs[0]}
    bench.at_most("10,000 spheres, worst form over scattered", max(ms.values()) / ms["scattered"],
                  2, listed(ms))


def measure_scaling(bench: Bench) -> None:
    ms = tick_times(bench, {
        "few": goo(FEW),
        "many": goo(MANY),
        "two": goo(MANY, threads=2),
    })
    bench.at_least("Goo's tick, one thread over two", ms["many"] / ms["two"], 1.7,
                   f"ms at {MANY} blobs: {ms['many']:.2f}, {ms['two']:.2f}")
    bench.at_most("Goo's tick, ten times the blobs", ms["many"] / ms["few"], 12,
                  f"ms: {ms['few']:.2f}, {ms['many']:.2f}")


def measure_crowding(bench: Bench) -> None:
    stances = {"clenched": CLENCHED, "relaxed": RELAXED, "spread": SPREAD}
    ms = tick_times(bench, {
        name: goo(MANY, "--stance", stance, skip=90, time=10) for name, stance in stances.items()
    })
    bench.at_most("Goo's tick, clenched over loose",
                  ms["clenched"] / min(ms["relaxed"], ms["spread"]), 2,
                  listed(ms))


def measure_frames(bench: Bench) -> None:
    runs = bench.interleave({
        "goo": goo(FEW, "--draw", skip=4, time=360),
        "llvmpipe": peer("llvmpipe", "tunnel-nearest"),
        "crowd": goo(16384, "--draw", threads=2, skip=4, time=120),
    })
    ours = mean_of_best_ticks(runs["goo"])
    theirs = min(run["best_ms"] for run in runs["llvmpipe"])
    bench.at_most("Goo's 1080p frame, over llvmpipe's tunnel", ours / theirs, 0.25,
                  f"ms on one thread: {ours:.2f}, {theirs:.2f}")
    # These frames overlap, so only a whole run says how long one takes.
    bench.note("Goo at 16,384 blobs on two, frames a second",
               1000 / min(mean(run["ms"]) for run in runs["crowd"]), "aim 60")


def run(bench: Bench) -> None:
    compare_with_tbb(bench)
    measure_sweep(bench)
    measure_scaling(bench)
    measure_crowding(bench)
    measure_frames(bench)

"""The renderer beside pixman, SDL2, llvmpipe and Cairo, at 1920x1080."""

import os
from pathlib import Path
from typing import NamedTuple

from harness import Bench, Command

SECONDS = 0.6
FLAT_PEERS = ("pixman", "sdl", "llvmpipe")

# The mean difference of two pictures, out of 255. SDL rounds the size and place of a turned
# sprite to whole pixels, so its picture is only roughly the same.
SAME_PICTURE = 1.0
ROUGHLY_SAME_PICTURE = 12.0


class Scene(NamedTuple):
    name: str
    peers: tuple[str, ...]
    target: float
    aim: float


SCENES = (
    Scene("sprites", FLAT_PEERS, 4, 5),
    Scene("rotated-nearest", FLAT_PEERS, 3.5, 5),
    Scene("rotated-bilinear", FLAT_PEERS, 4, 6),
    Scene("tunnel-nearest", ("llvmpipe",), 8.5, 10),
    Scene("tunnel-bilinear", ("llvmpipe",), 8.5, 10),
    Scene("small-nearest", ("llvmpipe",), 4, 7),
    Scene("small-bilinear", ("llvmpipe",), 4, 7),
    Scene("lit", ("llvmpipe",), 3, 5),
    Scene("crowd", ("llvmpipe",), 4, 7),
    Scene("cards", ("cairo",), 6, 10),
    Scene("blobs", ("cairo",), 8, 12),
    Scene("charts", ("cairo",), 9, 13),
)


def scanout(scene: str, *more: object, renderers: int = 0) -> Command:
    """With no renderers, one thread does everything."""
    arguments = ["--scene", scene, "--renderers", renderers, "--seconds", 2 * SECONDS, "--json"]
    return Command("scanout-bench", [*arguments, *more])


def peer(name: str, scene: str, *more: object) -> Command:
    return Command(f"bench/{name}", [scene, SECONDS, *more])


def mean_difference(first: Path, second: Path) -> float:
    ours, theirs = (path.read_bytes()[-1920 * 1080 * 3:] for path in (first, second))
    return sum(abs(a - b) for a, b in zip(ours, theirs)) / len(ours)


def compare_with_peers(bench: Bench, scene: Scene) -> None:
    pictures = {name: bench.build / "bench" / f"{name}.ppm" for name in ("scanout", *scene.peers)}
    commands = {name: peer(name, scene.name, pictures[name]) for name in scene.peers}
    commands["scanout"] = scanout(scene.name, "--screenshot", pictures["scanout"])
    times = bench.best(commands)
    ratio = min(times[name] for name in scene.peers) / times["scanout"]
    listed = ", ".join(f"{name} {times[name]:.2f}" for name in pictures)
    detail = f"aim {scene.aim:g}; ms: {listed}"
    bench.at_least(f"{scene.name}, times the best peer", ratio, scene.target, detail)
    for name in scene.peers:
        is_rough = name == "sdl" and scene.name.startswith("rotated")
        bench.at_most(
            f"  picture's mean difference from {name}",
            mean_difference(pictures["scanout"], pictures[name]),
            ROUGHLY_SAME_PICTURE if is_rough else SAME_PICTURE,
        )


def compare_thread_counts(bench: Bench, scene: str) -> None:
    results = bench.interleave({"one": scanout(scene), "two": scanout(scene, renderers=2)})
    one, two = (max(run["frames_per_second"] for run in results[name]) for name in ("one", "two"))
    detail = f"frames a second: {one:.0f}, {two:.0f}"
    bench.at_least(f"{scene}, two renderers over one core", two / one, 1.7, detail)


def compare_loads(bench: Bench, scene: str) -> None:
    results = bench.interleave({"one": scanout(scene), "ten": scanout(scene, "--load", 10)})
    for what, key in (("time", "best_ms"), ("memory", "peak_kib")):
        one, ten = (min(run[key] for run in results[name]) for name in ("one", "ten"))
        detail = f"{key}: {one:g}, {ten:g}"
        bench.at_most(f"{scene}, {what} for ten times the load", ten / one, 11, detail)


def compare_edges(bench: Bench, scene: str) -> None:
    times = bench.best({"plain": scanout(scene), "smooth": scanout(scene, "--antialias")})
    detail = f"ms: {times['plain']:.2f}, {times['smooth']:.2f}"
    ratio = times["smooth"] / times["plain"]
    bench.at_most(f"{scene}, time with anti-aliased edges", ratio, 1.33, detail)


def compare_still_panel(bench: Bench) -> None:
    times = bench.best({name: scanout(name) for name in ("panel", "panel-clock")})
    whole, clock = times["panel"], times["panel-clock"]
    bench.at_least("a panel whose clock alone changes, over all", whole / clock, 5,
                   f"aim 10; ms: {clock:.2f}, {whole:.2f}")


def run(bench: Bench) -> None:
    for scene in SCENES:
        compare_with_peers(bench, scene)
    compare_still_panel(bench)
    for scene in SCENES if len(os.sched_getaffinity(0)) > 1 else ():
        if not scene.name.startswith("small"):
            compare_thread_counts(bench, scene.name)
    for name in ("tunnel-nearest", "tunnel-bilinear", "small-bilinear", "lit", "crowd"):
        compare_edges(bench, name)
    for name in ("sprites", "tunnel-nearest", "small-nearest", "charts"):
        compare_loads(bench, name)

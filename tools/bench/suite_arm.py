"""Modelled Cortex-A55 cycles of one thread, beside pixman and llvmpipe; see arm_model.py."""

import hashlib
from pathlib import Path

from arm_model import RIFTWING, Workload, measure, scene_workload, sysroot
from harness import Bench

# The scene, its peer, the target and the aim.
SCENES = (
    ("sprites", "pixman", 3.5, 5),
    ("rotated-nearest", "pixman", 5, 7),
    ("rotated-bilinear", "pixman", 6, 9),
    ("small-bilinear", "llvmpipe", 6, 7),
)


def peer_cycles(bench: Bench, peer: str, scene: str) -> float:
    """A peer is slow to count and has no noise, so its figure is kept until its inputs change."""
    here = Path(__file__).parent
    inputs = [*sorted(here.glob("peers/*.[ch]")), here / "scenes.c", here / "arm_model.py"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs))
    digest.update(str(sysroot().stat().st_mtime_ns).encode())
    kept = bench.build / "arm/bench" / f"{peer}-{scene}-{digest.hexdigest()[:16]}.cycles"
    if not kept.exists():
        cost = measure(bench.build, Workload(f"bench/{peer}", [scene], (1, 2)))
        kept.write_text(str(cost.cycles))
    return float(kept.read_text())


def run(bench: Bench) -> None:
    for scene, peer, target, aim in SCENES:
        ours = measure(bench.build, scene_workload(scene)).cycles
        theirs = peer_cycles(bench, peer, scene)
        detail = (f"aim {aim:g}; million modelled cycles: "
                  f"{peer} {theirs / 1e6:.1f}, scanout {ours / 1e6:.1f}")
        bench.at_least(f"{scene}, times {peer}", theirs / ours, target, detail)
    cost = measure(bench.build, RIFTWING)
    bench.at_most("Riftwing at 640x480, million modelled cycles", cost.cycles / 1e6, 25,
                  f"aim 18; {cost.instructions / 1e6:.1f} million instructions")

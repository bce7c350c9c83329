#!/usr/bin/env python3
"""What one frame of an AArch64 program costs on a small in-order core, function by function.

The program runs under qemu-aarch64 for few frames and for many, and the difference is taken.
Instructions are counted. Cycles are modelled: llvm-mca's Cortex-A55 runs each hot block as a loop,
with no cache misses and no mispredicted branches, so a board will be slower.

    make bench-arm-programs
    tools/bench/arm_model.py sprites                     # a scene of scanout-bench, or riftwing
    tools/bench/arm_model.py --code flat_draw sprites    # with the hot code of those functions
    tools/bench/arm_model.py --frames 20 40 goo --headless --renderers 0 --workers 0
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple, Sequence

TOOLS = Path(__file__).resolve().parents[1]
LLVM_VERSION = 19  # another version has another model
MODELLED_SHARE = 0.995  # of the instructions; the rest are taken to cost the same on average
ITERATIONS = 20
HEX_DIGITS = 8  # of one instruction


class Workload(NamedTuple):
    """A program under build/arm. It is run with `--frames N` after its arguments."""

    program: str
    arguments: Sequence[str]
    frames: Sequence[int]  # few and many


class Block(NamedTuple):
    function: str
    code: str  # in hex

    @property
    def length(self) -> int:
        return len(self.code) // HEX_DIGITS


class BlockCost(NamedTuple):
    function: str
    listing: str
    runs: float
    cycles: float  # of all its runs


class Cost(NamedTuple):
    """Of one frame."""

    instructions: float
    blocks: list[BlockCost]

    @property
    def cycles(self) -> float:
        return sum(block.cycles for block in self.blocks)


RIFTWING = Workload("riftwing", ["--demo", "--seed=3", "--skip=600", "--headless", "--renderers=0",
                                 "--workers=0", "--mode=640x480", "--quality=low"], (20, 40))


def scene_workload(scene: str) -> Workload:
    return Workload("scanout-bench", [f"--scene={scene}", "--renderers=0", "--seconds=600"], (2, 3))


def tool_output(*command: object, text: str = "") -> str:
    """What it says on the side is shown only if it fails: llvm-mca warns of every return."""
    result = subprocess.run([str(word) for word in command], input=text, text=True,
                            capture_output=True)
    if result.returncode != 0:
        print(result.stderr, file=sys.stderr)
    result.check_returncode()
    return result.stdout


def sysroot() -> Path:
    return Path(tool_output(TOOLS / "make-sysroot.sh", "--peers", "aarch64-linux-gnu").strip())


def count_blocks(build: Path, workload: Workload, frames: int) -> Counter[Block]:
    with tempfile.TemporaryDirectory() as folder:
        plugin, listed = Path(folder, "count_blocks.so"), Path(folder, "blocks")
        tool_output("cc", "-O2", "-shared", "-fPIC", TOOLS / "bench/arm/count_blocks.c",
                    "-o", plugin)
        # llvmpipe must work on one thread, and compile its shaders in both runs alike.
        settings = {"BLOCKS": str(listed), "LP_NUM_THREADS": "0", "MESA_SHADER_CACHE_DISABLE": "1"}
        subprocess.run(
            ["qemu-aarch64", "-cpu", "cortex-a53", "-L", str(sysroot()), "-plugin", str(plugin),
             str(build / "arm" / workload.program), *workload.arguments, "--frames", str(frames)],
            env={**os.environ, **settings}, stdout=subprocess.DEVNULL, check=True)
        counts: Counter[Block] = Counter()
        for line in listed.read_text().splitlines():
            count, function, code = line.split()
            counts[Block(function, code)] += int(count)
    return counts


def disassemble(blocks: Sequence[Block]) -> list[str]:
    code = re.sub("(..)", r"0x\1 ", "".join(block.code for block in blocks))
    listing = tool_output(f"llvm-mc-{LLVM_VERSION}", "--disassemble", "-triple=aarch64", text=code)
    lines = (line for line in listing.splitlines() if line.strip() != ".text")
    return ["\n".join(next(lines) for _ in range(block.length)) for block in blocks]


def modelled_cycles(listings: Sequence[str]) -> list[float]:
    source = "".join(f"# LLVM-MCA-BEGIN\n{listing}\n# LLVM-MCA-END\n" for listing in listings)
    source = re.sub(r"(?m)^\s*(bl|blr|svc)\s.*", "b #0", source)  # it charges a call 100 cycles
    report = tool_output(f"llvm-mca-{LLVM_VERSION}", "-mtriple=aarch64", "-mcpu=cortex-a55",
                         f"-iterations={ITERATIONS}", "-all-views=false", "-summary-view",
                         text=source)
    return [int(total) / ITERATIONS for total in re.findall(r"Total Cycles: +(\d+)", report)]


def measure(build: Path, workload: Workload) -> Cost:
    few, many = workload.frames
    counts = count_blocks(build, workload, many) - count_blocks(build, workload, few)
    weights = Counter({block: count * block.length for block, count in counts.items()})
    instructions, modelled, hot = weights.total(), 0, []
    for block, weight in weights.most_common():
        if modelled >= MODELLED_SHARE * instructions:
            break
        hot.append(block)
        modelled += weight
    listings = disassemble(hot)
    costs = []
    for block, listing, cycles in zip(hot, listings, modelled_cycles(listings), strict=True):
        runs = counts[block] / (many - few)
        costs.append(
            BlockCost(block.function, listing, runs, runs * cycles * instructions / modelled))
    return Cost(instructions / (many - few), sorted(costs, key=lambda cost: -cost.cycles))


def print_profile(cost: Cost, listed_function: str) -> None:
    least = cost.cycles / 200
    functions: Counter[str] = Counter()
    for block in cost.blocks:
        functions[block.function] += round(block.cycles)
        if listed_function and block.function.startswith(listed_function) and block.cycles > least:
            print(f"{block.cycles / cost.cycles:.1%} in {block.function}: {block.runs:.0f} runs of "
                  f"{block.cycles / block.runs:.1f} modelled cycles\n{block.listing}\n")
    for function, cycles in functions.most_common():
        if cycles > least:
            print(f"{cycles / cost.cycles:6.1%} {cycles / 1e6:7.2f} M  {function}")
    print(f"a frame: {cost.instructions / 1e6:.2f} M instructions, "
          f"{cost.cycles / 1e6:.2f} M modelled cycles")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--code", metavar="FUNCTION", default="", help="list its hot blocks too")
    parser.add_argument("--frames", type=int, nargs=2, metavar=("FEW", "MANY"),
                        help="take the name as that of a program under build/arm")
    parser.add_argument("name", help="a scene, riftwing, or a program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the program")
    options = parser.parse_args()
    if options.frames:
        workload = Workload(options.name, options.arguments, options.frames)
    else:
        workload = RIFTWING if options.name == "riftwing" else scene_workload(options.name)
        workload = workload._replace(arguments=[*workload.arguments, *options.arguments])
    print_profile(measure(options.build, workload), options.code)


if __name__ == "__main__":
    main()

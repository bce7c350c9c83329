#!/usr/bin/env python3
"""Check that includes point one way. The layers are read from the table in docs/architecture.md."""

from __future__ import annotations

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)', re.M)
LAYER_ROW = re.compile(r"^\| (\d+) \| (.*?) \|", re.M)
KERNEL_HEADERS = re.compile(
    r"(sys|linux|alsa|libevdev|drm|libdrm|netinet)/|(unistd|fcntl|poll|dirent|dlfcn|sched|signal"
    r"|termios|glob|xf86drm\w*|libseat)\.h"
)
PUBLIC = PurePath("engine/include")
KIT = PurePath("engine/kit")
# Declarations alone, which let every layer fill the one error type.
SHARED_WITH_KERNEL_IF = "scanout/error.h"


def read_layers(root: Path) -> dict[str, int]:
    rows = LAYER_ROW.findall((root / "docs/architecture.md").read_text())
    return {name: int(layer) for layer, cell in rows for name in re.findall(r"`(\w+)/`", cell)}


def judge_system_include(source: PurePath, header: str) -> str | None:
    top = source.parts[0]
    if top == "engine" and KERNEL_HEADERS.match(header):
        return "only kernel_if talks to the kernel"
    if top == "kernel_if" and header.startswith("scanout/") and header != SHARED_WITH_KERNEL_IF:
        return f"of the public headers, kernel_if may use only {SHARED_WITH_KERNEL_IF}"
    return None


def judge_own_include(source: PurePath, header: PurePath, layers: dict[str, int]) -> str | None:
    top, header_top = source.parts[0], header.parts[0]
    if top == "game":
        is_outside = header_top in ("engine", "kernel_if") or "engine" in header.parts
        return "a game may use the public headers only" if is_outside else None
    if header_top not in ("engine", "kernel_if") or ".." in header.parts:
        return "name a header by its path from the top, in engine/ or kernel_if/"
    if source.is_relative_to(PUBLIC):
        return "a public header may use other public headers only"
    if source.is_relative_to(KIT):
        return None if header.is_relative_to(KIT) else "the kit may use the public headers only"
    if header_top == "kernel_if":
        return None
    if top == "kernel_if":
        return "kernel_if lies below the engine"
    own, other = source.parts[1], header.parts[1]
    if own != other and layers.get(other, 0) >= layers.get(own, 0):
        return f"engine/{other} is not in a layer below engine/{own}"
    return None


def complaints(root: Path) -> Iterator[str]:
    layers = read_layers(root)
    folders = {path.name for path in (root / "engine").iterdir() if any(path.rglob("*.[ch]"))}
    for name in sorted((folders - {PUBLIC.name}) ^ set(layers)):
        yield f"engine/{name} must be both a folder and in the table of docs/architecture.md"

    uses: dict[PurePath, set[PurePath]] = defaultdict(set)
    for top in ("kernel_if", "engine", "game"):
        for path in sorted((root / top).rglob("*.[ch]")):
            source = path.relative_to(root)
            for bracket, header in INCLUDE.findall(path.read_text()):
                is_own = bracket == '"' or header.startswith(("engine/", "kernel_if/"))
                verdict = (judge_own_include(source, PurePath(header), layers) if is_own
                           else judge_system_include(source, header))
                if verdict:
                    yield f"{source} includes {header}, but {verdict}"
                if is_own and top != "game" and PurePath(header).parent != source.parent:
                    uses[source.parent].add(PurePath(header).parent)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as cycle:
        yield "these folders include each other: " + " <- ".join(map(str, cycle.args[1]))


def main() -> int:
    found = list(complaints(Path(sys.argv[1] if len(sys.argv) > 1 else ".")))
    print("\n".join(found) or "Includes point one way.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Check that today's public headers keep all that a release's promised, on every architecture.

libclang reads both sets of headers. Every function, type, field, enum value and macro of the
release must be unchanged. A struct may gain fields only where its reserved words were, and keeps
its size and alignment. Each released function keeps the symbol version of its release.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from clang.cindex import (
    Cursor, CursorKind, Diagnostic, Index, StorageClass, TranslationUnit, TypeKind,
)

TARGETS = ["x86_64-linux-gnu", "aarch64-linux-gnu", "arm-linux-gnueabihf"]
MACROS_THAT_CHANGE = {"SC_VERSION", "SC_VERSION_NUMBER"}
RESERVED = "reserved"


@dataclass
class Interface:
    facts: dict[str, str] = field(default_factory=dict)
    # For each struct, the bytes that each of its fields takes.
    layouts: dict[str, dict[str, range]] = field(default_factory=dict)
    symbols: set[str] = field(default_factory=set)

    def add_struct(self, struct: Cursor) -> None:
        name, kind = struct.type.spelling, struct.type
        self.facts[name] = f"{kind.get_size()} bytes, aligned to {kind.get_align()}"
        self.layouts[name] = {}
        for member in kind.get_fields():
            start = member.get_field_offsetof() // 8
            self.layouts[name][member.spelling] = range(start, start + member.type.get_size())
            if member.spelling != RESERVED:
                spelling = member.type.get_canonical().spelling
                self.facts[f"{name}.{member.spelling}"] = f"{spelling} at byte {start}"

    def add(self, item: Cursor) -> None:
        name = item.spelling
        if item.kind == CursorKind.FUNCTION_DECL:
            self.facts[f"{name}()"] = item.type.get_canonical().spelling
            if item.storage_class != StorageClass.STATIC:
                self.symbols.add(name)
        elif item.kind == CursorKind.TYPEDEF_DECL:
            meaning = item.underlying_typedef_type.get_canonical()
            size = f" of {meaning.get_size()} bytes" if meaning.kind == TypeKind.ENUM else ""
            self.facts[f"typedef {name}"] = meaning.spelling + size
        elif item.kind == CursorKind.ENUM_DECL:
            self.facts |= {value.spelling: str(value.enum_value) for value in item.get_children()}
        elif item.kind == CursorKind.STRUCT_DECL and item.is_definition():
            self.add_struct(item)
        elif item.kind == CursorKind.MACRO_DEFINITION and name.startswith("SC_"):
            if name not in MACROS_THAT_CHANGE:
                self.facts[name] = " ".join(token.spelling for token in item.get_tokens())


def read_headers(folder: Path, target: str) -> Interface:
    compiler_headers = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    unit = Index.create().parse(
        str(folder / "scanout/scanout.h"),
        ["-xc", "-std=c11", "-ffreestanding", f"--target={target}", f"-I{folder}",
         f"-isystem{compiler_headers}/include"],
        options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    for problem in unit.diagnostics:
        if problem.severity >= Diagnostic.Error:
            sys.exit(f"cannot read the headers in {folder}: {problem}")
    interface = Interface()
    for item in unit.cursor.get_children():
        if item.location.file and Path(item.location.file.name).is_relative_to(folder):
            interface.add(item)
    return interface


def breaks(released: Interface, today: Interface) -> Iterator[str]:
    for name, fact in released.facts.items():
        if today.facts.get(name) != fact:
            yield f"{name} was {fact}, and is {today.facts.get(name, 'gone')}"
    for name in released.symbols - today.symbols:
        yield f"{name} is no longer in the library"
    for struct, old in released.layouts.items():
        room = old.get(RESERVED, range(0))
        for member, taken in today.layouts.get(struct, {}).items():
            is_new = member not in old or member == RESERVED
            if is_new and not (room.start <= taken.start and taken.stop <= room.stop):
                yield (f"{struct}.{member} lies outside the reserved words, "
                       "where a released program leaves no zeros")


def symbol_breaks(version: str, symbols: set[str], script: str) -> Iterator[str]:
    """The version script must name them all, in the release's node or in an earlier one."""
    node = "SCANOUT_" + version.rsplit(".", 1)[0]
    up_to_node = re.match(rf".*?^{re.escape(node)} {{.*?}}", script, re.S | re.M)
    listed = set(re.findall(r"(\w+);", up_to_node[0] if up_to_node else ""))
    for name in sorted(symbols - listed):
        yield f"{name} must keep the symbol version {node}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--symbols", type=Path, required=True, help="the linker's version script")
    parser.add_argument("headers", type=Path, help="today's include folder")
    parser.add_argument("releases", nargs="+", metavar="VERSION=FOLDER")
    options = parser.parse_args()

    is_broken = False
    for version, folder in (release.split("=", 1) for release in options.releases):
        for target in TARGETS:
            released = read_headers(Path(folder), target)
            found = [*breaks(released, read_headers(options.headers, target)),
                     *symbol_breaks(version, released.symbols, options.symbols.read_text())]
            verdict = "".join(f"\n  {line}" for line in found) or " kept"
            print(f"{version} on {target}, {len(released.facts)} facts:{verdict}")
            is_broken |= bool(found)
    return 1 if is_broken else 0


if __name__ == "__main__":
    sys.exit(main())

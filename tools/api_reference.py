#!/usr/bin/env python3
"""Write the API reference to standard output. `make docs` stores it, and a test compares.

It lists every public call and type with its comment, in the order of the headers, and fails if a
call has no comment. A comment covers the declarations that follow it, up to the next blank line.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "engine/include/scanout"
READING_ORDER = (
    "base error engine display draw texture text scene math input keys actions sound assets".split()
)
COMMENT = re.compile(r"/\*(.*?)\*/\n", re.S)
SECTION = re.compile(r"/\* -{2,} (.*?) -{2,} \*/", re.S)
CALL = re.compile(r"^(?:SC_API|SC_INLINE) ([^;{]*?\))(?:\s*SC_PRINTF\(\d+\))?\s*[;{]", re.M)
TYPE = re.compile(r"^(?:typedef [^;{(]*?|\} )(sc_\w+)[;(]", re.M)
DEFINITION = re.compile(r"^(?:typedef )?(?:struct|enum) [\w ]*{.*?}[\w ]*;", re.M | re.S)
INTRODUCTION = """# API reference

`make docs` writes this page from the headers. `#include <scanout/scanout.h>` brings in all of
them.
"""


def prose(comment: str) -> str:
    """Turn a comment into Markdown. Indented lines are code in both."""
    lines = [re.sub(r"^ \*( |$)", "", line) for line in comment.strip().split("\n")]
    return "\n".join(
        line if line.startswith("    ") else re.sub(r"([*<])(?=\w)", r"\\\1", line)
        for line in lines
    )


def without_reserved(definition: str) -> str:
    return re.sub(r" *SC_RESERVED\(.*\n", "", definition)


def describe_calls(header: Path, body: str, complaints: list[str]) -> Iterator[str]:
    is_explained = False
    for paragraph in re.split(r"\n\n(?! )", body):
        if section := SECTION.fullmatch(paragraph.strip()):
            title, _, remark = " ".join(prose(section[1]).split()).partition(". ")
            yield f"### {title}"
            if remark:
                yield remark
            is_explained = True
            continue
        pieces = re.split(r"^(?=/\*)", paragraph, flags=re.M)
        for piece in pieces:
            calls = [" ".join(call.split()) + ";" for call in CALL.findall(piece)]
            types = [without_reserved(text) for text in DEFINITION.findall(piece)]
            comment = COMMENT.match(piece)
            if not calls and not types:
                continue
            if calls and not comment and not is_explained and "/*" not in piece:
                complaints.append(f"{header.name}: {calls[0]} has no comment; say what it does")
            yield "```h\n" + "\n".join(types + calls) + "\n```"
            if comment:
                yield prose(comment[1])


def describe_header(header: Path, complaints: list[str]) -> Iterator[str]:
    text = header.read_text()
    opening = COMMENT.match(text)
    if not opening:
        sys.exit(f"{header.name} does not begin with a comment; say what it is for")
    yield f"## {header.name}"
    yield prose(opening[1])
    types = ", ".join(f"`{name}`" for name in dict.fromkeys(TYPE.findall(text)))
    yield f"[The header](../engine/include/scanout/{header.name})" + (f": {types}" if types else "")
    yield from describe_calls(header, text[opening.end():], complaints)


def place_in_reading_order(header: Path) -> tuple[int, str]:
    known = header.stem in READING_ORDER
    return READING_ORDER.index(header.stem) if known else len(READING_ORDER), header.stem


def main() -> None:
    headers = sorted(set(INCLUDE.glob("*.h")) - {INCLUDE / "scanout.h"}, key=place_in_reading_order)
    contents = " | ".join(f"[{header.stem}](#{header.stem}h)" for header in headers)
    complaints: list[str] = []
    parts = [part for header in headers for part in describe_header(header, complaints)]
    if complaints:
        sys.exit("\n".join(complaints))
    print("\n\n".join([INTRODUCTION.strip(), contents, *parts]))


if __name__ == "__main__":
    main()

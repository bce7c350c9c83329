#!/usr/bin/env python3
"""Write the API reference to standard output. `make docs` stores it, and a test compares.

It lists every public call, type and constant with its comment, in the order of the headers. A
comment covers the declarations that follow it, up to the next comment or blank line. It fails if
a call has no comment, or if a header holds something that it cannot read.
"""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

INCLUDE = Path(__file__).resolve().parent.parent / "engine/include/scanout"
TOPICS = {
    "The engine": "base error engine display",
    "2D": "draw texture shapes text sheet map ui",
    "3D": "scene model level",
    "Input": "input keys actions",
    "Sound": "sound",
    "Files": "assets image data store",
    "Numbers": "math fixed random",
    "Simulation": "match jobs changes states collision grid",
}
INTRODUCTION = """# API reference

Every call, type and constant. `#include <scanout/scanout.h>` brings in all of them, and `make docs`
writes this page from the headers. The structs' `reserved` words are left out: leave them zero."""
WIDTH = 100
MOST_NAMES_IN_A_TITLE = 4

# What can stand at the left margin of a header. The first that matches wins.
ITEM = re.compile(
    r"""(?P<blank>\n)
      | /\*\ -{2,}\ (?P<section>.*?)\s-{2,}\s+\*/\n
      | /\*(?P<comment>.*?)\*/\n
      | (?P<plumbing>\#(?!define\ SC_(?!(?:API|INLINE|PRINTF|RESERVED)\b))[^\n]*\n)
      | (?P<macro>\#define\ (?:\\\n|[^\n])*)\n
      | SC_API\ (?P<call>[^;]*?\))(?:\s*SC_PRINTF\(\d+\))?;\n
      | SC_INLINE\ (?P<inline>[^{]*\))\ \{.*?\n\}\n
      | (?P<type>(?:typedef|struct|enum)\ (?:[^{;]*\{\n.*?\n\}|[^{;]*\{[^\n]*\})?[^;]*;[^\n]*)\n""",
    re.S | re.X,
)


@dataclass
class Entry:
    comment: str = ""
    declarations: list[str] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)


def prose(comment: str) -> str:
    """Turn a comment into Markdown. Indented lines are code in both."""
    lines = [re.sub(r"^ \*( |$)", "", line) for line in comment.strip().split("\n")]
    return "\n".join(
        line if line.startswith("    ") else re.sub(r"([*<])(?=\w)", r"\\\1", line)
        for line in lines
    )


def prototype(call: str) -> str:
    """Break it between parameters, but not between a callback's, and line those up."""
    start, parameters = " ".join(call.split()).split("(", 1)
    unbreakable = re.sub(r"(?<!,) | (?=[^()]*\)[^;])", "\0", f"{start}({parameters};")
    indent = " " * (len(start) + 1)
    lines = textwrap.wrap(unbreakable, WIDTH, subsequent_indent=indent, break_long_words=False)
    return "\n".join(lines).replace("\0", " ")


def without_workings(declaration: str) -> str:
    """Leave out reserved words, and the body of a macro that takes arguments."""
    if macro := re.match(r"#define \w+\(.*?\)", declaration):
        return macro[0]
    return re.sub(r"\n*\n *SC_RESERVED\(.*", "", declaration)


def names_in(declaration: str) -> list[str]:
    code = re.sub(r"/\*.*?\*/", "", declaration, flags=re.S)
    if code.startswith("enum {"):
        return re.findall(r"[{,]\s*(SC_\w+)", code)
    if "{" in code or code.startswith("#"):
        return re.findall(r"\b(?:sc|SC)_\w+", code)[:1]
    return re.findall(r"(\w+)[(;]", code)[:1]


def describe_entry(entry: Entry) -> Iterator[str]:
    names = list(dict.fromkeys(name for text in entry.declarations for name in names_in(text)))
    if len(names) > MOST_NAMES_IN_A_TITLE:
        yield f"#### {names[0]} and others"
    elif names:
        yield "#### " + ", ".join(names)
    if entry.declarations:
        yield "```h\n" + "\n".join(entry.declarations) + "\n```"
    if entry.comment:
        yield prose(entry.comment)


def describe_section(comment: str) -> Iterator[str]:
    title, _, remark = " ".join(prose(comment).split()).partition(". ")
    yield f"### {title}"
    if remark:
        yield remark


def items_of(header: Path) -> Iterator[tuple[str, str]]:
    text, position = header.read_text() + "\n", 0
    while position < len(text):
        item = ITEM.match(text, position)
        if not item or not item.lastgroup:
            line = text.count("\n", 0, position) + 1
            sys.exit(f"{header.name}:{line}: cannot read this; teach {Path(__file__).name} to")
        yield item.lastgroup, item[item.lastgroup]
        position = item.end()


def describe_header(header: Path) -> Iterator[str]:
    items = items_of(header)
    kind, opening = next(items)
    if kind != "comment":
        sys.exit(f"{header.name} does not begin with a comment; say what it is for")
    yield f"## [{header.name}](../engine/include/scanout/{header.name})"
    yield prose(opening)

    entry, is_in_section = Entry(), False
    for kind, text in items:
        if kind in ("blank", "section", "comment"):
            if entry.calls and not entry.comment and not is_in_section:
                sys.exit(f"{header.name}: {entry.calls[0]} has no comment; say what it does")
            yield from describe_entry(entry)
            entry = Entry(text if kind == "comment" else "")
        if kind == "section":
            yield from describe_section(text)
            is_in_section = True
        elif kind == "plumbing":
            entry.comment = ""
        elif kind in ("call", "inline"):
            entry.calls += names_in(text)
            entry.declarations.append(prototype(text))
        elif kind in ("macro", "type"):
            entry.declarations.append(without_workings(text))


def headers_by_topic() -> dict[str, list[Path]]:
    """A header that TOPICS does not name goes last."""
    rest = {header.stem: header for header in sorted(INCLUDE.glob("*.h"))}
    del rest["scanout"]
    topics = {
        topic: [rest.pop(name) for name in names.split() if name in rest]
        for topic, names in TOPICS.items()
    }
    return {**topics, "Others": list(rest.values())} if rest else topics


def contents(topics: dict[str, list[Path]]) -> str:
    rows = ["| Topic | Headers |", "|---|---|"]
    for topic, headers in topics.items():
        links = ", ".join(f"[{header.name}](#{header.stem}h)" for header in headers)
        rows.append(f"| {topic} | {links} |")
    return "\n".join(rows)


def main() -> None:
    topics = headers_by_topic()
    headers = [header for group in topics.values() for header in group]
    parts = [part for header in headers for part in describe_header(header)]
    print("\n\n".join([INTRODUCTION, contents(topics), *parts]))


if __name__ == "__main__":
    main()

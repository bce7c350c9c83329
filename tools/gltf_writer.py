"""Builds glTF 2.0 files, for the project's own models and for its tests."""

from __future__ import annotations

import base64
import json
import struct
from collections.abc import Sequence
from typing import Any

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Gltf:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.binary = b""

    def add(self, kind: str, **item: Any) -> int:
        """Adds an item to one of the lists, and gives its index."""
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, content: bytes, **more: Any) -> int:
        offset = len(self.binary)
        self.binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(content), **more)

    def accessor(self, elements: Sequence[Any], code: str = "f", **more: Any) -> int:
        """An element is a number or a sequence of them. `code` is their type, as struct has it."""
        rows = [row if isinstance(row, Sequence) else [row] for row in elements]
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        content = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(content)))
        if len(columns) in (1, 3):  # times and positions must state their range
            more = {"min": [min(c) for c in columns], "max": [max(c) for c in columns], **more}
        return self.add("accessors", bufferView=self.view(content), componentType=COMPONENTS[code],
                        count=len(rows), type=TYPES[len(columns)], **more)

    def text(self) -> bytes:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        buffers = [{"byteLength": len(self.binary), "uri": uri}]
        return json.dumps({"buffers": buffers, **self.json}, indent=1).encode()

    def glb(self) -> bytes:
        whole = {"buffers": [{"byteLength": len(self.binary)}], **self.json}
        text = json.dumps(whole, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = b"".join(struct.pack("<I4s", len(content), kind) + content
                          for kind, content in ((b"JSON", text), (b"BIN", self.binary)))
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

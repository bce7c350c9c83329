#!/usr/bin/env python3
"""Writes the courtyard example's level: make_courtyard.py game/examples/courtyard/level.glb"""

from __future__ import annotations

import io
import math
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from gltf_writer import Gltf

Vector = tuple[float, ...]
Corner = tuple[Vector, Vector, Vector]  # its position, normal and colour
Place = Callable[[Vector], Vector]

HALF = 9.0  # from the middle to each arcade
BAY, BAYS, DEPTH, EAVES = 3.0, 6, 2.2, 3.9
TEXELS = 128
WHITE = (1.0, 1.0, 1.0)

faces: dict[str, list[Corner]] = defaultdict(list)
lamps: list[Vector] = []


def blocks(color: Vector, rows: int, columns: int, joint: float, bulge: float) -> bytes:
    """Courses of stones or tiles, each of its own shade, as a PNG that repeats."""
    rng = random.Random(rows)
    shades = [(rng.uniform(0.88, 1.08), rng.uniform(-0.04, 0.04)) for _ in range(rows * columns)]
    picture = Image.new("RGB", (TEXELS, TEXELS))
    for y in range(TEXELS):
        for x in range(TEXELS):
            row, down = divmod(y * rows / TEXELS, 1)
            column, across = divmod(x * columns / TEXELS + (0 if bulge else row % 2 / 2), 1)
            shade, warmth = shades[int(row) * columns + int(column) % columns]
            edge = min(min(across, 1 - across) / columns, min(down, 1 - down) / rows) * TEXELS
            shade *= (joint + (1 - joint) * min(edge / 1.6, 1)) * rng.choice((0.975, 1, 1.025))
            shade *= 1 - bulge * (1 - math.sin(across * math.pi))
            picture.putpixel((x, y), tuple(min(round(255 * value * shade * (1 + warmth * way)), 255)
                                           for value, way in zip(color, (1, 0, -1))))
    file = io.BytesIO()
    picture.quantize(48).save(file, "PNG", optimize=True)
    return file.getvalue()


def unmoved(point: Vector) -> Vector:
    return point


def normal_of(a: Vector, b: Vector, c: Vector) -> Vector:
    u, v = ([far[i] - a[i] for i in range(3)] for far in (b, c))
    cross = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
    return tuple(part / (math.hypot(*cross) or 1) for part in cross)


def add_face(material: str, points: Sequence[Vector], color: Vector = WHITE,
             place: Place = unmoved) -> None:
    """Walls darken towards the ground, as if little light got there."""
    placed = [place(point) for point in points]
    for triangle in ((placed[0], placed[i - 1], placed[i]) for i in range(2, len(placed))):
        normal = normal_of(*triangle)
        for point in triangle if any(normal) else ():
            shade = 0.72 if point[1] <= 0 and normal[1] < 0.5 else 1
            faces[material].append((point, normal, tuple(part * shade for part in color)))


def add_box(material: str, low: Vector, high: Vector, color: Vector = WHITE,
            place: Place = unmoved) -> None:
    for face in ("0462", "1375", "0154", "2673", "0231", "4576"):
        corners = [tuple((low, high)[int(digit) >> i & 1][i] for i in range(3)) for digit in face]
        add_face(material, corners, color, place)


def add_lathe(material: str, at: Vector, profile: Sequence[tuple[float, float]],
              color: Vector = WHITE, sides: int = 10) -> None:
    """The profile is of radii and heights, upwards on the outside."""
    def point(side: int, radius: float, y: float) -> Vector:
        angle = 2 * math.pi * (side % sides + 0.5) / sides
        return at[0] + radius * math.sin(angle), at[1] + y, at[2] + radius * math.cos(angle)

    for lower, upper in zip(profile, profile[1:]):
        for side in range(sides):
            add_face(material, [point(side, *lower), point(side + 1, *lower),
                                point(side + 1, *upper), point(side, *upper)], color)


def add_lamp(at: Vector) -> None:
    iron = (0.05, 0.04, 0.05)
    add_lathe("plain", at, [(0.16, 0), (0.05, 0.25), (0.04, 1.8), (0.13, 1.9)], iron, 6)
    add_lathe("glow", at, [(0.11, 1.9), (0.18, 2.25)], sides=6)
    add_lathe("plain", at, [(0, 2.25), (0.25, 2.25), (0, 2.48)], iron, 6)
    lamps.append((at[0], at[1] + 2.05, at[2]))


def add_arch(left: float, place: Place) -> None:
    """One bay of an arcade that faces +z, with its front at z = -HALF."""
    middle, radius, spring, front, back = left + BAY / 2, BAY / 2 - 0.3, 2.1, -HALF, -HALF - 0.5
    add_box("wall", (left - 0.3, 0, back), (left + 0.3, EAVES, front), place=place)
    add_box("plain", (left - 0.37, spring - 0.16, back - 0.07), (left + 0.37, spring, front + 0.07),
            (0.8, 0.7, 0.55), place)
    curve = [(middle - radius * math.cos(i * math.pi / 8),
              spring + radius * math.sin(i * math.pi / 8)) for i in range(9)]
    for (x0, y0), (x1, y1) in zip(curve, curve[1:]):
        above = [(x0, y0), (x1, y1), (x1, EAVES), (x0, EAVES)]
        add_face("wall", [(x, y, front) for x, y in above], place=place)
        add_face("wall", [(x, y, back) for x, y in reversed(above)], place=place)
        add_face("wall", [(x0, y0, front), (x0, y0, back), (x1, y1, back), (x1, y1, front)],
                 (0.8, 0.8, 0.8), place)
    wall = -HALF - DEPTH
    if round(left / BAY) % 2:
        add_box("plain", (middle - 0.55, 0, wall), (middle + 0.55, 2.2, wall + 0.06),
                (0.03, 0.16, 0.2), place)
    else:
        add_box("glow", (middle - 0.3, 1.2, wall), (middle + 0.3, 2.1, wall + 0.04), place=place)


def add_side(turns: int) -> None:
    def place(point: Vector) -> Vector:
        x, y, z = point
        for _ in range(turns):
            x, z = z, -x
        return x, y, z

    for bay in range(BAYS):
        add_arch(bay * BAY - HALF, place)
    inner, outer = HALF - 0.4, HALF + DEPTH + 0.4
    add_box("wall", (-outer, 0, -outer), (outer, EAVES, -HALF - DEPTH), (1, 0.82, 0.7), place)
    add_face("roof", [(-inner, EAVES, -inner), (inner, EAVES, -inner),
                      (outer, EAVES + 1.3, -outer), (-outer, EAVES + 1.3, -outer)], place=place)
    add_box("plain", (-inner, EAVES - 0.15, -outer), (outer, EAVES - 0.01, -inner),
            (0.14, 0.07, 0.04), place)
    add_lamp(place((-3.1, 0, -3.1)))


def add_garden(x: float, z: float, rng: random.Random) -> None:
    add_box("paving", (x - 1.7, 0, z - 1.7), (x + 1.7, 0.22, z + 1.7), (1, 0.95, 0.9))
    add_box("plain", (x - 1.5, 0.2, z - 1.5), (x + 1.5, 0.26, z + 1.5), (0.12, 0.27, 0.05))
    add_lathe("plain", (x, 0.2, z), [(0.2, 0), (0.12, 1.9)], (0.13, 0.07, 0.04), 6)
    for i in range(5):
        size, reach = rng.uniform(0.6, 0.85), 0.6 if i else 0
        at = (x + reach * math.sin(i * 1.57), 2.5 if i else 3.1, z + reach * math.cos(i * 1.57))
        ball = [(size * math.sin(k * math.pi / 4), -size * math.cos(k * math.pi / 4))
                for k in range(5)]
        add_lathe("plain", at, ball, (0.1, rng.uniform(0.26, 0.4), 0.06), 7)
    for _ in range(14):
        at = (x + rng.uniform(-1.35, 1.35), 0.26, z + rng.uniform(-1.35, 1.35))
        petals = rng.choice([(0.9, 0.1, 0.2), (1, 0.7, 0.1), (0.9, 0.85, 0.9), (0.4, 0.2, 0.9)])
        add_lathe("plain", at, [(0, 0), (0.09, 0.1), (0, 0.15)], petals, 4)


def build() -> None:
    edge = HALF + DEPTH
    add_face("paving", [(-edge, 0, -edge), (-edge, 0, edge), (edge, 0, edge), (edge, 0, -edge)])
    for turns in range(4):
        add_side(turns)
    rng = random.Random(1)
    for x, z in ((-5.6, -5.6), (-5.6, 5.6), (5.6, 5.6)):
        add_garden(x, z, rng)
    for step in range(5):  # up to a terrace in the fourth corner
        add_box("paving", (3 + 0.45 * step, 0.24 * step, -8.4), (8.4, 0.24 * (step + 1), -5.2))
    stone = (0.75, 0.68, 0.58)
    add_lathe("plain", (0, 0, 0), [(2.05, 0), (2.05, 0.12), (1.85, 0.12), (1.85, 0.45), (1.95, 0.6),
                                   (1.6, 0.6), (1.6, 0.3)], stone, 16)
    add_lathe("water", (0, 0, 0), [(1.6, 0.42), (0, 0.42)], sides=16)
    add_lathe("plain", (0, 0, 0), [(0.4, 0.3), (0.18, 0.7), (0.18, 1.2), (0.85, 1.5), (0.75, 1.5),
                                   (0.12, 1.4), (0.09, 1.85), (0.2, 2), (0, 2.2)], stone, 12)
    add_lathe("water", (0, 0, 0), [(0.7, 1.48), (0, 1.48)], sides=12)


def texture_place(corner: Corner) -> tuple[float, float]:
    """Seen along the axis that the face is most nearly square to; a roof's tiles run downhill."""
    (x, y, z), (nx, ny, nz), _ = corner
    along, away = (z, x) if abs(nx) > abs(nz) else (x, z)
    return along / 2.5, (away if abs(ny) > 0.7 else -y) / 2.5


def make_level() -> bytes:
    build()
    gltf = Gltf()

    def textured(png: bytes) -> dict[str, Any]:
        source = gltf.add("images", bufferView=gltf.view(png), mimeType="image/png")
        return {"baseColorTexture": {"index": gltf.add("textures", source=source)}}

    surfaces: dict[str, dict[str, Any]] = {
        "paving": textured(blocks((0.8, 0.72, 0.62), 4, 3, 0.62, 0)),
        "wall": textured(blocks((0.93, 0.8, 0.62), 8, 4, 0.8, 0)),
        "roof": textured(blocks((0.85, 0.4, 0.25), 5, 8, 0.6, 0.35)),
        "water": {"baseColorFactor": [0.03, 0.3, 0.45, 1], "roughnessFactor": 0.3},
        "glow": {"baseColorFactor": [1, 0.68, 0.25, 1]},
        "plain": {},
    }
    primitives = []
    for name, surface in surfaces.items():
        unlit: dict[str, Any] = {"extensions": {"KHR_materials_unlit": {}}}
        material = gltf.add("materials", name=name,
                            pbrMetallicRoughness={"metallicFactor": 0, **surface},
                            **(unlit if name == "glow" else {}))
        numbers = {corner: number for number, corner in enumerate(dict.fromkeys(faces[name]))}
        attributes = {key: gltf.accessor([corner[i] for corner in numbers])
                      for i, key in enumerate(("POSITION", "NORMAL", "COLOR_0"))}
        if "baseColorTexture" in surface:
            attributes["TEXCOORD_0"] = gltf.accessor([texture_place(corner) for corner in numbers])
        indices = gltf.accessor([numbers[corner] for corner in faces[name]], "H")
        primitives.append({"attributes": attributes, "indices": indices, "material": material})
    gltf.add("nodes", name="courtyard", mesh=gltf.add("meshes", primitives=primitives))
    for at in lamps:
        gltf.add("nodes", translation=at, extensions={"KHR_lights_punctual": {"light": 0}})
    gltf.add("scenes", nodes=list(range(1 + len(lamps))))
    lamp = {"type": "point", "color": [1, 0.45, 0.12], "intensity": 20, "range": 5}
    gltf.json["extensions"] = {"KHR_lights_punctual": {"lights": [lamp]}}
    gltf.json["extensionsUsed"] = ["KHR_lights_punctual", "KHR_materials_unlit"]
    return gltf.glb()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(make_level())

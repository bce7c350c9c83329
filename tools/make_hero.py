#!/usr/bin/env python3
"""Writes the courtyard's fox: make_hero.py game/examples/courtyard/hero.glb

It is 1.7 units tall and faces +z. Its feet keep pace with the ground at 1.5 units a second in
"walk", and at 3.6 in "run"."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gltf_writer import Gltf

Vector = tuple[float, ...]
Turns = dict[str, Vector]  # each joint's pitch, yaw and roll; a limb pitches backwards
Pose = tuple[float, Turns]  # with how far the hips are raised

FUR, CREAM, DARK, TUNIC, HEM = 0xEE7F2D, 0xFFF1DC, 0x33262A, 0x2F8F83, 0x236B66
LEATHER, SCARF, GOLD, PINK, WHITE = 0x6B4430, 0xD93A3F, 0xF5C542, 0xF2B5A0, 0xFFFFFF
SIDES = {"L": 1, "R": -1}
THIGH, SHIN = 0.25, 0.22
KEYS = 16
UP, DOWN, AHEAD = (0, 1, 0), (0, -1, 0), (0, 0, 1)
TAIL = (0, 0.6, -0.8)

# Each joint's parent, and its place in the model.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hips": ("", (0, 0.60, 0)), "chest": ("hips", (0, 0.78, 0)), "head": ("chest", (0, 1.04, 0)),
    "tail": ("hips", (0, 0.60, -0.14)), "tail.tip": ("tail", (0, 0.78, -0.38)),
    "scarf": ("chest", (0.08, 1.01, -0.15)),
}
for suffix, x in SIDES.items():
    JOINTS.update({
        f"ear.{suffix}": ("head", (0.16 * x, 1.42, -0.02)),
        f"arm.{suffix}": ("chest", (0.21 * x, 0.94, 0)),
        f"forearm.{suffix}": (f"arm.{suffix}", (0.261 * x, 0.768, 0)),
        f"hand.{suffix}": (f"forearm.{suffix}", (0.317 * x, 0.576, 0)),
        f"thigh.{suffix}": ("hips", (0.10 * x, 0.56, 0)),
        f"shin.{suffix}": (f"thigh.{suffix}", (0.10 * x, 0.56 - THIGH, 0)),
        f"foot.{suffix}": (f"shin.{suffix}", (0.10 * x, 0.56 - THIGH - SHIN, 0)),
    })
NUMBERS = {name: number for number, name in enumerate(JOINTS)}


def combine(*terms: tuple[float, Vector]) -> Vector:
    return tuple(sum(factor * vector[i] for factor, vector in terms) for i in range(3))


def unit(vector: Vector) -> Vector:
    return combine((1 / math.hypot(*vector), vector))


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


# ---- The body ----


class Ring(NamedTuple):
    along: float
    radius: float
    color: int = 0  # of the band that starts here; default: as before
    joints: str = ""  # one, or two that share it, where * is the nearer side; likewise


class Body:
    """It has no normals, so each face is lit evenly."""

    def __init__(self) -> None:
        self.vertices: dict[tuple[Vector, int, str], int] = {}
        self.indices: list[int] = []

    def triangle(self, color: int, *corners: tuple[Vector, str]) -> None:
        if len({position for position, _ in corners}) == 3:
            for position, joints in corners:
                vertex = (position, color, joints)
                self.indices.append(self.vertices.setdefault(vertex, len(self.vertices)))

    def lathe(self, start: Vector, axis: Vector, *rings: Ring, sides: int = 8,
              squash: float = 1) -> None:
        """A round shape. `squash` scales it across the axis, but not from left to right."""
        axis = unit(axis)
        deep = unit(cross((1, 0, 0), axis))
        wide = cross(axis, deep)
        angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
        color, joints = 0, ""
        below: list[tuple[Vector, str]] = []
        for ring in rings:
            joints = ring.joints or joints
            points = [combine((1, start), (ring.along, axis), (ring.radius * math.cos(a), wide),
                              (-ring.radius * squash * math.sin(a), deep)) for a in angles]
            above = [(tuple(round(c, 4) + 0.0 for c in point),
                      joints.replace("*", "L" if point[0] > 0 else "R")) for point in points]
            for i in range(len(below)):
                self.triangle(color, below[i - 1], above[i], above[i - 1])
                self.triangle(color, below[i - 1], below[i], above[i])
            below, color = above, ring.color or color

    def ball(self, center: Vector, radius: float, color: int, joint: str, axis: Vector = AHEAD,
             length: float = 1, squash: float = 1) -> None:
        profile = ((-1, 0), (-0.6, 0.8), (0, 1), (0.6, 0.8), (1, 0))
        self.lathe(center, axis, *(Ring(at * radius * length, size * radius, color, joint)
                                   for at, size in profile), squash=squash)


def add_trunk(body: Body) -> None:
    body.lathe((0, 0, 0), UP, Ring(0.52, 0, HEM, "hips"),
               Ring(0.48, 0.245, joints="hips thigh.*"), Ring(0.53, 0.235, TUNIC),
               Ring(0.64, 0.2, LEATHER, "hips"), Ring(0.64, 0.212), Ring(0.70, 0.212),
               Ring(0.70, 0.2, TUNIC),
               Ring(0.80, 0.205, joints="hips chest"), Ring(0.94, 0.2, joints="chest"),
               Ring(1.02, 0.11), Ring(1.08, 0), sides=10, squash=0.82)
    body.lathe((0, 0.67, 0.165), AHEAD, Ring(0, 0.065, GOLD, "hips"), Ring(0.025, 0.055),
               Ring(0.025, 0), sides=4)
    body.lathe((0, 0.96, 0.01), UP, Ring(0, 0.12, SCARF, "chest"), Ring(0.02, 0.19),
               Ring(0.07, 0.2), Ring(0.12, 0.13), sides=10, squash=0.92)
    body.lathe(JOINTS["scarf"][1], (0.3, -1, -0.35), Ring(0, 0.03, SCARF, "scarf"),
               Ring(0.16, 0.075), Ring(0.28, 0), sides=4, squash=0.3)
    body.lathe(JOINTS["tail"][1], TAIL, Ring(-0.03, 0.04, FUR, "tail"), Ring(0.12, 0.1),
               Ring(0.3, 0.16, joints="tail tail.tip"), Ring(0.46, 0.135, CREAM, "tail.tip"),
               Ring(0.58, 0.075), Ring(0.68, 0), sides=7)


def add_head(body: Body) -> None:
    body.lathe((0, 1.04, 0.01), UP, Ring(0, 0, CREAM, "head"), Ring(0.02, 0.16), Ring(0.09, 0.27),
               Ring(0.16, 0.305, FUR), Ring(0.28, 0.28), Ring(0.39, 0.21), Ring(0.45, 0.1),
               Ring(0.46, 0), sides=10, squash=0.86)
    body.lathe((0, 1.18, 0.2), (0, -0.08, 1), Ring(0, 0.14, CREAM, "head"), Ring(0.11, 0.095),
               Ring(0.19, 0.045), Ring(0.2, 0), squash=0.72)
    body.ball((0, 1.185, 0.39), 0.038, DARK, "head", squash=0.8)
    for suffix, x in SIDES.items():
        gaze = (0.42 * x, 0.15, 1)
        body.ball((0.125 * x, 1.3, 0.222), 0.038, DARK, "head", gaze, length=0.6, squash=1.45)
        body.ball((0.125 * x + 0.012, 1.322, 0.243), 0.013, WHITE, "head", gaze, length=0.6)
        body.lathe((0.24 * x, 1.19, 0.03), (x, -0.3, 0), Ring(0, 0.085, CREAM, "head"),
                   Ring(0.15, 0), sides=4)
        ear, lean = f"ear.{suffix}", (0.3 * x, 1, 0)
        body.lathe(JOINTS[ear][1], lean, Ring(-0.06, 0.11, FUR, ear), Ring(0.07, 0.115),
                   Ring(0.19, 0.06, DARK), Ring(0.29, 0), sides=6, squash=0.5)
        body.lathe(combine((1, JOINTS[ear][1]), (0.035, AHEAD)), lean, Ring(-0.02, 0.05, PINK, ear),
                   Ring(0.07, 0.07), Ring(0.18, 0), sides=6, squash=0.45)


def add_limbs(body: Body, suffix: str, x: int) -> None:
    arm, forearm, hand, thigh, shin, foot = (
        f"{name}.{suffix}" for name in ("arm", "forearm", "hand", "thigh", "shin", "foot"))
    body.lathe(JOINTS[arm][1], (0.28 * x, -0.96, 0), Ring(-0.06, 0, TUNIC, arm), Ring(-0.02, 0.07),
               Ring(0.12, 0.078), Ring(0.12, 0.052, FUR),
               Ring(0.18, 0.052, joints=f"{arm} {forearm}"),
               Ring(0.27, 0.05, DARK, forearm), Ring(0.34, 0.045), sides=6)
    body.ball(JOINTS[hand][1], 0.066, DARK, hand, DOWN)
    body.lathe(JOINTS[thigh][1], DOWN, Ring(-0.03, 0.085, FUR, thigh), Ring(0.14, 0.08),
               Ring(THIGH, 0.062, joints=f"{thigh} {shin}"), Ring(0.32, 0.058, LEATHER, shin),
               Ring(0.32, 0.082), Ring(0.37, 0.08), Ring(0.37, 0.064),
               Ring(0.5, 0.062, joints=f"{shin} {foot}"), sides=6)
    body.lathe((0.1 * x, 0.058, 0), AHEAD, Ring(-0.085, 0, LEATHER, foot), Ring(-0.07, 0.07),
               Ring(0.1, 0.08), Ring(0.16, 0.055), Ring(0.175, 0), squash=0.78)


# ---- The animations, each from an angle that goes once round ----


def idle(phase: float) -> Pose:
    breath, look = math.sin(2 * phase), math.sin(phase)
    twitch = max(0.0, math.cos(phase - 2)) ** 24
    turns: Turns = {"chest": (0.025 * breath, 0.05 * look, 0), "scarf": (0.1 + 0.08 * breath, 0, 0),
                    "head": (-0.03 * breath, 0.22 * look, 0.05 * math.cos(phase)),
                    "tail": (0, 0.35 * breath, 0), "tail.tip": (0, -0.35 * math.cos(2 * phase), 0),
                    "ear.L": (0, 0, -0.45 * twitch)}
    bend = 0.13 + 0.07 * breath
    for suffix, x in SIDES.items():
        turns.update({f"arm.{suffix}": (0.05, 0, 0.04 * x * breath),
                      f"forearm.{suffix}": (-0.3, 0, 0), f"thigh.{suffix}": (-bend, 0, 0),
                      f"shin.{suffix}": (2 * bend, 0, 0), f"foot.{suffix}": (-bend, 0, 0)})
    return (THIGH + SHIN) * (math.cos(bend) - 1), turns


def stride(phase: float, haste: float) -> Pose:
    """A walk with no haste, and a run with 1."""
    swing, bounce = math.sin(phase), math.cos(2 * phase)
    turns: Turns = {"hips": (0, -0.12 * swing, 0), "chest": (0.05 + 0.25 * haste, 0.26 * swing, 0),
                    "head": (0.03 * bounce - 0.2 * haste, -0.12 * swing, 0),
                    "tail": (0.1 * bounce - 0.45 * haste, 0.3 * swing, 0),
                    "tail.tip": (0.15 * math.sin(2 * phase), -0.3 * math.cos(phase), 0),
                    "scarf": (0.35 + 0.7 * haste + 0.2 * bounce, 0, 0.15 * swing)}
    reaches = []
    for suffix, x in SIDES.items():
        thigh = -(0.6 + 0.25 * haste) * x * swing - 0.12 - 0.1 * haste
        knee = 0.15 + (0.9 + 0.8 * haste) * max(0.0, x * math.cos(phase + 0.5 + 0.3 * haste)) ** 1.5
        turns.update({f"thigh.{suffix}": (thigh, 0, 0), f"shin.{suffix}": (knee, 0, 0),
                      f"foot.{suffix}": (-0.6 * (thigh + knee), 0, 0),
                      f"arm.{suffix}": ((0.5 + 0.4 * haste) * x * swing, 0, 0.1 * x * haste),
                      f"forearm.{suffix}": (-0.4 - 0.9 * haste + 0.2 * x * swing, 0, 0),
                      f"ear.{suffix}": (0.1 * bounce - 0.4 * haste, 0, 0)})
        reaches.append(THIGH * math.cos(thigh) + SHIN * math.cos(thigh + knee))
    return max(reaches) - THIGH - SHIN + (0.02 + 0.17 * haste) * swing ** 2, turns


def quaternion(pitch: float, yaw: float, roll: float) -> Vector:
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(a / 2), math.cos(a / 2)) for a in (pitch, yaw, roll))
    parts = (cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz,
             cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz)
    return tuple(round(part * 32767) for part in parts)


def add_animation(file: Gltf, name: str, seconds: float, keys: int,
                  pose_at: Callable[[float], Pose]) -> None:
    poses = [pose_at(math.tau * (key % keys) / keys) for key in range(keys + 1)]
    times = file.accessor([seconds * key / keys for key in range(keys + 1)])
    heights = [(0, round(JOINTS["hips"][1][1] + lift, 4), 0) for lift, _ in poses]
    tracks = [("hips", "translation", file.accessor(heights))]
    for joint in poses[0][1]:
        rotations = [quaternion(*turns[joint]) for _, turns in poses]
        tracks.append((joint, "rotation", file.accessor(rotations, "h", normalized=True)))
    file.add("animations", name=name,
             samplers=[{"input": times, "output": values} for _, _, values in tracks],
             channels=[{"sampler": index, "target": {"node": NUMBERS[joint], "path": path}}
                       for index, (joint, path, _) in enumerate(tracks)])


# ---- The file ----


def linear(color: int) -> Vector:
    channels = ((color >> shift & 255) / 255 for shift in (16, 8, 0))
    return (*(round(((c + 0.055) / 1.055) ** 2.4 * 255) for c in channels), 255)


def add_mesh(file: Gltf, body: Body) -> int:
    joints = [[NUMBERS[name] for name in names.split()] for _, _, names in body.vertices]
    weights = [(255, 0, 0, 0) if len(pair) == 1 else (128, 127, 0, 0) for pair in joints]
    attributes = {
        "POSITION": file.accessor([position for position, _, _ in body.vertices]),
        "COLOR_0": file.accessor([linear(c) for _, c, _ in body.vertices], "B", normalized=True),
        "JOINTS_0": file.accessor([(pair + [0] * 3)[:4] for pair in joints], "B"),
        "WEIGHTS_0": file.accessor(weights, "B", normalized=True)}
    material = file.add("materials", name="fox", pbrMetallicRoughness={"metallicFactor": 0})
    shape = {"attributes": attributes, "indices": file.accessor(body.indices, "H")}
    return file.add("meshes", primitives=[{**shape, "material": material}])


def add_skeleton(file: Gltf) -> int:
    for name, (parent, place) in JOINTS.items():
        offset = combine((1, place), (-1, JOINTS[parent][1])) if parent else place
        number = file.add("nodes", name=name, translation=[round(c, 4) for c in offset])
        if parent:
            file.json["nodes"][NUMBERS[parent]].setdefault("children", []).append(number)
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *combine((-1, place)), 1)
             for _, place in JOINTS.values()]
    return file.add("skins", joints=list(NUMBERS.values()),
                    inverseBindMatrices=file.accessor(binds))


def make_hero() -> bytes:
    body = Body()
    add_trunk(body)
    add_head(body)
    for suffix, x in SIDES.items():
        add_limbs(body, suffix, x)
    file = Gltf()
    fox = file.add("nodes", name="fox", skin=add_skeleton(file), mesh=add_mesh(file, body))
    file.json["scene"] = file.add("scenes", nodes=[NUMBERS["hips"], fox])
    add_animation(file, "idle", 4, 2 * KEYS, idle)
    add_animation(file, "walk", 0.72, KEYS, lambda phase: stride(phase, 0))
    add_animation(file, "run", 0.5, KEYS, lambda phase: stride(phase, 1))
    return file.glb()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).write_bytes(make_hero())

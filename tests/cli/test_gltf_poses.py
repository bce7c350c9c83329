"""Skins, morph targets and animations: against what assimp reads, and against glTF's formulas."""

import json
import math
import platform
import random
import subprocess

import pytest

from gltf_writer import Gltf
from model_files import SQUARE_CORNERS, add_animation, assert_near, primitive, square

SECONDS = 2


def unit(vector):
    return [part / math.hypot(*vector) for part in vector]


def mix(a, b, amount):
    return [x + (y - x) * amount for x, y in zip(a, b)]


def slerp(a, b, amount):
    dot = sum(x * y for x, y in zip(a, b))
    angle = math.acos(min(abs(dot), 1)) or 1e-9
    keep, take = math.sin((1 - amount) * angle), math.copysign(math.sin(amount * angle), dot)
    return unit([x * keep + y * take for x, y in zip(a, b)])


def matrix(position, rotation, scale):
    """Row by row, as assimp has them."""
    w, x, y, z = rotation
    turn = [(1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
            (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
            (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y))]
    return [n for row, at in zip(turn, position)
            for n in (*(r * s for r, s in zip(row, scale)), at)]


def moved(rows, point):
    return [sum(rows[4 * i + k] * n for k, n in enumerate((*point, 1))) for i in range(3)]


# ---- Against assimp ----


def random_character(seed):
    """A tree of joints in no order, with a skinned mesh and a rigid one, and tracks on most."""
    chance, file = random.Random(seed), Gltf()

    def vector(low=-1, high=1, size=3):
        return [chance.uniform(low, high) for _ in range(size)]

    makers = {"translation": vector, "rotation": lambda: unit(vector(size=4)),
              "scale": lambda: vector(0.7, 1.3)}
    order = chance.sample(range(12), 12)
    for node in range(12):
        file.add("nodes", name=f"joint {node}", **{path: make() for path, make in makers.items()})
    for rank, node in enumerate(order[1:], 1):
        file.json["nodes"][chance.choice(order[:rank])].setdefault("children", []).append(node)

    weights = [vector(0.01, 1, 4) for _ in range(600)]
    attributes = {"POSITION": file.accessor([vector() for _ in weights]),
                  "JOINTS_0": file.accessor([chance.sample(range(10), 4) for _ in weights], "H"),
                  "WEIGHTS_0": file.accessor([[w / sum(four) for w in four] for four in weights])}
    binds = [[*vector(), 0, *vector(), 0, *vector(), 0, *vector(), 1] for _ in range(10)]
    skin = file.add("skins", joints=chance.sample(order, 10),
                    inverseBindMatrices=file.accessor(binds))
    rigid = {"POSITION": file.accessor([vector() for _ in range(6)])}
    file.json["nodes"][order[-1]]["mesh"] = file.add("meshes", primitives=[{"attributes": rigid}])
    body = file.add("nodes", name="body", translation=vector(), skin=skin,
                    mesh=file.add("meshes", primitives=[{"attributes": attributes}]))
    file.json["scene"] = file.add("scenes", nodes=[order[0], body])
    tracks = []
    for node, path in chance.sample([(node, path) for node in order for path in makers], 24):
        times = sorted(vector(0, SECONDS, chance.randint(1, 6)))
        tracks.append((node, path, "LINEAR", times, [makers[path]() for _ in times]))
    add_animation(file, tracks)
    return file


def value_at(keys, tick, between):
    before = [key for key in keys if key[0] <= tick] or keys[:1]
    if tick <= keys[0][0] or len(before) == len(keys):
        return before[-1][1]
    (start, first), (end, second) = before[-1], keys[len(before)]
    return between(first, second, (tick - start) / (end - start))


def corners_by_assimp(scene, seconds):
    animation = scene["animations"][0]
    tick = seconds * animation["tickspersecond"]
    local = {channel["name"]: matrix(value_at(channel["positionkeys"], tick, mix),
                                     value_at(channel["rotationkeys"], tick, slerp),
                                     value_at(channel["scalingkeys"], tick, mix))
             for channel in animation["channels"]}
    chains, carriers, waiting = {}, {}, [(scene["rootnode"], [])]
    for node, above in waiting:
        chain = chains[node["name"]] = [local.get(node["name"], node["transformation"]), *above]
        carriers.update({mesh: chain for mesh in node.get("meshes", [])})
        waiting += [(child, chain) for child in node.get("children", [])]

    def through(chain, point):
        for rows in chain:
            point = moved(rows, point)
        return point

    parts = []
    for index, mesh in enumerate(scene["meshes"]):
        points = list(zip(*[iter(mesh["vertices"])] * 3))
        posed = [[0] * 3 if "bones" in mesh else through(carriers[index], p) for p in points]
        for bone in mesh.get("bones", []):
            for vertex, weight in bone["weights"]:
                place = through([bone["offsetmatrix"], *chains[bone["name"]]], points[vertex])
                posed[vertex] = [a + weight * b for a, b in zip(posed[vertex], place)]
        parts.append([posed[vertex] for face in mesh["faces"] for vertex in face])
    return parts


def centers(corners):
    """Of triangles, which a mirror may have turned round."""
    return [[sum(axis) / 3 for axis in zip(*corners[i:i + 3])] for i in range(0, len(corners), 3)]


@pytest.mark.parametrize("seed", range(6))
def test_poses_agree_with_assimp(poser, tmp_path, seed):
    (tmp_path / "a.glb").write_bytes(content := random_character(seed).glb())
    subprocess.run(["assimp", "export", "a.glb", "a.json", "-fassjson"], cwd=tmp_path, check=True,
                   capture_output=True)
    scene = json.loads((tmp_path / "a.json").read_text())
    times = [0, 0.3, 0.77, 1.2, 1.6, SECONDS]
    for seconds, parts in zip(times, poser.poses(content, "--animation", "it", *times)):
        theirs = corners_by_assimp(scene, seconds)
        assert len(parts) == len(theirs) == 2
        for found, expected in zip(sorted(parts, key=len), sorted(theirs, key=len)):
            assert_near(centers(found), centers(expected), 5e-4)


# ---- Against the formulas: assimp keeps no interpolation, and no tangents ----


def hermite(start, leaving, end, arriving, t, span):
    return [(2 * t**3 - 3 * t**2 + 1) * a + span * (t**3 - 2 * t**2 + t) * b
            + (-2 * t**3 + 3 * t**2) * c + span * (t**3 - t**2) * d
            for a, b, c, d in zip(start, leaving, end, arriving)]


@pytest.mark.parametrize("between", ["STEP", "LINEAR", "CUBICSPLINE"])
@pytest.mark.parametrize("path", ["translation", "rotation", "scale", "weights"])
def test_each_interpolation_of_each_property(poser, path, between):
    chance, file = random.Random(1), square()
    width = {"rotation": 4, "weights": 2}.get(path, 3)
    times = [0.5, 1, 3]
    keys = [[unit([chance.uniform(0.1, 1) for _ in range(width)]) for _ in range(3)] for _ in times]
    keys[2][1] = unit([n + 0.05 for n in keys[1][1]])
    if path == "rotation" and between == "LINEAR":
        keys[1][1] = [-n for n in keys[1][1]]
    values = [v for key in keys for v in (key if between == "CUBICSPLINE" else key[1:2])]
    add_animation(file, [(0, path, between, times, sum(values, []) if width == 2 else values)])
    primitive(file)["targets"] = [{"POSITION": file.accessor([offset] * 4)}
                                  for offset in ((1, 0, 0), (0, 1, 0))]

    moments = [(0, 0, 0), (0.6, 0, 0.2), (1, 1, 0), (2.5, 1, 0.75), (3, 2, 0), (9, 2, 0)]
    poses = poser.poses(file, "--animation", "it", *(seconds for seconds, _, _ in moments))
    for (_, key, t), parts in zip(moments, poses):
        value = keys[key][1]
        if t and between == "LINEAR":
            value = (slerp if path == "rotation" else mix)(value, keys[key + 1][1], t)
        elif t and between == "CUBICSPLINE":
            value = hermite(value, keys[key][2], keys[key + 1][1], keys[key + 1][0], t,
                            times[key + 1] - times[key])
        rows = matrix((*value, 0)[:3] if path in ("translation", "weights") else (0, 0, 0),
                      unit((value[3], *value[:3])) if path == "rotation" else (1, 0, 0, 0),
                      value if path == "scale" else (1, 1, 1))
        assert_near(parts[0], [moved(rows, corner) for corner in SQUARE_CORNERS], 1e-4)


def morphed_and_skinned():
    file = square()
    joints = [file.add("nodes", rotation=[0, 0, 1, 0]) for _ in range(4)]
    joints.append(file.add("nodes", rotation=[0, 0, 1, 0], translation=[0, 0, -4]))
    file.json["nodes"][0].update(skin=file.add("skins", joints=joints), weights=[0.5])
    file.json["meshes"][0]["weights"] = [1]
    primitive(file)["attributes"].update(
        NORMAL=file.accessor([(0, 0, 1)] * 4), JOINTS_0=file.accessor([(0, 1, 2, 3)] * 4, "B"),
        JOINTS_1=file.accessor([(4, 200, 0, 0)] * 4, "B"),
        WEIGHTS_0=file.accessor([(30, 30, 30, 30)] * 4, "B", normalized=True),
        WEIGHTS_1=file.accessor([(40, 0, 0, 0)] * 4, "B", normalized=True))
    primitive(file)["targets"] = [{"POSITION": file.accessor([(1, 0, 0)] * 4),
                                   "NORMAL": file.accessor([(1.5, 0, 0)] * 4)}]
    return file


def test_a_vertex_is_morphed_and_then_skinned_by_any_number_of_joints(poser, run):
    assert_near(poser.corners(morphed_and_skinned()),
                [(-x - 0.5, -y, -1, -0.6, 0, 0.8) for x, y, _ in SQUARE_CORNERS])
    about = json.loads(run("scanout-inspect", "model").stdout)
    assert_near([about["low"], about["high"]], [(-1.5, -1, -1), (0.5, 1, -1)])


def test_every_instruction_set_and_thread_count_gives_the_same_bits(poser):
    file = random_character(7)
    chance = random.Random(7)
    file.json["meshes"][1]["primitives"][0]["targets"] = [
        {"POSITION": file.accessor([[chance.random() for _ in range(3)] for _ in range(600)])}]
    file.json["meshes"][1]["weights"] = [0.3]
    levels = ["none", "auto", "sse2" if platform.machine() == "x86_64" else "auto"]
    results = set()
    for renderers, level in zip("025", levels):
        arguments = ["--animation", "it", 0.7, "--simd", level, "--renderers", renderers]
        picture = poser.picture(file, *arguments)
        assert len(picture.getcolors()) > 1
        results.add((picture.tobytes(), str(poser.poses(file, *arguments))))
    assert len(results) == 1

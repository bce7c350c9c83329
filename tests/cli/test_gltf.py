"""Reading glTF: containers, accessors, nodes, and what is refused."""

import json
import math
import socket
import struct

import pytest
from PIL import Image

import make_hero
from model_files import (SQUARE, SQUARE_CORNERS, add_animation, add_texture, assert_near, primitive,
                         square)

HERO = "game/examples/courtyard/hero.glb"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_text_with_its_data_inside_is_read_however_it_was_saved(poser, encoding):
    text = "\r\n" + square().text().decode().replace("\n", "\r\n")
    assert_near(poser.corners(text.encode(encoding)), SQUARE_CORNERS)


@pytest.mark.parametrize("uri, name", [("d%C3%A9j%C3%A0%20vu.bin", "déjà vu.bin"),
                                       ("100%25.bin", "100%25.bin"), ("C:\\art\\A.BIN", "a.bin")])
def test_a_buffer_is_found_beside_the_model(poser, tmp_path, uri, name):
    file = square()
    (tmp_path / name).write_bytes(file.binary)
    file.json["buffers"] = [{"uri": uri, "byteLength": len(file.binary)}]
    assert_near(poser.corners(file.text()), SQUARE_CORNERS)


@pytest.mark.parametrize("code, normalized, stored, meant", [
    ("b", False, -100, -100), ("b", True, -128, -1), ("b", True, 127, 1), ("B", True, 51, 0.2),
    ("B", False, 200, 200), ("h", True, -16384, -16384 / 32767), ("h", False, -300, -300),
    ("H", True, 13107, 0.2), ("H", False, 40000, 40000), ("f", False, 0.25, 0.25)])
def test_quantised_and_interleaved_positions(poser, code, normalized, stored, meant):
    file = square()
    file.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    index = file.accessor([(0, 0, 0)] * 4, code, normalized=normalized)
    content = b"".join(
        struct.pack(f"<4x3{code}", i % 2 * stored, i // 2 * stored, 0).ljust(20, b"x")
        for i in range(4))
    file.json["accessors"][index].update(bufferView=file.view(content, byteStride=20), byteOffset=4)
    primitive(file)["attributes"]["POSITION"] = index
    assert_near(poser.corners(file),
                [(i % 2 * meant, i // 2 * meant, 0) for i in (0, 1, 2, 0, 2, 3)])


@pytest.mark.parametrize("has_view", [True, False])
def test_a_sparse_accessor_replaces_some_elements(poser, has_view):
    file = square()
    primitive(file)["indices"] = file.accessor([1, 2, 3], "B")
    file.json["accessors"][0]["sparse"] = {
        "count": 2, "indices": {"bufferView": file.view(b"\0\2"), "componentType": 5121},
        "values": {"bufferView": file.view(struct.pack("<6f", 9, 9, 9, 5, 6, 7))}}
    if not has_view:
        del file.json["accessors"][0]["bufferView"]
    others = SQUARE if has_view else [(0, 0, 0)] * 4
    assert_near(poser.corners(file), [others[1], (5, 6, 7), others[3]])


@pytest.mark.parametrize("code", ["B", "H", "I", None])
@pytest.mark.parametrize("mode, order", [(4, [0, 1, 2]), (5, [0, 1, 2, 1, 3, 2]),
                                         (6, [0, 1, 2, 0, 2, 3])])
def test_lists_strips_and_fans(poser, code, mode, order):
    file = square()
    del primitive(file)["indices"]
    primitive(file)["mode"] = mode
    if code:
        primitive(file)["indices"] = file.accessor([3, 2, 1, 0], code)
    assert_near(poser.corners(file), [SQUARE[3 - i if code else i] for i in order])


def test_nodes_share_a_mesh_and_only_the_chosen_scene_is_shown(poser):
    file = square()
    child = file.add("nodes", mesh=0, matrix=[0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1])
    parent = file.add("nodes", mesh=0, children=[child], translation=[10, 0, 0], scale=[1, 2, 1])
    file.json["scene"] = file.add("scenes", nodes=[parent])
    assert_near(poser.corners(file), [(10 - 3 * y, 4 * x, 5) for x, y, _ in SQUARE_CORNERS]
                + [(10 + x, 2 * y, 0) for x, y, _ in SQUARE_CORNERS])


@pytest.mark.parametrize("is_skinned", [False, True])
def test_a_mirrored_node_keeps_its_front(poser, is_skinned):
    file = square()
    file.json["nodes"][0]["matrix"] = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    if is_skinned:
        file.json["nodes"][0]["skin"] = file.add("skins", joints=[0])
        primitive(file)["attributes"].update(JOINTS_0=file.accessor([(0, 0, 0, 0)] * 4, "B"),
                                             WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4))
    assert poser.color(file) == (255, 255, 255)
    assert_near(poser.corners(file)[:3], [(1, 1, 0), (-1, -1, 0), (1, -1, 0)])


@pytest.mark.parametrize("kind, view", [("perspective", {"yfov": 2 * math.atan(0.5), "znear": 0.1}),
                                        ("orthographic", {"ymag": 2, "znear": 0, "zfar": 9})])
def test_a_camera_looks_along_its_node(poser, kind, view):
    file = square({"doubleSided": True})
    lens = file.add("cameras", type=kind, **{kind: view})
    file.json["scenes"][0]["nodes"].append(
        file.add("nodes", camera=lens, translation=[1, 1, -4], rotation=[0, 1, 0, 0]))
    assert poser.picture(file).getchannel("R").getbbox() == (48, 48, 96, 96)


def test_what_is_left_out_is_named(poser):
    file = square()
    file.json["extensionsUsed"] = ["KHR_materials_unlit", "KHR_materials_sheen"]
    poser.corners(file, warning="lacks KHR_materials_sheen, and")
    file = square()
    file.json["meshes"][0]["primitives"].append({**primitive(file), "mode": 1})
    assert len(poser.corners(file, warning="primitives[1] is points or lines")) == 6


def test_a_link_is_never_fetched(poser):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        link = f"http://127.0.0.1:{server.getsockname()[1]}/file"
        file = square({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
        file.add("textures", source=file.add("images", uri=link))
        poser.corners(file, warning="is never fetched")
        file.json["buffers"] = [{"uri": link, "byteLength": 1}]
        assert "is never fetched" in poser.attempt(file.text()).stderr
        with pytest.raises(BlockingIOError):
            server.accept()


def full_model():
    file = square()
    file.json["materials"][0]["pbrMetallicRoughness"] = {
        "baseColorTexture": add_texture(file, [[(1, 2, 3)]])}
    primitive(file)["attributes"].update(JOINTS_0=file.accessor([(1, 0, 0, 0)] * 4, "B"),
                                         WEIGHTS_0=file.accessor([(1, 0, 0, 0)] * 4))
    joints = [file.add("nodes", children=[2]), file.add("nodes")]
    file.json["nodes"][0]["skin"] = file.add("skins", joints=joints)
    add_animation(file, [(2, "scale", "LINEAR", [0, 1], [(1, 1, 1), (2, 2, 2)])])
    assert file.accessor([1, 0]) == 7 and file.accessor([(math.inf, 0, 0)] * 4, min=0, max=0) == 8
    return file


@pytest.mark.parametrize("path, value, cause", [
    ("extensionsRequired", ["KHR_draco_mesh_compression"], "requires KHR_draco_mesh_compression"),
    ("asset.version", "1.0", "export it as glTF 2.0"),
    ("asset", {}, "not a glTF model"),
    ("buffers", [{"byteLength": 10**6}], "buffers[0] is cut short"),
    ("buffers", [{"uri": "gone.bin"}], "gone.bin, which cannot be found"),
    ("buffers", [{"uri": "data:,abc"}], "not in base64"),
    ("bufferViews.0.byteOffset", 2**40, "bufferViews[0] ends at byte"),
    ("bufferViews.0.byteLength", -1, "bufferViews[0].byteLength is not a whole number"),
    ("bufferViews.0.byteStride", 4, "a stride of 4"),
    ("accessors.0.byteOffset", 4, "accessors[0] ends at byte 52, past the end of its view of 48"),
    ("accessors.0.count", 2**32 + 4, "accessors[0] passes the limit of 16777216 elements"),
    ("accessors.0.count", 3, "indices holds the index 3, but there are only 3 vertices"),
    ("accessors.0.type", "VEC2", "POSITION names an accessor of the wrong type"),
    ("accessors.0.componentType", 5124, "componentType"),
    ("accessors.0.sparse", {"count": 1, "indices": {"bufferView": 0, "componentType": 5125},
                            "values": {"bufferView": 0}}, "sparse index"),
    ("accessors.1.count", 2, "TEXCOORD_0 has only 2 elements"),
    ("accessors.2", {"count": 2**24, "type": "SCALAR", "componentType": 5125}, "4194304 triangles"),
    ("meshes.0.primitives.0.attributes.POSITION", 8, "accessors[8] holds NaN, an infinity"),
    ("meshes.0.primitives.0.material", 1, "material is 1, but there are only 1 materials"),
    ("meshes.0.primitives.0.mode", 0, "only points or lines"),
    ("meshes.0.primitives", 3, "meshes[0].primitives is not an array"),
    ("nodes.2.children", [1], "nodes[1] is in a cycle"),
    ("nodes.0.children", [0], "nodes[0] is in a cycle"),
    ("nodes.0.children", [2], "a second parent"),
    ("nodes.0.translation", [1, 2], "has 2 numbers, and needs 3"),
    ("nodes", [{}] * (2**18 + 1), "limit of 262144 nodes"),
    ("skins.0.joints", [1], "needs joint 1, and a skin of only 1"),
    ("skins.0.joints", [1, 3], "joints[1] is 3"),
    ("images.0.bufferView", 99, "images[0].bufferView is 99"),
    ("animations.0.samplers.0.input", 7, "times that run backwards"),
    ("animations.0.samplers.0.interpolation", "CUBICSPLINE", "2 values for its 2 times"),
    ("animations.0.channels.0.target.node", 3, "target.node is 3"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_fault_is_refused_by_name(poser, path, value, cause):
    owner = (file := full_model()).json
    *outer, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in outer:
        owner = owner[key]
    owner[last] = value
    result = poser.attempt(file)
    assert result.returncode == 1 and "model" in result.stderr and cause in result.stderr


def test_a_glb_that_is_cut_anywhere_is_refused(poser):
    whole = full_model().glb()
    assert len(poser.corners(whole)) == 6
    for size in (5, 11, 12, 19, 200, len(whole) - 1):
        assert "cut short" in poser.attempt(whole[:size]).stderr
        mended = (whole[:8] + struct.pack("<I", size) + whole[12:])[:size]
        assert "is damaged" in poser.attempt(mended).stderr


def test_inspect_names_each_animation_once(run, poser):
    file = full_model()
    file.json["animations"] += [file.json["animations"][0], {"channels": []}]
    poser.corners(file)
    about = json.loads(run("scanout-inspect", "model").stdout)
    assert (about["format"], about["triangles"], about["joints"]) == ("GLB", 2, 2)
    assert about["animations"] == ["it", "it 1", "animation 2"]


@pytest.mark.parametrize("scale", [1e-4, 1, 1e6])
def test_inspect_frames_and_lights_a_model_of_any_size(run, poser, tmp_path, scale):
    file = square()
    file.json["nodes"][0].update(scale=[scale] * 3, translation=[9 * scale, 0, 0])
    poser.corners(file)
    assert run("scanout-inspect", "model", "--out", "out.png").returncode == 0
    picture = Image.open(tmp_path / "out.png").convert("L")
    left, top, right, bottom = picture.point(lambda grey: grey > 150).getbbox()
    assert 0 < left < 192 and 0 < top < 96 and 576 < right < 768 and 672 < bottom < 768
    assert picture.getextrema()[1] < 250


def test_inspect_draws_a_moment_of_an_animation(run, poser, root, tmp_path):
    poser.picture((root / HERO).read_bytes())
    pictures = set()
    for moment in ([], ["--animation", "run"], ["--animation", "run", "--time", 0.1]):
        assert run("scanout-inspect", "model", "--out", "out.ppm", *moment).returncode == 0
        pictures.add((tmp_path / "out.ppm").read_bytes())
    assert len(pictures) == 3
    result = run("scanout-inspect", "model", "--out", "out.ppm", "--animation", "fly")
    assert result.returncode == 1 and '"idle", "walk", "run"' in result.stderr


def test_the_fox_is_what_its_script_makes(root):
    assert (root / HERO).read_bytes() == make_hero.make_hero()

"""What a model's materials look like, from glTF and from MTL."""

import itertools
import math

import pytest

from model_files import BLUE, SIDE, SQUARE_CORNERS, add_texture, png, primitive, square

REPEAT, CLAMP, MIRROR = 10497, 33071, 33648
TEXELS = [[(40 + 60 * x, 40 + 80 * y, 0) for x in range(4)] for y in range(3)]


def near(color):
    return pytest.approx(color, abs=3)


def textured(rows, material=None, low=0, high=1, **sampler):
    file = square(material, low, high)
    surface = file.json["materials"][0].setdefault("pbrMetallicRoughness", {})
    info = surface["baseColorTexture"] = add_texture(file, rows, **sampler)
    return file, info


def texel_index(coordinate, size, wrap):
    at = math.floor(coordinate * size)
    if wrap == CLAMP:
        return min(max(at, 0), size - 1)
    return size - 1 - at % size if wrap == MIRROR and at // size % 2 else at % size


def assert_shows_texels(picture, coordinates_at, wraps=(REPEAT, REPEAT)):
    checked = 0
    for x, y in itertools.product(range(SIDE), repeat=2):
        u, v = coordinates_at((x + 0.5) / SIDE, (y + 0.5) / SIDE)
        if 0.1 < u * 4 % 1 < 0.9 and 0.1 < v * 3 % 1 < 0.9:
            expected = TEXELS[texel_index(v, 3, wraps[1])][texel_index(u, 4, wraps[0])]
            assert picture.getpixel((x, y)) == expected
            checked += 1
    assert checked > SIDE * SIDE / 3


@pytest.mark.parametrize("low, high", [(0, 1), (-1.5, 2.5)])
@pytest.mark.parametrize("wraps", list(itertools.product([REPEAT, CLAMP, MIRROR], repeat=2)))
def test_each_axis_wraps_as_its_sampler_says(poser, wraps, low, high):
    file, _ = textured(TEXELS, None, low, high, wrapS=wraps[0], wrapT=wraps[1])
    assert_shows_texels(poser.picture(file),
                        lambda x, y: (low + x * (high - low), low + y * (high - low)), wraps)


def test_a_texture_transform_scales_turns_and_moves_its_own_coordinates(poser):
    file, info = textured(TEXELS)
    attributes = primitive(file)["attributes"]
    attributes.update(TEXCOORD_1=attributes["TEXCOORD_0"], TEXCOORD_0=file.accessor([(0, 0)] * 4))
    info["extensions"] = {"KHR_texture_transform": {
        "offset": [0.25, 0.5], "scale": [2, 1], "rotation": math.pi / 2, "texCoord": 1}}
    assert_shows_texels(poser.picture(file), lambda x, y: (0.25 + y, 0.5 - 2 * x))


def test_a_sampler_chooses_the_filter(poser):
    file, _ = textured([[(0, 0, 0), (200, 0, 0)]], magFilter=9729)
    assert poser.color(file) == near((102, 0, 0))


def test_factors_and_vertex_colours_are_linear_light(poser):
    file = square({"pbrMetallicRoughness": {"baseColorFactor": [0.2159, 1, 0.002, 0.1]}})
    assert poser.color(file) == (128, 255, 7)
    primitive(file)["attributes"]["COLOR_0"] = file.accessor(
        [(65535, 3360, 0, 0)] * 4, "H", normalized=True)
    assert poser.color(file) == (128, 64, 0)


@pytest.mark.parametrize("material, factor, alpha, shown", [
    ({}, 0.5, 0, 1), ({"alphaMode": "BLEND"}, 1, 102, 0.4), ({"alphaMode": "BLEND"}, 0.5, 102, 0.2),
    ({"alphaMode": "MASK"}, 1, 120, 0), ({"alphaMode": "MASK"}, 1, 130, 1),
    ({"alphaMode": "MASK"}, 0.6, 200, 0), ({"alphaMode": "MASK"}, 0.4, 255, 0),
    ({"alphaMode": "MASK", "alphaCutoff": 0.1}, 1, 30, 1),
    ({"alphaMode": "MASK", "alphaCutoff": 0.9}, 1, 220, 0),
    ({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}, 1, 255, 0.25)])
def test_alpha_modes(poser, material, factor, alpha, shown):
    surface = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, factor]}}
    file, _ = textured([[(255, 0, 0, alpha)]], {**material, **surface})
    assert poser.color(file) == near((255 * shown, 0, 255 * (1 - shown)))


@pytest.mark.parametrize("alpha, color", [(255, (255, 0, 0)), (204, (41, 204, 10))])
def test_blended_faces_hide_one_another_unless_a_vertex_is_translucent(poser, alpha, color):
    file = square({"alphaMode": "BLEND"})
    primitive(file)["indices"] = file.accessor(range(12), "B")
    primitive(file)["attributes"] = {
        "POSITION": file.accessor([(x, y, z) for z in (0, -1) for x, y, _ in SQUARE_CORNERS]),
        "COLOR_0": file.accessor([(255, 0, 0, alpha)] * 6 + [(0, 255, 0, alpha)] * 6, "B")}
    assert poser.color(file) == near(color)


@pytest.mark.parametrize("is_double_sided", [False, True])
def test_backs_are_drawn_if_the_material_says_so(poser, is_double_sided):
    file = square({"doubleSided": is_double_sided})
    file.json["nodes"][0]["rotation"] = [0, 1, 0, 0]
    assert (poser.color(file) != BLUE) == is_double_sided


def test_an_image_may_be_a_file_and_a_missing_one_is_a_warning(poser, tmp_path):
    file, _ = textured(TEXELS)
    file.json["images"][0] = {"uri": "a%20b.png"}
    assert poser.color(file, warning="a%20b.png, which cannot be found") == (255, 255, 255)
    (tmp_path / "a b.png").write_bytes(png([[(9, 8, 7)]]))
    assert poser.color(file) == (9, 8, 7)


def add_light(file, light, **placing):
    file.json["extensions"] = {"KHR_lights_punctual": {"lights": [light]}}
    file.json["scenes"][0]["nodes"].append(
        file.add("nodes", extensions={"KHR_lights_punctual": {"light": 0}}, **placing))
    return file


def test_a_sun_shines_along_its_node_on_all_that_is_not_unlit(poser):
    sun, turn = {"type": "directional", "color": [1, 0, 0], "intensity": 683}, [0.5, 0, 0, 0.866]
    assert poser.color(add_light(square(), sun, rotation=turn)) == near((128, 0, 0))
    unlit = square({"extensions": {"KHR_materials_unlit": {}}})
    assert poser.color(add_light(unlit, sun, rotation=turn)) == (255, 255, 255)


@pytest.mark.parametrize("light, radius", [
    ({"type": "point", "range": 0.5}, 0.4), ({"type": "point", "intensity": 1 / 64}, 0.4),
    ({"type": "spot", "spot": {"outerConeAngle": math.atan(0.25 / 0.3)}}, 0.25)])
def test_a_lamp_lights_as_far_as_it_reaches(poser, light, radius):
    picture = poser.picture(add_light(square(), light, translation=[0.5, 0, 0.3]))
    edges = [(edge + 1) * SIDE / 2 for edge in (0.5 - radius, -radius, 0.5 + radius, radius)]
    assert picture.getchannel("G").getbbox() == near(edges)


@pytest.mark.parametrize("has_base", [False, True])
def test_emission_shows_in_the_dark(poser, has_base):
    material = {"emissiveFactor": [0.1, 0.1, 0], "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 2.159}}}
    file = textured(TEXELS, material)[0] if has_base else square(material)
    add_light(file, {"type": "directional", "intensity": 0})
    assert poser.color(file) == near((128, 128, 0))
    glow = file.json["materials"][0]["emissiveTexture"] = add_texture(file, [[(200, 0, 200, 0)]])
    assert poser.color(file) == near((100, 0, 0))
    if has_base:
        glow["texCoord"] = 1
        assert poser.color(file, warning="emissiveTexture is left out") == (0, 0, 0)


# ---- MTL ----


def pane(material, z=0):
    return (f"v -1 -1 {z}\nv 1 -1 {z}\nv 1 1 {z}\nv -1 1 {z}\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
            f"usemtl {material}\nf -4/-4 -3/-3 -2/-2 -1/-1\n")


@pytest.mark.parametrize("statements, color", [
    ("map_Kd glass.png\nmap_d glass.png", (102, 0, 153)),
    ("map_d -s 2 2 grey.png\nmap_Kd green.png", (0, 51, 204)),
    ("map_Kd green.png\nmap_d glass.png\nd 0.5", (0, 51, 204)),
    ("Kd 1 1 0\nmap_d grey.png", (51, 51, 204)),
    ("map_Kd green.png\nmap_d green.png", (0, 255, 0))])
def test_an_opacity_map(poser, tmp_path, statements, color):
    texels = {"glass": (255, 0, 0, 102), "grey": (51, 51, 51), "green": (0, 255, 0)}
    for name, texel in texels.items():
        (tmp_path / f"{name}.png").write_bytes(png([[texel] * len(name)]))
    (tmp_path / "a.mtl").write_text(f"newmtl hidden\n{statements}\nnewmtl m\n{statements}\n")
    assert poser.color(f"mtllib a.mtl\n{pane('hidden', 5)}{pane('m')}".encode()) == near(color)


def test_an_opacity_map_that_is_all_or_nothing_cuts_holes(poser, tmp_path):
    (tmp_path / "leaf.png").write_bytes(png([[(0, 0, 0), (255, 255, 255)]]))
    (tmp_path / "a.mtl").write_text("newmtl m\nKd 0 1 0\nmap_d leaf.png\n")
    colors = poser.picture(f"mtllib a.mtl\n{pane('m')}".encode()).getcolors()
    assert sorted(color[2] for _, color in colors if color[2]) == [255]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_see_through_parts_are_drawn_from_back_to_front(poser, tmp_path, order):
    (tmp_path / "a.mtl").write_text("".join(
        f"newmtl {i}\nKd {color}\nd 0.5\n" for i, color in enumerate(["1 0 0", "0 1 0", "0 0 0"])))
    text = "mtllib a.mtl\n" + "".join(pane(i, -i) for i in order)
    assert poser.color(text.encode()) == near((128, 64, 32))


def test_faces_may_name_normals_and_coordinates_that_the_file_lacks(poser):
    assert len(poser.corners(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3/3/3\n")) == 3

"""Tiled maps through scanout-inspect, against Tiled's own programs."""

import base64
import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from tiled_maps import ORIENTATIONS, PACKERS, MapMaker

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="install tiled")
ROUNDING = 6  # of 255, after several layers of tint and opacity


def qt(folder, *command):
    environment = {"PATH": os.defpath, "HOME": str(folder), "QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def premultiplied(path):
    return Image.open(path).convert("RGBA").convert("RGBa")


@pytest.fixture
def draw(run, tmp_path):
    def draw_map(path):
        result = run("scanout-inspect", path, "--out", "ours.png")
        assert (result.returncode, result.stderr) == (0, "")
        return premultiplied(tmp_path / "ours.png")

    return draw_map


def rasterize(path):
    """tmxrasterizer 1.8 reads no templates, and puts an infinite isometric map too far to one
    side, which crops it. This also gives how far."""
    qt(path.parent, "tiled", "--detach-templates", "--export-map", "tmx", path, "whole.tmx")
    tree = ElementTree.parse(path.parent / "whole.tmx")
    tops = [int(chunk.get("y")) for chunk in tree.iter("chunk")]
    qt(path.parent, "tmxrasterizer", "--no-smoothing", "whole.tmx", "theirs.png")
    root, picture = tree.getroot(), premultiplied(path.parent / "theirs.png")
    if not tops or root.get("orientation") != "isometric":
        return picture, 0
    rows_astray = int(root.get("height")) - min(tops) - max(tops) - 16
    return picture, rows_astray * int(root.get("tilewidth")) // 2


def share_that_differs(ours, theirs, shift):
    assert ours.size == theirs.size
    width, height = ours.size
    ours = ours.crop((max(-shift, 0), 0, width - max(shift, 0), height))
    theirs = theirs.crop((max(shift, 0), 0, width - max(-shift, 0), height))
    worst = Image.new("L", ours.size)
    for one, other in zip(ours.split(), theirs.split()):
        worst = ImageChops.lighter(worst, ImageChops.difference(one, other))
    return sum(worst.histogram()[ROUNDING + 1:]) / sum(theirs.split()[3].histogram()[1:])


@needs_tiled
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_map_is_drawn_as_by_tmxrasterizer(draw, tmp_path, orientation, seed):
    resampled = seed >= 6
    path = MapMaker(f"{orientation} {seed}").make(tmp_path, orientation, resampled)
    assert share_that_differs(draw(path), *rasterize(path)) <= (0.01 if resampled else 0)


@needs_tiled
@pytest.mark.parametrize("seed", range(16))
def test_a_map_that_tiled_saves_as_json_is_the_same(draw, tmp_path, seed):
    path = MapMaker(seed).make(tmp_path, ORIENTATIONS[seed % 4])
    expected = draw(path).tobytes()
    embedding = ["--embed-tilesets"] if seed % 2 else []
    qt(tmp_path, "tiled", *embedding, "--export-map", "json", path, "m.json")
    text = (tmp_path / "m.json").read_text()
    for tiles in tmp_path.glob("*.tsx"):
        qt(tmp_path, "tiled", "--export-tileset", "json", tiles, tiles.with_suffix(".tsj"))
    (tmp_path / "m.json").write_text(text.replace(".tsx", ".tsj"))
    assert draw("m.json").tobytes() == expected


def test_files_from_windows_are_the_same(draw, tmp_path):
    folder = tmp_path / "Données"
    folder.mkdir()
    path = MapMaker(3).make(folder, "orthogonal")
    expected, text = draw(path).tobytes(), path.read_text()
    assert 'source="part' in text
    text = text.replace('"part', '"..\\données\\Part').replace("><", ">\n<").replace("\n", "\r\n")
    (tmp_path / "levels").mkdir()
    for encoding, name in ("utf-8-sig", "levels/1.xml"), ("utf-16", "levels/1.tmx"):
        saved = text.replace("UTF-8", "UTF-16") if encoding == "utf-16" else text
        (tmp_path / name).write_bytes(saved.encode(encoding))
        assert draw(name).tobytes() == expected


def test_a_map_is_described(run, tmp_path):
    (tmp_path / "m.tmx").write_text(
        '<map orientation="isometric" width="3" height="1" tilewidth="8" tileheight="4">'
        '<group name="g"><objectgroup name="o" visible="0"><object/></objectgroup></group></map>')
    found = json.loads(run("scanout-inspect", "m.tmx").stdout)
    assert (found["kind"], found["orientation"], found["width"]) == ("map", "isometric", 16)
    assert found["layers"][1] == dict(name="o", kind="objects", visible=False, group=0, objects=1)
    assert run("scanout-inspect", "m.tmx", "--out", "m.wav").returncode == 2


def test_a_picture_that_would_be_huge_is_refused(run, tmp_path):
    (tmp_path / "m.tmx").write_text(
        '<map width="4096" height="4096" tilewidth="32" tileheight="8"/>')
    result = run("scanout-inspect", "m.tmx", "--out", "m.png")
    assert result.returncode == 1 and "131072 by 32768 pixels" in result.stderr


@pytest.mark.parametrize("library, package, compression", [
    ("libexpat.so.1", "libexpat1", None), ("libjansson.so.4", "libjansson4", "gzip"),
    ("libz.so.1", "zlib1g", "gzip"), ("libzstd.so.1", "libzstd1", "zstd")])
def test_a_missing_library_names_its_package(run, tmp_path, library, package, compression):
    size, text = dict(width=1, height=1, tilewidth=8, tileheight=8), "<map/>"
    if compression:
        data = base64.b64encode(PACKERS[compression](bytes(4))).decode()
        layer = dict(type="tilelayer", encoding="base64", compression=compression, data=data)
        text = json.dumps(dict(size, type="map", layers=[layer]))
    (tmp_path / "m.tmx").write_text(text)
    (tmp_path / library).touch()
    result = run("scanout-inspect", "m.tmx", LD_LIBRARY_PATH=tmp_path)
    assert result.returncode == 1 and result.stderr.endswith(f"install {package}\n")

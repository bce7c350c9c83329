"""Small models, and a way to pose and draw them."""

import io
import json

import pytest
from PIL import Image

from gltf_writer import Gltf

SQUARE = [(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)]
SQUARE_INDICES = [0, 1, 2, 0, 2, 3]
SQUARE_CORNERS = [SQUARE[index] for index in SQUARE_INDICES]
BLUE = (0, 0, 255)
SIDE = 96


def square(material=None, low=0, high=1):
    """One node with one square, whose texture coordinates run from `low` to `high`."""
    file = Gltf()
    coordinates = [(low, low), (low, high), (high, high), (high, low)]
    attributes = {"POSITION": file.accessor(SQUARE), "TEXCOORD_0": file.accessor(coordinates)}
    shape = {"attributes": attributes, "indices": file.accessor(SQUARE_INDICES, "H"),
             "material": file.add("materials", **(material or {}))}
    file.add("scenes", nodes=[file.add("nodes", mesh=file.add("meshes", primitives=[shape]))])
    return file


def primitive(file):
    return file.json["meshes"][0]["primitives"][0]


def png(rows):
    picture = Image.new("RGBA", (len(rows[0]), len(rows)))
    picture.putdata([(*pixel, 255)[:4] for row in rows for pixel in row])
    picture.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def add_texture(file, rows, **sampler):
    image = file.add("images", bufferView=file.view(png(rows)), mimeType="image/png")
    sampler = file.add("samplers", **{"magFilter": 9728, "minFilter": 9728, **sampler})
    return {"index": file.add("textures", source=image, sampler=sampler)}


def add_animation(file, tracks):
    """Each track is a node, a path, an interpolation, times and values."""
    file.add("animations", name="it",
             samplers=[{"interpolation": between, "input": file.accessor(times),
                        "output": file.accessor(values)}
                       for _, _, between, times, values in tracks],
             channels=[{"sampler": index, "target": {"node": track[0], "path": track[1]}}
                       for index, track in enumerate(tracks)])


def assert_near(found, expected, tolerance=1e-5):
    assert [len(row) for row in found] == [len(row) for row in expected]
    assert [n for row in found for n in row] == pytest.approx(
        [n for row in expected for n in row], abs=tolerance)


class Poser:
    """Takes a Gltf, or a model's bytes."""

    def __init__(self, run, folder):
        self.run, self.folder = run, folder

    def attempt(self, model, *arguments):
        (self.folder / "model").write_bytes(model.glb() if isinstance(model, Gltf) else model)
        result = self.run("tests/programs/model_poser", "model", *arguments, "--frames", 1,
                          "--mode", f"{SIDE}x{SIDE}", "--screenshot", "shot.ppm")
        if "this build leaves out" in result.stderr:
            pytest.skip(result.stderr)
        return result

    def poses(self, model, *arguments, warning=""):
        result = self.attempt(model, *arguments)
        assert result.returncode == 0, result.stderr
        assert warning in result.stderr and bool(warning) == bool(result.stderr), result.stderr
        return json.loads(result.stdout)

    def corners(self, model, **more):
        return [corner for part in self.poses(model, 0, **more)[0] for corner in part]

    def picture(self, model, *arguments, **more):
        self.poses(model, *arguments, **more)
        return Image.open(self.folder / "shot.ppm").convert("RGB")

    def color(self, model, **more):
        return self.picture(model, **more).getpixel((SIDE // 2, SIDE // 2))

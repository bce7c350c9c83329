"""Paths beside librsvg's, and Dear ImGui on the engine's triangles."""

import random
import subprocess

import pytest
from PIL import Image, ImageChops, ImageStat

CELL, COLUMNS = 96, 10
JOINS, CAPS = ("miter", "round", "bevel"), ("butt", "round", "square")


def as_svg(index, scale, rule, width, join, cap, dash, gap, data):
    paint = f'fill="white" fill-rule="{("nonzero", "evenodd")[rule]}"'
    if width:
        paint = (f'fill="none" stroke="white" stroke-width="{width}" stroke-linecap="{CAPS[cap]}" '
                 f'stroke-linejoin="{JOINS[join]}" stroke-dasharray="{dash} {gap if dash else 0}"')
    return (f'<svg x="{index % COLUMNS * CELL}" y="{index // COLUMNS * CELL}" width="{CELL}" '
            f'height="{CELL}"><path transform="scale({scale})" {paint} d="{data}"/></svg>')


def differences(play, folder, paths):
    """For each path, the mean difference of the two pictures, out of 255."""
    width, height = CELL * COLUMNS, CELL * -(-len(paths) // COLUMNS)
    (folder / "paths").write_text("".join(" ".join(map(str, path)) + "\n" for path in paths))
    play("tests/programs/path_sheet", "paths", "--frames=1", f"--mode={width}x{height}",
         "--screenshot=ours.ppm")
    cells = "".join(as_svg(index, *path) for index, path in enumerate(paths))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{cells}</svg>'
    subprocess.run(["rsvg-convert", "-b", "black", "-o", folder / "theirs.png"], input=svg,
                   text=True, check=True)
    ours, theirs = (Image.open(folder / name).convert("L") for name in ("ours.ppm", "theirs.png"))
    assert ImageStat.Stat(theirs).mean[0] > 10
    change = ImageChops.difference(ours, theirs)
    corners = [(i % COLUMNS * CELL, i // COLUMNS * CELL) for i in range(len(paths))]
    return [ImageStat.Stat(change.crop((x, y, x + CELL, y + CELL))).mean[0] for x, y in corners]


def random_data(rng):
    data = f"M{rng.uniform(4, 20):.2f} {rng.uniform(4, 20):.2f}"
    for letter in rng.choices("LHVCSQTAlhvcsqta", k=rng.randint(1, 4)):
        count = {"l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 2}[letter.lower()]
        low, high = (2, 22) if letter.isupper() else (-8, 8)
        numbers = [f"{rng.uniform(low, high):.2f}" for _ in range(count)]
        if letter in "Aa":
            numbers[:0] = [rng.randint(3, 9), rng.randint(3, 9), rng.randint(-400, 400),
                           rng.randint(0, 1), rng.randint(0, 1)]
        data += letter + rng.choice(", ").join(map(str, numbers))
    return data + rng.choice(["", "z"])


@pytest.mark.parametrize("kind", ["filled", "stroked", "dashed"])
def test_seeded_paths_look_as_librsvg_draws_them(kind, play, tmp_path):
    rng = random.Random(kind)
    paths = [(4, rng.randint(0, 1), 0 if kind == "filled" else rng.choice([0.5, 1, 2]),
              rng.randint(0, 2), rng.randint(0, 2), 5 if kind == "dashed" else 0, 3,
              random_data(rng)) for _ in range(100)]
    found = differences(play, tmp_path, paths)
    assert sum(found) / len(found) < 0.6
    assert max(zip(found, paths))[0] < 3, max(zip(found, paths))


def test_dear_imgui_shows_its_demo_and_answers_the_mouse(play, tmp_path):
    (tmp_path / "click").write_text("2 mouse to 720 189\n4 mouse left tap\n")
    for name, script in (("before", []), ("after", ["--input=click"])):
        stats = play("examples/imgui", "--frames=9", "--mode=1280x720", *script,
                     f"--screenshot={name}.ppm")
        assert (stats["orders_invalid"], stats["orders_refused"]) == (0, 0)
    before, after = (Image.open(tmp_path / f"{name}.ppm") for name in ("before", "after"))
    below_the_click = (660, 320, 1190, 600)
    assert len(before.crop(below_the_click).getcolors()) == 1
    assert len(after.crop(below_the_click).getcolors()) > 1

#!/usr/bin/env python3
"""Makes the platformer example's level and art, in game/examples/platformer/.

In level.txt, # / and \\ are ground, and the other signs are those of TILES and THINGS below."""

import json
from pathlib import Path
from random import Random
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image, ImageDraw

import figures
import scenery
from paint import Picture, sheet_of
from scenery import PROP, TILE, VIEW

HERE = Path(__file__).resolve().parent
OUT = HERE.parents[1] / "game/examples/platformer"
PLAN = (HERE / "level.txt").read_text().split()
COLUMNS, ROWS = len(PLAN[0]), len(PLAN)
CELLS = [(column, row, sign) for row, line in enumerate(PLAN) for column, sign in enumerate(line)]

TILES = {"o": "spark", "m": "spring", "^": "thorns", "~": "water", "=": "plank"}
THINGS = {"S": "start", "b": "beetle", "L": "lantern", "G": "lighthouse", "T": "tree", "A": "maple"}
SLOPES = {"/": "0,16 16,0 16,16", "\\": "0,0 16,16 0,16"}
FRAME_MILLISECONDS = {"spark": 110, "beetle": 140, "water": 160, "tuft": 500}
FIRST_PROP = 1001


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return ElementTree.SubElement(parent, tag, {key: str(it) for key, it in attributes.items()})


def save_picture(parent: Element, name: str, picture: Picture) -> None:
    picture.save(OUT / name, optimize=True)
    add(parent, "image", source=name, width=picture.width, height=picture.height)


def paint_ground() -> Picture:
    mask = Image.new("1", (COLUMNS * TILE, ROWS * TILE))
    pen, last = ImageDraw.Draw(mask), TILE - 1
    corners = {"#": [(0, 0), (last, 0)], "/": [(last, 0)], "\\": [(0, 0)]}
    for column, row, sign in CELLS:
        if sign in corners:
            outline = corners[sign] + [(last, last), (0, last)]
            pen.polygon([(column * TILE + x, row * TILE + y) for x, y in outline], fill=1)
    return scenery.ground(mask)


class TileSet:
    """The small tiles, and each different tile of the ground."""

    def __init__(self, root: Element):
        self.element = add(root, "tileset", firstgid=1, name="tiles", tilewidth=TILE,
                           tileheight=TILE, objectalignment="bottom")
        self.pictures: list[Picture] = []
        self.gids: dict[object, int] = {}
        for name, frames in figures.small_tiles().items():
            tile = add(self.element, "tile", id=len(self.pictures), type=name)
            if name == "plank":
                add(add(tile, "properties"), "property", name="one_way", type="bool", value="true")
            if len(frames) > 1:
                animation = add(tile, "animation")
                for number in range(len(frames)):
                    add(animation, "frame", tileid=len(self.pictures) + number,
                        duration=FRAME_MILLISECONDS[name])
            self.gids[name] = len(self.pictures) + 1
            self.pictures += frames

    def ground_gid(self, picture: Picture, sign: str) -> int:
        if picture.tobytes() not in self.gids:
            if sign in SLOPES:
                shapes = add(add(self.element, "tile", id=len(self.pictures)), "objectgroup")
                add(add(shapes, "object", id=1, x=0, y=0), "polygon", points=SLOPES[sign])
            self.pictures.append(picture)
            self.gids[picture.tobytes()] = len(self.pictures)
        return self.gids[picture.tobytes()]

    def save(self) -> None:
        sheet = sheet_of(self.pictures, 16)
        self.element.attrib.update(columns="16", tilecount=str(16 * sheet.height // TILE))
        save_picture(self.element, "tiles.png", sheet)
        self.element[:] = [self.element[-1], *self.element[:-1]]


def add_props(root: Element) -> dict[str, int]:
    """The tile after a lantern or a lighthouse is the same, lit."""
    props = {
        "tree": [scenery.tree(1, ["#1f3f4d", "#25604f", "f", "g", "G"])],
        "maple": [scenery.tree(2, ["#5f2148", "d", "#d1504b", "o", "y"])],
        "lantern": [scenery.lantern(False), scenery.lantern(True)],
        "lighthouse": [scenery.lighthouse("u"), scenery.lighthouse("Y")],
    }
    pictures = [picture for looks in props.values() for picture in looks]
    element = add(root, "tileset", firstgid=FIRST_PROP, name="props", tilewidth=PROP[0],
                  tileheight=PROP[1], tilecount=len(pictures), columns=len(pictures),
                  objectalignment="bottom")
    save_picture(element, "props.png", sheet_of(pictures, len(pictures)))
    gids = {name: FIRST_PROP + pictures.index(looks[0]) for name, looks in props.items()}
    for name, gid in gids.items():
        add(element, "tile", id=gid - FIRST_PROP, type=name)
    return gids


def add_backdrops(group: Element) -> None:
    for name, picture, top, parallax in [
        ("sky", scenery.sky(), 0, 0), ("clouds", scenery.clouds(), 8, 0.05),
        ("peaks", scenery.peaks(), 58, 0.12),
        ("hills", scenery.pines(2, 150, 22, ["#583f87", "#6b4890", "#8a5799"]), 132, 0.28),
        ("forest", scenery.pines(5, 46, 58, ["#332c66", "#3b3070", "#4a387d"]), 120, 0.5),
    ]:
        layer = add(group, "imagelayer", name=name, offsety=top, parallaxx=parallax,
                    parallaxy=parallax, repeatx=1)
        save_picture(layer, f"{name}.png", picture)


def add_cells(root: Element, name: str, gids: dict[tuple[int, int], int]) -> None:
    rows = (",".join(str(gids.get((x, y), 0)) for x in range(COLUMNS)) for y in range(ROWS))
    layer = add(root, "layer", name=name, width=COLUMNS, height=ROWS)
    add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def add_things(layer: Element, signs: str, gids: dict[str, int]) -> None:
    for column, row, sign in CELLS:
        if sign in signs:
            name = THINGS[sign]
            thing = add(layer, "object", id=1 + row * COLUMNS + column, name=name,
                        x=column * TILE + TILE // 2, y=(row + 1) * TILE)
            if name in gids:
                width, height = PROP if gids[name] >= FIRST_PROP else (TILE, TILE)
                thing.attrib.update(gid=str(gids[name]), width=str(width), height=str(height))
            else:
                add(thing, "point")


def make_level() -> None:
    root = add(Element(""), "map", version="1.8", orientation="orthogonal", width=COLUMNS,
               height=ROWS, tilewidth=TILE, tileheight=TILE, infinite=0, renderorder="right-down",
               parallaxoriginx=VIEW[0] // 2, parallaxoriginy=VIEW[1] // 2)
    sparks = sum(line.count("o") for line in PLAN)
    add(add(root, "properties"), "property", name="sparks", type="int", value=sparks)
    tiles, painted, random = TileSet(root), paint_ground(), Random(3)
    gids = {**add_props(root), "beetle": tiles.gids["beetle"]}
    plants, ground, items = {}, {}, {}
    for x, y, sign in CELLS:
        if sign in "#/\\":
            box = x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE
            ground[x, y] = tiles.ground_gid(painted.crop(box), sign)
        elif sign == "=":
            ground[x, y] = tiles.gids[TILES[sign]]
        elif sign in TILES:
            items[x, y] = tiles.gids["deep" if sign == PLAN[y - 1][x] == "~" else TILES[sign]]
        if sign == "#" and PLAN[y - 1][x] in ".TASbLo" and random.random() < 0.7:
            plant = random.choice(["tuft", "tuft", "tuft", "flower", "bush"])
            plants[x, y - 1] = tiles.gids[plant] | random.getrandbits(1) << 31
    tiles.save()

    behind = add(root, "group", name="behind")
    add_backdrops(behind)
    add_things(add(behind, "objectgroup", name="trees"), "TA", gids)
    add_cells(behind, "plants", plants)
    add_things(add(behind, "objectgroup", name="things", draworder="index"), "SLGb", gids)
    add_cells(behind, "ground", ground)
    add_cells(root, "items", items)
    ElementTree.indent(root, " ")
    ElementTree.ElementTree(root).write(OUT / "level.tmx", "UTF-8", xml_declaration=True)


def make_hero() -> None:
    """As Aseprite exports a sheet."""
    pictures: list[Picture] = []
    frames, tags, side = [], [], figures.HERO
    for name, (duration, poses) in figures.hero_animations().items():
        tags.append({"name": name, "from": len(pictures), "to": len(pictures) + len(poses) - 1,
                     "direction": "forward"})
        for pose in poses:
            frames.append({"frame": {"x": side * len(pictures), "y": 0, "w": side, "h": side},
                           "duration": duration})
            pictures.append(pose)
    sheet_of(pictures, len(pictures)).save(OUT / "hero.png", optimize=True)
    description = {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}
    (OUT / "hero.json").write_text(json.dumps(description) + "\n")


def make_font() -> None:
    page, description = figures.font()
    page.save(OUT / "font.png", optimize=True)
    (OUT / "font.fnt").write_text(description)


if __name__ == "__main__":
    make_level()
    make_hero()
    make_font()

"""Seeded Tiled maps that use every feature which Tiled 1.8 draws, with their images."""

import base64
import ctypes
import gzip
import random
import struct
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"]
ALIGNMENTS = ("unspecified topleft top topright left center right bottomleft bottom "
              "bottomright").split()
FLIP_X, FLIP_Y, DIAGONAL, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
KEY = (255, 0, 255, 255)


def add(parent, tag, **attributes):
    return ElementTree.SubElement(parent, tag, {k: str(v) for k, v in attributes.items()})


def save(root, path):
    ElementTree.ElementTree(root).write(path, "UTF-8", xml_declaration=True)


def zstandard(data):
    room = ctypes.create_string_buffer(len(data) + 1000)
    size = ctypes.CDLL("libzstd.so.1").ZSTD_compress(room, len(room), data, len(data), 3)
    return room.raw[:size]


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard}
FORMATS = [{}, {"encoding": "csv"}, {"encoding": "base64"}] + [
    {"encoding": "base64", "compression": name} for name in PACKERS if name]


def write_cells(element, gids, encoding=None, compression=""):
    if encoding == "csv":
        element.text = "\n" + ",".join(map(str, gids)) + "\n"
    elif encoding:
        packed = PACKERS[compression](struct.pack(f"<{len(gids)}I", *gids))
        element.text = "\n   " + base64.b64encode(packed).decode() + "\n  "
    else:
        for gid in gids:
            add(element, "tile", **({"gid": gid} if gid else {}))


class MapMaker(random.Random):
    """With `resampled`, pictures are also scaled, turned freely and put between pixels. Two
    renderers then differ along the edges, so each image is made of broad patches."""

    def make(self, folder, orientation, resampled=False):
        self.folder, self.orientation, self.resampled = folder, orientation, resampled
        self.files, self.gids, self.sets = 0, [], []
        self.unit = 4 if resampled else 1
        self.cell = [2 * self.unit * self.randint(3, 9) for _ in "xy"]
        if orientation != "isometric" and not resampled:
            self.cell = [side + self.randint(0, 1) for side in self.cell]
        self.size, self.infinite = (self.randint(1, 20), self.randint(1, 20)), self.chance(0.3)
        root = Element("map")
        root.attrib = {k: str(v) for k, v in self.header().items()}
        for _ in range(self.randint(1, 3)):
            self.add_tile_set(root)
        parents = [root]
        self.add_tiles(add(root, "layer", name="ground"))
        for _ in range(self.randint(1, 6)):
            tag = self.choice(["layer", "layer", "objectgroup", "imagelayer", "group"])
            layer = add(self.choice(parents), tag, name=tag, **self.look())
            {"layer": self.add_tiles, "objectgroup": self.add_objects, "group": parents.append,
             "imagelayer": lambda it: self.add_image(it, 20, 14)}[tag](layer)
        save(root, folder / "map.tmx")
        return folder / "map.tmx"

    def chance(self, probability):
        return self.random() < probability

    def some(self, probability, **attributes):
        return attributes if self.chance(probability) else {}

    def header(self):
        axis = self.choice("xy")
        return dict(
            version="1.8", orientation=self.orientation, infinite=int(self.infinite),
            renderorder=self.choice(["right-down", "right-up", "left-down", "left-up"]),
            width=self.size[0], height=self.size[1], tilewidth=self.cell[0],
            tileheight=self.cell[1], staggeraxis=axis, staggerindex=self.choice(["odd", "even"]),
            hexsidelength=2 * self.randint(0, self.cell[axis == "y"] // 2 - 1))

    def look(self):
        return {
            **self.some(0.3, offsetx=self.randint(-30, 30), offsety=self.randint(-30, 30)),
            **self.some(0.2, opacity=round(self.uniform(0.2, 1), 2)),
            **self.some(0.2, tintcolor=f"#{self.getrandbits(24):06x}"),
            **self.some(0.2, parallaxx=0.5, parallaxy=2), **self.some(0.1, visible=0)}

    def new_name(self, ending):
        self.files += 1
        return f"part-{self.files}.{ending}"

    def add_image(self, parent, width, height):
        keyed = parent.tag != "tile" and self.chance(0.3)
        patch = 16 if self.resampled else 1
        image = Image.new("RGBA", (width // patch + 1, height // patch + 1))
        image.putdata([(KEY if keyed else (0, 0, 0, 0)) if self.chance(0.2)
                       else (*self.randbytes(3), 255) for _ in range(image.width * image.height)])
        name = self.new_name("png")
        image = image.resize((image.width * patch, image.height * patch), Image.NEAREST)
        image.crop((0, 0, width, height)).save(self.folder / name)
        add(parent, "image", source=name, width=width, height=height,
            **({"trans": "ff00ff"} if keyed else {}))

    def tile_size(self):
        if self.chance(0.5):
            return self.cell
        return [2 * self.unit * self.randint(2, 16) for _ in "xy"]

    def add_tile_set(self, root):
        first = max(self.gids, default=0) + self.randint(1, 3)
        width, height = self.tile_size()
        tiles = add(root, "tileset", firstgid=first, name="set", tilewidth=width, tileheight=height,
                    objectalignment=self.choice(ALIGNMENTS))
        if self.chance(0.4):
            add(tiles, "tileoffset", x=self.randint(-9, 9), y=self.randint(-9, 9))
        if self.chance(0.3):
            sizes = {number: self.tile_size() for number in sorted(self.sample(range(12), 4))}
            for number, size in sizes.items():
                self.add_image(add(tiles, "tile", id=number), *size)
        else:
            margin, spacing, ids = self.randint(0, 3), self.randint(0, 3), range(6)
            sizes = dict.fromkeys(ids, (width, height))
            tiles.attrib.update(margin=str(margin), spacing=str(spacing))
            self.add_image(tiles, margin + 3 * (width + spacing) - spacing + self.randint(0, 3),
                           margin + 2 * (height + spacing) - spacing + self.randint(0, 3))
            animation = add(add(tiles, "tile", id=self.choice(ids)), "animation")
            for number in self.sample(ids, 3):
                add(animation, "frame", tileid=number, duration=100)
        self.gids += [first + number for number in sizes]
        if self.chance(0.5):
            root.remove(tiles)
            del tiles.attrib["firstgid"]
            name = self.new_name("tsx")
            save(tiles, self.folder / name)
            add(root, "tileset", firstgid=first, source=name)
            self.sets.append((name, sizes))

    def flips(self, turns):
        bits = [FLIP_X, FLIP_Y]
        if not turns and any(side % 2 for side in self.cell):
            return 0  # it may lie halfway between pixels, where Qt's flips go either way
        if turns and self.orientation == "hexagonal":
            bits += [DIAGONAL, TURN_120] if self.resampled else []
        elif turns:
            bits += [DIAGONAL]
        return sum(bit for bit in bits if self.chance(0.2))

    def add_tiles(self, layer):
        layer.attrib.update(width=str(self.size[0]), height=str(self.size[1]))
        form = self.choice(FORMATS)
        data = add(layer, "data", **form)
        parts = [(data, self.size[0] * self.size[1])]
        if self.infinite:
            side = self.choice([8, 16])
            places = self.sample([(x, y) for x in range(-2, 2) for y in range(-2, 2)], 2)
            parts = [(add(data, "chunk", x=x * side, y=y * side, width=side, height=side), side**2)
                     for x, y in places]
        for element, count in parts:
            write_cells(element, [self.choice(self.gids) | self.flips(True) if self.chance(0.6)
                                  else 0 for _ in range(count)], **form)

    def add_objects(self, layer):
        layer.set("draworder", self.choice(["topdown", "index"]))
        # On an isometric map, only these places come to lie on whole pixels.
        step = self.cell[1] if self.orientation == "isometric" and not self.resampled else 1
        for _ in range(self.randint(1, 12)):
            attributes = dict(x=step * self.randint(0, 120 // step),
                              y=step * self.randint(0, 120 // step), **self.some(0.1, visible=0))
            if self.sets and self.chance(0.3):
                attributes["template"] = self.make_template()
            else:
                attributes["gid"] = self.choice(self.gids) | self.flips(False)
            if self.resampled:
                attributes.update(width=self.uniform(30, 90), height=self.uniform(30, 90),
                                  rotation=self.choice([0, 90, self.uniform(-360, 360)]))
            self.files += 1
            add(layer, "object", id=self.files, **attributes)

    def make_template(self):
        (source, sizes), name = self.choice(self.sets), self.new_name("tx")
        number, size = self.choice(list(sizes.items()))
        root = Element("template")
        add(root, "tileset", firstgid=1, source=source)
        add(root, "object", gid=1 + number | self.flips(False),
            width=size[0], height=size[1])
        save(root, self.folder / name)
        return name

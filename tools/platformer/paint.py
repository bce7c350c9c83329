"""What the platformer's pictures share: the palette, and ways of painting."""

from typing import TypeAlias

from PIL import Image, ImageColor, ImageFilter

Picture: TypeAlias = Image.Image
Color = tuple[int, ...]

INK = "#1d1530"
PALETTE = {
    "k": INK, "w": "#fff8e7", "R": "#ff6b5e", "r": "#dc3b4b", "d": "#93264a", "s": "#ffd9b0",
    "p": "#f79a8c", "Y": "#fff2a8", "y": "#ffc94d", "o": "#e8873a", "B": "#b97a56", "b": "#7d4a44",
    "n": "#4f2f3f", "C": "#c4fff4", "c": "#5fe0e0", "t": "#2b93b8", "G": "#b5e061", "g": "#62b353",
    "f": "#2f7d55", "V": "#c58cf2", "v": "#8653c4", "u": "#523488",
}
BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]


def color(name: str) -> Color:
    return tuple(ImageColor.getrgb(PALETTE.get(name, name) + "ff"))


def blank(width: int, height: int) -> Picture:
    return Image.new("RGBA", (width, height))


def from_letters(rows: str) -> Picture:
    """A word is a row of pixels, and a letter one of the palette."""
    words = rows.split()
    picture = blank(max(map(len, words)), len(words))
    for y, word in enumerate(words):
        for x, letter in enumerate(word):
            if letter != ".":
                picture.putpixel((x, y), color(letter))
    return picture


def placed(part: Picture, width: int, height: int, lift: int = 0) -> Picture:
    """In the middle of the bottom edge."""
    picture = blank(width, height)
    picture.paste(part, ((width - part.width) // 2, height - part.height - lift))
    return picture


def outlined(picture: Picture) -> Picture:
    cross = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], 1)
    padded = placed(picture, picture.width + 2, picture.height + 2, 1)
    edge = Image.new("RGBA", padded.size, INK)
    edge.putalpha(padded.getchannel("A").filter(cross))
    return Image.alpha_composite(edge, padded).crop((1, 1, picture.width + 1, picture.height + 1))


def shade(ramp: list[str], level: float, x: int, y: int) -> Color:
    """The colour that far along the ramp, from 0 to 1, dithered where two of them meet."""
    index = level * (len(ramp) - 1) + 0.5 + (BAYER[y % 4][x % 4] - 7.5) / 32
    return color(ramp[max(0, min(int(index), len(ramp) - 1))])


def sheet_of(pictures: list[Picture], columns: int) -> Picture:
    width, height = pictures[0].size
    sheet = blank(columns * width, -(-len(pictures) // columns) * height)
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet

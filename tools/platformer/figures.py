"""The hero, the small tiles and the font."""

import math

from PIL import Image, ImageDraw

from paint import Picture, blank, color, from_letters, outlined, placed
from scenery import TILE

HERO = 24
Foot = tuple[int, int]  # how far ahead it is, and how high

HOOD = from_letters("""
    ....RRRRR... ..RRRRRRRRr. .RRRrrrrrrrr RRrrrrdddddr Rrrrrdbbsbb. rrrrdbsssss. rrrrdsskssk.
    drrrdsskssk. .drrdspssss. ..ddddssss..""")
CLOAK = from_letters("..yyyyyY.. ..oyyyyy.. .drrrrRr.. .drrrrRrr. ddrrrrrRr. dddrrrrrr.")


def hero(bob: int, back: Foot, front: Foot, wind: float, phase: float) -> Picture:
    picture = blank(HERO, HERO)
    pen = ImageDraw.Draw(picture)
    for step in range(7):
        flutter = math.sin(step * 0.9 - phase * math.tau) * step / 5
        x, y = 9 - step * (0.55 + 0.45 * abs(wind)), 13.5 + bob + flutter + step * (1 - wind) * 0.6
        pen.line((round(x), round(y), round(x), round(y) + 1), color("y" if step % 3 else "o"))
    for hip, (ahead, high), tone in (11, back, "b"), (13, front, "B"):
        pen.line((hip, 18, hip + ahead, 22 - high), fill=color("n"), width=2)
        pen.rectangle((hip + ahead - 1, 22 - high, hip + ahead + 1, 23 - high), fill=color(tone))
    picture.alpha_composite(CLOAK, (7, 13 + bob))
    picture.alpha_composite(HOOD, (6, 3 + bob))
    pen.rectangle((12 + back[0], 16 + bob, 13 + back[0], 17 + bob), fill=color("s"))
    return outlined(picture)


def hero_animations() -> dict[str, tuple[int, list[Picture]]]:
    """For each, the milliseconds of a frame and the frames."""
    stride = [(4, 1), (2, 0), (-1, 0), (-4, 2), (-2, 3), (2, 2)]
    return {
        "idle": (180, [hero(i // 2, (-1, 0), (1, 0), 0.2, i / 4) for i in range(4)]),
        "run": (70, [hero([0, 1, -1][i % 3], stride[i - 3], stride[i], 1, i / 3)
                     for i in range(6)]),
        "jump": (90, [hero(-1, (-3, 0), (3, 3), 0.1, i / 2) for i in range(2)]),
        "fall": (90, [hero(-1, (-3, 2), (3, 1), 1.9, i / 2) for i in range(2)]),
    }


def tile_of(rows: str) -> Picture:
    return placed(from_letters(rows), TILE, TILE)


def spark(frame: int) -> Picture:
    gem = from_letters("""...YY... ..YwYy.. .YwYYyy. YwYYYyyy yYYYyyoo .yyyyoo. .yyyyoo. ..yyoo..
                          ...oo...""")
    gem = gem.resize(([8, 8, 6, 2, 6, 8][frame], gem.height), Image.NEAREST)
    return outlined(placed(gem, TILE, TILE, [3, 4, 4, 4, 3, 3][frame]))


def beetle(frame: int) -> Picture:
    shell = """....YYyy...... ..yYwYyyoo.... .yyYyykkooo..w .ykkyokkooonB. yokkoooooorBBB
               ooooookkorrBwk roooookkrrrBwk .rrrrrrrrrnnn. """
    legs = [".s..s..s..s... s..s....s..s..", "..s..s..s.s... ..s..s.s..s..."]
    return outlined(tile_of(shell + legs[frame]))


def water(frame: int, is_surface: bool) -> Picture:
    picture = blank(TILE, TILE)
    for x in range(TILE):
        top = round(5 + 1.2 * math.sin(math.tau * (x / TILE + frame / 4))) if is_surface else -9
        for y in range(max(top, 0), TILE):
            tone = "C" if y == top else "c" if y < top + 3 else "t" if y < top + 7 else "#27609e"
            picture.putpixel((x, y), color(tone)[:3] + (225,))
    return picture


def small_tiles() -> dict[str, list[Picture]]:
    """By class, with the frames of each."""
    plank = blank(TILE, TILE)
    plank.paste(from_letters("ssspssssssssspsk BBBBBBBBBBBBBBBk BnBBBbbBBBBBBnBk bbbbbbbbbbbbbbbk "
                             "kkkkkkkkkkkkkkkk"))
    cap = """....cCCCcc.... ..cCwwCccccc.. .cCCwwcccwwct. cCCcccccwwwctt ccwwcccccccttt
             tcwwccttttttt. .tttttttttt... """
    return {
        "spark": [spark(frame) for frame in range(6)],
        "beetle": [beetle(frame) for frame in range(2)],
        "water": [water(frame, True) for frame in range(4)],
        "deep": [water(0, False)],
        "plank": [plank],
        "spring": [outlined(tile_of(cap + ".....pss...... " * 3 + "....ppssw....."))],
        "thorns": [outlined(tile_of(""".......w...... ..w....w....w. ..w...pw....w. .pw...pR...pw.
            .pR...rR...pR. .rR..drR...rR. drRr.drRr.drRr drrrddrrrddrrr"""))],
        "tuft": [tile_of("...G......G. G..G..G..G.. .g.g..g..g.G .g.gg.g.gg.g"),
                 tile_of("....G......G .G..G...G.G. .g.g..Gg.g.G .g.gg.g.gg.g")],
        "flower": [tile_of(".w...... wyw...V. .w...VYV .g....V. .gG..Gg. Gg....g. .g....g.")],
        "bush": [tile_of("""......GGGg...... ....GGGgggGG.... ...GgggggGGgg... .GGgggRfgggggG..
            GgggfgfggfgRggg. ggRgggffgggfggfg fggffgfffgfffgff ffffffffffffffff""")],
    }


GLYPHS = {
    "ABCDEFGHIJKLM": """
        .###. ####. .###. ####. ##### ##### .###. #...# ### ....# #...# #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. ....# #..#. #.... ##.##
        #...# #...# #.... #...# #.... #.... #.... #...# .#. ....# #.#.. #.... #.#.#
        ##### ####. #.... #...# ####. ####. #.### ##### .#. ....# ##... #.... #.#.#
        #...# #...# #.... #...# #.... #.... #...# #...# .#. #...# #.#.. #.... #...#
        #...# #...# #...# #...# #.... #.... #...# #...# .#. #...# #..#. #.... #...#
        #...# ####. .###. ####. ##### #.... .###. #...# ### .###. #...# ##### #...#""",
    "NOPQRSTUVWXYZ": """
        #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
        ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
        #.#.# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
        #..## #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
        #...# #...# #.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#...
        #...# #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
        #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####""",
    "0123456789.,:!/-": """
        .###. ..#.. .###. ####. ...#. ##### .###. ##### .###. .###. . .. . # ..# ...
        #...# .##.. #...# ....# ..##. #.... #.... ....# #...# #...# . .. . # ..# ...
        #...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# . .. # # .#. ...
        #...# ..#.. ..##. .###. #..#. ....# ####. ..#.. .###. .#### . .. . # .#. ###
        #...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# . .. . # .#. ...
        #...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ....# . .# # . #.. ...
        .###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .###. # #. . # #.. ...""",
}


def font() -> tuple[Picture, str]:
    """The page and its BMFont description. Small letters are capitals too."""
    page = blank(128, 24)
    lines = ["char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0"]
    for row, (letters, art) in enumerate(GLYPHS.items()):
        words = art.replace("#", "w").split()
        for column, letter in enumerate(letters):
            glyph = from_letters(" ".join(words[column::len(letters)]))
            page.paste("white", (8 * column, 8 * row), glyph)
            lines += [f"char id={ord(case)} x={8 * column} y={8 * row} width={glyph.width} "
                      f"height=7 xoffset=0 yoffset=2 xadvance={glyph.width + 1} page=0"
                      for case in sorted({letter, letter.lower()})]
    head = ['info face="Lamplighter" size=11',
            f"common lineHeight=11 base=9 scaleW={page.width} scaleH={page.height} pages=1",
            'page id=0 file="font.png"', f"chars count={len(lines)}"]
    return page, "\n".join(head + lines) + "\n"

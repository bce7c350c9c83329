"""The backdrops, the trees and the ground."""

import math
from random import Random

from PIL import Image, ImageDraw

from paint import Picture, blank, color, from_letters, outlined, placed, shade

TILE = 16
VIEW = (384, 216)
SPAN = 512  # after which a backdrop repeats
PROP = (80, 112)


def wave(x: float, seed: int, periods: list[int], sharp: bool = False) -> float:
    """From -1 to 1, and the same again after SPAN."""
    random = Random(seed)
    parts = [math.sin(math.tau * (x * period / SPAN + random.random())) for period in periods]
    parts = [math.asin(part) / (math.pi / 2) for part in parts] if sharp else parts
    return sum(part / period for part, period in zip(parts, periods)) / sum(1 / p for p in periods)


def sky() -> Picture:
    ramp = ["#2a2159", "#3b2a70", "#553382", "#78408f", "#a34f93", "#cf6590", "#ee8585", "#ffab85",
            "#ffd199"]
    picture, random = blank(*VIEW), Random(1)
    for y in range(VIEW[1]):
        for x in range(VIEW[0]):
            from_sun = math.hypot(x - 270, y - 96)
            level = y / 165 + 0.42 * math.exp(-from_sun / 60)
            tone = color("#fff3c9") if from_sun < 21 else shade(ramp, level, x, y)
            picture.putpixel((x, y), tone)
    for _ in range(70):
        spot = random.randrange(VIEW[0]), int(70 * random.random() ** 2)
        picture.putpixel(spot, color(random.choice(["#fff3c9", "#b9a0e0", "#8f78c8"])))
    return picture


def clouds() -> Picture:
    picture, random = blank(SPAN, 90), Random(4)
    pen = ImageDraw.Draw(picture)
    for left, base, puffs in (12, 50, 7), (150, 82, 5), (250, 30, 5), (370, 66, 9):
        sizes = [3 + 11 * math.sin(math.pi * (i + 0.5) / puffs) * random.uniform(0.2, 1)
                 for i in range(puffs)]
        for tone, rise in ("#ffc2a1", 0), ("#e68a9c", 1), ("#b866a0", 3):
            for i, size in enumerate(sizes):
                x = left + 12 + 10 * i - rise / 2
                reach, y = size + 5, base - rise
                pen.pieslice((x - reach, y - size, x + reach, y + size),
                             180, 360, fill=tone)
    return picture


def peaks() -> Picture:
    picture = blank(SPAN, 170)
    ranges = [(3, 52, 44, ["#b569a3", "#cf7ba0", "#f0a094"], "#e391a3"),
              (8, 84, 34, ["#7c4c96", "#9a5a9c", "#cf7f9a"], "#a866a3")]
    for seed, middle, swing, ramp, sunlit in ranges:
        def ridge(x: float) -> float:
            return middle + swing * wave(x, seed, [3, 5, 11, 29], True)
        for x in range(SPAN):
            for y in range(int(ridge(x)), picture.height):
                below, fold = y - ridge(x), x + 5 * wave(y * 4, seed, [5, 13], True) + y / 4 - 12
                shadow = middle + 14 + 14 * wave(x, seed, [17, 41], True)
                is_lit = ridge(fold + 3) > ridge(fold - 3) and y < shadow
                picture.putpixel((x, y), color(sunlit) if is_lit or below < 1
                                 else shade(ramp, (y - middle) / 50, x, y))
    return picture


def pines(seed: int, count: int, tallest: int, ramp: list[str]) -> Picture:
    mask, random = Image.new("1", (SPAN, 150)), Random(seed)
    pen = ImageDraw.Draw(mask)

    def ground(x: float) -> float:
        return tallest + 14 + 13 * wave(x, seed, [2, 5])
    pen.polygon([(x, ground(x)) for x in range(SPAN + 1)] + [(SPAN, 150), (0, 150)], fill=1)
    for _ in range(count):
        x, height = random.randrange(SPAN), int(tallest * random.uniform(0.5, 1))
        tier = max(4, height // 7)
        for row in range(height + 6):
            reach = int(0.17 * row + 0.55 * (row % tier) * min(1, row / 8))
            y = int(ground(x)) - height + row
            for copy in x - SPAN, x, x + SPAN:
                pen.line((copy - reach, y, copy + reach, y), fill=1)
    picture = blank(*mask.size)
    picture.putdata([shade(ramp, (y - tallest * 0.7) / 55, x, y)
                     for y in range(mask.height) for x in range(SPAN)])
    picture.putalpha(mask)
    return picture


def tree(seed: int, leaves: list[str]) -> Picture:
    picture, random = blank(*PROP), Random(seed)
    pen = ImageDraw.Draw(picture)
    for y in range(60, PROP[1]):
        middle, half = 40 + 2 * math.sin(y / 9 + seed), 3 + max(0, y - 102) ** 2 / 22
        pen.line((middle - half, y, middle + half, y), fill=color("n"))
        pen.line((middle + half - 2, y, middle + half, y), fill=color("b"))
    pen.line([(40, 90), (28, 78), (25, 66)], fill=color("n"), width=3)
    pen.line([(41, 84), (54, 70)], fill=color("n"), width=2)
    clumps = [(40, 38, 15), (26, 48, 13), (54, 47, 14), (17, 63, 11), (63, 62, 11), (33, 62, 12),
              (48, 60, 12)]
    for center_x, center_y, radius in clumps:
        for _ in range(radius * 22):
            angle, far = random.uniform(0, math.tau), math.sqrt(random.random())
            across, down = far * math.cos(angle), far * math.sin(angle)
            x, y = int(center_x + radius * across), int(center_y + 0.85 * radius * down)
            light = 0.46 + 0.2 * across - 0.42 * down + random.uniform(-0.08, 0.08)
            pen.ellipse((x - 1, y - 1, x + 2, y + 1), fill=shade(leaves, light, 1, 2))
    return picture


def lighthouse(glass: str) -> Picture:
    picture = blank(*PROP)
    pen = ImageDraw.Draw(picture)
    for y in range(34, PROP[1]):
        half = 10 + (y - 34) // 11
        for x in range(40 - half, 40 + half):
            light = (x - 40 + half) / (2 * half)
            is_red = (y + int(-3 * math.sin(math.pi * light)) - 30) // 15 % 2
            ramp = ["#5f2148", "d", "r", "R"] if is_red else ["#8f7aa8", "#c9b0c4", "#f2dcd0", "w"]
            picture.putpixel((x, y), shade(ramp, light, x, y))
    pen.rectangle((32, 16, 47, 31), fill=color(glass), outline=color("n"))
    pen.rectangle((37, 16, 42, 31), outline=color("n"))
    pen.polygon([(29, 16), (39, 6), (40, 6), (50, 16)], fill=color("d"))
    pen.polygon([(42, 16), (40, 6), (50, 16)], fill=color("r"))
    pen.rectangle((39, 2, 40, 5), fill=color("y"))
    pen.rectangle((26, 31, 53, 34), fill=color("n"))
    pen.line((26, 31, 53, 31), fill=color("B"))
    pen.rounded_rectangle((38, 56, 42, 64), 2, fill=color(glass), outline=color("n"))
    pen.rounded_rectangle((34, 93, 45, 118), 5, fill=color("b"), outline=color("n"))
    pen.point((42, 104), fill=color("y"))
    return outlined(picture)


def lantern(is_lit: bool) -> Picture:
    head = """...bB... ..nbbB.. .nnbbbB. nnnbbbBB .n1221b. .n2332b. .n2332b. .n1221b. .nnbbbb.
              ..nbbB.. """
    rows = head.translate(str.maketrans("123", "oyY" if is_lit else "uuv"))
    return outlined(placed(from_letters(rows + "...nb... " * 17 + "..nnbB.. " * 3), *PROP))


def ground(mask: Picture) -> Picture:
    """Paints grass and stones where the mask is set. Every second tile has the same stones."""
    random, period = Random(6), 2 * TILE
    stones = [(x * 10.7 + random.uniform(0, 6) + y % 2 * 5, y * 8 + random.uniform(0, 4))
              for x in range(3) for y in range(4)]
    stones = [(x + i * period, y + j * period) for x, y in stones for i in (-1, 0, 1)
              for j in (-1, 0, 1)]

    def relief(x: int, y: int) -> int:
        near, second = sorted(stones, key=lambda s: math.hypot(s[0] - x, 1.3 * (s[1] - y)))[:2]
        gap = (math.hypot(second[0] - x, 1.3 * (second[1] - y))
               - math.hypot(near[0] - x, 1.3 * (near[1] - y)))
        return -1 if gap < 1.3 else 1 if gap < 3.6 and y < near[1] else 0
    reliefs = [[relief(x, y) for x in range(period)] for y in range(period)]
    soil = ["#221833", "#30203d", "#472b47", "#683c4c", "#8f5553", "#bd7a5c"]
    solid, picture = mask.load(), blank(*mask.size)

    def to_air(x: int, y: int, step_x: int, step_y: int) -> int:
        for far in range(1, 9):
            across, down = x + far * step_x, y + far * step_y
            if 0 <= across < mask.width and down < mask.height and not solid[across, down]:
                return far
        return TILE

    for x in range(mask.width):
        depth, turf = 0, 5 + [0, 1, 2, 1, 0, 0, 1, 0, 0, 2, 3, 2, 0, 1, 1, 0][x % TILE]
        for y in range(mask.height):
            depth = depth + 1 if solid[x, y] else 0
            if not depth:
                continue
            edge = min(to_air(x, y, -1, 0), to_air(x, y, 1, 0), to_air(x, y, 0, 1))
            if depth <= turf:
                tone = color("G" if depth <= 2 else "g" if depth < turf - 1 else "f")
            elif edge == 1 or depth == turf + 1:
                tone = color(soil[1])
            else:
                from_side = 4 if edge < 4 else 3 if edge < 9 else 1
                from_top = 1 + (depth < 17) + (depth < 26) + (depth < 40)
                tone = color(soil[max(from_side, from_top) + reliefs[y % period][x % period]])
            picture.putpixel((x, y), tone)
    return picture

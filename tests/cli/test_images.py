"""Images as a program gets them: the pixels, frames and palette of each format."""

import json
import random
import struct

import pytest
from PIL import Image

import image_files as files
from image_files import saved

WIDTH, HEIGHT = 13, 10
CLEAR = (0, 0, 0, 0)


@pytest.fixture
def attempt(run, tmp_path):
    def attempt_bytes(content):
        (tmp_path / "file").write_bytes(content)
        result = run("tests/programs/image_frames", "--frames", 1)
        if "this build leaves out" in result.stderr:
            pytest.skip(result.stderr)
        return result

    return attempt_bytes


def pixels_of(picture):
    return [pixel if pixel[3] else CLEAR for pixel in picture.convert("RGBA").getdata()]


@pytest.fixture
def load(attempt, tmp_path):
    def load_bytes(content):
        result = attempt(content)
        assert (result.returncode, result.stderr) == (0, "")
        about = json.loads(result.stdout)
        about["frames"] = [pixels_of(Image.open(tmp_path / f"{frame}.png"))
                           for frame in range(about["count"])]
        return about

    return load_bytes


def noise(mode, seed=0):
    source = random.Random(seed)
    picture = Image.frombytes(mode, (WIDTH, HEIGHT), source.randbytes(4 * WIDTH * HEIGHT))
    if mode == "P":
        picture.putpalette(source.randbytes(768))
    return picture


def any_palette(source, size):
    return [(*source.randbytes(3), 255) for _ in range(size)]


def any_rows(source, below, width=WIDTH, height=HEIGHT):
    return [[source.choice([0, 1, source.randrange(below)]) for _ in range(width)]
            for _ in range(height)]


def flat(rows):
    return [item for row in rows for item in row]


@pytest.mark.parametrize("kind, mode, options", [
    *(("BMP", mode, {}) for mode in ("1", "L", "P", "RGB", "RGBA")),
    *(("TGA", mode, {"rle": rle, "orientation": way, "id_section": b"label"})
      for mode in ("L", "LA", "P", "RGB", "RGBA") for rle, way in ((False, 1), (True, -1))),
    ("GIF", "P", {}), ("GIF", "L", {}), ("WEBP", "RGB", {"lossless": True}),
    ("WEBP", "RGBA", {"lossless": True})], ids=str)
def test_what_pillow_saves_comes_back(load, kind, mode, options):
    assert load(saved(noise(mode), kind, **options))["frames"] == [pixels_of(noise(mode))]


@pytest.mark.parametrize("kind, options", [
    ("PNG", {}), ("PNG", {"transparency": 7}), ("BMP", {}), ("GIF", {"optimize": False})], ids=str)
def test_an_indexed_file_keeps_its_indices(load, kind, options):
    picture = noise("P")
    about = load(saved(picture, kind, **options))
    assert about["indices"] == list(picture.getdata())
    assert about["palette"][8] == int.from_bytes(bytes([255, *picture.getpalette()[24:27]]), "big")
    assert about["palette"][7] >> 24 == (0 if "transparency" in options else 255)


def test_qoi(load):
    pixels = [pixel for pixel in pixels_of(noise("RGBA"))[:4] for _ in range(65)][65:195]
    assert load(files.qoi(WIDTH, HEIGHT, pixels))["frames"] == [pixels]


def test_a_tga_may_run_from_right_to_left_and_have_an_empty_alpha(load):
    picture = noise("RGB")
    picture.putalpha(0)
    content = bytearray(saved(picture, "TGA"))
    content[17] |= 0x10
    assert load(content)["frames"] == [pixels_of(noise("RGB").transpose(Image.FLIP_LEFT_RIGHT))]


# ---- BMP ----


@pytest.mark.parametrize("bits, header, encoding", [
    (1, 12, 0), (2, 40, 0), (4, 108, 0), (8, 12, 0), (8, 124, 1), (4, 40, 2)])
def test_a_bmp_with_a_palette(load, bits, header, encoding):
    source = random.Random(bits)
    palette, rows = any_palette(source, min(2 ** bits, 200)), any_rows(source, min(2 ** bits, 200))
    data = (files.bmp_runs(rows[::-1], bits, source) if encoding else
            b"".join(files.packed(row, bits, 4) for row in rows[::-1]))
    about = load(files.bmp(WIDTH, HEIGHT, bits, data, encoding=encoding, header=header,
                           palette=palette))
    assert (about["indices"], len(about["palette"])) == (flat(rows), len(palette))
    assert about["frames"] == [[palette[index] for index in flat(rows)]]


@pytest.mark.parametrize("bits, header, encoding, masks", [
    (16, 40, 0, (0x7C00, 0x3E0, 0x1F)), (16, 40, 3, (0xF800, 0x7E0, 0x1F)),
    (16, 56, 3, (0xF00, 0xF0, 0xF, 0xF000)), (32, 52, 3, (0xFF << 24, 0xFF << 16, 0xFF << 8)),
    (32, 124, 3, (0x3FF << 20, 0x3FF << 10, 0x3FF, 3 << 30)),
    (32, 40, 6, (0xFF, 0xFF << 8, 0xFF << 16, 0xFF << 24))])
def test_a_bmp_with_masks_from_the_top_down(load, bits, header, encoding, masks):
    source = random.Random(bits)
    rows = [[source.getrandbits(bits) for _ in range(WIDTH)] for _ in range(HEIGHT)]
    data = b"".join(files.packed(row, bits, 4) for row in rows)
    about = load(files.bmp(WIDTH, -HEIGHT, bits, data, encoding=encoding, header=header,
                           masks=masks if encoding else (), gap=6))
    expected = [(*(round((value & mask) * 255 / mask) for mask in masks), 255)[:4]
                for value in flat(rows)]
    assert about["frames"] == [[pixel if pixel[3] else CLEAR for pixel in expected]]


def test_a_bmp_whose_length_spells_a_font_s_signature_is_a_bmp(load):
    content = files.bmp(1, 1, 24, b"\1\2\3\0", gap=780)
    assert content.startswith(b"BMF\3")
    assert load(content)["frames"] == [[(3, 2, 1, 255)]]


# ---- Animations ----


@pytest.mark.parametrize("seed", range(24))
def test_a_gif_s_patches_are_laid_over_each_other(load, seed):
    source = random.Random(seed)
    shared = any_palette(source, 128)
    canvas, patches, frames = [CLEAR] * (WIDTH * HEIGHT), [], []
    for number in range(6):
        left, top = source.randrange(4), source.randrange(4)
        reach = 3 if number else 0  # past the edge
        rows = any_rows(source, 128, source.randint(1, WIDTH - left + reach),
                        source.randint(1, HEIGHT - top + reach))
        own = any_palette(source, 128) if seed % 2 and number % 2 else ()
        clear, disposal = source.choice([None, 0, 1]) if seed % 4 else 1, source.randrange(4)
        patches.append(files.gif_patch(rows, left, top, clear=clear, disposal=disposal, palette=own,
                                       delay=number, interlaced=number % 3 == 1))
        patches.append(b"\0" * (seed % 2))  # a stray byte
        frame = list(canvas)
        for y, row in enumerate(rows[:HEIGHT - top], top):
            for x, index in enumerate(row[:WIDTH - left], left):
                if index != clear:
                    frame[y * WIDTH + x] = (own or shared)[index]
                if disposal != 3:
                    canvas[y * WIDTH + x] = CLEAR if disposal == 2 else frame[y * WIDTH + x]
        frames.append(frame)
    repeats = [None, 0, 2][seed % 3]
    about = load(files.gif(WIDTH, HEIGHT, shared, patches, repeats))
    assert about["frames"] == frames
    assert about["delays"] == pytest.approx([0.1, 0.1, 0.02, 0.03, 0.04, 0.05])
    assert about["plays"] == {None: 1, 0: 0, 2: 3}[repeats]
    assert about["indices"] or seed % 4
    for index, pixel in zip(about["indices"], flat(frames)):
        assert pixel in (CLEAR, shared[index % 128])


def animation(kind, **options):
    pictures = [noise("RGBA", seed) for seed in range(3)]
    return pictures, saved(pictures[0], kind, save_all=True, append_images=pictures[1:],
                           duration=[40, 250, 1000], loop=4, **options)


def test_an_animated_webp(load, run):
    pictures, content = animation("WEBP", lossless=True)
    about = load(content)
    assert about["frames"] == [pixels_of(picture) for picture in pictures]
    assert (about["delays"], about["plays"]) == (pytest.approx([0.04, 0.25, 1]), 4)
    described = json.loads(run("scanout-inspect", "file").stdout)
    assert (described["frames"], described["seconds"]) == (3, pytest.approx(1.29))


def test_the_frames_of_a_png_are_not_dropped_in_silence(attempt):
    result = attempt(animation("PNG")[1])
    assert result.returncode == 0 and "file is an animated PNG" in result.stderr


# ---- As textures, and bad files ----

SAMPLES = {
    "bmp": lambda: saved(noise("RGB"), "BMP"),
    "rle": lambda: files.bmp(WIDTH, HEIGHT, 8, b"\15\1\0\0" * (HEIGHT - 1) + b"\15\1", encoding=1,
                             palette=[CLEAR, (9, 99, 199)]),
    "tga": lambda: saved(noise("RGB"), "TGA")[:-26],
    "packed tga": lambda: saved(noise("RGB"), "TGA", rle=True)[:-26],
    "gif": lambda: animation("GIF")[1][:-1],
    "qoi": lambda: files.qoi(WIDTH, HEIGHT, pixels_of(noise("RGBA"))),
    "webp": lambda: animation("WEBP")[1],
    "indexed png": lambda: saved(noise("P"), "PNG", transparency=bytes(range(256))),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_texture_shows_the_first_frame(load, run, tmp_path, name):
    load(SAMPLES[name]())
    shots = []
    for path in ("file", "0.png"):
        result = run("tests/programs/asset_viewer", path, "--frames", 1, "--mode", "32x32",
                     "--screenshot", "shot.ppm")
        assert result.returncode == 0
        shots.append((tmp_path / "shot.ppm").read_bytes())
    assert shots[0] == shots[1] and len(set(shots[0][20:])) > 2


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_that_is_cut_short_is_called_damaged(attempt, name):
    content = SAMPLES[name]()
    for length in (20, len(content) // 2, len(content) - 2):
        result = attempt(content[:length])
        assert result.returncode == 1 and "file is damaged" in result.stderr


DOT = files.gif_patch([[1]])
GREYS = [(level,) * 3 for level in range(128)]


@pytest.mark.parametrize("content, words", [
    (files.bmp(2 ** 31 - 1, -2 ** 31, 8, b"\0\1", encoding=1), "the limit is 8192 x 8192"),
    (b"qoif" + struct.pack(">IIBB", 9000, 9000, 4, 0) + bytes(9), "the limit is 8192 x 8192"),
    (files.gif(65535, 65535, GREYS, [DOT]), "the limit is 8192 x 8192"),
    (saved(Image.new("RGB", (9000, 1)), "WEBP"), "the limit is 8192 x 8192"),
    (saved(Image.new("L", (9000, 1)), "TGA", rle=True), "the limit is 8192 x 8192"),
    (files.gif(1, 1, GREYS, [DOT] * 4097), "may have 4096 frames"),
    (files.gif(8192, 8192, GREYS, [DOT] * 3), "may have 4096 frames"),
    (files.bmp(1, 1, 0, b"\x89PNG", encoding=5), "compression 5, which Scanout does not read"),
    (saved(noise("RGB"), "TIFF"), "is TIFF"), (saved(noise("RGB"), "PPM"), "is Netpbm"),
    (saved(noise("RGB"), "PCX"), "no format that is known"),
    (saved(noise("RGB").resize((16, 16)), "ICO"), "no format that is known"),
    (struct.pack("<I5H", 128, 0xA5E0, 1, 16, 16, 32) + bytes(114), "is an Aseprite document")],
    ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_too_large_or_not_read_is_named_and_not_called_damaged(attempt, content, words):
    result = attempt(content)
    assert result.returncode == 1 and words in result.stderr and "damaged" not in result.stderr

"""Text in Debian's Noto fonts, held against hb-shape and pango-view."""

import json
import subprocess

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

NOTO = "/usr/share/fonts/truetype/noto/Noto"
FONTS = {
    "Noto Sans": f"{NOTO}Sans-Regular.ttf",
    "Noto Sans Arabic": f"{NOTO}SansArabic-Regular.ttf",
    "Noto Sans Hebrew": f"{NOTO}SansHebrew-Regular.ttf",
    "Noto Sans Devanagari": f"{NOTO}SansDevanagari-Regular.ttf",
    "Noto Sans Thai": f"{NOTO}SansThai-Regular.ttf",
    "Noto Sans CJK JP": "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "Noto Color Emoji": f"{NOTO}ColorEmoji.ttf",
}
SAMPLES = {
    "Noto Sans": "Office AVATAR, Vie\u0323\u0302t",
    "Noto Sans Arabic": "مَرْحَبًا بالعالم لا",
    "Noto Sans Hebrew": "שָׁלוֹם עולם",
    "Noto Sans Devanagari": "नमस्ते क्षत्रिय किताब श्री हिन्दी",
    "Noto Sans Thai": "สวัสดีชาวโลก น้ำที่นี่",
    "Noto Sans CJK JP": "「日本語」のか\u3099っこう。",
    "Noto Color Emoji": "👩\u200d🚀👍🏽🇫🇮🏳\ufe0f\u200d🌈",
}
MIXED = [
    "המחיר 123.45 (כולל VAT) היום",
    "النتيجة 1250 (جديد)!",
    "Go 🚀 日本 हिन्दी 1\ufe0f\u20e3 שלום",
]
EM = 40
TYPESETTER = ["tests/programs/typesetter", "--frames", 1, "--em", "--size", EM]


@pytest.fixture
def glyphs_of(run):
    """Give (line, font, glyph, x, y) for each glyph, from left to right."""

    def lay_out(text, *arguments):
        result = run(*TYPESETTER, "--mode", "8x8", "--glyphs", "--text", text, *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return [tuple(map(float, line.split())) for line in result.stdout.splitlines()]

    return lay_out


@pytest.mark.parametrize("family", SAMPLES)
def test_glyphs_and_places_are_those_of_hb_shape(family, glyphs_of):
    theirs = json.loads(subprocess.check_output([
        "hb-shape", "--output-format=json", "--no-glyph-names", "--remove-default-ignorables",
        f"--font-size={EM * 100}", FONTS[family], SAMPLES[family]], env={"LC_ALL": "C.UTF-8"}))
    ours = glyphs_of(SAMPLES[family], FONTS[family])
    assert [glyph for _, _, glyph, _, _ in ours] == [each["g"] for each in theirs]
    pen = 0
    for (_, _, _, x, y), each in zip(ours, theirs):
        assert (x, y) == pytest.approx(((pen + each["dx"]) / 100, -each["dy"] / 100), abs=0.6)
        pen += each["ax"]


def ink_of(path):
    picture = Image.open(path).convert("RGB")
    return picture.crop(picture.convert("L").point(lambda value: value > 64).getbbox())


def difference(one, other):
    """The mean, as a share of the ink, once a shift by a pixel has been blurred away."""
    blurred = [each.resize(one.size).filter(ImageFilter.GaussianBlur(2)) for each in (one, other)]
    return sum(ImageStat.Stat(ImageChops.difference(*blurred)).mean) / sum(ImageStat.Stat(one).mean)


@pytest.mark.parametrize("family, text", [*SAMPLES.items(), *((None, text) for text in MIXED)])
def test_it_looks_as_pango_shows_it(family, text, run, tmp_path):
    families = [family] if family else list(FONTS)
    # If the emoji font is named, Pango takes digits and spaces from it too.
    named = family or ",".join(families[:-1])
    subprocess.run(["pango-view", "-q", "--dpi=72", f"--font={named} {EM}",
                    "--hinting=none", "--subpixel-positions", "--antialias=gray", "--margin=20",
                    "--background=black", "--foreground=white", "--text", text, "-o", "pango.png"],
                   cwd=tmp_path, env={"LC_ALL": "C.UTF-8", "HOME": str(tmp_path)}, check=True)
    assert run(*TYPESETTER, "--mode", "800x140", "--margin", 20, "--text", text,
               "--screenshot", "ours.ppm", *map(FONTS.get, families)).returncode == 0
    ours, theirs = ink_of(tmp_path / "ours.ppm"), ink_of(tmp_path / "pango.png")
    assert ours.size == pytest.approx(theirs.size, abs=4)
    mirrored = theirs.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert difference(ours, theirs) < 0.25 < difference(ours, mirrored)


def test_japanese_wraps_but_no_line_begins_with_a_full_stop(glyphs_of):
    glyphs = glyphs_of("あいう。えお「かき」", "--wrap", 140, FONTS["Noto Sans CJK JP"])
    lines = [line for line, *_ in glyphs]
    assert lines == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3]


def test_wrapped_hebrew_begins_on_the_first_line(glyphs_of):
    font = FONTS["Noto Sans Hebrew"]
    wrapped = glyphs_of("אבג דהו זחט", "--wrap", 160, font)
    assert wrapped == glyphs_of("אבג דהו\nזחט", font)


@pytest.mark.parametrize("library, package", [
    ("libharfbuzz.so.0", "libharfbuzz0b"), ("libfribidi.so.0", "libfribidi0")])
def test_without_a_library_text_is_still_drawn_and_that_is_said(library, package, run, tmp_path):
    text = "שלום"
    (tmp_path / library).touch()
    result = run(*TYPESETTER, "--mode", "8x8", "--glyphs", "--text", text + "\n" + text,
                 FONTS["Noto Sans Hebrew"], LD_LIBRARY_PATH=tmp_path)
    assert result.returncode == 0 and len(result.stdout.splitlines()) == 2 * len(text)
    assert result.stderr.count(f"install {package}\n") == 1


def test_western_text_opens_neither_fribidi_nor_libunibreak(run):
    result = run(*TYPESETTER, "--mode", "8x8", "--wrap", 90, "--text", "Ünë “well-known” Ωμέγα…",
                 FONTS["Noto Sans"], LD_DEBUG="files")
    assert "harfbuzz" in result.stderr
    assert "fribidi" not in result.stderr and "unibreak" not in result.stderr

"""Kinds of font, and the options that they are loaded with."""

import io
import struct

import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import addFvar
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

import asset_files as files

BLACK, WHITE, RED, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 0, 255)
TYPESETTER = ["tests/programs/typesetter", "--frames", 1, "--mode", "200x200"]


@pytest.fixture
def write(run, tmp_path):
    def write_text(content, text, *arguments):
        (tmp_path / "font").write_bytes(content)
        result = run(*TYPESETTER, "--screenshot", "out.ppm", "--text", text, *arguments, "./font")
        assert (result.returncode, result.stderr) == (0, "")
        return Image.open(tmp_path / "out.ppm").copy()

    return write_text


@pytest.fixture
def refusal(run, tmp_path):
    def refuse(content, *arguments):
        (tmp_path / "font").write_bytes(content)
        result = run(*TYPESETTER, *arguments, "./font")
        assert result.returncode == 1
        return result.stderr

    return refuse


def boxes():
    return TTFont(io.BytesIO(files.font()))


def saved(font):
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


def colors_in(picture):
    return {color: count for count, color in picture.getcolors(1 << 16) if color != BLACK}


# ---- Outlines ----


def test_a_variable_font_is_regular_unless_a_weight_is_asked_for(write):
    font = boxes()
    addFvar(font, [("wght", 100, 100, 700, "Weight")], [])
    gvar = font["gvar"] = newTable("gvar")
    wider = [(0, 0), (0, 0), (600, 0), (600, 0)] + [(0, 0)] * 4
    gvar.version, gvar.reserved = 1, 0
    gvar.variations = {"A": [TupleVariation({"wght": (0, 1, 1)}, wider)]}
    widths = [write(saved(font), "A", *options).getbbox()[2]
              for options in (["--weight", 1], [], ["--weight", 700], ["--weight", 1000])]
    assert widths == [40, 70, 100, 100]


def test_a_collection_has_faces(write, refusal):
    collection = TTCollection()
    collection.fonts = [boxes(), boxes()]
    collection.fonts[1]["hmtx"]["A"] = (1000, 0)
    assert [write(saved(collection), "AA", "--face", face).getbbox()[2]
            for face in (0, 1)] == [90, 140]
    assert "has no face 2; choose from 0 to 1" in refusal(saved(collection), "--face", 2)
    assert "from 1 to 1000" in refusal(saved(collection), "--weight", 1001)


def test_a_size_is_the_line_or_the_em(write):
    tall = boxes()
    tall["hhea"].ascent = 1800
    assert write(saved(tall), "A", "--size", 50).getbbox()[2:] == (10, 45)
    assert write(saved(tall), "A", "--size", 50, "--em").getbbox()[2:] == (20, 90)


def test_a_fallback_has_the_em_and_the_baseline_of_the_first_font(write, tmp_path):
    tall = boxes()
    tall["hhea"].ascent = 1800
    for table in tall["cmap"].tables:
        table.cmap = {ord("x"): "A"}
    (tmp_path / "first").write_bytes(files.font())
    assert write(saved(tall), "Ax", "./first") == write(files.font(), "AA")


def test_hard_edges_leave_no_grey(write):
    assert len(colors_in(write(files.font(), "AVA", "--size", 23))) > 1
    hard = write(files.font(), "AVA", "--size", 23, "--hard", "--outline", 1, "--margin", 2)
    assert set(colors_in(hard)) == {WHITE, BLUE}


def test_layered_glyphs_have_their_own_colours(write):
    font = boxes()
    font["COLR"], font["CPAL"] = buildCOLR({"A": [("Omega", 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    picture = write(saved(font), "AV")
    assert (picture.getpixel((20, 50)), picture.getpixel((70, 50))) == (RED, WHITE)


# ---- Pixel fonts: an L that is 3 wide and 4 high, on a line of 6 ----

BDF = b"""STARTFONT 2.1
FONT -test-ell-medium-r-normal--6-60-75-75-c-40-iso10646-1
SIZE 6 75 75
FONTBOUNDINGBOX 4 6 0 -1
STARTPROPERTIES 5
PIXEL_SIZE 6
FONT_ASCENT 5
FONT_DESCENT 1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR L
ENCODING 76
SWIDTH 640 0
DWIDTH 4 0
BBX 3 4 0 0
BITMAP
80
80
80
E0
ENDCHAR
ENDFONT
"""
ELL = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)]
BMFONT = """info face="An ell" size=-6 smooth=0 padding=0,0,0,0
common lineHeight=6 base=5 pages=1 packed=0
page id=0 file="a page.png"
chars count=2
char id=-1 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0 chnl=15
char id=76 x=2 y=1 width=3 height=4 xoffset=0 yoffset=1 xadvance=5 page=0 chnl=15 letter="L"
kerning first=76 second=76 amount=-1
"""
BMFONT_XML = """<?xml version="1.0"?>
<font><info face="An &amp; ell" size="6" smooth='0'/><common lineHeight = "6" base="5"/>
<pages><page id="0" file="a page.png" /></pages><chars count="1">
<char id="76" x="2" y="1" width="3" height="4"
      yoffset="1" xadvance="5" letter=">"/></chars>
<kernings><kerning first="76" second="76" amount="-1"/></kernings></font>
"""
BMFONT_BINARY = b"BMF\3" + b"".join(
    struct.pack("<BI", kind, len(block)) + block for kind, block in enumerate([
        struct.pack("<h12x", 6) + b"An ell\0",
        struct.pack("<HH11x", 6, 5),
        b"a page.png\0",
        struct.pack("<I4H3h2B", 76, 2, 1, 3, 4, 0, 1, 5, 0, 15),
        struct.pack("<IIh", 76, 76, -1),
    ], start=1))
PIXEL_FONTS = {
    "BDF": BDF, "text": BMFONT.encode(), "XML": BMFONT_XML.encode(), "binary": BMFONT_BINARY,
    "CRLF and mark": BMFONT.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": BMFONT_XML.encode("utf-16"),
}


def save_page(folder, ink=(*WHITE, 255), paper=(*WHITE, 0)):
    page = Image.new("RGBA", (8, 8), paper)
    for x, y in ELL:
        page.putpixel((x + 2, y + 1), ink)
    page.save(folder / "a page.png")


def lit_pixels(picture):
    return {(x, y) for y in range(40) for x in range(40) if picture.getpixel((x, y)) != BLACK}


@pytest.mark.parametrize("kind", PIXEL_FONTS)
@pytest.mark.parametrize("size, scale, top", [(6, 1, 1), (18, 3, 3), (16, 2, 4)])
def test_a_pixel_font_is_crisp_at_whole_multiples(kind, size, scale, top, write, tmp_path):
    save_page(tmp_path)
    picture = write(PIXEL_FONTS[kind], "LL", "--size", size)
    assert set(colors_in(picture)) == {WHITE}
    assert lit_pixels(picture) == {
        ((left + x) * scale + across, top + y * scale + down) for left in (0, 4) for x, y in ELL
        for across in range(scale) for down in range(scale)}


@pytest.mark.parametrize("ink, paper, changes, color", [
    ((*RED, 255), (*BLUE, 0), {}, RED),
    ((*WHITE, 255), (*BLACK, 255), {}, WHITE),
    ((*RED, 0), (*BLUE, 255), {"packed=0": "packed=1", "chnl=15": "chnl=4"}, WHITE),
])
def test_a_page_may_be_coloured_opaque_or_packed(ink, paper, changes, color, write, tmp_path):
    save_page(tmp_path, ink, paper)
    text = BMFONT
    for old, new in changes.items():
        text = text.replace(old, new)
    assert colors_in(write(text.encode(), "L", "--size", 6)) == {color: len(ELL)}


@pytest.mark.parametrize("claim, alpha", [("smooth=1", 255), ("smooth=0", 200)])
def test_a_smooth_bmfont_takes_any_size_and_keeps_its_ink(claim, alpha, write, tmp_path):
    save_page(tmp_path, (*WHITE, alpha))
    picture = write(BMFONT.replace("smooth=0", claim).encode(), "L", "--size", 15)
    assert sum(picture.convert("L").getdata()) / alpha == pytest.approx(len(ELL) * 2.5**2, abs=0.1)


@pytest.mark.parametrize("content, message", [
    (BMFONT.replace("a page", "other").encode(), "needs the picture other.png; put it beside"),
    (BMFONT.replace("x=2", "x=two").encode(), 'font:6: x must be a number from 0 to 65535, not "t'),
    (BMFONT.replace("page=0", "page=3").encode(), "on a page that it does not name"),
    (BMFONT_BINARY[:-3], "it is cut short"),
])
def test_a_bad_bmfont_says_what_is_wrong(content, message, refusal, tmp_path):
    save_page(tmp_path)
    assert message in refusal(content)


def test_text_that_is_not_utf_8_is_named_once(run):
    result = run(*TYPESETTER, "--frames", 3, "--text", "caf\udce9")
    assert result.returncode == 0
    assert result.stderr.count('the text "caf\\xe9" is not UTF-8') == 1

"""Writes small files in each format that the engine loads."""

import ctypes
import ctypes.util
import io
import math
import struct
import zlib

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

# ---- PNG ----

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(rows, colour_type, depth, interlaced=False, chunks=b"", claimed_size=None):
    """`rows` holds a tuple of samples for each pixel."""
    data = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in rows[top::down]:
            bits = "".join(f"{sample:0{depth}b}" for pixel in row[left::across] for sample in pixel)
            bits += "0" * (-len(bits) % 8)
            data += b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big") if bits else b""
    width, height = claimed_size or (len(rows[0]), len(rows))
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + chunks
            + png_chunk(b"IDAT", zlib.compress(data)) + png_chunk(b"IEND", b""))


# ---- Recorded sound ----

FLAC, VORBIS, OPUS, MP3, ADPCM = 0x170002, 0x200060, 0x200064, 0x230082, 0x010012
AIFF, RF64, RIFX = 0x020002, 0x220002, 0x20010002


def id3_tag(length):
    """A tag that holds what looks like MP3 frames, as cover art may."""
    size = bytes(length >> shift & 127 for shift in (21, 14, 7, 0))
    return b"ID3\3\0\0" + size + (b"\xff\xfb\x94\xc4" * length)[:length]


def tone(frames, rate=48000, hertz=1000):
    return [round(16000 * math.sin(2 * math.pi * hertz * i / rate)) for i in range(frames)]


def compress(path, samples, sndfile_format, rate=48000):
    """Write mono samples with libsndfile's own encoders."""
    library = ctypes.CDLL(ctypes.util.find_library("sndfile"))
    library.sf_open.restype = ctypes.c_void_p
    info = ctypes.create_string_buffer(struct.pack("q5i4x", 0, rate, 1, sndfile_format, 0, 0))
    for_writing = 0x20
    file = ctypes.c_void_p(library.sf_open(bytes(path), for_writing, info))
    assert file, f"libsndfile cannot write format {sndfile_format:#x}"
    count = len(samples)
    library.sf_write_short(file, struct.pack(f"{count}h", *samples), ctypes.c_int64(count))
    library.sf_close(file)


# ---- Tracker modules: 64 rows of 20 ms, and one looping square wave from the first ----

MODULE_SECONDS = 64 * 0.02
SQUARE = bytes([100] * 16 + [156] * 16)


def mod(signature=b"M.K.", channels=4):
    """With no signature it has 15 samples, as the first modules had."""
    sample = struct.pack(">22xHBBHH", len(SQUARE) // 2, 0, 64, 0, len(SQUARE) // 2)
    unused = struct.pack(">22xHBBHH", 0, 0, 0, 0, 1)
    note_at_speed_one = bytes([0x01, 0xAC, 0x1F, 0x01])
    return (bytes(20) + sample + unused * (30 if signature else 14) + bytes([1, 120]) + bytes(128)
            + signature + note_at_speed_one.ljust(256 * channels, b"\0") + SQUARE)


def s3m():
    header = struct.pack("<28xBB2x6H4s6B10x", 0x1A, 16, 2, 1, 1, 0, 0x1320, 1, b"SCRM",
                         64, 1, 125, 0xB0, 0, 0) + bytes([0] + [255] * 31)
    header += bytes([0, 255]) + struct.pack("<2H", 7, 12)
    sample = struct.pack("<B12xBH3IBxBBI40x4s", 1, 0, 17, len(SQUARE), 0, len(SQUARE), 64, 0, 1,
                         8363, b"SCRS")
    rows = bytes([0x20, 0x40, 1]) + bytes(64)
    pattern = struct.pack("<H", len(rows) + 2) + rows
    return header.ljust(7 * 16, b"\0") + sample + pattern.ljust(5 * 16, b"\0") + SQUARE


def xm():
    header = b"Extended Module: " + struct.pack(
        "<20xB20xHI8H256x", 0x1A, 0x104, 276, 1, 0, 2, 1, 1, 1, 1, 125)
    rows = bytes([0x83, 49, 1]) + b"\x80" * 127
    pattern = struct.pack("<IBHH", 9, 0, 64, len(rows)) + rows
    instrument = struct.pack("<I22xBHI", 263, 0, 1, 40).ljust(263, b"\0")
    sample = struct.pack("<3I5B23x", len(SQUARE), 0, len(SQUARE), 64, 0, 1, 128, 0)
    deltas = bytes((now - before) % 256 for before, now in zip(b"\0" + SQUARE, SQUARE))
    return header + pattern + instrument + sample + deltas


def it():
    header = struct.pack("<4s28x8H6B10x", b"IMPM", 2, 0, 1, 1, 0x214, 0x214, 1, 0,
                         128, 48, 1, 125, 128, 0) + bytes([32] * 64 + [64] * 64 + [0, 255])
    rows = bytes([0x81, 3, 60, 1]) + bytes(64)
    pattern = struct.pack("<HH4x", len(rows), 64) + rows
    sample_at = len(header) + 8
    pattern_at = sample_at + 80
    sample = struct.pack("<4s13x3B26x2B7I4x", b"IMPS", 64, 0x11, 64, 1, 0, len(SQUARE), 0,
                         len(SQUARE), 8363, 0, 0, pattern_at + len(pattern))
    return header + struct.pack("<2I", sample_at, pattern_at) + sample + pattern + SQUARE


# ---- Fonts: a line is 1000 units high; A, V and U+03A9 are boxes 400 wide, in cells of 500 ----


def box(pen):
    pen.moveTo((0, 0))
    for corner in (0, 600), (400, 600), (400, 0):
        pen.lineTo(corner)
    pen.closePath()
    return pen


def font(truetype=True, features=None, kern_table=None):
    names = [".notdef", "A", "V", "Omega"]
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord("A"): "A", ord("V"): "V", 0x3A9: "Omega"})
    if truetype:
        builder.setupGlyf({name: box(TTGlyphPen(None)).glyph() for name in names})
    else:
        outlines = {name: box(T2CharStringPen(500, None)).getCharString() for name in names}
        builder.setupCFF("Boxes", {"FamilyName": "Boxes"}, outlines, {})
    builder.setupHorizontalMetrics({name: (500, 0) for name in names})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    if kern_table:
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, kern_table
        table = builder.font["kern"] = newTable("kern")
        table.version, table.kernTables = 0, [pairs]
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()

"""Writes the kinds of image file that Pillow cannot. A pixel is (red, green, blue, alpha)."""

import io
import itertools
import struct


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def bmp(width, height, bits, data, *, encoding=0, header=40, palette=(), masks=(), gap=0):
    if header == 12:
        info = struct.pack("<I4H", 12, width, height, 1, bits)
    else:
        info = struct.pack("<IiiHHI12xI4x", header, width, height, 1, bits, encoding, len(palette))
    info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    info += b"".join(bytes(color[2::-1]) + bytes(header != 12) for color in palette)
    start = 14 + len(info) + gap
    return b"BM" + struct.pack("<I4xI", start + len(data), start) + info + bytes(gap) + data


def packed(values, bits, multiple):
    """Whole bytes are little-endian, and parts of one start at its top."""
    if bits >= 8:
        data = b"".join(value.to_bytes(bits // 8, "little") for value in values)
    else:
        digits = "".join(f"{value:0{bits}b}" for value in values)
        data = bytes(int(digits[at:at + 8].ljust(8, "0"), 2) for at in range(0, len(digits), 8))
    return data + bytes(-len(data) % multiple)


def bmp_runs(rows, bits, source):
    """Runs, literal stretches and jumps over zeros, picked at random."""
    data = b""
    for row in rows:
        x = 0
        while x < len(row):
            same = len(list(next(itertools.groupby(row[x:]))[1]))
            length = min(source.randint(1, 7), len(row) - x)
            if length >= 3:
                data += bytes([0, length]) + packed(row[x:x + length], bits, 2)
            elif row[x] == 0:
                length = same
                data += bytes([0, 2, length, 0])
            elif bits == 4 and length == 2:
                data += bytes([2, row[x] << 4 | row[x + 1]])
            else:
                length = same
                data += bytes([length, row[x] * (17 if bits == 4 else 1)])
            x += length
        data += b"\0\0"
    return data[:-2] + b"\0\1"


def qoi(width, height, pixels):
    data = b""
    for pixel, run in itertools.groupby(pixels):
        repeats = len(list(run)) - 1
        data += bytes([0xFF, *pixel]) + b"\xfd" * (repeats // 62)
        data += bytes([0xBF + repeats % 62] if repeats % 62 else [])
    return b"qoif" + struct.pack(">IIBB", width, height, 4, 0) + data + bytes(7) + b"\1"


def gif_patch(rows, left=0, top=0, *, clear=None, disposal=0, delay=5, palette=(),
              interlaced=False):
    """A palette has 128 colours, so that a code is a byte while the table is kept empty."""
    size = (len(rows[0]), len(rows))
    if interlaced:
        rows = rows[0::8] + rows[4::8] + rows[2::4] + rows[1::2]
    codes = bytes(code for row in rows for index in row for code in (128, index)) + b"\x81"
    blocks = [codes[at:at + 255] for at in range(0, len(codes), 255)]
    flags = disposal << 2 | (clear is not None)
    return (b"\x21\xf9\4" + struct.pack("<BHBx", flags, delay, clear or 0)
            + b"," + struct.pack("<4HB", left, top, *size, 0x86 * bool(palette) | 0x40 * interlaced)
            + b"".join(bytes(color[:3]) for color in palette)
            + b"\7" + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0")


def gif(width, height, palette, patches, repeats=None):
    loop = b"" if repeats is None else b"\x21\xff\13NETSCAPE2.0\3\1" + struct.pack("<Hx", repeats)
    return (b"GIF89a" + struct.pack("<HHB2x", width, height, 0xF6)
            + b"".join(bytes(color[:3]) for color in palette) + loop + b"".join(patches) + b";")

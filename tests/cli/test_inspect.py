"""Every file format, through scanout-inspect."""

import array
import ctypes.util
import io
import json
import random
import struct
import wave

import pytest
from PIL import Image, ImageChops, ImageOps

import asset_files as files
from asset_files import GREY, GREY_ALPHA, PALETTE, RGB, RGBA


@pytest.fixture
def attempt(run, tmp_path):
    """Inspects bytes under a name that says nothing true about them."""

    def attempt_bytes(content, *arguments):
        (tmp_path / "thé FILE.TXT").write_bytes(content)
        result = run("scanout-inspect", "thé FILE.TXT", *arguments)
        if "this build leaves out" in result.stderr:
            assert result.returncode == 1 and "-dev and build" in result.stderr
            pytest.skip(result.stderr)
        return result

    return attempt_bytes


@pytest.fixture
def inspect(attempt):
    def inspect_bytes(content, *arguments):
        result = attempt(content, *arguments)
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return inspect_bytes


@pytest.fixture
def picture_of(inspect, tmp_path):
    def decode(content):
        about = inspect(content, "--out", "out.png")
        picture = Image.open(tmp_path / "out.png").convert("RGBA")
        assert picture.size == (about["width"], about["height"])
        return picture

    return decode


@pytest.fixture
def sound_of(inspect, tmp_path):
    def decode(content):
        about = inspect(content, "--out", "out.WAV")
        with wave.open(str(tmp_path / "out.WAV")) as out:
            assert out.getparams()[:4] == (about["channels"], 2, about["rate"], about["frames"])
            return about, list(array.array("h", out.readframes(about["frames"])))

    return decode


def assert_refused(result, *words):
    assert (result.returncode, result.stdout) == (1, "")
    for word in ("thé FILE.TXT", *words):
        assert word in result.stderr


# ---- Images ----

DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), PALETTE: (1, 2, 4, 8), GREY_ALPHA: (8, 16),
          RGBA: (8, 16)}


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("kind, depth", [(kind, bits) for kind in DEPTHS for bits in DEPTHS[kind]])
def test_every_kind_of_png_gives_its_stored_samples(picture_of, kind, depth, interlaced):
    source = random.Random(depth)
    samples = {GREY: 1, PALETTE: 1, GREY_ALPHA: 2, RGB: 3, RGBA: 4}[kind]
    rows = [[tuple(source.getrandbits(depth) for _ in range(samples)) for _ in range(11)]
            for _ in range(9)]
    palette = [tuple(source.randbytes(4)) for _ in range(2 ** min(depth, 8))]
    key = rows[0][0]

    chunks = files.png_chunk(b"gAMA", (100000).to_bytes(4, "big"))
    if kind == PALETTE:
        chunks += files.png_chunk(b"PLTE", b"".join(bytes(entry[:3]) for entry in palette))
        chunks += files.png_chunk(b"tRNS", bytes(entry[3] for entry in palette))
    elif kind in (GREY, RGB):
        chunks += files.png_chunk(b"tRNS", b"".join(part.to_bytes(2, "big") for part in key))

    def colour(pixel):
        if kind == PALETTE:
            return palette[pixel[0]]
        parts = [round(part * 255 / (2**depth - 1)) for part in pixel]
        alpha = parts.pop() if kind in (GREY_ALPHA, RGBA) else 255 * (pixel != key)
        return (*(parts * 3)[:3], alpha)

    picture = picture_of(files.png(rows, kind, depth, interlaced, chunks))
    assert list(picture.getdata()) == [colour(pixel) for row in rows for pixel in row]


def jpeg(mode="RGB", orientation=1, **options):
    ramp = Image.linear_gradient("L").resize((40, 24))
    picture = Image.merge("RGB", [ramp, ramp.rotate(70), ramp.rotate(200)]).convert(mode)
    exif = Image.Exif()
    exif[0x112] = orientation
    file = io.BytesIO()
    picture.save(file, "JPEG", exif=exif, **options)
    return file.getvalue()


@pytest.mark.parametrize("options", [{"mode": "L"}, {"mode": "CMYK"}, {"progressive": True},
                                     *({"orientation": turn} for turn in range(1, 9))], ids=str)
def test_a_jpeg_is_upright_and_agrees_with_pillow(picture_of, options):
    content = jpeg(**options)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
    picture = picture_of(content).convert("RGB")
    assert picture.size == expected.size
    assert max(high for _, high in ImageChops.difference(picture, expected).getextrema()) <= 1


def test_a_huge_image_is_refused_by_its_header(attempt):
    assert_refused(attempt(files.png([[(0,)]], GREY, 8, claimed_size=(2**31 - 1, 9))), "limit")
    content = jpeg()
    size_at = content.index(b"\xff\xc0") + 5
    assert_refused(attempt(content[:size_at] + b"\xf0\0\xf0\0" + content[size_at + 4:]), "limit")


# ---- Sounds ----


@pytest.fixture
def compressed(tmp_path):
    def make(sndfile_format, samples=None, rate=48000):
        if not ctypes.util.find_library("sndfile"):
            pytest.skip("libsndfile is not installed")
        files.compress(tmp_path / "packed", samples or files.tone(24000), sndfile_format, rate)
        return (tmp_path / "packed").read_bytes()

    return make


@pytest.mark.parametrize("name, error", [("FLAC", 0), ("VORBIS", 1500), ("OPUS", 1500),
                                         ("MP3", 1500), ("ADPCM", 1500)])
def test_compressed_sound_keeps_its_length_and_its_wave(compressed, sound_of, name, error):
    about, samples = sound_of(compressed(getattr(files, name)))
    assert (about["rate"], about["channels"]) == (48000, 1)
    assert about["frames"] == 24000 or name == "ADPCM"  # which is padded to whole blocks
    middle = slice(4000, 20000)
    assert max(abs(a - b) for a, b in zip(samples[middle], files.tone(24000)[middle])) <= error


@pytest.mark.parametrize("name", ["MP3", "FLAC", "VORBIS", "ADPCM"])
def test_tags_and_padding_make_no_difference(compressed, sound_of, name):
    content = compressed(getattr(files, name))
    tags = files.id3_tag(70000) + files.id3_tag(20) + bytes(500)
    assert sound_of(tags + content + b"TAG".ljust(128, b"\0")) == sound_of(content)


def test_cover_art_does_not_hide_that_an_mp3_is_cut_short(compressed, attempt):
    content = compressed(files.MP3)
    assert_refused(attempt(files.id3_tag(70000) + content[:len(content) // 2]), "cut short")


@pytest.mark.parametrize("rate", [48000, 22050, 8000])
def test_an_mp3_that_does_not_state_its_length_is_read_to_its_end(compressed, inspect, rate):
    source = random.Random(1)
    noise = [source.randint(-9000, 9000) for _ in range(4000)]
    content = compressed(files.MP3, noise + [0] * 20000, rate)
    second_frame = content.index(content[:2], content.index(b"LAME") + 36)
    assert 24000 <= inspect(content[second_frame:])["frames"] < 27000


@pytest.mark.parametrize("name", ["mod", "s3m", "xm", "it"])
def test_a_module_is_played_once_through(sound_of, name):
    about, samples = sound_of(getattr(files, name)())
    assert about["format"] == name.upper()
    assert about["seconds"] == pytest.approx(files.MODULE_SECONDS, abs=0.021)
    left = samples[48000:96000:2]
    cycles = sum(before < 0 <= now for before, now in zip(left, left[1:]))
    assert 2 * cycles == pytest.approx(8363 / len(files.SQUARE), rel=0.03)


@pytest.mark.parametrize("signature, channels", [
    (b"", 4), (b"M&K!", 4), (b"N.T.", 4), (b"CD61", 6), (b"CD81", 8), (b"TDZ4", 4), (b"NSMS", 4)])
def test_a_mod_needs_no_well_known_signature(inspect, signature, channels):
    about = inspect(files.mod(signature, channels))
    assert about["format"] == "MOD" and about["peak"] > 0.05


def test_a_mod_that_libxmp_does_not_know_is_not_called_damaged(attempt):
    assert_refused(attempt(files.mod(b"Ours")), "a kind of module that libxmp does not read")


@pytest.mark.parametrize("bits, size", [(24, 4), (20, 4), (20, 3), (12, 2)])
@pytest.mark.parametrize("place", ["top", "bottom", "bottom, with no sign above"])
def test_a_narrow_wav_sample_may_lie_at_either_end_of_its_place(sound_of, bits, size, place):
    source = random.Random(bits)
    samples = [source.randrange(-2 ** (bits - 1), 2 ** (bits - 1) - 256) for _ in range(500)]
    shift = 8 * size - bits if place == "top" else 0
    data = b"".join(((sample << shift) % 2 ** (bits if "sign" in place else 8 * size))
                    .to_bytes(size, "little") for sample in samples)
    _, read = sound_of(b"RIFF" + struct.pack(
        "<I8sIHHIIHH4sI", 36 + len(data), b"WAVEfmt ", 16, 1, 1, 48000, 48000 * size, size, bits,
        b"data", len(data)) + data)
    assert read == pytest.approx([sample * 2 ** (16 - bits) for sample in samples], abs=1.5)


def test_a_flac_that_claims_days_is_refused_by_its_header(compressed, attempt):
    content = bytearray(compressed(files.FLAC))
    content[22] = 0xFF  # the second highest byte of the length
    assert_refused(attempt(content), "limit", "as music")


# ---- Fonts and models ----


@pytest.mark.parametrize("truetype, name", [(True, "TrueType"), (False, "OpenType")])
def test_a_font_is_described(inspect, truetype, name):
    assert inspect(files.font(truetype)) == {
        "kind": "font", "format": name, "family": "Boxes", "glyphs": 4, "kerning": False}


def test_a_model_finds_files_that_were_named_on_windows(inspect, tmp_path):
    picture = files.png([[(7,)]], GREY, 8)
    inspect(picture)
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "bois foncé.png").write_bytes(picture)
    (tmp_path / "my shed.mtl").write_bytes(
        "newmtl Material #1\r\nmap_Kd -bm 1 C:\\Art\\MAPS\\Bois foncé.PNG\r\n".encode("latin-1"))
    about = inspect("\ufeffmtllib My Shed.MTL\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 2 0\r\n"
                    "usemtl Material #1\r\nf -3 -2 -1\r\n".encode())
    assert (about["triangles"], about["high"]) == (1, [1, 2, 0])
    assert about["parts"][0]["texture"] == "maps/bois foncé.png"


# ---- Bad files and wrong usage ----


@pytest.mark.parametrize("name",
                         "png jpeg FLAC VORBIS MP3 ADPCM AIFF RF64 RIFX font mod xm".split())
def test_a_file_that_is_cut_short_is_called_damaged(attempt, compressed, name):
    makers = {"png": lambda: files.png([[(0,)] * 9] * 9, GREY, 8), "jpeg": jpeg,
              "font": files.font, "mod": files.mod, "xm": files.xm}
    content = makers[name]() if name in makers else compressed(getattr(files, name))
    for length in (len(content) // 5, len(content) * 3 // 4):
        assert_refused(attempt(content[:length]), "damaged")


@pytest.mark.parametrize("content, words", [
    (b"", "is empty"), (b"\1\2\3\4", "no format that is known"), (b"Dear Sir,\n", "not an OBJ"),
    (b"8BPS\0\1", "convert it to PNG, JPEG"), (b"MThd\0\0\0\6", "is MIDI")])
def test_what_cannot_be_loaded_is_named(attempt, content, words):
    assert_refused(attempt(content), words)


@pytest.mark.parametrize("arguments, status, words", [
    ([], 2, "name a file"), (["a", "b"], 2, "one file"), (["a", "--out"], 2, "must follow"),
    (["missing.png"], 1, "missing.png"), (["."], 1, "folder")])
def test_wrong_arguments(run, arguments, status, words):
    result = run("scanout-inspect", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert words in result.stderr


def test_out_must_suit_the_file_and_be_writable(attempt):
    assert attempt(b"v 0 0 0\nf 1 1 1\n", "--out", "a.wav").returncode == 2
    assert attempt(files.mod(), "--out", "a.png").returncode == 2
    result = attempt(files.mod(), "--out", "nowhere/a.wav")
    assert result.returncode == 1 and "nowhere/a.wav" in result.stderr

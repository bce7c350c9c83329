"""Loops that files name, as the programs that musicians use write them."""

import array
import struct
import wave

import pytest

import asset_files

TENTH = 4800
# A loud introduction, a quiet body, and an ending in between that a loop never reaches.
LEVELS = (24000, 6000, 6000, 14000)
TUNE = [round(level * sample / 16000) for level in LEVELS for sample in asset_files.tone(TENTH)]
TAGS = {
    "length": ["TITLE=tune", "LOOPSTART=4800", "LOOPLENGTH=9600"],
    "end": ["loop_end=14400", "Loop-Start= 4800 "],
    "times": ["COVER=" + "x" * 100_000, "LOOPSTART=0:00.1", "LOOPEND=00:00:00.300"],
}


def comments(tags):
    texts = b"".join(struct.pack("<I", len(tag)) + tag.encode() for tag in tags)
    return struct.pack("<I", 4) + b"test" + struct.pack("<I", len(tags)) + texts


def ogg_checksum(page):
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = (checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0))
    return checksum


def retag_ogg(data, tags):
    """Puts other comments in the second packet, on as many pages as they need."""
    pages = []
    while data:
        lacing = data[27:27 + data[26]]
        size = 27 + len(lacing) + sum(lacing)
        pages.append((data[:26], list(lacing), data[27 + len(lacing):size]))
        data = data[size:]
    header, lacing, body = pages[1]
    old = next(i for i, length in enumerate(lacing) if length < 255) + 1
    packet = (b"OpusTags" + comments(tags) if body.startswith(b"Opus")
              else b"\3vorbis" + comments(tags) + b"\1")
    body = packet + body[sum(lacing[:old]):]
    lacing = [255] * (len(packet) // 255) + [len(packet) % 255] + lacing[old:]
    new = []
    while lacing:
        part, lacing = lacing[:255], lacing[255:]
        new.append((header[:5] + bytes([bool(new)]) + header[6:], part, body[:sum(part)]))
        body = body[sum(part):]
    for number, (header, lacing, body) in enumerate(pages[:1] + new + pages[2:]):
        page = header[:18] + struct.pack("<2IB", number, 0, len(lacing)) + bytes(lacing) + body
        data += page[:22] + struct.pack("<I", ogg_checksum(page)) + page[26:]
    return data


def retag_flac(data, tags):
    """After the first block, in place of the encoder's own."""
    assert data[42] & 127 == 4
    block, old = comments(tags), int.from_bytes(data[43:46], "big")
    return data[:43] + len(block).to_bytes(3, "big") + block + data[46 + old:]


def wav_with_loop(start, last):
    samples = struct.pack(f"<{len(TUNE)}h", *TUNE)
    body = (b"WAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 1, 48000, 96000, 2, 16)
            + b"data" + struct.pack("<I", len(samples)) + samples
            + b"smpl" + struct.pack("<I28xI4x8xII8x", 60, 1, start, last))
    return b"RIFF" + struct.pack("<I", len(body)) + body


def tagged(path, kind, tags):
    asset_files.compress(path, TUNE, getattr(asset_files, kind))
    retag = retag_flac if kind == "FLAC" else retag_ogg
    path.write_bytes(retag(path.read_bytes(), tags))


@pytest.fixture
def hear(play, tmp_path):
    """Gives which of LEVELS each tenth of a second has, and the samples."""
    def levels(*options):
        play("tests/programs/jukebox", "./tune", "--frames", 54, "--wav", "out.wav", *options)
        with wave.open(str(tmp_path / "out.wav")) as sound:
            left = array.array("h", sound.readframes(sound.getnframes()))[::2]
        peaks = [max(left[at + 1000:at + 3800]) for at in range(0, len(left), TENTH)]
        return [min(LEVELS, key=lambda level: abs(level - peak)) for peak in peaks], left
    return levels


LOOPED = [LEVELS[0]] + [LEVELS[1]] * 8
WHOLE = list(LEVELS * 3)[:9]
WAYS = [[], ["--whole"]]


@pytest.mark.parametrize("way", WAYS, ids=["music", "sound"])
@pytest.mark.parametrize("tags", TAGS)
@pytest.mark.parametrize("kind", ["VORBIS", "OPUS", "FLAC"])
def test_tags_name_the_loop(hear, tmp_path, kind, tags, way):
    tagged(tmp_path / "tune", kind, TAGS[tags])
    levels, left = hear(*way)
    assert levels == LOOPED
    assert left[TENTH:3 * TENTH] == left[3 * TENTH:5 * TENTH] == left[5 * TENTH:7 * TENTH]


@pytest.mark.parametrize("way", WAYS, ids=["music", "sound"])
def test_a_sampler_chunk_names_it(hear, tmp_path, way):
    (tmp_path / "tune").write_bytes(wav_with_loop(TENTH, 3 * TENTH - 1))
    assert list(hear(*way)[1][500:]) == (TUNE[:TENTH] + TUNE[TENTH:3 * TENTH] * 4)[500:]


@pytest.mark.parametrize("tags", [["LOOPSTART=999999"], ["LOOPSTART=9600", "LOOPEND=4800"],
                                  ["LOOPSTART=-5", "LOOPLENGTH=soon"], ["LOOPEND=1e99", "="]])
def test_a_loop_that_makes_no_sense_is_the_whole_tune(hear, tmp_path, tags):
    tagged(tmp_path / "tune", "FLAC", tags)
    assert hear()[0] == WHOLE


@pytest.mark.parametrize("kind", ["VORBIS", "OPUS", "FLAC", "MP3"])
def test_a_seek_lands_where_playing_would_have_got_to(hear, tmp_path, kind):
    asset_files.compress(tmp_path / "tune", TUNE, getattr(asset_files, kind))
    played, sought = hear()[1], hear("--from", 0.6505)[1]
    start = round(0.6505 * 48000)
    worst = max(abs(one - other) for one, other in zip(played[start + 500:], sought[500:]))
    assert worst <= (200 if kind == "OPUS" else 0)  # Opus takes a while to forget

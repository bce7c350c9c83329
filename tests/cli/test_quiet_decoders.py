"""No decoder library prints: the terminal may be the game's own screen."""

import random
import struct

import pytest

import asset_files as files

SOUNDS = "MP3 FLAC VORBIS OPUS ADPCM AIFF RF64".split()


def sound(folder, name):
    files.compress(folder / "packed", files.tone(24000), getattr(files, name))
    return (folder / "packed").read_bytes()


def in_wav(mp3):
    layout = struct.pack("<HHIIHHHHIHHH", 0x55, 1, 48000, 8000, 1, 0, 12, 1, 2, 0, 1, 0)
    body = b"WAVEfmt " + struct.pack("<I", len(layout)) + layout
    body += b"data" + struct.pack("<I", len(mp3)) + mp3
    return b"RIFF" + struct.pack("<I", len(body)) + body


def whole_file(folder, name):
    if name == "png":
        return files.png([[(x * y,) for x in range(9)] for y in range(9)], files.GREY, 8)
    if name == "MP3 in WAV":
        return in_wav(sound(folder, "MP3"))
    return sound(folder, name) if name in SOUNDS else getattr(files, name)()


@pytest.mark.parametrize("name", [*SOUNDS, "MP3 in WAV", "png", "font", "mod", "s3m", "xm", "it"])
def test_a_damaged_file_gives_a_description_or_one_line_of_our_own(run, tmp_path, name):
    whole = whole_file(tmp_path, name)
    source = random.Random(1)
    for holes in range(8):
        content = bytearray(whole)
        for _ in range(holes):
            at = source.randrange(12, len(content) - 24)
            content[at:at + 24] = source.randbytes(24)
        (tmp_path / "file").write_bytes(content)
        result = run("scanout-inspect", "file")
        if "this build leaves out" in result.stderr:
            pytest.skip(result.stderr)
        if result.returncode == 0 or holes == 0:
            assert result.stderr == "" and result.stdout.startswith("{")
        else:
            assert (result.returncode, result.stdout) == (1, "")
            assert result.stderr.startswith("scanout") and result.stderr.count("\n") == 1

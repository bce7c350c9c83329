"""An optional library is opened at its first use, and its lack is an error that names it."""

import io
import re
import subprocess
import wave

import pytest
from PIL import Image

import asset_files as files

PACKAGES = {
    "libpng16.so.16": "libpng16-16", "libjpeg.so.62": "libjpeg62-turbo",
    "libsndfile.so.1": "libsndfile1", "libxmp.so.4": "libxmp4", "libfreetype.so.6": "libfreetype6",
    "libmpg123.so.0": "libmpg123-0", "libgif.so.7": "libgif7", "libstb.so.0": "libstb0",
    "libwebpdemux.so.2": "libwebpdemux2",
}
VIEWER = ["tests/programs/asset_viewer", "file", "--frames", 1, "--mode", "32x32"]


def picture(kind):
    def write(path):
        Image.new("RGB", (4, 4), "red").save(path, kind)
    return write


WRITERS = {
    "libpng16.so.16": picture("PNG"),
    "libjpeg.so.62": picture("JPEG"),
    "libgif.so.7": picture("GIF"),
    "libstb.so.0": picture("TGA"),
    "libwebpdemux.so.2": picture("WEBP"),
    "libsndfile.so.1": lambda path: files.compress(path, files.tone(960), files.FLAC),
    "libmpg123.so.0": lambda path: files.compress(path, files.tone(9600), files.MP3),
    "libxmp.so.4": lambda path: path.write_bytes(files.mod()),
    "libfreetype.so.6": lambda path: path.write_bytes(files.font()),
}


@pytest.fixture
def without_libraries(tmp_path):
    """Variables under which each is found as an empty file, and so cannot be opened."""
    (tmp_path / "lib").mkdir()
    for name in PACKAGES:
        (tmp_path / "lib" / name).touch()
    return {"LD_LIBRARY_PATH": tmp_path / "lib"}


def opened_by(run, *command):
    result = run(*command, LD_DEBUG="files")
    assert result.returncode == 0
    return set(re.findall(r"calling init: \S*/(\S+)", result.stderr)) & set(PACKAGES)


@pytest.mark.parametrize("program", ["examples/hello", "riftwing", "goo"])
def test_a_game_that_loads_no_file_opens_none(program, run):
    assert opened_by(run, program, "--frames", 2, "--mode", "64x48") == set()


@pytest.mark.parametrize("library", PACKAGES)
def test_a_file_opens_only_what_it_needs(library, run, tmp_path):
    WRITERS[library](tmp_path / "file")
    own_needs = {"libfreetype.so.6": "libpng16.so.16", "libsndfile.so.1": "libmpg123.so.0"}
    assert opened_by(run, *VIEWER) - {own_needs.get(library)} == {library}


@pytest.mark.parametrize("library", PACKAGES)
def test_a_missing_one_names_its_package(library, run, tmp_path, without_libraries):
    WRITERS[library](tmp_path / "file")
    result = run(*VIEWER, **without_libraries)
    assert result.returncode == 1
    assert re.search(rf"file needs .*{library}.*; install {PACKAGES[library]}$", result.stderr)


def test_plain_wav_needs_none(run, tmp_path, without_libraries):
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes(b"\x00\x20" * 4800)
    (tmp_path / "file").write_bytes(content.getvalue())
    for name, variables in [("with.wav", {}), ("without.wav", without_libraries)]:
        assert run(*VIEWER, "--wav", name, **variables).returncode == 0
    assert (tmp_path / "with.wav").read_bytes() == (tmp_path / "without.wav").read_bytes()
    assert any((tmp_path / "without.wav").read_bytes()[44:])


OLD_SNDFILE = """
    void *sf_open_virtual() { return 0; }
    const char *sf_strerror() { return "File contains data in an unimplemented format."; }
    const char *sf_version_string() { return "libsndfile-1.0.28"; }
    int sf_command() { return 1; }
    void sf_close() {} void sf_error() {} void sf_readf_float() {} void sf_seek() {}
"""


def test_an_old_libsndfile_is_blamed_for_opus_and_is_not_needed_for_mp3(run, tmp_path):
    subprocess.run(["cc", "-shared", "-xc", "-", "-o", tmp_path / "libsndfile.so.1"],
                   input=OLD_SNDFILE, text=True, check=True)
    files.compress(tmp_path / "file", files.tone(9600), files.OPUS)
    result = run(*VIEWER, LD_LIBRARY_PATH=tmp_path)
    assert "libsndfile-1.0.28, which is too old" in result.stderr and "damaged" not in result.stderr
    files.compress(tmp_path / "file", files.tone(9600), files.MP3)
    assert run(*VIEWER, LD_LIBRARY_PATH=tmp_path).returncode == 0


def test_a_png_screenshot_is_refused_before_the_run(run, without_libraries):
    result = run("examples/hello", "--screenshot", "last.png", **without_libraries)
    assert result.returncode == 2
    assert "install libpng16-16, or end the name in .ppm" in result.stderr


def test_the_package_recommends_every_one(root):
    sources = "".join(path.read_text() for top in ("engine", "kernel_if")
                      for path in (root / top).rglob("*.c"))
    named = set(re.findall(r'(?:^KIF_LIBRARY\(\w+, "[^"]+", |_PACKAGE )"([^"]+)"', sources, re.M))
    control = (root / "tools/packaging/make-deb.sh").read_text()
    recommended = re.search(r"^Recommends:(.*?)^\w", control, re.M | re.S)[1]
    assert set(PACKAGES.values()) < named <= set(re.findall(r"[\w-]+", recommended))

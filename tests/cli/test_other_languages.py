"""The library serves a language that has no C preprocessor and cannot make a variadic call."""

import ctypes
import re
import subprocess
import sys

from PIL import Image

# It runs in a process of its own, since the engine handles signals and exit().
PROGRAM = """
import ctypes as c, json, sys

class Vec2(c.Structure):
    _fields_ = [("x", c.c_float), ("y", c.c_float)]

class Rect(c.Structure):
    _fields_ = [(name, c.c_float) for name in ("x", "y", "width", "height")]

library = c.CDLL(sys.argv[1])

def call(name, result, *arguments):
    function = getattr(library, name)
    function.restype = result
    return function(*arguments)

READY, KEY_SPACE = 0, 57
words = [b"python", b"--mode=64x32", b"--input=keys", b"--screenshot=screen.ppm"]
engine = c.c_void_p(call("sc_open", c.c_void_p, None, 4, (c.c_char_p * 4)(*words), None))
pressed = []
for frame in range(4):
    assert call("sc_begin_frame", c.c_int, engine) == READY
    while call("sc_next_tick", c.c_bool, engine):
        pressed.append(call("sc_key_pressed", c.c_bool, engine, KEY_SPACE))
    view = c.c_void_p(call("sc_open_channel", c.c_void_p, engine, 0))
    call("sc_rectangle", None, view, Rect(0, 0, 8, 32), c.c_uint32(0xFFFF0000))
    call("sc_text_plain", None, view, c.c_float(10), c.c_float(8), c.c_uint32(0xFF00FF00), b"%s%n")
    call("sc_end_frame", None, engine)
call("sc_log_plain", None, engine, b"100%s")
total = call("sc_vec2_add", Vec2, Vec2(1, 2), Vec2(3, 4))
print(pressed, (total.x, total.y), call("sc_close", c.c_int, engine))
"""


def test_python_draws_a_frame_and_reads_a_key(run, build, tmp_path):
    (tmp_path / "keys").write_text("2 key space down\n")
    result = run(sys.executable, "-c", PROGRAM, build / "libscanout.so.0")
    assert result.stdout == "[False, False, True, False] (4.0, 6.0) 0\n", result.stderr
    assert result.stderr.endswith(": 100%s\n")
    screen = Image.open(tmp_path / "screen.ppm")
    assert screen.crop((0, 0, 8, 32)).getcolors() == [(8 * 32, (255, 0, 0))]
    left, _, right, _ = screen.getchannel("G").getbbox()
    assert 10 <= left < 13 and right > 40, "all four characters are drawn"


def test_the_manuals_python_program_runs(root, build, run, tmp_path):
    program = re.search(r"```python\n(.*?)```", (root / "docs/porting.md").read_text(), re.S)[1]
    result = run(sys.executable, "-c", program, LD_LIBRARY_PATH=build, SCANOUT_MODE="64x48",
                 SCANOUT_SCREENSHOT="screen.ppm")
    assert (result.returncode, result.stderr) == (0, "")
    assert Image.open(tmp_path / "screen.ppm").getbbox()[0] >= 16


def test_every_call_has_a_symbol_and_every_variadic_one_a_plain_form(root, build):
    headers = "".join(path.read_text() for path in root.glob("engine/include/scanout/*.h"))
    calls = re.findall(r"^(?:SC_API|SC_INLINE|static) [^(;]*?(\w+)\(([^;{]*)", headers, re.M)
    variadic = {name for name, parameters in calls if "..." in parameters}
    assert "sc_text" in variadic and "sc_lerp" in dict(calls)
    wanted = set(dict(calls)) | {f"{name.removesuffix('_as')}_plain" for name in variadic}
    library = ctypes.CDLL(build / "libscanout.so.0")
    assert [name for name in wanted if not hasattr(library, name)] == []


def test_the_library_tells_its_version_and_keeps_its_name(root, build):
    library = ctypes.CDLL(build / "libscanout.so.0")
    library.sc_version.restype = ctypes.c_char_p
    version = library.sc_version().decode()
    major, minor, patch = map(int, version.split("."))
    header = (root / "engine/include/scanout/base.h").read_text()
    assert f'SC_VERSION "{version}"' in header
    assert f"SC_VERSION_NUMBER {major * 10000 + minor * 100 + patch} " in header
    listing = subprocess.check_output(["objdump", "-pT", build / "libscanout.so"], text=True)
    assert re.search(r"SONAME +libscanout\.so\.0$", listing, re.M)
    assert re.search(r"SCANOUT_0\.1 +sc_run$", listing, re.M)
    assert re.search(r"SCANOUT_0\.2 +sc_version$", listing, re.M)

"""A game stays small. `make test-footprint` makes the usual build and MINIMAL=1, and runs this."""

import re
import subprocess
from pathlib import Path

import pytest

from guest.harness import BUILD, wait_until
from pictures.pins import pinned, stats_of

MINIMAL = BUILD / "minimal"
MOST_PROGRAM_BYTES = 1_000_000
MOST_MEMORY_KIB = 8 * 1024
SCAN_OUT_KIB = 1280 * 720 * 4 // 1024  # its picture is still, so only one is ever written

each_build = pytest.mark.parametrize("build", [BUILD, MINIMAL], ids=["usual", "minimal"])


@each_build
def test_hello_is_small_with_the_engine_linked_in(build, tmp_path):
    subprocess.run(["strip", build / "examples/hello", "-o", tmp_path / "stripped"], check=True)
    size = (tmp_path / "stripped").stat().st_size
    print(f"\nthe stripped hello has {size} bytes")
    assert size <= MOST_PROGRAM_BYTES


@each_build
@pytest.mark.parametrize("name", ["libscanout.so", "examples/hello", "riftwing", "scanout-inspect"])
def test_it_loads_only_the_required_libraries(build, name):
    listing = subprocess.check_output(["ldd", build / name], text=True)
    loaded = set(re.findall(r"^\s*(lib\w+)", listing, re.M))
    assert {"libc"} <= loaded <= {"libc", "libm", "libdrm", "libasound", "libevdev"}


@pytest.mark.parametrize("command, frame_hash", pinned())
def test_the_minimal_build_draws_the_pinned_pictures(command, frame_hash):
    assert stats_of(MINIMAL, command)["frame_hash"] == frame_hash


def test_the_minimal_build_names_what_it_left_out(tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n")
    result = subprocess.run([MINIMAL / "tests/programs/asset_viewer", "picture", "--headless"],
                            cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert "install libpng-dev and build Scanout again" in result.stderr


@each_build
def test_hello_holds_little_beside_its_scan_out_buffer(build):
    with subprocess.Popen([build / "examples/hello", "--headless", "--mode", "1280x720"]) as hello:
        def has_drawn_for_a_while():
            assert hello.poll() is None
            fields = Path(f"/proc/{hello.pid}/stat").read_text().rsplit(")", 1)[1].split()
            user_ticks = int(fields[11])
            return user_ticks >= 50

        try:
            wait_until(has_drawn_for_a_while, "hello to draw")
            status = Path(f"/proc/{hello.pid}/status").read_text()
        finally:
            hello.kill()
    held = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) - SCAN_OUT_KIB
    print(f"\nhello holds {held} KiB beside its scan-out buffer")
    assert 0 < held <= MOST_MEMORY_KIB

"""The MINIMAL=1 build stays small. `make test-footprint` builds it and runs this."""

import re
import subprocess
from pathlib import Path

from guest.harness import BUILD, wait_until

LIBRARY = BUILD / "libscanout.so"
MOST_LIBRARY_BYTES = 500_000
MOST_MEMORY_KIB = 8 * 1024
SCAN_OUT_KIB = 3 * 1280 * 720 * 4 // 1024


def test_the_stripped_library_is_small(tmp_path):
    subprocess.run(["strip", LIBRARY, "-o", tmp_path / "stripped"], check=True)
    size = (tmp_path / "stripped").stat().st_size
    print(f"\nthe stripped library has {size} bytes")
    assert size <= MOST_LIBRARY_BYTES


def test_it_links_only_the_required_libraries():
    headers = subprocess.check_output(["readelf", "--dynamic", LIBRARY], text=True)
    linked = set(re.findall(r"\(NEEDED\).*\[(lib\w+)", headers))
    assert linked == {"libc", "libm", "libdrm", "libasound", "libevdev"}


def test_hello_holds_little_beside_its_scan_out_buffers():
    with subprocess.Popen([BUILD / "examples/hello", "--headless", "--mode", "1280x720"]) as hello:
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
    print(f"\nhello holds {held} KiB beside its scan-out buffers")
    assert 0 < held <= MOST_MEMORY_KIB

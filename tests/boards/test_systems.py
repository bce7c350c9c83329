"""Older and smaller systems: Debian 11, musl, and ARMv6 built as Buildroot and Yocto build."""

import os
import re
import shlex
import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from guest.harness import BUILD
from guest.harness.machine import ARCHITECTURES, HOST
from guest.harness.packages import TOOLS, cached, find_program, private_apt
from pictures.pins import pinned, stats_of
from run import CORES, run_unit_tests, unit_programs

ROOT = TOOLS.parent
# Not optimised: these builds ask what compiles, links and runs, and are far quicker so.
MAKE = ["make", "--keep-going", f"-j{os.cpu_count()}", "WERROR=1"]
CFLAGS = "-O0"


def run(*command, **variables):
    """Return the output of a command that must succeed. It gets none of our make's variables."""
    result = subprocess.run(
        command, cwd=ROOT, env={"PATH": os.environ["PATH"], **variables}, text=True,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def debian_11():
    packages = run(TOOLS / "install-packages.sh", "--list", "build", DEBIAN_VERSION="11")
    packages += "libcmocka-dev coreutils dash diffutils findutils grep libc-bin sed"

    def unpack(root):
        with private_apt(HOST, "bullseye") as apt:
            apt.unpack_with_dependencies(packages.split(), root, without=["./usr/share/doc"])

    return cached(f"debian-11-{zlib.crc32(packages.encode()):08x}", unpack)


def test_debian_11_builds_everything_and_passes_the_unit_tests():
    build = BUILD / "debian-11"
    build.mkdir(parents=True, exist_ok=True)
    inside = [ROOT / "tests/boards/in-root.sh", debian_11(), build]
    assert run(*inside, "getconf", "GNU_LIBC_VERSION").strip() == "glibc 2.31"
    assert run(*inside, "pkg-config", "--modversion", "libdrm").strip() == "2.4.104"

    run(*inside, *MAKE, f"BUILD={build}", "CC=gcc", f"CFLAGS={CFLAGS}", "all", "unit-tests")
    with ThreadPoolExecutor(CORES) as pool:
        totals = run_unit_tests(unit_programs(build), pool, inside)
    assert totals["passed"] and not totals["failed"]


def headers_beside_musl(folder):
    """Link the kernel's and the libraries' headers into a folder that has none of glibc's."""
    folder.mkdir(parents=True, exist_ok=True)
    packages = run(TOOLS / "install-packages.sh", "--list", "libraries").split()
    packages = {*packages, "linux-libc-dev", "libjpeg62-turbo-dev"} - {"libc6-dev"}
    pattern = rf"^/usr/include/(?:{ARCHITECTURES[HOST].triplet}/)?(?!\w+-linux-gnu)[^/\n]+$"
    for path in map(Path, re.findall(pattern, run("dpkg-query", "-L", *packages), re.M)):
        if not (folder / path.name).exists():
            (folder / path.name).symlink_to(path)
    return folder


@pytest.fixture(scope="module")
def musl_build():
    """Debian has no libdrm, ALSA or libevdev for musl, so the programs can only run headless."""
    build = BUILD / "musl"
    triplet = ARCHITECTURES[HOST].triplet
    headers = headers_beside_musl(build / "include")
    glibcs_headers = f"/usr/include:/usr/include/{triplet}"
    make = [
        *MAKE, f"BUILD={build}", f"CC={find_program('musl-gcc')}", f"CFLAGS={CFLAGS}", "MODULES=",
        f"CPPFLAGS=-idirafter {headers}",
        f"PKG_CONFIG=PKG_CONFIG_SYSTEM_INCLUDE_PATH={glibcs_headers} pkg-config",
    ]
    # The shared library allows no undefined symbol, so musl must have all that the engine calls.
    libraries = [f"/usr/lib/{triplet}/lib{name}.so" for name in ("drm", "asound", "evdev")]
    run(*make, f"LIBS={' '.join(libraries)}", f"{build}/libscanout.so")
    run(*make, "LIBS=-static -Wl,--unresolved-symbols=ignore-all", "-o", f"{build}/libscanout.so",
        "all", f"{build}/tests/programs/order_gallery")
    return build


def test_musl_compiles_and_links_everything(musl_build):
    needed = run("readelf", "--dynamic", musl_build / "libscanout.so")
    assert "[libc.so]" in needed and "[libc.so.6]" not in needed


@pytest.mark.parametrize("command, frame_hash", pinned())
def test_musl_draws_the_pinned_pictures(musl_build, command, frame_hash):
    assert stats_of(musl_build, command)["frame_hash"] == frame_hash


def test_armv6_builds_and_installs_as_the_recipes_do_and_a_static_user_links(tmp_path):
    """The tools come in the environment, and the compiler's name does not end in "hf"."""
    triplet = ARCHITECTURES["armhf"].triplet
    sysroot = run(TOOLS / "make-sysroot.sh", triplet, **os.environ).splitlines()[-1]
    compiler = (f"{triplet}-gcc -marm -march=armv6 -mfpu=vfp -mfloat-abi=hard --sysroot={sysroot} "
                "-fstack-protector-strong -Wformat -Werror=format-security")
    build, stage = BUILD / "armv6", tmp_path / "stage"
    run(
        *MAKE, f"BUILD={build}", "MACHINE=arm-poky-linux-gnueabi",
        "install", f"DESTDIR={stage}", "PREFIX=/usr", "LIBDIR=/usr/lib32",
        CC=compiler, AR=f"{triplet}-ar", OBJCOPY=f"{triplet}-objcopy", CFLAGS=CFLAGS,
        PKG_CONFIG="pkg-config", PKG_CONFIG_SYSROOT_DIR=sysroot,
        PKG_CONFIG_LIBDIR=f"{sysroot}/usr/lib/{triplet}/pkgconfig:{sysroot}/usr/share/pkgconfig",
    )
    archive = stage / "usr/lib32/libscanout.a"
    assert re.search(r"U __atomic_\w+_8", run(f"{triplet}-nm", archive)), "this is not ARMv6"

    flags = run("pkg-config", "--static", "--cflags", "--libs", "scanout",
                PKG_CONFIG_LIBDIR=stage / "usr/lib32/pkgconfig", PKG_CONFIG_SYSROOT_DIR=stage)
    flags = flags.replace("-lscanout", "-l:libscanout.a")
    hello = tmp_path / "hello"
    run(*compiler.split(), "game/examples/hello.c", *shlex.split(flags), "-o", hello)
    assert "[libatomic.so.1]" in run("readelf", "--dynamic", hello)

"""Debian packages of any architecture, unpacked into a cache. Nothing is installed."""

import contextlib
import fcntl
import lzma
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "scanout-guest"
XZ_MAGIC = b"\xfd7zXZ\0"


class Unavailable(Exception):
    """This machine cannot run the guest."""


def find_program(name):
    found = shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin")
    if not found:
        raise Unavailable(f"{name} is missing; run tools/install-packages.sh test")
    return found


def output(program, *arguments, cwd=None):
    result = subprocess.run(
        [find_program(program), *arguments],
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C"},
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise Unavailable(f"{program} failed: {result.stderr.strip()}")
    return result.stdout


def cached(name, fill):
    """Return CACHE/name, which fill(folder) makes once. Concurrent runs wait for each other."""
    folder = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            unfinished = CACHE / f"{name}.unfinished"
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            fill(unfinished)
            unfinished.rename(folder)
    return folder


@contextlib.contextmanager
def private_apt(architecture):
    """Yield a folder, and apt options with fresh lists: the machine's may be empty or stale."""
    with tempfile.TemporaryDirectory(prefix="scanout-apt-") as name:
        state = Path(name)
        (state / "lists/partial").mkdir(parents=True)
        (state / "status").touch()
        settings = {
            "APT::Architecture": architecture,
            "APT::Architectures": architecture,
            "Dir::State::Lists": state / "lists",
            "Dir::State::status": state / "status",
            "Dir::Cache": state,
            "Dir::Cache::pkgcache": "packages.bin",
            "Acquire::Languages": "none",
            "Acquire::IndexTargets::deb::DEP-11::DefaultEnabled": "false",
        }
        options = [f"-o{key}={value}" for key, value in settings.items()]
        output("apt-get", *options, "update")
        yield state, options


class Kernel:
    """Debian's stock kernel for an architecture, and a static busybox to go with it."""

    def __init__(self, architecture, flavour):
        self.root = cached(architecture, lambda root: self._fetch(root, architecture, flavour))
        self.version = next(self.root.glob("lib/modules/*")).name
        self.image = self.root / "image"
        self.busybox = next(self.root.glob("**/bin/busybox"))

    @staticmethod
    def _fetch(root, architecture, flavour):
        with private_apt(architecture) as (downloads, options):
            depends = output("apt-cache", *options, "depends", f"linux-image-{flavour}")
            kernel = re.search(r"Depends: (linux-image-\S+)", depends)
            if not kernel:
                raise Unavailable(f"apt does not offer Debian's linux-image-{flavour}")
            output("apt-get", *options, "download", kernel[1], "busybox-static", cwd=downloads)
            for package in downloads.glob("*.deb"):
                output("dpkg-deb", "-x", package, root)
        if not (root / "lib").exists():
            (root / "lib").symlink_to("usr/lib")
        version = next(root.glob("lib/modules/*")).name
        output("depmod", "-b", root, version)

        image = (root / f"boot/vmlinuz-{version}").read_bytes()
        if architecture == "amd64" and XZ_MAGIC in image:
            # QEMU boots the ELF inside directly, which saves seconds of emulated unpacking.
            image = lzma.LZMADecompressor().decompress(image[image.index(XZ_MAGIC):])
        (root / "image").write_bytes(image)

    def modules(self, names):
        """Return the contents of these modules and of those they need, by name, in load order."""
        plan = output(
            "modprobe", "-C", os.devnull, "-d", self.root, "-S", self.version,
            "-a", "--show-depends", *names,
        )
        contents = {}
        for path in map(Path, re.findall(r"^insmod (\S+)", plan, re.M)):
            data = path.read_bytes()
            contents[path.name.split(".")[0]] = (
                lzma.decompress(data) if data.startswith(XZ_MAGIC) else data
            )
        return contents

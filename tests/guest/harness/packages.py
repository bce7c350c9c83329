"""Debian packages of any architecture, unpacked into a cache. Nothing is installed."""

import contextlib
import fcntl
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "scanout-guest"
TOOLS = Path(__file__).parents[3] / "tools"


class Unavailable(Exception):
    """This machine cannot run the guest."""


def find_program(name):
    found = shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin:/sbin")
    if not found:
        raise Unavailable(f"{name} is missing; run tools/install-packages.sh test guest")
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


class Apt:
    """An apt with fresh lists, since the machine's may be empty, stale or of another release."""

    def __init__(self, folder):
        self.folder = folder
        self.archives = folder / "archives"
        self.configuration = ["-c", folder / "apt.conf"]

    def dependencies(self, package, pattern):
        """Return those dependencies of a package whose names start with the pattern."""
        listing = output("apt-cache", *self.configuration, "depends", package)
        found = re.findall(rf"Depends: ((?:{pattern})\S*)", listing)
        if not found:
            raise Unavailable(f"apt does not offer Debian's {package}")
        return found

    def unpack(self, packages, root, without=()):
        """Download packages and unpack them, less the paths that match tar's patterns."""
        output("apt-get", *self.configuration, "download", *packages, cwd=self.archives)
        self._unpack_archives(root, without)

    def unpack_with_dependencies(self, packages, root, without=()):
        output("apt-get", *self.configuration, "install", "--yes", "--download-only", *packages)
        self._unpack_archives(root, without)

    def _unpack_archives(self, root, without):
        for package in self.archives.glob("*.deb"):
            output(
                "bash", "-o", "pipefail", "-c", 'dpkg-deb --fsys-tarfile "$0" | tar -x "$@"',
                package, "-C", root, *(f"--exclude={pattern}" for pattern in without),
            )
            package.unlink()


@contextlib.contextmanager
def private_apt(architecture, release=None):
    with tempfile.TemporaryDirectory(prefix="scanout-apt-") as folder:
        output(TOOLS / "private-apt.sh", folder, architecture, *filter(None, [release]))
        yield Apt(Path(folder))

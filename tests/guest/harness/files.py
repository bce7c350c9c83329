"""Gathers what goes into a guest: its initramfs, and programs with their libraries."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from .packages import find_program, output

BUILD = Path(os.environ.get("SCANOUT_BUILD", "build")).resolve()
GUEST_ROOT = Path(__file__).parent / "root"


def build_initramfs(work, kernel, modules):
    tree = work / "initramfs-tree"
    shutil.copytree(GUEST_ROOT, tree)
    (tree / "init").symlink_to("etc/init.sh")
    (tree / "bin").mkdir()
    shutil.copy(kernel.busybox, tree / "bin")
    (tree / "bin/sh").symlink_to("busybox")
    (tree / "modules").mkdir()
    contents = kernel.modules(modules)
    for name, data in contents.items():
        (tree / f"modules/{name}.ko").write_bytes(data)
    (tree / "modules/order").write_text("".join(f"{name}\n" for name in contents))
    pack = f"find . | {find_program('cpio')} -o -H newc -R 0:0 --quiet >../initramfs"
    output("sh", "-c", pack, cwd=tree)
    return work / "initramfs"


def is_program(path):
    if not path.is_file() or not os.access(path, os.X_OK):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def built_programs(build=BUILD):
    """Map guest paths to every game, tool, example and test program that has been built."""
    folders = [Path(build) / name for name in ("examples", "tests/programs", ".")]
    return {
        f"/usr/local/bin/{path.name}": path
        for folder in folders
        for path in sorted(folder.glob("*"))
        if ".so" not in path.name and is_program(path)
    }


class Stage:
    """A tree on the host that is filled, and then copied over the guest's root."""

    def __init__(self, tree, triplet, sysroot):
        self.tree = tree
        self.library_folders = [
            Path(sysroot) / folder
            for folder in (f"lib/{triplet}", f"usr/lib/{triplet}", f"usr/{triplet}/lib", "lib")
        ] + [Path(f"/usr/{triplet}/lib")]
        self.triplet = triplet
        self.libraries = set()

    def add(self, target, source):
        source, destination = Path(source), self.tree / target.lstrip("/")
        destination.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(
                source, destination, dirs_exist_ok=True, ignore_dangling_symlinks=True,
                ignore=shutil.ignore_patterns("ucm*"),  # ALSA's many profiles of other cards
            )
            return
        if not self._copy_without_debug_data(source, destination):
            shutil.copy(source, destination)
        self._add_libraries(source)

    def pack(self, archive):
        """Move what has been added into a tar file. Return False if there is nothing."""
        files = [path.relative_to(self.tree) for path in self.tree.rglob("*") if path.is_file()]
        if files:
            output("tar", "-cf", archive, "-C", self.tree, *files)
            shutil.rmtree(self.tree)
        return bool(files)

    def _copy_without_debug_data(self, source, destination):
        objcopy = shutil.which(f"{self.triplet}-objcopy")
        if not objcopy or BUILD not in source.resolve().parents:
            return False
        command = [objcopy, "--strip-debug", source, destination]
        return subprocess.run(command, capture_output=True).returncode == 0

    def _add_libraries(self, program):
        # Not ldd, which cannot read another architecture's programs.
        command = ["readelf", "--dynamic", "--program-headers", program]
        headers = subprocess.run(
            command, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"}
        ).stdout
        needed = re.findall(r"\(NEEDED\).*\[(.+)\]", headers)
        loader = re.findall(r"program interpreter: (.+)\]", headers)
        own_folders = ":".join(re.findall(r"\(R(?:UN)?PATH\).*\[(.+)\]", headers)).split(":")
        self.library_folders += [Path(folder) for folder in own_folders if folder.startswith("/")]
        for name in needed:
            self.add_library(name, program)
        for target in loader:
            self._add_once(target, program)

    def add_library(self, name, user):
        self._add_once(f"/lib/{self.triplet}/{name}", user)

    def _add_once(self, target, user):
        if target not in self.libraries:
            self.libraries.add(target)
            self.add(target, self._find_library(Path(target).name, user))

    def _find_library(self, name, program):
        for folder in self.library_folders:
            if (folder / name).exists():
                return folder / name
        raise FileNotFoundError(f"{program} needs {name}, which is not in {self.library_folders}")

"""Debian's stock kernels, and the one driver that Debian does not build."""

import lzma
import os
import re
import shutil
from pathlib import Path

from .packages import cached, output, private_apt

XZ_MAGIC = b"\xfd7zXZ\0"

# Each series has a release, and there a package that depends on its latest kernel.
SERIES = {
    "5.10": ("bullseye", "linux-image"),
    "6.1": ("bookworm", "linux-image"),
    "6.12": ("bookworm", "linux-image-6.12"),
}
VKMS_SERIES = "6.12"
FORMER_MODULE_NAMES = {"5.10": {"bochs": "bochs_drm"}}

# Two thirds of the modules, which no guest has the hardware for.
UNUSED_DRIVERS = [
    f"*/kernel/drivers/{name}"
    for name in "gpu/drm/amd gpu/drm/i915 gpu/drm/nouveau gpu/drm/radeon gpu/drm/xe comedi iio "
    "infiniband media/dvb-frontends media/pci media/usb net/ethernet net/wireless staging".split()
]


def own_release():
    found = re.search(r"^VERSION_CODENAME=(\w+)", Path("/etc/os-release").read_text(), re.M)
    return found and found[1]


class Kernel:
    """A kernel of one of SERIES, or else this machine's release's, with a static busybox."""

    def __init__(self, architecture, flavour, series=None):
        own = own_release(), "linux-image"
        release, stem = SERIES[series] if series else own
        self.architecture, self.series, self.release = architecture, series, release
        self.package = f"{stem}-{flavour}"
        name = architecture if (release, stem) == own else f"{architecture}-{series}"
        self.root = cached(name, self._fetch)
        self.version = next(self.root.glob("lib/modules/*")).name
        self.image = self.root / "image"
        self.busybox = next(self.root.glob("**/bin/busybox"))

    def _fetch(self, root):
        with private_apt(self.architecture, self.release) as apt:
            kernel = apt.dependencies(self.package, "linux-image-")[0]
            apt.unpack([kernel, "busybox-static"], root, without=UNUSED_DRIVERS)
            if not (root / "lib").exists():
                (root / "lib").symlink_to("usr/lib")
            version = next(root.glob("lib/modules/*")).name
            if self.series == VKMS_SERIES:
                shutil.copy(build_vkms(apt, version), root / f"lib/modules/{version}/kernel")
        output("depmod", "-b", root, version)

        image = (root / f"boot/vmlinuz-{version}").read_bytes()
        if self.architecture == "amd64" and XZ_MAGIC in image:
            # QEMU boots the ELF inside directly, which saves seconds of emulated unpacking.
            image = lzma.LZMADecompressor().decompress(image[image.index(XZ_MAGIC):])
        (root / "image").write_bytes(image)

    def modules(self, names):
        """Return the contents of these modules and of those they need, by name, in load order."""
        former = FORMER_MODULE_NAMES.get(self.series, {})
        plan = output(
            "modprobe", "-C", os.devnull, "-d", self.root, "-S", self.version,
            "-a", "--show-depends", *(former.get(name, name) for name in names),
        )
        contents = {}
        for path in map(Path, re.findall(r"^insmod (\S+)", plan, re.M)):
            data = path.read_bytes()
            contents[path.name.split(".")[0]] = (
                lzma.decompress(data) if data.startswith(XZ_MAGIC) else data
            )
        return contents


def build_vkms(apt, version):
    """Compile vkms against a kernel's headers, in apt's folder. Return the module's path."""
    root = apt.folder / "vkms"
    root.mkdir()
    headers, source = f"linux-headers-{version}", f"linux-source-{VKMS_SERIES}"
    build_system = apt.dependencies(headers, "linux-headers-|linux-kbuild-")
    # With a vmlinux there, the build would want pahole.
    apt.unpack([headers, *build_system, source], root, without=["vmlinux", "*.patch.xz"])

    driver = f"{source}/drivers/gpu/drm/vkms"
    output("tar", "-x", "--occurrence", "-Ixz -T0", f"-fusr/src/{source}.tar.xz", driver, cwd=root)
    makefile = root / "usr/src" / headers / "Makefile"
    makefile.write_text(makefile.read_text().replace("/usr/src", f"{root}/usr/src"))
    # Not with the variables of the make that runs the tests.
    output(
        "env", "-i", f"PATH={os.environ['PATH']}", "make", f"-j{os.cpu_count()}",
        "-C", makefile.parent, f"M={root / driver}", "CC=gcc", "CONFIG_DRM_VKMS=m", "modules",
    )
    return root / driver / "vkms.ko"

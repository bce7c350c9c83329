"""Power cuts during and after saves, on the kernel's own ext4, FAT and exFAT.

QEMU logs each write and flush that reaches the disk while a program saves. A cut is a point in
that log: all before the last flush is on the disk, and each later write may be or not, as with a
write cache. The kernel then mounts that image afresh, with no repair.

SCANOUT_POWER_CUTS is the number of cuts for each file system.
"""

import os
import random
import re
import struct
from collections import namedtuple

import pytest

from guest.harness import Guest
from guest.harness.packages import output

CUTS = int(os.environ.get("SCANOUT_POWER_CUTS", "4"))
KINDS = ["scores", "settings", "bindings", "replay"]
ROUNDS, LATER, CUT_OFF = 3, 77, 100
DISK_BYTES, SECTOR, FLUSH = 34 << 20, 512, 1
FORMATS = {
    "ext4": "mkfs.ext4 -q -E lazy_itable_init=0,lazy_journal_init=0",
    # Clusters of one sector spread files and folders over the most writes.
    "vfat": "mkfs.vfat -F 32 -s 1",
    "exfat": "mkfs.exfat",
}
MODULES = "virtio_blk crc32c_generic ext4 vfat exfat nls_cp437 nls_ascii nls_utf8".split()

Entry = namedtuple("Entry", "offset data is_flush")
Save = namedtuple("Save", "kind number begins ends")  # the last two count entries of the log


def read_log(path):
    """The format is that of the kernel's dm-log-writes."""
    entries = []
    with path.open("rb") as log:
        log.seek(SECTOR)
        while any(head := log.read(SECTOR)):
            sector, sectors, flags = struct.unpack_from("<QQQ", head)
            assert flags in (0, FLUSH)
            entries.append(Entry(sector * SECTOR, log.read(sectors * SECTOR), flags == FLUSH))
    return entries


def empty_file(path):
    with path.open("wb") as file:
        file.truncate(DISK_BYTES)
    return path


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    """A guest with a logged disk for each file system, and one more for what a cut leaves."""
    folder = tmp_path_factory.mktemp("disks")

    def node(prefix, path):
        return f"{prefix}.driver=file,{prefix}.filename={path},{prefix}.cache.no-flush=on"

    drives = {"cut": f"driver=raw,{node('file', empty_file(folder / 'cut'))}"}
    for name, command in FORMATS.items():
        output(*command.split(), empty_file(folder / name))
        (folder / f"{name}.new").write_bytes((folder / name).read_bytes())
        log = empty_file(folder / f"{name}.log")
        drives[name] = f"driver=blklogwrites,{node('file', folder / name)},{node('log', log)}"
    arguments = []
    for name, drive in drives.items():
        arguments += ["-blockdev", f"node-name={name},{drive}"]
        arguments += ["-device", f"virtio-blk-pci,drive={name},serial={name}"]
    with Guest(modules=MODULES, qemu_arguments=arguments) as guest:
        guest.check(
            "mkdir /disk; cd /sys/block; for d in vd*; do ln -s $d /dev/$(cat $d/serial); done"
        )
        yield guest, folder
    for image in folder.iterdir():
        image.unlink()


def saver(number, kinds):
    return f"saver --headless --data-dir /disk/game /disk/game {number} {' '.join(kinds)}"


def record_saves(guest, system, log):
    saves = []
    guest.check(f"mount -t {system} /dev/{system} /disk")
    try:
        for number in range(1, ROUNDS + 1):
            for kind in KINDS:
                begins = len(read_log(log))
                guest.check(saver(number, [kind]))
                saves.append(Save(kind, number, begins, len(read_log(log))))
        return saves, read_log(log)
    finally:
        guest.check("umount /disk")


def choose_cuts(saves, chance):
    """Half of them right after a save, and half within one, for as long as there are both."""
    after = {save.ends for save in saves}
    within = set(range(saves[0].begins, saves[-1].ends)) - after
    cuts = chance.sample(sorted(after), min(CUTS // 2, len(after)))
    return sorted(cuts + chance.sample(sorted(within), min(CUTS - len(cuts), len(within))))


def image_after(fresh, entries, is_kept):
    image = bytearray(fresh)
    flushed = max((i for i, entry in enumerate(entries) if entry.is_flush), default=0)
    for i, entry in enumerate(entries):
        if i < flushed or is_kept():
            image[entry.offset:entry.offset + len(entry.data)] = entry.data
    return image


def allowed_numbers(saves, kind, cut):
    own = [save for save in saves if save.kind == kind]
    allowed = {max((save.number for save in own if save.ends <= cut), default=0)}
    for save in own:
        if save.begins < cut < save.ends:
            allowed |= {save.number, save.number + CUT_OFF} if kind == "replay" else {save.number}
    return allowed


@pytest.mark.parametrize("system", FORMATS)
def test_a_power_cut_loses_no_acknowledged_save(rig, system):
    guest, folder = rig
    saves, entries = record_saves(guest, system, folder / f"{system}.log")
    fresh = (folder / f"{system}.new").read_bytes()
    chance = random.Random(system)
    cuts, faults = choose_cuts(saves, chance), []
    for cut in cuts:
        odds = 0 if any(save.ends == cut for save in saves) else 0.5
        with (folder / "cut").open("r+b") as disk:
            disk.write(image_after(fresh, entries[:cut], lambda: chance.random() < odds))
        # Saving again shows any harm that the cut has done to the file system.
        _, said = guest.run(
            "blockdev --flushbufs /dev/cut; "
            + "".join(
                f"mount -t {system} /dev/cut /disk && {saver(number, KINDS)}; umount /disk; "
                for number in (LATER, 0)
            )
        )
        found = [int(number) for number in re.findall(r"^\w+=(-?\d+)$", said, re.M)]
        allowed = [allowed_numbers(saves, kind, cut) for kind in KINDS] + [{LATER}] * len(KINDS)
        if len(found) != len(allowed) or any(n not in each for n, each in zip(found, allowed)):
            faults.append(f"cut at {cut}: {found}, not {allowed}\n{said}")
    print(f"{system}: {len(cuts)} cuts in a log of {len(entries)}, {len(faults)} faults")
    assert not faults, "\n".join(map(str, saves + faults))

"""No picture moves by a single bit."""

import re

import pytest

from pictures.pins import pinned, stats_of


@pytest.mark.parametrize("command, frame_hash", pinned() + pinned("with-libraries.txt"))
def test_a_pinned_picture(command, frame_hash, build):
    assert stats_of(build, command)["frame_hash"] == frame_hash


def test_every_kind_of_order_has_a_pinned_scene(root):
    [header] = root.glob("engine/render/**/orders.h")
    listed = re.search(r"enum order_kind {(.*?)}", header.read_text(), re.S)[1]
    kinds = {kind.lower() for kind in re.findall(r"ORDER_(\w+)", listed)}
    kinds -= {"note", "low_blit"}  # the first draws nothing, and the scene "blit" has the second
    scenes = re.findall(r"--scene (\S+)", (root / "tests/pictures/hashes.txt").read_text())
    assert "fill" in kinds
    assert kinds <= set(scenes)

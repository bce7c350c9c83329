"""--low-latency on the headless display: whom limited_by blames, and virtual time."""

import pytest


@pytest.mark.parametrize("options, culprit", [
    ("--real-time --mode=1920x1080@4 --work=0", "display"),
    ("--real-time --mode=64x48@4 --work=120000", "display"),
    ("--real-time --mode=64x48@60 --work=60000", "game"),
    ("--real-time --mode=7680x4320@240 --work=0", "renderers"),
    ("--mode=64x48 --work=60000", "game"),
    ("--mode=3840x2160 --work=0", "renderers"),
])
def test_limited_by_blames_work_only_if_it_outgrows_a_refresh(play, options, culprit):
    stats = play("tests/programs/steady_load", "--low-latency", "--frames=7", *options.split())
    assert max(stats["limited_by"], key=stats["limited_by"].get) == culprit


def test_virtual_time_is_the_same_with_it(play):
    runs = [play("tests/programs/steady_load", "--mode=64x48", "--work=0", "--frames=100", *options)
            for options in ([], ["--low-latency"])]
    assert [stats["frames_with_one_tick"] for stats in runs] == [100, 100]
    assert runs[0]["frame_hash"] == runs[1]["frame_hash"]

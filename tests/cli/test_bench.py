"""scanout-bench, and one picture for every thread count and instruction set."""

import json
import platform

import pytest

BRIEF = ("--seconds", "0", "--mode", "480x270")


@pytest.mark.parametrize("scene", ["sprites", "rotated-bilinear", "tunnel-nearest"])
def test_it_prints_the_time_of_a_whole_frame(run, scene):
    result = json.loads(run("scanout-bench", "--scene", scene, "--json", *BRIEF).stdout)
    assert result["scene"] == scene
    assert 0 < result["best_ms"] <= result["median_ms"]
    assert result["frames_per_second"] > 0


def test_an_unknown_scene_is_wrong_usage(run):
    result = run("scanout-bench", "--scene", "tunnel")
    assert result.returncode == 2
    assert "-nearest" in result.stderr


@pytest.mark.parametrize("scene", ["small-bilinear", "crowd"])
def test_a_busy_scene_has_one_hash(play, scene):
    levels = ["none", "auto", "auto", "sse2" if platform.machine() == "x86_64" else "auto"]
    runs = [
        play("scanout-bench", "--scene", scene, "--frames", "1", *BRIEF,
             "--renderers", renderers, "--simd", level)
        for renderers, level in zip("0125", levels)
    ]
    assert len({stats["frame_hash"] for stats in runs}) == 1
    assert all(stats["orders_refused"] == stats["orders_invalid"] == 0 for stats in runs)

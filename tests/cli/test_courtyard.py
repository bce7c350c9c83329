"""The courtyard example, played by script."""

import pytest


@pytest.fixture
def after(play, tmp_path):
    def play_script(script, frames):
        (tmp_path / "script").write_text(script)
        stats = play("examples/courtyard", "--mode=160x90", f"--frames={frames}", "--input=script")
        assert (stats["orders_invalid"], stats["orders_refused"]) == (0, 0)
        return stats["sparks"], round(stats["altitude"], 1)

    return play_script


@pytest.mark.parametrize("tap", ["1 mouse to 125 48\n2 mouse left tap\n", "2 touch 0 tap 125 48\n"])
def test_the_fox_walks_to_the_point_that_is_picked(tap, after):
    assert after("", 30) == (0, 0)
    assert after(tap, 150) == (1, 0)


def test_it_jumps_onto_the_fountain_and_stands_in_its_basin(after):
    assert after("1 pad 0 left_y -1\n20 pad 0 south tap\n48 pad 0 left_y 0\n", 120)[1] >= 0.4

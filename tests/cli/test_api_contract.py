"""tests/programs/api_contract.c, headless. The guest tests run it on a console."""

import pytest
from PIL import Image


@pytest.mark.parametrize("renderers", [0, 2])
@pytest.mark.parametrize("mode", ["64x64", "64x64@50", "64x64@75"])
def test_the_contract_holds(run, tmp_path, mode, renderers):
    result = run(
        "tests/programs/api_contract", "--mode", mode, "--renderers", renderers,
        "--screenshot", "last.ppm",
    )
    assert result.returncode == 0, result.stderr
    picture = Image.open(tmp_path / "last.ppm")
    assert (picture.getpixel((8, 8)), picture.getpixel((56, 8))) == ((255, 0, 0), (0, 255, 0))


@pytest.mark.parametrize("rate, ticks", [("", 300), ("@60", 300), ("@50", 360), ("@120", 150)])
def test_a_modes_rate_paces_the_frames_and_not_the_ticks(play, rate, ticks):
    stats = play("examples/hello", "--mode", f"64x64{rate}", "--frames", 300)
    assert stats["ticks"] == pytest.approx(ticks, abs=1)

"""Scripts and the other input options, through the input example."""

EXAMPLE = "examples/input"


def test_a_script_plays_the_same_every_time_and_can_quit(play, tmp_path):
    (tmp_path / "idle.txt").write_text("4 quit\n")
    (tmp_path / "busy.txt").write_text("1 key a down\n2 pad 0 south down\n4 quit\n")
    idle, busy, again = (
        play(EXAMPLE, "--frames", 100, "--input", name)
        for name in ("idle.txt", "busy.txt", "busy.txt")
    )
    assert idle["frames"] == busy["frames"] < 10
    assert idle["frame_hash"] != busy["frame_hash"] == again["frame_hash"]


def test_the_pointer_is_drawn_once_the_mouse_has_moved(run, tmp_path):
    def pixel_under_the_arrow(script):
        (tmp_path / "mouse.txt").write_text(script)
        run(EXAMPLE, "--mode", "640x360", "--frames", 2, "--input", "mouse.txt",
            "--screenshot", "shot.ppm")
        pixels = (tmp_path / "shot.ppm").read_bytes()[-640 * 360 * 3:]
        return pixels[(185 * 640 + 322) * 3:][:3]

    assert pixel_under_the_arrow("0 mouse to 320 180") == b"\xff\xff\xff"
    assert pixel_under_the_arrow("0 key a tap") != b"\xff\xff\xff"


def test_bad_lines_are_reported_and_the_game_goes_on(run, tmp_path):
    (tmp_path / "keys.txt").write_text("0 key a press\n")
    result = run(EXAMPLE, "--frames", 1, "--input", "keys.txt", SDL_GAMECONTROLLERCONFIG="pad")
    assert result.returncode == 0
    assert 'keys.txt:1: expected down, up or tap, not "press"' in result.stderr
    assert "keys.txt has no input in it" in result.stderr
    assert 'SDL_GAMECONTROLLERCONFIG:1: "pad" is not a GUID' in result.stderr
    assert "has no gamepad mapping for Linux" in result.stderr


def test_options_that_cannot_be_used_stop_the_game(run):
    for option in ("--input", "--gamepad-mappings", "--touch-calibration"):
        result = run(EXAMPLE, "--frames", 1, option, "nonsense")
        assert result.returncode != 0 and "nonsense" in result.stderr

"""scanout-probe works on any machine. The guest tests check what it finds on a known one."""

import json
import subprocess
from pathlib import Path


def test_text_and_json_agree_with_the_machine(run):
    text, as_json = run("scanout-probe"), run("scanout-probe", "--json")
    assert (text.returncode, text.stderr, as_json.returncode, as_json.stderr) == (0, "", 0, "")
    report = json.loads(as_json.stdout)
    assert report["version"] == 1
    for key, pattern in ("displays", "dri/card*"), ("inputs", "input/event*"):
        assert {Path(item["path"]) for item in report[key]} == set(Path("/dev").glob(pattern))
    assert report["displays"] or "DRM/KMS driver" in report["advice"][0]
    for advice in report["advice"]:
        assert advice in text.stdout


def test_wrong_usage_is_named_harmlessly(run):
    result = run("scanout-probe", "--jsn\x1b[2J")
    assert (result.returncode, result.stdout) == (2, "")
    assert "--jsn\\x1b[2J" in result.stderr


def test_a_full_disk_is_a_failure(build):
    with open("/dev/full", "w") as full:
        result = subprocess.run([build / "scanout-probe"], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1 and b"No space left" in result.stderr


def test_the_selftest_checks_the_pinned_pictures_whatever_the_environment_says(run, root):
    result = run("scanout-probe", "--selftest", "--json", "--headless", SCANOUT_ROTATE="90")
    checks = json.loads(result.stdout)["checks"]
    pins = (root / "tests/pictures/hashes.txt").read_text().count("order_gallery")
    assert (result.returncode, checks["pictures"]["right"]) == (0, pins)
    assert checks["speed"]["sprites"] > 0 and checks["render_size"]["height"] >= 120
    assert checks["flips"] == {"result": "note", "summary": "not run"}


def test_a_selftest_that_cannot_start_fails_and_hides_the_home_folder(run, tmp_path):
    result = run("scanout-probe", "--selftest", "--headless", "--input", tmp_path / "nothing",
                 HOME=tmp_path)
    assert result.returncode == 1 and "FAILED" in result.stdout
    assert "~/nothing" in result.stdout and str(tmp_path) not in result.stdout


def test_the_selftest_refuses_an_unknown_option(run):
    result = run("scanout-probe", "--selftest", "--headless", "--mod", "1x1")
    assert (result.returncode, result.stdout) == (2, "") and "--mode" in result.stderr

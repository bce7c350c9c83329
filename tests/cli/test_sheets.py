"""Aseprite's JSON as it is really exported, through scanout-inspect."""

import json

import pytest
from PIL import Image


def tag(name, first, last, **more):
    return {"name": name, "from": first, "to": last, "direction": "forward", **more}


def export(names, tags=(), *, as_array=False, **meta):
    box = {"x": 0, "y": 0, "w": 8, "h": 8}
    frames = [{"frame": {**box, "x": 8 * (index % 4)}, "rotated": False, "trimmed": False,
               "spriteSourceSize": box, "sourceSize": {"w": 8, "h": 8}, "duration": 100 + index}
              for index in range(len(names))]
    return {"frames": [{"filename": name, **frame} for name, frame in zip(names, frames)]
            if as_array else dict(zip(names, frames)),
            "meta": {"image": "hero.png", "scale": "1", "frameTags": list(tags), **meta}}


def numbered(numbers):
    return [f"hero {number}.aseprite" for number in numbers]


@pytest.fixture
def attempt(run, tmp_path):
    (tmp_path / "art" / "décor").mkdir(parents=True)
    for name in ("hero.png", "décor/héros.png"):
        Image.new("RGBA", (32, 8)).save(tmp_path / "art" / name)

    def attempt_text(content):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / "art" / "hero.json").write_bytes(text.encode())
        result = run("scanout-inspect", "art/hero.json")
        if "this build leaves out" in result.stderr:
            pytest.skip(result.stderr)
        return result

    return attempt_text


def ranges(result):
    assert result.returncode == 0, result.stderr
    return {tag["name"]: (tag["first"], tag["last"]) for tag in json.loads(result.stdout)["tags"]}


@pytest.mark.parametrize("as_array", [False, True])
def test_frames_keep_the_file_s_order_and_tags_their_timing(attempt, as_array):
    tags = [tag("idle", 9, 10), tag("coup d'épée", 2, 2, direction="pingpong_reverse", repeat="3")]
    result = attempt(export(numbered(range(12)), tags, as_array=as_array))
    assert result.stderr == ""
    about = json.loads(result.stdout)
    assert about["frames"] == 12
    assert [list(tag.values()) for tag in about["tags"]] == [
        ["idle", 9, 10, "forward", 0, pytest.approx(0.219)],
        ["coup d'épée", 2, 2, "pingpong_reverse", 3, pytest.approx(0.102)]]


@pytest.mark.parametrize("image", ["décor\\héros.png", "C:\\Users\\Zoé\\décor\\héros.PNG",
                                   "../art/hero.png", None])
def test_a_file_from_windows_finds_its_image(attempt, image):
    text = json.dumps(export(numbered([0]), image=image), indent=1, ensure_ascii=False)
    assert ranges(attempt("\ufeff" + text.replace("\n", "\r\n"))) == {}


@pytest.mark.parametrize("names, expected", [
    (numbered([0, 2, 3, 5]), {"a": (0, 1), "b": (2, 3)}),  # empty frames were left out
    (numbered([2, 3, 4, 5]), {"a": (0, 0), "b": (1, 3)}),  # a range was exported
    (numbered(range(1, 7)), {"a": (0, 2), "b": (3, 5)}),  # names count from 1
    (["hero #b 0.ase", "hero #b 1.ase", "hero #a 2 0.ase", "hero #a.ase"],  # tags were split
     {"a": (3, 3), "b": (0, 1)})], ids=str)
def test_tags_find_their_frames_in_a_partial_export(attempt, names, expected):
    result = attempt(export(names, [tag("a", 0, 2), tag("b", 3, 5)]))
    assert (ranges(result), result.stderr) == (expected, "")


def test_a_tag_whose_frames_are_not_there_is_named(attempt):
    result = attempt(export(["x", "y"], [tag("long", 1, 2), tag("gone", 3, 5)]))
    assert ranges(result) == {"long": (1, 1)}
    assert '"long" names frames that were not exported, and is shorter' in result.stderr
    assert '"gone" names frames that were not exported, and is left out' in result.stderr


GOOD = json.dumps(export(["a", "b"], [tag("run", 1, 1)]))


@pytest.mark.parametrize("old, new, words, is_damaged", [
    ('"b":', '"a":', "frames of the same name", False),
    ('"x": 8', '"x": 25', 'puts the frame "b" outside', False),
    ('"duration": 101', '"duration": -1', 'in the frame "b", "duration" is missing or out', True),
    ('"to": 1', '"to": 0', 'in the tag "run", "to"', True),
    ("forward", "sideways", 'the direction "sideways"', False),
    ("hero.png", "villain.png", "villain.png", False),
    ('"frames"', '"textures"', "no frames as Aseprite writes them", False),
    ('"frameTags": [', '"frameTags": [' + "{}," * 1024, "1025 tags", False),
    ("]}}", "", "not valid JSON", False)], ids=lambda value: str(value)[:20])
def test_what_is_wrong_is_named(attempt, old, new, words, is_damaged):
    result = attempt(GOOD.replace(old, new))
    assert result.returncode == 1 and "hero.json" in result.stderr and words in result.stderr
    assert ("damaged" in result.stderr) == is_damaged

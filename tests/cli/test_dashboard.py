"""The dashboard example, as a visitor meets it."""

from PIL import Image, ImageChops


def picture(play, folder, script, frames=12):
    (folder / "script").write_text(script)
    stats = play("examples/dashboard", "--mode=800x480", f"--frames={frames}", "--input=script",
                 "--screenshot=last.ppm")
    assert (stats["orders_invalid"], stats["orders_refused"]) == (0, 0)
    return Image.open(folder / "last.ppm").convert("RGB")


def test_each_language_gives_another_page_and_the_fifth_is_the_first(play, tmp_path):
    to_the_choice = "".join(f"{tick} key tab tap\n" for tick in (1, 2, 3))
    titles = []
    for presses in range(5):
        script = to_the_choice + "+1 key right tap\n" * presses
        titles.append(picture(play, tmp_path, script).crop((0, 250, 800, 280)))
    assert len({title.tobytes() for title in titles[:4]}) == 4
    assert ImageChops.difference(titles[0], titles[4]).getbbox() is None


def test_it_sleeps_from_one_reading_to_the_next(play, tmp_path):
    """Awake, six frames would last a tenth of a second, and show the same reading."""
    first, later = (picture(play, tmp_path, "", frames) for frames in (1, 6))
    assert ImageChops.difference(first, later).getbbox() is not None

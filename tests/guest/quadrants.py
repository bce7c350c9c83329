"""What tests/programs/quadrants.c shows and says."""

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0,) * 3
UPRIGHT = [RED, GREEN, BLUE, WHITE]


def is_near(pixel, colour):
    """QEMU widens RGB565 with zeros."""
    return all(abs(first - second) < 8 for first, second in zip(pixel, colour))


def has_corners(size, corners, borders=0):
    places = [(x, y) for y in (0, size[1] - 1) for x in (borders, size[0] - 1 - borders)]
    return lambda image: image.size == size and all(
        is_near(image.getpixel(place), colour) for place, colour in zip(places, corners)
    )


def screen_events(job):
    return [line.split("screen ")[1] for line in job.log().splitlines() if ": screen " in line]

"""How hard Riftwing is, as seeded matches of idle players and of graded bots show it."""

import functools
import itertools
import json
import subprocess
from statistics import mean, median

import pytest

WAVES, DUEL, SWARM = range(3)
EASY, NORMAL, HARD = range(3)
NOVICE, FAIR, GOOD = range(3)
LANDSCAPES = range(2)
SWARM_WAVE = 9

# The stick's turn and climb, and the buttons.
KEYS = {"left": (-127, 0, 0), "right": (127, 0, 0), "climb": (0, 127, 0), "dive": (0, -127, 0),
        "laser": (0, 0, 1), "missile": (0, 0, 2), "boost": (0, 0, 4), "brake": (0, 0, 8),
        "roll": (0, 0, 16)}
SINGLES = [()] + [(key,) for key in KEYS]
PAIRS = list(itertools.combinations(KEYS, 2))


@functools.cache
def matches(build, mode, difficulty, landscape, seeds, *player):
    command = [build / "tests/programs/riftwing_bots", mode, difficulty, landscape, seeds, *player]
    lines = subprocess.check_output(list(map(str, command)), timeout=120).splitlines()
    assert len(lines) == seeds
    return [json.loads(line) for line in lines]


def waves_reached(build, difficulty, grade, seeds, landscapes=LANDSCAPES):
    return [match["wave"] for landscape in landscapes
            for match in matches(build, WAVES, difficulty, landscape, seeds, "bot", grade)]


@pytest.mark.parametrize("mode, holds, seeds", [
    (WAVES, SINGLES, 6), (WAVES, PAIRS, 2), (DUEL, SINGLES, 2), (SWARM, [("boost",)], 1),
], ids=["one key", "two keys", "duel", "swarm"])
def test_holding_keys_costs_a_life_within_a_minute(build, mode, holds, seeds):
    for keys, landscape in itertools.product(holds, LANDSCAPES):
        held = map(sum, zip((0, 0, 0), *(KEYS[key] for key in keys)))
        for match in matches(build, mode, NORMAL, landscape, seeds, "hold", *held):
            assert match["deaths"] == 1 and match["seconds"] < 60, (keys, landscape, match)


def test_a_newcomer_has_time_to_find_the_controls(build):
    for landscape in LANDSCAPES:
        idle = matches(build, WAVES, NORMAL, landscape, 6, "hold", 0, 0, 0)
        assert min(match["seconds"] for match in idle) >= 15


@pytest.mark.parametrize("landscape", LANDSCAPES)
def test_a_fair_bot_reaches_the_middle_waves_and_only_a_good_one_the_swarm(build, landscape):
    novice, fair, good = (waves_reached(build, NORMAL, grade, seeds, [landscape])
                          for grade, seeds in ((NOVICE, 3), (FAIR, 5), (GOOD, 3)))
    assert min(novice) >= 2 and median(novice) < median(fair)
    assert min(fair) >= 4 and median(fair) <= 6
    assert max(novice + fair) < SWARM_WAVE == median(good)


def test_the_difficulties_are_in_order(build):
    easy, hard = (mean(waves_reached(build, level, FAIR, 2)) for level in (EASY, HARD))
    assert easy - 1 > mean(waves_reached(build, NORMAL, FAIR, 5)) > hard + 0.5


def test_the_rival_in_a_duel_follows_the_difficulty(build):
    easy, normal, hard = (
        mean(match["kills"] - match["deaths"] for landscape in LANDSCAPES
             for match in matches(build, DUEL, level, landscape, 3, "bot", FAIR))
        for level in (EASY, NORMAL, HARD))
    assert easy > normal > hard and easy > 2 and hard < -2

"""Debian's games, unmodified, each played by script past its menus. The scripts count frames, and
the games' own clocks keep real time, so each waits far longer than its menus take."""

import shutil
from typing import NamedTuple

import pytest
from PIL import ImageStat

from cartridge import cartridge

PYGAME = """
import array, math, pygame
pygame.init()
screen = pygame.display.set_mode((320, 240), pygame.SCALED | pygame.FULLSCREEN)
tone = pygame.mixer.Sound(array.array("h", [int(9000 * math.sin(i / 30)) for i in range(44100)]))
x = 0
while not pygame.event.get(pygame.QUIT):
    if pygame.event.get(pygame.MOUSEBUTTONDOWN):
        tone.play()
    x += 4 * pygame.key.get_pressed()[pygame.K_RIGHT]
    screen.fill((0, 0, 90))
    screen.fill((255, 200, 0), (x, 100, 40, 40))
    pygame.display.flip()
"""
RETROARCH = "".join(f'{key} = "{value}"\n' for key, value in {
    "video_driver": "sdl2", "audio_driver": "sdl2", "input_driver": "sdl2", "midi_driver": "null",
    "input_joypad_driver": "sdl2", "video_fullscreen": "true", "menu_driver": "rgui"}.items())
CORE = "/usr/lib/x86_64-linux-gnu/libretro/gambatte_libretro.so"


class Game(NamedTuple):
    """`box` is a part of the 1280x720 picture that has `colour` on average only in play."""
    command: str
    script: str
    frames: int
    box: tuple
    colour: tuple


def taps(first, step, *controls):
    return "; ".join(f"{first + step * i} {control} tap" for i, control in enumerate(controls))


def clicks(first, step, *places):
    return "; ".join(f"{first + step * i} mouse to {place}; +4 mouse left down; +4 mouse left up"
                     for i, place in enumerate(places))


IN_CI = {
    "chocolate-doom": Game(
        "chocolate-doom -iwad /usr/share/games/doom/freedoom1.wad -nomusic",
        taps(20, 6, "key escape", *["key enter"] * 3) + "; +50 key left_ctrl down", 150,
        (160, 610, 1120, 720), (75, 58, 54)),
    "sopwith": Game("sopwith", taps(20, 10, "key s", "key n") + "; +10 key x down", 60,
                    (64, 640, 1216, 660), (38, 38, 38)),
    "mrboom": Game("mrboom", "30 pad 0 plug; " + taps(
        60, 40, "pad 0 south", "pad 0 east", "pad 0 south", "pad 0 start"), 360,
        (300, 60, 900, 110), (177, 73, 194)),
}
OTHERS = {
    "openttd": Game("openttd -v sdl -G 1", clicks(30, 30, "240 152", "318 364") + "; "
                    + clicks(350, 0, "10 10"), 400, (160, 0, 1120, 30), (102, 102, 97)),
    "flare": Game("flare", clicks(20, 50, "174 300", "320 381", "480 428", "400 465") + "; "
                  + taps(260, 40, *["key escape"] * 2), 600, (170, 10, 320, 56), (71, 58, 71)),
    "blobwars": Game("blobwars", taps(320, 100, *["key space"] * 3, *["key enter"] * 3) + "; "
                     + clicks(1000, 40, "103 54", "75 446") + "; "
                     + taps(1200, 100, *["key space"] * 2), 1500,
                     (634, 12, 642, 22), (0, 192, 192)),
    "starfighter": Game("starfighter", taps(100, 100, *["key space"] * 3, "key enter", "key escape",
                                            "key space") + "; +100 key left_ctrl down", 800,
                        (365, 662, 385, 672), (0, 255, 0)),
    "blobby": Game("blobby", clicks(30, 0, "484 390") + "; +40 key w down", 400,
                   (500, 80, 780, 200), (50, 91, 230)),
    "tecnoballz": Game("tecnoballz", clicks(150, 300, "308 252", "308 252"), 650,
                       (935, 0, 1120, 720), (94, 98, 120)),
    "pygame": Game("/usr/bin/python3 game.py",
                   "5 key right down; +20 key right up; +1 mouse left tap", 60,
                   (400, 300, 520, 420), (255, 200, 0)),
    "retroarch": Game(f"retroarch -c retroarch.cfg -L {CORE} game.gb",
                      "60 key x down; +10 key x up", 240, (300, 0, 980, 280), (128, 125, 128)),
}


@pytest.mark.parametrize("name", [*IN_CI, *OTHERS])
def test_a_game_is_seen_and_heard_in_play(name, scanout_run, tmp_path, request, build):
    if name in OTHERS and not request.config.getoption("all_games"):
        pytest.skip("`make test-all-ports` plays it")
    (tmp_path / "game.py").write_text(PYGAME)
    (tmp_path / "retroarch.cfg").write_text(RETROARCH)
    (tmp_path / "game.gb").write_bytes(cartridge())
    game = {**IN_CI, **OTHERS}[name]
    result = scanout_run(*game.command.split(), script=game.script, frames=game.frames)
    assert result.status == 0, result.log
    shutil.copy(tmp_path / "shot.ppm", build / "tests" / f"{name}.ppm")  # to be looked at
    assert result.stats["frames"] == game.frames
    assert max(result.left[len(result.left) // 3:]) > 400
    assert ImageStat.Stat(result.picture.crop(game.box)).mean == pytest.approx(game.colour, abs=8)

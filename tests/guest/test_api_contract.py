"""tests/programs/api_contract.c says and shows the same on a console as it does headless."""

from guest.console import MODE

CONTRACT = f"api_contract --audio none --mode {MODE} --screenshot /tmp/contract.ppm"


def checks_in(log):
    return [line for line in log.splitlines() if "holds" in line or "BROKEN" in line]


def test_a_console_keeps_the_same_contract(guest):
    headless_log = guest.check(f"{CONTRACT} --headless 2>&1")
    headless_picture = guest.read("/tmp/contract.ppm")
    guest.check("rm /tmp/contract.ppm")

    game = guest.login().start(CONTRACT)
    assert game.wait() == 0, game.log()
    assert checks_in(game.log()) == checks_in(headless_log) != []
    assert guest.read("/tmp/contract.ppm") == headless_picture

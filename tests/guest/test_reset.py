"""scanout-reset."""

from guest.console import (
    GAME, HEALTHY, MUTED, assert_console_is_back, guardians, modes, play, wait_for_picture,
)


def test_it_repairs_what_a_careless_program_left(guest):
    shell = guest.login()
    guest.check("console_modes 1 break")
    report = guest.check("scanout-reset")
    assert all(word in report for word in ("keyboard", "text", "echo"))
    assert_console_is_back(shell)
    guest.switch_to(2)
    assert "were in order" in guest.check("scanout-reset --vt 1")


def test_it_is_the_way_back_when_game_and_guardian_are_killed(guest):
    shell = guest.login(1, "gamer")
    guest.check("mkfifo -m 666 /tmp/go")
    shell.enter(f"{GAME}; read -r </tmp/go; scanout-reset")
    wait_for_picture(guest)
    guardian = guardians(guest)[0]
    guest.check(f"kill -STOP {guardian}; killall -9 console_game; kill -9 {guardian}")
    assert modes(guest) == MUTED
    guest.check("echo >/tmp/go")
    assert_console_is_back(shell)


def test_it_spares_a_living_program_unless_forced(guest):
    play(guest.login())
    status, text = guest.run("scanout-reset")
    assert status == 1 and "--force" in text and modes(guest) == MUTED
    guest.check("scanout-reset --force")
    assert modes(guest) == HEALTHY


def test_it_says_when_it_needs_root(guest):
    job = guest.start("scanout-reset", "player")
    assert job.wait() == 1 and "sudo" in job.log()


def test_it_waits_for_its_turn_on_a_console_that_is_being_written_to(guest):
    writer = guest.start("sh -c 'exec yes >/dev/tty2'")
    writer.wait_until(lambda: "/dev/tty2" in writer.open_files(), "the writing to start")
    for _ in range(5):
        assert "were in order" in guest.check("scanout-reset --vt 2")

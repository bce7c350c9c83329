"""The harness itself: what the other tests take for granted."""


def test_an_ordinary_user_gets_a_shell_with_job_control(guest):
    shell = guest.login(1, "player")
    job = shell.start("sh -c 'id -Gn; tty; exec sleep 1000'")
    job.wait_for_log("/dev/tty1")
    assert "input" not in job.log() and "video" in job.log()
    job.signal("TERM")
    assert job.wait() == 128 + 15
    shell.assert_usable()


def test_a_reset_leaves_nothing_behind(guest):
    job = guest.start("sleep 1000")
    assert job.is_alive()
    guest.write("/tmp/note", "left over")
    assert guest.read("/tmp/note") == b"left over"
    guest.login(2)
    guest.reset()
    assert not job.is_alive() and not guest.succeeds("test -e /tmp/note")
    assert guest.active_vt() == 1 and guest.console_text(2) == ""

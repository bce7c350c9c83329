"""A network match on a real console goes on while its player is on another VT."""

RECORDING = "/tmp/joiner.replay"
HEADER_BYTES, TICK_BYTES, HASH_BYTES = 62, 8, 17
HOSTS_X = 4  # within a tick's record


def hosts_steering(guest):
    """The host's left-right input for each tick, as the other player has received it."""
    recording, offset, inputs = guest.read(RECORDING), HEADER_BYTES, []
    while offset + TICK_BYTES <= len(recording):
        is_tick = recording[offset] == ord("T")
        if is_tick:
            inputs.append(recording[offset + HOSTS_X])
        offset += TICK_BYTES if is_tick else HASH_BYTES
    return inputs


def test_a_player_who_switches_away_keeps_ticking_with_neutral_input(guest):
    guest.check("ip link set lo up")
    guest.login(2)
    host = guest.login(1, "gamer").start("tag --host 127.0.0.1:7777")
    host.wait_for_log("hosting")
    joiner = guest.start(
        f"tag --headless --mode 320x200 --renderers 0 --join 127.0.0.1:7777 --record {RECORDING}")
    joiner.wait_until(lambda: guest.succeeds(f"test -s {RECORDING}"), "the match to begin")

    guest.hold("right")
    host.wait_until(lambda: hosts_steering(guest)[-1:] == [1], "the key to reach the joiner")
    guest.switch_to(2)
    left_at = len(hosts_steering(guest))
    host.wait_until(
        lambda: hosts_steering(guest)[left_at:][-60:] == [0] * 60, "neutral ticks while away"
    )
    assert not any("/dev/input" in path for path in host.open_files())

    guest.hold("right", False)
    guest.switch_to(1)
    host.wait_until(lambda: any("/dev/input" in path for path in host.open_files()), "input")
    guest.hold("left")
    host.wait_until(lambda: hosts_steering(guest)[-1] == 0xFF, "steering after the return")
    guest.hold("left", False)
    guest.press("esc")
    assert host.wait() == 0
    assert joiner.wait() == 1 and "has left the match" in joiner.log()

"""Network play and replays between real processes, on loopback."""

import json
import re
import signal
import socket
import subprocess

import pytest

from lossy_relay import LossyRelay

TAG = "examples/tag"
RIFTWING = ["riftwing", "--mode", "160x120"]
PATIENCE = 120
DIVING_TICKS = 4000


class Peer:
    def __init__(self, command, stats):
        self.stats_path = stats
        self.process = subprocess.Popen(
            [*map(str, command), "--headless", "--renderers", "0", "--stats", stats],
            stderr=subprocess.PIPE, text=True)
        self.log = ""

    def wait_for(self, pattern):
        while not (found := re.search(pattern, self.log)):
            line = self.process.stderr.readline()
            assert line, f"it ended without saying {pattern!r}: {self.log}"
            self.log += line
        return found

    def port(self):
        return int(self.wait_for(r"UDP port (\d+)")[1])

    def finish(self, status=0):
        self.process.wait(PATIENCE)
        self.log += self.process.stderr.read()
        assert self.process.returncode == status, self.log

    def stats(self):
        self.finish()
        return json.loads(self.stats_path.read_text())

    def ending(self):
        stats = self.stats()
        return stats["confirmed_tick"], stats["state_hash"]


@pytest.fixture
def start(build, tmp_path):
    peers = []

    def start_peer(program, *arguments):
        peers.append(Peer([build / program, *arguments], tmp_path / f"stats-{len(peers)}.json"))
        return peers[-1]

    yield start_peer
    for peer in peers:
        peer.process.kill()
        peer.process.communicate()


def can_bind(address):
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True


def test_four_peers_finish_a_match_in_one_state_through_a_bad_network(start, tmp_path):
    recording = tmp_path / "match.replay"
    bot = [*RIFTWING, "--demo", "--frames", 240]
    host = start(*bot, "--host", "127.0.0.1:0", "--players", 4)
    with LossyRelay(host.port()) as relay:
        join = [*bot, "--join", f"127.0.0.1:{relay.port}"]
        joiners = [start(*join), start(*join), start(*join, "--record", recording)]
        endings = {peer.ending() for peer in (host, *joiners)}
    assert endings == {(240, host.stats()["state_hash"])}
    assert relay.lost > relay.passed / 5
    assert all(peer.stats()["net_rollbacks"] > 0 for peer in joiners)
    assert start(*RIFTWING, "--replay", recording).ending() in endings


def pad_script(path, buttons, then=""):
    path.write_text("".join(f"+2 pad 0 {button} tap\n" for button in buttons) + then)
    return path


def type_by_pad(address):
    """The presses that type on the first page of Riftwing's on-screen keyboard."""
    keys, at, presses = "12345.67890:", 0, []
    for to in map(keys.index, address):
        rows, columns = to // 6 - at // 6, to % 6 - at % 6
        presses += ["down"] * rows + ["up"] * -rows + ["right"] * columns + ["left"] * -columns
        presses.append("south")
        at = to
    return presses


def test_two_pads_go_from_the_title_through_a_hosted_match_to_its_results(start, tmp_path):
    """Both pilots fly into the ground until their ships are gone."""
    game = ["riftwing", "--mode", "320x240@5", "--audio", "none", "--quality", "low", "--seed", 1]
    (tmp_path / "host").mkdir()
    (tmp_path / "host/settings.txt").write_text('listen = "127.0.0.1:0"\ndifficulty = hard\n')
    stay = "+500 pad 0 north tap\n" * (DIVING_TICKS // 500)  # or the results would time out
    dive = f"+2 pad 0 left_y 1\n+0 pad 0 right_shoulder down\n{stay}+1 quit\n"

    script = pad_script(tmp_path / "hosting", ["start", "down", "south", "south"], dive)
    host = start(*game, "--data-dir", tmp_path / "host", "--input", script)
    address = f"127.0.0.1:{host.port()}"
    script = pad_script(tmp_path / "joining", ["start", "down", "right", "south", "south",
                                               *type_by_pad(address), "start"], dive)
    joiner = start(*game, "--data-dir", tmp_path / "joiner", "--input", script)

    assert host.ending() == joiner.ending()
    for stats in (host.stats(), joiner.stats()):
        assert (stats["screen"], stats["deaths"]) == ("results", 3)
        assert stats["confirmed_tick"] < DIVING_TICKS
    assert f'recent_host_1 = "{address}"' in (tmp_path / "joiner/settings.txt").read_text()


@pytest.mark.parametrize("address", [
    "127.0.0.1",
    pytest.param("[::1]", marks=pytest.mark.skipif(not can_bind("::1"), reason="no IPv6")),
])
def test_a_host_waits_for_its_peer_and_both_end_on_the_same_tick(start, address):
    host = start(TAG, "--host", f"{address}:0", "--frames", 100)
    joiner = start(TAG, "--join", f"{address}:{host.port()}", "--frames", 100)
    assert host.ending() == joiner.ending()
    assert host.stats()["confirmed_tick"] == 100


def test_junk_is_counted_and_gets_no_answer(start):
    host = start(TAG, "--host", "127.0.0.1:0", "--frames", 30)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        stranger.bind(("127.0.0.1", 0))
        for size in (0, 1, 22, 1200, 9000):
            stranger.sendto(b"SCNP".ljust(size, b"\1")[:size], ("127.0.0.1", host.port()))
        assert start(TAG, "--join", f"127.0.0.1:{host.port()}").ending() == host.ending()
        with pytest.raises(BlockingIOError):
            stranger.recv(1, socket.MSG_DONTWAIT)
    assert host.stats()["net_malformed"] == 5


def test_the_wrong_game_and_a_taken_port_are_explained(start):
    host = start(TAG, "--host", "127.0.0.1:0")
    address = f"127.0.0.1:{host.port()}"
    joiner, rival = start(*RIFTWING, "--join", address), start(TAG, "--host", address)
    joiner.finish(status=1)
    rival.finish(status=1)
    assert "plays tag, not riftwing" in joiner.log
    assert "choose another port" in rival.log


def test_a_signal_ends_a_host_and_its_joiner_hears_of_it(start):
    host = start(TAG, "--host", "127.0.0.1:0")
    joiner = start(TAG, "--join", f"127.0.0.1:{host.port()}")
    joiner.wait_for("2 of 2 players")
    host.process.send_signal(signal.SIGTERM)
    joiner.finish(status=1)
    assert "has left the match" in joiner.log


def test_a_signal_ends_a_host_that_is_still_waiting(start):
    host = start(TAG, "--host", "127.0.0.1:0")
    host.port()
    host.process.send_signal(signal.SIGTERM)
    assert host.process.wait(PATIENCE) == 0

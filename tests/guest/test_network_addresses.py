"""Hosting on every address, and joining by name, where loopback is the only network."""

import json

import pytest

TAG = "tag --headless --mode 320x200 --renderers 0 --frames 20"
IPV6_FIRST = "::1 localhost\n127.0.0.1 localhost\n"


@pytest.fixture
def loopback(guest):
    guest.check("ip link set lo up")
    guest.write("/etc/hosts", IPV6_FIRST)
    guest.write("/etc/host.conf", "multi on\n")  # as Debian's: a name may have several lines
    guest.write("/etc/nsswitch.conf", "hosts: files\n")
    yield guest
    guest.check("rm /etc/hosts /etc/host.conf /etc/nsswitch.conf")


@pytest.mark.parametrize("listen_on, call", [
    ("7777", "[::1]"),
    ("7777", "127.0.0.2"),  # the answer must come from this address, not from 127.0.0.1
    ("0.0.0.0:7777", "127.0.0.2"),
    ("localhost:7777", "localhost"),
    ("127.0.0.1:7777", "localhost"),  # nobody listens at the name's first address
])
def test_a_joiner_reaches_its_host(loopback, listen_on, call):
    host = loopback.start(f"{TAG} --host {listen_on} --stats /tmp/host.json")
    host.wait_for_log("hosting")
    loopback.check(f"{TAG} --join '{call}:7777' --stats /tmp/joiner.json")
    assert host.wait() == 0
    for name in ("host", "joiner"):
        assert json.loads(loopback.read(f"/tmp/{name}.json"))["confirmed_tick"] == 20


def test_a_name_that_cannot_be_found_is_explained(loopback):
    loopback.write("/etc/hosts", "")
    status, output = loopback.run(f"{TAG} --join localhost:7777 2>&1")
    assert status == 1 and "cannot find the host localhost" in output

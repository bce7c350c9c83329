"""The pytest fixtures. One boot for each kind of display serves every test file."""

import contextlib
import os

import pytest

from . import Guest, Unavailable


def give_up(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(f"the guest tests must run under CI: {reason}", pytrace=False)
    pytest.skip(str(reason))


@pytest.hookimpl(hookwrapper=True)
def pytest_pyfunc_call():
    """Treat a program that a test cannot install like a guest that cannot boot."""
    outcome = yield
    if outcome.excinfo and isinstance(outcome.excinfo[1], Unavailable):
        give_up(outcome.excinfo[1])


class Pool:
    """Guests by their options. Each is paused between tests, and replaced if a test broke it."""

    def __init__(self):
        self.guests = {}
        self.obstacles = {}

    def _boot(self, key, options):
        if key not in self.obstacles:
            try:
                return Guest(**options)
            except Unavailable as obstacle:
                self.obstacles[key] = obstacle
        give_up(self.obstacles[key])

    @contextlib.contextmanager
    def borrow(self, **options):
        key = repr(sorted(options.items()))
        guest = self.guests.pop(key, None) or self._boot(key, options)
        guest.qmp("cont")
        yield guest
        try:
            guest.reset()
            guest.qmp("stop")
            self.guests[key] = guest
        except (AssertionError, OSError):
            guest.close()
            raise

    def close(self):
        for guest in self.guests.values():
            guest.close()


@pytest.fixture(scope="session")
def guest_pool():
    with contextlib.closing(Pool()) as pool:
        yield pool


@pytest.fixture
def boot(guest_pool):
    """boot(**options) gives a guest with those options of Guest's, shared with equal requests."""
    with contextlib.ExitStack() as borrowed:
        yield lambda **options: borrowed.enter_context(guest_pool.borrow(**options))


@pytest.fixture
def guest(boot):
    """The usual guest, with a bochs display."""
    return boot(displays=["bochs"])


@pytest.fixture(params=["bochs", "virtio"])
def each_guest(boot, request):
    """Runs the test on bochs and on virtio-gpu."""
    return boot(displays=[request.param])

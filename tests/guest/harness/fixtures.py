"""The pytest fixtures. One boot for each kind of display serves every test file."""

import contextlib
import os

import pytest

from . import Guest, Unavailable


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item, call):
    """Report a guest that cannot be had, or a program for it, as skipped. Under CI it fails.

    A failure's report shows the state of the test's guests, since it may never happen again.
    """
    if call.excinfo and call.excinfo.errisinstance(Unavailable) and os.environ.get("CI") != "true":
        try:
            pytest.skip(str(call.excinfo.value))
        except pytest.skip.Exception:
            call.excinfo = pytest.ExceptionInfo.from_current()
    pool = item.funcargs.get("guest_pool")
    if pool and call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
        for guest in pool.borrowed:
            item.add_report_section(call.when, "guest", guest.state())


class Pool:
    """Guests by their options. Each is paused between tests, and replaced if a test broke it."""

    def __init__(self):
        self.guests = {}
        self.borrowed = []
        self.obstacles = {}

    def _boot(self, key, options):
        if key not in self.obstacles:
            try:
                return Guest(**options)
            except Unavailable as obstacle:
                self.obstacles[key] = obstacle
        raise Unavailable(self.obstacles[key])

    @contextlib.contextmanager
    def borrow(self, **options):
        key = repr(sorted(options.items()))
        guest = self.guests.pop(key, None) or self._boot(key, options)
        guest.qmp("cont")
        self.borrowed.append(guest)
        yield guest
        self.borrowed.remove(guest)
        try:
            guest.reset()
            guest.qmp("stop")
            self.guests[key] = guest
        except (AssertionError, OSError):
            guest.close()  # the test that broke it has failed already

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

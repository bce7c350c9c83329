"""Gives the guest tests their fixtures."""

from guest.harness.fixtures import (  # noqa: F401
    boot,
    each_guest,
    guest,
    guest_pool,
    pytest_runtest_makereport,
)

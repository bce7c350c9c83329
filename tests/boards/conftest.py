"""Gives the board tests the guest's fixtures."""

from guest.harness.fixtures import boot, guest_pool, pytest_runtest_makereport  # noqa: F401

"""Gives these tests the guest's rule for skipping."""

from guest.harness.fixtures import pytest_runtest_makereport  # noqa: F401

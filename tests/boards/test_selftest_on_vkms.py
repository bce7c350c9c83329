"""The self-test on a driver with a real vblank."""

from guest.selftest import COUNTED_TIME, assert_certified, report_of, start_selftest


def test_it_passes(boot):
    guest = boot(displays=["vkms"], **COUNTED_TIME)
    assert_certified(report_of(guest, start_selftest(guest)))

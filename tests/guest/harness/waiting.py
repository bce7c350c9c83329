"""Emulated time is slow and uneven, so tests wait for conditions and never for a duration."""

import time

PATIENCE = 60


def wait_until(condition, what, timeout=PATIENCE, explain=str):
    """Return condition()'s first true value, or fail with `what` and explain()."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what}\n{explain()}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
    return value

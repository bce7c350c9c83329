"""Boots Debian's stock kernel under QEMU, and drives its console as a person would."""

from .files import BUILD
from .guest import Guest, shows_text
from .machine import Part
from .packages import Unavailable
from .waiting import wait_until

__all__ = ["BUILD", "Guest", "Part", "Unavailable", "shows_text", "wait_until"]

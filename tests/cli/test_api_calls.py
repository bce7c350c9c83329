"""The test of mistakes and the fuzzer of calls share one list, which must have every call."""

import re
import subprocess
from pathlib import Path

LIST = Path(__file__).resolve().parents[1] / "unit/api/calls.c"


def test_every_exported_function_is_in_the_list(build):
    symbols = subprocess.run(
        ["nm", "-D", "--defined-only", build / "libscanout.so"],
        check=True, capture_output=True, text=True,
    ).stdout
    exported = set(re.findall(r" T (sc_\w+)", symbols))
    assert len(exported) > 200
    assert exported - set(re.findall(r"\b(sc_\w+)\(", LIST.read_text())) == set()

#!/usr/bin/env python3
"""Run the tests that `make test` has built, and end with one line of totals.

    tests/run.py BUILD [cli] [unit] [guest]

The guest tests run beside the others, and their report comes last. The unit tests under sanitizers
are built meanwhile, on whatever the tests leave idle.
"""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
SANITIZERS = {"tsan": "thread", "asan": "address"}
UNIT_TIMEOUT_SECONDS = 600
CORES = len(os.sched_getaffinity(0))


def without_engine_options() -> dict[str, str]:
    """A developer's own SCANOUT_MODE and the like must not reach the programs under test."""
    return {name: value for name, value in os.environ.items() if not name.startswith("SCANOUT_")}


def run_unit_program(program: Path, launcher: Sequence[str] = ()) -> Counter[str]:
    # Older sanitizers cannot map their memory under a newer kernel's address randomisation.
    wrapper = ["setarch", platform.machine(), "-R"]
    if not shutil.which("setarch") or subprocess.run([*wrapper, "true"]).returncode != 0:
        wrapper = []
    started = time.monotonic()
    result = subprocess.run(
        ["timeout", str(UNIT_TIMEOUT_SECONDS), *wrapper, *launcher, program],
        cwd=ROOT,
        env={**without_engine_options(), "TSAN_OPTIONS": "halt_on_error=1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    begun, passed, skipped = (
        len(set(re.findall(rf"^\[ +{word} +\] (\w+)$", result.stdout, re.M)))
        for word in ("RUN", "OK", "SKIPPED")
    )
    # A crash, a leak or a program that runs no test counts as a failure too.
    failed = max(begun - passed - skipped, int(result.returncode != 0 or begun == 0))
    name = os.path.relpath(program, ROOT)
    line = f"{'FAIL' if failed else 'ok':4} {name} ({begun}, {time.monotonic() - started:.1f} s)"
    print(f"{line}\n{result.stdout}" if failed else line, flush=True)
    return Counter(passed=passed, failed=failed, skipped=skipped)


def unit_programs(build: Path, sanitizer: str = "") -> list[Path]:
    return [
        build / source.relative_to(ROOT).with_suffix("")
        for source in sorted(ROOT.glob("tests/unit/*/test_*.c"))
        if sanitizer != "thread" or b'/one_thread.h"' not in source.read_bytes()
    ]


def run_unit_tests(
    programs: Sequence[Path], pool: Executor, launcher: Sequence[str] = ()
) -> Counter[str]:
    return sum(pool.map(partial(run_unit_program, launcher=launcher), programs), Counter())


def build_with_sanitizers(build: Path) -> tuple[list[Path], str]:
    """Return the unit programs, or none if the build failed, and what make said."""
    programs, said = [], ""
    for name, sanitizer in SANITIZERS.items():
        folder = Path(os.path.relpath(build / name, ROOT))
        jobs = f"-j{os.environ.get('JOBS', CORES)}"
        make = ["nice", "make", "-s", jobs, f"BUILD={folder}", f"SANITIZE={sanitizer}"]
        result = subprocess.run(
            [*make, *unit_programs(folder, sanitizer)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        said += result.stdout
        if result.returncode != 0:
            return [], said
        programs += unit_programs(build / name, sanitizer)
    return programs, said


def run_pytest(build: Path, folder: str, output: IO[str] | None = None) -> Counter[str]:
    with tempfile.NamedTemporaryFile(suffix=".xml") as report:
        status = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-rfEs", f"--junitxml={report.name}", folder],
            cwd=ROOT,
            env={**without_engine_options(), "SCANOUT_BUILD": str(build)},
            stdout=output,
            stderr=subprocess.STDOUT,
        ).returncode
        cases = list(ElementTree.parse(report).iter("testcase")) if status < 2 else []
    failed = sum(any(part.tag in ("failure", "error") for part in case) for case in cases)
    skipped = sum(case.find("skipped") is not None for case in cases)
    passed = len(cases) - failed - skipped
    return Counter(passed=passed, failed=max(failed, int(status != 0)), skipped=skipped)


def main(arguments: list[str]) -> int:
    if not arguments or not set(arguments[1:]) <= {"unit", "cli", "guest"}:
        print(__doc__, file=sys.stderr)
        return 2
    build = Path(arguments[0]).resolve()
    suites = arguments[1:] or ["cli", "unit", "guest"]
    totals: Counter[str] = Counter()
    # Many unit tests mostly wait, so the guest's worker joins them when it is free.
    pool = ThreadPoolExecutor(CORES + 1)
    with tempfile.TemporaryFile("w+", errors="replace") as report, pool:
        guest = pool.submit(run_pytest, build, "tests/guest", report) if "guest" in suites else None
        building = pool.submit(build_with_sanitizers, build) if "unit" in suites else None
        if "cli" in suites:
            print("== cli tests", flush=True)
            totals += run_pytest(build, "tests/cli")
        if building:
            print("== unit tests, once they are built with sanitizers", flush=True)
            sanitized, said = building.result()
            print(said, end="", flush=True)
            totals += run_unit_tests(sanitized + unit_programs(build), pool)
            totals["failed"] += not sanitized
        if guest:
            print("== guest tests", flush=True)
            totals += guest.result()
            report.seek(0)
            print(report.read(), end="")
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

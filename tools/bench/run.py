"""Runs the benchmark suites. Each suite_NAME.py here has a function `run(bench: Bench)`."""

import argparse
import importlib
import subprocess
import sys
from pathlib import Path

from harness import Bench

PREFIX = "suite_"


def main() -> int:
    known = sorted(path.stem[len(PREFIX):] for path in Path(__file__).parent.glob(f"{PREFIX}*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(known)}; default: all")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=3, help="how often each contender runs")
    options = parser.parse_args()
    for name in set(options.suites) - set(known):
        parser.error(f"there is no suite {name!r}; choose from {', '.join(known)}")

    bench = Bench(options.build.resolve(), max(options.rounds, 1))
    for name in options.suites or known:
        suite = importlib.import_module(PREFIX + name)
        print(f"{name}: {(suite.__doc__ or '').splitlines()[0]}", flush=True)
        try:
            suite.run(bench)
        except (OSError, subprocess.SubprocessError) as error:
            print(f"  could not finish: {error}")
            bench.missed += 1
    print(f"{bench.held} targets hold, {bench.missed} missed")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())

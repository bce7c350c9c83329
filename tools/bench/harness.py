"""What a benchmark suite is given: ways to run programs, and to report against a target."""

import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Mapping, Optional, Sequence

TIMEOUT_SECONDS = 600


@dataclass
class Command:
    """A program under the build folder. It prints one JSON object."""

    program: str
    arguments: Sequence[object] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    cores: Optional[int] = None  # confine it to this many


@dataclass
class Bench:
    build: Path
    rounds: int
    held: int = 0
    missed: int = 0

    def output(self, command: Command) -> str:
        """Runs the command, and gives what it printed."""
        allowed = sorted(os.sched_getaffinity(0))[: command.cores]
        return subprocess.run(
            [str(self.build / command.program), *map(str, command.arguments)],
            env={**os.environ, **command.environment},
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            stdout=subprocess.PIPE,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=True,
        ).stdout

    def run(self, command: Command) -> dict[str, Any]:
        return dict(json.loads(self.output(command)))

    def interleave(self, commands: Mapping[str, Command]) -> dict[str, list[dict[str, Any]]]:
        """Runs them in turn, round after round, so that a busy spell slows all alike."""
        rounds = [
            {name: self.run(command) for name, command in commands.items()}
            for _ in range(self.rounds)
        ]
        return {name: [results[name] for results in rounds] for name in commands}

    def best(self, commands: Mapping[str, Command], key: str = "best_ms") -> dict[str, float]:
        """The lowest value of `key` that each command printed."""
        return {
            name: min(float(result[key]) for result in results)
            for name, results in self.interleave(commands).items()
        }

    def at_least(self, name: str, value: float, target: float, detail: str = "") -> None:
        self._judge(name, value, f">= {target:g}", value >= target, detail)

    def at_most(self, name: str, value: float, target: float, detail: str = "") -> None:
        self._judge(name, value, f"<= {target:g}", value <= target, detail)

    def note(self, name: str, value: float, detail: str = "") -> None:
        """A figure that has no target."""
        self._print(name, value, "", "", detail)

    def _judge(self, name: str, value: float, target: str, holds: bool, detail: str) -> None:
        self.held += holds
        self.missed += not holds
        self._print(name, value, target, "holds" if holds else "MISSED", detail)

    @staticmethod
    def _print(name: str, value: float, target: str, verdict: str, detail: str) -> None:
        print(f"  {name:<48}{value:9.2f}  {target:<8}{verdict:<8}{detail}".rstrip(), flush=True)

"""A minute of sound on a paced device, with every core overloaded and the controller stalling."""

from harness import Bench, Command

SECONDS = 60


def run(bench: Bench) -> None:
    result = bench.run(Command("bench/underruns", [SECONDS]))
    detail = f"{result['hogs']} busy threads; buffer {result['audio']['latency_ms']:g} ms"
    bench.at_least("seconds played", result["seconds_played"], SECONDS - 1)
    if result["mixer_realtime"]:
        bench.at_most("underruns at real-time priority", result["underruns"], 0, detail)
    else:
        bench.note("underruns, real-time priority refused", result["underruns"], detail)
    bench.note("  ms that a bare real-time thread woke late", result["worst_wake_ms"],
               "past 6.7, the machine itself stalled for longer than the buffer allows")

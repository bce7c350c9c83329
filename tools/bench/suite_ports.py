"""What ports and emulators need: 320x240 shown at 1920x1080, and sound that keeps in step."""

from harness import Bench, Command

SCREEN = ("--headless", "--mode=1920x1080")
FRAMES = 120
SECONDS = 60


def compare_scalers(bench: Bench) -> None:
    alone = (*SCREEN, "--renderers=0")
    times = bench.best({
        "nearest": Command("bench/show", alone),
        "sharp": Command("bench/show", (*alone, "--scaler=sharp", "--scanlines=40")),
        "sdl": Command("bench/sdl-show", ("smooth", 1)),
    })
    detail = "ms: " + ", ".join(f"{name} {time:.2f}" for name, time in times.items())
    sharp = times["sharp"]
    bench.at_most("sharp with scanlines, over nearest", sharp / times["nearest"], 2, detail)
    bench.at_most("the same, over SDL's smooth scaling", sharp / times["sdl"], 0.25)


def compare_with_native(bench: Bench) -> None:
    times = bench.best({
        "ours": Command("bench/show", (*SCREEN, "--real-time", "--paced-frames", FRAMES)),
        "sdl": Command("scanout-run", (*SCREEN, bench.build / "bench/sdl-show", "window", FRAMES)),
    }, "processor_ms")
    detail = f"processor ms a frame: {times['sdl']:.2f}, {times['ours']:.2f}"
    bench.at_most("an SDL program, over our own API", times["sdl"] / times["ours"], 2, detail)


def watch_drift(bench: Bench) -> None:
    result = bench.run(Command("bench/drift", (SECONDS, "--headless", "--real-time")))
    detail = "speed {speed}, {missed} frames missed at {refresh_hz} Hz".format(**result)
    bench.at_most(f"59.19 Hz for {SECONDS} s of real time: gaps", result["gaps"], 0, detail)
    bench.at_most("  its queue from the target, in ms", result["furthest_ms"], 5)


def run(bench: Bench) -> None:
    compare_scalers(bench)
    compare_with_native(bench)
    watch_drift(bench)

"""The mixer beside SDL_MixAudioFormat, in microseconds for 256 frames."""

from harness import Bench, Command

TARGETS = {64: 8, 256: 4}  # by the number of voices
PERIOD_US = 256 / 48000 * 1e6


def run(bench: Bench) -> None:
    commands = {str(voices): Command("bench/mixing", [voices]) for voices in TARGETS}
    for voices, rounds in bench.interleave(commands).items():
        best = {key: min(result[key] for result in rounds) for key in rounds[0]}
        ours, whole, floats = best["scanout_us"], best["sdl_s16_us"], best["sdl_f32_us"]
        bench.at_least(
            f"{voices} voices, times SDL's faster format",
            min(whole, floats) / ours,
            TARGETS[int(voices)],
            f"us: scanout {ours:.1f}, SDL S16 {whole:.1f}, SDL F32 {floats:.1f}",
        )
        difference = max(result["difference"] for result in rounds)
        bench.at_most("  largest difference from SDL, in 16-bit steps", difference, 1)
        for rate in (44100, 22050):
            cost = best[f"from_{rate}_us"]
            share = f"{cost / PERIOD_US:.1%} of one core"
            bench.note(f"  us, all resampled from {rate} Hz", cost, share)

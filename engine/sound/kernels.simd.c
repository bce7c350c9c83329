/* The mixer's inner loops, over the vector layer. A lane holds one stereo frame. */
#include "engine/sound/kernels.h"

#include <stdlib.h>

#include "engine/simd/simd.h"

enum { TAPS = TAPS_BEHIND + 1 + TAPS_AHEAD };

typedef struct stereo {
    simd_f32 left, right;
} stereo;

SIMD_INLINE stereo unpack(simd_u32 frames) {
    return (stereo){simd_to_float((simd_i32)(frames << 16) >> 16),
                    simd_to_float((simd_i32)frames >> 16)};
}

SIMD_INLINE simd_f32 zero_from(int count, int first, simd_f32 values) {
    return (simd_f32)((simd_i32)values & (simd_lanes() + first < count));
}

/* From the frame's number, so that the width of a vector makes no difference. */
SIMD_INLINE stereo gains_at(const mix_span *span, int first) {
    simd_f32 numbers = simd_count_from(first);
    return (stereo){
        zero_from(span->count, first, simd_linear(numbers, span->left_slope, span->left_gain)),
        zero_from(span->count, first, simd_linear(numbers, span->right_slope, span->right_gain))};
}

SIMD_INLINE void accumulate(const mix_span *span, int first, stereo samples, stereo gains) {
    float *left = span->left + first, *right = span->right + first;
    simd_store_f32(left, simd_mul_add(samples.left, gains.left, simd_load_f32(left)));
    simd_store_f32(right, simd_mul_add(samples.right, gains.right, simd_load_f32(right)));
}

static void add(const mix_span *shared_span, const kif_audio_frame *frames) {
    const mix_span span = *shared_span; /* a copy, which the stores cannot be taken to change */
    int first = 0;
    if (span.left_slope == 0 && span.right_slope == 0) {
        stereo gains = {simd_splat_f32(span.left_gain), simd_splat_f32(span.right_gain)};
#pragma GCC unroll 4
        for (; first <= span.count - SIMD_LANES; first += SIMD_LANES) {
            /* The processor cannot follow this many streams by itself, so ask for the next span. */
            __builtin_prefetch(frames + first + span.count, 0, 2);
            accumulate(&span, first, unpack(simd_load(frames + first)), gains);
        }
    }
    for (; first < span.count; first += SIMD_LANES)
        accumulate(&span, first, unpack(simd_load(frames + first)), gains_at(&span, first));
}

/* Lagrange's polynomial through six frames. Four would leave a 1 kHz tone from an 8 kHz sound with
 * distortion at -51 dB. A tap's weight is the product of the distances to the other five. */
SIMD_INLINE void weigh_taps(simd_f32 fraction, simd_f32 weights[TAPS]) {
    static const float divisors[TAPS] = {-120, 24, -12, 12, -24, 120};
    simd_f32 distances[TAPS], pairs[TAPS / 2];
#pragma GCC unroll 6
    for (int tap = 0; tap < TAPS; tap++)
        distances[tap] = simd_add(fraction, simd_splat_f32((float)(TAPS_BEHIND - tap)));
#pragma GCC unroll 3
    for (int pair = 0; pair < TAPS / 2; pair++)
        pairs[pair] = simd_mul(distances[2 * pair], distances[2 * pair + 1]);
#pragma GCC unroll 6
    for (int tap = 0; tap < TAPS; tap++) {
        simd_f32 other_pairs = simd_mul(pairs[(tap / 2 + 1) % 3], pairs[(tap / 2 + 2) % 3]);
        weights[tap] = simd_mul(other_pairs, simd_scale(distances[tap ^ 1], 1 / divisors[tap]));
    }
}

/* With a step near 1, as from 44.1 kHz, a lane is at most one frame off its place in a plain load.
 * Then choosing between two loads gives what a gather would, and costs much less. */
SIMD_INLINE simd_u32 fetch_tap(const kif_audio_frame *frames, simd_u32 offsets, uint32_t step,
                               bool is_near_one) {
    if (!is_near_one)
        return simd_gather(frames, offsets);
    const kif_audio_frame *drifted = step < WHOLE_FRAME ? frames - 1 : frames + 1;
    return simd_select((simd_i32)offsets == simd_lanes(), simd_load(frames), simd_load(drifted));
}

SIMD_INLINE stereo interpolate(const kif_audio_frame *frames, uint32_t position, uint32_t step,
                               bool is_near_one) {
    simd_u32 positions = simd_ramp(position, step);
    simd_i32 fractions = (simd_i32)(positions & (WHOLE_FRAME - 1));
    simd_f32 weights[TAPS];
    weigh_taps(simd_scale(simd_to_float(fractions), 1.f / WHOLE_FRAME), weights);

    stereo sum = {{0}, {0}};
#pragma GCC unroll 6
    for (int tap = 0; tap < TAPS; tap++) {
        stereo samples = unpack(
            fetch_tap(frames - TAPS_BEHIND + tap, positions >> FRACTION_BITS, step, is_near_one));
        sum.left = simd_mul_add(samples.left, weights[tap], sum.left);
        sum.right = simd_mul_add(samples.right, weights[tap], sum.right);
    }
    return sum;
}

SIMD_INLINE void resample_span(const mix_span span, const kif_audio_frame *frames,
                               uint32_t position, uint32_t step, bool is_near_one) {
    for (int first = 0; first < span.count; first += SIMD_LANES) {
        frames += position >> FRACTION_BITS;
        position &= WHOLE_FRAME - 1;
        accumulate(&span, first, interpolate(frames, position, step, is_near_one),
                   gains_at(&span, first));
        position += step * SIMD_LANES;
    }
}

static void resample(const mix_span *span, const kif_audio_frame *frames, uint32_t position,
                     uint32_t step) {
    if (SIMD_LANES > 1 && abs((int)step - WHOLE_FRAME) <= WHOLE_FRAME / SIMD_LANES)
        resample_span(*span, frames, position, step, true);
    else
        resample_span(*span, frames, position, step, false);
}

static void spread(const int16_t *samples, int count, kif_audio_frame *frames) {
    typedef uint16_t narrow __attribute__((vector_size(SIMD_BYTES / 2)));
    int first = 0;
    for (; first <= count - SIMD_LANES; first += SIMD_LANES) {
        narrow some;
        memcpy(&some, samples + first, sizeof some);
        simd_u32 wide = __builtin_convertvector(some, simd_u32);
        simd_store(frames + first, simd_join_low(wide, wide));
    }
    for (; first < count; first++)
        frames[first] = (uint16_t)samples[first] * 0x10001u;
}

static float peak(const float *left, const float *right, int count) {
    simd_f32 peaks = {0};
    for (int first = 0; first < count; first += SIMD_LANES) {
        simd_f32 louder =
            simd_max(simd_abs(simd_load_f32(left + first)), simd_abs(simd_load_f32(right + first)));
        peaks = simd_max(peaks, zero_from(count, first, louder));
    }
    float highest = 0;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        highest = peaks[lane] > highest ? peaks[lane] : highest;
    return highest;
}

/* Made positive first, so that truncating rounds. */
SIMD_INLINE simd_u32 round_samples(const float *samples) {
    simd_f32 limited = simd_clamp(simd_load_f32(samples), INT16_MIN, INT16_MAX);
    return (simd_u32)(simd_truncate(simd_add(limited, simd_splat_f32(0.5f - INT16_MIN))) +
                      INT16_MIN);
}

static void pack(const float *left, const float *right, int count, kif_audio_frame *frames) {
    for (int first = 0; first < count; first += SIMD_LANES)
        simd_store(frames + first,
                   simd_join_low(round_samples(left + first), round_samples(right + first)));
}

const mix_kernels SIMD_NAME(mix_kernel_table) = {add, resample, spread, peak, pack};

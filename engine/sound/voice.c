/* Fetches a voice's samples and adds them to the bus. */
#include "engine/sound/voice.h"

#include <math.h>
#include <string.h>

#include "engine/base/util.h"

void voice_start(mix_voice *playing, sound_source *source, uint32_t step) {
    *playing = (mix_voice){.source = source, .step = step, .pitch_step = step};
    voice_seek(playing, 0);
    for (int i = 0; i < GAIN_COUNT; i++)
        playing->gains[i].target = 1;
}

/* A position passes a loop's end before it goes back, so that what interpolation reads behind it is
 * never the sound's introduction. */
static int64_t fold_position(const mix_voice *playing, int64_t frame) {
    return loop_fold(
        (loop_points){playing->loop_start + TAPS_BEHIND, playing->loop_end + TAPS_BEHIND}, frame);
}

void voice_seek(mix_voice *playing, int64_t frame) {
    const sound_source *source = playing->source;
    playing->travelled = (uint64_t)frame << TRAVEL_BITS;
    if (!source->samples)
        frame = TAPS_BEHIND;
    else if (playing->loop_end)
        frame = fold_position(playing, frame);
    else if (frame > source->frames)
        frame = source->frames;
    playing->position = (uint64_t)frame * WHOLE_FRAME;
}

uint32_t voice_step(double rate, int output_rate) {
    return (uint32_t)lrint(fmin(rate / output_rate, MAX_STEP_FRAMES) * WHOLE_FRAME);
}

int voice_available(const mix_voice *playing, int wanted) {
    if (playing->loop_end)
        return wanted;
    const sound_source *source = playing->source;
    uint32_t frames = source->samples ? source->frames : TAPS_BEHIND + source_queued(source);
    uint64_t end = (uint64_t)frames * WHOLE_FRAME;
    if (playing->position + (uint64_t)wanted * playing->step <= end)
        return wanted;
    if (playing->position >= end)
        return 0;
    return (int)((end - playing->position + playing->step - 1) / playing->step);
}

bool voice_has_ended(const mix_voice *playing) {
    const ramp *envelope = &playing->gains[GAIN_ENVELOPE];
    if (envelope->target == 0 && envelope->frames == 0)
        return true;
    const sound_source *source = playing->source;
    return playing->is_dry && (source->samples || atomic_load(&source->is_written)) &&
           voice_available(playing, 1) == 0;
}

void voice_skip(mix_voice *playing) {
    ring *incoming = &playing->source->incoming;
    int32_t held = (int32_t)(playing->skip_to - atomic_load(&incoming->taken));
    ring_drop(incoming, (uint32_t)max_int(held - TAPS_BEHIND - TAPS_AHEAD, 0));
    playing->position = (uint64_t)TAPS_BEHIND * WHOLE_FRAME;
    playing->last_left = playing->last_right = 0;
    playing->will_skip = playing->has_starved = false;
    playing->is_gathering = true;
}

/* ---- Fetching ---- */

/* Outside a sound there is silence, or in a loop the sound again. */
static void copy_samples(const mix_voice *playing, mix_bus *bus, int first, int count) {
    const sound_source *source = playing->source;
    int length = playing->loop_end ? playing->loop_end : (int)source->frames;
    for (int done = 0, run; done < count; done += run) {
        kif_audio_frame *to = bus->window + LEAD_FRAMES + done;
        int at = first + done;
        if (playing->loop_end && at < 0 && playing->loop_start == 0)
            at += TAPS_BEHIND * length;
        if (playing->loop_end)
            at = (int)loop_fold((loop_points){playing->loop_start, length}, at);
        run = min_int(count - done, at < 0 ? -at : at < length ? length - at : count);
        if (at < 0 || at >= length)
            memset(to, 0, (size_t)run * sizeof *to);
        else if (source->channels == 1)
            bus->kernels->spread(source->samples + at, run, to);
        else
            memcpy(to, source->samples + 2 * at, (size_t)run * sizeof *to);
    }
}

static void copy_from_ring(const sound_source *source, mix_bus *bus, int first, int count) {
    kif_audio_frame *to = bus->window + LEAD_FRAMES;
    bool is_mono = source->channels == 1;
    ring_peek(&source->incoming, (uint32_t)first, is_mono ? (void *)bus->mono_window : to,
              (uint32_t)count);
    if (is_mono)
        bus->kernels->spread(bus->mono_window, count, to);
}

/* Gives the frame at the voice's position, with all that `count` steps will read round it. */
static const kif_audio_frame *fetch(const mix_voice *playing, mix_bus *bus, int count) {
    const sound_source *source = playing->source;
    uint64_t last_position = playing->position + (uint64_t)(count - 1) * playing->step;
    int first = (int)(playing->position >> FRACTION_BITS) - TAPS_BEHIND;
    int end = (int)(last_position >> FRACTION_BITS) + TAPS_AHEAD + 1;
    int padding = SIMD_MAX_LANES * (int)(playing->step / WHOLE_FRAME + 1);

    int length = playing->loop_end ? playing->loop_end : (int)source->frames;
    if (!source->samples)
        copy_from_ring(source, bus, first, end - first);
    else if (source->channels == 2 && first >= LEAD_FRAMES && end + padding <= length)
        return (const kif_audio_frame *)(const void *)source->samples + first + TAPS_BEHIND;
    else
        copy_samples(playing, bus, first, end - first);
    return bus->window + LEAD_FRAMES + TAPS_BEHIND;
}

static void move_on(mix_voice *playing, int count) {
    sound_source *source = playing->source;
    uint64_t distance = (uint64_t)count * playing->step;
    playing->position += distance;
    playing->travelled += distance >> (FRACTION_BITS - TRAVEL_BITS);
    uint32_t frame = (uint32_t)(playing->position >> FRACTION_BITS);
    if (!source->samples) {
        uint32_t used = (uint32_t)min_int((int)frame - TAPS_BEHIND, (int)source_queued(source));
        ring_drop(&source->incoming, used);
        playing->position -= (uint64_t)used * WHOLE_FRAME;
    } else if (playing->loop_end) {
        playing->position -= (uint64_t)(frame - fold_position(playing, frame)) * WHOLE_FRAME;
    }
}

/* ---- Mixing ---- */

static float side_gain(const mix_voice *playing, voice_gain side) {
    const ramp *gains = playing->gains;
    return ramp_value(&gains[GAIN_LEVEL]) * ramp_value(&gains[GAIN_ENVELOPE]) *
           ramp_value(&gains[side]);
}

static void advance_gains(mix_voice *playing, int frames) {
    for (int i = 0; i < GAIN_COUNT; i++)
        ramp_advance(&playing->gains[i], frames);
}

/* Plans up to `most` frames, and stops where a ramp does. The gains move on to that point. */
static mix_span plan_span(mix_voice *playing, mix_bus *bus, int start, int most) {
    mix_span span = {.left = bus->left + start,
                     .right = bus->right + start,
                     .count = most,
                     .left_gain = side_gain(playing, GAIN_LEFT),
                     .right_gain = side_gain(playing, GAIN_RIGHT)};
    bool is_steady = true;
    for (int i = 0; i < GAIN_COUNT; i++) {
        if (playing->gains[i].frames > 0) {
            span.count = min_int(span.count, playing->gains[i].frames);
            is_steady = false;
        }
    }
    if (is_steady)
        return span;
    advance_gains(playing, span.count);
    span.left_slope = (side_gain(playing, GAIN_LEFT) - span.left_gain) / (float)span.count;
    span.right_slope = (side_gain(playing, GAIN_RIGHT) - span.right_gain) / (float)span.count;
    return span;
}

static void add_span(const mix_voice *playing, mix_bus *bus, const mix_span *span) {
    if (span->left_gain == 0 && span->right_gain == 0 && span->left_slope == 0 &&
        span->right_slope == 0)
        return;
    const kif_audio_frame *frames = fetch(playing, bus, span->count);
    uint32_t fraction = playing->position & (WHOLE_FRAME - 1);
    if (playing->step == WHOLE_FRAME && fraction == 0)
        bus->kernels->add(span, frames);
    else
        bus->kernels->resample(span, frames, fraction, playing->step);
}

static void add_frames(mix_voice *playing, mix_bus *bus, int start, int end) {
    float left_before = bus->left[end - 1], right_before = bus->right[end - 1];
    while (start < end) {
        mix_span span = plan_span(playing, bus, start, end - start);
        add_span(playing, bus, &span);
        move_on(playing, span.count);
        start += span.count;
    }
    playing->last_left = bus->left[end - 1] - left_before;
    playing->last_right = bus->right[end - 1] - right_before;
}

/* A source runs dry with no warning, and so with no time for a fade. Instead, the steps in the wave
 * where it stops and where it goes on are filled in. */
void voice_mix(mix_voice *playing, mix_bus *bus, int count, int block) {
    int start = 0;
    if (playing->is_dry && count > 0) {
        add_frames(playing, bus, 0, ++start);
        bus_add_tail(bus, 0, -playing->last_left, -playing->last_right);
        playing->is_dry = false;
    }
    if (start < count)
        add_frames(playing, bus, start, count);
    if (count == block)
        return;
    if (!playing->is_dry)
        bus_add_tail(bus, count, playing->last_left, playing->last_right);
    playing->is_dry = true;

    /* A fade-in waits for something to fade in; all else goes on. */
    ramp envelope = playing->gains[GAIN_ENVELOPE];
    advance_gains(playing, block - count);
    if (envelope.target > 0)
        playing->gains[GAIN_ENVELOPE] = envelope;
}

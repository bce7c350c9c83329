/* Streams: a ring that the game fills, and a voice that plays it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/defaults.h"
#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/sound/lowpass.h"
#include "engine/sound/puller.h"
#include "engine/sound/rate_control.h"
#include "engine/sound/sound_system.h"

enum { MAX_STREAM_FRAMES = 1 << 24, MAX_PULLED_FRAMES = 1 << 16, CHUNK_FRAMES = 512 };
static const double PULL_AHEAD_SECONDS = 0.02;

struct sc_stream {
    object_header header;
    sound_system *system;
    int slot;
    sound_source *source; /* the game is one of its users; the mixer may use it for longer */
    sc_sample_format format;
    size_t capacity;
    lowpass filter;
    bool has_begun;
    int16_t last_frame[2];
    sc_voice voice;
    uint32_t target_frames; /* 0 without rate control */
    rate_control control;
    sc_engine *engine;
    size_t pulled_frames;
    puller *pull; /* the controller's; NULL while the game pushes */
};

/* Keeps a stream from ending under a thread that still pushes. Global, since that thread may also
 * outlive the engine. The mixer never takes it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void free_source(void *source) {
    source_free(source);
    free(source);
}

static void stop_pulling(sc_stream *stream) {
    if (stream->pull && !puller_stop(stream->pull))
        kif_say(stream->system->log, "a stream's `fill` has not returned, and is left running; "
                                     "hold no lock of its own while the stream is destroyed");
    stream->pull = NULL;
}

static void end_stream(void *object) {
    sc_stream *stream = object;
    stop_pulling(stream);
    sound_system *system = stream->system;
    sound_source *source = stream->source;
    system->streams[stream->slot - FIRST_STREAM_SLOT] = NULL;
    pthread_mutex_lock(&lock);
    object_free(stream);
    pthread_mutex_unlock(&lock);
    atomic_fetch_sub(&source->users, 1);
    sound_retire(system, source, free_source);
}

static const object_type stream_type = {.destroy = end_stream};

static int find_free_slot(const sound_system *system) {
    for (int i = 0; i < MAX_STREAMS; i++)
        if (!system->streams[i])
            return FIRST_STREAM_SLOT + i;
    return -1;
}

static bool check_stream(const sc_stream_desc *desc, int slot, sc_error *error) {
    if (slot < 0)
        return fail_invalid(error, "there are %d streams already; destroy one first", MAX_STREAMS);
    if (sample_size(desc->format) == 0)
        return fail_invalid(error, "the stream's format is not an sc_sample_format");
    if (!source_check_layout("the stream", desc->rate, desc->channels, error))
        return false;
    double longest = (double)desc->capacity / desc->rate;
    if (!(desc->target_seconds >= 0 && desc->target_seconds <= longest &&
          desc->start_seconds >= 0 && desc->start_seconds <= longest))
        return fail_invalid(error,
                            "the stream's target_seconds and start_seconds must be from 0 to its "
                            "capacity, which is %g s",
                            longest);
    return desc->capacity <= MAX_STREAM_FRAMES ||
           fail_invalid(error, "the stream's capacity is %zu frames; use at most %d",
                        desc->capacity, MAX_STREAM_FRAMES);
}

static sc_stream_desc with_defaults(const sc_stream_desc *desc) {
    sc_stream_desc full = desc ? *desc : (sc_stream_desc){0};
    if (has_rubbish(&full))
        full.target_seconds = full.start_seconds = 0;
    full.rate = full.rate ? full.rate : SC_MIX_RATE;
    full.channels = full.channels ? full.channels : 1;
    full.capacity = full.capacity ? full.capacity : (size_t)full.rate;
    return full;
}

sc_stream *sc_create_stream(sc_engine *engine, const sc_stream_desc *desc, sc_error *error) {
    if (!require_controller(engine, error))
        return NULL;
    sound_system *system = engine->sound;
    sc_stream_desc full = with_defaults(desc);
    int slot = find_free_slot(system);
    if (!check_stream(&full, slot, error))
        return NULL;
    sound_source *source = malloc(sizeof *source);
    if (!source || !source_init_ring(source, full.rate, full.channels, full.capacity)) {
        free(source);
        fail_no_memory(error);
        return NULL;
    }
    sc_stream *stream = object_create(engine, &stream_type, sizeof *stream, error);
    if (!stream) {
        free_source(source);
        return NULL;
    }
    atomic_store(&source->users, 2); /* the game and the mixer */
    lowpass_init(&stream->filter, full.rate, full.channels);
    stream->system = system;
    stream->slot = slot;
    stream->source = source;
    stream->format = full.format;
    stream->capacity = full.capacity;
    stream->engine = engine;
    stream->target_frames = (uint32_t)lround((double)full.target_seconds * full.rate);
    if (!stream->target_frames)
        source->flow.start_frames = (uint32_t)lround((double)full.start_seconds * full.rate);
    system->streams[slot - FIRST_STREAM_SLOT] = &stream->header;

    sound_prepare(system);
    mixer_command command = slot_start(system, slot, NULL, source, &(sc_play_desc){0});
    stream->voice.id = command.id;
    sound_send(system, &command, 1);
    return stream;
}

void sc_destroy_stream(sc_engine *engine, sc_stream *stream) {
    if (!may_call(engine) || !object_is(stream, &stream_type) || stream->system != engine->sound)
        return;
    stream->system->slots[stream->slot].stream = NULL;
    slot_stop(stream->system, stream->slot, 0);
    object_destroy(&stream->header);
}

/* Interpolation looks ahead. Holding the first frame for that long delays the stream just enough
 * that everything pushed can be used up. */
static void write_chunk(sc_stream *stream, const int16_t *chunk, size_t frames) {
    for (int i = 0; i < TAPS_AHEAD && !stream->has_begun; i++)
        ring_write(&stream->source->incoming, chunk, 1);
    stream->has_begun = true;
    ring_write(&stream->source->incoming, chunk, (uint32_t)frames);
    size_t channels = (size_t)stream->source->channels;
    memcpy(stream->last_frame, chunk + (frames - 1) * channels, channels * sizeof *chunk);
}

/* A flush counts at once, though the mixer has yet to make it. */
static uint32_t count_queued(const sound_source *source) {
    uint32_t fresh = atomic_load(&source->incoming.written) - atomic_load(&source->flow.flush_to);
    bool must_flush = atomic_load(&source->flow.must_flush);
    uint32_t queued = source_queued(source);
    return must_flush && fresh < queued ? fresh : queued;
}

/* Silence, with a slope at each end, so that an empty queue is at its target at once. */
static void write_lead_in(sc_stream *stream, const int16_t *first, size_t frames) {
    int slope = stream->source->rate * RAMP_FRAMES / SC_MIX_RATE;
    const int16_t last[2] = {stream->last_frame[0], stream->last_frame[1]};
    for (int done = 0; done < (int)frames; done++) {
        int falling = max_int(slope - done, 0), rising = max_int(slope - ((int)frames - done), 0);
        int16_t frame[2] = {0};
        for (int i = 0; i < min_int(stream->source->channels, 2); i++)
            frame[i] = (int16_t)clamp_int((last[i] * falling + first[i] * rising) / slope,
                                          INT16_MIN, INT16_MAX);
        write_chunk(stream, frame, 1);
    }
}

static void steer(sc_stream *stream, size_t pushed) {
    sound_source *source = stream->source;
    double surplus = (double)count_queued(source) - stream->target_frames;
    double change =
        rate_control_step(&stream->control, (double)pushed / source->rate, surplus / source->rate);
    atomic_store(&source->flow.speed_change, (int)lround(change * 1e6));
}

static void wake_mixer(const sc_stream *stream) {
    sound_output *output = stream->system->output;
    if (output && !atomic_load(&output->is_away))
        output_wake_mixer(output);
}

static size_t push(sc_stream *stream, const void *samples, size_t frames) {
    size_t room = stream->capacity - source_queued(stream->source);
    size_t accepted = frames < room ? frames : room;
    size_t level = stream->target_frames < room ? stream->target_frames : room;
    size_t lead_in = count_queued(stream->source) == 0 && level > accepted ? level - accepted : 0;
    size_t channels = (size_t)stream->source->channels;
    for (size_t done = 0; done < accepted; done += CHUNK_FRAMES) {
        int16_t chunk[2 * CHUNK_FRAMES];
        size_t count = accepted - done < CHUNK_FRAMES ? accepted - done : CHUNK_FRAMES;
        convert_samples((const uint8_t *)samples + done * channels * sample_size(stream->format),
                        stream->format, count * channels, chunk);
        lowpass_run(&stream->filter, chunk, count);
        write_lead_in(stream, chunk, done == 0 ? lead_in : 0);
        write_chunk(stream, chunk, count);
    }
    if (accepted > 0)
        atomic_store(&stream->source->is_stopped, false);
    if (accepted > 0 && stream->target_frames && !stream->source->flow.is_pulled)
        steer(stream, accepted);
    wake_mixer(stream);
    return accepted;
}

size_t sc_push_stream(sc_stream *stream, const void *samples, size_t frames) {
    pthread_mutex_lock(&lock);
    size_t accepted =
        samples && object_is(stream, &stream_type) ? push(stream, samples, frames) : 0;
    pthread_mutex_unlock(&lock);
    return accepted;
}

size_t sc_stream_queued(const sc_stream *stream) {
    pthread_mutex_lock(&lock);
    size_t queued = object_is(stream, &stream_type) ? count_queued(stream->source) : 0;
    pthread_mutex_unlock(&lock);
    return queued;
}

sc_voice sc_stream_voice(const sc_stream *stream) {
    return object_is(stream, &stream_type) ? stream->voice : (sc_voice){0};
}

void sc_flush_stream(sc_stream *stream) {
    pthread_mutex_lock(&lock);
    if (object_is(stream, &stream_type)) {
        sound_source *source = stream->source;
        atomic_store(&source->flow.flush_to, atomic_load(&source->incoming.written));
        atomic_store(&source->flow.must_flush, true);
        wake_mixer(stream);
    }
    pthread_mutex_unlock(&lock);
}

static sc_stream_status status_of(const sc_stream *stream) {
    const sound_source *source = stream->source;
    double speed = 1 + atomic_load(&source->flow.speed_change) / 1e6;
    int64_t in_device = atomic_load(&stream->system->mix->heard_at) - kif_now();
    return (sc_stream_status){.latency_seconds = count_queued(source) / (speed * source->rate) +
                                                 fmax((double)in_device / KIF_SECOND, 0),
                              .speed = speed,
                              .gaps = atomic_load(&source->flow.gaps)};
}

sc_stream_status sc_get_stream_status(const sc_stream *stream) {
    pthread_mutex_lock(&lock);
    sc_stream_status status =
        object_is(stream, &stream_type) ? status_of(stream) : (sc_stream_status){.speed = 1};
    pthread_mutex_unlock(&lock);
    return status;
}

/* ---- Pulling ---- */

/* With less than two of the device's periods queued, a late call would be heard. */
static double frames_to_hold(const sc_stream *stream) {
    const sound_source *source = stream->source;
    double asked =
        source->flow.start_frames ? source->flow.start_frames : PULL_AHEAD_SECONDS * source->rate;
    int period = max_int(atomic_load(&stream->system->mix->period), BLOCK_FRAMES);
    return fmax(asked, 2.0 * period * source->rate / SC_MIX_RATE);
}

static bool is_hungry(const sc_stream *stream) {
    pthread_mutex_lock(&lock);
    bool wants_more = object_is(stream, &stream_type) &&
                      source_queued(stream->source) < frames_to_hold(stream) &&
                      source_queued(stream->source) + stream->pulled_frames <= stream->capacity;
    pthread_mutex_unlock(&lock);
    return wants_more;
}

static bool check_pull(const sc_engine *engine, const sc_stream *stream, size_t frames,
                       sc_error *error) {
    if (stream->system != engine->sound || stream->source->flow.is_pulled)
        return fail_invalid(error,
                            "the stream is pulled already, or is another engine's; make a new one");
    size_t most =
        stream->capacity / 2 < MAX_PULLED_FRAMES ? stream->capacity / 2 : MAX_PULLED_FRAMES;
    return (frames >= 1 && frames <= most) ||
           fail_invalid(error,
                        "cannot pull %zu frames at a time; give 1 to %zu, which is at most half "
                        "the stream's capacity",
                        frames, most);
}

bool sc_pull_stream(sc_engine *engine, sc_stream *stream, size_t frames, sc_fill_samples *fill,
                    void *user, sc_error *error) {
    if (!require_controller(engine, error) || !require_object(stream, &stream_type, error) ||
        !require_argument(fill, error) || !check_pull(engine, stream, frames, error))
        return false;
    stream_flow *flow = &stream->source->flow;
    flow->hunger_fd = engine->sound->output ? kif_eventfd_open(error) : -1;
    if (engine->sound->output && flow->hunger_fd < 0)
        return false;
    atomic_store(&flow->is_pulled, true);
    stream->pulled_frames = frames;
    size_t frame_bytes = (size_t)stream->source->channels * sample_size(stream->format);
    stream->pull = puller_start(
        &(puller_config){stream, is_hungry, frames, frame_bytes, fill, user, flow->hunger_fd},
        error);
    return stream->pull != NULL;
}

void streams_pull(sound_system *sound) {
    for (int i = 0; i < MAX_STREAMS; i++) {
        const sc_stream *stream = (const sc_stream *)sound->streams[i];
        if (stream && stream->pull)
            puller_run(stream->pull, stream->engine);
    }
}

void streams_stop_pulling(sound_system *sound) {
    for (int i = 0; i < MAX_STREAMS; i++)
        if (sound->streams[i])
            stop_pulling((sc_stream *)sound->streams[i]);
}

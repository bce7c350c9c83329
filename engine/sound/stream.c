/* Streams: a ring that the game fills, and a voice that plays it. */
#include <stdlib.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/sound/lowpass.h"
#include "engine/sound/sound_system.h"

enum { MAX_STREAM_FRAMES = 1 << 24, CHUNK_FRAMES = 512 };

struct sc_stream {
    object_header header;
    sound_system *system;
    int slot;
    sound_source *source; /* the game is one of its users; the mixer may use it for longer */
    sc_sample_format format;
    size_t capacity;
    lowpass filter;
    bool has_begun;
    sc_voice voice;
};

/* Keeps a stream from ending under a thread that still pushes. Global, since that thread may also
 * outlive the engine. The mixer never takes it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void free_source(void *source) {
    source_free(source);
    free(source);
}

static void end_stream(void *object) {
    sc_stream *stream = object;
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
    return desc->capacity <= MAX_STREAM_FRAMES ||
           fail_invalid(error, "the stream's capacity is %zu frames; use at most %d",
                        desc->capacity, MAX_STREAM_FRAMES);
}

static sc_stream_desc with_defaults(const sc_stream_desc *desc) {
    sc_stream_desc full = desc ? *desc : (sc_stream_desc){0};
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
}

static size_t push(sc_stream *stream, const void *samples, size_t frames) {
    size_t room = stream->capacity - source_queued(stream->source);
    size_t accepted = frames < room ? frames : room;
    size_t channels = (size_t)stream->source->channels;
    for (size_t done = 0; done < accepted; done += CHUNK_FRAMES) {
        int16_t chunk[2 * CHUNK_FRAMES];
        size_t count = accepted - done < CHUNK_FRAMES ? accepted - done : CHUNK_FRAMES;
        convert_samples((const uint8_t *)samples + done * channels * sample_size(stream->format),
                        stream->format, count * channels, chunk);
        lowpass_run(&stream->filter, chunk, count);
        write_chunk(stream, chunk, count);
    }
    if (accepted > 0)
        atomic_store(&stream->source->is_stopped, false);
    sound_output *output = stream->system->output;
    if (output && !atomic_load(&output->is_away))
        output_wake_mixer(output);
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
    size_t queued = object_is(stream, &stream_type) ? source_queued(stream->source) : 0;
    pthread_mutex_unlock(&lock);
    return queued;
}

sc_voice sc_stream_voice(const sc_stream *stream) {
    return object_is(stream, &stream_type) ? stream->voice : (sc_voice){0};
}

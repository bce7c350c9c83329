/* Streams: a ring that the game fills, and a voice that plays it. */
#include <stdlib.h>

#include "engine/base/util.h"
#include "engine/sound/lowpass.h"
#include "engine/sound/sound_system.h"

enum { MAX_STREAM_FRAMES = 1 << 24, CHUNK_FRAMES = 512 };

struct sc_stream {
    sound_source source; /* the game is one of its users, until it destroys the stream */
    sc_sample_format format;
    size_t capacity;
    lowpass filter; /* the pusher's, as is the next */
    bool has_begun;
    sc_voice voice;
    sound_output *output; /* NULL when headless */
    uint32_t id;
};

static void free_stream(void *stream) {
    source_free(stream);
    free(stream);
}

static const object_type stream_type = {.destroy = free_stream};

static int find_free_slot(const sound_system *system) {
    for (int slot = FIRST_STREAM_SLOT; slot < FIRST_MUSIC_SLOT; slot++)
        if (!slot_is_playing(system, slot))
            return slot;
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
    sound_system *system = engine->sound;
    sc_stream_desc full = with_defaults(desc);
    int slot = find_free_slot(system);
    if (!check_stream(&full, slot, error))
        return NULL;
    sc_stream *stream = calloc(1, sizeof *stream);
    if (!stream || !source_init_ring(&stream->source, full.rate, full.channels, full.capacity)) {
        free(stream);
        fail_no_memory(error);
        return NULL;
    }
    atomic_store(&stream->source.users, 2); /* the game and the mixer */
    lowpass_init(&stream->filter, full.rate, full.channels);
    stream->format = full.format;
    stream->capacity = full.capacity;
    stream->output = system->output;
    stream->id = objects_add(&engine->objects, &stream_type, stream, error);
    if (!stream->id)
        return NULL;

    sound_prepare(system);
    mixer_command command = slot_start(system, slot, NULL, &stream->source, &(sc_play_desc){0});
    stream->voice.id = command.id;
    sound_send(system, &command, 1);
    return stream;
}

void sc_destroy_stream(sc_engine *engine, sc_stream *stream) {
    if (!stream)
        return;
    sc_stop_voice(engine, stream->voice, 0);
    atomic_fetch_sub(&stream->source.users, 1);
    objects_remove(&engine->objects, &stream_type, stream->id);
    sound_retire(engine->sound, &stream->source, free_stream);
}

/* Interpolation looks ahead. Holding the first frame for that long delays the stream just enough
 * that everything pushed can be used up. */
static void write_chunk(sc_stream *stream, const int16_t *chunk, size_t frames) {
    for (int i = 0; i < TAPS_AHEAD && !stream->has_begun; i++)
        ring_write(&stream->source.incoming, chunk, 1);
    stream->has_begun = true;
    ring_write(&stream->source.incoming, chunk, (uint32_t)frames);
}

size_t sc_push_stream(sc_stream *stream, const void *samples, size_t frames) {
    if (!stream || !samples)
        return 0;
    size_t room = stream->capacity - source_queued(&stream->source);
    size_t accepted = frames < room ? frames : room;
    size_t channels = (size_t)stream->source.channels;
    for (size_t done = 0; done < accepted; done += CHUNK_FRAMES) {
        int16_t chunk[2 * CHUNK_FRAMES];
        size_t count = accepted - done < CHUNK_FRAMES ? accepted - done : CHUNK_FRAMES;
        convert_samples((const uint8_t *)samples + done * channels * sample_size(stream->format),
                        stream->format, count * channels, chunk);
        lowpass_run(&stream->filter, chunk, count);
        write_chunk(stream, chunk, count);
    }
    if (stream->output && !atomic_load(&stream->output->is_away))
        output_wake_mixer(stream->output);
    return accepted;
}

size_t sc_stream_queued(const sc_stream *stream) {
    return stream ? source_queued(&stream->source) : 0;
}

sc_voice sc_stream_voice(const sc_stream *stream) {
    return stream ? stream->voice : (sc_voice){0};
}

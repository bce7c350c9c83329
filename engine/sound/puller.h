/* Asks the game for a stream's samples, and pushes them. */
#ifndef ENGINE_SOUND_PULLER_H
#define ENGINE_SOUND_PULLER_H

#include <scanout/sound.h>

typedef struct puller puller;

typedef struct puller_config {
    sc_stream *stream;
    bool (*is_hungry)(const sc_stream *stream); /* any thread; false once it has ended */
    size_t frames, frame_bytes;
    sc_fill_samples *fill;
    void *user;
    int hunger_fd; /* which its thread waits for; with -1 it has none */
} puller_config;

puller *puller_start(const puller_config *config, sc_error *error);

/* For one with no thread: fills the stream. `engine` keeps the callback from closing it. */
void puller_run(puller *pull, sc_engine *engine);

/* False if the callback has not returned in time. No other call of it follows either way. */
bool puller_stop(puller *pull);

#endif

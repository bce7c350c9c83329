/* The engine object: how a public call finds its subsystem. The pointers are set by sc_open and
 * never change, so any thread may read them. */
#ifndef ENGINE_BASE_ENGINE_H
#define ENGINE_BASE_ENGINE_H

#include <scanout/engine.h>

#include "kernel_if/base/cpu.h"
#include "kernel_if/base/report.h"

struct sc_engine {
    kif_log log;
    const char *name;     /* the game's, for its data folders */
    const char *data_dir; /* --data-dir, or NULL */
    bool headless;
    kif_simd simd;
    int tick_rate;

    struct renderer *render;
    struct input_system *input;
    struct sound_system *sound;
    struct thread_pool *pool;
    struct loader *loader;
    struct asset_system *assets;
    struct sc_match *matches; /* the open ones: this list is the controller's */

    _Atomic uint64_t unread_files[16]; /* see engine/store/unread.h */

    struct controller *controller; /* the rest, which only engine/core sees */
};

/* These are the controller's. */

/* Keeps ticks and the clock running while away, as sc_game's `ticks_while_away` does. */
void engine_keep_ticking(sc_engine *engine, bool keep);
bool engine_is_away(const sc_engine *engine);

/* Sleeps in real time, even headless, until `fd` is readable or `deadline` (on kif_now's clock)
 * passes. Returns false if the game is quitting. */
bool engine_wait_for(sc_engine *engine, int fd, int64_t deadline);

#endif

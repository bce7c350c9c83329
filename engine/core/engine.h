/* The engine object: how a public call finds its subsystem. The pointers are set by sc_open and
 * never change, so any thread may read them. */
#ifndef ENGINE_CORE_ENGINE_H
#define ENGINE_CORE_ENGINE_H

#include <scanout/engine.h>

#include "kernel_if/base/cpu.h"
#include "kernel_if/base/report.h"

struct sc_engine {
    kif_log log;
    const char *name;     /* the game's, for its data folders */
    const char *data_dir; /* --data-dir, or NULL */
    bool headless;
    kif_simd simd;

    struct renderer *render;
    struct input_system *input;
    struct sound_system *sound;
    struct thread_pool *pool;
    struct loader *loader;

    struct controller *controller; /* the rest, which only engine/core sees */
};

#endif

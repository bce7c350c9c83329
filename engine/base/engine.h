/* The engine object: how a public call finds its subsystem. sc_open sets the plain fields and the
 * pointers, which never change, so any thread may read them. */
#ifndef ENGINE_BASE_ENGINE_H
#define ENGINE_BASE_ENGINE_H

#include <scanout/engine.h>

#include "engine/base/objects.h"
#include "kernel_if/base/report.h"

struct sc_engine {
    object_header header;
    kif_log log;
    const char *name;     /* the game's, for its data folders */
    const char *data_dir; /* --data-dir, or NULL */
    bool headless;        /* then a run must repeat: it waits for loads, and has no user's files */

    struct renderer *render;
    struct input_system *input;
    struct sound_system *sound;
    struct thread_pool *pool;
    struct loader *loader;
    struct asset_search *search;
    struct controller *controller; /* the rest, which only engine/core sees */

    /* See guards.h. */
    pthread_t controller_thread;
    bool has_controller_thread;
    atomic_bool has_refused_a_thread;
    int callback_depth; /* the controller's, as is the next */
    bool is_in_log_hook;

    object_table objects;
    _Atomic uint64_t unread_files[16]; /* see engine/store/store.c */
};

#endif

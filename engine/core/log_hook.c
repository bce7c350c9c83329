#include "engine/core/log_hook.h"

#include <stdlib.h>

#include "engine/core/controller.h"
#include "kernel_if/base/thread.h"

enum { QUEUED_LINES = 256 };

typedef struct queued_line {
    sc_log_line line;
    char text[KIF_MESSAGE_BYTES];
} queued_line;

struct log_hook {
    sc_engine *engine;
    const kif_log *older; /* the controller's: that of an engine of its own that had a hook first */
    atomic_bool is_bypassed;

    pthread_mutex_t lock;
    unsigned oldest, count, dropped;
    queued_line queue[QUEUED_LINES];
};

/* What the hook logs itself, and what comes after exit(), goes to standard error. */
static void call(log_hook *hook, const sc_log_line *line) {
    const sc_game *game = &hook->engine->controller->game;
    if (hook->engine->is_in_log_hook || hook->is_bypassed || !game->log) {
        kif_log_to_stderr(&hook->engine->log, line);
        return;
    }
    hook->engine->is_in_log_hook = true;
    game->log(line, game->user);
    hook->engine->is_in_log_hook = false;
}

static bool take_line(log_hook *hook, queued_line *taken) {
    pthread_mutex_lock(&hook->lock);
    bool has_line = hook->count > 0 || hook->dropped > 0;
    if (hook->count > 0) {
        *taken = hook->queue[hook->oldest];
        hook->oldest = (hook->oldest + 1) % QUEUED_LINES;
        hook->count--;
    } else if (hook->dropped > 0) {
        taken->line = (sc_log_line){.level = SC_LOG_WARNING};
        snprintf(taken->text, sizeof taken->text,
                 "%u lines of the log were dropped while the game was busy", hook->dropped);
        hook->dropped = 0;
    }
    pthread_mutex_unlock(&hook->lock);
    taken->line.text = taken->text;
    return has_line;
}

/* No more than a queue's worth, or a thread that never stops logging would hold the game here. */
void log_hook_deliver(log_hook *hook) {
    queued_line taken;
    for (int i = 0;
         hook && !hook->engine->is_in_log_hook && i <= QUEUED_LINES && take_line(hook, &taken); i++)
        call(hook, &taken.line);
}

void log_hook_bypass(log_hook *hook) {
    if (!hook)
        return;
    hook->is_bypassed = true;
    for (queued_line taken; take_line(hook, &taken);)
        kif_log_to_stderr(&hook->engine->log, &taken.line);
}

static void write_line(void *context, const sc_log_line *line) {
    log_hook *hook = context;
    const struct controller *control = hook->engine->controller;
    if (engine_is_mine(hook->engine)) {
        log_hook_deliver(hook);
        call(hook, line);
        return;
    }
    pthread_mutex_lock(&hook->lock);
    if (hook->count < QUEUED_LINES) {
        queued_line *added = &hook->queue[(hook->oldest + hook->count++) % QUEUED_LINES];
        added->line = *line;
        snprintf(added->text, sizeof added->text, "%s", line->text);
    } else {
        hook->dropped++;
    }
    pthread_mutex_unlock(&hook->lock);
    kif_eventfd_signal(control->wake_fd);
    if (hook->is_bypassed)
        log_hook_bypass(hook);
}

log_hook *log_hook_install(sc_engine *engine, sc_error *error) {
    log_hook *hook = calloc(1, sizeof *hook);
    if (!hook) {
        fail_no_memory(error);
        return NULL;
    }
    hook->engine = engine;
    pthread_mutex_init(&hook->lock, NULL);
    engine->log.write = write_line;
    engine->log.context = hook;
    hook->older = kif_thread_log;
    kif_thread_log = &engine->log;
    return hook;
}

void log_hook_destroy(log_hook *hook) {
    if (!hook)
        return;
    const kif_log **link = &kif_thread_log;
    while (*link && *link != &hook->engine->log)
        link = &((log_hook *)(*link)->context)->older;
    if (*link)
        *link = hook->older;
    pthread_mutex_destroy(&hook->lock);
    free(hook);
}

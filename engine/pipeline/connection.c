/* The screen coming and going: the drain, and the notices that become screen_connected.
 * The console thread never waits for the controller without a deadline. */
#include "engine/pipeline/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

/* A game that watches the clock in a loop hears no notice, and would never get out of it if the
 * clock stood still after the screen's return, or after a quit. */
static void update_clock(pipeline *pipe) {
    int64_t now = kif_now();
    if (pipe->clock_runs)
        pipe->clock_time += now - pipe->clock_read_at;
    pipe->clock_read_at = now;
    bool is_back_unheard = pipe->stage == STAGE_OFFERED && pipe->game_connection &&
                           pipe->game_connection != pipe->connection;
    pipe->clock_runs = pipe->stage == STAGE_ACTIVE || is_back_unheard || pipe->quitting;
}

static void enter_stage(pipeline *pipe, screen_stage stage) {
    pipe->stage = stage;
    update_clock(pipe);
    kif_eventfd_signal(pipe->config.controller_wake_fd);
}

int64_t pipeline_connected_time(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    update_clock(pipe);
    int64_t time = pipe->clock_time;
    pthread_mutex_unlock(&pipe->lock);
    return time;
}

/* ---- The console thread ---- */

void pipeline_connect(pipeline *pipe, const pipeline_screen *screen) {
    pthread_mutex_lock(&pipe->lock);
    if (pipe->connection++ == 0)
        pipe->counts.empty = BUFFER_COUNT;
    pipe->screen = *screen;
    pipe->last_drawn_surface = -1;
    pipe->last_shown_at = 0;
    enter_stage(pipe, STAGE_OFFERED);
    pthread_mutex_unlock(&pipe->lock);
}

/* False once the time is up. */
static bool wait_for_controller(pipeline *pipe, int64_t deadline) {
    return !pipe->controller_is_gone && kif_cond_wait_until(&pipe->changed, &pipe->lock, deadline);
}

static void take_back_recording(pipeline *pipe) {
    int64_t deadline = kif_now() + pipe->config.timeout;
    while (pipe->counts.recording > 0 && wait_for_controller(pipe, deadline)) {
    }
    if (pipe->counts.recording > 0) {
        pipe->counts.recording--;
        pipe->counts.empty++;
        pipe->timings.frames_cancelled += !pipe->controller_is_gone;
        pipe->controller_is_late = true;
    }
}

void pipeline_drain(pipeline *pipe, int worker) {
    pthread_mutex_lock(&pipe->lock);
    enter_stage(pipe, STAGE_DRAINING);
    take_back_recording(pipe);
    pthread_mutex_unlock(&pipe->lock);

    /* A thread that is still drawing after this runs only our code, and takes what is left. */
    pipeline_draw(pipe, worker);

    pthread_mutex_lock(&pipe->lock);
    while (pipe->counts.empty < BUFFER_COUNT)
        pthread_cond_wait(&pipe->changed, &pipe->lock);
    pthread_mutex_unlock(&pipe->lock);
}

int pipeline_disconnect(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipe->counts.ready = pipe->counts.showing = 0;
    enter_stage(pipe, STAGE_AWAY);

    int64_t deadline = kif_now() + pipe->config.timeout;
    while (pipe->game_connection == pipe->connection && !pipe->controller_is_late &&
           wait_for_controller(pipe, deadline)) {
    }
    pipe->controller_is_late = false;
    int surface = pipe->last_drawn_surface;
    pthread_mutex_unlock(&pipe->lock);
    return surface;
}

/* ---- The controller ---- */

static bool wants_attention(const pipeline *pipe) {
    if (pipe->game_connection)
        return pipe->stage != STAGE_ACTIVE;
    return pipe->stage == STAGE_OFFERED && !pipe->quitting;
}

bool pipeline_wants_attention(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    bool wanted = wants_attention(pipe);
    pthread_mutex_unlock(&pipe->lock);
    return wanted;
}

/* A controller that slept through several switches hears one false and one true. */
bool pipeline_next_notice(pipeline *pipe, screen_notice *notice) {
    pthread_mutex_lock(&pipe->lock);
    while (pipe->game_connection && pipe->stage == STAGE_DRAINING)
        pipeline_wait_as_controller(pipe, KIF_NEVER);
    bool is_owed = wants_attention(pipe);
    if (is_owed) {
        *notice = (screen_notice){.active = !pipe->game_connection,
                                  .description = pipe->screen.description,
                                  .connection = pipe->connection};
        if (notice->active)
            pipe->game_connection = pipe->connection;
    }
    pthread_mutex_unlock(&pipe->lock);
    return is_owed;
}

void pipeline_confirm_notice(pipeline *pipe, const screen_notice *notice) {
    pthread_mutex_lock(&pipe->lock);
    if (!notice->active) {
        pipe->game_connection = 0;
        pthread_cond_broadcast(&pipe->changed);
    } else if (pipe->stage == STAGE_OFFERED && pipe->connection == notice->connection) {
        enter_stage(pipe, STAGE_ACTIVE);
    }
    pthread_mutex_unlock(&pipe->lock);
}

sc_screen pipeline_offered_screen(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    sc_screen screen = pipe->stage == STAGE_AWAY ? (sc_screen){0} : pipe->screen.description;
    pthread_mutex_unlock(&pipe->lock);
    return screen;
}

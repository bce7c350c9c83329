/* A frame's two ends: the controller begins and submits it, and the console thread shows it. */
#include "engine/pipeline/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

static bool has_room(const pipeline *pipe) {
    return pipe->counts.empty > 0 && frames_submitted(pipe) < pipe->config.frames_in_flight;
}

static pipeline_limit present_limit(const pipeline *pipe) {
    if (has_room(pipe))
        return LIMIT_GAME;
    return frames_drawn(pipe) > 0 ? LIMIT_DISPLAY : LIMIT_RENDERERS;
}

/* The newest frame that will never be drawn again. */
static uint64_t retired_number(pipeline *pipe) {
    if (frames_drawn(pipe) == frames_submitted(pipe))
        return pipe->last_number;
    return frame_at(pipe, frames_drawn(pipe))->number - 1;
}

sc_frame_status pipeline_begin_frame(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipeline_limit limit = present_limit(pipe);
    while (pipe->stage == STAGE_ACTIVE && !pipe->quitting && !has_room(pipe))
        pipeline_wait_as_controller(pipe, KIF_NEVER);
    if (pipe->quitting || pipe->stage != STAGE_ACTIVE) {
        sc_frame_status status = pipe->quitting ? SC_FRAME_QUIT : SC_FRAME_AWAY;
        pthread_mutex_unlock(&pipe->lock);
        return status;
    }

    pipe->counts.empty--;
    pipe->counts.recording++;
    pipe->timings.limited_by[limit]++;
    pipe->recording_since = kif_now();
    uint64_t retired = retired_number(pipe);
    uint64_t number = ++pipe->last_number;
    int buffer = pipe->next_buffer;
    sc_screen screen = pipe->screen.description;
    pthread_mutex_unlock(&pipe->lock);

    render_begin_recording(pipe->config.render, buffer, number, retired, screen.width,
                           screen.height);
    return SC_FRAME_READY;
}

/* Returns false if a drain has taken the buffer back. Only the controller writes to buffers, so it
 * could go on filling that one without harm. */
static bool stop_recording(pipeline *pipe) {
    if (pipe->counts.recording == 0)
        return false;
    pipe->counts.recording--;
    pthread_cond_broadcast(&pipe->changed);
    return true;
}

bool pipeline_submit_frame(pipeline *pipe, int64_t input_read_at) {
    render_end_recording(pipe->config.render);
    pthread_mutex_lock(&pipe->lock);
    bool is_alive = stop_recording(pipe);
    if (is_alive) {
        *frame_at(pipe, frames_submitted(pipe)) = (frame_in_flight){
            .number = pipe->last_number,
            .buffer = pipe->next_buffer,
            .input_read_at = input_read_at,
        };
        pipe->counts.waiting++;
        pipe->next_buffer = (pipe->next_buffer + 1) % BUFFER_COUNT;
        histogram_add(&pipe->timings.durations[DURATION_RECORD], kif_now() - pipe->recording_since);
    }
    pthread_mutex_unlock(&pipe->lock);
    if (is_alive)
        pipe->config.wake_renderers(pipe->config.context);
    return is_alive;
}

bool pipeline_drop_frame(pipeline *pipe) {
    render_end_recording(pipe->config.render);
    pthread_mutex_lock(&pipe->lock);
    bool is_alive = stop_recording(pipe);
    if (is_alive)
        pipe->counts.empty++;
    pthread_mutex_unlock(&pipe->lock);
    return is_alive;
}

static void finish_frames_by(pipeline *pipe, int64_t deadline) {
    pthread_mutex_lock(&pipe->lock);
    while (pipe->stage == STAGE_ACTIVE && frames_submitted(pipe) > 0 && kif_now() < deadline)
        pipeline_wait_as_controller(pipe, deadline);
    pthread_mutex_unlock(&pipe->lock);
}

void pipeline_finish_frames(pipeline *pipe) {
    finish_frames_by(pipe, KIF_NEVER);
}

void pipeline_finish_last_frames(pipeline *pipe) {
    finish_frames_by(pipe, kif_now() + pipe->config.timeout);
}

bool pipeline_take_drawn_frame(pipeline *pipe, drawn_frame *frame) {
    pthread_mutex_lock(&pipe->lock);
    bool has_frame = pipe->counts.ready > 0 && pipe->counts.showing == 0;
    if (has_frame) {
        *frame = frame_at(pipe, 0)->drawn;
        pipe->counts.ready--;
        pipe->counts.showing++;
    }
    pthread_mutex_unlock(&pipe->lock);
    return has_frame;
}

void pipeline_frame_shown(pipeline *pipe) {
    int64_t now = kif_now();
    pthread_mutex_lock(&pipe->lock);
    histogram *durations = pipe->timings.durations;
    histogram_add(&durations[DURATION_LATENCY], now - frame_at(pipe, 0)->input_read_at);
    if (pipe->last_shown_at)
        histogram_add(&durations[DURATION_FRAME], now - pipe->last_shown_at);
    pipe->last_shown_at = now;
    pipe->oldest = (pipe->oldest + 1) % BUFFER_COUNT;
    pipe->counts.showing--;
    bool is_awaited = pipe->controller_waits;
    pthread_mutex_unlock(&pipe->lock);
    if (is_awaited)
        kif_eventfd_signal(pipe->config.controller_wake_fd);
}

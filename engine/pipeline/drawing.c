/* Sharing one frame among the threads that draw. They take the tasks of a phase from a counter;
 * the last to leave opens the next phase, so nobody ever waits for anybody.
 * The static functions are entered and left with the lock held. */
#include "engine/pipeline/state.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

static void finish_frame(pipeline *pipe) {
    frame_in_flight *frame = frame_at(pipe, frames_drawn(pipe));
    bool knows_damage = pipe->screen.target.track_damage && pipe->last_drawn_surface >= 0;
    frame->drawn.damage_count = knows_damage ? render_damage(render_drawing(pipe->config.render),
                                                             frame->drawn.damage, KIF_MAX_DAMAGE)
                                             : -1;
    histogram_add(&pipe->timings.durations[DURATION_DRAW], kif_now() - frame->drawing_since);

    pipe->last_drawn_surface = frame->drawn.surface;
    pipe->counts.drawing--;
    pipe->counts.ready++;
    pipe->counts.empty++;
    kif_eventfd_signal(pipe->config.console_wake_fd);
    if (pipe->stage == STAGE_DRAINING)
        pthread_cond_broadcast(&pipe->changed);
}

static void open_next_phase(pipeline *pipe) {
    pipe->task_count = 0;
    pthread_mutex_unlock(&pipe->lock);
    int task_count = render_next_phase(render_drawing(pipe->config.render));
    pthread_mutex_lock(&pipe->lock);

    if (task_count == 0) {
        finish_frame(pipe);
        return;
    }
    pipe->task_count = task_count;
    atomic_store_explicit(&pipe->next_task, 0, memory_order_relaxed);
    if (task_count > 1) {
        pthread_mutex_unlock(&pipe->lock);
        pipe->config.wake_renderers(pipe->config.context);
        pthread_mutex_lock(&pipe->lock);
    }
}

static void start_frame(pipeline *pipe) {
    frame_in_flight *frame = frame_at(pipe, frames_drawn(pipe));
    pipe->counts.waiting--;
    pipe->counts.drawing++;
    frame->drawing_since = kif_now();
    /* There is one more surface than frames in flight, so the next in turn is always free. */
    frame->drawn.surface = (pipe->last_drawn_surface + 1) % (pipe->config.frames_in_flight + 1);

    render_target target = pipe->screen.target;
    target.surface = pipe->screen.surfaces[frame->drawn.surface];
    int buffer = frame->buffer;
    pthread_mutex_unlock(&pipe->lock);
    render_start(render_drawing(pipe->config.render), buffer, &target);
    pthread_mutex_lock(&pipe->lock);
    open_next_phase(pipe);
}

static void work_on_phase(pipeline *pipe, int worker) {
    int task_count = pipe->task_count;
    pipe->threads_in_phase++;
    pthread_mutex_unlock(&pipe->lock);

    int task;
    while ((task = atomic_fetch_add_explicit(&pipe->next_task, 1, memory_order_relaxed)) <
           task_count)
        render_run_task(render_drawing(pipe->config.render), task, worker);

    pthread_mutex_lock(&pipe->lock);
    if (--pipe->threads_in_phase == 0)
        open_next_phase(pipe);
}

void pipeline_draw(pipeline *pipe, int worker) {
    pthread_mutex_lock(&pipe->lock);
    for (;;) {
        if (atomic_load_explicit(&pipe->next_task, memory_order_relaxed) < pipe->task_count)
            work_on_phase(pipe, worker);
        else if (pipe->counts.waiting > 0 && pipe->counts.drawing == 0)
            start_frame(pipe);
        else
            break;
    }
    pthread_mutex_unlock(&pipe->lock);
}

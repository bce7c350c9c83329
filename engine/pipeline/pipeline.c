#include "engine/pipeline/pipeline.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/pipeline/follower.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

typedef struct frame_in_flight {
    uint64_t number;
    int buffer;
    frame_part part;
    bool follows_rest;
    int64_t input_read_at, drawing_since;
    int surfaces[KIF_MAX_OUTPUTS];
    drawn_frame drawn; /* for the leader */
} frame_in_flight;

struct pipeline {
    pipeline_config config;
    frame_drawing *drawing;
    pthread_mutex_t lock;   /* guards all below that is not atomic */
    pthread_cond_t changed; /* only the console thread waits for it */
    bool controller_waits;  /* on its eventfd, for a frame to be shown */
    bool controller_awaits_drawing;
    pipeline_outputs outputs;
    follower followers[KIF_MAX_OUTPUTS]; /* the leader's stays idle */

    /* The frame that the controller has begun. */
    uint64_t last_number;
    int64_t recording_since, submitted_at;
    int next_buffer;
    bool has_rested; /* since the last one; the controller's */

    /* Submitted frames, oldest first: showing, ready, drawing, waiting. */
    pipeline_counts counts;
    frame_in_flight frames[BUFFER_COUNT];
    int oldest;
    int last_drawn[KIF_MAX_OUTPUTS]; /* NO_SURFACE: none in this connection */
    uint32_t era;                    /* see render_target */
    int64_t last_shown_at;           /* 0: none in this connection */
    bool shown_follows_rest;

    /* The phase being drawn. */
    int task_count; /* 0 between phases */
    int threads_in_phase;
    atomic_int next_task;

    pipeline_timings timings;
    cadence beat;
    pacer pace;
    frame_outcome outcome; /* of the newest frame, as far as it has come */
};

static frame_in_flight *frame_at(pipeline *pipe, int age_rank) {
    return &pipe->frames[(pipe->oldest + age_rank) % BUFFER_COUNT];
}

static int frames_drawn(const pipeline *pipe) {
    return pipe->counts.showing + pipe->counts.ready;
}

static int frames_submitted(const pipeline *pipe) {
    return frames_drawn(pipe) + pipe->counts.drawing + pipe->counts.waiting;
}

static void unlock(pipeline *pipe) {
    assert(pipe->counts.empty + pipe->counts.recording + pipe->counts.waiting +
               pipe->counts.drawing ==
           BUFFER_COUNT);
    assert(pipe->counts.recording <= 1 && pipe->counts.drawing <= 1 && pipe->counts.showing <= 1);
    assert(pipe->counts.recording + frames_submitted(pipe) <= pipe->outputs.frames_in_flight);
    pthread_mutex_unlock(&pipe->lock);
}

/* ---- Recording: the controller ---- */

static void wait_for_a_flip(pipeline *pipe, int64_t deadline) {
    pipe->controller_waits = true;
    kif_eventfd_wait(pipe->config.screen->controller_wake_fd, &pipe->lock, deadline);
    pipe->controller_waits = false;
}

static bool has_room(const pipeline *pipe) {
    return pipe->counts.empty > 0 && frames_submitted(pipe) < pipe->outputs.frames_in_flight;
}

static pipeline_limit present_limit(const pipeline *pipe) {
    if (has_room(pipe))
        return LIMIT_GAME;
    return frames_drawn(pipe) > 0 ? LIMIT_DISPLAY : LIMIT_RENDERERS;
}

/* A lone frame in flight is always waited for, as it is drawn and as it is shown. That holds
 * nothing back unless the work outgrows a refresh, and then its longer part is to blame. */
static pipeline_limit lone_frame_limit(const pipeline *pipe, int64_t asked_at) {
    int64_t game = pipe->submitted_at - pipe->recording_since, drawing = pipe->outcome.drawing_time;
    if (game < 0) /* it was not drawn */
        return LIMIT_GAME;
    if (asked_at > pipe->outcome.shown_at)
        game += asked_at - pipe->outcome.shown_at;
    if (!pipe->config.is_unpaced && (double)(game + drawing) * pipe->outputs.leader_hz < KIF_SECOND)
        return LIMIT_DISPLAY;
    return game > drawing ? LIMIT_GAME : LIMIT_RENDERERS;
}

static bool may_begin(const screen_machine *screen) {
    return screen_takes_frames(screen) && !screen->is_quitting;
}

static frame_plan wait_for_late_start(pipeline *pipe) {
    if (!pipe->config.starts_late || !may_begin(pipe->config.screen))
        return (frame_plan){0};
    frame_plan plan = pacer_plan(&pipe->pace, kif_now());
    while (may_begin(pipe->config.screen) && kif_now() < plan.start_at)
        wait_for_a_flip(pipe, plan.start_at);
    return plan;
}

/* The newest frame that will never be drawn again. */
static uint64_t retired_number(pipeline *pipe) {
    if (frames_drawn(pipe) == frames_submitted(pipe))
        return pipe->last_number;
    return frame_at(pipe, frames_drawn(pipe))->number - 1;
}

/* A drain moves the screen before it takes this lock, so it finds every frame that has begun. */
sc_frame_status pipeline_begin_frame(pipeline *pipe, frame_plan *plan) {
    const screen_machine *screen = pipe->config.screen;
    pthread_mutex_lock(&pipe->lock);
    pipeline_limit limit = present_limit(pipe);
    int64_t asked_at = kif_now();
    while (may_begin(screen) && !has_room(pipe))
        wait_for_a_flip(pipe, KIF_NEVER);
    *plan = wait_for_late_start(pipe);
    if (!may_begin(screen)) {
        unlock(pipe);
        return screen->is_quitting ? SC_FRAME_QUIT : SC_FRAME_AWAY;
    }

    pipe->counts.empty--;
    pipe->counts.recording++;
    if (pipe->outputs.frames_in_flight == 1)
        limit = lone_frame_limit(pipe, asked_at);
    pipe->timings.limited_by[limit]++;
    pipe->recording_since = kif_now();
    uint64_t retired = retired_number(pipe);
    uint64_t number = ++pipe->last_number;
    int buffer = pipe->next_buffer;
    placement picture = pipe->outputs.items[0].target.placement;
    render_set_composition(pipe->config.render, &pipe->outputs.composition);
    render_want_damage(pipe->config.render, pipe->outputs.items[pipe->outputs.leader].takes_damage);
    unlock(pipe);

    render_begin_recording(pipe->config.render, buffer, number, retired, picture.picture_width,
                           picture.picture_height);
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

bool pipeline_submit_frame(pipeline *pipe, frame_part part, int64_t input_read_at) {
    render_end_recording(pipe->config.render);
    pthread_mutex_lock(&pipe->lock);
    bool is_alive = stop_recording(pipe);
    if (is_alive) {
        *frame_at(pipe, frames_submitted(pipe)) = (frame_in_flight){
            .number = pipe->last_number,
            .buffer = pipe->next_buffer,
            .part = part,
            .follows_rest = pipe->has_rested,
            .input_read_at = input_read_at,
        };
        pipe->counts.waiting++;
        pipe->next_buffer = (pipe->next_buffer + 1) % BUFFER_COUNT;
        pipe->submitted_at = kif_now();
        histogram_add(&pipe->timings.durations[DURATION_RECORD],
                      pipe->submitted_at - pipe->recording_since);
    }
    unlock(pipe);
    pipe->has_rested = part == FRAME_TARGETS;
    render_settle_frame(pipe->config.render, is_alive);
    if (is_alive)
        pool_wake_renderers(pipe->config.pool);
    return is_alive;
}

bool pipeline_drop_frame(pipeline *pipe) {
    render_end_recording(pipe->config.render);
    pthread_mutex_lock(&pipe->lock);
    bool is_alive = stop_recording(pipe);
    if (is_alive)
        pipe->counts.empty++;
    unlock(pipe);
    pipe->has_rested = true;
    render_settle_frame(pipe->config.render, false);
    return is_alive;
}

void pipeline_note_rest(pipeline *pipe) {
    pipe->has_rested = true;
    pthread_mutex_lock(&pipe->lock);
    pacer_note_rest(&pipe->pace);
    unlock(pipe);
}

void pipeline_wait_until_drawn(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipe->controller_awaits_drawing = true;
    while (pipe->counts.waiting + pipe->counts.drawing > 0)
        wait_for_a_flip(pipe, KIF_NEVER);
    pipe->controller_awaits_drawing = false;
    unlock(pipe);
}

static bool has_unshown_frames(const pipeline *pipe) {
    bool has_some = frames_submitted(pipe) > 0;
    for (int i = 0; i < pipe->outputs.count; i++)
        has_some |= follower_is_behind(&pipe->followers[i]);
    return has_some;
}

void pipeline_finish_frames(pipeline *pipe, int64_t deadline) {
    pthread_mutex_lock(&pipe->lock);
    while (screen_takes_frames(pipe->config.screen) && has_unshown_frames(pipe) &&
           kif_now() < deadline)
        wait_for_a_flip(pipe, deadline);
    unlock(pipe);
}

/* ---- Drawing. Threads take the tasks of a phase from a counter; the last to leave opens the next
 * phase, so nobody waits for anybody. Each step begins and ends with the lock held. ---- */

static void make_ready(pipeline *pipe, frame_in_flight *frame) {
    int leader = pipe->outputs.leader;
    bool is_repeat = frame->part == FRAME_WHOLE && render_is_repeat(pipe->drawing);
    bool knows_damage = is_repeat || (pipe->outputs.items[leader].takes_damage &&
                                      pipe->last_drawn[leader] != NO_SURFACE);
    if (is_repeat)
        memcpy(frame->surfaces, pipe->last_drawn, sizeof frame->surfaces);
    pipe->era += frame->part == FRAME_UNDRAWN;
    frame->drawn.surface = frame->surfaces[leader];
    frame->drawn.damage_count = knows_damage ? 0 : -1;
    if (knows_damage && frame->part == FRAME_WHOLE)
        frame->drawn.damage_count =
            render_damage(pipe->drawing, frame->drawn.damage, KIF_MAX_DAMAGE);
    pipe->outcome.drawing_time = kif_now() - frame->drawing_since;
    pipe->outcome.drew_most = frame->part == FRAME_WHOLE && render_drew_most(pipe->drawing);
    pipe->outcome.is_repeat = is_repeat;
    histogram_add(&pipe->timings.durations[DURATION_DRAW], pipe->outcome.drawing_time);

    memcpy(pipe->last_drawn, frame->surfaces, sizeof pipe->last_drawn);
    pipe->counts.ready++;
    kif_eventfd_signal(pipe->config.console_wake_fd);
}

static void leave_out(pipeline *pipe, int age_rank) {
    for (; age_rank + 1 < frames_submitted(pipe); age_rank++)
        *frame_at(pipe, age_rank) = *frame_at(pipe, age_rank + 1);
    if (pipe->controller_waits)
        kif_eventfd_signal(pipe->config.screen->controller_wake_fd);
}

static void finish_frame(pipeline *pipe) {
    frame_in_flight *frame = frame_at(pipe, frames_drawn(pipe));
    if (frame->part != FRAME_TARGETS)
        make_ready(pipe, frame);
    else
        leave_out(pipe, frames_drawn(pipe));
    pipe->counts.drawing--;
    pipe->counts.empty++;
    if (pipe->controller_awaits_drawing)
        kif_eventfd_signal(pipe->config.screen->controller_wake_fd);
    if (pipe->config.screen->state == SCREEN_DRAINING)
        pthread_cond_broadcast(&pipe->changed);
}

static void open_next_phase(pipeline *pipe) {
    pipe->task_count = 0;
    unlock(pipe);
    int task_count = render_next_phase(pipe->drawing);
    pthread_mutex_lock(&pipe->lock);

    if (task_count == 0) {
        finish_frame(pipe);
        return;
    }
    pipe->task_count = task_count;
    atomic_store_explicit(&pipe->next_task, 0, memory_order_relaxed);
    if (task_count > 1) {
        unlock(pipe);
        pool_wake_renderers(pipe->config.pool);
        pthread_mutex_lock(&pipe->lock);
    }
}

static int take_surface(pipeline *pipe, int output) {
    /* The leader has one more surface than frames in flight, so the next in turn is always free. */
    if (output == pipe->outputs.leader)
        return (1 + (pipe->last_drawn[output] == NO_SURFACE
                         ? pipe->outputs.items[output].surface_on_screen
                         : pipe->last_drawn[output])) %
               pipeline_surface_count(&pipe->outputs, output);
    unsigned in_flight = 0;
    for (int rank = pipe->counts.showing; rank < frames_drawn(pipe); rank++)
        in_flight |= 1u << frame_at(pipe, rank)->surfaces[output];
    return follower_take_surface(&pipe->followers[output], in_flight);
}

static void start_frame(pipeline *pipe) {
    frame_in_flight *frame = frame_at(pipe, frames_drawn(pipe));
    pipe->counts.waiting--;
    pipe->counts.drawing++;
    frame->drawing_since = kif_now();

    /* The leader comes first, since damage is tracked for it. */
    render_target targets[KIF_MAX_OUTPUTS];
    int count = frame->part == FRAME_TARGETS ? 1 : pipe->outputs.count;
    for (int i = 0; i < count; i++) {
        int output = (pipe->outputs.leader + i) % pipe->outputs.count;
        frame->surfaces[output] = take_surface(pipe, output);
        targets[i] = pipe->outputs.items[output].target;
        targets[i].surface = pipe->outputs.items[output].surfaces[frame->surfaces[output]];
        targets[i].surface_index = frame->surfaces[output];
        targets[i].era = pipe->era;
        targets[i].targets_only = frame->part != FRAME_WHOLE;
    }
    int buffer = frame->buffer;
    unlock(pipe);
    render_start(pipe->drawing, buffer, targets, count);
    pthread_mutex_lock(&pipe->lock);
    open_next_phase(pipe);
}

static void work_on_phase(pipeline *pipe, int worker) {
    int task_count = pipe->task_count;
    pipe->threads_in_phase++;
    unlock(pipe);

    int task;
    while ((task = atomic_fetch_add_explicit(&pipe->next_task, 1, memory_order_relaxed)) <
           task_count)
        render_run_task(pipe->drawing, task, worker);

    pthread_mutex_lock(&pipe->lock);
    if (--pipe->threads_in_phase == 0)
        open_next_phase(pipe);
}

void pipeline_draw(void *context, int worker) {
    pipeline *pipe = context;
    pthread_mutex_lock(&pipe->lock);
    for (;;) {
        if (atomic_load_explicit(&pipe->next_task, memory_order_relaxed) < pipe->task_count)
            work_on_phase(pipe, worker);
        else if (pipe->counts.waiting > 0 && pipe->counts.drawing == 0)
            start_frame(pipe);
        else
            break;
    }
    unlock(pipe);
}

/* ---- Showing and draining: the console thread ---- */

int pipeline_surface_count(const pipeline_outputs *outputs, int output) {
    _Static_assert(BUFFER_COUNT + FOLLOWER_SPARE_SURFACES <= KIF_MAX_SURFACES, "all must fit");
    _Static_assert((int)KIF_MAX_SURFACES <= (int)RENDER_SURFACES, "and be known to the renderer");
    return outputs->frames_in_flight + (output == outputs->leader ? 1 : FOLLOWER_SPARE_SURFACES);
}

void pipeline_connect(pipeline *pipe, const pipeline_outputs *outputs) {
    pthread_mutex_lock(&pipe->lock);
    assert(pipe->counts.empty == BUFFER_COUNT && frames_submitted(pipe) == 0);
    pipe->outputs = *outputs;
    pipe->era++;
    for (int i = 0; i < outputs->count; i++) {
        pipe->followers[i] = follower_start(pipeline_surface_count(outputs, i));
        pipe->last_drawn[i] = NO_SURFACE;
    }
    pipe->last_shown_at = 0;
    cadence_set_rate(&pipe->beat, outputs->refresh_hz);
    pacer_connect(&pipe->pace, outputs->leader_hz);
    unlock(pipe);
}

/* Followers get a frame no sooner than the leader, so that a spanned picture stays in step. */
static bool take_for_leader(pipeline *pipe, drawn_frame *drawn) {
    if (pipe->counts.ready == 0 || pipe->counts.showing > 0)
        return false;
    const frame_in_flight *frame = frame_at(pipe, 0);
    *drawn = frame->drawn;
    pipe->outcome.committed_at = kif_now();
    pipe->shown_follows_rest |= frame->follows_rest;
    pipe->counts.ready--;
    pipe->counts.showing++;
    for (int i = 0; i < pipe->outputs.count; i++)
        if (i != pipe->outputs.leader)
            pipe->followers[i].offered = (follower_frame){frame->surfaces[i], frame->input_read_at};
    return true;
}

static bool take_for_follower(follower *output, drawn_frame *drawn) {
    drawn->surface = follower_begin_flip(output);
    drawn->damage_count = drawn->surface == output->on_screen ? 0 : -1; /* it may skip frames */
    return drawn->surface != NO_SURFACE;
}

bool pipeline_take_drawn_frame(pipeline *pipe, int output, drawn_frame *frame) {
    pthread_mutex_lock(&pipe->lock);
    bool has_frame = output == pipe->outputs.leader
                         ? take_for_leader(pipe, frame)
                         : take_for_follower(&pipe->followers[output], frame);
    unlock(pipe);
    return has_frame;
}

static void time_frame(pipeline *pipe, int64_t input_read_at, int64_t now) {
    bool is_in_step = pipe->last_shown_at && !pipe->shown_follows_rest;
    cadence_note_frame(&pipe->beat, now, is_in_step ? now - pipe->last_shown_at : 0);
    pipe->shown_follows_rest = false;
    histogram *durations = pipe->timings.durations;
    histogram_add(&durations[DURATION_LATENCY], now - input_read_at);
    if (pipe->last_shown_at)
        histogram_add(&durations[DURATION_FRAME], now - pipe->last_shown_at);
    pipe->last_shown_at = now;
}

void pipeline_frame_shown(pipeline *pipe, int output, bool is_at_vblank) {
    int64_t now = kif_now(), input_read_at;
    pthread_mutex_lock(&pipe->lock);
    if (output == pipe->outputs.leader) {
        input_read_at = frame_at(pipe, 0)->input_read_at;
        pipe->oldest = (pipe->oldest + 1) % BUFFER_COUNT;
        pipe->counts.showing--;
        pipe->outcome.shown_at = now;
        pipe->outcome.is_at_vblank = is_at_vblank;
        if (pipe->config.starts_late)
            pacer_note_outcome(&pipe->pace, &pipe->outcome);
    } else {
        input_read_at = pipe->followers[output].flipping.input_read_at;
        follower_end_flip(&pipe->followers[output]);
    }
    if (output == 0)
        time_frame(pipe, input_read_at, now);
    bool is_awaited = pipe->controller_waits;
    unlock(pipe);
    if (is_awaited)
        kif_eventfd_signal(pipe->config.screen->controller_wake_fd);
}

/* False if the frame had to be cancelled. */
static bool take_back_recording(pipeline *pipe, int64_t deadline) {
    const atomic_bool *controller_is_gone = &pipe->config.screen->controller_is_gone;
    while (pipe->counts.recording > 0 && !*controller_is_gone &&
           kif_cond_wait_until(&pipe->changed, &pipe->lock, deadline)) {
    }
    if (pipe->counts.recording == 0)
        return true;
    pipe->counts.recording--;
    pipe->counts.empty++;
    pipe->timings.frames_cancelled += !*controller_is_gone;
    return false;
}

bool pipeline_drain(pipeline *pipe, int worker, int64_t deadline) {
    assert(pipe->config.screen->state == SCREEN_DRAINING);
    pthread_mutex_lock(&pipe->lock);
    bool was_in_time = take_back_recording(pipe, deadline);
    unlock(pipe);

    /* A thread that is still drawing after this runs only our code, and takes what is left. */
    pipeline_draw(pipe, worker);

    pthread_mutex_lock(&pipe->lock);
    while (pipe->counts.empty < BUFFER_COUNT)
        pthread_cond_wait(&pipe->changed, &pipe->lock);
    unlock(pipe);
    return was_in_time;
}

int pipeline_disconnect(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipe->counts.ready = pipe->counts.showing = 0;
    for (int i = 0; i < pipe->outputs.count; i++)
        pipe->followers[i] = follower_start(0);
    int surface = pipe->last_drawn[0];
    unlock(pipe);
    return surface;
}

/* ---- Any thread ---- */

pipeline *pipeline_create(const pipeline_config *config, sc_error *error) {
    pipeline *pipe = calloc(1, sizeof *pipe);
    if (!pipe) {
        fail_no_memory(error);
        return NULL;
    }
    pipe->config = *config;
    pipe->drawing = render_drawing(config->render);
    pipe->counts.empty = BUFFER_COUNT;
    pthread_mutex_init(&pipe->lock, NULL);
    kif_cond_init(&pipe->changed);
    pool_set_drawing(config->pool, pipeline_draw, pipe);
    return pipe;
}

void pipeline_destroy(pipeline *pipe) {
    if (!pipe)
        return;
    pthread_cond_destroy(&pipe->changed);
    pthread_mutex_destroy(&pipe->lock);
    free(pipe);
}

pipeline_counts pipeline_get_counts(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    pipeline_counts counts = pipe->counts;
    unlock(pipe);
    return counts;
}

void pipeline_get_timings(pipeline *pipe, pipeline_timings *timings) {
    pthread_mutex_lock(&pipe->lock);
    *timings = pipe->timings;
    unlock(pipe);
}

cadence pipeline_get_cadence(pipeline *pipe) {
    pthread_mutex_lock(&pipe->lock);
    cadence beat = pipe->beat;
    unlock(pipe);
    return beat;
}

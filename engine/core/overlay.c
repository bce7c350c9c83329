#include "engine/core/overlay.h"

#include <stdlib.h>

#include <scanout/text.h>

#include "engine/base/util.h"
#include "engine/core/controller.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

/* The figures are means over this long, so that they can be read. */
#define REFRESH_PERIOD (250 * KIF_MILLISECOND)

enum { MAX_THREADS = 24, HEADING_LINES = 4 };

typedef struct thread_time {
    char name[16];
    int64_t own_work, jobs; /* nanoseconds since the start */
} thread_time;

/* Running totals. What is shown is the difference of two. */
typedef struct sample {
    int64_t taken_at;
    duration_total durations[DURATION_KINDS];
    uint64_t limited_by[LIMIT_KINDS];
    thread_time threads[MAX_THREADS];
    int thread_count;
} sample;

struct overlay {
    sample older, newer;
};

overlay *overlay_create(sc_error *error) {
    overlay *panel = calloc(1, sizeof *panel);
    if (panel)
        panel->older.taken_at = kif_now();
    else
        fail_no_memory(error);
    return panel;
}

void overlay_destroy(overlay *panel) {
    free(panel);
}

static void sample_threads(sample *now, sc_engine *engine) {
    const struct controller *control = engine->controller;
    now->threads[0] = (thread_time){"game", kif_thread_time(pthread_self()), 0};
    now->threads[1] = (thread_time){"console", console_busy_time(control->console), 0};
    now->threads[2] = (thread_time){"mixer", sound_busy_time(engine->sound), 0};
    now->thread_count = 3;

    pool_thread_load loads[MAX_THREADS];
    int count = pool_thread_loads(engine->pool, loads, MAX_THREADS - now->thread_count);
    for (int i = 0; i < count; i++) {
        thread_time *thread = &now->threads[now->thread_count++];
        *thread = (thread_time){.own_work = loads[i].drawing_ns, .jobs = loads[i].job_ns};
        snprintf(thread->name, sizeof thread->name, "%s", loads[i].name + sizeof "sc-" - 1);
    }
}

static void take_sample(sample *now, sc_engine *engine) {
    pipeline_timings timings;
    pipeline_get_timings(engine->controller->pipe, &timings);
    now->taken_at = kif_now();
    for (int kind = 0; kind < DURATION_KINDS; kind++)
        now->durations[kind] = timings.durations[kind].total;
    for (int kind = 0; kind < LIMIT_KINDS; kind++)
        now->limited_by[kind] = timings.limited_by[kind];
    sample_threads(now, engine);
}

static double mean_milliseconds(const overlay *panel, pipeline_duration kind) {
    duration_total older = panel->older.durations[kind], newer = panel->newer.durations[kind];
    if (newer.count == older.count)
        return 0;
    return (double)(newer.sum - older.sum) / (double)(newer.count - older.count) / KIF_MILLISECOND;
}

static const char *who_waited(const overlay *panel) {
    static const char *const verdicts[LIMIT_KINDS] = {
        [LIMIT_GAME] = "renderers wait for game",
        [LIMIT_RENDERERS] = "game waits for renderers",
        [LIMIT_DISPLAY] = "both wait for display",
    };
    uint64_t most = 0;
    const char *verdict = "";
    for (int kind = 0; kind < LIMIT_KINDS; kind++) {
        uint64_t frames = panel->newer.limited_by[kind] - panel->older.limited_by[kind];
        if (frames > most) {
            most = frames;
            verdict = verdicts[kind];
        }
    }
    return verdict;
}

static void fill_bar(sc_channel *view, sc_rect bar, float share, sc_color color) {
    bar.width *= share;
    if (bar.width > 0)
        sc_rectangle(view, bar, color);
}

static void draw_load(sc_channel *view, const overlay *panel, int index, sc_rect bar) {
    const thread_time *older = &panel->older.threads[index], *newer = &panel->newer.threads[index];
    float span = (float)(panel->newer.taken_at - panel->older.taken_at);
    float own = clamp_float((float)(newer->own_work - older->own_work) / span, 0, 1);
    float jobs = clamp_float((float)(newer->jobs - older->jobs) / span, 0, 1 - own);

    fill_bar(view, bar, 1, SC_RGB(48, 56, 68));
    fill_bar(view, bar, own + jobs, SC_RGB(240, 180, 70));
    fill_bar(view, bar, own, SC_RGB(90, 210, 120));
}

static void draw_panel(sc_channel *view, const overlay *panel) {
    float line = (float)clamp_int((int)sc_view_size(view).y / 45, 12, 48);
    float margin = line / 2, width = 13 * line;
    sc_text_style style = {.size = line};
    float height = (float)(HEADING_LINES + panel->newer.thread_count) * line;
    sc_rectangle(view, (sc_rect){0, 0, width + 2 * margin, height + 2 * margin},
                 SC_RGBA(8, 10, 16, 216));

    double frame = mean_milliseconds(panel, DURATION_FRAME);
    sc_draw_text(view, &style, margin, margin,
                 "frame %.1f ms, %.0f a second\ngame %.1f ms, draw %.1f ms\nlatency %.1f ms\n%s",
                 frame, frame > 0 ? 1000 / frame : 0, mean_milliseconds(panel, DURATION_RECORD),
                 mean_milliseconds(panel, DURATION_DRAW),
                 mean_milliseconds(panel, DURATION_LATENCY), who_waited(panel));

    for (int i = 0; i < panel->newer.thread_count; i++) {
        float y = margin + (float)(HEADING_LINES + i) * line, label = 5 * line;
        sc_draw_text(view, &style, margin, y, "%s", panel->newer.threads[i].name);
        draw_load(view, panel, i, (sc_rect){margin + label, y + line / 4, width - label, line / 2});
    }
}

void overlay_draw(overlay *panel, sc_engine *engine) {
    /* Until the first period is over, each frame shows all that there is so far. */
    bool is_warming_up = panel->newer.taken_at - panel->older.taken_at < REFRESH_PERIOD;
    if (is_warming_up || kif_now() - panel->newer.taken_at >= REFRESH_PERIOD) {
        if (!is_warming_up)
            panel->older = panel->newer;
        take_sample(&panel->newer, engine);
    }
    sc_channel *view = render_open_overlay(engine->render);
    if (!view)
        return;
    draw_panel(view, panel);
    sc_close_channel(view);
}

#include "tests/unit/render/offscreen.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/base/util.h"

offscreen *offscreen_create_with(int width, int height, kif_simd simd, size_t channel_bytes) {
    offscreen *screen = malloc(sizeof *screen);
    uint32_t *pixels = calloc((size_t)width * height, sizeof *pixels);
    if (!screen || !pixels)
        abort();
    render_config config = {NULL,          &screen->engine.objects, simd, OFFSCREEN_CHANNELS,
                            channel_bytes, OFFSCREEN_WORKERS};
    renderer *render = render_create(&config, NULL);
    if (!render)
        abort();
    *screen = (offscreen){
        .engine = {.render = render}, .width = width, .height = height, .pixels = pixels};
    screen->target.surface =
        (kif_surface){pixels, width, height, width * sizeof *pixels, KIF_XRGB8888};
    screen->target.placement = (placement){width, height, width, height, 0, {0, 0, width, height}};
    return screen;
}

offscreen *offscreen_create(int width, int height) {
    return offscreen_create_with(width, height, kif_simd_best(), 4 << 20);
}

void offscreen_destroy(offscreen *screen) {
    objects_free(&screen->engine.objects);
    render_destroy(screen->engine.render);
    free(screen->pixels);
    free(screen);
}

sc_channel *offscreen_begin(offscreen *screen) {
    screen->frame++;
    render_begin_recording(screen->engine.render, screen->frame % BUFFER_COUNT, screen->frame,
                           screen->retired, screen->width, screen->height);
    return sc_open_channel(&screen->engine, 0);
}

typedef struct phase {
    renderer *render;
    int tasks;
    atomic_int next_task, next_worker;
} phase;

static void *work(void *argument) {
    phase *shared = argument;
    int worker = shared->next_worker++;
    for (int task; (task = shared->next_task++) < shared->tasks;)
        render_run_task(render_drawing(shared->render), task, worker);
    return NULL;
}

static void run_phase(const offscreen *screen, int tasks) {
    phase shared = {.render = screen->engine.render, .tasks = tasks};
    pthread_t threads[OFFSCREEN_WORKERS];
    int count = screen->threads;
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, work, &shared) != 0)
            abort();
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (int task = tasks - 1; count == 0 && task >= 0; task--)
        render_run_task(render_drawing(shared.render), task, task % 2);
}

void offscreen_draw(offscreen *screen, uint64_t frame) {
    render_start(render_drawing(screen->engine.render), frame % BUFFER_COUNT, &screen->target, 1);
    for (int tasks; (tasks = render_next_phase(render_drawing(screen->engine.render))) > 0;)
        run_phase(screen, tasks);
}

void offscreen_show(offscreen *screen) {
    render_end_recording(screen->engine.render);
    offscreen_draw(screen, screen->frame);
    screen->retired = screen->frame;
}

int offscreen_count(const offscreen *screen, uint32_t color) {
    int count = 0;
    for (int i = 0; i < screen->width * screen->height; i++)
        count += screen->pixels[i] == color;
    return count;
}

uint64_t offscreen_hash(const offscreen *screen) {
    const kif_surface *surface = &screen->target.surface;
    return sc_hash(surface->pixels, surface->pitch * surface->height, 0);
}

render_counts offscreen_counts(const offscreen *screen) {
    return render_get_counts(screen->engine.render);
}

sc_texture offscreen_texture(offscreen *screen, int width, int height, const sc_color *pixels) {
    sc_texture_desc desc = {.width = width, .height = height, .pixels = pixels};
    return sc_create_texture(&screen->engine, &desc, NULL);
}

int color_distance(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = max_int(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return largest;
}

#include "tests/unit/render/easel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/base/util.h"

easel *easel_create_with(int width, int height, kif_simd simd, size_t channel_bytes) {
    easel *stand = malloc(sizeof *stand);
    uint32_t *pixels = calloc((size_t)width * height, sizeof *pixels);
    render_config config = {NULL, simd, EASEL_CHANNELS, channel_bytes, EASEL_WORKERS};
    renderer *render = render_create(&config, NULL);
    if (!stand || !pixels || !render)
        abort();
    *stand =
        (easel){.engine = {.render = render}, .width = width, .height = height, .pixels = pixels};
    stand->target.surface =
        (kif_surface){pixels, width, height, width * sizeof *pixels, KIF_XRGB8888};
    stand->target.placement = (placement){width, height, width, height, 0, {0, 0, width, height}};
    return stand;
}

easel *easel_create(int width, int height) {
    return easel_create_with(width, height, kif_simd_best(), 4 << 20);
}

void easel_destroy(easel *stand) {
    render_destroy(stand->engine.render);
    free(stand->pixels);
    free(stand);
}

sc_channel *easel_begin(easel *stand) {
    stand->frame++;
    render_begin_recording(stand->engine.render, stand->frame % BUFFER_COUNT, stand->frame,
                           stand->retired, stand->width, stand->height);
    return sc_open_channel(&stand->engine, 0);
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
        render_run_task(shared->render, task, worker);
    return NULL;
}

static void run_phase(const easel *stand, int tasks) {
    phase shared = {.render = stand->engine.render, .tasks = tasks};
    pthread_t threads[EASEL_WORKERS];
    int count = stand->threads;
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, work, &shared) != 0)
            abort();
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    for (int task = tasks - 1; count == 0 && task >= 0; task--)
        render_run_task(shared.render, task, task % 2);
}

void easel_draw(easel *stand, uint64_t frame) {
    render_start(stand->engine.render, frame % BUFFER_COUNT, &stand->target);
    for (int tasks; (tasks = render_next_phase(stand->engine.render)) > 0;)
        run_phase(stand, tasks);
}

void easel_show(easel *stand) {
    render_end_recording(stand->engine.render);
    easel_draw(stand, stand->frame);
    stand->retired = stand->frame;
}

int easel_count(const easel *stand, uint32_t color) {
    int count = 0;
    for (int i = 0; i < stand->width * stand->height; i++)
        count += stand->pixels[i] == color;
    return count;
}

uint64_t easel_hash(const easel *stand) {
    const kif_surface *surface = &stand->target.surface;
    return sc_hash(surface->pixels, surface->pitch * surface->height, 0);
}

render_counts easel_counts(const easel *stand) {
    return render_get_counts(stand->engine.render);
}

sc_texture easel_texture(easel *stand, int width, int height, const sc_color *pixels) {
    sc_texture_desc desc = {.width = width, .height = height, .pixels = pixels};
    return sc_create_texture(&stand->engine, &desc, NULL);
}

int color_distance(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = max_int(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return largest;
}

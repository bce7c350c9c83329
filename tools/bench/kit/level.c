/* Times rays and capsule sweeps over the same hills, made of 20,000 triangles and of 200,000. */
#include <scanout/scanout.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/bench/timing.h"

enum { QUERIES = 500, TURNS = 6 };
#define SIDE 200.f

typedef struct trial {
    sc_level *level;
    bool sweeps;
} trial;

static sc_vec3 on_hills(float x, float z) {
    return sc_v3(x, 4 * sc_sin(x * 0.11f) * sc_cos(z * 0.07f) + sc_sin(x * 0.3f + z * 0.4f), z);
}

static sc_level *make_hills(sc_engine *engine, int cells) {
    sc_vec3 *corners = calloc((size_t)cells * cells * 6, sizeof *corners), *next = corners;
    float step = SIDE / (float)cells;
    for (int row = 0; corners && row < cells; row++)
        for (int column = 0; column < cells; column++)
            for (const char *corner = "012213"; *corner; corner++)
                *next++ = on_hills((float)(column + (*corner & 1)) * step,
                                   (float)(row + (*corner >> 1 & 1)) * step);
    sc_level *level =
        sc_create_level(engine, &(sc_level_desc){.corners = corners, 2 * cells * cells}, NULL);
    free(corners);
    return level;
}

static bool ask(void *context) {
    const trial *run = context;
    int hits = 0;
    for (int i = 0; i < QUERIES; i++) {
        float angle = (float)i * 2.4f;
        sc_vec3 from = sc_vec3_add(on_hills(40 + fmodf(angle * 7, 120), 40 + fmodf(angle * 3, 120)),
                                   sc_v3(0, 2, 0));
        sc_vec3 way = {20 * sc_cos(angle), -9, 20 * sc_sin(angle)};
        hits += run->sweeps
                    ? sc_sweep_capsule(run->level, from, sc_vec3_add(from, sc_v3(0, 1.2f, 0)), 0.3f,
                                       way, NULL)
                    : sc_cast_level_ray(run->level, (sc_ray3){from, way}, SC_AUTO, NULL);
    }
    return hits > QUERIES / 2;
}

int main(int argc, char **argv) {
    int status;
    sc_engine *engine = sc_open(&(sc_game){.name = "level"}, argc, argv, &status);
    if (!engine)
        return status;
    sc_level *levels[2] = {make_hills(engine, 100), make_hills(engine, 316)};
    double best[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int turn = 0; turn < 4 * TURNS; turn++) {
        timing taken = bench_time(ask, &(trial){levels[turn % 2], turn / 2 % 2}, 0.04);
        best[turn % 4] = fmin(best[turn % 4], taken.best_ms * 1000 / QUERIES);
    }
    printf("{\"ray_few\": %.4f, \"ray_many\": %.4f, \"sweep_few\": %.4f, \"sweep_many\": %.4f}\n",
           best[0], best[1], best[2], best[3]);
    return sc_close(engine);
}

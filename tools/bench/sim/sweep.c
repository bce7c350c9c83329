/* The cost of a tick of collision, for crowds of the forms that defeat a plain sweep. In each,
 * the contacts are few, so only the broad phase is measured. */
#include <stdio.h>

#include <scanout/collision.h>

#include "engine/base/json.h"
#include "engine/base/util.h"
#include "tools/bench/timing.h"

enum { BODIES = 10000, RADIUS = 500, STEP = 1200, JITTER = 256, CUBE_SIDE = 22, WALL_SIDE = 100 };

static sc_point scattered(int i) {
    return (sc_point){i * 7919 % 211, i * 6271 % 199, i * 4721 % 193};
}

static sc_point cube_with_a_stray(int i) {
    return (sc_point){i ? i % CUBE_SIDE : 100000, i / CUBE_SIDE % CUBE_SIDE,
                      i / CUBE_SIDE / CUBE_SIDE};
}

static sc_point wall(int i) {
    return (sc_point){0, i % WALL_SIDE, i / WALL_SIDE};
}

static sc_point three_lines(int i) {
    return (sc_point){i % 3 == 0 ? i / 3 : 0, i % 3 == 1 ? i / 3 : 0, i % 3 == 2 ? i / 3 : 0};
}

static sc_point heap_with_a_stray(int i) {
    return (sc_point){i ? 0 : CUBE_SIDE, 0, 0};
}

static const struct {
    const char *name;
    sc_point (*place_of)(int body);
    uint16_t shots; /* a group that ignores itself, for all bodies but the first */
} FORMS[] = {{"scattered", scattered, 0},
             {"bunched", cube_with_a_stray, 0},
             {"wall", wall, 0},
             {"lines", three_lines, 0},
             {"shots", heap_with_a_stray, 1}};

static sc_collider *collider;
static sc_body bodies[BODIES];
static sc_point homes[BODIES];
static uint32_t noise;

static int32_t near(int32_t home) {
    noise = noise * 1664525 + 1013904223;
    return home * STEP + (int32_t)(noise >> 16) % JITTER;
}

static bool run_tick(void *unused) {
    (void)unused;
    for (int i = 0; i < BODIES; i++) {
        bodies[i].radius = RADIUS;
        bodies[i].center.x = near(homes[i].x);
        bodies[i].center.y = near(homes[i].y);
        bodies[i].center.z = near(homes[i].z);
    }
    return sc_collide(collider, bodies, BODIES, NULL);
}

int main(void) {
    collider = sc_create_collider(NULL, 3, NULL);
    json_writer json = {.file = stdout};
    json_begin_object(&json, NULL);
    for (size_t form = 0; form < COUNT_OF(FORMS); form++) {
        for (int i = 0; i < BODIES; i++) {
            homes[i] = FORMS[form].place_of(i);
            bodies[i].groups = bodies[i].ignores = i ? FORMS[form].shots : 0;
        }
        json_number(&json, FORMS[form].name, bench_time(run_tick, NULL, 0.1).best_ms);
    }
    json_end_object(&json);
    sc_destroy_collider(collider);
}

/* What the seeded frames that roll their numbers in turn share. */
#include <math.h>

#include "engine/base/util.h"
#include "tests/unit/render/busy_scene.h"

uint32_t busy_bits(uint64_t *state) {
    return (uint32_t)(*state = sc_hash(NULL, 0, *state));
}

float busy_number(uint64_t *state, bool is_wild, float low, float high) {
    static const float wild[] = {NAN, INFINITY, 0, 3e38f, -1e12f, 4e8f, -2e8f, 1e6f, 1e-20f, -1};
    uint32_t bits = busy_bits(state);
    if (is_wild && bits % 48 == 0)
        return wild[bits / 48 % COUNT_OF(wild)];
    return sc_lerp(low, high, (float)(bits >> 16) / 65536);
}

uint64_t busy_finish(offscreen *screen, render_counts *counts) {
    offscreen_show(screen);
    uint64_t hash = offscreen_hash(screen);
    *counts = offscreen_counts(screen);
    offscreen_destroy(screen);
    return hash;
}

/* Prints the hashes of seeded scenes, for comparing one CPU with another. It fails if an
 * instruction set differs from plain C, or if there is none to compare. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/unit/render/busy_scene.h"

/* Each takes the seeds from the one before it up to `end`. */
static const struct {
    uint64_t (*hash_of)(busy_scene, render_counts *);
    uint64_t end;
} kinds[] = {
    {busy_scene_hash, 48}, {busy_shapes_hash, 66}, {busy_lights_hash, 84}, {busy_poses_hash, 90}};

enum { SEEDS = 90 };

int main(void) {
    kif_simd best = kif_simd_best();
    int failures = 0, kind = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        render_counts counts;
        bool is_wild = seed % 3 == 2;
        kind += seed == kinds[kind].end;
        uint64_t plain =
            kinds[kind].hash_of((busy_scene){seed, is_wild, KIF_SIMD_NONE, 0}, &counts);
        uint64_t fast = kinds[kind].hash_of((busy_scene){seed, is_wild, best, 0}, &counts);
        printf("%2" PRIu64 " %016" PRIx64 " %016" PRIx64 " %" PRIu64 "\n", seed, plain, fast,
               counts.orders_invalid);
        failures += plain != fast;
    }
    fprintf(stderr, "%s: %d of %d scenes differ from plain C\n", kif_simd_name(best), failures,
            SEEDS);
    return failures > 0 || best == KIF_SIMD_NONE;
}

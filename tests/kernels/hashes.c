/* Prints the hashes of seeded scenes, for comparing one CPU with another. It fails if an
 * instruction set differs from plain C, or if there is none to compare. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/unit/render/busy_scene.h"

enum { MIXED_SEEDS = 48, SHAPE_SEEDS = 18, SEEDS = MIXED_SEEDS + SHAPE_SEEDS + 18 };

int main(void) {
    kif_simd best = kif_simd_best();
    int failures = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        render_counts counts;
        bool is_wild = seed % 3 == 2;
        uint64_t (*hash_of)(busy_scene, render_counts *) = seed < MIXED_SEEDS ? busy_scene_hash
                                                           : seed < MIXED_SEEDS + SHAPE_SEEDS
                                                               ? busy_shapes_hash
                                                               : busy_lights_hash;
        uint64_t plain = hash_of((busy_scene){seed, is_wild, KIF_SIMD_NONE, 0}, &counts);
        uint64_t fast = hash_of((busy_scene){seed, is_wild, best, 0}, &counts);
        printf("%2" PRIu64 " %016" PRIx64 " %016" PRIx64 " %" PRIu64 "\n", seed, plain, fast,
               counts.orders_invalid);
        failures += plain != fast;
    }
    fprintf(stderr, "%s: %d of %d scenes differ from plain C\n", kif_simd_name(best), failures,
            SEEDS);
    return failures > 0 || best == KIF_SIMD_NONE;
}

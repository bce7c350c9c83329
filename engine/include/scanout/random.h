/* Seeded random numbers, which are the same on every machine and in every release. They are for
 * games, not for secrets. Any thread may call these, each with a generator of its own.
 *
 *     sc_random dice = sc_seeded_random(seed);
 *     int damage = sc_random_int(&dice, 1, 6);
 *
 * Take one number in each statement: compilers differ in which argument they work out first. */
#ifndef SCANOUT_RANDOM_H
#define SCANOUT_RANDOM_H

#include <scanout/base.h>

/* Plain data: keep it in a match's state or a saved game, and copy it to go back. Any value will
 * do, zero too. It repeats after 2^32 numbers. */
typedef struct sc_random {
    uint32_t state;
} sc_random;

/* Seeds that are close, such as 1 and 2, give unrelated numbers. */
SC_API sc_random sc_seeded_random(uint64_t seed);

/* From `low` to `high`, both included. It uses no floating point. */
SC_API int32_t sc_random_int(sc_random *random, int32_t low, int32_t high);

/* From `low` up to `high`, which is left out. */
SC_API float sc_random_float(sc_random *random, float low, float high);

/* Well-mixed bits from two numbers, with no state: the dice of a tile, a star or a tick. */
SC_INLINE uint32_t sc_scramble(uint32_t a, uint32_t b) {
    uint32_t bits = a * 0x9e3779b1u + b * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return bits ^ bits >> 16;
}

#endif

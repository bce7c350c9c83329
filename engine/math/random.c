/* A generator that scrambles a counter. Stored games depend on its every bit. */
#include <math.h>

#include <scanout/math.h>
#include <scanout/random.h>

static uint32_t next_bits(sc_random *random) {
    return random ? sc_scramble(++random->state, 1) : 0;
}

sc_random sc_seeded_random(uint64_t seed) {
    return (sc_random){sc_scramble((uint32_t)seed, (uint32_t)(seed >> 32))};
}

int32_t sc_random_int(sc_random *random, int32_t low, int32_t high) {
    uint64_t choices = high < low ? 1 : (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(next_bits(random) * choices >> 32));
}

float sc_random_float(sc_random *random, float low, float high) {
    float value = sc_lerp(low, high, (float)(next_bits(random) >> 8) / (1 << 24));
    return value == high ? nextafterf(high, low) : value; /* the sum may round up */
}

/* sc_hash. Replays store its results, so it can never change. */
#include <scanout/engine.h>

#include <endian.h>
#include <string.h>

enum { LANES = 4, WORD = sizeof(uint64_t), BLOCK = LANES * WORD };

/* Reversible in both arguments, so that changing one word always changes the hash. */
static uint64_t absorb(uint64_t state, uint64_t word) {
    state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return state ^ state >> 29;
}

/* Four lanes keep the multiplier busy. */
static inline void absorb_block(uint64_t lanes[LANES], const unsigned char *block) {
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t word;
        memcpy(&word, block + lane * WORD, WORD);
        lanes[lane] = absorb(lanes[lane], le64toh(word));
    }
}

uint64_t sc_hash(const void *bytes, size_t size, uint64_t seed) {
    if (!bytes)
        size = 0;
    uint64_t lanes[LANES] = {1, 2, 3, 4};
    const unsigned char *next = bytes;
    size_t left = size;
    for (; left >= BLOCK; left -= BLOCK, next += BLOCK)
        absorb_block(lanes, next);
    if (left > 0) {
        unsigned char last[BLOCK] = {0};
        memcpy(last, next, left);
        absorb_block(lanes, last);
    }

    uint64_t hash = absorb(absorb(seed, 1), size);
    for (int lane = 0; lane < LANES; lane++)
        hash = absorb(absorb(hash, lanes[lane]), 0);
    return hash;
}

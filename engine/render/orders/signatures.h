/* What a picture holds, told without drawing it. An order's identity is a hash of all that decides
 * its pixels, and a cell's signature a hash of the identities of the orders over it, in turn. Cells
 * with equal signatures have equal pixels. */
#ifndef ENGINE_RENDER_ORDERS_SIGNATURES_H
#define ENGINE_RENDER_ORDERS_SIGNATURES_H

#include "engine/render/orders/orders.h"

/* A cell's sides are powers of two, and no longer than a tile's. */
typedef struct grid_step {
    int width_bits, height_bits;
} grid_step;

typedef struct signature_grid {
    uint64_t *cells;
    size_t capacity;
    grid_step size;
    int columns, rows; /* 0 if nothing is known */
} signature_grid;

/* Every cell starts as `seed`. Short of memory, it has none. */
void signatures_start(signature_grid *grid, grid_step size, int width, int height, uint64_t seed);
void signatures_copy(signature_grid *to, const signature_grid *from);

/* `first` leads on by `next_in_pass`. Segments of other passes than `pass` are left out. */
void signatures_add(signature_grid *whole, const segment *first, uint32_t pass);

static inline uint64_t *signature_row(const signature_grid *grid, int row) {
    return grid->cells + (ptrdiff_t)row * grid->columns;
}

static inline bool signatures_are_comparable(const signature_grid *a, const signature_grid *b) {
    return a->columns > 0 && a->columns == b->columns && a->rows == b->rows &&
           a->size.width_bits == b->size.width_bits;
}

/* Signatures never leave the process, so they need not be the same on every machine. */
static inline uint64_t signature_mix(uint64_t so_far, uint64_t one, uint64_t other) {
    one ^= UINT64_C(0xa0761d6478bd642f);
    other ^= so_far ^ UINT64_C(0xe7037ed1a0b428db);
#ifdef __SIZEOF_INT128__
    unsigned __int128 product = (unsigned __int128)one * other;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    for (int round = 0; round < 2; round++) {
        one = (one ^ one >> 32) * UINT64_C(0x9e3779b97f4a7c15) + other;
        other = (other ^ other >> 32) * UINT64_C(0xd6e8feb86659fd93) + one;
    }
    return other ^ other >> 29;
#endif
}

#endif

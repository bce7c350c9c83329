#include "engine/render/record/buffer.h"

#include "kernel_if/base/memory.h"

/* Kernels read up to a vector past the last order. */
enum { FIRST_BYTES = 64 << 10, MOST_BYTES = 2 << 20, OVERHEAD = sizeof(order_block) + 64 };

order_block *buffer_next_block(order_block **first, order_block *last) {
    order_block **link = last ? &last->next : first;
    if (*link)
        return *link;
    size_t bytes = last ? 2 * (last->room + OVERHEAD) : FIRST_BYTES;
    bytes = bytes < MOST_BYTES ? bytes : MOST_BYTES;
    *link = kif_reserve_memory(bytes);
    if (*link)
        (*link)->room = bytes - OVERHEAD;
    return *link;
}

void buffer_free(order_block *first) {
    for (order_block *next; first; first = next) {
        next = first->next;
        kif_release_memory(first, first->room + OVERHEAD);
    }
}

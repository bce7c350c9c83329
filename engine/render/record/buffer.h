/* The memory of an order buffer: a chain of blocks that grows with the largest frame, and is then
 * used again. Blocks never move, since orders point to one another. */
#ifndef ENGINE_RENDER_RECORD_BUFFER_H
#define ENGINE_RENDER_RECORD_BUFFER_H

#include <stddef.h>

typedef struct order_block {
    struct order_block *next;
    size_t room; /* any one order fits, with a segment before it */
    _Alignas(64) char orders[];
} order_block;

/* The block after `last`, or the first for NULL; made if need be. NULL if memory is short. */
order_block *buffer_next_block(order_block **first, order_block *last);
void buffer_free(order_block *first);

#endif

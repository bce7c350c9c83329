/* A lock-free queue of equal items, between one thread that writes and one that reads. */
#ifndef ENGINE_SOUND_RING_H
#define ENGINE_SOUND_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ring {
    uint8_t *items;
    size_t item_size;
    uint32_t capacity;               /* a power of two, so that the counts may wrap */
    _Atomic uint32_t written, taken; /* ever */
} ring;

/* Makes room for at least `count` items. False if memory is short. */
bool ring_init(ring *queue, uint32_t count, size_t item_size);
void ring_free(ring *queue);

/* Any thread. */
uint32_t ring_filled(const ring *queue);
uint32_t ring_room(const ring *queue);

/* The writer. There must be room. The reader sees all of the items or none. */
void ring_write(ring *queue, const void *items, uint32_t count);

/* The reader. The items must be there: it copies those after the first `skip`, or drops some. */
void ring_peek(const ring *queue, uint32_t skip, void *items, uint32_t count);
void ring_drop(ring *queue, uint32_t count);

/* The reader: takes up to `most` items, and returns how many. */
uint32_t ring_read(ring *queue, void *items, uint32_t most);

#endif

/* The lock-free queue. Each count has one writer, who stores it after touching the items. */
#include "engine/sound/ring.h"

#include <stdlib.h>
#include <string.h>

static uint32_t smaller(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

bool ring_init(ring *queue, uint32_t count, size_t item_size) {
    *queue = (ring){.item_size = item_size, .capacity = 1};
    while (queue->capacity < count)
        queue->capacity *= 2;
    queue->items = calloc(queue->capacity, item_size);
    return queue->items != NULL;
}

void ring_free(ring *queue) {
    free(queue->items);
    queue->items = NULL;
}

uint32_t ring_filled(const ring *queue) {
    /* In this order, a third thread can count too many, but never fewer than none. */
    uint32_t taken = atomic_load(&queue->taken);
    return smaller(atomic_load(&queue->written) - taken, queue->capacity);
}

uint32_t ring_room(const ring *queue) {
    return queue->capacity - ring_filled(queue);
}

void ring_write(ring *queue, const void *items, uint32_t count) {
    uint32_t written = atomic_load(&queue->written);
    uint32_t start = written & (queue->capacity - 1);
    size_t head = smaller(count, queue->capacity - start) * queue->item_size;
    memcpy(queue->items + start * queue->item_size, items, head);
    memcpy(queue->items, (const uint8_t *)items + head, count * queue->item_size - head);
    atomic_store(&queue->written, written + count);
}

void ring_peek(const ring *queue, uint32_t skip, void *items, uint32_t count) {
    uint32_t start = (atomic_load(&queue->taken) + skip) & (queue->capacity - 1);
    size_t head = smaller(count, queue->capacity - start) * queue->item_size;
    memcpy(items, queue->items + start * queue->item_size, head);
    memcpy((uint8_t *)items + head, queue->items, count * queue->item_size - head);
}

void ring_drop(ring *queue, uint32_t count) {
    atomic_fetch_add(&queue->taken, count);
}

uint32_t ring_read(ring *queue, void *items, uint32_t most) {
    uint32_t count = smaller(ring_filled(queue), most);
    ring_peek(queue, 0, items, count);
    ring_drop(queue, count);
    return count;
}

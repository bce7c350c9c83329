/* Memory that frames point into: it outlives the last frame that names it. The controller's. */
#ifndef ENGINE_RENDER_RESOURCES_RESOURCE_H
#define ENGINE_RENDER_RESOURCES_RESOURCE_H

#include <stdbool.h>
#include <stdint.h>

/* The start of one block from malloc. */
typedef struct resource {
    struct resource *next;
    uint64_t last_frame;
    /* No other contents at this address have had it. Set it to 0 on changing them, and the next use
     * gives a new one. */
    uint32_t version;
} resource;

typedef struct resource_clock {
    uint64_t frame;   /* the last one begun */
    uint64_t retired; /* none up to this will be drawn any more */
    resource *discarded;
    uint32_t last_version;
} resource_clock;

static inline void resource_use(resource_clock *clock, resource *used) {
    used->last_frame = clock->frame;
    while (used->version == 0)
        used->version = ++clock->last_version;
}

static inline bool resource_is_idle(const resource_clock *clock, const resource *candidate) {
    return candidate->last_frame <= clock->retired;
}

/* Frees it now, or when its last frame is retired. */
void resource_discard(resource_clock *clock, resource *unwanted);
void resource_advance(resource_clock *clock, uint64_t frame, uint64_t retired);

#endif

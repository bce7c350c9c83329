/* Memory that frames point into: it outlives the last frame that names it. The controller's. */
#ifndef ENGINE_RENDER_RESOURCES_RESOURCE_H
#define ENGINE_RENDER_RESOURCES_RESOURCE_H

#include <stdbool.h>
#include <stdint.h>

/* The start of one block from malloc. */
typedef struct resource {
    struct resource *next;
    uint64_t last_frame;
} resource;

typedef struct resource_clock {
    uint64_t frame;   /* the last one begun */
    uint64_t retired; /* none up to this will be drawn any more */
    resource *discarded;
} resource_clock;

static inline void resource_use(const resource_clock *clock, resource *used) {
    used->last_frame = clock->frame;
}

static inline bool resource_is_idle(const resource_clock *clock, const resource *candidate) {
    return candidate->last_frame <= clock->retired;
}

/* Frees it now, or when its last frame is retired. */
void resource_discard(resource_clock *clock, resource *unwanted);
void resource_advance(resource_clock *clock, uint64_t frame, uint64_t retired);

#endif

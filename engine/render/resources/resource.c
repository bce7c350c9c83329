#include "engine/render/resources/resource.h"

#include <stdlib.h>

void resource_discard(resource_clock *clock, resource *unwanted) {
    if (resource_is_idle(clock, unwanted)) {
        free(unwanted);
        return;
    }
    unwanted->next = clock->discarded;
    clock->discarded = unwanted;
}

void resource_advance(resource_clock *clock, uint64_t frame, uint64_t retired) {
    resource *waiting = clock->discarded;
    *clock =
        (resource_clock){.frame = frame, .retired = retired, .last_version = clock->last_version};
    while (waiting) {
        resource *next = waiting->next;
        resource_discard(clock, waiting);
        waiting = next;
    }
}

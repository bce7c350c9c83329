#include "engine/pipeline/follower.h"

#include <assert.h>

follower follower_start(int surface_count) {
    return (follower){surface_count, surface_count - 1, .flipping = {NO_SURFACE, 0},
                      .offered = {NO_SURFACE, 0}};
}

int follower_take_surface(follower *output, unsigned in_flight) {
    for (int i = 0; i < output->surface_count; i++)
        if (!(in_flight >> i & 1) && i != output->on_screen && i != output->flipping.surface &&
            i != output->offered.surface)
            return i;
    int skipped = output->offered.surface;
    assert(skipped != NO_SURFACE);
    output->offered.surface = NO_SURFACE;
    return skipped;
}

int follower_begin_flip(follower *output) {
    if (output->flipping.surface != NO_SURFACE)
        return NO_SURFACE;
    output->flipping = output->offered;
    output->offered.surface = NO_SURFACE;
    return output->flipping.surface;
}

void follower_end_flip(follower *output) {
    output->on_screen = output->flipping.surface;
    output->flipping.surface = NO_SURFACE;
}

bool follower_is_behind(const follower *output) {
    return output->flipping.surface != NO_SURFACE || output->offered.surface != NO_SURFACE;
}

/* An output that does not set the pace. It is offered each frame as the fastest output starts to
 * show that, and skips those that it has no time for. The pipeline's lock guards it. */
#ifndef ENGINE_PIPELINE_FOLLOWER_H
#define ENGINE_PIPELINE_FOLLOWER_H

#include <stdbool.h>
#include <stdint.h>

enum { NO_SURFACE = -1 };

/* It may have a surface on screen and another flipping, beside those of the frames in flight. */
enum { FOLLOWER_SPARE_SURFACES = 2 };

typedef struct follower_frame {
    int surface;
    int64_t input_read_at;
} follower_frame;

typedef struct follower {
    int surface_count, on_screen;
    follower_frame flipping, offered;
} follower;

/* Its last surface is on screen. */
follower follower_start(int surface_count);

/* A surface to draw on, that is not among the bits of `in_flight`. With no other left, the offered
 * frame is skipped. */
int follower_take_surface(follower *output, unsigned in_flight);

/* Gives the surface to show now, or NO_SURFACE. */
int follower_begin_flip(follower *output);
void follower_end_flip(follower *output);

bool follower_is_behind(const follower *output);

#endif

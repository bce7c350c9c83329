/* Whose views are on this machine's screen. */
#ifndef RIFTWING_AUDIENCE_H
#define RIFTWING_AUDIENCE_H

#include "../rules/world.h"

/* Pilots `first` and on. Seat n has the nth view, and the nth player's controls. */
typedef struct audience {
    int first, count;
} audience;

static inline bool is_watched(audience seats, int index) {
    return index >= seats.first && index < seats.first + seats.count;
}

#endif

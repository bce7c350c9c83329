/* Starts the guardian's process. */
#ifndef KIF_SESSION_GUARDIAN_SPAWN_H
#define KIF_SESSION_GUARDIAN_SPAWN_H

#include <stdbool.h>

typedef enum kif_spawn_style {
    /* The small program that the library carries. It shares no memory, name, command line or
     * executable with the game, so nothing that is aimed at the game hits it. */
    KIF_SPAWN_PROGRAM,
    /* A copy of the game, for a system that does not run programs from memory. */
    KIF_SPAWN_FORK
} kif_spawn_style;

/* Returns our end of its channel, or -1 and errno. If it fails later, the channel hangs up. */
int kif_spawn_guardian(kif_spawn_style style);

#endif

/* Which gamepad is which player's. A slot remembers its pad, and gives it back on a replug. */
#ifndef ENGINE_INPUT_PLAYERS_H
#define ENGINE_INPUT_PLAYERS_H

#include <scanout/input.h>

#include "kernel_if/input/input.h"

enum { NO_PLAYER = -1 };

typedef struct player_slot {
    kif_input_device pad; /* the last to have it; of several parts, the first */
    int parts;            /* devices that are open: more than one on some handhelds */
    uint32_t controls;    /* of all of them */
    bool is_announced;    /* the game takes it to be plugged in, as it does while we are away */
} player_slot;

/* Gives a pad its player, or NO_PLAYER if all have one. */
int players_seat(player_slot slots[SC_MAX_PLAYERS], const kif_input_device *pad);
void players_unseat(player_slot *slot, const kif_input_device *pad);

/* Whose pad a handheld's motor belongs to, or NO_PLAYER. */
int players_find_built_in(const player_slot slots[SC_MAX_PLAYERS]);

#endif

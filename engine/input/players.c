#include "engine/input/players.h"

#include <string.h>

/* From the weakest claim on a slot to the strongest. */
typedef enum claim {
    NO_CLAIM,
    AWAITED_BY_ANOTHER, /* we are reopening the devices, and its own pad may be next */
    VACANT,
    SAME_MODEL,
    SAME_SERIAL,
    SAME_PORT, /* cheap pads all have one serial number */
    MISSING_PART
} claim;

/* Extra buttons take whatever names the other parts leave. */
static uint32_t controls_of(const kif_input_device *pad) {
    return pad->is_extra ? 0 : pad->controls;
}

static claim claim_on(const player_slot *slot, const kif_input_device *pad) {
    const kif_input_device *last = &slot->pad;
    if (slot->parts > 0)
        return pad->built_in && last->built_in && !(slot->controls & controls_of(pad))
                   ? MISSING_PART
                   : NO_CLAIM;
    bool is_alike = last->id && memcmp(&last->model, &pad->model, sizeof pad->model) == 0 &&
                    strcmp(last->serial, pad->serial) == 0;
    if (is_alike && strcmp(last->port, pad->port) == 0)
        return SAME_PORT;
    if (is_alike && *pad->serial)
        return SAME_SERIAL;
    if (is_alike)
        return SAME_MODEL;
    return slot->is_announced ? AWAITED_BY_ANOTHER : VACANT;
}

int players_seat(player_slot slots[SC_MAX_PLAYERS], const kif_input_device *pad) {
    int best = NO_PLAYER;
    claim best_claim = NO_CLAIM;
    for (int player = 0; player < SC_MAX_PLAYERS; player++) {
        claim this_claim = claim_on(&slots[player], pad);
        if (this_claim > best_claim) {
            best = player;
            best_claim = this_claim;
        }
    }
    if (best == NO_PLAYER)
        return NO_PLAYER;
    if (slots[best].parts++ == 0)
        slots[best].pad = *pad;
    slots[best].controls |= controls_of(pad);
    return best;
}

void players_unseat(player_slot *slot, const kif_input_device *pad) {
    slot->parts--;
    slot->controls &= ~controls_of(pad);
}

int players_find_built_in(const player_slot slots[SC_MAX_PLAYERS]) {
    for (int player = 0; player < SC_MAX_PLAYERS; player++)
        if (slots[player].parts > 0 && slots[player].pad.built_in)
            return player;
    return NO_PLAYER;
}

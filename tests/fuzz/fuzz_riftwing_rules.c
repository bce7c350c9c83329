/* A replay or a peer may hand the rules any set-up and any inputs. The data is a set-up, a count of
 * players, and then spells of input: one for each pilot, and a byte for who is present. */
#include "game/riftwing/rules/world.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum {
    SPELL_BYTES = MAX_PILOTS * sizeof(pilot_input) + 1,
    SPELL_TICKS = 40,
    MOST_SPELLS = 40,
    LARGEST_SWARM = 300
};

static void require_counts_agree(const world *state) {
    int enemies = 0;
    for (int i = MAX_PILOTS; i < state->ship_count; i++)
        enemies += is_flying(&state->ships[i]);
    REQUIRE(enemies == state->enemies);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static world state;
    match_setup setup;
    sc_error error;
    if (size <= sizeof setup)
        return 0;
    memcpy(&setup, data, sizeof setup);
    if (setup.swarm <= MAX_ENEMIES)
        setup.swarm %= LARGEST_SWARM; /* larger ones are only slower */
    memset(&state, 0, offsetof(world, ships[MAX_PILOTS]));
    uint32_t version = OLDEST_RULES_VERSION + setup.seed % RULES_VERSION;
    if (!world_begin(&state, version, &setup, data[sizeof setup], &error))
        return 0;

    if (setup.mode == MODE_WAVES) /* so short a match would never get to the boss */
        state.wave = (int32_t)(setup.seed >> 8) % 6;

    workspace *work = workspace_create(NULL, NULL);
    const uint8_t *spell = data + sizeof setup + 1;
    for (int i = 0; i < MOST_SPELLS && data + size - spell >= SPELL_BYTES;
         i++, spell += SPELL_BYTES) {
        pilot_input inputs[MAX_PILOTS];
        memcpy(inputs, spell, sizeof inputs);
        for (int tick = 0; tick < SPELL_TICKS; tick++)
            world_step(&state, inputs, spell[SPELL_BYTES - 1], work);
        require_counts_agree(&state);
    }
    workspace_destroy(work);
    return 0;
}

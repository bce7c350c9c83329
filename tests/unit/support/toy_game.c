#include "tests/unit/support/toy_game.h"

#include <scanout/engine.h>

#include <string.h>

static bool begin(void *state, const sc_match_setup *setup, void *user, sc_error *error) {
    toy_state *toy = state;
    ((toy_game *)user)->version_seen = setup->rules_version;
    if (setup->size != 0 && setup->size != sizeof toy->last_tick)
        return sc_fail(error, "the toy's set-up has %zu bytes", setup->size);
    memcpy(&toy->last_tick, setup->bytes, setup->size);
    return true;
}

static void step(void *state, const sc_tick *tick, void *user) {
    toy_state *toy = state;
    toy_game *game = user;
    game->first_runs += !tick->repeated;
    game->repeats += tick->repeated;
    game->confirmations += tick->confirmed;

    toy->mix = sc_hash(tick->inputs, tick->players * game->input_size, toy->mix + tick->number);
    toy->mix += game->stray_at && tick->number == game->stray_at;
    toy->ticks++;
    for (int player = 0; player < tick->players; player++)
        toy->ticks_present[player] += tick->present >> player & 1;
    if (toy->trail_length == TOY_TRAIL)
        toy->trail_length = toy->mix % TOY_TRAIL;
    toy->trail[toy->trail_length++] = (uint32_t)toy->mix;
}

static bool is_over(const void *state, void *user) {
    (void)user;
    const toy_state *toy = state;
    return toy->last_tick && toy->ticks >= toy->last_tick;
}

static size_t used_size(const void *state, void *user) {
    (void)user;
    const toy_state *toy = state;
    return offsetof(toy_state, trail) + toy->trail_length * sizeof toy->trail[0];
}

sc_rules toy_rules(toy_game *game) {
    if (!game->input_size)
        game->input_size = TOY_INPUT_BYTES;
    return (sc_rules){.name = "toy",
                      .version = 1,
                      .state_size = sizeof(toy_state),
                      .input_size = game->input_size,
                      .user = game,
                      .begin = begin,
                      .step = step,
                      .is_over = is_over,
                      .used_size = used_size};
}

void toy_input(int player, uint32_t tick, uint8_t input[SC_MAX_INPUT_BYTES]) {
    uint32_t mood = tick / (5 + 2 * (uint32_t)player);
    for (uint32_t i = 0; i < SC_MAX_INPUT_BYTES; i++)
        input[i] = (uint8_t)(mood * 37 + i * 11 + (uint32_t)player + 1);
}

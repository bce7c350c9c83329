#include "tests/unit/match/match_fixture.h"

#include <stdio.h>
#include <stdlib.h>

sc_engine *open_engine(void) {
    char *arguments[] = {"toy", "--headless", "--renderers", "0", "--mode", "64x64", NULL};
    int status;
    sc_engine *engine = sc_open(&(sc_game){.name = "toy"}, 6, arguments, &status);
    if (!engine)
        abort();
    return engine;
}

outcome play_match(sc_match *match, uint32_t ticks) {
    const sc_match_info *info = sc_get_match_info(match);
    outcome result = {.status = info->status};
    while (result.status <= SC_MATCH_PLAYING && info->tick < ticks) {
        uint8_t inputs[SC_MAX_MATCH_PLAYERS * TOY_INPUT_BYTES + SC_MAX_INPUT_BYTES];
        for (int i = 0; i < info->local_players; i++)
            toy_input(info->first_local_player + i, info->tick, inputs + i * TOY_INPUT_BYTES);
        result.status = sc_advance_match(match, inputs, &result.error);
    }
    result.ticks = info->confirmed_tick;
    result.present = info->present;
    result.hash = sc_match_hash(match);
    snprintf(result.notice, sizeof result.notice, "%s", info->notice);
    sc_close_match(match);
    return result;
}

outcome play(sc_match_desc desc, uint32_t ticks) {
    sc_engine *engine = open_engine();
    outcome result = {.status = SC_MATCH_WAITING};
    sc_match *match = sc_open_match(engine, &desc, &result.error);
    if (match)
        result = play_match(match, ticks);
    sc_close(engine);
    return result;
}

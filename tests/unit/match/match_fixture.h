/* A headless engine and the toy game, through the public calls. */
#ifndef TESTS_MATCH_FIXTURE_H
#define TESTS_MATCH_FIXTURE_H

#include <scanout/scanout.h>

#include "tests/unit/support/testing.h"
#include "tests/unit/support/toy_game.h"

typedef struct outcome {
    sc_match_status status; /* SC_MATCH_WAITING if the match did not open */
    uint32_t ticks, present;
    uint64_t hash;
    sc_error error;
    char notice[512];
} outcome;

sc_engine *open_engine(void);

/* Advances until the match is over or has run `ticks`, and closes it. Any thread may call it. */
outcome play_match(sc_match *match, uint32_t ticks);

/* The same, from opening an engine to closing it. */
outcome play(sc_match_desc desc, uint32_t ticks);

#endif

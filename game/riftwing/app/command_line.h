/* The game's own options, and which of them go together. */
#ifndef RIFTWING_COMMAND_LINE_H
#define RIFTWING_COMMAND_LINE_H

#include <scanout/scanout.h>

typedef struct command_line {
    bool play, demo, duel, still, sync_test;
    int players, ships, skip, stream_delay;
    uint64_t seed;
    const char *record, *replay, *host, *join;
    const char *landscape_name, *quality_name;
    int landscape, quality; /* what those name, if they are given */
} command_line;

/* Refuses what could not be honoured, and fills in what the rest implies. */
bool command_line_settle(command_line *asked, sc_error *error);

static inline bool skips_menus(const command_line *asked) {
    return asked->play || asked->demo || asked->replay || asked->host || asked->join;
}

#endif

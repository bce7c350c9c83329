/* Whatever is read as a table of scores is in order, and comes back the same when stored again. */
#include "game/riftwing/app/scores.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    score_table table = {0}, again;
    sc_error error;
    if (!scores_decode(&table, data, size, &error)) {
        REQUIRE(table.count == 0);
        return 0;
    }
    for (int i = 1; i < table.count; i++)
        REQUIRE(table.entries[i - 1].points >= table.entries[i].points);
    uint8_t stored[MOST_SCORES * SCORE_BYTES];
    REQUIRE(scores_decode(&again, stored, scores_encode(&table, stored), &error));
    REQUIRE(memcmp(&table, &again, sizeof table) == 0);
    return 0;
}

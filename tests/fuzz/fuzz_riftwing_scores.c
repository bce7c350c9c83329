/* Whatever is read as a table of scores is in order, and comes back the same when stored again. */
#include "game/riftwing/app/scores.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void require_order(const score_table *table) {
    for (int i = 1; i < table->count; i++)
        REQUIRE(table->entries[i - 1].points >= table->entries[i].points);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (uint32_t version = 1; version <= SCORES_VERSION; version++) {
        score_book book = {0}, again;
        sc_error error;
        if (!scores_decode(&book, data, size, version, &error)) {
            REQUIRE(book.first.count == 0 && book.present.count == 0);
            continue;
        }
        require_order(&book.first);
        require_order(&book.present);
        uint8_t stored[MOST_STORED_BYTES];
        REQUIRE(
            scores_decode(&again, stored, scores_encode(&book, stored), SCORES_VERSION, &error));
        REQUIRE(memcmp(&book, &again, sizeof book) == 0);
    }
    return 0;
}

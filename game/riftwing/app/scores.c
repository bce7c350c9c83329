/* Ranking and storing high scores. */
#include "scores.h"

#include <string.h>

static const sc_store_desc scores_file = {
    .name = "scores.dat", .folder = SC_STORE_DATA, .version = SCORES_VERSION};

int scores_rank(const score_table *table, uint32_t points) {
    int rank = 0;
    while (rank < table->count && table->entries[rank].points >= points)
        rank++;
    return points ? rank : MOST_SCORES;
}

void scores_insert(score_table *table, high_score entry) {
    int rank = scores_rank(table, entry.points);
    if (rank == MOST_SCORES)
        return;
    table->count += table->count < MOST_SCORES;
    for (int i = table->count - 1; i > rank; i--)
        table->entries[i] = table->entries[i - 1];
    table->entries[rank] = entry;
}

static void put_number(uint8_t *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint32_t number_at(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static size_t encode_table(const score_table *table, uint8_t *bytes) {
    for (int i = 0; i < table->count; i++, bytes += SCORE_BYTES) {
        memcpy(bytes, table->entries[i].initials, INITIALS);
        put_number(bytes + INITIALS, table->entries[i].points);
        put_number(bytes + INITIALS + 4, table->entries[i].wave);
    }
    return (size_t)table->count * SCORE_BYTES;
}

static bool decode_table(score_table *table, const uint8_t *bytes, size_t size, sc_error *error) {
    if (size % SCORE_BYTES || size / SCORE_BYTES > MOST_SCORES)
        return sc_fail(error, "%zu bytes are not a table of up to %d scores", size, MOST_SCORES);
    for (size_t at = 0; at < size; at += SCORE_BYTES) {
        high_score entry = {.points = number_at(bytes + at + INITIALS),
                            .wave = number_at(bytes + at + INITIALS + 4)};
        memcpy(entry.initials, bytes + at, INITIALS);
        if (strspn(entry.initials, INITIAL_LETTERS) != INITIALS)
            return sc_fail(error, "score %zu has initials that cannot be entered",
                           at / SCORE_BYTES + 1);
        scores_insert(table, entry);
    }
    return true;
}

size_t scores_encode(const score_book *book, uint8_t bytes[MOST_STORED_BYTES]) {
    bytes[0] = (uint8_t)book->first.count;
    size_t size = 1 + encode_table(&book->first, bytes + 1);
    return size + encode_table(&book->present, bytes + size);
}

bool scores_decode(score_book *book, const uint8_t *bytes, size_t size, uint32_t version,
                   sc_error *error) {
    size_t start = version > 1, first_size = size;
    if (version > 1)
        first_size = size > 0 ? (size_t)bytes[0] * SCORE_BYTES : 0;
    if (start + first_size > size)
        return sc_fail(error, "the table of scores is cut short");
    score_book read = {0};
    if (!decode_table(&read.first, bytes + start, first_size, error) ||
        !decode_table(&read.present, bytes + start + first_size, size - start - first_size, error))
        return false;
    *book = read;
    return true;
}

static bool read_scores(const void *bytes, size_t size, uint32_t version, void *book,
                        sc_error *error) {
    return scores_decode(book, bytes, size, version, error);
}

void scores_load(score_book *book, sc_engine *engine) {
    sc_load_stored(engine, &scores_file, read_scores, book, NULL);
}

void scores_save(const score_book *book, sc_engine *engine) {
    uint8_t bytes[MOST_STORED_BYTES];
    sc_save_stored(engine, &scores_file, bytes, scores_encode(book, bytes), NULL);
}

/* The table of high scores. */
#ifndef RIFTWING_SCORES_H
#define RIFTWING_SCORES_H

#include <scanout/scanout.h>

#define INITIAL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"

enum { INITIALS = 3, MOST_SCORES = 8, SCORE_BYTES = INITIALS + 8 };

typedef struct high_score {
    char initials[INITIALS + 1];
    uint32_t points, wave;
} high_score;

typedef struct score_table {
    high_score entries[MOST_SCORES]; /* the best first */
    int count;
} score_table;

/* The place that these points would take, from 0, or MOST_SCORES if they take none. */
int scores_rank(const score_table *table, uint32_t points);
void scores_insert(score_table *table, high_score entry);

/* The stored form, version 1: for each entry its initials, then its points and its wave as 32 bits
 * with the low byte first. Decoding leaves the table alone if it fails. */
size_t scores_encode(const score_table *table, uint8_t bytes[MOST_SCORES * SCORE_BYTES]);
bool scores_decode(score_table *table, const uint8_t *bytes, size_t size, sc_error *error);

void scores_load(score_table *table, sc_engine *engine);
void scores_save(const score_table *table, sc_engine *engine);

#endif

/* The table of high scores. */
#ifndef RIFTWING_SCORES_H
#define RIFTWING_SCORES_H

#include <scanout/scanout.h>

#define INITIAL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"
#define INITIAL_KEYS "ABCDEFGHIJ\nKLMNOPQRST\nUVWXYZ.-\n0123456789" /* the same, in rows */

enum { INITIALS = 3, MOST_SCORES = 8, SCORE_BYTES = INITIALS + 8 };
enum { SCORES_VERSION = 2, MOST_STORED_BYTES = 1 + 2 * MOST_SCORES * SCORE_BYTES };

typedef struct high_score {
    char initials[INITIALS + 1];
    uint32_t points, wave;
} high_score;

typedef struct score_table {
    high_score entries[MOST_SCORES]; /* the best first */
    int count;
} score_table;

/* The first rules were far easier. Their scores stay, in a table that nothing is added to. */
typedef struct score_book {
    score_table present, first;
} score_book;

/* The place that these points would take, from 0, or MOST_SCORES if they take none. */
int scores_rank(const score_table *table, uint32_t points);
void scores_insert(score_table *table, high_score entry);

/* An entry is stored as its initials, then its points and its wave as 32 bits with the low byte
 * first. Version 1 is the entries of the first rules. Version 2 is a byte that counts those, then
 * they, and then the present ones. Decoding leaves the book alone if it fails. */
size_t scores_encode(const score_book *book, uint8_t bytes[MOST_STORED_BYTES]);
bool scores_decode(score_book *book, const uint8_t *bytes, size_t size, uint32_t version,
                   sc_error *error);

void scores_load(score_book *book, sc_engine *engine);
void scores_save(const score_book *book, sc_engine *engine);

#endif

/* The syntax that OBJ and MTL share: a keyword and words, on a line that a backslash continues. */
#ifndef ENGINE_ASSETS_MODEL_STATEMENTS_H
#define ENGINE_ASSETS_MODEL_STATEMENTS_H

#include "engine/base/lines.h"
#include "engine/files/search.h"

typedef struct statement_reader {
    line_reader lines;
    const char *keyword;
    char *rest; /* of the statement, without its comment */
    sc_error *error;
} statement_reader;

bool statements_open(statement_reader *reader, const asset_file *file, sc_error *error);

/* False at the end. */
bool statements_next(statement_reader *reader);

bool statement_is(const statement_reader *reader, const char *keyword);

/* Reads all remaining words as numbers, and keeps the first `most`. Returns how many it kept, or
 * -1 with an error if there are fewer than `least`, or one is no number. */
int statement_numbers(statement_reader *reader, float *numbers, int least, int most);

/* All that remains, trimmed and without quotation marks. */
char *statement_name(statement_reader *reader);

#endif

/* What scripts and saved bindings have in common: a version line, and comments at a line's end. */
#ifndef ENGINE_INPUT_FORMAT_H
#define ENGINE_INPUT_FORMAT_H

#include "engine/base/lines.h"

/* The next word, or NULL at the end of the line or at a comment. */
char *format_next_word(char **rest);

/* Reads what follows the format's name on its line. Fails for a version that is not `known`. */
bool format_check_version(const line_reader *reader, char *rest, int known, sc_error *error);

#endif

#include "engine/input/format.h"

#include <string.h>

char *format_next_word(char **rest) {
    char *word = text_next_word(rest);
    if (!word || *word != '#')
        return word;
    *rest += strlen(*rest);
    return NULL;
}

bool format_check_version(const line_reader *reader, char *rest, int known, sc_error *error) {
    const char *word = format_next_word(&rest);
    int64_t version;
    if (text_to_integer(word, &version) && version == known)
        return true;
    return lines_fail(reader, error,
                      "the format's version is \"%.20s\", and this program reads version %d; use "
                      "the program that wrote it, or a newer one",
                      word ? word : "", known);
}

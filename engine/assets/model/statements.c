/* Cuts OBJ and MTL files into statements. */
#include "engine/assets/model/statements.h"

#include <math.h>
#include <string.h>

/* Squares of differences must still fit in a float. */
static const double LARGEST_NUMBER = 1e15;

enum { LONGEST_NUMERIC_KEYWORD = 2 }; /* "vt" and "Kd" take numbers; "usemtl" takes a name */

bool statements_open(statement_reader *reader, const asset_file *file, sc_error *error) {
    *reader = (statement_reader){.error = error};
    return lines_open_memory(&reader->lines, file->name, file->bytes, file->size, MAX_ASSET_BYTES,
                             error);
}

/* A '#' can be part of a name, as in "Material #25", but not with a space after it; and part of a
 * number, as in the "-1.#IND" that Windows prints for NaN. */
static void cut_comment(char *text, bool has_names) {
    for (char *mark = strchr(text, '#'); mark; mark = strchr(mark + 1, '#')) {
        bool is_comment = has_names
                              ? mark > text && strchr(" \t", mark[-1]) && strchr(" \t", mark[1])
                              : mark == text || mark[-1] != '.';
        if (is_comment) {
            *mark = '\0';
            return;
        }
    }
}

/* A backslash that ends a comment or a folder's name, as in "map_Kd maps\", continues nothing. */
static bool is_continued(const line_reader *lines, const char *line, bool has_names) {
    size_t length = strlen(line);
    if (line[length - 1] != '\\' || strchr(line, '#'))
        return false;
    bool ends_name = has_names && length > 1 && !strchr(" \t", line[length - 2]);
    bool is_next_blank = strchr("\r\n#", lines->rest[strspn(lines->rest, " \t")]) != NULL;
    return !ends_name && !is_next_blank;
}

/* Later lines lie later in the same text, so they can be moved up. */
static void join_continued_lines(line_reader *lines, char *line) {
    bool has_names = strcspn(line, " \t\\") > LONGEST_NUMERIC_KEYWORD;
    for (const char *next; is_continued(lines, line, has_names) && (next = lines_next(lines));) {
        line += strlen(line);
        line[-1] = ' ';
        memmove(line, next, strlen(next) + 1);
    }
    char *last = line + strlen(line) - 1;
    if (*last == '\\' && !has_names)
        *last = '\0';
}

bool statements_next(statement_reader *reader) {
    reader->rest = lines_next(&reader->lines);
    if (!reader->rest)
        return false;
    join_continued_lines(&reader->lines, reader->rest);
    reader->keyword = text_next_word(&reader->rest);
    if (!reader->keyword)
        reader->keyword = "";
    cut_comment(reader->rest, strlen(reader->keyword) > LONGEST_NUMERIC_KEYWORD);
    return true;
}

bool statement_is(const statement_reader *reader, const char *keyword) {
    return text_same(reader->keyword, keyword);
}

int statement_numbers(statement_reader *reader, float *numbers, int least, int most) {
    int count = 0;
    for (const char *word; (word = text_next_word(&reader->rest)) && *word != '#';) {
        double number;
        if (!text_to_number(word, &number) || fabs(number) > LARGEST_NUMBER) {
            lines_fail(&reader->lines, reader->error,
                       "\"%.40s\" is not a usable number; write one like -1.5, below %g", word,
                       LARGEST_NUMBER);
            return -1;
        }
        if (count < most)
            numbers[count++] = (float)number;
    }
    if (count >= least)
        return count;
    lines_fail(&reader->lines, reader->error, "\"%s\" needs %d number%s, and has %d",
               reader->keyword, least, least == 1 ? "" : "s", count);
    return -1;
}

char *statement_name(statement_reader *reader) {
    char *name = text_trim(reader->rest);
    char *closing = *name == '"' ? strchr(name + 1, '"') : NULL;
    if (!closing || closing[1] != '\0')
        return name;
    *closing = '\0';
    return name + 1;
}

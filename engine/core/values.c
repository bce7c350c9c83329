#include "engine/core/values.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/base/lines.h"

enum { MAX_REFRESH_HZ = 1000 };

/* strtoull alone would take spaces and a sign. */
static bool take_digits(const char **text, int base, uint64_t *value) {
    if (!isxdigit((unsigned char)**text))
        return false;
    char *end;
    errno = 0;
    *value = strtoull(*text, &end, base);
    bool took_some = end != *text;
    *text = end;
    return took_some && errno == 0;
}

bool value_to_unsigned(const char *text, uint64_t *value) {
    uint64_t number;
    if (!take_digits(&text, strncasecmp(text, "0x", 2) == 0 ? 16 : 10, &number) || *text)
        return false;
    *value = number;
    return true;
}

bool value_to_int(const char *text, double min, double max, int *value) {
    bool is_negative = *text == '-';
    uint64_t magnitude;
    if (!value_to_unsigned(text + (is_negative || *text == '+'), &magnitude))
        return false;
    double number = is_negative ? -(double)magnitude : (double)magnitude;
    if (number < fmax(min, INT_MIN) || number > fmin(max, INT_MAX))
        return false;
    *value = (int)number;
    return true;
}

bool value_to_flag(const char *text, bool *value) {
    int position;
    if (!value_to_choice(text, "0|1|false|true|no|yes|off|on", &position))
        return false;
    *value = position % 2;
    return true;
}

bool value_to_choice(const char *text, const char *words, int *position) {
    for (int i = 0; *words; i++) {
        size_t length = strcspn(words, "|");
        if (strlen(text) == length && strncasecmp(text, words, length) == 0) {
            *position = i;
            return true;
        }
        words += length + (words[length] == '|');
    }
    return false;
}

bool value_to_size(const char *text, int limit, int *width, int *height, int *refresh_hz) {
    uint64_t across, down;
    if (!take_digits(&text, 10, &across) || tolower((unsigned char)*text++) != 'x' ||
        !take_digits(&text, 10, &down))
        return false;
    if (across < 1 || across > (uint64_t)limit || down < 1 || down > (uint64_t)limit)
        return false;

    double hz = 0;
    if (*text && (!refresh_hz || *text != '@' || !text_to_number(text + 1, &hz) || hz < 1 ||
                  hz > MAX_REFRESH_HZ))
        return false;
    *width = (int)across;
    *height = (int)down;
    if (refresh_hz)
        *refresh_hz = (int)lround(hz);
    return true;
}

#include "engine/base/values.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "engine/base/lines.h"

enum { MAX_REFRESH_HZ = 1000 };

bool text_to_number(const char *word, double *value) {
    if (!word)
        return false;
    /* This allocates nothing: libc has the "C" locale ready. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    char *end;
    *value = strtod_l(word, &end, plain);
    freelocale(plain);
    return end > word && !*end && isfinite(*value);
}

bool text_to_integer(const char *word, int64_t *value) {
    if (!word)
        return false;
    char *end;
    errno = 0;
    *value = strtoll(word, &end, 10);
    return end > word && !*end && errno == 0;
}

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

static bool to_unsigned(const char *text, uint64_t *value) {
    bool is_hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    return take_digits(&text, is_hexadecimal ? 16 : 10, value) && !*text;
}

static int position_among(const char *const *words, const char *text) {
    int position = 0;
    while (words[position] && !text_same(text, words[position]))
        position++;
    return position;
}

value_range value_range_of(const value_spec *spec) {
    if (spec->type == VALUE_CHOICE)
        return (value_range){0, position_among(spec->choices, NULL) - 1};
    double most = spec->type == VALUE_FLOAT ? FLT_MAX : DBL_MAX;
    value_range widest =
        spec->type == VALUE_INT ? (value_range){INT_MIN, INT_MAX} : (value_range){-most, most};
    if (spec->min == 0 && spec->max == 0)
        return widest;
    return (value_range){fmax(spec->min, widest.low), fmin(spec->max, widest.high)};
}

static bool parse_flag(const value_spec *spec, const char *text, sc_error *wanted) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    int position = position_among(words, text);
    if (!words[position])
        return fail_invalid(wanted, "true or false");
    *(bool *)spec->target = position % 2;
    return true;
}

static bool parse_int(const value_spec *spec, const char *text, sc_error *wanted) {
    value_range range = value_range_of(spec);
    uint64_t magnitude = 0;
    bool is_whole = to_unsigned(text + (*text == '-' || *text == '+'), &magnitude);
    double number = *text == '-' ? -(double)magnitude : (double)magnitude;
    if (!is_whole || number < range.low || number > range.high)
        return fail_invalid(wanted, "a whole number from %.0f to %.0f", range.low, range.high);
    *(int *)spec->target = (int)number;
    return true;
}

static bool parse_unsigned(const value_spec *spec, const char *text, sc_error *wanted) {
    uint64_t number;
    if (!to_unsigned(text, &number))
        return fail_invalid(wanted, "a whole number from 0 to %ju", (uintmax_t)UINT64_MAX);
    *(uint64_t *)spec->target = number;
    return true;
}

/* A float is judged as it will be stored, or a limit such as 0.1 would refuse itself. */
static bool parse_number(const value_spec *spec, const char *text, sc_error *wanted) {
    value_range range = value_range_of(spec);
    double number = 0;
    bool is_number = text_to_number(text, &number), is_float = spec->type == VALUE_FLOAT;
    if (!is_number && spec->min == 0 && spec->max == 0)
        return fail_invalid(wanted, "a number, with a point before any decimals");
    bool fits = is_float ? (float)number >= (float)range.low && (float)number <= (float)range.high
                         : number >= range.low && number <= range.high;
    if (!is_number || !fits)
        return fail_invalid(wanted, "a number from %g to %g, with a point before any decimals",
                            range.low, range.high);
    if (is_float)
        *(float *)spec->target = (float)number;
    else
        *(double *)spec->target = number;
    return true;
}

static bool parse_choice(const value_spec *spec, const char *text, sc_error *wanted) {
    int position = position_among(spec->choices, text);
    if (spec->choices[position]) {
        *(int *)spec->target = position;
        return true;
    }
    fail_invalid(wanted, "one of");
    for (int i = 0; i < position; i++)
        fail_invalid(wanted, "%s%s %s", wanted->message, i ? "," : "", spec->choices[i]);
    return false;
}

static bool take_side(const char **text, double limit, int *side) {
    uint64_t pixels;
    if (!take_digits(text, 10, &pixels) || pixels < 1 || (double)pixels > limit)
        return false;
    *side = (int)pixels;
    return true;
}

static bool parse_mode(const value_spec *spec, const char *text, sc_error *wanted) {
    picture_mode mode;
    double hz = 0;
    bool has_size = take_side(&text, spec->max, &mode.width) &&
                    tolower((unsigned char)*text++) == 'x' &&
                    take_side(&text, spec->max, &mode.height);
    bool has_rate = has_size && spec->type == VALUE_MODE && *text == '@' &&
                    text_to_number(text + 1, &hz) && hz >= 1 && hz <= MAX_REFRESH_HZ;
    if (!has_size || (*text && !has_rate))
        return fail_invalid(wanted, "%s, each side at most %.0f",
                            spec->type == VALUE_MODE ? "a mode such as 1280x720 or 1280x720@60"
                                                     : "a size such as 640x360",
                            spec->max);
    mode.refresh_hz = (int)lround(hz);
    *(picture_mode *)spec->target = mode;
    return true;
}

static bool parse_text(const value_spec *spec, const char *text, sc_error *wanted) {
    (void)wanted;
    *(const char **)spec->target = text;
    return true;
}

bool value_parse(const value_spec *spec, const char *text, sc_error *wanted) {
    static bool (*const parsers[])(const value_spec *, const char *, sc_error *) = {
        [VALUE_FLAG] = parse_flag,         [VALUE_INT] = parse_int,
        [VALUE_UNSIGNED] = parse_unsigned, [VALUE_FLOAT] = parse_number,
        [VALUE_DOUBLE] = parse_number,     [VALUE_CHOICE] = parse_choice,
        [VALUE_SIZE] = parse_mode,         [VALUE_MODE] = parse_mode,
        [VALUE_TEXT] = parse_text};
    return parsers[spec->type](spec, text, wanted);
}

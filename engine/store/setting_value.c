#include "engine/store/setting_value.h"

#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "kernel_if/base/utf8.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

enum { DEL = 0x7f };

typedef struct value_range {
    double low, high;
} value_range;

bool setting_is_plain_word(const char *word) {
    return word && *word && !word[strspn(word, PLAIN_CHARACTERS)];
}

static int count_choices(const sc_setting *setting) {
    int count = 0;
    while (setting->choices[count])
        count++;
    return count;
}

static value_range range_of(const sc_setting *setting) {
    if (setting->choices)
        return (value_range){0, count_choices(setting) - 1};
    value_range widest =
        setting->integer ? (value_range){INT_MIN, INT_MAX} : (value_range){-FLT_MAX, FLT_MAX};
    if (setting->min == 0 && setting->max == 0)
        return widest;
    return (value_range){fmax(setting->min, widest.low), fmin(setting->max, widest.high)};
}

/* ---- Reading ---- */

static bool read_flag(const sc_setting *setting, const char *text, sc_error *wanted) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_same(text, words[i])) {
            *setting->flag = i % 2;
            return true;
        }
    }
    return sc_fail(wanted, "true or false");
}

static bool read_choice(const sc_setting *setting, const char *text, sc_error *wanted) {
    sc_fail(wanted, "one of");
    for (int i = 0; setting->choices[i]; i++) {
        if (text_same(text, setting->choices[i])) {
            *setting->integer = i;
            return true;
        }
        sc_error so_far = *wanted;
        sc_fail(wanted, "%s%s %s", so_far.message, i ? "," : "", setting->choices[i]);
    }
    return false;
}

static bool read_integer(const sc_setting *setting, const char *text, sc_error *wanted) {
    value_range range = range_of(setting);
    int64_t value;
    if (!text_to_integer(text, &value) || (double)value < range.low || (double)value > range.high)
        return sc_fail(wanted, "a whole number from %.0f to %.0f", range.low, range.high);
    *setting->integer = (int)value;
    return true;
}

static bool read_number(const sc_setting *setting, const char *text, sc_error *wanted) {
    value_range range = range_of(setting);
    double value;
    if (!text_to_number(text, &value) || (float)value < (float)range.low ||
        (float)value > (float)range.high)
        return sc_fail(wanted, "a number from %g to %g, with a point before any decimals",
                       range.low, range.high);
    *setting->number = (float)value;
    return true;
}

static bool is_utf8(const char *text) {
    while (*text)
        if (kif_utf8_next(&text) == KIF_UTF8_INVALID)
            return false;
    return true;
}

/* Decodes the character or escape at *next, and steps past it. An unknown escape is plain text. */
static char next_quoted_byte(const char **next) {
    const char *text = (*next)++;
    if (text[0] != '\\')
        return text[0];
    if (text[1] == '"' || text[1] == '\\')
        return *(*next)++;
    if (text[1] != 'x' || !isxdigit((unsigned char)text[2]) || !isxdigit((unsigned char)text[3]))
        return text[0];
    *next += strlen("xNN");
    return (char)strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
}

static bool remove_quotes(char *text) {
    const char *next = text + 1;
    while (*next && *next != '"')
        *text++ = next_quoted_byte(&next);
    *text = '\0';
    return next[0] == '"' && next[1] == '\0';
}

bool setting_read(const sc_setting *setting, char *text, sc_error *wanted) {
    if (!is_utf8(text))
        return sc_fail(wanted, "written in UTF-8");
    if (*text == '"' && !remove_quotes(text))
        return sc_fail(wanted, "closed by a quotation mark, with nothing after it");
    if (setting->flag)
        return read_flag(setting, text, wanted);
    if (setting->integer)
        return (setting->choices ? read_choice : read_integer)(setting, text, wanted);
    if (setting->number)
        return read_number(setting, text, wanted);

    size_t size = strlen(text) + 1;
    if (size > setting->text_size)
        return sc_fail(wanted, "at most %zu bytes long", setting->text_size - 1);
    memcpy(setting->text, text, size);
    return true;
}

char *setting_find_comment(const sc_setting *setting, char *text) {
    const char *next = text + strspn(text, " \t");
    if (*next == '"') {
        for (next++; *next && *next != '"';)
            next_quoted_byte(&next);
    } else if (setting->text) {
        return text + strlen(text); /* a bare name such as "Player #1" */
    }
    char *comment = strchrnul(next, '#');
    while (comment > text && (comment[-1] == ' ' || comment[-1] == '\t'))
        comment--;
    return comment;
}

/* ---- Writing ---- */

/* With the fewest digits that read back the same, and a point whatever the locale. */
static void write_number(float value, FILE *out) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t before = uselocale(plain);
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((float)strtod(text, NULL) == value)
            break;
    }
    uselocale(before);
    if (plain)
        freelocale(plain);
    fputs(text, out);
}

static void write_quoted(const char *text, size_t length, FILE *out) {
    fputc('"', out);
    for (const char *next = text; next < text + length;) {
        const char *start = next;
        uint32_t code = kif_utf8_next(&next);
        if (code < ' ' || code == DEL || code == KIF_UTF8_INVALID)
            fprintf(out, "\\x%02x", (unsigned char)*start);
        else
            fprintf(out, "%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)(next - start),
                    start);
    }
    fputc('"', out);
}

static void write_choice(const char *word, FILE *out) {
    if (setting_is_plain_word(word))
        fputs(word, out);
    else
        write_quoted(word, strlen(word), out);
}

void setting_write(const sc_setting *setting, FILE *out) {
    value_range range = range_of(setting);
    if (setting->flag) {
        fputs(*setting->flag ? "true" : "false", out);
    } else if (setting->integer) {
        int value = clamp_int(*setting->integer, (int)range.low, (int)range.high);
        if (setting->choices)
            write_choice(setting->choices[value], out);
        else
            fprintf(out, "%d", value);
    } else if (setting->number) {
        write_number(clamp_float(*setting->number, (float)range.low, (float)range.high), out);
    } else {
        write_quoted(setting->text, strnlen(setting->text, setting->text_size - 1), out);
    }
}

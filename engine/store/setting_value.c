#include "engine/store/setting_value.h"

#include <ctype.h>
#include <float.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "kernel_if/base/utf8.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

enum { DEL = 0x7f };

bool setting_is_plain_word(const char *word) {
    return word && *word && !word[strspn(word, PLAIN_CHARACTERS)];
}

/* For any setting but a text. */
static value_spec spec_of(const sc_setting *setting) {
    if (setting->flag)
        return (value_spec){VALUE_FLAG, .target = setting->flag};
    if (setting->number)
        return (value_spec){VALUE_FLOAT, setting->number, setting->min, setting->max, NULL};
    return (value_spec){setting->choices ? VALUE_CHOICE : VALUE_INT, setting->integer, setting->min,
                        setting->max, setting->choices};
}

/* ---- Reading ---- */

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
    value_spec spec = spec_of(setting);
    if (!setting->text)
        return value_parse(&spec, spec.type == VALUE_INT ? text_trim(text) : text, wanted);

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
    value_spec spec = spec_of(setting);
    value_range range = value_range_of(&spec);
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

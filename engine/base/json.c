#include "engine/base/json.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "kernel_if/base/utf8.h"

static void write_string(FILE *file, const char *text) {
    fputc('"', file);
    while (*text) {
        const char *start = text;
        uint32_t code = kif_utf8_next(&text);
        if (code == KIF_UTF8_INVALID)
            fputs("\\ufffd", file);
        else if (code < 0x20 || (code >= 0x7f && code < 0xa0))
            fprintf(file, "\\u%04" PRIx32, code);
        else if (code == '"' || code == '\\')
            fprintf(file, "\\%c", *start);
        else
            fwrite(start, 1, (size_t)(text - start), file);
    }
    fputc('"', file);
}

static void begin_value(json_writer *json, const char *key) {
    if (json->depth > 0)
        fprintf(json->file, "%s\n%*s", json->has_items ? "," : "", 2 * json->depth, "");
    if (key) {
        write_string(json->file, key);
        fputs(": ", json->file);
    }
    json->has_items = true;
}

static void begin_container(json_writer *json, const char *key, char bracket) {
    begin_value(json, key);
    fputc(bracket, json->file);
    json->depth++;
    json->has_items = false;
}

static void end_container(json_writer *json, char bracket) {
    json->depth--;
    if (json->has_items)
        fprintf(json->file, "\n%*s", 2 * json->depth, "");
    fputc(bracket, json->file);
    if (json->depth == 0)
        fputc('\n', json->file);
    json->has_items = true;
}

void json_begin_object(json_writer *json, const char *key) {
    begin_container(json, key, '{');
}

void json_end_object(json_writer *json) {
    end_container(json, '}');
}

void json_begin_array(json_writer *json, const char *key) {
    begin_container(json, key, '[');
}

void json_end_array(json_writer *json) {
    end_container(json, ']');
}

void json_text(json_writer *json, const char *key, const char *value) {
    begin_value(json, key);
    if (value)
        write_string(json->file, value);
    else
        fputs("null", json->file);
}

void json_integer(json_writer *json, const char *key, int64_t value) {
    begin_value(json, key);
    fprintf(json->file, "%" PRId64, value);
}

void json_number(json_writer *json, const char *key, double value) {
    if (!isfinite(value)) {
        json_text(json, key, NULL);
        return;
    }
    char text[48];
    snprintf(text, sizeof text, "%.15g", value);

    /* Whatever is not part of a number is the locale's decimal point. */
    static const char number_characters[] = "0123456789+-e";
    int whole = (int)strspn(text, number_characters);
    const char *fraction = text + whole + strcspn(text + whole, number_characters);
    begin_value(json, key);
    fprintf(json->file, "%.*s%s%s", whole, text, *fraction ? "." : "", fraction);
}

void json_bool(json_writer *json, const char *key, bool value) {
    begin_value(json, key);
    fputs(value ? "true" : "false", json->file);
}

/* Writes indented JSON. `key` is NULL inside an array and for the outermost value. */
#ifndef ENGINE_BASE_JSON_H
#define ENGINE_BASE_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct json_writer {
    FILE *file;
    int depth;
    bool has_items; /* in the innermost open object or array */
} json_writer;

void json_begin_object(json_writer *json, const char *key);
void json_end_object(json_writer *json);
void json_begin_array(json_writer *json, const char *key);
void json_end_array(json_writer *json);

/* NULL is written as null, and broken UTF-8 as U+FFFD. */
void json_text(json_writer *json, const char *key, const char *value);
void json_integer(json_writer *json, const char *key, int64_t value);
/* NaN and the infinities are written as null. The locale makes no difference. */
void json_number(json_writer *json, const char *key, double value);
void json_bool(json_writer *json, const char *key, bool value);

#endif

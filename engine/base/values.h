/* The one parser of values: for options, settings, and the numbers in text files. Letter case and
 * the locale make no difference. */
#ifndef ENGINE_BASE_VALUES_H
#define ENGINE_BASE_VALUES_H

#include <scanout/base.h>

/* True if all of `word`, which may be NULL, is a finite number; or a decimal integer that fits. */
bool text_to_number(const char *word, double *value);
bool text_to_integer(const char *word, int64_t *value);

typedef struct picture_mode {
    int width, height, refresh_hz;
} picture_mode;

/* Each names what `target` points to. Whole numbers are decimal, or hexadecimal after 0x. */
typedef enum value_type {
    VALUE_FLAG,     /* bool: true, yes, on or 1, and their opposites */
    VALUE_INT,      /* int */
    VALUE_UNSIGNED, /* uint64_t */
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_CHOICE, /* int: the position among `choices` */
    VALUE_SIZE,   /* picture_mode: WxH, each side from 1 to `max` */
    VALUE_MODE,   /* the same, or WxH@Hz */
    VALUE_TEXT    /* const char *: the text itself, not a copy */
} value_type;

typedef struct value_spec {
    value_type type;
    void *target;
    double min, max;            /* both 0 means all that the type holds */
    const char *const *choices; /* ended by NULL */
} value_spec;

typedef struct value_range {
    double low, high;
} value_range;

/* What an int, a float, a double or a choice may be. */
value_range value_range_of(const value_spec *spec);

/* On failure nothing is stored, and `wanted` says what would do, such as "true or false". */
bool value_parse(const value_spec *spec, const char *text, sc_error *wanted);

#endif

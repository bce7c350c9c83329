/* Reads the values of options. Each returns false, and stores nothing, if the text is not wholly
 * such a value. Letter case and the locale make no difference. */
#ifndef ENGINE_CORE_VALUES_H
#define ENGINE_CORE_VALUES_H

#include <stdbool.h>
#include <stdint.h>

/* Decimal, or hexadecimal after 0x. */
bool value_to_unsigned(const char *text, uint64_t *value);
bool value_to_int(const char *text, double min, double max, int *value);

/* 1, true, yes or on, and their opposites. */
bool value_to_flag(const char *text, bool *value);

/* The position of `text` among `words`, which are written as "a|b|c". */
bool value_to_choice(const char *text, const char *words, int *position);

/* WxH, and with a `refresh_hz` also WxH@Hz. */
bool value_to_size(const char *text, int limit, int *width, int *height, int *refresh_hz);

#endif

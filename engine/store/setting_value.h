/* The value of one setting, to and from text. */
#ifndef ENGINE_STORE_SETTING_VALUE_H
#define ENGINE_STORE_SETTING_VALUE_H

#include <scanout/store.h>

#include <stdio.h>

/* Fit for a name, or for a value without quotation marks. NULL is not. */
bool setting_is_plain_word(const char *word);

/* `text` is trimmed and has no comment; it is cut up. On failure the setting is as it was, and
 * `wanted` says what would do, such as "true or false". */
bool setting_read(const sc_setting *setting, char *text, sc_error *wanted);

/* Writes what setting_read takes: a number outside its range becomes the nearest within. */
void setting_write(const sc_setting *setting, FILE *out);

/* Where the comment after a value starts, with the spaces before it; or the end of `text`. */
char *setting_find_comment(const sc_setting *setting, char *text);

#endif

/* UTF-8, one code point at a time. */
#ifndef KIF_BASE_UTF8_H
#define KIF_BASE_UTF8_H

#include <stdint.h>

#define KIF_UTF8_INVALID UINT32_MAX

/* Decodes the code point at *text, which is not the end of its string, and steps past it.
 * A broken sequence gives KIF_UTF8_INVALID and steps one byte. */
uint32_t kif_utf8_next(const char **text);

/* Writes `code` and a terminating zero. Returns the length, or 0 if `code` is no character. */
int kif_utf8_encode(uint32_t code, char text[5]);

#endif

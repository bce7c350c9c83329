#include "kernel_if/base/utf8.h"

#include <stdbool.h>

static bool is_character(uint32_t code) {
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

static int encoded_length(uint32_t code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

uint32_t kif_utf8_next(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    *text += 1;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return KIF_UTF8_INVALID;

    int length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return KIF_UTF8_INVALID;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (!is_character(code) || encoded_length(code) != length)
        return KIF_UTF8_INVALID;
    *text += length - 1;
    return code;
}

int kif_utf8_encode(uint32_t code, char text[5]) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    int length = is_character(code) ? encoded_length(code) : 0;
    text[length] = '\0';
    for (int i = length - 1; i > 0; i--, code >>= 6)
        text[i] = (char)(0x80 | (code & 0x3f));
    if (length > 0)
        text[0] = (char)(lead[length] | code);
    return length;
}

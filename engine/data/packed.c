/* Base64, and decompression through zlib and libzstd. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/data/tree.h"
#include "kernel_if/base/library.h"

/* ---- Base64 ---- */

static int value_of_digit(char digit) {
    if (digit >= 'A' && digit <= 'Z')
        return digit - 'A';
    if (digit >= 'a' && digit <= 'z')
        return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9')
        return digit - '0' + 52;
    return digit == '+' || digit == '-' ? 62 : digit == '/' || digit == '_' ? 63 : -1;
}

void *sc_decode_base64(const char *name, const char *text, size_t *size, sc_error *error) {
    if (!require_argument(size, error))
        return NULL;
    *size = 0;
    if (!require_argument(text, error))
        return NULL;
    uint8_t *bytes = malloc(strlen(text) / 4 * 3 + 3);
    if (!bytes) {
        fail_no_memory(error);
        return NULL;
    }
    size_t count = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text; text++) {
        int value = value_of_digit(*text);
        if (value < 0 && !strchr(" \t\r\n", *text))
            break;
        if (value < 0)
            continue;
        bits = bits << 6 | (uint32_t)value;
        if ((bit_count += 6) >= 8)
            bytes[count++] = (uint8_t)(bits >> (bit_count -= 8));
    }
    if (text[strspn(text, "= \t\r\n")] || bit_count == 6) {
        fail_damaged(error, "%s has base64 data that is damaged or cut short", data_name(name));
        free(bytes);
        return NULL;
    }
    *size = count;
    return bytes;
}

/* ---- Decompression ---- */

typedef struct unpacking {
    const char *name;
    const uint8_t *packed;
    size_t packed_size;
    void *unpacked;
    size_t unpacked_size;
    sc_error *error;
} unpacking;

#if defined(HAVE_ZLIB) || defined(HAVE_ZSTD)
static bool fail_broken(const unpacking *job) {
    return fail_damaged(job->error, "%s has compressed data that is damaged or cut short",
                        job->name);
}

static bool fail_wrong_size(const unpacking *job, const char *comparison) {
    return fail_damaged(job->error,
                        "%s has compressed data that holds %s than the %zu bytes it should",
                        job->name, comparison, job->unpacked_size);
}
#endif

#ifdef HAVE_ZLIB
#include <zlib.h>

#define ZLIB_CALLS(X) X(inflate) X(inflateEnd) X(inflateInit2_)
KIF_LIBRARY(zlib, "libz.so.1", "zlib1g", ZLIB_CALLS);

enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool unpack_deflate(const unpacking *job) {
    if (!kif_library_open(&zlib_library, job->name, job->error))
        return false;
    z_stream stream = {.next_in = (Bytef *)job->packed,
                       .avail_in = (uInt)job->packed_size,
                       .next_out = job->unpacked,
                       .avail_out = (uInt)job->unpacked_size};
    if (zlib.inflateInit2_(&stream, ZLIB_OR_GZIP, ZLIB_VERSION, sizeof stream) != Z_OK)
        return fail_no_memory(job->error);
    int result = zlib.inflate(&stream, Z_FINISH);
    zlib.inflateEnd(&stream);
    if (result == Z_STREAM_END)
        return stream.avail_out == 0 || fail_wrong_size(job, "less");
    if (result == Z_MEM_ERROR)
        return fail_no_memory(job->error);
    return result == Z_BUF_ERROR && stream.avail_in > 0 ? fail_wrong_size(job, "more")
                                                        : fail_broken(job);
}
#else
static bool unpack_deflate(const unpacking *job) {
    return kif_fail_left_out(job->name, "zlib1g-dev", job->error);
}
#endif

#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>

#define ZSTD_CALLS(X) X(ZSTD_decompress) X(ZSTD_getErrorCode)
KIF_LIBRARY(zstd, "libzstd.so.1", "libzstd1", ZSTD_CALLS);

static bool unpack_zstandard(const unpacking *job) {
    if (!kif_library_open(&zstd_library, job->name, job->error))
        return false;
    size_t size =
        zstd.ZSTD_decompress(job->unpacked, job->unpacked_size, job->packed, job->packed_size);
    switch (zstd.ZSTD_getErrorCode(size)) {
    case ZSTD_error_no_error:
        return size == job->unpacked_size || fail_wrong_size(job, "less");
    case ZSTD_error_dstSize_tooSmall:
        return fail_wrong_size(job, "more");
    case ZSTD_error_memory_allocation:
        return fail_no_memory(job->error);
    default:
        return fail_broken(job);
    }
}
#else
static bool unpack_zstandard(const unpacking *job) {
    return kif_fail_left_out(job->name, "libzstd-dev", job->error);
}
#endif

bool sc_decompress(const char *name, const void *packed, size_t packed_size, void *unpacked,
                   size_t unpacked_size, sc_error *error) {
    if (!require_argument(packed, error) || !require_argument(unpacked, error))
        return false;
    if (packed_size > INT_MAX || unpacked_size > INT_MAX)
        return fail_unsupported(error, "%s has compressed data past the limit of 2 GiB",
                                data_name(name));
    unpacking job = {data_name(name), packed, packed_size, unpacked, unpacked_size, error};
    bool is_zstandard = packed_size >= 4 && memcmp(packed, "\x28\xb5\x2f\xfd", 4) == 0;
    return is_zstandard ? unpack_zstandard(&job) : unpack_deflate(&job);
}

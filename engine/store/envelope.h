/* What the engine puts around a game's stored bytes: a version, and the means to notice damage.
 * docs/storage.md has both layouts. */
#ifndef ENGINE_STORE_ENVELOPE_H
#define ENGINE_STORE_ENVELOPE_H

#include <scanout/store.h>

enum { ENVELOPE_MAX_BYTES = SC_MAX_STORED_BYTES + 64 };

typedef struct envelope_contents {
    char *bytes; /* free() it; a zero follows */
    size_t size;
    uint32_t version;
} envelope_contents;

static inline uint32_t stored_version(const sc_store_desc *file) {
    return file->version ? file->version : 1;
}

/* Returns the bytes of the file, to be freed, or NULL. */
void *envelope_seal(const sc_store_desc *file, const void *bytes, size_t size, size_t *sealed_size,
                    sc_error *error);

/* Anything but SC_STORE_LOADED comes with a reason, and with nothing to free. */
sc_store_status envelope_open(const sc_store_desc *file, const void *sealed, size_t size,
                              envelope_contents *contents, sc_error *reason);

#endif

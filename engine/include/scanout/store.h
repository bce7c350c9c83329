/* Stored data: settings, bindings, scores and saved games, in the user's XDG folders or under
 * --data-dir. A save is atomic and survives a power cut. A headless run stores nothing and finds
 * nothing, unless --data-dir is given.
 *
 * No failure here should end a game: pass NULL for `error`, which prints a warning, and go on. */
#ifndef SCANOUT_STORE_H
#define SCANOUT_STORE_H

#include <scanout/base.h>

#define SC_MAX_STORED_BYTES (16 << 20)

typedef enum sc_store_folder {
    SC_STORE_DATA,  /* ~/.local/share/GAME: what the player has achieved */
    SC_STORE_CONFIG /* ~/.config/GAME: what the player has chosen */
} sc_store_folder;

typedef struct sc_store_desc {
    const char *name; /* "scores.dat": no path, and unlike any other in either folder */
    sc_store_folder folder;
    uint32_t version; /* of the game's format; default 1 */
    bool text;        /* UTF-8 that people may edit. Otherwise any bytes, under a checksum */
    SC_RESERVED(8);
} sc_store_desc;

/* The last three come with an `error`. */
typedef enum sc_store_status {
    SC_STORE_LOADED,
    SC_STORE_MISSING,    /* nothing has been saved yet */
    SC_STORE_DAMAGED,    /* the file has been kept aside, as NAME.damaged */
    SC_STORE_TOO_NEW,    /* a later version wrote it; it stays, and saving over it is refused */
    SC_STORE_UNAVAILABLE /* there is no folder, or the file cannot be read */
} sc_store_status;

/* Takes in what was saved, in this `version` of the format or an older one. A zero follows the
 * bytes. Returning false, with a reason, marks the file as damaged. */
typedef bool sc_store_reader(const void *bytes, size_t size, uint32_t version, void *user,
                             sc_error *error);

/* Calls `read` if the file is there and sound. Any thread may load and save. */
SC_API sc_store_status sc_load_stored(sc_engine *engine, const sc_store_desc *file,
                                      sc_store_reader *read, void *user, sc_error *error);

/* Returns once the bytes are on the disk, which can take a few frames on an SD card. */
SC_API bool sc_save_stored(sc_engine *engine, const sc_store_desc *file, const void *bytes,
                           size_t size, sc_error *error);

/* ---- Settings: a text file of `name = value` lines ---- */

/* Set exactly one of the four targets. It keeps its value if the file has no good line for it. */
typedef struct sc_setting {
    const char *name; /* letters, digits, '_', '-' and '.' */
    const char *help; /* written above it, as a comment */
    bool *flag;
    int *integer;
    float *number;
    char *text;
    size_t text_size;           /* of the buffer at `text` */
    double min, max;            /* for `integer` and `number`; set both or neither */
    const char *const *choices; /* for `integer`: a word for each of 0, 1, ..., ended by NULL */
    SC_RESERVED(4);
} sc_setting;

/* `settings` ends with one that has no name; the file is text, whatever `file` says. The good
 * lines of a damaged file still count. Saving keeps the user's comments and order. */
SC_API sc_store_status sc_load_settings(sc_engine *engine, const sc_store_desc *file,
                                        const sc_setting *settings, sc_error *error);
SC_API bool sc_save_settings(sc_engine *engine, const sc_store_desc *file,
                             const sc_setting *settings, sc_error *error);

#endif

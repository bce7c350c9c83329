/* Loading and saving, such that no file that might matter is ever overwritten. */
#include "engine/store/store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/store/envelope.h"
#include "engine/store/folders.h"
#include "kernel_if/file/file.h"

/* ---- Unread files: the game tried to load them and could not. It has gone on with defaults, so
 * its next save would wipe out contents that it has never seen. ---- */

enum { FREE = 0 };

static uint64_t key_of(const char *path) {
    return sc_hash(path, strlen(path), 0) | 1; /* never FREE */
}

/* Changes the first slot that holds `from`, if there is one. */
static bool replace(sc_engine *engine, uint64_t from, uint64_t to) {
    for (size_t i = 0; i < COUNT_OF(engine->unread_files); i++) {
        uint64_t expected = from;
        if (atomic_compare_exchange_strong(&engine->unread_files[i], &expected, to))
            return true;
    }
    return false;
}

static bool unread_has(sc_engine *engine, const char *path) {
    uint64_t key = key_of(path);
    return replace(engine, key, key);
}

static void unread_add(sc_engine *engine, const char *path) {
    if (!unread_has(engine, path))
        replace(engine, FREE, key_of(path));
}

static void unread_remove(sc_engine *engine, const char *path) {
    replace(engine, key_of(path), FREE);
}

/* ---- Loading and saving ---- */

/* A file that cannot be moved is reported as unavailable, so that nothing is saved over it. */
static sc_store_status keep_aside(const char *path, const sc_error *reason, sc_error *error) {
    sc_error cause;
    char aside[PATH_MAX];
    if (!kif_move_aside(path, ".damaged", aside, &cause)) {
        fail_damaged(error, "%s is damaged (%s); %s", path, reason->message, cause.message);
        return SC_STORE_UNAVAILABLE;
    }
    fail_damaged(error, "%s is damaged (%s); it has been kept as %s", path, reason->message, aside);
    return SC_STORE_DAMAGED;
}

static bool copy_aside(const char *path, const sc_error *reason, sc_error *error) {
    sc_error cause;
    char aside[PATH_MAX];
    bool is_kept = kif_copy_aside(path, ".damaged", aside, &cause);
    fail_damaged(error, "%s is damaged (%s); %s%s", path, reason->message,
                 is_kept ? "it has been kept as " : "", is_kept ? aside : cause.message);
    return is_kept;
}

/* `is_kept` is NULL but for store_load_to_mend. */
static sc_store_status load_path(const char *path, const sc_store_desc *file, sc_store_reader *read,
                                 void *user, bool *is_kept, sc_error *error) {
    kif_file sealed;
    sc_error cause;
    if (!kif_read_file(path, ENVELOPE_MAX_BYTES, &sealed, &cause)) {
        if (sealed.cause == ENOENT)
            return SC_STORE_MISSING;
        fail_because(error, &cause);
        return SC_STORE_UNAVAILABLE;
    }
    if (kif_was_never_written(path, &sealed)) {
        free(sealed.bytes);
        return SC_STORE_MISSING;
    }

    envelope_contents contents;
    sc_error reason = {"the game cannot make sense of it"};
    sc_store_status status = envelope_open(file, sealed.bytes, sealed.size, &contents, &reason);
    free(sealed.bytes);
    bool is_refused = status == SC_STORE_LOADED && read &&
                      !read(contents.bytes, contents.size, contents.version, user, &reason);
    free(contents.bytes);
    if (is_refused) /* a lack of memory says nothing about the file */
        status = sc_get_error_kind(&reason) == SC_ERROR_NO_MEMORY ? SC_STORE_UNAVAILABLE
                                                                  : SC_STORE_DAMAGED;

    if (status == SC_STORE_DAMAGED && is_refused && is_kept) {
        *is_kept = copy_aside(path, &reason, error);
        return status;
    }
    if (status == SC_STORE_DAMAGED)
        return keep_aside(path, &reason, error);
    if (status == SC_STORE_TOO_NEW)
        fail_unsupported(error,
                         "%s is from a newer version (%s), so it is neither used nor changed; "
                         "upgrade, or move the file away",
                         path, reason.message);
    if (status == SC_STORE_UNAVAILABLE)
        fail_like(error, &reason, "cannot read %s: %s", path, reason.message);
    return status;
}

static sc_store_status load_file(const sc_engine *engine, const sc_store_desc *file,
                                 sc_store_reader *read, void *user, bool *is_kept,
                                 sc_error *error) {
    if (!store_is_enabled(engine))
        return SC_STORE_MISSING;
    store_path where;
    if (!store_find_path(engine, file, &where, error))
        return SC_STORE_UNAVAILABLE;
    return load_path(where.path, file, read, user, is_kept, error);
}

sc_store_status store_peek(const sc_engine *engine, const sc_store_desc *file,
                           sc_store_reader *read, void *user, sc_error *error) {
    return load_file(engine, file, read, user, NULL, error);
}

sc_store_status store_load_to_mend(sc_engine *engine, const sc_store_desc *file,
                                   sc_store_reader *read, void *user, bool *is_kept,
                                   sc_error *error) {
    sc_store_status status = load_file(engine, file, read, user, is_kept, error);
    store_path where;
    if (!store_find_path(engine, file, &where, IGNORE_ERROR))
        return status;
    if (status == SC_STORE_UNAVAILABLE)
        unread_add(engine, where.path);
    else
        unread_remove(engine, where.path);
    return status;
}

sc_store_status sc_load_stored(sc_engine *engine, const sc_store_desc *file, sc_store_reader *read,
                               void *user, sc_error *error) {
    if (!require_engine(engine, error) || !require_argument(file, error))
        return SC_STORE_UNAVAILABLE;
    engine_begin_callback(engine);
    sc_store_status status = store_load_to_mend(engine, file, read, user, NULL, error);
    engine_end_callback(engine);
    return status;
}

bool store_may_save(const sc_engine *engine, sc_store_status found, const sc_error *problem,
                    sc_error *error) {
    if (found == SC_STORE_TOO_NEW || found == SC_STORE_UNAVAILABLE)
        return fail_like(error, problem, "not saved: %s", problem->message);
    if (found == SC_STORE_DAMAGED)
        kif_say(&engine->log, "%s", problem->message);
    return true;
}

static bool keep_unread(const sc_engine *engine, const char *path, sc_error *error) {
    sc_error cause;
    char aside[PATH_MAX];
    if (!kif_copy_aside(path, ".unread", aside, &cause))
        return fail_like(error, &cause, "not saved: %s", cause.message);
    kif_say(&engine->log, "%s could not be loaded earlier, so it has been kept as %s", path, aside);
    return true;
}

/* The game may never have loaded the file, or another program may have replaced it since. */
static bool make_way(sc_engine *engine, const char *path, const sc_store_desc *file,
                     sc_error *error) {
    sc_error problem;
    sc_store_status status = load_path(path, file, NULL, NULL, NULL, &problem);
    if (!store_may_save(engine, status, &problem, error))
        return false;
    if (status == SC_STORE_LOADED && unread_has(engine, path) && !keep_unread(engine, path, error))
        return false;
    unread_remove(engine, path);
    return true;
}

bool sc_save_stored(sc_engine *engine, const sc_store_desc *file, const void *bytes, size_t size,
                    sc_error *error) {
    if (!require_engine(engine, error) || !require_argument(file, error) ||
        (size > 0 && !require_argument(bytes, error)))
        return false;
    if (!store_is_enabled(engine))
        return true;
    store_path where;
    if (!store_find_path(engine, file, &where, error))
        return false;
    if (size > SC_MAX_STORED_BYTES)
        return fail_invalid(error,
                            "cannot save %s: it has %zu bytes, and the limit is %d; split it up",
                            file->name, size, SC_MAX_STORED_BYTES);
    if (!kif_make_folders(where.folder, error))
        return false;
    if (!make_way(engine, where.path, file, error))
        return false;

    size_t sealed_size;
    void *sealed = envelope_seal(file, size ? bytes : "", size, &sealed_size, error);
    if (!sealed)
        return false;
    bool saved = kif_write_file(where.path, sealed, sealed_size, error);
    free(sealed);
    return saved;
}

/* Objects of code that is built on the engine, such as the kit. They lie behind a header. */
#include <stddef.h>

#include <scanout/engine.h>

#include "engine/base/guards.h"

enum { SMALLEST_ROOM = 256, LARGEST_OBJECT = 1 << 16 };

typedef struct lent_object {
    object_header header;
    sc_engine *engine;
    sc_release_object *release;
    max_align_t contents[];
} lent_object;

static void destroy_lent(void *ended) {
    lent_object *lent = ended;
    sc_release_object *release = lent->release;
    lent->release = NULL;
    release(lent->contents);
    object_free(lent);
}

static const object_type lent_type = {.destroy = destroy_lent, .needs_engine = true};

static lent_object *header_of(const void *object) {
    return (lent_object *)((char *)object - offsetof(lent_object, contents));
}

void *sc_create_object(sc_engine *engine, size_t size, sc_release_object *release,
                       sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(release, error))
        return NULL;
    if (size > LARGEST_OBJECT) {
        fail_invalid(error, "an object may have 65536 bytes, not %zu; let it point to more", size);
        return NULL;
    }
    size_t room = SMALLEST_ROOM; /* ended objects rest by size, of which there may be only a few */
    while (room < size)
        room *= 2;
    lent_object *lent = object_create(engine, &lent_type, sizeof *lent + room, error);
    if (!lent)
        return NULL;
    lent->engine = engine;
    lent->release = release;
    return lent->contents;
}

bool sc_is_object(const void *object, sc_release_object *release) {
    const lent_object *lent = object ? header_of(object) : NULL;
    return object_is(lent, &lent_type) && guard_call(lent->engine, "a call on an object") &&
           release && lent->release == release;
}

void sc_destroy_object(void *object, sc_release_object *release) {
    if (sc_is_object(object, release))
        object_destroy(&header_of(object)->header);
}

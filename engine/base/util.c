#include "engine/base/util.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(sc_error) == sizeof(kif_error), "a message must fit in either");

bool sc_fail(sc_error *error, const char *format, ...) {
    sc_error unwanted;
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(error ? error->message : unwanted.message, format, arguments);
    va_end(arguments);
    if (!error)
        kif_say(NULL, "%s", unwanted.message);
    return false;
}

bool fail_because(sc_error *error, const kif_error *cause) {
    return sc_fail(error, "%s", cause->message);
}

bool fail_no_memory(sc_error *error) {
    return sc_fail(error, "out of memory; close other programs, or raise `ulimit -v`");
}

bool array_reserve(void *array_pointer, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < needed)
        grown = needed;

    void *items;
    memcpy(&items, array_pointer, sizeof items);
    items = reallocarray(items, grown, item_size);
    if (!items)
        return false;
    memcpy(array_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

#include "engine/base/util.h"

#include <stdlib.h>
#include <string.h>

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

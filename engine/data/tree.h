/* The memory of a tree of sc_data, for the readers that build one. */
#ifndef ENGINE_DATA_TREE_H
#define ENGINE_DATA_TREE_H

#include <scanout/data.h>

#include "engine/base/objects.h"

enum { MAX_DATA_DEPTH = 256, MAX_DATA_NODES = 40 * 1000 * 1000, MAX_DATA_BYTES = 1 << 30 };

typedef struct data_tree {
    object_header header;
    sc_data root;
    struct data_block *blocks; /* the newest first */
} data_tree;

/* Checks what was passed to `call`. */
data_tree *data_tree_create(const char *call, const char *name, const void *bytes, size_t size,
                            sc_error *error);

/* Gives the root of a tree that was read, and frees one that was not. It takes NULL. */
const sc_data *data_tree_finish(data_tree *tree, bool is_read);

/* Each lasts as long as the tree, and is NULL if memory is short. */
sc_data *data_tree_nodes(data_tree *tree, size_t count);
const char *data_tree_text(data_tree *tree, const char *text, size_t length);

bool data_fail_too_deep(const char *name, sc_error *error);
bool data_fail_too_many(const char *name, sc_error *error);

static inline const char *data_name(const char *name) {
    return name ? name : "the data";
}

#endif

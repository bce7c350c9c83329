#include "engine/data/tree.h"

#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"

enum { BLOCK_BYTES = 32 << 10 };

typedef struct data_block {
    struct data_block *next;
    size_t used, size;
    object_header
        none; /* so that sc_destroy_data can look before any node, and see it is no root */
    double room[];
} data_block;

static void destroy_tree(void *object) {
    data_tree *tree = object;
    for (data_block *block = tree->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    object_free(tree);
}

static const object_type tree_type = {.destroy = destroy_tree};

data_tree *data_tree_create(const char *call, const char *name, const void *bytes, size_t size,
                            sc_error *error) {
    if (!bytes)
        fail_invalid(error, "%s needs bytes to read", call);
    else if (size > MAX_DATA_BYTES)
        fail_unsupported(error, "%s is larger than the limit of %d MiB", name,
                         MAX_DATA_BYTES >> 20);
    else
        return object_create(NULL, &tree_type, sizeof(data_tree), error);
    return NULL;
}

const sc_data *data_tree_finish(data_tree *tree, bool is_read) {
    if (tree && !is_read)
        object_destroy(&tree->header);
    return is_read ? &tree->root : NULL;
}

void sc_destroy_data(const sc_data *root) {
    data_tree *tree = root ? (data_tree *)((char *)root - offsetof(data_tree, root)) : NULL;
    if (object_is(tree, &tree_type))
        object_destroy(&tree->header);
}

static void *allocate(data_tree *tree, size_t size) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    data_block *block = tree->blocks;
    if (!block || size > block->size - block->used) {
        bool is_alone = size > BLOCK_BYTES / 4; /* then the newest block stays in use */
        size_t room = is_alone ? size : BLOCK_BYTES;
        data_block **link = is_alone && block ? &block->next : &tree->blocks;
        if (!(block = malloc(sizeof *block + room)))
            return NULL;
        *block = (data_block){.next = *link, .size = room};
        *link = block;
    }
    block->used += size;
    return (char *)block->room + block->used - size;
}

sc_data *data_tree_nodes(data_tree *tree, size_t count) {
    return allocate(tree, count * sizeof(sc_data));
}

const char *data_tree_text(data_tree *tree, const char *text, size_t length) {
    if (length == 0)
        return "";
    char *copy = allocate(tree, length + 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

bool data_fail_too_deep(const char *name, sc_error *error) {
    return fail_unsupported(error, "%s is nested deeper than the limit of %d levels", name,
                            MAX_DATA_DEPTH);
}

bool data_fail_too_many(const char *name, sc_error *error) {
    return fail_unsupported(error, "%s holds more than the limit of %d million values", name,
                            MAX_DATA_NODES / 1000000);
}

/* ---- Questions ---- */

const sc_data *sc_data_find(const sc_data *node, const char *key) {
    if (!node || !key || node->kind == SC_DATA_ARRAY)
        return NULL;
    for (int i = 0; i < node->count; i++)
        if (strcmp(node->children[i].name, key) == 0)
            return &node->children[i];
    return NULL;
}

const sc_data *sc_data_at(const sc_data *node, int index) {
    return node && index >= 0 && index < node->count ? &node->children[index] : NULL;
}

double sc_data_number(const sc_data *node, const char *key, double fallback) {
    const sc_data *child = sc_data_find(node, key);
    bool is_number = child && (child->kind == SC_DATA_NUMBER || child->kind == SC_DATA_BOOL);
    return is_number ? child->number : fallback;
}

const char *sc_data_text(const sc_data *node, const char *key, const char *fallback) {
    const sc_data *child = sc_data_find(node, key);
    return child && (child->kind == SC_DATA_STRING || *child->text) ? child->text : fallback;
}

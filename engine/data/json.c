/* JSON, through Jansson, whose tree is copied into ours. */
#include "engine/data/tree.h"
#include "kernel_if/base/library.h"

#ifdef HAVE_JANSSON
#include <jansson.h>
#include <locale.h>
#include <string.h>

// clang-format off
#define JANSSON_CALLS(X) \
    X(json_array_get) X(json_array_size) X(json_delete) X(json_loadb) X(json_number_value) \
    X(json_object_iter) X(json_object_iter_key) X(json_object_iter_next) \
    X(json_object_iter_value) X(json_object_size) X(json_string_value)
// clang-format on
KIF_LIBRARY(jansson, "libjansson.so.4", "libjansson4", JANSSON_CALLS);

/* Jansson would find out only after it had built everything. */
static bool check_limits(const char *name, const char *text, size_t size, sc_error *error) {
    int depth = 0, values = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '"') {
            for (i++; i < size && text[i] != '"'; i++)
                i += text[i] == '\\';
            continue;
        }
        bool opens = text[i] == '[' || text[i] == '{';
        depth += opens - (text[i] == ']' || text[i] == '}');
        values += opens || text[i] == ',';
        if (depth > MAX_DATA_DEPTH)
            return data_fail_too_deep(name, error);
        if (values >= MAX_DATA_NODES)
            return data_fail_too_many(name, error);
    }
    return true;
}

static json_t *load(const char *name, const char *text, size_t size, sc_error *error) {
    /* Jansson copes with a decimal comma, but not with a decimal point of several bytes. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), before = uselocale(plain);
    json_error_t fault;
    json_t *root = jansson.json_loadb(
        text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    uselocale(before);
    if (plain)
        freelocale(plain);
    if (!root && !*fault.text)
        fail_no_memory(error);
    else if (!root)
        fail_damaged(error, "%s:%d:%d: this is not valid JSON: %s", name, fault.line, fault.column,
                     fault.text);
    return root;
}

/* An array or object whose children are being copied. */
typedef struct open_value {
    json_t *value;
    void *member; /* the next, of an object */
    sc_data *next, *end;
} open_value;

/* Copies all but the children, for which it makes room. */
static bool copy_value(data_tree *tree, json_t *value, const char *key, sc_data *node,
                       open_value *opened) {
    *node = (sc_data){.name = data_tree_text(tree, key, strlen(key)), .text = ""};
    *opened = (open_value){.value = value};
    if (json_is_number(value)) {
        node->kind = SC_DATA_NUMBER;
        node->number = jansson.json_number_value(value);
    } else if (json_is_boolean(value)) {
        node->kind = SC_DATA_BOOL;
        node->number = json_is_true(value);
    } else if (json_is_string(value)) {
        const char *text = jansson.json_string_value(value);
        node->kind = SC_DATA_STRING;
        node->text = data_tree_text(tree, text, strlen(text));
    } else if (json_is_array(value)) {
        node->kind = SC_DATA_ARRAY;
        node->count = (int)jansson.json_array_size(value);
    } else if (json_is_object(value)) {
        node->kind = SC_DATA_OBJECT;
        node->count = (int)jansson.json_object_size(value);
        opened->member = jansson.json_object_iter(value);
    }
    if (node->count > 0) {
        if (!(node->children = opened->next = data_tree_nodes(tree, (size_t)node->count)))
            return false;
        opened->end = opened->next + node->count;
    }
    return node->name && node->text;
}

static bool copy_tree(data_tree *tree, json_t *root) {
    open_value stack[MAX_DATA_DEPTH + 1];
    if (!copy_value(tree, root, "", &tree->root, stack))
        return false;
    for (int depth = 0; depth >= 0;) {
        open_value *parent = &stack[depth];
        if (parent->next == parent->end) {
            depth--;
            continue;
        }
        const char *key = "";
        json_t *child;
        if (parent->member) {
            key = jansson.json_object_iter_key(parent->member);
            child = jansson.json_object_iter_value(parent->member);
            parent->member = jansson.json_object_iter_next(parent->value, parent->member);
        } else {
            size_t left = (size_t)(parent->end - parent->next);
            child = jansson.json_array_get(parent->value,
                                           jansson.json_array_size(parent->value) - left);
        }
        if (!copy_value(tree, child, key, parent->next++, &stack[++depth]))
            return false;
    }
    return true;
}

static bool read_json(data_tree *tree, const char *name, const char *text, size_t size,
                      sc_error *error) {
    if (size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
        return fail_unsupported(error, "%s is in UTF-16; save it as UTF-8", name);
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!check_limits(name, text, size, error) || !kif_library_open(&jansson_library, name, error))
        return false;
    json_t *root = load(name, text + mark, size - mark, error);
    if (!root)
        return false;
    bool is_copied = copy_tree(tree, root);
    jansson.json_delete(root);
    return is_copied || fail_no_memory(error);
}
#else
static bool read_json(data_tree *tree, const char *name, const char *text, size_t size,
                      sc_error *error) {
    (void)tree, (void)text, (void)size;
    return kif_fail_left_out(name, "libjansson-dev", error);
}
#endif

const sc_data *sc_parse_json(const char *name, const void *bytes, size_t size, sc_error *error) {
    data_tree *tree = data_tree_create(__func__, data_name(name), bytes, size, error);
    return data_tree_finish(tree, tree && read_json(tree, data_name(name), bytes, size, error));
}

/* Custom properties, copied into plain trees of sc_data. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/map/reader.h"

enum { MAX_PROPERTIES = 4096 };

static const sc_data no_properties = {SC_DATA_OBJECT, .name = "", .text = ""};

/* A node whose value is still to be copied. */
typedef struct pending_value {
    sc_data *copy;
    const sc_data *source;
    bool is_described; /* by a name, a type and a value; JSON has a class's members bare */
} pending_value;

typedef struct property_copier {
    map_reader *reader;
    pending_value *pending;
    int count;
} property_copier;

static void add_children(property_copier *copier, sc_data *parent, sc_data_kind kind,
                         item_list items, bool are_described) {
    int count = count_items(items);
    sc_data *children = reader_allocate(copier->reader, (size_t)count, sizeof *children);
    *parent = (sc_data){kind, 0, children, parent->name, .text = ""};
    for (const sc_data *item;
         (item = next_item(&items)) &&
         reader_grow(copier->reader, &copier->pending, copier->count, sizeof(pending_value));) {
        const char *name = are_described ? sc_data_text(item, "name", "") : item->name;
        sc_data *child = &children[parent->count++];
        *child = (sc_data){.name = reader_copy(copier->reader, name), .text = ""};
        copier->pending[copier->count++] = (pending_value){child, item, are_described};
    }
}

static void copy_bare(property_copier *copier, sc_data *copy, const sc_data *source) {
    if (source->kind == SC_DATA_ARRAY || source->kind == SC_DATA_OBJECT)
        add_children(copier, copy, source->kind, (item_list){.parent = source}, false);
    else
        *copy = (sc_data){source->kind, .name = copy->name,
                          reader_copy(copier->reader, source->text), source->number};
}

static void add_properties(property_copier *copier, sc_data *parent, const sc_data *node) {
    const sc_data *list = sc_data_find(node, "properties");
    add_children(copier, parent, SC_DATA_OBJECT, (item_list){list, "property", 0},
                 list && list->kind != SC_DATA_OBJECT);
}

static void copy_described(property_copier *copier, sc_data *copy, const sc_data *source) {
    const char *type = sc_data_text(source, "type", "string");
    const sc_data *value = sc_data_find(source, "value");
    if (strcmp(type, "list") == 0) {
        add_children(copier, copy, SC_DATA_ARRAY, items_of(source, "value", "item"), true);
    } else if (strcmp(type, "color") == 0) {
        copy->kind = SC_DATA_NUMBER;
        copy->number = read_color(copier->reader, source, "value", 0);
        copy->text = read_name(copier->reader, source, "value", "");
    } else if (!is_xml(source)) {
        if (value)
            copy_bare(copier, copy, value);
    } else if (strcmp(type, "class") == 0) {
        add_properties(copier, copy, source);
    } else if (strcmp(type, "bool") == 0) {
        copy->kind = SC_DATA_BOOL;
        copy->number = read_flag(source, "value", false);
    } else if (value && value->kind == SC_DATA_NUMBER && strcmp(type, "string") != 0 &&
               strcmp(type, "file") != 0) {
        copy->kind = SC_DATA_NUMBER;
        copy->number = value->number;
    } else { /* a text of several lines is inside the element */
        copy->kind = SC_DATA_STRING;
        copy->text = reader_copy(copier->reader, value ? value->text : source->text);
    }
}

const sc_data *merge_properties(map_reader *reader, const sc_data *own, const sc_data *inherited) {
    if (inherited->count == 0)
        return own;
    if (own->count == 0)
        return inherited;
    sc_data *merged =
        reader_allocate(reader, 1 + (size_t)own->count + (size_t)inherited->count, sizeof *merged);
    if (!merged)
        return own;
    *merged = *own;
    merged->children = memcpy(merged + 1, own->children, (size_t)own->count * sizeof *merged);
    for (int i = 0; i < inherited->count; i++)
        if (!sc_data_find(own, inherited->children[i].name))
            merged[1 + merged->count++] = inherited->children[i];
    return merged;
}

const sc_data *read_properties(map_reader *reader, const sc_data *node) {
    const sc_data *list = sc_data_find(node, "properties");
    if (!list ||
        !reader_check_limit(reader, list->count, MAX_PROPERTIES, "properties of one thing"))
        return &no_properties;
    sc_data *properties = reader_allocate(reader, 1, sizeof *properties);
    if (!properties)
        return &no_properties;
    *properties = no_properties;
    property_copier copier = {.reader = reader};
    add_properties(&copier, properties, node);
    for (int i = 0; i < copier.count; i++) {
        pending_value next = copier.pending[i];
        (next.is_described ? copy_described : copy_bare)(&copier, next.copy, next.source);
    }
    free(copier.pending);
    return properties;
}

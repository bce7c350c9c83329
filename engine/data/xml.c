/* XML, through Expat. Expat reads nothing but what it is handed, so no DTD is fetched. */
#include "engine/data/tree.h"
#include "kernel_if/base/library.h"

#ifdef HAVE_EXPAT
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/base/values.h"

// clang-format off
#define EXPAT_CALLS(X) \
    X(XML_ErrorString) X(XML_GetCurrentColumnNumber) X(XML_GetCurrentLineNumber) \
    X(XML_GetErrorCode) X(XML_Parse) X(XML_ParserCreate) X(XML_ParserFree) \
    X(XML_SetAttlistDeclHandler) X(XML_SetCharacterDataHandler) X(XML_SetElementHandler) \
    X(XML_SetEntityDeclHandler) X(XML_SetUserData) X(XML_StopParser)
// clang-format on
KIF_LIBRARY(expat, "libexpat.so.1", "libexpat1", EXPAT_CALLS);

typedef struct xml_reader {
    XML_Parser parser;
    data_tree *tree;
    const char *name;
    sc_error *error;
    bool has_failed;

    /* Two stacks: each open element followed by its children so far, and the text of each. */
    sc_data *nodes;
    char *text;
    size_t node_count, node_capacity, text_length, text_capacity;
    struct {
        size_t node, text;
    } starts[MAX_DATA_DEPTH];
    int depth, total;
} xml_reader;

/* Expat may call a handler or two more after this. */
static void stop_unless(xml_reader *reader, bool is_well) {
    if (is_well)
        return;
    reader->has_failed = true;
    expat.XML_StopParser(reader->parser, XML_FALSE);
}

static bool push_node(xml_reader *reader, sc_data_kind kind, const char *name, const char *text) {
    if (++reader->total > MAX_DATA_NODES)
        return data_fail_too_many(reader->name, reader->error);
    sc_data node = {kind, .name = data_tree_text(reader->tree, name, strlen(name)),
                    .text = data_tree_text(reader->tree, text, strlen(text))};
    if (!node.name || !node.text ||
        !array_reserve(&reader->nodes, &reader->node_capacity, reader->node_count + 1, sizeof node))
        return fail_no_memory(reader->error);
    double number;
    if (*text && !text[strspn(text, "0123456789+-.eE")] && text_to_number(text, &number)) {
        node.kind = SC_DATA_NUMBER;
        node.number = number;
    }
    reader->nodes[reader->node_count++] = node;
    return true;
}

static bool open_element(xml_reader *reader, const char *tag, const char **attributes) {
    if (reader->depth == MAX_DATA_DEPTH)
        return data_fail_too_deep(reader->name, reader->error);
    reader->starts[reader->depth].node = reader->node_count;
    reader->starts[reader->depth++].text = reader->text_length;
    bool is_pushed = push_node(reader, SC_DATA_ELEMENT, tag, "");
    for (; is_pushed && *attributes; attributes += 2)
        is_pushed = push_node(reader, SC_DATA_STRING, attributes[0], attributes[1]);
    return is_pushed;
}

static bool close_element(xml_reader *reader) {
    size_t place = reader->starts[--reader->depth].node, start = reader->starts[reader->depth].text;
    sc_data *element = &reader->nodes[place];
    size_t count = reader->node_count - place - 1;
    if (count > 0) {
        sc_data *children = data_tree_nodes(reader->tree, count);
        if (!children)
            return fail_no_memory(reader->error);
        element->children = memcpy(children, element + 1, count * sizeof *children);
        element->count = (int)count;
    }
    /* The indentation between elements is no text. */
    bool has_elements = element[count].kind == SC_DATA_ELEMENT && count > 0;
    size_t first = start;
    while (has_elements && first < reader->text_length && (uint8_t)reader->text[first] <= ' ')
        first++;
    if (first < reader->text_length)
        element->text =
            data_tree_text(reader->tree, reader->text + start, reader->text_length - start);
    reader->node_count = place + 1;
    reader->text_length = start;
    return element->text || fail_no_memory(reader->error);
}

static bool add_text(xml_reader *reader, const char *text, size_t length) {
    if (!array_reserve(&reader->text, &reader->text_capacity, reader->text_length + length + 1, 1))
        return fail_no_memory(reader->error);
    memcpy(reader->text + reader->text_length, text, length);
    reader->text_length += length;
    return true;
}

static void on_start(void *user, const char *tag, const char **attributes) {
    xml_reader *reader = user;
    stop_unless(reader, !reader->has_failed && open_element(reader, tag, attributes));
}

static void on_end(void *user, const char *tag) {
    (void)tag;
    xml_reader *reader = user;
    stop_unless(reader, !reader->has_failed && close_element(reader));
}

static void on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    stop_unless(reader, !reader->has_failed && add_text(reader, text, (size_t)length));
}

/* Entities and default attributes both let a small file stand for a huge one. */
static void refuse_declaration(xml_reader *reader, const char *what, const char *name) {
    stop_unless(reader, !reader->has_failed &&
                            fail_unsupported(reader->error,
                                             "%s declares the XML %s \"%s\", which is not "
                                             "supported; write its value out where it is used",
                                             reader->name, what, name));
}

static void on_entity(void *user, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id;
    (void)notation;
    refuse_declaration(user, "entity", name);
}

static void on_attribute_list(void *user, const char *element, const char *name, const char *type,
                              const char *fallback, int is_required) {
    (void)element, (void)type, (void)is_required;
    if (fallback)
        refuse_declaration(user, "default attribute", name);
}

static void report_fault(const xml_reader *reader) {
    enum XML_Error code = expat.XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NO_MEMORY)
        fail_no_memory(reader->error);
    else if (code == XML_ERROR_UNKNOWN_ENCODING)
        fail_unsupported(reader->error,
                         "%s is in an encoding that cannot be read; save it as UTF-8",
                         reader->name);
    else
        fail_damaged(reader->error, "%s:%lu:%lu: this is not valid XML: %s", reader->name,
                     (unsigned long)expat.XML_GetCurrentLineNumber(reader->parser),
                     (unsigned long)expat.XML_GetCurrentColumnNumber(reader->parser) + 1,
                     code == XML_ERROR_NO_ELEMENTS ? "it is cut short"
                                                   : expat.XML_ErrorString(code));
}

static bool read_xml(data_tree *tree, const char *name, const char *text, size_t size,
                     sc_error *error) {
    if (!kif_library_open(&expat_library, name, error))
        return false;
    xml_reader reader = {expat.XML_ParserCreate(NULL), tree, name, .error = error};
    if (!reader.parser)
        return fail_no_memory(error);
    expat.XML_SetUserData(reader.parser, &reader);
    expat.XML_SetElementHandler(reader.parser, on_start, on_end);
    expat.XML_SetCharacterDataHandler(reader.parser, on_text);
    expat.XML_SetEntityDeclHandler(reader.parser, on_entity);
    expat.XML_SetAttlistDeclHandler(reader.parser, on_attribute_list);
    bool is_read = expat.XML_Parse(reader.parser, text, (int)size, XML_TRUE) == XML_STATUS_OK &&
                   !reader.has_failed && reader.nodes;
    if (is_read)
        tree->root = reader.nodes[0];
    else if (!reader.has_failed)
        report_fault(&reader);
    expat.XML_ParserFree(reader.parser);
    free(reader.nodes);
    free(reader.text);
    return is_read;
}
#else
static bool read_xml(data_tree *tree, const char *name, const char *text, size_t size,
                     sc_error *error) {
    (void)tree, (void)text, (void)size;
    return kif_fail_left_out(name, "libexpat1-dev", error);
}
#endif

const sc_data *sc_parse_xml(const char *name, const void *bytes, size_t size, sc_error *error) {
    data_tree *tree = data_tree_create(__func__, data_name(name), bytes, size, error);
    return data_tree_finish(tree, tree && read_xml(tree, data_name(name), bytes, size, error));
}

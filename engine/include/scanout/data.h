/* JSON, XML, base64 and compressed data. These calls need no engine, and any thread may make them.
 * `name` is the file's, for messages. */
#ifndef SCANOUT_DATA_H
#define SCANOUT_DATA_H

#include <scanout/base.h>

/* ---- JSON and XML ---- */

typedef enum sc_data_kind {
    SC_DATA_NULL,
    SC_DATA_BOOL,
    SC_DATA_NUMBER, /* or an XML attribute that reads as one */
    SC_DATA_STRING, /* or any other attribute */
    SC_DATA_ARRAY,
    SC_DATA_OBJECT,
    SC_DATA_ELEMENT /* of XML: its children are its attributes, and then its elements */
} sc_data_kind;

/* A node of a tree that never changes. This struct will never grow. */
typedef struct sc_data {
    sc_data_kind kind;
    int count;                      /* of children */
    const struct sc_data *children; /* in the order of the file */
    const char *name;               /* a key, tag or attribute's name; otherwise empty */
    const char *text; /* in UTF-8: a string, any attribute, or an element's text; otherwise empty */
    double number;    /* 1 for true; 0 for what is no number */
} sc_data;

/* Each gives the root. Nesting may be 256 deep, with 40 million nodes in all. XML may name a DTD,
 * which is not read, but may not declare entities. */
SC_API const sc_data *sc_parse_json(const char *name, const void *bytes, size_t size,
                                    sc_error *error);
SC_API const sc_data *sc_parse_xml(const char *name, const void *bytes, size_t size,
                                   sc_error *error);

/* Frees a whole tree, given its root. No engine owns one, so sc_close does not. */
SC_API void sc_destroy_data(const sc_data *root);

/* The first child of that name, or the one at that index. Each takes NULL, and gives NULL if there
 * is none, so calls can be chained. */
SC_API const sc_data *sc_data_find(const sc_data *node, const char *key);
SC_API const sc_data *sc_data_at(const sc_data *node, int index);

/* The value of the child of that name, or `fallback` if it is absent or of another kind. A bool
 * counts as a number, and any attribute as text. */
SC_API double sc_data_number(const sc_data *node, const char *key, double fallback);
SC_API const char *sc_data_text(const sc_data *node, const char *key, const char *fallback);

/* ---- Packed bytes ---- */

/* Gives bytes that the caller must free(), and their number. White space is skipped. */
SC_API void *sc_decode_base64(const char *name, const char *text, size_t *size, sc_error *error);

/* Unpacks zlib, gzip or Zstandard data, told by its content. It must fill `unpacked` exactly. */
SC_API bool sc_decompress(const char *name, const void *packed, size_t packed_size, void *unpacked,
                          size_t unpacked_size, sc_error *error);

#endif

/* JSON, XML, base64 and compressed data. */
#include <string.h>

#include <scanout/data.h>

#include "tests/fuzz/fuzz.h"

/* A tree has no more nodes than its file has bytes, or one. */
static void check_tree(const sc_data *root, size_t size, const sc_error *error) {
    REQUIRE(root || error->message[0]);
    const sc_data **queue = calloc(size + 1, sizeof(const sc_data *));
    size_t count = root ? 1 : 0;
    queue[0] = root;
    for (size_t i = 0; i < count; i++) {
        const sc_data *node = queue[i];
        REQUIRE(strlen(node->name) + strlen(node->text) <= 2 * size);
        REQUIRE(count + (size_t)node->count <= size + 1);
        for (int child = 0; child < node->count; child++)
            queue[count++] = sc_data_at(node, child);
    }
    free((void *)queue);
    sc_destroy_data(root);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sc_error json_error = {""}, xml_error = {""}, error;
    check_tree(sc_parse_json("fuzz", data, size, &json_error), size, &json_error);
    check_tree(sc_parse_xml("fuzz", data, size, &xml_error), size, &xml_error);

    char *text = strndup((const char *)data, size), unpacked[12];
    size_t count;
    void *bytes = sc_decode_base64("fuzz", text, &count, &error);
    REQUIRE(count <= size * 3 / 4);
    sc_decompress("fuzz", bytes ? bytes : data, bytes ? count : size, unpacked, sizeof unpacked,
                  &error);
    free(bytes);
    free(text);
    return 0;
}

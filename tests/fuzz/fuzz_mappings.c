/* Gamepad mappings: whatever loads is in range, and can be found again. */
#include "engine/input/mappings.h"
#include "tests/fuzz/fuzz.h"

static void check_mapping(const kif_pad_mapping *mapping) {
    REQUIRE(mapping->count > 0 && mapping->count <= KIF_MAX_PAD_BINDINGS);
    for (int i = 0; i < mapping->count; i++) {
        const kif_pad_binding *binding = &mapping->bindings[i];
        REQUIRE(binding->control < KIF_PAD_CONTROL_COUNT && binding->source <= KIF_FROM_HAT);
        REQUIRE(binding->input.from != binding->input.to);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    line_reader reader;
    mapping_table table = {0};
    if (!lines_open_memory(&reader, "fuzz", data, size, MAX_MAPPING_FILE_BYTES, NULL))
        return 0;
    REQUIRE(mappings_read(&table, &reader, true, NULL, NULL));
    for (size_t i = 0; i < table.count; i++) {
        check_mapping(&table.rows[i].mapping);
        REQUIRE(mappings_find(&table, &table.rows[i].model));
    }
    mappings_free(&table);
    lines_close(&reader);
    return 0;
}

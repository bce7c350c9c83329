/* Saved bindings: whatever loads can be saved, and loading that gives the same again. */
#include <string.h>

#include "engine/input/input_system.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const sc_action_desc actions[] = {{"fire", .everyone = "pad:south key:space"},
                                             {"left", .player = {"key:a", "key:left"}}};
    static sc_engine engine;
    if (!engine.input)
        engine.input = input_create(&(input_config){.back_end = &kif_headless_back_end}, NULL);
    REQUIRE(engine.input && sc_define_actions(&engine, actions, 2, NULL));
    sc_bindings_from_text(&engine, "fuzz", (const char *)data, size, NULL);

    char *saved = strdup(sc_bindings_to_text(&engine));
    REQUIRE(saved && sc_bindings_from_text(&engine, "saved", saved, strlen(saved), NULL));
    REQUIRE(strcmp(saved, sc_bindings_to_text(&engine)) == 0);
    free(saved);
    return 0;
}

/* Stored files and the settings in them. What is read must save as a file that reads cleanly. */
#include <stdlib.h>
#include <string.h>

#include "engine/store/envelope.h"
#include "engine/store/settings.h"
#include "tests/fuzz/fuzz.h"

static void try_settings(const char *text) {
    bool flag = false;
    int integer = 0, choice = 0;
    float number = 0;
    char name[8] = "";
    const sc_setting table[] = {
        {"f", "A flag", .flag = &flag},
        {"i", NULL, .integer = &integer},
        {"c", NULL, .integer = &choice, .choices = (const char *const[]){"a", "b", NULL}},
        {"n", NULL, .number = &number},
        {"t", NULL, .text = name, .text_size = sizeof name},
        {0}};
    sc_error error;
    settings_from_text(table, "fuzz", text, NULL, &error);
    char *saved = settings_to_text(table, text), *before = settings_to_text(table, "");
    REQUIRE(settings_from_text(table, "fuzz", saved, NULL, &error));
    char *after = settings_to_text(table, "");
    REQUIRE(strcmp(before, after) == 0);
    free(saved);
    free(before);
    free(after);
}

static void try_round_trip(const uint8_t *data, size_t size) {
    const sc_store_desc file = {.name = "fuzz"};
    size_t sealed_size;
    void *sealed = envelope_seal(&file, data, size, &sealed_size, NULL);
    envelope_contents contents;
    REQUIRE(envelope_open(&file, sealed, sealed_size, &contents, NULL) == SC_STORE_LOADED);
    REQUIRE(contents.size == size && memcmp(contents.bytes, data, size) == 0);
    free(contents.bytes);
    free(sealed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const sc_store_desc file = {.name = "fuzz", .version = 2, .text = true};
    envelope_contents contents;
    sc_error error;
    if (envelope_open(&file, data, size, &contents, &error) == SC_STORE_LOADED) {
        try_settings(contents.bytes);
        free(contents.bytes);
    }
    try_round_trip(data, size);
    return 0;
}

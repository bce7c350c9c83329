/* The options that take a value for each output, with commas between. */
#ifndef ENGINE_CORE_DISPLAY_OPTIONS_H
#define ENGINE_CORE_DISPLAY_OPTIONS_H

#include "engine/core/options.h"
#include "engine/input/panels.h"
#include "kernel_if/display/display.h"

typedef struct connector_list {
    int count;
    char names[KIF_MAX_OUTPUTS][KIF_OUTPUT_NAME_BYTES];
} connector_list;

/* In these two, a single value stands for every output. */
typedef struct mode_list {
    int count;
    kif_mode modes[KIF_MAX_OUTPUTS];
} mode_list;

typedef struct rotation_list {
    int count;
    int degrees[KIF_MAX_OUTPUTS]; /* or ROTATION_OF_PANEL */
} rotation_list;

/* NULL is an empty list. On failure `wanted` says what would do, as with value_parse. */
bool connector_list_parse(const char *text, connector_list *list, sc_error *wanted);
bool mode_list_parse(const char *text, mode_list *list, sc_error *wanted);
bool rotation_list_parse(const char *text, rotation_list *list, sc_error *wanted);
bool touch_list_parse(const char *text, input_panels *list, sc_error *wanted);

/* All of them, read. */
typedef struct output_options {
    int most_outputs;
    connector_list connectors;
    mode_list modes;
    rotation_list rotations;
    input_panels panels;
} output_options;

/* Fails if the lists' lengths do not agree. */
bool output_options_read(output_options *read, const engine_options *options, sc_error *error);

#endif

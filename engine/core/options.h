/* The command line and the environment: the engine's options, and the game's own. */
#ifndef ENGINE_CORE_OPTIONS_H
#define ENGINE_CORE_OPTIONS_H

#include <stdio.h>

#include <scanout/engine.h>

enum { NOT_GIVEN = -1 };

typedef struct option_size {
    int width, height, refresh_hz;
} option_size;

/* What is not given is zero, but for the choices and `workers`, which are NOT_GIVEN. */
typedef struct engine_options {
    bool headless, window;
    int frames;
    option_size mode, render_size;
    int scaling, quarter_turns, pixel_format; /* choices */
    bool software_scaling, low_latency;
    int renderers, workers;
    int simd; /* a kif_simd that this processor has */
    const char *card, *connector;
    bool wait_display, no_atomic, no_vt_switch;
    int vt, seat;
    const char *audio;
    const char *input, *gamepad_mappings, *touch_calibration;
    const char *data_dir;
    const char *screenshot, *wav, *stats;
    bool overlay, verbose, help, version;

    const char **arguments; /* that no option took; free() the list */
    int argument_count;
} engine_options;

/* An option of the engine's. `parse` stores into the field at `offset` in engine_options. */
typedef struct option_spec option_spec;
struct option_spec {
    const char *name;
    const char *value_name; /* NULL for a flag */
    const char *help;
    bool (*parse)(const option_spec *spec, const char *text, void *field, sc_error *expected);
    size_t offset;
    int min, max;
};

/* option_table.c. The table ends with an option that has no name. */
extern const option_spec engine_option_table[];
engine_options options_defaults(void);

/* Reads SCANOUT_NAME variables and then the arguments, which win. Failure means wrong usage. */
bool options_read(const sc_game *game, int argc, char **argv, engine_options *options,
                  sc_error *error);

/* help.c */
void help_write(FILE *file, const sc_game *game);
void help_write_version(FILE *file, const sc_game *game);

#endif

/* The command line and the environment: the engine's options, and the game's own. */
#ifndef ENGINE_CORE_OPTIONS_H
#define ENGINE_CORE_OPTIONS_H

#include <stdio.h>

#include <scanout/display.h>
#include <scanout/engine.h>

#include "engine/base/values.h"

enum { NOT_GIVEN = -1 };
enum { DISPLAYS_MIRROR, DISPLAYS_SPAN };

/* What is not given is zero, but for the choices and `workers`, which are NOT_GIVEN. */
typedef struct engine_options {
    bool headless, real_time, window;
    int frames;
    const char *mode, *rotate, *touch_devices; /* lists, as `connector` is */
    picture_mode render_size;
    int scaling, scaler, pixel_format, displays; /* choices */
    int scanlines;
    bool software_scaling, low_latency;
    int renderers, workers;
    int simd; /* a kif_simd that this processor has */
    const char *card, *connector;
    bool wait_display, no_atomic, no_vt_switch;
    int vt, seat;
    const char *audio;
    int audio_latency, audio_keep_alive;
    const char *input, *gamepad_mappings, *touch_calibration;
    const char *data_dir;
    const char *screenshot, *wav, *stats;
    bool overlay, verbose, help, version;

    const char **arguments; /* that no option took */
    int argument_count;
    char *texts;    /* see options_copy_texts */
    uint64_t given; /* by the user: a bit for each row of the table */
} engine_options;

/* An option of the engine's. Its value goes to the field at `offset` in engine_options. */
typedef struct option_spec {
    const char *name;
    const char *value_name; /* NULL for a flag; for a choice, its words in order, as in "a|b" */
    const char *help;
    value_type type;
    size_t offset;
    int min, max;
} option_spec;

/* option_table.c. The table ends with an option that has no name. */
extern const option_spec engine_option_table[];
engine_options options_defaults(void);
bool option_parse(const option_spec *spec, const char *text, engine_options *options,
                  sc_error *wanted);
void help_write(FILE *file, const sc_game *game);
void help_write_version(FILE *file, const sc_game *game);

/* The name of its variable in the environment. */
enum { OPTION_VARIABLE_BYTES = 64 };
void option_variable(const option_spec *spec, char variable[OPTION_VARIABLE_BYTES]);

/* Reads SCANOUT_NAME variables and then the arguments, which win. Failure means wrong usage. */
bool options_read(const sc_game *game, int argc, char **argv, engine_options *options,
                  sc_error *error);
/* Then sc_game's `engine_options`, for what the user has not given. */
bool options_read_from_code(const char *const *words, engine_options *options, sc_error *error);

/* Last: the program's own words need not outlive sc_open. */
bool options_copy_texts(engine_options *options, sc_error *error);
void options_free(engine_options *options);

/* description.c */
void description_copy(sc_game *copy, const sc_game *game);
bool description_settle(sc_game *game, const engine_options *options, sc_error *error);
bool description_check_picture(const char *owner, const sc_picture *picture, sc_error *error);
sc_picture description_picture(const sc_game *game, const engine_options *options);

#endif

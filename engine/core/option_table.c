/* The options that every program takes. --help is made from the same table. */
#include <limits.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/base/util.h"
#include "engine/core/display_options.h"
#include "engine/core/options.h"
#include "engine/jobs/pool.h"
#include "engine/render/render.h"

enum { DEFAULT_RENDERERS = 2, LAST_VT = 63 };

#define FIELD(name) .offset = offsetof(engine_options, name)

const option_spec engine_option_table[] = {
    {"headless", NULL, "use no devices; run on virtual time, one tick a frame", VALUE_FLAG,
     FIELD(headless)},
    {"real-time", NULL, "with --headless: keep to the clock, as a display would", VALUE_FLAG,
     FIELD(real_time)},
    {"window", NULL, "run in a window on the desktop; F12 switches away and back", VALUE_FLAG,
     FIELD(window)},
    {"frames", "N", "quit after N frames", VALUE_INT, FIELD(frames), 1, INT_MAX},

    {"mode", "WxH[@Hz]", "the display's mode, or a modeline (headless: 1280x720)", VALUE_TEXT,
     FIELD(mode)},
    {"render-size", "WxH", "draw at this size, and scale it to the screen", VALUE_SIZE,
     FIELD(render_size), .max = MAX_PICTURE_SIZE},
    {"scaling", "fit|integer|stretch", "how the picture is enlarged", VALUE_CHOICE, FIELD(scaling)},
    {"scaler", "auto|nearest|smooth|sharp", "how its pixels are enlarged", VALUE_CHOICE,
     FIELD(scaler)},
    {"scanlines", "PERCENT", "darken the lower half of each of its rows", VALUE_INT,
     FIELD(scanlines), .max = 100},
    {"software-scaling", NULL, "scale on the CPU, even if the display could", VALUE_FLAG,
     FIELD(software_scaling)},
    {"rotate", "0|90|180|270", "turn the picture clockwise (default: as the panel says)",
     VALUE_TEXT, FIELD(rotate)},
    {"pixel-format", "xrgb8888|rgb565|rgb888", "the display's format (default: the best it has)",
     VALUE_CHOICE, FIELD(pixel_format)},
    {"low-latency", NULL, "start each frame as late as is safe, with one in flight", VALUE_FLAG,
     FIELD(low_latency)},

    {"renderers", "N|auto", "drawing threads (default 2); 0 draws on the game's own", VALUE_INT,
     FIELD(renderers), .max = POOL_MAX_RENDERERS},
    {"workers", "N|auto", "threads for jobs only (default: one for each spare core)", VALUE_INT,
     FIELD(workers), .max = POOL_MAX_WORKERS},
    {"simd", "auto|none|sse2|avx2|neon", "the instruction set", VALUE_CHOICE, FIELD(simd)},

    {"card", "PATH", "the DRM card, such as /dev/dri/card1", VALUE_TEXT, FIELD(card)},
    {"connector", "NAME[,NAME]", "the output, such as HDMI-A-1, or several", VALUE_TEXT,
     FIELD(connector)},
    {"displays", "mirror|span", "how several outputs share the picture", VALUE_CHOICE,
     FIELD(displays)},
    {"touch-devices", "A,B", "for each connector, part of its touch screen's name or port",
     VALUE_TEXT, FIELD(touch_devices)},
    {"wait-display", NULL, "wait for a card that is late or busy", VALUE_FLAG, FIELD(wait_display)},
    {"no-atomic", NULL, "set modes with the legacy calls, for a faulty driver", VALUE_FLAG,
     FIELD(no_atomic)},
    {"vt", "N", "run on this virtual terminal", VALUE_INT, FIELD(vt), 1, LAST_VT},
    {"no-vt-switch", NULL, "ignore Ctrl+Alt+Fn", VALUE_FLAG, FIELD(no_vt_switch)},
    {"seat", "auto|always|never", "get the devices from seatd or logind", VALUE_CHOICE,
     FIELD(seat)},
    {"audio", "PCM|none", "the ALSA device, such as hw:0", VALUE_TEXT, FIELD(audio)},
    {"audio-latency", "MS", "the sound buffer (default 10; 32 without real-time priority)",
     VALUE_INT, FIELD(audio_latency), 2, 500},
    {"audio-keep-alive", "auto|always|never", "play silence between sounds (auto: on HDMI)",
     VALUE_CHOICE, FIELD(audio_keep_alive)},
    {"gamepad-mappings", "FILE", "mappings in the format of SDL's gamecontrollerdb.txt", VALUE_TEXT,
     FIELD(gamepad_mappings)},
    {"touch-calibration", "MATRIX", "six numbers, as in libinput: \"1 0 0 0 1 0\"", VALUE_TEXT,
     FIELD(touch_calibration)},
    {"data-dir", "FOLDER", "keep settings and scores here", VALUE_TEXT, FIELD(data_dir)},

    {"input", "FILE", "play scripted input", VALUE_TEXT, FIELD(input)},
    {"screenshot", "FILE", "write the last frame, as .png or .ppm", VALUE_TEXT, FIELD(screenshot)},
    {"wav", "FILE", "write all the sound that was mixed", VALUE_TEXT, FIELD(wav)},
    {"stats", "FILE", "write figures about the run, as JSON", VALUE_TEXT, FIELD(stats)},
    {"overlay", NULL, "show frame times and each thread's load", VALUE_FLAG, FIELD(overlay)},
    {"verbose", NULL, "say what the engine finds and does", VALUE_FLAG, FIELD(verbose)},
    {"help", NULL, "show this help", VALUE_FLAG, FIELD(help)},
    {"version", NULL, "show the version", VALUE_FLAG, FIELD(version)},
    {0},
};
_Static_assert(COUNT_OF(engine_option_table) <= 64, "each has a bit in `given`");

engine_options options_defaults(void) {
    return (engine_options){.scaling = NOT_GIVEN,
                            .displays = NOT_GIVEN,
                            .pixel_format = NOT_GIVEN,
                            .renderers = DEFAULT_RENDERERS,
                            .workers = POOL_AUTO_WORKERS,
                            .simd = (int)kif_simd_best()};
}

/* ---- Values ---- */

static bool parse_choice(const option_spec *spec, const char *text, value_spec value,
                         sc_error *wanted) {
    char list[64], *rest = list;
    const char *words[8] = {0};
    snprintf(list, sizeof list, "%s", spec->value_name);
    for (size_t i = 0; i + 1 < COUNT_OF(words); i++)
        words[i] = text_next_field(&rest, '|');
    value.choices = words;
    return value_parse(&value, text, wanted);
}

static bool parse_simd(const option_spec *spec, const char *text, int *level, sc_error *wanted) {
    int position;
    if (!parse_choice(spec, text, (value_spec){VALUE_CHOICE, .target = &position}, wanted))
        return false;
    *level = position == 0 ? (int)kif_simd_best() : position - 1;
    return kif_simd_available(*level) ||
           fail_invalid(wanted, "an instruction set that this processor has, such as %s",
                        kif_simd_name(kif_simd_best()));
}

static bool parse_count(const value_spec *value, const char *text, int automatic,
                        sc_error *wanted) {
    if (!text_same(text, "auto"))
        return value_parse(value, text, wanted) ||
               fail_invalid(wanted, "%s, or auto", wanted->message);
    *(int *)value->target = automatic;
    return true;
}

bool option_parse(const option_spec *spec, const char *text, engine_options *options,
                  sc_error *wanted) {
    value_spec value = {spec->type, (char *)options + spec->offset, spec->min, spec->max, NULL};
    if (value.target == &options->simd)
        return parse_simd(spec, text, &options->simd, wanted);
    if (value.target == &options->renderers)
        return parse_count(&value, text, min_int(kif_core_count(), spec->max), wanted);
    if (value.target == &options->workers)
        return parse_count(&value, text, POOL_AUTO_WORKERS, wanted);
    if ((value.target == &options->connector &&
         !connector_list_parse(text, &(connector_list){0}, wanted)) ||
        (value.target == &options->touch_devices &&
         !touch_list_parse(text, &(input_panels){0}, wanted)) ||
        (value.target == &options->mode && !mode_list_parse(text, &(mode_list){0}, wanted)) ||
        (value.target == &options->rotate &&
         !rotation_list_parse(text, &(rotation_list){0}, wanted)))
        return false;
    if (spec->type == VALUE_CHOICE)
        return parse_choice(spec, text, value, wanted);
    if (spec->type == VALUE_TEXT && !*text)
        return fail_invalid(wanted, "%s, not an empty text", spec->value_name);
    return value_parse(&value, text, wanted);
}

/* ---- --help and --version ---- */

enum { HELP_COLUMN = 26 };

static void write_option(FILE *file, const char *name, const char *value_name, const char *help) {
    int width =
        fprintf(file, "  --%s%s%s", name, value_name ? " " : "", value_name ? value_name : "");
    if (width > HELP_COLUMN - 2) {
        fputc('\n', file);
        width = 0;
    }
    fprintf(file, "%*s%s\n", HELP_COLUMN - width, "", help ? help : "");
}

void help_write(FILE *file, const sc_game *game) {
    fprintf(file, "Usage: %s [OPTION]...%s%s\n", game->name, game->arguments ? " " : "",
            game->arguments ? game->arguments : "");
    if (game->summary)
        fprintf(file, "%s\n", game->summary);

    if (game->options && game->options->name)
        fputs("\nOptions:\n", file);
    for (const sc_option *own = game->options; own && own->name; own++)
        write_option(file, own->name, own->flag || own->value_name ? own->value_name : "VALUE",
                     own->help);

    fputs("\nEngine options (also in the environment, as in SCANOUT_RENDER_SIZE=640x360):\n", file);
    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        write_option(file, spec->name, spec->value_name, spec->help);
}

void help_write_version(FILE *file, const sc_game *game) {
    if (game->version)
        fprintf(file, "%s %s (Scanout %s)\n", game->name, game->version, SC_VERSION);
    else
        fprintf(file, "%s (Scanout %s)\n", game->name, SC_VERSION);
}

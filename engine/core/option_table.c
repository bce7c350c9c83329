/* The options that every program takes. On a bad value, a parser says what it expected. */
#include <limits.h>
#include <strings.h>

#include "engine/base/util.h"
#include "engine/core/options.h"
#include "engine/core/values.h"
#include "engine/jobs/pool.h"
#include "engine/render/render.h"

enum { DEFAULT_RENDERERS = 2, LAST_VT = 63 };

static bool parse_flag(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    (void)spec;
    return value_to_flag(text, field) || sc_fail(expected, "1 or 0");
}

static bool parse_text(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    *(const char **)field = text;
    return *text || sc_fail(expected, "%s, not an empty text", spec->value_name);
}

static bool parse_int(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    return value_to_int(text, spec->min, spec->max, field) ||
           sc_fail(expected, "a whole number from %d to %d", spec->min, spec->max);
}

/* The words of `value_name` are in the order of the enum that the field holds. */
static bool parse_choice(const option_spec *spec, const char *text, void *field,
                         sc_error *expected) {
    return value_to_choice(text, spec->value_name, field) ||
           sc_fail(expected, "one of %s", spec->value_name);
}

static bool parse_mode(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    option_size *mode = field;
    return value_to_size(text, spec->max, &mode->width, &mode->height, &mode->refresh_hz) ||
           sc_fail(expected, "a mode such as 1280x720 or 1280x720@60, each side at most %d",
                   spec->max);
}

static bool parse_size(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    option_size *size = field;
    return value_to_size(text, spec->max, &size->width, &size->height, NULL) ||
           sc_fail(expected, "a size such as 640x360, each side at most %d", spec->max);
}

static bool parse_count(const option_spec *spec, const char *text, int automatic, int *count,
                        sc_error *expected) {
    if (strcasecmp(text, "auto") == 0) {
        *count = automatic;
        return true;
    }
    return value_to_int(text, 0, spec->max, count) ||
           sc_fail(expected, "a whole number from 0 to %d, or auto", spec->max);
}

static bool parse_renderers(const option_spec *spec, const char *text, void *field,
                            sc_error *expected) {
    return parse_count(spec, text, min_int(kif_core_count(), spec->max), field, expected);
}

static bool parse_workers(const option_spec *spec, const char *text, void *field,
                          sc_error *expected) {
    return parse_count(spec, text, POOL_AUTO_WORKERS, field, expected);
}

static bool parse_simd(const option_spec *spec, const char *text, void *field, sc_error *expected) {
    int position;
    if (!parse_choice(spec, text, &position, expected))
        return false;
    kif_simd level = position == 0 ? kif_simd_best() : (kif_simd)(position - 1);
    *(int *)field = (int)level;
    return kif_simd_available(level) ||
           sc_fail(expected, "an instruction set that this processor has, such as %s",
                   kif_simd_name(kif_simd_best()));
}

#define FIELD(name) .offset = offsetof(engine_options, name)

const option_spec engine_option_table[] = {
    {"headless", NULL, "use no devices; run on virtual time, one tick a frame", parse_flag,
     FIELD(headless)},
    {"window", NULL, "run in a window on the desktop; F12 switches away and back", parse_flag,
     FIELD(window)},
    {"frames", "N", "quit after N frames", parse_int, FIELD(frames), 1, INT_MAX},

    {"mode", "WxH[@Hz]", "the display's mode (headless: 1280x720)", parse_mode, FIELD(mode),
     .max = MAX_PICTURE_SIZE},
    {"render-size", "WxH", "draw at this size, and scale it to the screen", parse_size,
     FIELD(render_size), .max = MAX_PICTURE_SIZE},
    {"scaling", "fit|integer|stretch", "how the picture is enlarged", parse_choice, FIELD(scaling)},
    {"software-scaling", NULL, "scale on the CPU, even if the display could", parse_flag,
     FIELD(software_scaling)},
    {"rotate", "0|90|180|270", "turn the picture clockwise (default: as the panel says)",
     parse_choice, FIELD(quarter_turns)},
    {"pixel-format", "xrgb8888|rgb565|rgb888", "the display's format (default: the best it has)",
     parse_choice, FIELD(pixel_format)},
    {"low-latency", NULL, "keep one frame in flight instead of two", parse_flag,
     FIELD(low_latency)},

    {"renderers", "N|auto", "drawing threads (default 2); 0 draws on the game's own",
     parse_renderers, FIELD(renderers), .max = POOL_MAX_RENDERERS},
    {"workers", "N|auto", "threads for jobs only (default: one for each spare core)", parse_workers,
     FIELD(workers), .max = POOL_MAX_WORKERS},
    {"simd", "auto|none|sse2|avx2|neon", "the instruction set", parse_simd, FIELD(simd)},

    {"card", "PATH", "the DRM card, such as /dev/dri/card1", parse_text, FIELD(card)},
    {"connector", "NAME", "the output, such as HDMI-A-1", parse_text, FIELD(connector)},
    {"wait-display", NULL, "wait for a card that is late or busy", parse_flag, FIELD(wait_display)},
    {"no-atomic", NULL, "set modes with the legacy calls, for a faulty driver", parse_flag,
     FIELD(no_atomic)},
    {"vt", "N", "run on this virtual terminal", parse_int, FIELD(vt), 1, LAST_VT},
    {"no-vt-switch", NULL, "ignore Ctrl+Alt+Fn", parse_flag, FIELD(no_vt_switch)},
    {"seat", "auto|always|never", "get the devices from seatd or logind", parse_choice,
     FIELD(seat)},
    {"audio", "PCM|none", "the ALSA device, such as hw:0", parse_text, FIELD(audio)},
    {"gamepad-mappings", "FILE", "mappings in the format of SDL's gamecontrollerdb.txt", parse_text,
     FIELD(gamepad_mappings)},
    {"touch-calibration", "MATRIX", "six numbers, as in libinput: \"1 0 0 0 1 0\"", parse_text,
     FIELD(touch_calibration)},
    {"data-dir", "FOLDER", "keep settings and scores here", parse_text, FIELD(data_dir)},

    {"input", "FILE", "play scripted input", parse_text, FIELD(input)},
    {"screenshot", "FILE", "write the last frame, as .png or .ppm", parse_text, FIELD(screenshot)},
    {"wav", "FILE", "write all the sound that was mixed", parse_text, FIELD(wav)},
    {"stats", "FILE", "write figures about the run, as JSON", parse_text, FIELD(stats)},
    {"overlay", NULL, "show frame times and each thread's load", parse_flag, FIELD(overlay)},
    {"verbose", NULL, "say what the engine finds and does", parse_flag, FIELD(verbose)},
    {"help", NULL, "show this help", parse_flag, FIELD(help)},
    {"version", NULL, "show the version", parse_flag, FIELD(version)},
    {0},
};

engine_options options_defaults(void) {
    return (engine_options){.scaling = NOT_GIVEN,
                            .quarter_turns = NOT_GIVEN,
                            .pixel_format = NOT_GIVEN,
                            .renderers = DEFAULT_RENDERERS,
                            .workers = POOL_AUTO_WORKERS,
                            .simd = (int)kif_simd_best()};
}

/* scanout-inspect: loads a file as the engine would, and says what it found. */
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"
#include "engine/files/image_file.h"
#include "engine/sound/wav_writer.h"
#include "tools/inspect/describe.h"
#include "tools/inspect/map.h"
#include "tools/inspect/portrait.h"
#include "tools/inspect/sheet.h"

enum { EXIT_USAGE = 2, GO_ON = -1 };

static const kif_log messages = {.program = "scanout-inspect"};

static const char help[] =
    "Usage: scanout-inspect FILE [--out FILE]\n"
    "Loads an image, a sound, a font, a model or a Tiled map as the engine would, and describes\n"
    "it as JSON.\n"
    "\n"
    "  --out FILE        write what was decoded: a sound as .wav, or a picture as .png or .ppm.\n"
    "                    A map is drawn whole, and a model framed and lit.\n"
    "  --animation NAME  draw the model in that animation, and not at rest\n"
    "  --time SECONDS    at this moment of it\n"
    "  --help            show this text\n"
    "  --version         show the version\n";

typedef struct request {
    const char *path, *out;
    sc_animation_layer moment;
} request;

static int refuse(const char *why, const char *argument) {
    kif_say(&messages, "%s%s; see --help", why, argument);
    return EXIT_USAGE;
}

/* Returns GO_ON, or the exit status. */
static int read_options(int argc, char **argv, request *asked) {
    static const struct option options[] = {
        {"out", required_argument, NULL, 'o'},  {"animation", required_argument, NULL, 'a'},
        {"time", required_argument, NULL, 't'}, {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},    {0}};
    for (int option; (option = getopt_long(argc, argv, ":ho:", options, NULL)) != -1;) {
        if (option == 'o') {
            asked->out = optarg;
        } else if (option == 'a') {
            asked->moment.name = optarg;
        } else if (option == 't') {
            double seconds;
            if (!text_to_number(optarg, &seconds))
                return refuse("--time takes a number of seconds, not ", optarg);
            asked->moment.seconds = (float)seconds;
        } else if (option == 'h' || option == 'v') {
            fputs(option == 'h' ? help : "scanout-inspect " SC_VERSION "\n", stdout);
            return EXIT_SUCCESS;
        } else {
            return refuse(option == ':' ? "a value must follow " : "there is no option ",
                          argv[optind - 1]);
        }
    }
    if (optind == argc || !*argv[optind])
        return refuse("name a file", "");
    if ((asked->moment.name && !asked->out) || (asked->moment.seconds != 0 && !asked->moment.name))
        return refuse("--animation needs --out, and --time needs both", "");
    asked->path = argv[optind];
    return optind + 1 < argc ? refuse("one file at a time, not also ", argv[optind + 1]) : GO_ON;
}

/* A module is played to its end, and all of an animation's frames are read. */
static sc_asset_kind fullest_kind(sc_asset_kind kind) {
    return kind == SC_ASSET_MUSIC     ? SC_ASSET_SOUND
           : kind == SC_ASSET_TEXTURE ? SC_ASSET_IMAGE
                                      : kind;
}

/* The path is the user's own, so nothing is searched for. */
static bool load(asset_file *file, decoded_asset *decoded, sc_error *error) {
    asset_search nowhere = {0};
    const file_format *format = format_identify(file, SC_ASSET_ANY, error);
    return format &&
           asset_decode_file(&nowhere, &messages, file,
                             &(sc_asset_desc){.kind = fullest_kind(format->kind)}, decoded, error);
}

static bool check_out(const decoded_asset *decoded, const char *out, sc_error *error) {
    if (decoded->kind == SC_ASSET_IMAGE || decoded->kind == SC_ASSET_MODEL)
        return image_file_check_name(out, error);
    if (decoded->kind != SC_ASSET_SOUND)
        return sc_fail(error, "--out is for images, sounds and models, and this is a %s",
                       asset_kind_name(decoded->kind));
    return text_same(strrchr(out, '.'), ".wav") ||
           sc_fail(error, "a sound is written as WAV, so end the name %s in .wav", out);
}

static bool write_out(const decoded_asset *decoded, const request *asked, sc_error *error) {
    const char *out = asked->out;
    if (decoded->kind == SC_ASSET_MODEL)
        return write_portrait(asked->path, &asked->moment, out, error);
    if (decoded->kind == SC_ASSET_IMAGE) {
        const decoded_image *picture = &decoded->picture;
        image_view view = {picture->pixels, picture->width, picture->height, picture->has_alpha};
        return image_file_write(out, &view, error);
    }
    const sound_source *source = &decoded->clip->source;
    wav_writer wav;
    if (!wav_create(&wav, out, source->rate, source->channels, error))
        return false;
    wav_append(&wav, source->samples, source->frames);
    return wav_close(&wav, error);
}

static int report(const decoded_asset *decoded, const request *asked, sc_error *error) {
    if (asked->out && !check_out(decoded, asked->out, error))
        return EXIT_USAGE;
    if (asked->out && !write_out(decoded, asked, error))
        return EXIT_FAILURE;
    describe_asset(decoded, &(json_writer){.file = stdout});
    return EXIT_SUCCESS;
}

static int inspect(asset_file *file, const request *asked, sc_error *error) {
    if (is_tiled_file(file)) {
        if (asked->out && !image_file_check_name(asked->out, error))
            return EXIT_USAGE;
        return inspect_map(file, asked->out, error) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (is_sheet_file(file)) {
        if (!asked->out)
            return inspect_sheet(file, error) ? EXIT_SUCCESS : EXIT_FAILURE;
        sc_fail(error, "--out is not for a sheet; its image is a file already");
        return EXIT_USAGE;
    }
    decoded_asset decoded = {0};
    int status = load(file, &decoded, error) ? report(&decoded, asked, error) : EXIT_FAILURE;
    asset_free(&decoded);
    return status;
}

int main(int argc, char **argv) {
    request asked = {.moment.once = true};
    int status = read_options(argc, argv, &asked);
    if (status != GO_ON)
        return status;

    asset_file file = {0};
    sc_error error;
    status =
        asset_file_read(&file, asked.path, &error) ? inspect(&file, &asked, &error) : EXIT_FAILURE;
    asset_file_close(&file);
    if (status == EXIT_SUCCESS && fflush(stdout) != 0) {
        sc_fail(&error, "cannot write to standard output: %m");
        status = EXIT_FAILURE;
    }
    if (status != EXIT_SUCCESS)
        kif_say(&messages, "%s", error.message);
    return status;
}

/* scanout-run: starts an SDL2 program with our module in SDL's jump table. */
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/core/options.h"
#include "kernel_if/back_end/back_end.h"
#include "tools/run/handshake.h"
#include "tools/run/launch.h"

enum { EXIT_WRONG_USAGE = 2 };

static const sc_game description = {.name = "scanout-run",
                                    .summary = "Runs an unmodified SDL2 program on the console.",
                                    .arguments = "PROGRAM [ARGUMENT]..."};
static const kif_log to_terminal = {.program = "scanout-run"};

/* SDL keeps to its dummy drivers, and leaves the devices and the signals
 * to us. No real pad has these ids, and so SDL ignores them all. */
static const char *const settings[][2] = {
    {"SDL_VIDEODRIVER", "dummy"},
    {"SDL_AUDIODRIVER", "dummy"},
    {"SDL_NO_SIGNAL_HANDLERS", "1"},
    {"SDL_JOYSTICK_HIDAPI", "0"},
    {"SDL_JOYSTICK_DISABLE_UDEV", "1"},
    {"SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0xffff/0xffff"},
    {"SDL12COMPAT_OPENGL_SCALING", "0"},
};

static const option_spec *spec_of(const char *word) {
    size_t length = strcspn(word, "=");
    for (const option_spec *spec = engine_option_table; spec->name; spec++)
        if (strncmp(word, "--", 2) == 0 && length == 2 + strlen(spec->name) &&
            strncmp(word + 2, spec->name, length - 2) == 0)
            return spec;
    return NULL;
}

static bool has_value_after(const char *word) {
    return spec_of(word) && spec_of(word)->value_name && !strchr(word, '=');
}

/* Ours end at the first word that is no option. */
static int count_own_words(int argc, char **argv) {
    int next = 1;
    while (next < argc && argv[next][0] == '-' && strcmp(argv[next], "--") != 0)
        next += 1 + has_value_after(argv[next]);
    return next < argc ? next : argc;
}

/* The module's engine reads its options from the environment, which also passes through scripts. */
static void export_options(int count, char **argv) {
    for (int i = 1; i < count; i++) {
        const option_spec *spec = spec_of(argv[i]);
        const char *equals = strchr(argv[i], '=');
        char variable[OPTION_VARIABLE_BYTES];
        option_variable(spec, variable);
        const char *value = equals ? equals + 1 : spec->value_name ? argv[++i] : NULL;
        setenv(variable, value ? value : "1", 1);
    }
}

/* The program may change its folder before it starts SDL. */
static void make_paths_absolute(void) {
    char *folder = getcwd(NULL, 0), variable[OPTION_VARIABLE_BYTES], *path;
    for (const option_spec *spec = engine_option_table; folder && spec->name; spec++) {
        option_variable(spec, variable);
        const char *value = getenv(variable);
        if (value && *value && *value != '/' && spec->value_name &&
            strcmp(spec->value_name, "FILE") == 0 && asprintf(&path, "%s/%s", folder, value) >= 0) {
            setenv(variable, path, 1);
            free(path);
        }
    }
    free(folder);
}

static bool check(const engine_options *options, bool has_program, sc_error *error) {
    if (options->window)
        return fail_invalid(
            error, "--window is not for SDL programs; on a desktop, run the program by itself");
    return has_program ||
           fail_invalid(
               error,
               "which program? Name it after the options, as in: scanout-run chocolate-doom");
}

static bool export_module(sc_error *error) {
    char path[PATH_MAX];
    const char *module = kif_locate_module(RUN_MODULE, path);
    void *handle = dlopen(module, RTLD_LAZY);
    if (!handle)
        return fail_missing(
            error,
            "%s is missing; install libsdl2-dev 2.24 or later, and build and install Scanout again",
            RUN_MODULE);
    dlclose(handle);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1], 1);
    return setenv("SDL_DYNAMIC_API", module, 1) == 0 || fail_no_memory(error);
}

static int report(const sc_error *error, int status) {
    kif_log_error(&to_terminal, sc_get_error_kind(error), "%s", error->message);
    return status;
}

int main(int argc, char **argv) {
    int own = count_own_words(argc, argv);
    char **command = argv + own + (own < argc && strcmp(argv[own], "--") == 0);
    engine_options options;
    sc_error error;
    bool is_read = options_read(&(sc_game){0}, own, argv, &options, &error);
    options_free(&options);
    if (is_read && (options.help || options.version)) {
        (options.help ? help_write : help_write_version)(stdout, &description);
        return EXIT_SUCCESS;
    }
    if (!is_read || !check(&options, *command != NULL, &error))
        return report(&error, EXIT_WRONG_USAGE);
    if (!export_module(&error))
        return report(&error, EXIT_FAILURE);
    export_options(own, argv);
    make_paths_absolute();
    return launch(command, &to_terminal);
}

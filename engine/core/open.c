/* sc_open: from a command line to a running engine. All that can fail for the user's mistake is
 * tried before the console is taken. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/util.h"
#include "engine/core/controller.h"
#include "engine/files/loader.h"
#include "engine/files/search.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/file/file.h"

/* How long a VT switch waits for game code. */
#define GAME_TIMEOUT (250 * KIF_MILLISECOND)
/* And how long closing waits for queued jobs. */
#define JOBS_TIMEOUT (10 * KIF_SECOND)

enum { EXIT_WRONG_USAGE = 2, STATUS_GO_ON = -1 };

/* Drawing threads are numbered: the renderers, or in direct mode the controller, then the
 * console thread. */
static int console_worker(const struct controller *control) {
    return max_int(control->options.renderers, 1);
}

static int frames_in_flight(const struct controller *control) {
    return control->game.low_latency ? 1 : BUFFER_COUNT;
}

static bool choose_back_end(sc_engine *engine, const kif_back_end *stand_in, sc_error *error) {
    struct controller *control = engine->controller;
    if (stand_in)
        control->back_end = *stand_in;
    else if (control->options.headless)
        control->back_end = kif_headless_back_end;
    else if (control->options.window)
        return kif_window_back_end(&control->back_end, SC_VERSION, engine->name, error);
    else
        control->back_end = kif_console_back_end;
    return true;
}

static bool create_drawing(sc_engine *engine, sc_error *error) {
    struct controller *control = engine->controller;
    engine->render = render_create(&(render_config){.log = &engine->log,
                                                    .objects = &engine->objects,
                                                    .simd = control->options.simd,
                                                    .channels = control->game.channels,
                                                    .channel_bytes = control->game.channel_bytes,
                                                    .workers = console_worker(control) + 1},
                                   error);
    if (!engine->render)
        return false;
    engine->pool =
        pool_create(&(pool_config){control->options.renderers, control->options.workers}, error);
    if (!engine->pool)
        return false;
    pipeline_config config = {.render = engine->render,
                              .pool = engine->pool,
                              .screen = &control->screen,
                              .console_wake_fd = control->console_wake_fd,
                              .starts_late = control->game.low_latency,
                              .is_unpaced = control->clock.is_virtual};
    control->pipe = pipeline_create(&config, error);
    if (!control->pipe || !control->options.overlay)
        return control->pipe != NULL;
    control->overlay = overlay_create(error);
    return control->overlay != NULL;
}

static bool create_services(sc_engine *engine, sc_error *error) {
    const engine_options *options = &engine->controller->options;
    const kif_back_end *back_end = &engine->controller->back_end;
    engine->input = input_create(&(input_config){.log = &engine->log,
                                                 .back_end = back_end,
                                                 .script = options->input,
                                                 .mappings = options->gamepad_mappings,
                                                 .touch_calibration = options->touch_calibration},
                                 error);
    if (!engine->input)
        return false;
    sound_config sound = {.log = &engine->log,
                          .simd = options->simd,
                          .device = options->audio,
                          .latency = options->audio_latency * KIF_MILLISECOND,
                          .keep_alive = (keep_alive)options->audio_keep_alive,
                          .wav_path = options->wav,
                          .open_device = back_end->open_audio};
    if (options->headless && options->real_time) {
        sound.open_device = kif_audio_open_headless;
        sound.device = "none";
    }
    engine->sound = sound_create(&sound, error);
    if (!engine->sound)
        return false;
    engine->loader = loader_create(error);
    if (!engine->loader)
        return false;
    engine->search = search_create(engine->name, engine->data_dir, error);
    return engine->search != NULL;
}

static kif_display_config describe_display(sc_engine *engine) {
    const engine_options *options = &engine->controller->options;
    bool format_given = options->pixel_format != NOT_GIVEN;
    const output_options *outputs = &engine->controller->outputs;
    kif_display_config config = {
        .log = &engine->log,
        .card = options->card,
        .most_outputs = outputs->most_outputs,
        .format_given = format_given,
        .format = format_given ? (kif_pixel_format)options->pixel_format : KIF_XRGB8888,
        /* Going to another VT makes whoever has the display let go of it. */
        .must_be_free = !options->vt && !options->wait_display,
        .no_atomic = options->no_atomic,
        .may_be_late = options->wait_display,
        .is_paced = options->headless && options->real_time,
        .follows_vblanks = engine->controller->game.low_latency,
    };
    memcpy(config.connectors, outputs->connectors.names, sizeof config.connectors);
    memcpy(config.modes, outputs->modes.modes, sizeof config.modes);
    return config;
}

static bool take_console(sc_engine *engine, sc_error *error) {
    struct controller *control = engine->controller;
    const engine_options *options = &control->options;
    const sc_game *game = &control->game;
    console_config config = {
        .log = &engine->log,
        .back_end = &control->back_end,
        .session = {.log = &engine->log, .vt = options->vt, .seat = (kif_seat_use)options->seat},
        .display = describe_display(engine),
        .picture = engine_picture_request(control),
        .spans = options->displays == DISPLAYS_SPAN,
        .panels = control->outputs.panels,
        .frames_in_flight = frames_in_flight(control),
        .keeps_last_frame = options->screenshot || options->stats,
        .allows_vt_switch = !options->no_vt_switch,
        .sound_while_away = game->sound_while_away,
        .game_timeout = control->game_timeout,
        .screen = &control->screen,
        .pipe = control->pipe,
        .input = engine->input,
        .sound = engine->sound,
        .signs = &control->signs,
        .worker = console_worker(control),
        .wake_fd = control->console_wake_fd,
    };
    memcpy(config.rotations, control->outputs.rotations.degrees, sizeof config.rotations);
    sc_error cause;
    control->console = console_start(&config, &cause);
    bool wants_window = !options->headless && !options->window && kif_is_in_desktop();
    return control->console ||
           fail_like(error, &cause, "%s%s",
                     wants_window
                         ? "inside a desktop, add --window, or press Ctrl+Alt+F3 for a console; "
                         : "",
                     cause.message);
}

/* Better now than after an hour of play. */
static bool check_writable(const char *path, sc_error *error) {
    return !path || kif_check_writable(path, error);
}

static bool start(sc_engine *engine, const engine_stand_ins *stand_ins, sc_error *error) {
    struct controller *control = engine->controller;
    const engine_options *options = &control->options;
    if (!description_settle(&control->game, options, error) ||
        !check_writable(options->screenshot, error) || !check_writable(options->stats, error))
        return false;

    control->console_wake_fd = kif_eventfd_open(error);
    control->game_timeout = stand_ins->game_timeout ? stand_ins->game_timeout : GAME_TIMEOUT;
    control->jobs_timeout = JOBS_TIMEOUT;
    control->clock.frame_rate = engine_first_frame_rate(control);
    control->clock.is_virtual = options->headless && !options->real_time;
    control->wishes.picture = description_picture(&control->game, options);
    if (control->console_wake_fd < 0 || !choose_back_end(engine, stand_ins->back_end, error) ||
        !create_drawing(engine, error) || !create_services(engine, error) ||
        !take_console(engine, error))
        return false;

    control->told = screen_on_offer(&control->screen);
    if (control->game.ticks_while_away)
        engine_keep_ticking(engine, true);
    return true;
}

/* At first, and again after `configure`. */
static bool adopt_name_and_log(sc_engine *engine, sc_error *error) {
    struct controller *control = engine->controller;
    char *name = strdup(control->game.name ? control->game.name : program_invocation_short_name);
    if (!name)
        return fail_no_memory(error);
    free(control->name);
    engine->name = engine->log.program = control->game.name = control->name = name;
    if (control->game.log && !control->log_hook)
        control->log_hook = log_hook_install(engine, error);
    return control->log_hook || !control->game.log;
}

/* Returns an exit status, or STATUS_GO_ON. */
static int read_command_line(sc_engine *engine, int argc, char **argv, sc_error *error) {
    sc_game *game = &engine->controller->game;
    engine_options *options = &engine->controller->options;
    if (!options_read(game, argc, argv, options, error))
        return EXIT_WRONG_USAGE;
    if (options->help || options->version) {
        if (options->help)
            help_write(stdout, game);
        else
            help_write_version(stdout, game);
        return EXIT_SUCCESS;
    }
    if (game->configure && !game->configure(game, game->user, error))
        return EXIT_WRONG_USAGE;
    if (!adopt_name_and_log(engine, error))
        return EXIT_FAILURE;
    if (!options_read_from_code(game->engine_options, options, error) ||
        !output_options_read(&engine->controller->outputs, options, error) ||
        (options->screenshot && !image_file_check_name(options->screenshot, error)))
        return EXIT_WRONG_USAGE;

    if (!options_copy_texts(options, error))
        return EXIT_FAILURE;
    engine->log.verbose = options->verbose;
    engine->data_dir = options->data_dir;
    engine->headless = options->headless;
    return STATUS_GO_ON;
}

static sc_engine *allocate(const sc_game *game, sc_error *error) {
    static const object_type engine_type = {.destroy = object_free};
    sc_engine *engine = object_create(NULL, &engine_type, sizeof *engine, error);
    if (!engine)
        return NULL;
    struct controller *control = calloc(1, sizeof *control);
    int wake_fd = control ? kif_eventfd_open(error) : -1;
    if (wake_fd < 0) {
        if (!control)
            fail_no_memory(error);
        object_free(engine);
        free(control);
        return NULL;
    }
    if (game)
        description_copy(&control->game, game);
    engine->controller_thread = pthread_self();
    engine->has_controller_thread = true;
    objects_stand_apart(&engine->objects);
    control->wake_fd = wake_fd;
    control->console_wake_fd = -1;
    control->clock.is_quitting = &control->screen.is_quitting;
    screen_machine_init(&control->screen, &control->clock, wake_fd);
    control->ticker.fraction = 1;
    control->owes_screen_wake = true;
    control->signs.is_resting = true; /* loading may take any time */
    engine->controller = control;
    return engine;
}

static int count_words(int argc, char **argv) {
    int count = 0;
    while (argv && count < argc && argv[count])
        count++;
    return count;
}

sc_engine *engine_open(const sc_game *game, int argc, char **argv,
                       const engine_stand_ins *stand_ins, int *exit_status) {
    sc_engine *engine = allocate(game, NULL);
    if (!engine) {
        *exit_status = EXIT_FAILURE;
        return NULL;
    }

    sc_error error;
    fail_invalid(&error, "the game did not accept its options; --help lists them");
    int status = EXIT_FAILURE;
    if (adopt_name_and_log(engine, &error))
        status = read_command_line(engine, count_words(argc, argv), argv, &error);
    if (status == STATUS_GO_ON && start(engine, stand_ins, &error)) {
        exit_list_add(engine);
        *exit_status = EXIT_SUCCESS;
        return engine;
    }
    *exit_status = status == STATUS_GO_ON ? EXIT_FAILURE : status;
    if (*exit_status != EXIT_SUCCESS)
        kif_log_error(&engine->log, sc_get_error_kind(&error), "%s", error.message);
    engine_free(engine);
    return NULL;
}

sc_engine *sc_open(const sc_game *game, int argc, char **argv, int *exit_status) {
    int unwanted;
    return engine_open(game, argc, argv, &(engine_stand_ins){0},
                       exit_status ? exit_status : &unwanted);
}

/* sc_open: from a command line to a running engine. All that can fail for the user's mistake is
 * tried before the console is taken. */
#include <errno.h>
#include <stdlib.h>

#include "engine/assets/assets.h"
#include "engine/base/util.h"
#include "engine/core/controller.h"
#include "engine/core/description.h"
#include "engine/files/loader.h"
#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/file/file.h"

/* How long a VT switch waits for game code. */
#define TIMEOUT (250 * KIF_MILLISECOND)

enum { EXIT_WRONG_USAGE = 2, STATUS_GO_ON = -1 };

/* Drawing threads are numbered: the renderers, or in direct mode the controller, then the
 * console thread. */
static int console_worker(const struct controller *control) {
    return max_int(control->options.renderers, 1);
}

static int frames_in_flight(const struct controller *control) {
    return control->game.low_latency ? 1 : BUFFER_COUNT;
}

static void wake_renderers(void *context) {
    sc_engine *engine = context;
    pool_wake_renderers(engine->pool);
}

static void draw_frames(void *context, int index) {
    pipeline_draw(context, index);
}

static bool choose_back_end(sc_engine *engine, sc_error *error) {
    console_back_end *back_end = &engine->controller->back_end;
    bool is_on_console = !engine->headless && !engine->controller->options.window;
    back_end->open_session = is_on_console ? kif_session_open : kif_headless_session_open;
    back_end->open_display = is_on_console ? kif_drm_display_open : kif_headless_display_open;
    if (is_on_console || engine->headless)
        return true;

    kif_error cause;
    back_end->module = kif_window_load(SC_VERSION, &cause);
    if (back_end->module)
        back_end->window = back_end->module->create(
            &(kif_window_config){engine->name, kif_headless_session_inject}, &cause);
    return back_end->window || fail_because(error, &cause);
}

static bool open_eventfds(struct controller *control, sc_error *error) {
    kif_error cause;
    control->wake_fd = kif_eventfd_open(&cause);
    control->console_wake_fd = kif_eventfd_open(&cause);
    return (control->wake_fd >= 0 && control->console_wake_fd >= 0) || fail_because(error, &cause);
}

static bool create_drawing(sc_engine *engine, int64_t timeout, sc_error *error) {
    struct controller *control = engine->controller;
    engine->render = render_create(&(render_config){.log = &engine->log,
                                                    .simd = engine->simd,
                                                    .channels = control->game.channels,
                                                    .channel_bytes = control->game.channel_bytes,
                                                    .workers = console_worker(control) + 1},
                                   error);
    if (!engine->render)
        return false;
    control->pipe =
        pipeline_create(&(pipeline_config){.render = engine->render,
                                           .frames_in_flight = frames_in_flight(control),
                                           .timeout = timeout ? timeout : TIMEOUT,
                                           .wake_renderers = wake_renderers,
                                           .context = engine,
                                           .controller_wake_fd = control->wake_fd,
                                           .console_wake_fd = control->console_wake_fd},
                        error);
    if (!control->pipe)
        return false;
    engine->pool = pool_create(&(pool_config){.renderers = control->options.renderers,
                                              .workers = control->options.workers,
                                              .draw = draw_frames,
                                              .context = control->pipe},
                               error);
    if (engine->pool && control->options.overlay)
        control->overlay = overlay_create(error);
    return engine->pool && (control->overlay || !control->options.overlay);
}

static bool create_services(sc_engine *engine, sc_error *error) {
    const engine_options *options = &engine->controller->options;
    const console_back_end *back_end = &engine->controller->back_end;
    const kif_window_module *module = back_end->module;
    engine->input = input_create(&(input_config){.log = &engine->log,
                                                 .headless = engine->headless,
                                                 .script = options->input,
                                                 .mappings = options->gamepad_mappings,
                                                 .touch_calibration = options->touch_calibration,
                                                 .open_source = module ? module->open_input : NULL,
                                                 .context = back_end->window},
                                 error);
    if (!engine->input)
        return false;
    engine->sound = sound_create(&(sound_config){.log = &engine->log,
                                                 .simd = engine->simd,
                                                 .headless = engine->headless,
                                                 .device = options->audio,
                                                 .wav_path = options->wav,
                                                 .back_end = module ? module->open_audio : NULL},
                                 error);
    if (!engine->sound)
        return false;
    engine->loader = loader_create(error);
    if (!engine->loader)
        return false;
    engine->assets = assets_create(engine->name, engine->data_dir, error);
    return engine->assets != NULL;
}

static kif_display_config describe_display(sc_engine *engine) {
    const engine_options *options = &engine->controller->options;
    bool format_given = options->pixel_format != NOT_GIVEN;
    return (kif_display_config){
        .log = &engine->log,
        .card = options->card,
        .connector = options->connector,
        .width = options->mode.width,
        .height = options->mode.height,
        .refresh_hz = options->mode.refresh_hz,
        .format_given = format_given,
        .format = format_given ? (kif_pixel_format)options->pixel_format : KIF_XRGB8888,
        /* Going to another VT makes whoever has the display let go of it. */
        .must_be_free = !options->vt && !options->wait_display,
        .no_atomic = options->no_atomic,
        .may_be_late = options->wait_display,
    };
}

static bool take_console(sc_engine *engine, sc_error *error) {
    struct controller *control = engine->controller;
    const engine_options *options = &control->options;
    const sc_game *game = &control->game;
    console_config config = {
        .log = &engine->log,
        .back_end = control->back_end,
        .session = {.log = &engine->log, .vt = options->vt, .seat = (kif_seat_use)options->seat},
        .display = describe_display(engine),
        .picture = {game->width, game->height, game->max_height, game->scaling, game->pixel_aspect},
        .rotation =
            options->quarter_turns == NOT_GIVEN ? ROTATION_OF_PANEL : 90 * options->quarter_turns,
        .surface_count = frames_in_flight(control) + 1,
        .software_scaling = options->software_scaling,
        .keeps_last_frame = options->screenshot || options->stats,
        .allows_vt_switch = !options->no_vt_switch,
        .sound_while_away = game->sound_while_away,
        .pipe = control->pipe,
        .input = engine->input,
        .sound = engine->sound,
        .signs = &control->signs,
        .worker = console_worker(control),
        .wake_fd = control->console_wake_fd,
        .controller_wake_fd = control->wake_fd,
    };
    sc_error cause;
    control->console = console_start(&config, &cause);
    bool wants_window = !engine->headless && !options->window && kif_is_in_desktop();
    return control->console ||
           sc_fail(error, "%s%s",
                   wants_window
                       ? "inside a desktop, add --window, or press Ctrl+Alt+F3 for a console; "
                       : "",
                   cause.message);
}

/* Better now than after an hour of play. */
static bool check_writable(const char *path, sc_error *error) {
    kif_error cause;
    return !path || kif_check_writable(path, &cause) || fail_because(error, &cause);
}

static bool start(sc_engine *engine, const engine_stand_ins *stand_ins, sc_error *error) {
    struct controller *control = engine->controller;
    const engine_options *options = &control->options;
    if (!description_settle(&control->game, options, error) ||
        !check_writable(options->screenshot, error) || !check_writable(options->stats, error))
        return false;

    control->back_end = stand_ins->back_end;
    if (!control->back_end.open_session && !choose_back_end(engine, error))
        return false;

    engine->tick_rate = control->game.tick_rate;
    if (!open_eventfds(control, error) || !create_drawing(engine, stand_ins->timeout, error) ||
        !create_services(engine, error) || !take_console(engine, error))
        return false;

    control->screen = pipeline_offered_screen(control->pipe);
    control->clock = (game_clock){
        .pipe = control->pipe, .tick_rate = engine->tick_rate, .is_virtual = engine->headless};
    engine_keep_ticking(engine, false);
    return true;
}

static void adopt_name(sc_engine *engine) {
    sc_game *game = &engine->controller->game;
    if (!game->name)
        game->name = program_invocation_short_name;
    engine->name = engine->log.program = game->name;
}

/* Returns an exit status, or STATUS_GO_ON. */
static int read_command_line(sc_engine *engine, int argc, char **argv, sc_error *error) {
    sc_game *game = &engine->controller->game;
    engine_options *options = &engine->controller->options;
    if (!options_read(game, argc, argv, options, error))
        return EXIT_WRONG_USAGE;
    if (options->help || options->version) {
        (options->help ? help_write : help_write_version)(stdout, game);
        return EXIT_SUCCESS;
    }
    if (options->screenshot && !image_file_check_name(options->screenshot, error))
        return EXIT_WRONG_USAGE;
    if (game->configure && !game->configure(game, game->user, error))
        return EXIT_WRONG_USAGE;

    adopt_name(engine);
    engine->log.verbose = options->verbose;
    engine->data_dir = options->data_dir;
    engine->headless = options->headless;
    engine->simd = (kif_simd)options->simd;
    return STATUS_GO_ON;
}

static sc_engine *allocate(const sc_game *game) {
    sc_engine *engine = calloc(1, sizeof *engine);
    struct controller *control = calloc(1, sizeof *control);
    if (!engine || !control) {
        free(engine);
        free(control);
        return NULL;
    }
    if (game)
        control->game = *game;
    control->thread = pthread_self();
    control->wake_fd = control->console_wake_fd = -1;
    control->tick_fraction = 1;
    control->screen_is_news = true;
    control->signs.is_resting = true; /* loading may take any time */
    engine->controller = control;
    adopt_name(engine);
    return engine;
}

sc_engine *engine_open(const sc_game *game, int argc, char **argv,
                       const engine_stand_ins *stand_ins, int *exit_status) {
    sc_engine *engine = allocate(game);
    if (!engine) {
        fail_no_memory(NULL);
        *exit_status = EXIT_FAILURE;
        return NULL;
    }

    sc_error error = {"the game did not accept its options; --help lists them"};
    int status = read_command_line(engine, argv ? argc : 0, argv, &error);
    if (status == STATUS_GO_ON && start(engine, stand_ins, &error)) {
        exit_list_add(engine);
        *exit_status = EXIT_SUCCESS;
        return engine;
    }
    *exit_status = status == STATUS_GO_ON ? EXIT_FAILURE : status;
    if (*exit_status != EXIT_SUCCESS)
        kif_say(&engine->log, "%s", error.message);
    engine_free(engine);
    return NULL;
}

sc_engine *sc_open(const sc_game *game, int argc, char **argv, int *exit_status) {
    int unwanted;
    return engine_open(game, argc, argv, &(engine_stand_ins){0},
                       exit_status ? exit_status : &unwanted);
}

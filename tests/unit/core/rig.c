#include "tests/unit/core/rig.h"

#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <scanout/draw.h>

#include "kernel_if/file/file.h"

enum { DEADLOCK_SECONDS = 120 };

test_rig rig;

void rig_abort(const char *condition, const char *file, int line) {
    dprintf(STDERR_FILENO, "%s:%d: not true: %s\n", file, line, condition);
    _exit(EXIT_FAILURE);
}

/* ---- The session: the headless one, with some calls watched ---- */

static kif_session *session;
static const kif_session_ops *headless_ops;
static kif_session_ops watched_ops;
static pthread_mutex_t steering = PTHREAD_MUTEX_INITIALIZER; /* against closing meanwhile */

static kif_session_event next_event(kif_session *self, bool is_in_front) {
    kif_session_event event = headless_ops->next_event(self, is_in_front);
    if (event != KIF_SESSION_IDLE && rig.on_event && rig.engine)
        rig.on_event(event);
    return event;
}

static void acknowledge_release(kif_session *self) {
    REQUIRE(!rig.is_master);
    if (rig.on_acknowledge)
        rig.on_acknowledge();
    headless_ops->acknowledge_release(self);
    rig.acknowledgements++;
}

static void lend(kif_session *self) {
    REQUIRE(!rig.is_master);
    headless_ops->lend(self);
    rig.lends++;
}

static void close_session(kif_session *self) {
    pthread_mutex_lock(&steering);
    self->ops = headless_ops;
    headless_ops->close(self);
    rig.is_closed = true;
    pthread_mutex_unlock(&steering);
}

static kif_session *open_session(const kif_session_config *config, sc_error *error) {
    session = kif_headless_session_open(config, error);
    REQUIRE(session);
    headless_ops = session->ops;
    watched_ops = *headless_ops;
    watched_ops.next_event = next_event;
    watched_ops.acknowledge_release = acknowledge_release;
    watched_ops.lend = lend;
    watched_ops.close = close_session;
    session->ops = &watched_ops;
    return session;
}

void rig_inject(kif_session_event event) {
    pthread_mutex_lock(&steering);
    if (!rig.is_closed)
        kif_headless_session_inject(session, event);
    pthread_mutex_unlock(&steering);
}

/* ---- The display: the headless one's guarded memory, behind a monitor of our own ---- */

static kif_display display, *memory;
static kif_surface shown_surfaces[KIF_MAX_SURFACES];
static bool is_flipping;
static atomic_bool has_changed; /* since the last probe, as a card's driver would tell */
static pthread_mutex_t plugging = PTHREAD_MUTEX_INITIALIZER;

static void wake_after(int64_t delay) {
    struct itimerspec timer = {.it_value = kif_timespec(delay + 1)};
    timerfd_settime(display.fd, 0, &timer, NULL);
}

void rig_plug(int width, int height) {
    pthread_mutex_lock(&plugging);
    rig.height = height;
    rig.width = width;
    has_changed = true;
    pthread_mutex_unlock(&plugging);
    wake_after(0);
}

static kif_display_status acquire(kif_display *self, sc_error *error) {
    (void)self;
    if (rig.busy_acquires > 0) {
        rig.busy_acquires--;
        sc_fail(error, "the display is in use");
        return KIF_DISPLAY_BUSY;
    }
    rig.is_master = true;
    return KIF_DISPLAY_OK;
}

static kif_display_status probe(kif_display *self, kif_outputs *outputs, sc_error *error) {
    (void)self;
    REQUIRE(rig.is_master);
    pthread_mutex_lock(&plugging);
    kif_display_config config = {
        .modes = {{.width = rig.width, .height = rig.height, .refresh_hz = rig.refresh_hz}}};
    has_changed = false;
    pthread_mutex_unlock(&plugging);
    if (config.modes[0].width == 0) {
        sc_fail(error, "no monitor is connected");
        return KIF_DISPLAY_ABSENT;
    }
    if (memory)
        memory->ops->close(memory);
    memory = kif_headless_display_open(&config, error);
    REQUIRE(memory && memory->ops->acquire(memory, error) == KIF_DISPLAY_OK);
    return memory->ops->probe(memory, outputs, error);
}

static bool configure(kif_display *self, int index, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error) {
    (void)self;
    if (!memory->ops->configure(memory, index, layout, surfaces, error))
        return false;
    memcpy(shown_surfaces, surfaces, sizeof shown_surfaces);
    is_flipping = false;
    rig.configures++;
    return true;
}

static kif_display_status show(kif_display *self, int index, int surface, const kif_box *damage,
                               int damage_count, sc_error *error) {
    (void)self, (void)index, (void)damage, (void)damage_count;
    REQUIRE(rig.is_master && !is_flipping && !rig.is_powered_off);
    if (rig.failing_shows > 0) {
        rig.failing_shows--;
        sc_fail(error, "the driver refused the frame");
        return KIF_DISPLAY_FAILED;
    }
    if (rig.on_show)
        rig.on_show(&shown_surfaces[surface]);
    is_flipping = true;
    if (rig.flip_delay != KIF_NEVER)
        wake_after(rig.flip_delay);
    rig.shows++;
    return KIF_DISPLAY_OK;
}

static unsigned dispatch(kif_display *self) {
    uint64_t expiries;
    if (read(self->fd, &expiries, sizeof expiries) < 0)
        return 0;
    unsigned events = (is_flipping ? KIF_DISPLAY_SHOWN : 0) |
                      (atomic_exchange(&has_changed, false) ? KIF_DISPLAY_CHANGED : 0);
    is_flipping = false;
    return events;
}

static bool set_power(kif_display *self, bool on, sc_error *error) {
    (void)self, (void)error;
    REQUIRE(!is_flipping);
    rig.is_powered_off = !on;
    return true;
}

static bool set_backlight(kif_display *self, float level, sc_error *error) {
    (void)self;
    return sc_fail(error, "no backlight for level %.2f", level);
}

static void release(kif_display *self) {
    (void)self;
    if (memory)
        memory->ops->release(memory);
    rig.is_master = rig.is_powered_off = is_flipping = false;
}

static void close_display(kif_display *self) {
    if (memory)
        memory->ops->close(memory);
    memory = NULL;
    rig.is_master = false;
    close(self->fd);
}

static kif_display *open_display(const kif_display_config *config, sc_error *error) {
    (void)config, (void)error;
    static const kif_display_ops ops = {.acquire = acquire,
                                        .probe = probe,
                                        .configure = configure,
                                        .show = show,
                                        .dispatch = dispatch,
                                        .set_power = set_power,
                                        .set_backlight = set_backlight,
                                        .release = release,
                                        .close = close_display};
    display = (kif_display){.ops = &ops, .fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK)};
    has_changed = false;
    return &display;
}

/* ---- The engine ---- */

void rig_reset(void) {
    rig = (test_rig){.width = 64, .height = 48, .game_timeout = DEADLOCK_SECONDS * KIF_SECOND};
    alarm(DEADLOCK_SECONDS);
}

sc_engine *rig_open(const sc_game *game, const char *options) {
    static char words[512];
    char *argv[32] = {"test", "--headless"}, *rest = words;
    int argc = 2;
    snprintf(words, sizeof words, "%s", options);
    for (char *word; (word = strtok_r(rest, " ", &rest));)
        argv[argc++] = word;

    kif_back_end back_end = kif_headless_back_end;
    back_end.open_session = open_session;
    back_end.open_display = open_display;
    if (rig.open_input)
        back_end.open_input = rig.open_input;
    engine_stand_ins stand_ins = {&back_end, rig.game_timeout};
    rig.engine = engine_open(game, argc, argv, &stand_ins, &rig.exit_status);
    return rig.engine;
}

/* The linker sends sc_run's call here, so that it runs the engine that a test has prepared. */
static sc_engine *prepared;
sc_engine *__real_sc_open(const sc_game *game, int argc, char **argv, int *exit_status);
sc_engine *__wrap_sc_open(const sc_game *game, int argc, char **argv, int *exit_status);
sc_engine *__wrap_sc_open(const sc_game *game, int argc, char **argv, int *exit_status) {
    sc_engine *engine = prepared;
    prepared = NULL;
    return engine ? engine : __real_sc_open(game, argc, argv, exit_status);
}

int rig_run(sc_engine *engine) {
    assert_non_null(engine);
    prepared = engine;
    return sc_run(NULL, 0, NULL);
}

sc_engine *rig_open_with_path(const sc_game *game, const char *option, const char *path) {
    char options[256];
    snprintf(options, sizeof options, "%s %s", option, path);
    return rig_open(game, options);
}

void rig_use_real_time(void) {
    rig.engine->headless = rig.engine->controller->clock.is_virtual = false;
}

void rig_wait_for_count(const atomic_int *counter, int count) {
    while (*counter < count && !rig.is_closed)
        kif_sleep_until(kif_now() + KIF_MILLISECOND / 10);
}

void begin_frame(sc_engine *engine) {
    sc_frame_status status;
    while ((status = sc_begin_frame(engine)) == SC_FRAME_AWAY)
        sc_wait(engine, -1, -1);
    REQUIRE(status == SC_FRAME_READY);
}

void draw_plain_frame(sc_engine *engine, sc_color color) {
    begin_frame(engine);
    sc_clear(sc_open_channel(engine, 0), color);
    sc_end_frame(engine);
}

void assert_file_contains(const char *path, const char *part) {
    kif_file file;
    assert_true(kif_read_file(path, 1 << 20, &file, NULL));
    assert_contains(file.bytes, part);
    free(file.bytes);
}

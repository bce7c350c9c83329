/* Injects release, acquire and quit at every state of the pipeline. While the screen is away its
 * memory is inaccessible, so a renderer that outlives the drain faults. */
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/draw.h>

#include "tests/unit/core/rig.h"

enum { INJECTIONS = 10000, MOST_INJECTIONS = 20 * INJECTIONS, CHANNELS = 3, STRIPE = 40 };

/* A game mostly sleeps here, so several processes share the injections. */
enum { PLAYERS = 8, FIRST_SEED = 2026 };

/* What the controller is doing, and then where the frames are. */
typedef enum state {
    BETWEEN_FRAMES,
    BEGINNING_FRAME,
    CHANNEL_OPEN,
    BETWEEN_CHANNELS,
    HUNG,
    HEARING_TRUE,
    HEARING_FALSE,
    AWAY,
    FRAME_WAITING,
    FRAME_DRAWING,
    FRAME_READY,
    FRAME_SHOWING,
    STATE_COUNT
} state;

static const char *const state_names[STATE_COUNT] = {
    "between frames", "beginning a frame", "channel open",  "between channels",
    "hung",           "hearing true",      "hearing false", "away",
    "frame waiting",  "frame drawing",     "frame ready",   "frame showing"};

/* In memory that the processes share. */
static struct tally {
    atomic_int injections;
    atomic_int hits[KIF_SESSION_QUIT + 1][STATE_COUNT];
} * tally;

static atomic_int events_seen, last_shown;
static _Atomic state controller_state;
static random_source dice;
static bool is_connected, wants_screen, has_quit; /* the controller's */

/* ---- The console thread's checks ---- */

static void count_hit(kif_session_event event) {
    pipeline_counts counts = pipeline_get_counts(rig.engine->controller->pipe);
    state place = controller_state;
    atomic_int *hits = tally->hits[event];
    hits[place]++;
    hits[FRAME_WAITING] += counts.waiting;
    hits[FRAME_DRAWING] += counts.drawing;
    hits[FRAME_READY] += counts.ready;
    hits[FRAME_SHOWING] += counts.showing;
    tally->injections++;
    events_seen++;
}

static void check_buffers_are_empty(void) {
    pipeline_counts counts = pipeline_get_counts(rig.engine->controller->pipe);
    REQUIRE(counts.empty == BUFFER_COUNT);
    REQUIRE(counts.recording + counts.waiting + counts.drawing == 0);
    REQUIRE(counts.ready + counts.showing == 0);
}

/* Every channel paints its stripe in the frame's number. */
static void check_frame_is_whole(const kif_surface *surface, int number) {
    for (int y = 0; y < surface->height; y += STRIPE / 4) {
        const uint32_t *row = (const void *)((const char *)surface->pixels + y * surface->pitch);
        REQUIRE((int)(row[0] & 0xffffff) == number);
        REQUIRE((int)(row[surface->width - 1] & 0xffffff) == number);
    }
}

/* Also the frame that it replaces: nothing may draw on the surface that is on screen. */
static void check_shown_frame(const kif_surface *surface) {
    static kif_surface on_screen;
    static int connection;
    if (last_shown && connection == rig.configures)
        check_frame_is_whole(&on_screen, last_shown);
    int number = (int)(*(const uint32_t *)surface->pixels & 0xffffff);
    REQUIRE(number > last_shown);
    check_frame_is_whole(surface, number);
    last_shown = number;
    on_screen = *surface;
    connection = rig.configures;
}

/* ---- The controller ---- */

static void switch_vt(void) {
    wants_screen = !wants_screen;
    rig_inject(wants_screen ? KIF_SESSION_ACQUIRE : KIF_SESSION_RELEASE);
}

/* Often lets the console thread take the event in before going on, to pin the state. */
static void inject_something(void) {
    int seen = events_seen;
    if (random_one_in(&dice, 16)) {
        has_quit = true;
        rig_inject(KIF_SESSION_QUIT);
    } else {
        switch_vt();
    }
    int64_t deadline = kif_now() + 4 * rig.game_timeout;
    if (random_one_in(&dice, 2))
        while (events_seen == seen && !rig.is_closed && kif_now() < deadline)
            kif_sleep_until(kif_now() + 1);
}

/* Bursts bring an acquire into the states that only exist while the screen is there. */
static void pass(state place, int odds) {
    controller_state = place;
    for (; !has_quit && random_one_in(&dice, odds); odds = 3)
        inject_something();
}

/* Game code that outlasts the engine's patience, perhaps over several switches. */
static void hang(void) {
    controller_state = HUNG;
    for (int switches = random_int(&dice, 1, 3); switches > 0 && !has_quit; switches--) {
        inject_something();
        kif_sleep_until(kif_now() + 2 * rig.game_timeout);
    }
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)user;
    REQUIRE(active != is_connected);
    REQUIRE(screen->height == CHANNELS * STRIPE);
    check_buffers_are_empty();
    is_connected = active;
    pass(active ? HEARING_TRUE : HEARING_FALSE, 6);
    controller_state = BEGINNING_FRAME;
}

static void record_frame(sc_engine *engine, int number) {
    REQUIRE(is_connected);
    for (int channel = 0; channel < CHANNELS; channel++) {
        sc_channel *view = sc_open_channel(engine, channel);
        pass(CHANNEL_OPEN, 40);
        sc_rectangle(view, (sc_rect){0, (float)(channel * STRIPE), sc_view_size(view).x, STRIPE},
                     SC_BLACK | (sc_color)number);
        sc_close_channel(view);
        pass(BETWEEN_CHANNELS, 40);
    }
    if (random_one_in(&dice, 40))
        hang();
    rig.flip_delay = random_one_in(&dice, 2) ? random_int(&dice, 0, 400) * 1000 : 0;
    sc_end_frame(engine);
}

static void play_until_quit(void) {
    static const char *const threads[] = {"--renderers 0", "--renderers 1", "--renderers 2",
                                          "--renderers 2 --low-latency", "--renderers 3"};
    rig_reset();
    rig.width = 160;
    rig.height = CHANNELS * STRIPE;
    rig.game_timeout = KIF_MILLISECOND / 2;
    rig.on_event = count_hit;
    rig.on_show = check_shown_frame;
    rig.on_acknowledge = check_buffers_are_empty;
    last_shown = 0;
    wants_screen = true;
    has_quit = false;

    sc_game game = {
        .screen_connected = screen_connected, .channels = CHANNELS, .channel_bytes = 1 << 16};
    sc_engine *engine = rig_open(&game, threads[random_int(&dice, 0, 4)]);
    REQUIRE(engine);
    for (int number = 1;; number++) {
        pass(BETWEEN_FRAMES, 8);
        pass(BEGINNING_FRAME, 8);
        sc_frame_status status = sc_begin_frame(engine);
        if (status == SC_FRAME_QUIT)
            break;
        if (status == SC_FRAME_READY) {
            record_frame(engine, number);
            continue;
        }
        pass(AWAY, 1);
        if (wants_screen || has_quit)
            sc_wait(engine, -1, -1);
    }
    REQUIRE(!is_connected);
    check_buffers_are_empty();
    REQUIRE(sc_close(engine) == EXIT_SUCCESS);
}

/* An acquire finds no frame anywhere: the release before it has seen to that. */
static bool can_happen(kif_session_event event, state place) {
    return event != KIF_SESSION_SUSPEND && (event != KIF_SESSION_ACQUIRE || place < FRAME_WAITING);
}

/* Returns the name of a state that some event has not hit, or NULL. */
static const char *find_gap(void) {
    for (kif_session_event event = KIF_SESSION_RELEASE; event <= KIF_SESSION_QUIT; event++)
        for (state place = 0; place < STATE_COUNT; place++)
            if (can_happen(event, place) && tally->hits[event][place] == 0)
                return state_names[place];
    return NULL;
}

/* The seed fixes what is injected where; the threads' race decides what that finds. */
static pid_t start_player(int seed) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    signal(SIGSEGV, SIG_DFL); /* in place of cmocka's handler */
    dice = (random_source){(uint64_t)seed};
    while (tally->injections < INJECTIONS || (find_gap() && tally->injections < MOST_INJECTIONS))
        play_until_quit();
    exit(EXIT_SUCCESS);
}

/* Returns the wait status of a player that failed, or 0. */
static int stress(int player_count) {
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(tally != MAP_FAILED);
    pid_t players[PLAYERS];
    for (int i = 0; i < player_count; i++)
        players[i] = start_player(FIRST_SEED + i);
    int failure = 0;
    for (int i = 0; i < player_count; i++) {
        int status;
        assert_int_equal(waitpid(players[i], &status, 0), players[i]);
        failure = failure ? failure : status;
    }
    return failure;
}

/* The linker sends the console thread's call here. */
static bool drain_is_removed;
bool __real_pipeline_drain(pipeline *pipe, int worker, int64_t deadline);
bool __wrap_pipeline_drain(pipeline *pipe, int worker, int64_t deadline);
bool __wrap_pipeline_drain(pipeline *pipe, int worker, int64_t deadline) {
    return drain_is_removed || __real_pipeline_drain(pipe, worker, deadline);
}

TEST(the_stress_fails_when_the_drain_is_removed) {
    stderr_capture_begin();
    drain_is_removed = true;
    int status = stress(1);
    drain_is_removed = false;
    const char *report = stderr_capture_end();
    bool has_faulted = WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
    if (!has_faulted && !strstr(report, "pipe->counts")) /* the pipeline's own assertions */
        assert_contains(report, "not true: ");
}

TEST(release_acquire_and_quit_are_safe_in_every_state) {
    assert_int_equal(stress(PLAYERS), 0);
    if (find_gap())
        fail_msg("an event never came in the state \"%s\"", find_gap());
    for (state place = FRAME_WAITING; place < STATE_COUNT; place++)
        assert_int_equal(tally->hits[KIF_SESSION_ACQUIRE][place], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stress_fails_when_the_drain_is_removed),
        cmocka_unit_test(release_acquire_and_quit_are_safe_in_every_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

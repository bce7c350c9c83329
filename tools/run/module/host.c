#include "tools/run/module/host.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "tools/run/module/relay.h"
#include "tools/run/module/stage.h"

/* A program that has gone this long without presenting draws only when something changes. */
static const double IDLE_SECONDS = 0.05;
/* And one that has not even looked at its events is hung. */
static const double HUNG_SECONDS = 10;
/* How long it has to end by itself: if it goes on playing, and if it may be saving. */
static const double PLAYING_GRACE = 1.5, SILENT_GRACE = 10;

typedef struct host_errand {
    void (*call)(sc_engine *engine, void *argument);
    void *argument;
} host_errand;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
    pid_t process;
    sc_engine *engine; /* NULL until it is open, and again once it is closing */
    desktop desktop;
    int status;
    bool has_failed, is_over, is_lent;
    atomic_bool is_exiting, is_away;
    const host_errand *errand;

    uint64_t presented, taken, frames;
    bool must_redraw, wants_idle_frame;
    double presented_at, idle_since, alive_at, framed_at;
} host = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

/* ---- The lock ---- */

double host_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static struct timespec later(clockid_t clock, double seconds) {
    struct timespec time;
    clock_gettime(clock, &time);
    int64_t nanoseconds = time.tv_nsec + (int64_t)(fmax(seconds, 0) * 1e9);
    return (struct timespec){time.tv_sec + (time_t)(nanoseconds / 1000000000),
                             (long)(nanoseconds % 1000000000)};
}

void host_lock(void) {
    pthread_mutex_lock(&host.lock);
}

void host_unlock(void) {
    pthread_mutex_unlock(&host.lock);
}

void host_signal(void) {
    pthread_cond_broadcast(&host.changed);
    if (!host.desktop.is_scripted && !pthread_equal(pthread_self(), host.thread))
        sc_wake(host.engine);
}

void host_wait(double seconds) {
    struct timespec deadline = later(CLOCK_MONOTONIC, seconds);
    pthread_cond_timedwait(&host.changed, &host.lock, &deadline);
}

/* A board with no clock of its own sets the date while games run. */
__attribute__((constructor)) static void use_monotonic_clock(void) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&host.changed, &attributes);
}

static double refresh_seconds(void) {
    return 1 / (double)host.desktop.screen.refresh_hz;
}

/* ---- The host's thread ---- */

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)engine, (void)screen, (void)user;
    if (stage_is_refitting())
        return;
    host.is_away = !active;
    host_lock();
    host.must_redraw |= active && host.framed_at > 0;
    relay_set_focus(active);
    host_unlock();
}

static bool owes_frame(double now) {
    bool is_idle = now - host.presented_at >= IDLE_SECONDS;
    bool is_hung =
        host.desktop.is_scripted && host.presented && now - host.alive_at >= HUNG_SECONDS;
    /* A redraw would take a busy program's next refresh from it. */
    return host.taken < host.presented || host.wants_idle_frame || is_hung ||
           (host.must_redraw && is_idle && !host.desktop.is_scripted);
}

/* Returns false if the engine is quitting. */
static bool make_frame(sc_engine *engine) {
    host_lock();
    uint64_t presented = host.presented;
    bool is_new = host.taken < presented || host.must_redraw;
    host.must_redraw = host.wants_idle_frame = false;
    host_unlock();

    stage_fit_picture(engine);
    sc_frame_status status = sc_begin_frame(engine);
    if (status == SC_FRAME_READY && (is_new || !sc_keep_picture(engine)))
        stage_draw(engine);
    sc_end_frame(engine);
    host.frames += status == SC_FRAME_READY;
    if (status == SC_FRAME_QUIT || (host.frames > 0 && host.frames == sc_frame_limit(engine)))
        return false; /* the program waits, and SDL_QUIT is the next that it hears */
    if (status == SC_FRAME_READY)
        relay_tick(engine, host.desktop.is_scripted);

    host_lock();
    host.taken = presented;
    host.framed_at = host_seconds();
    host_signal();
    host_unlock();
    return true;
}

static void run_errand(sc_engine *engine) {
    const host_errand *errand = host.errand;
    host_unlock();
    errand->call(engine, errand->argument);
    host_lock();
    host.errand = NULL;
    host_signal();
}

/* True if the engine is quitting, which it says at every asking, and other news only once. */
static bool rest(sc_engine *engine, bool must_redraw) {
    sc_wake_reason reason = sc_wait(engine,
                                    host.desktop.is_scripted       ? 0
                                    : must_redraw && !host.is_away ? IDLE_SECONDS / 4
                                                                   : -1,
                                    -1);
    if (reason == SC_WOKE_INPUT && !host.desktop.is_scripted)
        relay_tick(engine, false);
    return reason == SC_WOKE_SCREEN && sc_wait(engine, 0, -1) == SC_WOKE_SCREEN;
}

static void serve(sc_engine *engine) {
    for (bool goes_on = true; goes_on;) {
        host_lock();
        if (host.errand)
            run_errand(engine);
        relay_requests(engine);
        bool is_last = host.is_exiting; /* frames may be owed for ever */
        bool is_owed = host.is_away ? host.taken < host.presented : owes_frame(host_seconds());
        bool must_redraw = host.must_redraw;
        if (!is_owed && host.desktop.is_scripted && !host.is_exiting && !host.errand)
            host_wait(refresh_seconds());
        host_unlock();
        if (is_owed)
            goes_on = make_frame(engine) && !is_last;
        else if (is_last)
            goes_on = false;
        else
            goes_on = !rest(engine, must_redraw) || make_frame(engine);
    }
}

static void describe_desktop(const sc_engine *engine, desktop *found) {
    found->screen = *sc_get_screen(engine);
    found->is_headless = sc_is_headless(engine);
    if (found->screen.width == 0) /* there is no monitor yet */
        found->screen = (sc_screen){.width = 1280, .height = 720, .refresh_hz = 60};
    for (const sc_mode *mode;
         found->mode_count < MAX_DESKTOP_MODES && (mode = sc_get_mode(engine, found->mode_count));)
        found->modes[found->mode_count++] = *mode;
}

/* The engine reads its options from the environment. A program that this one starts should not
 * write over its files. */
static sc_engine *open_engine(int *status) {
    static const char *const options[] = {"--real-time", "--low-latency", NULL};
    static const char *const own[] = {"SCANOUT_SCREENSHOT", "SCANOUT_STATS", "SCANOUT_WAV",
                                      "SCANOUT_INPUT", "SCANOUT_FRAMES"};
    sc_game game = {.channels = 1, .screen_connected = screen_connected, .engine_options = options};
    sc_engine *engine = sc_open(&game, 0, NULL, status);
    host.desktop.is_scripted =
        sc_is_headless(engine) || sc_frame_limit(engine) || getenv("SCANOUT_INPUT");
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        unsetenv(own[i]);
    return engine;
}

/* The console is the user's again, so a program that asks "are you sure?" asks in vain. */
static void see_program_out(void) {
    double since = host_seconds();
    host_lock();
    while (!host.is_exiting && host.alive_at - since < PLAYING_GRACE &&
           host_seconds() - since < SILENT_GRACE)
        host_wait(refresh_seconds());
    host_unlock();
    if (host.is_exiting)
        return;
    if (ftrylockfile(stdout) == 0)
        fflush(stdout);
    _exit(host.status);
}

static void *run_host(void *unused) {
    int status;
    sc_engine *engine = open_engine(&status);
    if (engine) {
        stage_open(engine);
        describe_desktop(engine, &host.desktop);
        relay_tick(engine, host.desktop.is_scripted);
    }
    host_lock();
    host.engine = engine;
    host.has_failed = !engine;
    host.status = status;
    host.must_redraw = !host.desktop.is_scripted; /* the first frame lets input in */
    host_signal();
    host_unlock();
    if (!engine)
        return unused;

    serve(engine);
    host_lock();
    host.engine = NULL;
    host_unlock();
    status = sc_close(engine);
    host_lock();
    host.status = status;
    host.is_over = true;
    host.errand = NULL;
    if (!host.is_exiting) /* or another thread would exit too, with its own status */
        relay_quit();
    host_unlock();
    see_program_out();
    return unused;
}

/* ---- The program's threads ---- */

/* Not for ever: exit() may come from a signal handler, with the lock held. The engine's own handler
 * then gives the console back. */
static void finish_at_exit(int status, void *unused) {
    (void)unused;
    if (getpid() != host.process || pthread_equal(pthread_self(), host.thread))
        return;
    host.is_exiting = true;
    struct timespec soon = later(CLOCK_REALTIME, 1), late = later(CLOCK_REALTIME, 2 * SILENT_GRACE);
    if (pthread_mutex_timedlock(&host.lock, &soon) != 0)
        return;
    host_signal();
    host_unlock();
    if (pthread_timedjoin_np(host.thread, NULL, &late) == 0 && status == EXIT_SUCCESS &&
        host.status != EXIT_SUCCESS) {
        fflush(NULL);
        _exit(host.status);
    }
}

#ifndef __GLIBC__
static void finish_with_unknown_status(void) {
    finish_at_exit(EXIT_SUCCESS, NULL);
}
#define on_exit(function, argument) atexit(finish_with_unknown_status)
#endif

/* The program's signals stay with its own threads; the engine's handlers run on any. */
static void start_thread(void) {
    sigset_t programs, before;
    sigemptyset(&programs);
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, SIGALRM, SIGCHLD, 0}; *number;
         number++)
        sigaddset(&programs, *number);
    pthread_sigmask(SIG_BLOCK, &programs, &before);
    host_lock();
    host.process = getpid();
    if (pthread_create(&host.thread, NULL, run_host, NULL) != 0) {
        sc_log(NULL, "cannot start a thread; raise the limit with `ulimit -u`");
        host.has_failed = true;
        host.status = EXIT_FAILURE;
    }
    while (!host.engine && !host.has_failed && !host.is_over)
        host_wait(1);
    host_unlock();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (host.has_failed) {
        fflush(NULL);
        _exit(host.status);
    }
    pthread_setname_np(host.thread, "sc-host");
    on_exit(finish_at_exit, NULL); /* after the engine's, and so it runs before */
}

static void lend_screen(sc_engine *engine, void *unused) {
    (void)unused;
    if (host.taken < host.presented && !make_frame(engine))
        return;
    sc_finish_frames(engine);
    sc_give_up_screen(engine);
}

static void take_back_screen(sc_engine *engine, void *unused) {
    (void)unused;
    sc_error error;
    if (!sc_take_back_screen(engine, &error))
        sc_quit_with_error_plain(engine, sc_get_error_kind(&error), error.message);
}

static void set_lent(bool is_lent) {
    host_lock();
    bool changes = host.process == getpid() && host.is_lent != is_lent && !host.desktop.is_headless;
    host.is_lent = changes ? is_lent : host.is_lent;
    host_unlock();
    if (changes)
        host_call(is_lent ? lend_screen : take_back_screen, NULL);
}

const desktop *host_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_thread);
    set_lent(false);
    return &host.desktop;
}

void host_lend_screen(void) {
    set_lent(true);
}

void host_call(void (*call)(sc_engine *engine, void *argument), void *argument) {
    const host_errand errand = {call, argument};
    if (host.process != getpid())
        return;
    host_lock();
    while (host.errand && !host.is_over)
        host_wait(1);
    if (!host.is_over)
        host.errand = &errand;
    host_signal();
    while (host.errand == &errand)
        host_wait(1);
    host_unlock();
}

void host_present(bool waits) {
    uint64_t number = ++host.presented;
    double began = host.presented_at = host.alive_at = host_seconds();
    host.idle_since = 0;
    host_signal();
    while ((waits || host.desktop.is_scripted) && host.taken < number && !host.is_over)
        host_wait(1);
    /* No display paces it now. */
    for (double left;
         (host.is_away || host.is_over) && (left = began + refresh_seconds() - host_seconds()) > 0;)
        host_wait(left);
}

void host_redraw(void) {
    host.must_redraw = true;
    host_signal();
}

void host_note_life(void) {
    double now = host_seconds();
    host_lock();
    host.alive_at = now;
    if (host.idle_since == 0)
        host.idle_since = now;
    if (host.desktop.is_scripted && !host.wants_idle_frame &&
        now - host.idle_since >= IDLE_SECONDS && now - host.framed_at >= refresh_seconds() / 4) {
        host.wants_idle_frame = true;
        host_signal();
    }
    host_unlock();
}

bool host_is_forked(void) {
    return host.process != 0 && host.process != getpid();
}

bool host_is_away(void) {
    return host.is_away;
}

bool host_is_over(void) {
    return host.is_over;
}

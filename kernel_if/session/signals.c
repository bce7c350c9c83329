/* The signal handlers, and the state that they force to be global. */
#include "kernel_if/session/signals.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/session/session.h"

#define ANSWER_TIME (2 * KIF_SECOND)

/* timeout(1), sudo and shells pass one request on by two routes. That is not a repeat. */
enum { ECHO_MILLISECONDS = 250 };

static struct {
    pthread_mutex_t lock; /* for changes; a handler reads only the atomics */
    kif_listener *_Atomic listeners;
    atomic_int handlers_running;
    _Atomic pid_t process;
    atomic_bool has_timer, awaits_answer;
    _Atomic(timer_t) answer_timer;
    atomic_int quit_signal;
    atomic_uint quit_milliseconds;
    bool installed[NSIG];
    struct sigaction displaced[NSIG];
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

static unsigned notice_of(int number) {
    if (number == SIGINT || number == SIGTERM || number == SIGHUP)
        return KIF_NOTICE_QUIT;
    if (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL ||
        number == SIGABRT || number == SIGQUIT)
        return KIF_NOTICE_CRASH;
    if (number == SIGTSTP)
        return KIF_NOTICE_SUSPEND;
    if (number == SIGCONT)
        return KIF_NOTICE_CONTINUE;
    if (number == KIF_SIGNAL_RELEASE)
        return KIF_NOTICE_RELEASE;
    return number == KIF_SIGNAL_ACQUIRE ? KIF_NOTICE_ACQUIRE : 0;
}

static void act_by_default(int number) {
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static void set_answer_timer(int64_t delay) {
    struct itimerspec setting = {.it_value = kif_timespec(delay)};
    timer_settime(shared.answer_timer, 0, &setting, NULL);
}

static void insist_on_quitting(int number, bool time_is_up) {
    unsigned now = (unsigned)(kif_now() / KIF_MILLISECOND);
    int first = shared.quit_signal;
    if (!first) {
        shared.quit_milliseconds = now;
        shared.quit_signal = number;
        set_answer_timer(ANSWER_TIME);
        shared.awaits_answer = true;
    } else if (time_is_up) {
        act_by_default(first);
    } else if (number != SIGHUP && now - shared.quit_milliseconds > ECHO_MILLISECONDS) {
        act_by_default(number);
    }
}

/* Dumping core can take many seconds, and the guardian should not wait for that. */
static void crash(int number, const siginfo_t *details) {
    for (kif_listener *listener = shared.listeners; listener; listener = listener->next)
        shutdown(listener->guardian_socket, SHUT_WR);
    if (details->si_code > 0 && details->si_code != SI_KERNEL)
        signal(number, SIG_DFL); /* the fault happens again, with its address for the debugger */
    else
        act_by_default(number);
}

static void announce(unsigned notice) {
    for (kif_listener *listener = shared.listeners; listener; listener = listener->next) {
        if (listener->wanted & notice) {
            listener->pending |= notice;
            kif_eventfd_signal(listener->wake_fd);
        }
    }
}

static void on_signal(int number, siginfo_t *details, void *context) {
    (void)context;
    if (getpid() != shared.process) { /* a child that the game forked */
        act_by_default(number);
        return;
    }
    int saved_errno = errno;
    unsigned notice = notice_of(number);
    shared.handlers_running++;
    if (notice == KIF_NOTICE_QUIT && shared.has_timer)
        insist_on_quitting(number, details->si_code == SI_TIMER);
    if (notice == KIF_NOTICE_CRASH)
        crash(number, details);
    else
        announce(notice);
    shared.handlers_running--;
    errno = saved_errno;
}

/* A script starts its background jobs with SIGINT ignored, so that SIG_IGN is not meant. */
static bool is_spoken_for(int number, const struct sigaction *action) {
    if (notice_of(number) & (KIF_NOTICE_RELEASE | KIF_NOTICE_ACQUIRE))
        return false;
    return action->sa_handler == SIG_IGN ? number != SIGINT : action->sa_handler != SIG_DFL;
}

static void install(int number) {
    struct sigaction ours = {.sa_sigaction = on_signal,
                             .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigaction(number, NULL, &shared.displaced[number]);
    if (!is_spoken_for(number, &shared.displaced[number]))
        shared.installed[number] = sigaction(number, &ours, NULL) == 0;
}

static void uninstall(int number) {
    struct sigaction present;
    if (sigaction(number, NULL, &present) == 0 && present.sa_sigaction == on_signal)
        sigaction(number, &shared.displaced[number], NULL);
    shared.installed[number] = false;
}

static void wait_for_running_handlers(void) {
    while (shared.handlers_running)
        sched_yield();
}

/* A quit closes the session even if the game hangs, so the wait for its answer outlasts that. */
static void match_handlers_to_listeners(void) {
    unsigned wanted = shared.awaits_answer ? KIF_NOTICE_QUIT : 0;
    for (kif_listener *listener = shared.listeners; listener; listener = listener->next)
        wanted |= listener->wanted;
    for (int number = 1; number < NSIG; number++) {
        bool needed = notice_of(number) & wanted;
        if (needed && !shared.installed[number])
            install(number);
        else if (!needed && shared.installed[number])
            uninstall(number);
    }
    if (!wanted && atomic_exchange(&shared.has_timer, false)) {
        wait_for_running_handlers();
        timer_delete(shared.answer_timer);
        shared.awaits_answer = false;
    }
}

static bool make_answer_timer(sc_error *error) {
    struct sigevent expiry = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM};
    timer_t timer;
    if (timer_create(CLOCK_MONOTONIC, &expiry, &timer) != 0)
        return sc_fail(error, "cannot make a timer: %s; raise the limit with `ulimit -i`",
                       strerror(errno));
    shared.answer_timer = timer;
    shared.process = getpid();
    shared.quit_signal = 0;
    shared.has_timer = true;
    return true;
}

bool kif_listener_open(kif_listener *listener, sc_error *error) {
    *listener = (kif_listener){
        .wake_fd = kif_eventfd_open(error), .guardian_socket = -1, .wanted = KIF_NOTICE_QUIT};
    if (listener->wake_fd < 0)
        return false;
    pthread_mutex_lock(&shared.lock);
    bool ready = shared.has_timer || make_answer_timer(error);
    if (ready) {
        listener->next = shared.listeners;
        shared.listeners = listener;
        match_handlers_to_listeners();
    }
    pthread_mutex_unlock(&shared.lock);
    if (!ready)
        close(listener->wake_fd);
    return ready;
}

void kif_listener_want(kif_listener *listener, unsigned notices) {
    pthread_mutex_lock(&shared.lock);
    listener->wanted = notices | KIF_NOTICE_QUIT;
    listener->pending &= listener->wanted;
    match_handlers_to_listeners();
    pthread_mutex_unlock(&shared.lock);
}

bool kif_listener_heard(kif_listener *listener, unsigned notice) {
    return atomic_fetch_and(&listener->pending, ~notice) & notice;
}

void kif_listener_close(kif_listener *listener) {
    pthread_mutex_lock(&shared.lock);
    kif_listener *_Atomic *link = &shared.listeners;
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
    wait_for_running_handlers(); /* one on another thread may still hold this listener */
    match_handlers_to_listeners();
    pthread_mutex_unlock(&shared.lock);
    close(listener->wake_fd);
}

void kif_session_answer_quit(void) {
    pthread_mutex_lock(&shared.lock);
    if (atomic_exchange(&shared.awaits_answer, false)) {
        set_answer_timer(0);
        match_handlers_to_listeners();
    }
    pthread_mutex_unlock(&shared.lock);
}

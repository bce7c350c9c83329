/* The descriptor's flags are shared with other programs and stay as they are, so a write that may
 * block is left to a thread. That lives only while there are lines to write. */
#include "kernel_if/base/stderr.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/thread.h"

#define LOOK_INTERVAL (10 * KIF_MILLISECOND)
#define LINE_PATIENCE KIF_SECOND /* with a descriptor that claims to have room */
#define ROOM_PATIENCE (250 * KIF_MILLISECOND)
#define EXIT_PATIENCE (2 * KIF_SECOND)

enum { QUEUE_BYTES = 1 << 16, NAME_BYTES = 128, LINE_BYTES = NAME_BYTES + KIF_MESSAGE_BYTES + 4 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t progressed;
    size_t start, length; /* of the bytes in `ring` */
    uint64_t lines_added, lines_done, lines_dropped;
    int64_t progress_at;
    bool is_draining;
    bool is_behind; /* a wait for a line has failed, and there is none until the queue is empty */
    bool has_thread;
    pthread_t thread;
} queue;
static char ring[QUEUE_BYTES];
static char dropper[NAME_BYTES]; /* the program whose lines were dropped */

_Thread_local bool kif_stderr_spares_thread;

/* Also in a forked child, whose parent writes what was queued. */
static void reset(void) {
    memset(&queue, 0, sizeof queue);
    pthread_mutex_init(&queue.lock, NULL);
    kif_cond_init(&queue.progressed);
}

static void set_up(void) {
    reset();
    pthread_atfork(NULL, NULL, reset);
}

/* Also true if a write would fail at once. */
static bool has_room(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, milliseconds) != 0;
}

static bool is_file(void) {
    struct stat file;
    return fstat(STDERR_FILENO, &file) != 0 || S_ISREG(file.st_mode);
}

/* ---- The writer. Its signals are blocked. ---- */

static void discard_signal(int number) {
    sigset_t raised;
    sigemptyset(&raised);
    sigaddset(&raised, number);
    sigtimedwait(&raised, NULL, &(struct timespec){0});
}

static void write_whole(const char *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(STDERR_FILENO, bytes, count);
        if (written > 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (written < 0 && (errno == EAGAIN || errno == EINTR)) {
            has_room(-1);
        } else {
            if (written < 0 && (errno == EPIPE || errno == EFBIG))
                discard_signal(errno == EPIPE ? SIGPIPE : SIGXFSZ);
            return;
        }
    }
}

static size_t take_line(char line[LINE_BYTES]) {
    size_t length = 0;
    if (queue.length == 0) {
        length = (size_t)snprintf(
            line, LINE_BYTES,
            "%s: %llu lines of the log were dropped while standard error was blocked\n", dropper,
            (unsigned long long)queue.lines_dropped);
        queue.lines_dropped = 0;
        return length;
    }
    while (length < queue.length && length < LINE_BYTES && (!length || line[length - 1] != '\n')) {
        line[length] = ring[(queue.start + length) % QUEUE_BYTES];
        length++;
    }
    queue.length -= length;
    queue.start = queue.length ? (queue.start + length) % QUEUE_BYTES : 0;
    return length;
}

/* With the lock held. */
static void drain(bool may_block) {
    while ((queue.length || queue.lines_dropped) && (may_block || has_room(0))) {
        char line[LINE_BYTES];
        bool was_added = queue.length > 0;
        size_t length = take_line(line);
        pthread_mutex_unlock(&queue.lock);
        write_whole(line, length);
        pthread_mutex_lock(&queue.lock);
        queue.lines_done += was_added;
        queue.progress_at = kif_now();
        pthread_cond_broadcast(&queue.progressed);
    }
    queue.is_draining = queue.is_behind = false;
}

static void *run_writer(void *unused) {
    pthread_setname_np(pthread_self(), "sc-log");
    pthread_mutex_lock(&queue.lock);
    drain(true);
    pthread_mutex_unlock(&queue.lock);
    return unused;
}

/* ---- The callers, with the lock held ---- */

static void join_idle_writer(void) {
    if (queue.has_thread && !queue.is_draining) {
        pthread_join(queue.thread, NULL);
        queue.has_thread = false;
    }
}

static void start_draining(void) {
    if (queue.is_draining)
        return;
    join_idle_writer();
    queue.is_draining = true;
    queue.progress_at = kif_now();
    if (kif_stderr_spares_thread || !is_file())
        queue.has_thread = pthread_create(&queue.thread, NULL, run_writer, NULL) == 0;
    if (!queue.has_thread)
        drain(false);
}

/* After one drop all are dropped until the queue is empty, so that the count marks the gap. */
static bool wait_for_room(size_t length) {
    int64_t deadline = queue.progress_at + ROOM_PATIENCE;
    while (!queue.lines_dropped && queue.length + length > QUEUE_BYTES &&
           kif_cond_wait_until(&queue.progressed, &queue.lock, deadline)) {
    }
    return !queue.lines_dropped && queue.length + length <= QUEUE_BYTES;
}

static void wait_for_line(uint64_t number) {
    int64_t deadline = kif_now() + LINE_PATIENCE;
    while (queue.is_draining && !queue.is_behind && queue.lines_done < number)
        if (!kif_cond_wait_until(&queue.progressed, &queue.lock, kif_now() + LOOK_INTERVAL) &&
            queue.lines_done < number && (!has_room(0) || kif_now() >= deadline))
            queue.is_behind = true;
}

typedef struct thread_state {
    sigset_t mask;
    int cancelling, error_number;
} thread_state;

/* No handler may run meanwhile: it could log, or call exit(). */
static void enter(thread_state *before) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    sigset_t everything;
    before->error_number = errno;
    sigfillset(&everything);
    pthread_sigmask(SIG_BLOCK, &everything, &before->mask);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before->cancelling);
    pthread_once(&once, set_up);
    pthread_mutex_lock(&queue.lock);
}

static void leave(const thread_state *before) {
    join_idle_writer();
    pthread_mutex_unlock(&queue.lock);
    pthread_setcancelstate(before->cancelling, NULL);
    pthread_sigmask(SIG_SETMASK, &before->mask, NULL);
    errno = before->error_number;
}

void kif_stderr_write(const char *program, const char *text) {
    char line[LINE_BYTES];
    size_t length = (size_t)snprintf(line, sizeof line, "%.*s: %.*s\n", NAME_BYTES - 1, program,
                                     (int)KIF_MESSAGE_BYTES, text);
    thread_state before;
    enter(&before);
    if (wait_for_room(length)) {
        for (size_t i = 0; i < length; i++)
            ring[(queue.start + queue.length++) % QUEUE_BYTES] = line[i];
        queue.lines_added++;
    } else if (queue.lines_dropped++ == 0) {
        snprintf(dropper, sizeof dropper, "%s", program);
    }
    uint64_t number = queue.lines_added;
    start_draining();
    wait_for_line(number);
    leave(&before);
}

/* A destructor runs after the handlers of atexit, which may log. It waits for as long as the
 * reader reads, but not for lines that other threads go on adding. */
__attribute__((destructor)) static void flush_at_exit(void) {
    thread_state before;
    enter(&before);
    uint64_t last = queue.lines_added;
    while (queue.is_draining && queue.lines_done <= last &&
           kif_cond_wait_until(&queue.progressed, &queue.lock, kif_now() + EXIT_PATIENCE)) {
    }
    leave(&before);
}

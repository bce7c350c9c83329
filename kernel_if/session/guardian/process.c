/* The guardian process: it sleeps until its game dies or stops, and then restores the console.
 * It may be a bare fork of a threaded program, so it allocates nothing and takes no lock. */
#include <drm.h>
#include <poll.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/session/guardian/protocol.h"
#include "kernel_if/session/guardian/thread_status.h"

/* Only a parent is told of a stop, so we look: seldom enough for an idle kiosk, and often enough
 * to have the keyboard back in under three seconds. */
enum { LOOK_MILLISECONDS = 1500, SECOND_LOOK_MILLISECONDS = 250 };

#define REOPEN_TIME KIF_SECOND
#define REOPEN_INTERVAL (10 * KIF_MILLISECOND)

enum { CHANNEL = STDIN_FILENO };

static void close_inherited_descriptors(void) {
#ifdef SYS_close_range
    if (syscall(SYS_close_range, CHANNEL + 1, ~0U, 0) == 0)
        return;
#endif
    for (long fd = sysconf(_SC_OPEN_MAX) - 1; fd > CHANNEL; fd--)
        close((int)fd);
}

/* The channel alone would stay open in a child that the game has forked. */
static int open_death_notice(pid_t process) {
#ifdef SYS_pidfd_open
    return (int)syscall(SYS_pidfd_open, process, 0);
#else
    (void)process;
    return -1;
#endif
}

static void say(char word) {
    send(CHANNEL, &word, 1, MSG_NOSIGNAL);
}

static bool take_new_orders(kif_guardian_orders *orders) {
    kif_guardian_orders fresh;
    if (!kif_receive_orders(CHANNEL, &fresh))
        return false;
    kif_discard_orders(orders);
    *orders = fresh;
    say(KIF_GUARDIAN_READY);
    return true;
}

/* Returns when the game has gone, has halted, or has sent us off. */
static void keep_watch(kif_guardian_orders *orders) {
    struct pollfd news[] = {{.fd = CHANNEL, .events = POLLIN},
                            {.fd = open_death_notice(orders->process), .events = POLLIN}};
    int thread_status = kif_thread_status_open(orders->process, orders->thread);
    kif_thread_status before = {0};
    say(KIF_GUARDIAN_READY);
    while (orders->on_guard) {
        if (poll(news, 2, before.halted ? SECOND_LOOK_MILLISECONDS : LOOK_MILLISECONDS) > 0) {
            if (!news[0].revents || !take_new_orders(orders))
                return;
            continue;
        }
        kif_thread_status now = kif_thread_status_read(thread_status);
        if (now.halted && before.halted && now.switches == before.switches)
            return;
        before = now;
    }
}

/* Only root may drop master for a stopped game. KD_TEXT brings the text back regardless. */
static void drop_cards(const kif_guardian_orders *orders) {
    for (int i = 0; i < orders->card_count; i++) {
        ioctl(orders->cards[i], DRM_IOCTL_DROP_MASTER, NULL);
        close(orders->cards[i]);
    }
}

static bool restore_through(int fd, const kif_terminal_state *state) {
    return kif_terminal_restore_keyboard(fd, state) && kif_terminal_restore_screen(fd, state);
}

/* When a session's leader dies, its terminal is hung up: our descriptor is dead, and the terminal
 * is no longer our controlling one. */
static bool restore_after_hangup(const kif_terminal_state *state) {
    int fd = kif_terminal_open(state->vt);
    if (fd < 0)
        return false;
    bool restored = restore_through(fd, state);
    if (!restored && kif_terminal_adopt(fd)) {
        restored = restore_through(fd, state);
        ioctl(fd, TIOCNOTTY, NULL); /* or our own exit would hang it up again */
    }
    close(fd);
    return restored;
}

static bool restore_terminal(const kif_guardian_orders *orders) {
    /* The keyboard first: the shell is waking up too, and will note how it finds the terminal. */
    bool restored = kif_terminal_restore_keyboard(orders->console, &orders->terminal);
    drop_cards(orders);
    restored = kif_terminal_restore_screen(orders->console, &orders->terminal) && restored;

    int64_t deadline = kif_now() + REOPEN_TIME;
    while (!restored && kif_now() < deadline) {
        kif_sleep_until(kif_now() + REOPEN_INTERVAL);
        restored = restore_after_hangup(&orders->terminal);
    }
    flock(orders->console, LOCK_UN);
    return restored;
}

/* A seat manager cleans up after a client that has hung up. */
static bool leave_seat(const kif_guardian_orders *orders) {
    return shutdown(orders->console, SHUT_RDWR) == 0;
}

static bool restore_backlight(const kif_guardian_orders *orders) {
    char text[sizeof "-9223372036854775808\n"];
    int length = snprintf(text, sizeof text, "%ld\n", orders->backlight_level);
    return pwrite(orders->backlight, text, (size_t)length, 0) == length;
}

int kif_guardian_main(void) {
    prctl(PR_SET_NAME, KIF_GUARDIAN_NAME);
    close_inherited_descriptors();
    kif_guardian_orders orders;
    if (chdir("/") != 0 || !kif_receive_orders(CHANNEL, &orders))
        return 1;
    keep_watch(&orders);
    if (!orders.on_guard)
        return 0;
    if (orders.through_seat ? leave_seat(&orders) : restore_terminal(&orders))
        say(KIF_GUARDIAN_RESTORED);
    return orders.backlight < 0 || restore_backlight(&orders) ? 0 : 1;
}

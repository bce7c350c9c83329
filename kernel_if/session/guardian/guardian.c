/* Starts, instructs and dismisses the guardian. */
#include "kernel_if/session/guardian/guardian.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/session/guardian/spawn.h"

#define ANSWER_TIME (5 * KIF_SECOND)
/* Orders wait in the socket, in order, so one that has been stopped need not be waited for. */
#define RECEIPT_TIME (250 * KIF_MILLISECOND)

enum { DRM_DEVICE_MAJOR = 226 };
enum { HUNG_UP = 0, SILENT = -1 };

/* The guardian's next word, HUNG_UP or SILENT. */
static int hear(kif_guardian *guardian, int64_t deadline) {
    while (!kif_wait_readable(&guardian->channel, 1, deadline))
        if (kif_now() >= deadline)
            return SILENT;
    char word;
    ssize_t length = recv(guardian->channel, &word, 1, MSG_DONTWAIT);
    if (length < 0 && errno == ECONNRESET) /* it left orders unread; its last word follows */
        length = recv(guardian->channel, &word, 1, MSG_DONTWAIT);
    if (length != 1)
        return HUNG_UP;
    guardian->restored |= word == KIF_GUARDIAN_RESTORED;
    return word;
}

bool kif_guardian_update(kif_guardian *guardian) {
    return guardian->channel >= 0 && kif_send_orders(guardian->channel, &guardian->orders) &&
           hear(guardian, kif_now() + RECEIPT_TIME) != HUNG_UP && !guardian->restored;
}

static bool start_as(kif_guardian *guardian, kif_spawn_style style) {
    guardian->restored = false;
    guardian->orders.on_guard = true;
    guardian->channel = kif_spawn_guardian(style);
    if (guardian->channel < 0)
        return false;
    if (kif_send_orders(guardian->channel, &guardian->orders) &&
        hear(guardian, kif_now() + ANSWER_TIME) == KIF_GUARDIAN_READY)
        return true;
    kif_guardian_dismiss(guardian, true);
    errno = EAGAIN; /* what its own fork, the likeliest step to fail, would have said */
    return false;
}

bool kif_guardian_start(kif_guardian *guardian, sc_error *error) {
    guardian->orders.process = getpid();
    guardian->orders.thread = (pid_t)syscall(SYS_gettid);
    return start_as(guardian, KIF_SPAWN_PROGRAM) || start_as(guardian, KIF_SPAWN_FORK) ||
           sc_fail(error,
                   "cannot start the process that guards the console: %s; check the free memory, "
                   "`ulimit -u` and `ulimit -n`",
                   strerror(errno));
}

void kif_guardian_add_device(kif_guardian *guardian, int fd) {
    kif_guardian_orders *orders = &guardian->orders;
    struct stat node;
    if (fstat(fd, &node) != 0 || major(node.st_rdev) != DRM_DEVICE_MAJOR ||
        orders->card_count == KIF_MAX_GUARDED_CARDS)
        return;
    orders->cards[orders->card_count++] = fd;
    kif_guardian_update(guardian);
}

void kif_guardian_remove_device(kif_guardian *guardian, int fd) {
    kif_guardian_orders *orders = &guardian->orders;
    for (int i = 0; i < orders->card_count; i++) {
        if (orders->cards[i] == fd) {
            orders->cards[i] = orders->cards[--orders->card_count];
            kif_guardian_update(guardian);
            return;
        }
    }
}

bool kif_guardian_has_left(kif_guardian *guardian) {
    int word;
    while ((word = hear(guardian, 0)) != SILENT && word != HUNG_UP)
        continue;
    return word == HUNG_UP || guardian->restored;
}

void kif_guardian_dismiss(kif_guardian *guardian, bool console_is_restored) {
    if (guardian->channel < 0)
        return;
    guardian->orders.on_guard = !console_is_restored;
    bool has_work = !kif_send_orders(guardian->channel, &guardian->orders) || !console_is_restored;
    shutdown(guardian->channel, SHUT_WR);
    int64_t deadline = kif_now() + (has_work ? ANSWER_TIME : RECEIPT_TIME);
    while (hear(guardian, deadline) > HUNG_UP)
        continue;
    kif_device_close(guardian->channel);
    guardian->channel = -1;
}

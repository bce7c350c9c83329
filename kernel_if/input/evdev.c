/* The real input back end: it keeps the useful event nodes open as they come and go, and falls back
 * on the terminal for a keyboard that it may not read. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"
#include "kernel_if/base/device.h"
#include "kernel_if/base/thread.h"
#include "kernel_if/input/listing.h"
#include "kernel_if/input/reader.h"
#include "kernel_if/input/tty_keys.h"

/* A new node belongs to root until udev gets to it. */
#define PERMISSION_GRACE (2 * KIF_SECOND)

/* How long the console thread waits for drivers, all together. It goes on without the slower. */
#define SWITCH_PATIENCE (500 * KIF_MILLISECOND)
#define HOTPLUG_PATIENCE (50 * KIF_MILLISECOND)

enum { READY_PER_TURN = 32 };

typedef enum node_state {
    NODE_CLOSED,
    NODE_OPEN,
    NODE_USELESS, /* or dead */
    NODE_DOUBTED, /* it would not open, but is new */
    NODE_REFUSED
} node_state;

/* Known from its appearing to its going, also while we are away. */
typedef struct node {
    struct node *next;
    kif_input_node listed;
    node_state state;
    bool reported;
    kif_reader *reader; /* while it is open */
    kif_errand *opening, *closing;
} node;

typedef struct evdev_input {
    kif_input base; /* its descriptor is an epoll set of all the others */
    const char *folder;
    kif_input_sink *sink;
    const kif_log *log;
    int notifier, grace_timer;
    int errands_done; /* an eventfd */
    uint32_t last_id;
    bool has_connected;
    node *nodes;

    /* While connected. */
    kif_session *session;
    int folder_watch, parent_watch;
    int own_terminal;  /* opened for its keymap, or -1 */
    kif_tty_keys *tty; /* while the keys come from the terminal */
} evdev_input;

static bool watch(const evdev_input *input, int fd) {
    struct epoll_event interest = {.events = EPOLLIN, .data.fd = fd};
    return epoll_ctl(input->base.fd, EPOLL_CTL_ADD, fd, &interest) == 0;
}

static void unwatch(const evdev_input *input, int fd) {
    epoll_ctl(input->base.fd, EPOLL_CTL_DEL, fd, NULL);
}

static void set_grace_timer(const evdev_input *input, int64_t delay) {
    timerfd_settime(input->grace_timer, 0, &(struct itimerspec){.it_value = kif_timespec(delay)},
                    NULL);
}

/* ---- One node ---- */

static void note_refusal(evdev_input *input, node *entry, int cause) {
    entry->listed.cause = cause;
    if (entry->state != NODE_CLOSED)
        return;
    kif_describe_unopened_node(&entry->listed);
    entry->state = NODE_DOUBTED;
    set_grace_timer(input, PERMISSION_GRACE);
}

/* `reader` is what an errand has opened, or NULL. */
static void open_node(evdev_input *input, node *entry, kif_reader *reader) {
    if (!reader)
        reader = kif_reader_open(input->session, entry->listed.path);
    if (!reader) {
        note_refusal(input, entry, errno);
        return;
    }
    if (!kif_is_useful(reader->decoder.abilities) || !watch(input, reader->fd)) {
        entry->closing = kif_reader_close(reader, input->session);
        entry->state = NODE_USELESS;
        return;
    }
    entry->state = NODE_OPEN;
    entry->reader = reader;
    reader->decoder.sink = input->sink;
    reader->decoder.device.id = ++input->last_id;
    reader->decoder.keys_muted = input->tty != NULL;
    kif_decoder_start(&reader->decoder, entry->listed.path);
    kif_trace(input->log, "reading %s (%s)", entry->listed.path, reader->decoder.device.name);
}

static void finish_closing(node *entry, int64_t deadline) {
    if (entry->closing)
        kif_errand_wait(entry->closing, deadline);
    kif_errand_end(entry->closing);
    entry->closing = NULL;
}

/* A seat manager must open the node itself, to be able to revoke it. */
static void begin_opening(evdev_input *input, node *entry) {
    if (!input->session->grants_master && access(entry->listed.path, R_OK) == 0)
        entry->opening = kif_reader_begin_opening(entry->listed.path, input->errands_done);
    if (!entry->opening)
        open_node(input, entry, NULL);
}

/* In the order of the nodes, which is that of the players. */
static void finish_opening(evdev_input *input, int64_t deadline) {
    for (node *entry = input->nodes; entry; entry = entry->next) {
        if (!entry->opening || !kif_errand_wait(entry->opening, deadline))
            continue;
        kif_reader *reader = kif_reader_take_opened(entry->opening);
        entry->opening = NULL;
        open_node(input, entry, reader);
    }
}

static void close_node(evdev_input *input, node *entry) {
    kif_errand_end(entry->opening);
    entry->opening = NULL;
    if (!entry->reader)
        return;
    input->sink->remove(input->sink, entry->reader->decoder.device.id);
    unwatch(input, entry->reader->fd);
    entry->closing = kif_reader_close(entry->reader, input->session);
    entry->reader = NULL;
}

/* ---- The terminal ---- */

static void stop_terminal_keys(evdev_input *input) {
    if (!input->tty)
        return;
    input->sink->remove(input->sink, input->tty->device);
    unwatch(input, input->tty->fd);
    input->session->ops->set_terminal_keys(input->session, false);
    free(input->tty);
    input->tty = NULL;
}

static void start_terminal_keys(evdev_input *input) {
    kif_session *session = input->session;
    int terminal = session->ops->terminal(session);
    kif_tty_keys *tty = terminal >= 0 ? calloc(1, sizeof *tty) : NULL;
    if (!tty || !session->ops->set_terminal_keys(session, true)) {
        free(tty);
        return;
    }
    tty->sink = input->sink;
    tty->device = ++input->last_id;
    tty->fd = terminal;
    input->tty = tty;
    kif_tty_keys_start(tty);
    if (!watch(input, terminal))
        stop_terminal_keys(input);
}

/* With no nodes at all there may yet be a keyboard: a container, or a kernel without evdev. */
static bool needs_terminal_keys(const evdev_input *input) {
    bool reads_keys = false, misses_keys = !input->nodes;
    for (const node *entry = input->nodes; entry; entry = entry->next) {
        const kif_input_node *listed = &entry->listed;
        bool is_refused = entry->state == NODE_REFUSED;
        if (is_refused && (listed->kinds & KIF_KEYBOARD))
            return true;
        misses_keys |= is_refused && (listed->has_keys || !listed->name[0]);
        reads_keys |= entry->reader && entry->reader->decoder.abilities.has_keys;
    }
    return misses_keys && !reads_keys;
}

/* The terminal has the keys of every device, so it is that or the nodes, never both. */
static void choose_source_of_keys(evdev_input *input) {
    if (!needs_terminal_keys(input))
        stop_terminal_keys(input);
    else if (!input->tty)
        start_terminal_keys(input);

    bool muted = input->tty != NULL;
    for (node *entry = input->nodes; entry; entry = entry->next)
        if (entry->reader && entry->reader->decoder.keys_muted != muted) {
            entry->reader->decoder.keys_muted = muted;
            kif_decoder_remap(&entry->reader->decoder);
        }
}

static void read_keymap(evdev_input *input) {
    int terminal = input->session->ops->terminal(input->session);
    /* Under a seat manager the VT is not ours, but we were most likely started from it. */
    if (terminal < 0)
        terminal = input->own_terminal = kif_device_open("/dev/tty", O_RDONLY | O_NONBLOCK);
    if (!kif_keymap_attach(input->base.keymap, terminal))
        kif_trace(input->log, "there is no console keymap to read, so text is in the US layout");
}

/* ---- Nodes that will not open ---- */

static bool is_missed(const evdev_input *input, const node *entry) {
    const kif_input_node *listed = &entry->listed;
    if (entry->state != NODE_REFUSED || listed->cause == ENOENT || listed->cause == ENODEV)
        return false;
    return listed->kinds || !listed->name[0] || (listed->has_keys && !input->tty);
}

static sc_error explain_refusal(const evdev_input *input, const kif_input_node *listed) {
    bool is_forbidden = listed->cause == EACCES || listed->cause == EPERM;
    bool has_stand_in = input->tty && listed->kinds == KIF_KEYBOARD;
    sc_error refusal;
    fail_errno(&refusal, listed->cause, "cannot read %s (%s): %s%s; %s", listed->path,
               listed->name[0] ? listed->name : "an input device", strerror(listed->cause),
               has_stand_in ? ", so its keys come through the console" : "",
               is_forbidden ? KIF_INPUT_ACCESS_FIX : "plug it in again, and see `dmesg`");
    return refusal;
}

static void end_grace(evdev_input *input) {
    set_grace_timer(input, 0);
    for (node *entry = input->nodes; entry; entry = entry->next)
        if (entry->state == NODE_DOUBTED)
            entry->state = NODE_REFUSED;
    choose_source_of_keys(input);
}

static void report_refusals(evdev_input *input) {
    for (node *entry = input->nodes; entry; entry = entry->next)
        if (is_missed(input, entry) && !entry->reported) {
            kif_say(input->log, "%s", explain_refusal(input, &entry->listed).message);
            entry->reported = true;
        }
}

/* A machine with no devices at all is a kiosk; one whose devices we may not read is a trap. */
static bool check_usable(const evdev_input *input, sc_error *error) {
    const node *missed = NULL;
    for (const node *entry = input->nodes; entry; entry = entry->next) {
        if (entry->opening || (entry->reader && !entry->reader->decoder.abilities.is_motor))
            return true;
        if (is_missed(input, entry) && (!missed || (entry->listed.kinds & KIF_KEYBOARD)))
            missed = entry;
    }
    return input->tty || !missed ||
           fail_errno(error, missed->listed.cause, "nothing could control the game: %s",
                      explain_refusal(input, &missed->listed).message);
}

/* A game that is under way ends only if it would trap the user: its VT is muted, and it has lost
 * the right to every keyboard, as by dropping root. */
static bool check_way_out(const evdev_input *input, sc_error *error) {
    kif_session *session = input->session;
    if (input->tty || session->grants_master || session->ops->terminal(session) < 0)
        return true;
    const node *missed = NULL;
    for (const node *entry = input->nodes; entry; entry = entry->next) {
        if (entry->opening ||
            (entry->reader && (entry->reader->decoder.abilities.kinds & KIF_KEYBOARD)))
            return true;
        if (is_missed(input, entry) && (entry->listed.kinds & KIF_KEYBOARD))
            missed = entry;
    }
    return !missed ||
           fail_errno(error, missed->listed.cause, "no keyboard is left to switch with: %s",
                      explain_refusal(input, &missed->listed).message);
}

/* ---- The folder ---- */

static bool is_same_node(const kif_input_node *one, const kif_input_node *other) {
    return one->inode == other->inode && strcmp(one->path, other->path) == 0;
}

/* Forgets the nodes that are not among these. */
static void forget_nodes(evdev_input *input, const kif_input_node *listed, int count) {
    for (node **link = &input->nodes; *link;) {
        node *entry = *link;
        bool stays = false;
        for (int i = 0; i < count; i++)
            stays |= is_same_node(&entry->listed, &listed[i]);
        if (stays) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        if (entry->reader)
            kif_reader_read(entry->reader);
        close_node(input, entry);
        finish_closing(entry, 0);
        free(entry);
    }
}

static node *find_or_add_node(evdev_input *input, const kif_input_node *listed) {
    node **link = &input->nodes;
    while (*link && !is_same_node(&(*link)->listed, listed))
        link = &(*link)->next;
    if (!*link && (*link = calloc(1, sizeof **link)))
        (*link)->listed = *listed;
    return *link;
}

/* Any change is answered by looking at everything, so it does not matter which are missed. */
static void scan(evdev_input *input, int64_t patience) {
    _Alignas(struct inotify_event) char notices[4096];
    input->folder_watch = inotify_add_watch(input->notifier, input->folder,
                                            IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB);
    while (read(input->notifier, notices, sizeof notices) > 0) {
    }

    kif_input_node *listed;
    int count = kif_list_input_nodes(input->folder, &listed);
    forget_nodes(input, listed, count);
    for (int i = 0; i < count; i++) {
        node *entry = find_or_add_node(input, &listed[i]);
        if (entry && !entry->opening && entry->state != NODE_OPEN && entry->state != NODE_USELESS)
            begin_opening(input, entry);
    }
    free(listed);
    finish_opening(input, kif_now() + patience);
}

/* The folder itself exists only while there is a device. */
static void watch_parent(evdev_input *input) {
    char path[KIF_NODE_PATH_BYTES];
    snprintf(path, sizeof path, "%s", input->folder);
    input->parent_watch = inotify_add_watch(input->notifier, dirname(path), IN_CREATE);
}

/* ---- The interface ---- */

static void disconnect_evdev(kif_input *base) {
    evdev_input *input = (evdev_input *)base;
    if (!input->session)
        return;
    for (node *entry = input->nodes; entry; entry = entry->next) {
        close_node(input, entry);
        entry->state = NODE_CLOSED;
    }
    int64_t deadline = kif_now() + SWITCH_PATIENCE;
    for (node *entry = input->nodes; entry; entry = entry->next)
        finish_closing(entry, deadline);
    kif_eventfd_clear(input->errands_done);
    stop_terminal_keys(input);
    kif_keymap_detach(base->keymap);
    kif_device_close(input->own_terminal);
    unwatch(input, input->notifier);
    inotify_rm_watch(input->notifier, input->folder_watch);
    inotify_rm_watch(input->notifier, input->parent_watch);
    set_grace_timer(input, 0);
    input->session = NULL;
}

static bool connect_evdev(kif_input *base, kif_session *session, sc_error *error) {
    evdev_input *input = (evdev_input *)base;
    disconnect_evdev(base);
    input->session = session;
    input->own_terminal = -1;
    read_keymap(input);
    watch(input, input->notifier);
    watch_parent(input);
    scan(input, SWITCH_PATIENCE);
    end_grace(input);
    if (input->has_connected ? !check_way_out(input, error) : !check_usable(input, error)) {
        disconnect_evdev(base);
        return false;
    }
    input->has_connected = true;
    report_refusals(input);
    return true;
}

static void read_node(evdev_input *input, int fd) {
    for (node *entry = input->nodes; entry; entry = entry->next)
        if (entry->reader && entry->reader->fd == fd && !kif_reader_read(entry->reader)) {
            close_node(input, entry);
            entry->state = NODE_USELESS;
        }
}

static void collect_errands(evdev_input *input) {
    kif_eventfd_clear(input->errands_done);
    bool was_opening = false;
    for (node *entry = input->nodes; entry; entry = entry->next) {
        was_opening |= entry->opening != NULL;
        if (entry->reader)
            kif_reader_catch_up(entry->reader, input->errands_done);
    }
    if (!was_opening)
        return;
    finish_opening(input, 0);
    choose_source_of_keys(input);
}

static void dispatch_evdev(kif_input *base) {
    evdev_input *input = (evdev_input *)base;
    struct epoll_event ready[READY_PER_TURN];
    int count = epoll_wait(base->fd, ready, READY_PER_TURN, 0);
    for (int i = 0; i < count; i++) {
        int fd = ready[i].data.fd;
        if (fd == input->notifier) {
            scan(input, HOTPLUG_PATIENCE);
            choose_source_of_keys(input);
        } else if (fd == input->errands_done) {
            collect_errands(input);
        } else if (fd == input->grace_timer) {
            end_grace(input);
            report_refusals(input);
        } else if (!input->tty || fd != input->tty->fd) {
            read_node(input, fd);
        } else if ((ready[i].events & EPOLLHUP) || !kif_tty_keys_read(input->tty)) {
            stop_terminal_keys(input);
        }
    }
}

static void rumble_evdev(kif_input *base, uint32_t device, const kif_rumble *rumble) {
    evdev_input *input = (evdev_input *)base;
    for (node *entry = input->nodes; entry; entry = entry->next)
        if (entry->reader && entry->reader->decoder.device.id == device)
            kif_reader_rumble(entry->reader, rumble, input->errands_done);
}

static void remap_evdev(kif_input *base) {
    for (node *entry = ((evdev_input *)base)->nodes; entry; entry = entry->next)
        if (entry->reader && (entry->reader->decoder.abilities.kinds & KIF_GAMEPAD))
            kif_decoder_remap(&entry->reader->decoder);
}

static void close_evdev(kif_input *base) {
    evdev_input *input = (evdev_input *)base;
    disconnect_evdev(base);
    forget_nodes(input, NULL, 0);
    const int descriptors[] = {base->fd, input->notifier, input->grace_timer, input->errands_done};
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++)
        kif_close(descriptors[i]);
    free(base->keymap);
    free(input);
}

kif_input *kif_evdev_input_open(const char *folder, kif_input_sink *sink, const kif_log *log,
                                sc_error *error) {
    static const kif_input_ops ops = {.connect = connect_evdev,
                                      .disconnect = disconnect_evdev,
                                      .dispatch = dispatch_evdev,
                                      .rumble = rumble_evdev,
                                      .remap = remap_evdev,
                                      .close = close_evdev};
    evdev_input *input = malloc(sizeof *input);
    if (!input) {
        fail_no_memory(error);
        return NULL;
    }
    *input = (evdev_input){
        .base = {.ops = &ops, .fd = epoll_create1(EPOLL_CLOEXEC), .keymap = kif_keymap_create()},
        .folder = folder,
        .sink = sink,
        .log = log,
        .notifier = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
        .errands_done = kif_eventfd_open(IGNORE_ERROR),
        .grace_timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC)};
    if (input->base.fd >= 0 && input->base.keymap && input->notifier >= 0 &&
        input->grace_timer >= 0 && watch(input, input->grace_timer) &&
        watch(input, input->errands_done))
        return &input->base;
    sc_fail(error,
            "cannot watch for input devices: %s; raise `ulimit -n`, or the sysctl "
            "fs.inotify.max_user_instances",
            strerror(errno));
    close_evdev(&input->base);
    return NULL;
}

#include "kernel_if/input/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "kernel_if/base/device.h"
#include "kernel_if/input/listing.h"

enum {
    EVENTS_PER_READ = 64,
    READS_PER_TURN = 16, /* so that a device that floods cannot hold up a VT switch */
    NO_EFFECT = -1,
    SINE_PERIOD_MILLISECONDS = 20
};

static bool has_effect(const kif_reader *reader, unsigned effect) {
    return libevdev_has_event_code(reader->decoder.evdev, EV_FF, effect);
}

/* ---- Opening and closing ---- */

static int start_reading(kif_reader *reader) {
    /* First, because changing the clock throws away what is queued. */
    int clock = CLOCK_MONOTONIC;
    ioctl(reader->fd, EVIOCSCLOCKID, &clock);
    int result = libevdev_new_from_fd(reader->fd, &reader->decoder.evdev);
    if (result < 0)
        return -result;
    reader->effect = NO_EFFECT;
    reader->decoder.abilities = kif_classify(reader->decoder.evdev);
    reader->decoder.device.can_rumble =
        (fcntl(reader->fd, F_GETFL) & O_ACCMODE) == O_RDWR &&
        (has_effect(reader, FF_RUMBLE) || has_effect(reader, FF_SINE));
    return 0;
}

static int open_node(kif_session *session, const char *path, int flags) {
    return session ? session->ops->open_device(session, path, flags)
                   : kif_device_open(path, flags | O_NONBLOCK | O_NOCTTY);
}

static void free_reader(kif_reader *reader, kif_session *session) {
    libevdev_free(reader->decoder.evdev);
    if (session && reader->fd >= 0)
        session->ops->close_device(session, reader->fd);
    else
        kif_device_close(reader->fd);
    kif_errand_end(reader->motor);
    free(reader);
}

kif_reader *kif_reader_open(kif_session *session, const char *path) {
    kif_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->fd = open_node(session, path, O_RDWR);
    if (reader->fd < 0 && (errno == EACCES || errno == EPERM || errno == EROFS))
        reader->fd = open_node(session, path, O_RDONLY);
    int cause = reader->fd < 0 ? errno : start_reading(reader);
    if (reader->decoder.evdev)
        return reader;
    free_reader(reader, session);
    errno = cause;
    return NULL;
}

typedef struct opening_errand {
    kif_errand errand;
    char path[KIF_NODE_PATH_BYTES];
    kif_reader *reader;
} opening_errand;

static void run_opening(kif_errand *errand) {
    opening_errand *self = (opening_errand *)errand;
    self->reader = kif_reader_open(NULL, self->path);
}

static void discard_opened(kif_errand *errand) {
    opening_errand *self = (opening_errand *)errand;
    if (self->reader)
        free_reader(self->reader, NULL);
}

kif_errand *kif_reader_begin_opening(const char *path, int done_fd) {
    opening_errand *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (opening_errand){
        .errand = {.run = run_opening, .discard = discard_opened, .done_fd = done_fd}};
    snprintf(self->path, sizeof self->path, "%s", path);
    kif_errand_start(&self->errand);
    return &self->errand;
}

kif_reader *kif_reader_take_opened(kif_errand *opening) {
    opening_errand *self = (opening_errand *)opening;
    kif_reader *reader = self->reader;
    self->reader = NULL;
    kif_errand_end(opening);
    return reader;
}

typedef struct closing_errand {
    kif_errand errand;
    int fd;
} closing_errand;

static void run_closing(kif_errand *errand) {
    kif_device_close(((closing_errand *)errand)->fd);
}

/* Only the last close of a file waits for the driver, so that one is the errand's. */
kif_errand *kif_reader_close(kif_reader *reader, kif_session *session) {
    closing_errand *self = malloc(sizeof *self);
    if (self)
        *self = (closing_errand){{.run = run_closing, .done_fd = -1}, kif_device_copy(reader->fd)};
    free_reader(reader, session);
    if (self)
        kif_errand_start(&self->errand);
    return (kif_errand *)self;
}

/* ---- Reading ---- */

/* libevdev empties the kernel's queue and asks for the state of every key, axis and slot. The
 * kernel would hold that up until a rumble has arrived. */
static void resynchronise(kif_reader *reader) {
    reader->has_lost_events = reader->motor != NULL;
    if (reader->has_lost_events)
        return;
    struct input_event change;
    unsigned flag = LIBEVDEV_READ_FLAG_FORCE_SYNC;
    while (libevdev_next_event(reader->decoder.evdev, flag, &change) == LIBEVDEV_READ_STATUS_SYNC)
        flag = LIBEVDEV_READ_FLAG_SYNC;
    kif_decoder_resynchronise(&reader->decoder);
}

/* Not libevdev_next_event, which drops the event that says one finger has replaced another. */
bool kif_reader_read(kif_reader *reader) {
    for (int turn = 0; turn < READS_PER_TURN; turn++) {
        struct input_event events[EVENTS_PER_READ];
        ssize_t size = read(reader->fd, events, sizeof events);
        if (size <= 0)
            return size < 0 && (errno == EAGAIN || errno == EINTR);
        for (size_t i = 0; i < size / sizeof *events; i++) {
            if (events[i].type == EV_SYN && events[i].code == SYN_DROPPED) {
                resynchronise(reader);
                break;
            }
            kif_decode(&reader->decoder, &events[i]);
        }
    }
    return true;
}

/* ---- Rumble ---- */

typedef struct motor_errand {
    kif_errand errand;
    int fd;
    struct ff_effect effect;
    bool has_failed;
} motor_errand;

static struct ff_effect effect_for(const kif_reader *reader, const kif_rumble *rumble) {
    struct ff_effect effect = {.id = reader->effect, .replay.length = rumble->milliseconds};
    if (has_effect(reader, FF_RUMBLE)) {
        effect.type = FF_RUMBLE;
        effect.u.rumble.strong_magnitude = (uint16_t)(rumble->heavy * UINT16_MAX);
        effect.u.rumble.weak_magnitude = (uint16_t)(rumble->light * UINT16_MAX);
    } else {
        effect.type = FF_PERIODIC;
        effect.u.periodic.waveform = FF_SINE;
        effect.u.periodic.period = SINE_PERIOD_MILLISECONDS;
        effect.u.periodic.magnitude = (int16_t)((rumble->heavy + rumble->light) / 2 * INT16_MAX);
    }
    return effect;
}

static bool play(int fd, int effect, bool on) {
    struct input_event event = {.type = EV_FF, .code = effect, .value = on};
    return effect == NO_EFFECT || write(fd, &event, sizeof event) == sizeof event;
}

static void run_motor(kif_errand *errand) {
    motor_errand *self = (motor_errand *)errand;
    bool on = self->effect.replay.length > 0; /* to the kernel a length of 0 is for ever */
    self->has_failed = (on && ioctl(self->fd, EVIOCSFF, &self->effect) != 0) ||
                       !play(self->fd, self->effect.id, on);
    kif_device_close(self->fd);
}

static void start_motor(kif_reader *reader, int done_fd) {
    reader->has_next_rumble = false;
    motor_errand *self = reader->decoder.device.can_rumble ? malloc(sizeof *self) : NULL;
    if (!self)
        return;
    *self = (motor_errand){.errand = {.run = run_motor, .done_fd = done_fd},
                           .fd = kif_device_copy(reader->fd),
                           .effect = effect_for(reader, &reader->next_rumble)};
    reader->motor = &self->errand;
    kif_errand_start(reader->motor);
}

void kif_reader_catch_up(kif_reader *reader, int done_fd) {
    if (reader->motor) {
        if (!kif_errand_wait(reader->motor, 0))
            return;
        const motor_errand *done = (motor_errand *)reader->motor;
        reader->effect = done->effect.id;
        /* A pad that fails is not asked again: each failure may be a long time-out. */
        reader->decoder.device.can_rumble = !done->has_failed;
        kif_errand_end(reader->motor);
        reader->motor = NULL;
    }
    if (reader->has_lost_events)
        resynchronise(reader);
    if (reader->has_next_rumble)
        start_motor(reader, done_fd);
}

void kif_reader_rumble(kif_reader *reader, const kif_rumble *rumble, int done_fd) {
    reader->next_rumble = *rumble;
    reader->has_next_rumble = true;
    kif_reader_catch_up(reader, done_fd);
}

#include "kernel_if/input/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum {
    EVENTS_PER_READ = 64,
    READS_PER_TURN = 16, /* so that a device that floods cannot hold up a VT switch */
    NO_EFFECT = -1,
    SINE_PERIOD_MILLISECONDS = 20
};

static bool has_effect(const kif_reader *reader, unsigned effect) {
    return libevdev_has_event_code(reader->decoder.evdev, EV_FF, effect);
}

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

kif_reader *kif_reader_open(kif_session *session, const char *path) {
    kif_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->fd = session->ops->open_device(session, path, O_RDWR);
    if (reader->fd < 0 && (errno == EACCES || errno == EPERM || errno == EROFS))
        reader->fd = session->ops->open_device(session, path, O_RDONLY);
    int cause = reader->fd < 0 ? errno : start_reading(reader);
    if (reader->decoder.evdev)
        return reader;
    kif_reader_close(reader, session);
    errno = cause;
    return NULL;
}

void kif_reader_close(kif_reader *reader, kif_session *session) {
    libevdev_free(reader->decoder.evdev);
    if (reader->fd >= 0)
        session->ops->close_device(session, reader->fd);
    free(reader);
}

/* libevdev empties the kernel's queue and asks for the state of every key, axis and slot. */
static void resynchronise(kif_reader *reader) {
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

static bool upload(kif_reader *reader, const kif_rumble *rumble) {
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
    if (ioctl(reader->fd, EVIOCSFF, &effect) != 0)
        return false;
    reader->effect = effect.id;
    return true;
}

static bool play(const kif_reader *reader, bool on) {
    struct input_event event = {.type = EV_FF, .code = reader->effect, .value = on};
    return reader->effect == NO_EFFECT || write(reader->fd, &event, sizeof event) == sizeof event;
}

void kif_reader_rumble(kif_reader *reader, const kif_rumble *rumble) {
    /* To the kernel a length of 0 is for ever. A pad that fails is not asked again: with a driver
     * in user space, each failure may be a long time-out. */
    bool on = rumble->milliseconds > 0;
    bool *works = &reader->decoder.device.can_rumble;
    *works = *works && (!on || upload(reader, rumble)) && play(reader, on);
}

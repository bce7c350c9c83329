#include "kernel_if/input/decoder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "kernel_if/base/clock.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000, EVDEV_REPEAT = 2 };

void kif_decoder_emit(const kif_decoder *decoder, kif_input_event event) {
    event.device = decoder->device.id;
    event.time = decoder->time;
    decoder->sink->take(decoder->sink, &event);
}

float kif_position_of(const kif_decoder *decoder, unsigned axis, int value) {
    double minimum = libevdev_get_abs_minimum(decoder->evdev, axis);
    double steps = libevdev_get_abs_maximum(decoder->evdev, axis) - minimum + 1;
    return steps != 0 ? (float)((value - minimum) / steps) : 0;
}

float kif_position(const kif_decoder *decoder, unsigned axis) {
    return kif_position_of(decoder, axis, libevdev_get_event_value(decoder->evdev, EV_ABS, axis));
}

static bool is_keyboard_key(const kif_decoder *decoder, unsigned code) {
    return kif_is_key(code) && !decoder->keys_muted && !kif_pad_uses_key(decoder, code);
}

static void send_key(const kif_decoder *decoder, unsigned code, kif_press press) {
    kif_decoder_emit(decoder, (kif_input_event){KIF_INPUT_KEY, .code = code, .press = press});
}

static void send_every_key(const kif_decoder *decoder) {
    for (unsigned code = 0; code <= KEY_MAX; code++)
        if (kif_is_key(code) && kif_has_key(decoder->evdev, code)) {
            bool is_down = kif_is_down(decoder, code) && is_keyboard_key(decoder, code);
            send_key(decoder, code, kif_decoder_press(decoder, is_down));
        }
}

static void end_report(kif_decoder *decoder) {
    if (decoder->abilities.pointing)
        kif_mouse_send(decoder);
    if (decoder->abilities.touching)
        kif_touch_send(decoder);
    if (decoder->abilities.kinds & KIF_GAMEPAD)
        kif_pad_send(decoder);
    decoder->new_button = 0;
}

static void send_state(kif_decoder *decoder, kif_press down) {
    decoder->time = kif_now();
    decoder->down = down;
    send_every_key(decoder);
    end_report(decoder);
    decoder->down = KIF_DOWN;
}

static void copy_text(char *to, size_t size, const char *text, const char *otherwise) {
    snprintf(to, size, "%s", text && *text ? text : otherwise);
}

void kif_decoder_start(kif_decoder *decoder, const char *path) {
    kif_input_device *device = &decoder->device;
    device->kinds = decoder->abilities.kinds;
    copy_text(device->name, sizeof device->name, libevdev_get_name(decoder->evdev), path);
    copy_text(device->serial, sizeof device->serial, libevdev_get_uniq(decoder->evdev), "");
    copy_text(device->port, sizeof device->port, libevdev_get_phys(decoder->evdev), path);
    if (device->kinds & KIF_GAMEPAD)
        kif_pad_describe(decoder);
    decoder->sink->add(decoder->sink, device);
    send_state(decoder, KIF_FOUND_DOWN);
}

void kif_decoder_resynchronise(kif_decoder *decoder) {
    decoder->mouse = (kif_mouse_decoder){.moved = true};
    decoder->touch.listed_count = 0;
    decoder->touch.has_position = false;
    send_state(decoder, KIF_DOWN);
}

void kif_decoder_remap(kif_decoder *decoder) {
    if (decoder->abilities.kinds & KIF_GAMEPAD)
        kif_pad_describe(decoder);
    send_state(decoder, KIF_FOUND_DOWN);
}

static void record(kif_decoder *decoder, const struct input_event *event) {
    /* A new contact may replace the old in its slot, which libevdev would refuse. */
    if (event->type == EV_ABS && event->code == ABS_MT_TRACKING_ID && event->value >= 0 &&
        libevdev_get_slot_value(decoder->evdev, libevdev_get_current_slot(decoder->evdev),
                                ABS_MT_TRACKING_ID) >= 0)
        libevdev_set_event_value(decoder->evdev, EV_ABS, ABS_MT_TRACKING_ID, -1);
    if (event->type == EV_KEY || event->type == EV_ABS)
        libevdev_set_event_value(decoder->evdev, event->type, event->code, event->value);
}

static void decode_key(kif_decoder *decoder, const struct input_event *event) {
    if (is_keyboard_key(decoder, event->code))
        send_key(decoder, event->code,
                 event->value == EVDEV_REPEAT ? KIF_REPEAT
                                              : kif_decoder_press(decoder, event->value));
    else if (event->value)
        decoder->new_button = event->code;
    else if (event->code == decoder->new_button)
        end_report(decoder); /* early, or the tap would go unseen */
}

void kif_decode(kif_decoder *decoder, const struct input_event *event) {
    decoder->time = (int64_t)event->input_event_sec * KIF_SECOND +
                    (int64_t)event->input_event_usec * NANOSECONDS_PER_MICROSECOND;
    if (event->type == EV_KEY)
        decode_key(decoder, event);
    record(decoder, event);
    if (decoder->abilities.pointing)
        kif_mouse_decode(decoder, event);
    if (decoder->abilities.touching == KIF_TOUCHES_LISTED)
        kif_touch_decode(decoder, event);
    if (event->type == EV_SYN && event->code == SYN_REPORT)
        end_report(decoder);
}

/* ---- An open node ---- */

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

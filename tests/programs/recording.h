/* Input devices and what they send, written as words, for the unit tests and for fake_device.
 *
 * A device:  name:Some_Pad id:BUS:VENDOR:PRODUCT:VERSION serial:TEXT port:TEXT INPUT_PROP_DIRECT
 *            BTN_SOUTH KEY_Q..KEY_M ABS_X:MIN:MAX[:FUZZ:FLAT]
 * Events:    ABS_X=12 BTN_SOUTH=1 ; where ";" is SYN_REPORT and "," is SYN_MT_REPORT
 *
 * A code that has no name is TYPE/CODE, such as 1/287. */
#ifndef TESTS_RECORDING_H
#define TESTS_RECORDING_H

#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/lines.h"

static inline int recording_number(char **rest, int base) {
    const char *field = text_next_field(rest, ':');
    return field ? (int)strtol(field, NULL, base) : 0;
}

static inline bool recording_code(const char *name, struct input_event *event) {
    const char *slash = strchr(name, '/');
    int type = slash ? (int)strtol(name, NULL, 10) : libevdev_event_type_from_code_name(name);
    int code = slash ? (int)strtol(slash + 1, NULL, 10) : libevdev_event_code_from_code_name(name);
    *event = (struct input_event){.type = type, .code = code};
    return type >= 0 && code >= 0;
}

static inline bool recording_enable(struct libevdev *device, char *codes, char *range) {
    struct input_absinfo axis = {0};
    axis.minimum = recording_number(&range, 10);
    axis.maximum = recording_number(&range, 10);
    axis.fuzz = recording_number(&range, 10);
    axis.flat = recording_number(&range, 10);
    char *dots = strstr(codes, "..");
    if (dots)
        *dots = '\0';
    struct input_event first, last;
    if (!recording_code(codes, &first) || !recording_code(dots ? dots + 2 : codes, &last))
        return false;
    for (unsigned code = first.code; code <= last.code; code++)
        libevdev_enable_event_code(device, first.type, code, first.type == EV_ABS ? &axis : NULL);
    return true;
}

static inline bool recording_describe(struct libevdev *device, char *word) {
    char *head = text_next_field(&word, ':');
    if (text_same(head, "name")) {
        for (char *gap; (gap = strchr(word, '_'));)
            *gap = ' ';
        libevdev_set_name(device, word);
    } else if (text_same(head, "serial")) {
        libevdev_set_uniq(device, word);
    } else if (text_same(head, "port")) {
        libevdev_set_phys(device, word);
    } else if (text_same(head, "id")) {
        libevdev_set_id_bustype(device, recording_number(&word, 16));
        libevdev_set_id_vendor(device, recording_number(&word, 16));
        libevdev_set_id_product(device, recording_number(&word, 16));
        libevdev_set_id_version(device, recording_number(&word, 16));
    } else if (libevdev_property_from_name(head) >= 0) {
        libevdev_enable_property(device, libevdev_property_from_name(head));
    } else {
        return recording_enable(device, head, word);
    }
    return true;
}

/* Cuts up `text`. NULL if a word is wrong. It is a USB device unless it says otherwise. */
static inline struct libevdev *recording_device(char *text) {
    struct libevdev *device = libevdev_new();
    libevdev_set_name(device, "Fake device");
    libevdev_set_id_bustype(device, BUS_USB);
    for (char *word; (word = text_next_word(&text));)
        if (!recording_describe(device, word)) {
            libevdev_free(device);
            return NULL;
        }
    return device;
}

/* Cuts up `word`. */
static inline bool recording_event(char *word, struct input_event *event) {
    if (*word == ';' || *word == ',')
        return recording_code(*word == ';' ? "SYN_REPORT" : "SYN_MT_REPORT", event);
    if (!recording_code(text_next_field(&word, '='), event))
        return false;
    event->value = recording_number(&word, 10);
    return true;
}

#endif

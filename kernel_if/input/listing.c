#include "kernel_if/input/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"
#include "kernel_if/input/classify.h"

enum { SYSFS_LINE_BYTES = 512, BITS_PER_WORD = sizeof(unsigned long) * CHAR_BIT };

static int is_event_node(const struct dirent *entry) {
    return strncmp(entry->d_name, "event", strlen("event")) == 0;
}

int kif_list_input_nodes(const char *folder, kif_input_node **nodes) {
    struct dirent **entries = NULL;
    int found = scandir(folder, &entries, is_event_node, versionsort);
    *nodes = found > 0 ? calloc(found, sizeof **nodes) : NULL;
    int count = 0;
    for (int i = 0; i < found; i++) {
        kif_input_node *node = *nodes ? *nodes + count : NULL;
        if (node && snprintf(node->path, sizeof node->path, "%s/%s", folder, entries[i]->d_name) <
                        KIF_NODE_PATH_BYTES) {
            node->inode = entries[i]->d_ino;
            count++;
        }
        free(entries[i]);
    }
    free(entries);
    return count;
}

static void describe(kif_input_node *node, const struct libevdev *device) {
    kif_abilities abilities = kif_classify(device);
    snprintf(node->name, sizeof node->name, "%s", libevdev_get_name(device));
    node->kinds = abilities.kinds;
    node->has_keys = abilities.has_keys;
}

/* Gives an empty line if there is no such attribute. */
static char *read_attribute(dev_t node, const char *name, char line[SYSFS_LINE_BYTES]) {
    char path[KIF_NODE_PATH_BYTES];
    snprintf(path, sizeof path, "/sys/dev/char/%u:%u/device/%s", major(node), minor(node), name);
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, SYSFS_LINE_BYTES, file))
        line[0] = '\0';
    if (file)
        fclose(file);
    line[strcspn(line, "\n")] = '\0';
    return line;
}

/* sysfs writes a bitmap as hexadecimal words, the highest first. */
static void enable_codes(struct libevdev *device, unsigned type, char *bitmap) {
    static const struct input_absinfo any_range = {.maximum = 1};
    for (unsigned first = 0; *bitmap; first += BITS_PER_WORD) {
        char *space = strrchr(bitmap, ' ');
        char *last_word = space ? space : bitmap;
        unsigned long bits = strtoul(last_word, NULL, 16);
        *last_word = '\0';
        for (unsigned code = first; bits; code++, bits >>= 1)
            if (bits & 1)
                libevdev_enable_event_code(device, type, code, type == EV_ABS ? &any_range : NULL);
    }
}

void kif_describe_unopened_node(kif_input_node *node) {
    struct stat status;
    struct libevdev *device = stat(node->path, &status) == 0 ? libevdev_new() : NULL;
    if (!device)
        return;
    char line[SYSFS_LINE_BYTES];
    dev_t number = status.st_rdev;
    libevdev_set_name(device, read_attribute(number, "name", line));
    libevdev_set_id_bustype(device, strtol(read_attribute(number, "id/bustype", line), NULL, 16));
    enable_codes(device, EV_KEY, read_attribute(number, "capabilities/key", line));
    enable_codes(device, EV_REL, read_attribute(number, "capabilities/rel", line));
    enable_codes(device, EV_ABS, read_attribute(number, "capabilities/abs", line));
    enable_codes(device, EV_SW, read_attribute(number, "capabilities/sw", line));
    unsigned long properties = strtoul(read_attribute(number, "properties", line), NULL, 16);
    for (unsigned property = 0; property <= INPUT_PROP_MAX; property++)
        if (properties >> property & 1)
            libevdev_enable_property(device, property);
    describe(node, device);
    libevdev_free(device);
}

void kif_describe_input_node(kif_input_node *node) {
    struct libevdev *device = NULL;
    int fd = open(node->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    node->cause = fd < 0 ? errno : -libevdev_new_from_fd(fd, &device);
    if (device)
        describe(node, device);
    else
        kif_describe_unopened_node(node);
    libevdev_free(device);
    kif_close(fd);
}

const char *kif_input_kind_name(unsigned kind) {
    switch (kind) {
    case KIF_KEYBOARD:
        return "keyboard";
    case KIF_MOUSE:
        return "mouse";
    case KIF_TOUCH:
        return "touch";
    case KIF_GAMEPAD:
        return "gamepad";
    default:
        return NULL;
    }
}

#include "kernel_if/display/console_rotation.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernel_if/base/thread.h"

enum { COMMAND_LINE_BYTES = 4096 };

/* A file that cannot be read is empty. */
static char *read_text(const char *path, char *text, size_t size) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd < 0 ? 0 : read(fd, text, size - 1);
    text[length > 0 ? length : 0] = '\0';
    kif_close(fd);
    return text;
}

/* What follows `prefix`, or NULL if the text does not start so. */
static const char *after(const char *text, const char *prefix) {
    return text && strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* The number after `name` in a list with commas, or else `otherwise`. */
static long number_in(const char *list, const char *name, long otherwise) {
    for (; list; list = after(strchr(list, ','), ","))
        if (after(list, name))
            return strtol(after(list, name), NULL, 10);
    return otherwise;
}

int kif_console_rotation(const char *connector) {
    char line[COMMAND_LINE_BYTES], number[8];
    char *rest = read_text("/proc/cmdline", line, sizeof line);
    const char *ours = NULL, *everyones = NULL;
    long turns_at_boot = 0;
    for (char *word; (word = strtok_r(rest, " \t\n\"", &rest)) && strcmp(word, "--") != 0;) {
        const char *video = after(word, "video=");
        if (after(after(video, connector), ":"))
            ours = strchr(video, ':') + 1;
        else if (video && !strchr(video, ':'))
            everyones = video;
        turns_at_boot = number_in(after(word, "fbcon="), "rotate:", turns_at_boot);
    }

    long anticlockwise = number_in(ours ? ours : everyones, "rotate=", 0);
    if (anticlockwise == 90 || anticlockwise == 180 || anticlockwise == 270)
        return 360 - (int)anticlockwise;
    /* The file says 0 until fbcon has taken over, which a quiet boot puts off. */
    long turns =
        strtol(read_text("/sys/class/graphics/fbcon/rotate", number, sizeof number), NULL, 10);
    turns = turns ? turns : turns_at_boot;
    return turns >= 1 && turns <= 3 ? 90 * (int)turns : 0;
}

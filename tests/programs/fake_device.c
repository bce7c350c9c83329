/* fake_device FIFO 'WORD...': plugs in a device through uinput, until it is killed. It sends the
 * events that are written to the FIFO, and prints its node and each rumble. See recording.h. */
#include <libevdev/libevdev-uinput.h>
#include <linux/uinput.h>
#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/programs/recording.h"

static void answer_upload(int fd, int request) {
    struct uinput_ff_upload upload = {.request_id = request};
    ioctl(fd, UI_BEGIN_FF_UPLOAD, &upload);
    const struct ff_effect *effect = &upload.effect;
    printf("effect %d: heavy %d light %d for %d ms\n", effect->id,
           effect->u.rumble.strong_magnitude, effect->u.rumble.weak_magnitude,
           effect->replay.length);
    ioctl(fd, UI_END_FF_UPLOAD, &upload);
}

static void answer_erase(int fd, int request) {
    struct uinput_ff_erase erase = {.request_id = request};
    ioctl(fd, UI_BEGIN_FF_ERASE, &erase);
    printf("erased\n");
    ioctl(fd, UI_END_FF_ERASE, &erase);
}

static void answer_kernel(int fd) {
    struct input_event event;
    if (read(fd, &event, sizeof event) != sizeof event)
        return;
    if (event.type == EV_UINPUT && event.code == UI_FF_UPLOAD)
        answer_upload(fd, event.value);
    else if (event.type == EV_UINPUT && event.code == UI_FF_ERASE)
        answer_erase(fd, event.value);
    else if (event.type == EV_FF)
        printf("%s %d\n", event.value ? "play" : "stop", event.code);
}

static bool send_line(const struct libevdev_uinput *device, FILE *commands) {
    char *line = NULL;
    size_t capacity = 0;
    bool is_good = getline(&line, &capacity, commands) > 0;
    char *rest = is_good ? strtok(line, "\n") : NULL;
    for (char *word; is_good && rest && (word = text_next_word(&rest));) {
        struct input_event event;
        is_good = recording_event(word, &event) &&
                  libevdev_uinput_write_event(device, event.type, event.code, event.value) == 0;
    }
    free(line);
    printf(is_good ? "sent\n" : "bad event\n");
    return is_good;
}

int main(int argc, char **argv) {
    struct libevdev *description = argc == 3 ? recording_device(argv[2]) : NULL;
    FILE *commands = description && mkfifo(argv[1], 0600) == 0 ? fopen(argv[1], "r+e") : NULL;
    struct libevdev_uinput *device;
    if (!commands || libevdev_uinput_create_from_device(description, LIBEVDEV_UINPUT_OPEN_MANAGED,
                                                        &device) != 0) {
        perror("fake_device FIFO 'WORD...'");
        return 1;
    }
    setbuf(commands, NULL); /* or poll would miss a line that stdio has read ahead */
    setlinebuf(stdout);
    printf("node %s\n", libevdev_uinput_get_devnode(device));

    struct pollfd sources[] = {{fileno(commands), POLLIN, 0},
                               {libevdev_uinput_get_fd(device), POLLIN, 0}};
    while (poll(sources, 2, -1) > 0) {
        if (sources[1].revents)
            answer_kernel(sources[1].fd);
        if (sources[0].revents && !send_line(device, commands))
            break;
    }
    return 1;
}

/* The scripted kernel's cards: their nodes, their open files and the rules for master. */
#include <drm_fourcc.h>
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/unit/display/fake_inside.h"
#include "tests/unit/support/testing.h"

static fake_card cards[FAKE_CARDS];
static fake_file files[FAKE_SLOTS];

static const char *make_node(const fake_card *card) {
    char path[32];
    snprintf(path, sizeof path, "/dev/dri/card%d", (int)(card - cards));
    return fake_write_file(path, "");
}

fake_card *fake_add_card(int number) {
    fake_card *card = &cards[number];
    *card = (fake_card){
        .name = "scripted",
        .is_present = true,
        .connectors = {{DRM_MODE_CONNECTOR_HDMIA, DRM_MODE_DISCONNECTED, .possible_crtcs = 3}},
        .formats = {DRM_FORMAT_RGB888, DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888},
        .pitch_alignment = 1,
    };
    for (int plane = OVERLAY_PLANE; plane < FAKE_OBJECTS; plane++) {
        card->state.values[plane][PROP_TYPE] = plane == OVERLAY_PLANE  ? DRM_PLANE_TYPE_OVERLAY
                                               : plane == CURSOR_PLANE ? DRM_PLANE_TYPE_CURSOR
                                                                       : DRM_PLANE_TYPE_PRIMARY;
        card->state.values[plane][PROP_ROTATION] = DRM_MODE_ROTATE_0;
    }
    make_node(card);
    fake_send_uevent("drm");
    return card;
}

void fake_remove_card(fake_card *card) {
    for (int i = 0; i < FAKE_SLOTS; i++) {
        if (files[i].card == card) {
            fake_free_buffers_of(&files[i]);
            files[i].is_dead = true;
        }
    }
    unlink(make_node(card));
    *card = (fake_card){0};
    fake_send_uevent("drm");
}

drmModeModeInfo *fake_add_mode(fake_connector *connector, int width, int height, double hertz) {
    enum { TOTAL = 2000 };
    assert_in_range(connector->mode_count, 0, FAKE_MODES - 1);
    drmModeModeInfo *mode = &connector->modes[connector->mode_count++];
    *mode = (drmModeModeInfo){.clock = (uint32_t)(hertz * TOTAL * TOTAL / 1000 + 0.001),
                              .hdisplay = (uint16_t)width,
                              .vdisplay = (uint16_t)height,
                              .htotal = TOTAL,
                              .vtotal = TOTAL};
    return mode;
}

fake_connector *fake_plug(fake_card *card, int index, uint32_t type, int width, int height) {
    fake_connector *connector = &card->connectors[index];
    *connector = (fake_connector){type, DRM_MODE_CONNECTED, .possible_crtcs = 3};
    fake_add_mode(connector, width, height, FAKE_HZ)->type = DRM_MODE_TYPE_PREFERRED;
    return connector;
}

void fake_deliver_event(fake_card *card) {
    for (int i = 0; i < FAKE_SLOTS; i++)
        if (files[i].card == card && !files[i].is_dead)
            send(files[i].kernel_end, &card->event, sizeof card->event, 0);
}

fake_file *fake_find_file(int fd) {
    for (int i = 0; i < FAKE_SLOTS; i++)
        if (files[i].card && files[i].fd == fd)
            return &files[i];
    return NULL;
}

int fake_open_card(int number) {
    fake_card *card = number >= 0 && number < FAKE_CARDS ? &cards[number] : NULL;
    if (!card || !card->is_present || card->is_forbidden) {
        errno = card && card->is_present ? EACCES : ENOENT;
        return -1;
    }
    fake_file *file = files;
    while (file->card)
        file++;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0)
        return -1;
    *file = (fake_file){.card = card, .fd = ends[0], .kernel_end = ends[1]};
    file->was_master = !card->master && !card->has_foreign_master;
    if (file->was_master)
        card->master = file;
    card->opens++;
    return file->fd;
}

void fake_forget_file(fake_file *file) {
    if (file->card->master == file) {
        machine.closed_as_master += !machine.session.grants_master && !machine.is_linux_4_4;
        file->card->master = NULL;
    }
    fake_free_buffers_of(file);
    file->card = NULL;
    close(file->kernel_end);
}

static int change_master(fake_file *file, bool wanted) {
    fake_card *card = file->card;
    machine.master_calls++;
    if (machine.is_unprivileged && !machine.ignores_permits &&
        (!file->was_master || machine.is_linux_4_4))
        return EACCES;
    if (card->master != file && !wanted)
        return EINVAL;
    if (card->master != file && (card->master || card->has_foreign_master))
        return machine.is_linux_4_4 ? EINVAL : EBUSY;
    card->master = wanted ? file : NULL;
    file->was_master = true;
    return 0;
}

int fake_ioctl(fake_file *file, unsigned long request, void *argument) {
    if (file->is_dead)
        return ENODEV;
    if (request == DRM_IOCTL_SET_MASTER || request == DRM_IOCTL_DROP_MASTER)
        return change_master(file, request == DRM_IOCTL_SET_MASTER);
    if (request == DRM_IOCTL_AUTH_MAGIC)
        return file->card->master == file || machine.ignores_permits ? EINVAL : EACCES;
    int result = fake_query(file, request, argument);
    if (result == ENOTTY)
        result = fake_allocate(file, request, argument);
    return result == ENOTTY ? fake_commit(file, request, argument) : result;
}

void fake_remove_all_cards(void) {
    for (int i = 0; i < FAKE_CARDS; i++)
        if (cards[i].is_present)
            fake_remove_card(&cards[i]);
}

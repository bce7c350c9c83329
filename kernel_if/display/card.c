#include "kernel_if/display/card.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

glob_t kif_card_paths(void) {
    glob_t paths = {0};
    glob("/dev/dri/card[0-9]*", 0, NULL, &paths);
    return paths;
}

static kif_card_result explain_open_failure(const char *path, int cause, sc_error *error) {
    switch (cause) {
    case EACCES:
    case EPERM:
        fail_forbidden(
            error, "no permission to open %s; run `sudo usermod -aG video $USER` and log in again",
            path);
        return KIF_CARD_FORBIDDEN;
    case ENOENT:
    case ENODEV:
    case ENXIO:
        fail_missing(error, "there is no card %s", path);
        return KIF_CARD_MISSING;
    default:
        fail_errno(error, cause, "cannot open %s: %s", path, strerror(cause));
        return KIF_CARD_BROKEN;
    }
}

static bool can_display(int fd) {
    uint64_t has_dumb_buffers = 0;
    struct drm_mode_card_res counts = {0}; /* as drmIsKMS, which libdrm 2.4.104 lacks */
    return drmIoctl(fd, DRM_IOCTL_MODE_GETRESOURCES, &counts) == 0 && counts.count_crtcs &&
           counts.count_connectors && counts.count_encoders &&
           drmGetCap(fd, DRM_CAP_DUMB_BUFFER, &has_dumb_buffers) == 0 && has_dumb_buffers;
}

static bool is_among(const char *driver, const char *const *names) {
    while (*names && strcmp(*names, driver) != 0)
        names++;
    return *names != NULL;
}

/* What cannot be learnt by asking. */
static void recognise_driver(kif_card *card) {
    /* These pass any test commit, and then show the buffer at its own size. */
    static const char *const ignore_scaling[] = {"qxl", "fsl-dcu-drm", NULL};
    /* These take damage clips for a panel's self-refresh, and scan out every pixel at no cost. */
    static const char *const scan_out[] = {"i915", "xe", "amdgpu", "msm", "msm-kms", NULL};
    drmVersion *version = drmGetVersion(card->fd);
    snprintf(card->driver, sizeof card->driver, "%s",
             version && version->name ? version->name : "unknown");
    drmFreeVersion(version);
    card->scales = !is_among(card->driver, ignore_scaling);
    card->gains_from_damage = !is_among(card->driver, scan_out);
}

kif_card_result kif_card_open(kif_card *card, kif_session *session, const char *path,
                              sc_error *error) {
    *card = (kif_card){.session = session, .epoch = session ? session->epoch : 0};
    snprintf(card->path, sizeof card->path, "%s", path);
    card->fd = session ? session->ops->open_device(session, path, O_RDWR | O_NOCTTY)
                       : open(path, O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (card->fd < 0)
        return explain_open_failure(path, errno, error);
    if (!can_display(card->fd)) {
        kif_card_close(card);
        fail_unsupported(error, "%s cannot drive a display (it has no KMS)", path);
        return KIF_CARD_CANNOT_DISPLAY;
    }
    /* The primary plane's formats matter on the legacy path too. */
    drmSetClientCap(card->fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
    drmSetClientCap(card->fd, DRM_CLIENT_CAP_ASPECT_RATIO, 1);
    recognise_driver(card);
    card->atomic = drmSetClientCap(card->fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
    return KIF_CARD_OPEN;
}

void kif_card_close(kif_card *card) {
    if (card->fd < 0)
        return;
    /* Closing alone is not enough while a mapping or a forked child keeps the file alive. */
    kif_card_drop_master(card);
    if (card->session)
        card->session->ops->close_device(card->session, card->fd);
    else
        close(card->fd);
    card->fd = -1;
}

bool kif_card_is_gone(const kif_card *card) {
    return !can_display(card->fd);
}

static bool master_is_granted(const kif_card *card) {
    return card->session && card->session->grants_master;
}

/* Linux 4.4 says EINVAL where later ones say EBUSY. */
static int set_master(const kif_card *card) {
    return drmSetMaster(card->fd) == 0 ? 0 : errno == EINVAL ? EBUSY : errno;
}

/* Rockchip's kernels skip the check on which drmIsMaster rests, so it is true for everyone. */
bool kif_card_is_master(const kif_card *card) {
    return drmIsMaster(card->fd) && (master_is_granted(card) || set_master(card) != EBUSY);
}

int kif_card_take_master(const kif_card *card) {
    if (master_is_granted(card))
        return card->epoch == card->session->epoch && kif_card_is_master(card) ? 0 : EACCES;
    return set_master(card);
}

bool kif_card_drop_master(const kif_card *card) {
    return card->fd < 0 || master_is_granted(card) || drmDropMaster(card->fd) == 0 ||
           errno == ENODEV || errno == EINVAL || !drmIsMaster(card->fd);
}

kif_display_status kif_card_in_use(const kif_card *card, sc_error *error) {
    sc_fail(error,
            "the display (%s) is in use by another program, such as a desktop; press "
            "Ctrl+Alt+F3, log in and start from that console, or end the other program",
            card->path);
    return KIF_DISPLAY_BUSY;
}

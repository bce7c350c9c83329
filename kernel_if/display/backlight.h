/* A panel's backlight, through sysfs. */
#ifndef KIF_DISPLAY_BACKLIGHT_H
#define KIF_DISPLAY_BACKLIGHT_H

#include "kernel_if/base/errand.h"
#include "kernel_if/session/session.h"

/* Zero is a backlight that we have not touched. */
typedef struct kif_backlight {
    char folder[256];
    long maximum, original, wanted;
    bool is_applied;
    int fd;             /* while it is applied: the right to open it may be gone by the restore */
    kif_errand *writer; /* the last one, or NULL */
} kif_backlight;

/* Finds the connector's own backlight, or else the machine's best. */
bool kif_backlight_find(kif_backlight *backlight, const char *connector, sc_error *error);

/* Chooses a level from 0 to 1. It takes effect at the next apply. */
void kif_backlight_choose(kif_backlight *backlight, float level);

/* From one to the other, the session's guardian stands by to restore it if we die. */
bool kif_backlight_apply(kif_backlight *backlight, kif_session *session, sc_error *error);
void kif_backlight_restore(kif_backlight *backlight, kif_session *session);

/* After the last restore. */
void kif_backlight_close(kif_backlight *backlight);

/* Fails as an apply would, and changes nothing. */
bool kif_backlight_check_access(const kif_backlight *backlight, sc_error *error);

#endif

/* Gets each frame onto the screen, and tells when it is there, whatever the driver does.
 * Calls that return an int give 0 or an errno. */
#ifndef KIF_DISPLAY_PRESENTER_H
#define KIF_DISPLAY_PRESENTER_H

#include "kernel_if/display/commit.h"

typedef enum kif_frame_state {
    KIF_FRAME_NONE,
    KIF_FRAME_REFUSED,  /* the driver was busy: the timer tries again */
    KIF_FRAME_FLIPPING, /* waiting for the event, with the timer in case it is lost */
    KIF_FRAME_PACED     /* done, and the timer stands in for a vblank */
} kif_frame_state;

typedef struct kif_presenter {
    const kif_log *log;
    int timer;
    unsigned *modesets; /* the display's count */
    kif_commit commit;  /* with no framebuffer until a frame has been given */
    bool needs_modeset, has_mentioned_legacy;
    int atomic_failures; /* in a row, where the legacy call worked */
    int legacy_turns;    /* commits until atomic ones get another try */

    kif_frame_state state;
    uint32_t ticket;   /* tells this flip's event from a late one */
    uint32_t sequence; /* the last event's vblank count, which stands still without vblank */
    int events_lost;   /* in a row */
    int64_t given_at, last_shown_at;
} kif_presenter;

/* Forgets the present frame. The next one is a modeset. */
void kif_presenter_reset(kif_presenter *presenter);

/* Sets the mode with a picture that is no frame. After a failure the next frame tries again. */
void kif_presenter_put_up(kif_presenter *presenter, uint32_t framebuffer);

int kif_presenter_show(kif_presenter *presenter, uint32_t framebuffer, const kif_box *damage,
                       int damage_count);
int kif_presenter_set_power(kif_presenter *presenter, bool on);

/* Call when the timer or the card is readable. Returns KIF_DISPLAY_SHOWN, and with it
 * KIF_DISPLAY_CHANGED if the frame could not be shown after all. */
unsigned kif_presenter_dispatch(kif_presenter *presenter);

#endif

/* Gets each frame onto the screen, and tells when it is there, whatever the driver does.
 * Each output flips by itself; a modeset is for all of them.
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

/* One output's present frame. */
typedef struct kif_flipper {
    kif_frame_state state;
    int64_t due_at; /* in any state but the first */
    bool needs_modeset;
    uint32_t ticket;   /* tells this flip's event from a late one, and from other outputs' */
    uint32_t sequence; /* the last event's vblank count, which stands still without vblank */
    bool has_vblank;   /* the last frame ended with one */
    int events_lost;   /* in a row */
    int64_t given_at, last_shown_at;
} kif_flipper;

typedef struct kif_presenter {
    const kif_log *log;
    int timer;            /* for whichever output is due first */
    kif_commit commit;    /* with no framebuffers until frames have been given */
    unsigned *modesets;   /* the display's count */
    bool follows_vblanks; /* see kif_display_config */
    bool has_mentioned_legacy;
    int atomic_failures; /* in a row, where the legacy call worked */
    int legacy_turns;    /* commits until atomic ones get another try */
    uint32_t last_ticket;
    kif_flipper flippers[KIF_MAX_OUTPUTS];
} kif_presenter;

/* Forgets the present frames. The next one is a modeset. */
void kif_presenter_reset(kif_presenter *presenter);

/* Sets the modes with pictures that are no frames. After a failure the next frame tries again. */
void kif_presenter_put_up(kif_presenter *presenter, const uint32_t framebuffers[KIF_MAX_OUTPUTS]);

int kif_presenter_show(kif_presenter *presenter, int output, uint32_t framebuffer,
                       const kif_box *damage, int damage_count);
int kif_presenter_set_power(kif_presenter *presenter, bool on);

/* Call when the timer or the card is readable. Returns KIF_DISPLAY_SHOWN bits, and with them
 * KIF_DISPLAY_CHANGED if a frame could not be shown after all. */
unsigned kif_presenter_dispatch(kif_presenter *presenter);

#endif

/* One DRM device node, and the right to drive it. */
#ifndef KIF_DISPLAY_CARD_H
#define KIF_DISPLAY_CARD_H

#include <glob.h>

#include "kernel_if/display/display.h"

enum { KIF_CARD_PATH_BYTES = 256 };

typedef struct kif_card {
    kif_session *session; /* which opened it; NULL for a plain open */
    unsigned epoch;       /* the session's, then */
    char path[KIF_CARD_PATH_BYTES];
    char driver[32];
    int fd;      /* -1 while closed */
    bool atomic; /* atomic commits are offered */
    bool scales; /* false if the plane's test commits are known to promise too much */
    bool gains_from_damage;
} kif_card;

#define KIF_NO_CARD_FIX "load the board's DRM/KMS driver (fbdev is not enough)"
#define KIF_NO_CARD ((kif_card){.fd = -1})

/* Later failures tell the user more than earlier ones. */
typedef enum kif_card_result {
    KIF_CARD_MISSING,
    KIF_CARD_CANNOT_DISPLAY,
    KIF_CARD_BROKEN,
    KIF_CARD_FORBIDDEN,
    KIF_CARD_OPEN
} kif_card_result;

/* Every /dev/dri/cardN. Free the list with globfree. */
glob_t kif_card_paths(void);

/* Opens a card that can display. If no other program is its master, we now are. */
kif_card_result kif_card_open(kif_card *card, kif_session *session, const char *path,
                              sc_error *error);
void kif_card_close(kif_card *card); /* safe to repeat */

/* It may take master, if nobody has that. */
bool kif_card_is_master(const kif_card *card);
bool kif_card_is_gone(const kif_card *card);

/* Returns 0 or an errno. EBUSY means that another program is master. After any other failure
 * this descriptor is of no more use, but a fresh one may be. */
int kif_card_take_master(const kif_card *card);
bool kif_card_drop_master(const kif_card *card); /* false if we are master still */

/* Says that another program holds the card, and what to do. */
kif_display_status kif_card_in_use(const kif_card *card, sc_error *error);

#endif

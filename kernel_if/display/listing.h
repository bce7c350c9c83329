/* Every card with its outputs, for scanout-probe. Listing changes no picture. */
#ifndef KIF_DISPLAY_LISTING_H
#define KIF_DISPLAY_LISTING_H

#include "kernel_if/display/card.h"

typedef struct kif_listed_mode {
    int width, height, refresh_millihertz;
    bool is_preferred, is_interlaced;
} kif_listed_mode;

typedef struct kif_listed_output {
    char name[KIF_OUTPUT_NAME_BYTES];
    const char *status; /* "connected", "disconnected" or "unknown" */
    int rotation;
    unsigned formats; /* a bit for each kif_pixel_format; none without a monitor */
    bool takes_damage;
    kif_listed_mode *modes;
    int mode_count;
} kif_listed_output;

typedef struct kif_listed_card {
    char path[KIF_CARD_PATH_BYTES];
    kif_card_result result;
    sc_error problem; /* why a game could not use it, or empty */
    char driver[32];
    bool is_atomic, is_in_use;
    kif_listed_output *outputs;
    int output_count;
} kif_listed_card;

/* Returns how many there are. */
int kif_list_cards(kif_listed_card **cards);
void kif_free_listed_cards(kif_listed_card *cards, int count);

#endif

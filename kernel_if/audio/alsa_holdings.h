/* Keeps a PCM from forked children. libasound does not tell of all its descriptors, and its
 * mappings hold the card too, so they are found by looking before and after it opens. */
#ifndef KIF_AUDIO_ALSA_HOLDINGS_H
#define KIF_AUDIO_ALSA_HOLDINGS_H

#include <stdint.h>

enum { KIF_MAX_HOLDINGS = 64 };

typedef struct kif_alsa_holdings {
    int fd_count, mapping_count;
    int fds[KIF_MAX_HOLDINGS];
    struct {
        uintptr_t start, end;
    } mappings[KIF_MAX_HOLDINGS];
} kif_alsa_holdings;

/* What the whole process holds of sound devices. It is empty without /proc. */
void kif_alsa_list_holdings(kif_alsa_holdings *all);

/* Withholds from children what has come since `before`, and lists its descriptors in `own`. */
void kif_alsa_withhold(kif_alsa_holdings *own, const kif_alsa_holdings *before);

/* Call before the PCM is closed. */
void kif_alsa_forget_holdings(const kif_alsa_holdings *own);

#endif

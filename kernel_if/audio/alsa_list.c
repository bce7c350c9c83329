/* Lists ALSA's cards and PCMs. */
#include "kernel_if/audio/alsa.h"

typedef void visitor(const kif_audio_listing *listing, void *user);

static void list_cards(visitor *visit, void *user) {
    for (int card = -1; snd_card_next(&card) == 0 && card >= 0;) {
        char name[KIF_AUDIO_NAME_BYTES], *description = NULL;
        snprintf(name, sizeof name, "hw:%d", card);
        snd_card_get_name(card, &description);
        visit(&(kif_audio_listing){true, name, description ? description : ""}, user);
        free(description);
    }
}

static void list_pcm(const void *hint, visitor *visit, void *user) {
    char *name = snd_device_name_get_hint(hint, "NAME");
    char *description = snd_device_name_get_hint(hint, "DESC");
    char *direction = snd_device_name_get_hint(hint, "IOID"); /* NULL means both */
    if (description)
        description[strcspn(description, "\n")] = '\0';
    if (name && (!direction || strcmp(direction, "Output") == 0))
        visit(&(kif_audio_listing){false, name, description ? description : ""}, user);
    free(name);
    free(description);
    free(direction);
}

void kif_audio_list(visitor *visit, void *user) {
    snd_local_error_handler_t before = kif_alsa_hush();
    list_cards(visit, user);
    void **hints;
    if (snd_device_name_hint(-1, "pcm", &hints) == 0) {
        for (void **hint = hints; *hint; hint++)
            list_pcm(*hint, visit, user);
        snd_device_name_free_hint(hints);
    }
    snd_lib_error_set_local(before);
}

/* Which PCM to open, and why none would. */
#include "kernel_if/audio/alsa.h"

#include <limits.h>

enum {
    ANY_DEVICE = -1,
    KERNEL_ENOTSUPP = 524 /* what HDMI gives with no sink; errno.h has no name for it */
};

typedef struct pcm_search {
    const kif_audio_request *request;
    snd_config_t *config;
    kif_alsa_layout *layout;
    kif_audio_grant *grant;
    snd_pcm_t *pcm;
    bool is_over;   /* a busy device ends it too, since the next card may be in another room */
    sc_error error; /* of the last try, or of the first that opened and could not be set up */
    bool has_opened_one;
} pcm_search;

/* ---- Failures ---- */

/* libasound takes a card that it may not open for a missing one. Every card has this timer. */
bool kif_audio_check_access(sc_error *error) {
    return access("/dev/snd/timer", R_OK) == 0 || errno != EACCES ||
           fail_forbidden(error, "no permission to use the sound card; run "
                                 "`sudo usermod -aG audio $USER` and log in again");
}

static bool explain_failure(const char *name, int cause, sc_error *error) {
    if (cause == EBUSY)
        return sc_fail(error,
                       "the sound device %s is busy; stop the program that holds it "
                       "(`fuser -v /dev/snd/*` names it)",
                       name);
    if (!kif_audio_check_access(error))
        return false;
    if (cause == KERNEL_ENOTSUPP)
        return fail_missing(
            error, "the sound device %s leads nowhere; connect a display with speakers", name);
    int card = -1;
    if (snd_card_next(&card) < 0 || card < 0)
        return fail_missing(
            error, "no sound card for the device %s; plug one in, or pass --audio none", name);
    return fail_errno(error, -cause,
                      "cannot open the sound device %s: %s; choose another with --audio "
                      "(scanout-probe lists them)",
                      name, snd_strerror(-cause));
}

/* ---- Tries ---- */

static int device_of(snd_pcm_t *pcm) {
    snd_pcm_info_t *info;
    snd_pcm_info_alloca(&info);
    return snd_pcm_info(pcm, info) == 0 ? (int)snd_pcm_info_get_device(info) : ANY_DEVICE;
}

/* Takes the PCM of that name, if it leads to that device of its card and can be set up. */
static SC_PRINTF(3) void try_pcm(pcm_search *search, int device, const char *format, ...) {
    if (search->is_over)
        return;
    char name[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    snprintf(search->grant->name, sizeof search->grant->name, "%.*s", KIF_AUDIO_NAME_BYTES - 1,
             name);

    snd_pcm_t *pcm;
    int result =
        snd_pcm_open_lconf(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK, search->config);
    if (result < 0) {
        search->is_over = result == -EBUSY;
        if (search->is_over || !search->has_opened_one)
            explain_failure(search->grant->name, -result, &search->error);
        return;
    }
    if (device == ANY_DEVICE || device == device_of(pcm)) {
        search->is_over =
            kif_alsa_negotiate(pcm, search->request, search->layout, search->grant,
                               search->has_opened_one ? IGNORE_ERROR : &search->error);
        search->has_opened_one = true;
    }
    if (search->is_over)
        search->pcm = pcm;
    else
        snd_pcm_close(pcm);
}

/* The card's own default converts to IEC 958 on vc4, and `hdmi` unmutes the output on HDA. */
static void try_hdmi(pcm_search *search) {
    kif_hdmi_pcm hdmi;
    if (search->is_over || !kif_alsa_find_hdmi(search->request->connector, &hdmi))
        return;
    if (hdmi.device == 0)
        try_pcm(search, ANY_DEVICE, "sysdefault:CARD=%d", hdmi.card);
    try_pcm(search, hdmi.device, "hdmi:CARD=%d,DEV=%d", hdmi.card, hdmi.ordinal);
    try_pcm(search, ANY_DEVICE, "plughw:CARD=%d,DEV=%d", hdmi.card, hdmi.device);
}

static bool has_value(snd_config_t *config, const char *key, const char *stock) {
    snd_config_t *node;
    char *text = NULL;
    bool is_same = snd_config_search(config, key, &node) == 0 &&
                   snd_config_get_ascii(node, &text) == 0 && strcmp(text, stock) == 0;
    free(text);
    return is_same;
}

/* Somebody has said where sound goes: the user, or a sound server's package. */
static bool is_configured(snd_config_t *config) {
    char own_file[PATH_MAX];
    const char *home = getenv("HOME");
    snprintf(own_file, sizeof own_file, "%s/.asoundrc", home ? home : "");
    return getenv("ALSA_CARD") || getenv("ALSA_PCM_CARD") || getenv("ALSA_PCM_DEVICE") ||
           access(own_file, F_OK) == 0 || access("/etc/asound.conf", F_OK) == 0 ||
           !has_value(config, "pcm.default", "cards.pcm.default") ||
           !has_value(config, "defaults.pcm.card", "0") ||
           !has_value(config, "defaults.pcm.device", "0");
}

/* The default fails if card 0 is absent or has no sink, or if it leads to a sound server that this
 * user cannot reach. */
static void try_defaults(pcm_search *search) {
    bool default_is_first = is_configured(search->config);
    if (default_is_first)
        try_pcm(search, ANY_DEVICE, "default");
    try_hdmi(search);
    if (!default_is_first)
        try_pcm(search, ANY_DEVICE, "default");
    for (int card = -1; !search->is_over && snd_card_next(&card) == 0 && card >= 0;)
        try_pcm(search, ANY_DEVICE, "sysdefault:CARD=%d", card);
}

/* The configuration is read afresh: libasound's own copy knows only the cards that were there when
 * it was first used, so a later one would lose its dmix or its conversion. */
static snd_pcm_t *search_once(const kif_audio_request *request, kif_alsa_layout *layout,
                              kif_audio_grant *grant, sc_error *error) {
    pcm_search search = {.request = request, .layout = layout, .grant = grant};
    snd_config_update_t *files = NULL;
    int result = snd_config_update_r(&search.config, &files, NULL);
    if (result < 0 || !search.config) {
        fail_damaged(error,
                     "cannot read ALSA's configuration: %s; `aplay -L` says where it is wrong",
                     snd_strerror(result < 0 ? result : -ENOENT));
        return NULL;
    }
    if (request->name)
        try_pcm(&search, ANY_DEVICE, "%s", request->name);
    else
        try_defaults(&search);
    snd_config_unref(search.config);
    if (files)
        snd_config_update_free(files);

    if (search.pcm)
        grant->is_hdmi = kif_alsa_is_hdmi(search.pcm, request->connector);
    else
        fail_because(error, &search.error);
    return search.pcm;
}

static uint64_t present_cards(void) {
    uint64_t cards = 0;
    for (int card = -1; snd_card_next(&card) == 0 && card >= 0;)
        cards |= UINT64_C(1) << card % 64;
    return cards;
}

/* A card that comes in the middle of a search is missing from the fresh configuration too. */
snd_pcm_t *kif_alsa_choose(const kif_audio_request *request, kif_alsa_layout *layout,
                           kif_audio_grant *grant, sc_error *error) {
    for (;;) {
        uint64_t cards = present_cards();
        snd_pcm_t *pcm = search_once(request, layout, grant, error);
        if (!pcm || !(present_cards() & ~cards))
            return pcm;
        snd_pcm_close(pcm);
    }
}

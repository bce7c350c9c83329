/* Sound that travels with the picture. Each such PCM device has a control called ELD, in which the
 * display driver puts what the monitor's EDID says of its speakers. */
#include "kernel_if/audio/alsa.h"

#include <glob.h>
#include <limits.h>

#include "kernel_if/file/file.h"

enum {
    ELD_SAD_COUNT_AT = 5, /* short audio descriptors, in the high four bits */
    ELD_MONITOR_AT = 16,
    ELD_FIXED_BYTES = 20,
    EDID_MONITOR_AT = 8,
    MONITOR_BYTES = 4, /* its maker and its product code */
    MOST_EDID_BYTES = 1 << 15
};

static bool starts_with_one_of(const char *name, const char *const *starts) {
    for (; name && *starts; starts++)
        if (strncmp(name, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

static bool is_hdmi_connector(const char *connector) {
    return starts_with_one_of(connector, (const char *[]){"HDMI-", "DP-", NULL});
}

bool kif_connector_may_carry_sound(const char *connector) {
    static const char *const silent[] = {"DSI-", "DPI-", "SPI-",       "LVDS-",   "eDP-",
                                         "VGA-", "TV-",  "Composite-", "SVIDEO-", NULL};
    return connector && !starts_with_one_of(connector, silent);
}

/* ---- ELDs ---- */

typedef struct eld_control {
    kif_hdmi_pcm pcm;
    bool has_speakers;
    uint8_t monitor[MONITOR_BYTES];
} eld_control;

typedef void eld_visitor(const eld_control *eld, void *user);

/* With no monitor, HDA gives no bytes and other drivers give zeros. */
static void read_eld(snd_ctl_t *controls, const snd_ctl_elem_id_t *id, eld_control *eld) {
    snd_ctl_elem_info_t *info;
    snd_ctl_elem_value_t *value;
    snd_ctl_elem_info_alloca(&info);
    snd_ctl_elem_value_alloca(&value);
    snd_ctl_elem_info_set_id(info, id);
    snd_ctl_elem_value_set_id(value, id);
    if (snd_ctl_elem_info(controls, info) < 0 || snd_ctl_elem_read(controls, value) < 0 ||
        snd_ctl_elem_info_get_type(info) != SND_CTL_ELEM_TYPE_BYTES ||
        snd_ctl_elem_info_get_count(info) < ELD_FIXED_BYTES)
        return;
    const uint8_t *bytes = snd_ctl_elem_value_get_bytes(value);
    eld->has_speakers = bytes[0] != 0 && bytes[ELD_SAD_COUNT_AT] >> 4 > 0;
    memcpy(eld->monitor, bytes + ELD_MONITOR_AT, MONITOR_BYTES);
}

static void visit_listed(snd_ctl_t *controls, const snd_ctl_elem_list_t *list, int card,
                         eld_visitor *visit, void *user) {
    snd_ctl_elem_id_t *id;
    snd_ctl_elem_id_alloca(&id);
    int ordinal = 0;
    for (unsigned i = 0; i < snd_ctl_elem_list_get_used(list); i++) {
        snd_ctl_elem_list_get_id(list, i, id);
        if (snd_ctl_elem_id_get_interface(id) != SND_CTL_ELEM_IFACE_PCM ||
            strcmp(snd_ctl_elem_id_get_name(id), "ELD") != 0)
            continue;
        eld_control eld = {.pcm = {card, (int)snd_ctl_elem_id_get_device(id), ordinal++}};
        read_eld(controls, id, &eld);
        visit(&eld, user);
    }
}

static void visit_elds(int card, eld_visitor *visit, void *user) {
    char name[KIF_AUDIO_NAME_BYTES];
    snprintf(name, sizeof name, "hw:%d", card);
    snd_ctl_t *controls;
    if (snd_ctl_open(&controls, name, SND_CTL_NONBLOCK) < 0)
        return;
    snd_ctl_elem_list_t *list;
    snd_ctl_elem_list_alloca(&list);
    if (snd_ctl_elem_list(controls, list) == 0 &&
        snd_ctl_elem_list_alloc_space(list, snd_ctl_elem_list_get_count(list)) == 0) {
        if (snd_ctl_elem_list(controls, list) == 0)
            visit_listed(controls, list, card, visit, user);
        snd_ctl_elem_list_free_space(list);
    }
    snd_ctl_close(controls);
}

/* ---- The connector's PCM ---- */

typedef struct hdmi_search {
    uint8_t monitor[MONITOR_BYTES]; /* zeros if it is unknown */
    eld_control best;
} hdmi_search;

static void identify_monitor(const char *connector, uint8_t monitor[MONITOR_BYTES]) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "/sys/class/drm/card*-%s/edid", connector);
    glob_t paths;
    if (glob(pattern, 0, NULL, &paths) != 0)
        return;
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        kif_file edid = {0};
        if (kif_read_file(paths.gl_pathv[i], MOST_EDID_BYTES, &edid, IGNORE_ERROR) &&
            edid.size >= EDID_MONITOR_AT + MONITOR_BYTES)
            memcpy(monitor, edid.bytes + EDID_MONITOR_AT, MONITOR_BYTES);
        free(edid.bytes);
    }
    globfree(&paths);
}

static int merit(const eld_control *eld, const hdmi_search *search) {
    return eld->has_speakers ? 1 + !memcmp(eld->monitor, search->monitor, MONITOR_BYTES) : 0;
}

static void keep_best(const eld_control *eld, void *user) {
    hdmi_search *search = user;
    if (merit(eld, search) > merit(&search->best, search))
        search->best = *eld;
}

bool kif_alsa_find_hdmi(const char *connector, kif_hdmi_pcm *found) {
    if (!is_hdmi_connector(connector))
        return false;
    hdmi_search search = {0};
    identify_monitor(connector, search.monitor);
    for (int card = -1; snd_card_next(&card) == 0 && card >= 0;)
        visit_elds(card, keep_best, &search);
    *found = search.best.pcm;
    return search.best.has_speakers;
}

/* ---- An open PCM ---- */

typedef struct eld_question {
    int device;
    bool has_eld;
} eld_question;

static void look_for_device(const eld_control *eld, void *user) {
    eld_question *question = user;
    question->has_eld |= eld->pcm.device == question->device;
}

/* Older vendor drivers have no ELD, and tell only by their names. */
static bool is_named_hdmi(int card, const snd_pcm_info_t *info) {
    char *card_name = NULL;
    snd_card_get_name(card, &card_name);
    bool is_named = strcasestr(snd_pcm_info_get_id(info), "hdmi") ||
                    (card_name && strcasestr(card_name, "hdmi"));
    free(card_name);
    return is_named;
}

bool kif_alsa_is_hdmi(snd_pcm_t *pcm, const char *connector) {
    snd_pcm_info_t *info;
    snd_pcm_info_alloca(&info);
    int card = snd_pcm_info(pcm, info) == 0 ? snd_pcm_info_get_card(info) : -1;
    if (card < 0)
        return is_hdmi_connector(connector);
    eld_question question = {.device = (int)snd_pcm_info_get_device(info)};
    visit_elds(card, look_for_device, &question);
    return question.has_eld || is_named_hdmi(card, info);
}

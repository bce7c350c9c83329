#include "kernel_if/display/search.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "kernel_if/display/modes.h"
#include "kernel_if/display/names.h"
#include "kernel_if/display/properties.h"

/* An output's merits. Each outweighs all those below it together. */
enum {
    MERIT_IN_USE_BY_US = 1 << 0,
    MERIT_CARD_IS_FREE = 1 << 1,
    MERIT_HAS_THE_MODE = 1 << 2,
    MERIT_CONNECTED = 1 << 3,
    MERIT_USABLE = 1 << 4, /* connected or, like a composite output, unable to tell */
};

typedef struct tally {
    const kif_search *search;
    kif_finding *finding;
    drmModeConnector *best; /* on finding->card if that is open, else on the held card */
    int best_merit;
    bool has_card, has_named_connector;
    kif_name_list connectors;
    kif_card_result failure;
    sc_error failure_text;
} tally;

static bool is_headset(const kif_card *card, const drmModeConnector *connector) {
    kif_properties properties;
    kif_properties_read(&properties, card->fd, connector->connector_id);
    return kif_properties_find(&properties, "non-desktop").value;
}

static int merit_of(tally *found, const kif_card *card, const drmModeConnector *connector) {
    const kif_search *search = found->search;
    const char *wanted = search->config->connector;
    char name[KIF_OUTPUT_NAME_BYTES];
    kif_connector_name(connector, name);
    kif_name_list_add(&found->connectors, "%s", name);
    if (wanted ? strcasecmp(wanted, name) != 0 : is_headset(card, connector))
        return 0;
    found->has_named_connector = true;
    if (connector->connection == DRM_MODE_DISCONNECTED || connector->count_modes == 0)
        return 0;

    bool ours = card == search->held && connector->connector_id == search->held_connector;
    return MERIT_USABLE | (connector->connection == DRM_MODE_CONNECTED ? MERIT_CONNECTED : 0) |
           (kif_choose_mode(connector, search->config, IGNORE_ERROR) ? MERIT_HAS_THE_MODE : 0) |
           (kif_card_is_master(card) ? MERIT_CARD_IS_FREE : 0) | (ours ? MERIT_IN_USE_BY_US : 0);
}

/* Returns true if this card has the best output so far. */
static bool survey_card(tally *found, const kif_card *card) {
    if (!kif_prober_refresh(found->search->prober, card, found->search->deadline)) {
        found->finding->is_pending = true;
        return false;
    }
    int merit_before = found->best_merit;
    drmModeRes *resources = drmModeGetResources(card->fd);
    for (int i = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector =
            drmModeGetConnectorCurrent(card->fd, resources->connectors[i]);
        int merit = connector ? merit_of(found, card, connector) : 0;
        if (merit > found->best_merit) {
            drmModeFreeConnector(found->best);
            found->best = connector;
            found->best_merit = merit;
        } else {
            drmModeFreeConnector(connector);
        }
    }
    drmModeFreeResources(resources);
    found->has_card = true;
    return found->best_merit > merit_before;
}

static void survey_path(tally *found, const char *path) {
    const int unbeatable = MERIT_USABLE | MERIT_CONNECTED | MERIT_HAS_THE_MODE | MERIT_CARD_IS_FREE;
    const kif_card *held = found->search->held;
    if (found->finding->is_pending || found->best_merit >= unbeatable ||
        (held->fd >= 0 && strcmp(held->path, path) == 0))
        return;

    kif_card card;
    sc_error error;
    kif_card_result result = kif_card_open(&card, found->search->config->session, path, &error);
    if (result != KIF_CARD_OPEN) {
        kif_trace(found->search->config->log, "%s", error.message);
        if (result >= found->failure) {
            found->failure = result;
            found->failure_text = error;
        }
        return;
    }
    card.atomic &= !found->search->config->no_atomic;
    bool is_first = !found->has_card;
    bool is_best = survey_card(found, &card);
    if (found->finding->is_pending) {
        kif_prober_keep(found->search->prober, &card);
    } else if (is_best || is_first) {
        kif_card_close(&found->finding->card);
        found->finding->card = card;
    } else {
        kif_card_close(&card);
    }
}

static void survey_all(tally *found) {
    if (found->search->held->fd >= 0)
        survey_card(found, found->search->held);
    if (found->search->config->card) {
        survey_path(found, found->search->config->card);
        return;
    }
    glob_t paths = kif_card_paths();
    for (size_t i = 0; i < paths.gl_pathc; i++)
        survey_path(found, paths.gl_pathv[i]);
    globfree(&paths);
}

/* `cause` is what went wrong with the most promising node, or empty if there was none. */
static bool explain_no_card(const kif_display_config *config, const char *cause, sc_error *error) {
    kif_name_list cards = {0};
    glob_t paths = kif_card_paths();
    for (size_t i = 0; i < paths.gl_pathc; i++)
        kif_name_list_add(&cards, "%s", paths.gl_pathv[i]);
    globfree(&paths);

    if (config->card && cards.text[0])
        return fail_missing(error, "%s; the cards for --card are %s", cause, cards.text);
    return fail_missing(error,
                        "no display found: %s; " KIF_NO_CARD_FIX
                        ", wait for it with --wait-display, or run with --headless",
                        cause[0] ? cause : "there is no card in /dev/dri");
}

bool kif_search_has_nodes(const kif_display_config *config, sc_error *error) {
    if (config->card) {
        sc_error cause;
        fail_missing(&cause, "there is no card %s", config->card);
        return access(config->card, F_OK) == 0 || explain_no_card(config, cause.message, error);
    }
    glob_t paths = kif_card_paths();
    bool has_nodes = paths.gl_pathc > 0;
    globfree(&paths);
    return has_nodes || explain_no_card(config, "", error);
}

static kif_display_status explain_no_output(const tally *found, sc_error *error) {
    const kif_display_config *config = found->search->config;
    const char *connectors = kif_name_list_text(&found->connectors);
    bool is_missing = !found->has_card || (config->connector && !found->has_named_connector);
    if (!is_missing)
        fail_missing(error, "no monitor is connected to %s",
                     config->connector ? config->connector : connectors);
    else if (found->failure == KIF_CARD_FORBIDDEN)
        fail_because(error, &found->failure_text);
    else if (!found->has_card)
        explain_no_card(config, found->failure_text.message, error);
    else
        fail_missing(error, "there is no connector %s; --connector takes %s", config->connector,
                     connectors);
    bool may_come = !is_missing || found->search->running || config->may_be_late;
    return may_come ? KIF_DISPLAY_ABSENT : KIF_DISPLAY_FAILED;
}

static kif_display_status find_route(const tally *found, sc_error *error) {
    const kif_search *search = found->search;
    kif_finding *finding = found->finding;
    const kif_card *card = finding->card.fd >= 0 ? &finding->card : search->held;
    kif_display_config wanted = *search->config;
    if (!search->running)
        return kif_route_find(&finding->route, card, found->best, &wanted, error)
                   ? KIF_DISPLAY_OK
                   : KIF_DISPLAY_FAILED;

    if (!kif_choose_mode(found->best, &wanted, &finding->compromise))
        wanted.width = wanted.height = wanted.refresh_hz = 0;
    if (kif_route_find(&finding->route, card, found->best, &wanted, &finding->compromise))
        return KIF_DISPLAY_OK;
    wanted.format_given = false;
    return kif_route_find(&finding->route, card, found->best, &wanted, error) ? KIF_DISPLAY_OK
                                                                              : KIF_DISPLAY_ABSENT;
}

kif_display_status kif_search_run(const kif_search *search, kif_finding *finding, sc_error *error) {
    *finding = (kif_finding){.card = KIF_NO_CARD};
    tally found = {.search = search, .finding = finding};
    finding->is_pending = !kif_prober_settle(search->prober, search->deadline);
    if (!finding->is_pending)
        survey_all(&found);
    if (finding->is_pending) {
        drmModeFreeConnector(found.best);
        kif_card_close(&finding->card);
        fail_missing(error, "a monitor is slow to answer; if this lasts, check its cable");
        return KIF_DISPLAY_ABSENT;
    }
    kif_display_status status =
        found.best ? find_route(&found, error) : explain_no_output(&found, error);
    drmModeFreeConnector(found.best);
    return status;
}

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

static int most_outputs(const kif_display_config *config) {
    return config->most_outputs > 1 ? config->most_outputs : 1;
}

static bool has_names(const kif_display_config *config) {
    return config->connectors[0][0];
}

/* Its place among the connectors that were named, or -1. With no names, each could be the first. */
static int position_of(const kif_display_config *config, const kif_card *card,
                       const drmModeConnector *connector) {
    if (!has_names(config))
        return is_headset(card, connector) ? -1 : 0;
    char name[KIF_OUTPUT_NAME_BYTES];
    kif_connector_name(connector, name);
    for (int i = 0; i < most_outputs(config); i++)
        if (strcasecmp(config->connectors[i], name) == 0)
            return i;
    return -1;
}

static bool is_usable(const drmModeConnector *connector, const kif_mode *wanted) {
    return connector->connection != DRM_MODE_DISCONNECTED &&
           (connector->count_modes > 0 || wanted->clock_khz);
}

static void add_name(kif_name_list *list, const drmModeConnector *connector) {
    char name[KIF_OUTPUT_NAME_BYTES];
    kif_connector_name(connector, name);
    kif_name_list_add(list, "%s", name);
}

static int merit_of(tally *found, const kif_card *card, const drmModeConnector *connector) {
    const kif_search *search = found->search;
    add_name(&found->connectors, connector);
    int position = position_of(search->config, card, connector);
    if (position < 0)
        return 0;
    found->has_named_connector = true;
    const kif_mode *wanted = &search->config->modes[position];
    if (!is_usable(connector, wanted))
        return 0;

    bool ours = card == search->held && kif_routes_use(search->in_use, connector->connector_id);
    bool has_mode = kif_choose_mode(&(drmModeModeInfo){0}, connector, wanted, 0, IGNORE_ERROR);
    return MERIT_USABLE | (connector->connection == DRM_MODE_CONNECTED ? MERIT_CONNECTED : 0) |
           (has_mode ? MERIT_HAS_THE_MODE : 0) |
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
    kif_name_list named = {0};
    for (int i = 0; i < most_outputs(config); i++)
        kif_name_list_add(&named, "%s", config->connectors[i]);
    bool is_missing = !found->has_card || (has_names(config) && !found->has_named_connector);
    if (!is_missing)
        fail_missing(error, "no monitor is connected to %s",
                     has_names(config) ? named.text : connectors);
    else if (found->failure == KIF_CARD_FORBIDDEN)
        fail_because(error, &found->failure_text);
    else if (!found->has_card)
        explain_no_card(config, found->failure_text.message, error);
    else
        fail_missing(error, "there is no connector %s; --connector takes %s", named.text,
                     connectors);
    bool may_come = !is_missing || found->search->running || config->may_be_late;
    return may_come ? KIF_DISPLAY_ABSENT : KIF_DISPLAY_FAILED;
}

/* ---- On the best output's card ---- */

typedef struct lineup {
    const kif_card *card;
    drmModeConnector *connectors[KIF_MAX_OUTPUTS]; /* by position, with gaps */
    kif_name_list names;                           /* of all that the card has */
} lineup;

/* Without names, every monitor that is known to be there joins the best, in the kernel's order. */
static void line_up(lineup *row, const tally *found) {
    const kif_display_config *config = found->search->config;
    drmModeRes *resources = drmModeGetResources(row->card->fd);
    for (int i = 0, next = 0; resources && i < resources->count_connectors; i++) {
        drmModeConnector *connector =
            drmModeGetConnectorCurrent(row->card->fd, resources->connectors[i]);
        if (!connector)
            continue;
        add_name(&row->names, connector);
        int position = position_of(config, row->card, connector);
        if (position == 0 && !has_names(config)) {
            bool joins = connector->connection == DRM_MODE_CONNECTED ||
                         connector->connector_id == found->best->connector_id;
            position = joins && next < most_outputs(config) ? next++ : -1;
        }
        if (position >= 0 && !row->connectors[position])
            row->connectors[position] = connector;
        else
            drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

static bool add_route(const tally *found, const lineup *row, int position, int crtc_position,
                      sc_error *error) {
    const kif_search *search = found->search;
    kif_routes *routes = &found->finding->routes;
    const drmModeConnector *connector = row->connectors[position];
    kif_route_terms terms = {search->config->modes[position], search->config->format_given,
                             search->config->format, search->thrift, crtc_position};
    sc_error lack = {""};
    if (search->running &&
        !kif_choose_mode(&(drmModeModeInfo){0}, connector, &terms.mode, 0, &lack))
        terms.mode = (kif_mode){0};
    bool is_added =
        kif_routes_add(routes, row->card, connector, &terms, search->running ? &lack : error);
    if (!is_added && search->running) {
        terms.format_given = false;
        is_added = kif_routes_add(routes, row->card, connector, &terms, error);
    }
    if (lack.message[0])
        sc_fail(&found->finding->compromise, "%s; using the display's own instead", lack.message);
    if (is_added)
        routes->items[routes->count - 1].output.position = position;
    return is_added;
}

/* False if that is the user's mistake. */
static bool do_without(const tally *found, const lineup *row, int position, sc_error *error) {
    const kif_display_config *config = found->search->config;
    const char *name = config->connectors[position];
    if (!name[0])
        return true;
    sc_fail(&found->finding->compromise, "no monitor is connected to %s; going on without it",
            name);
    return row->connectors[position] || found->search->running || config->may_be_late ||
           fail_missing(error, "%s has no connector %s; --connector takes several of one card: %s",
                        row->card->path, name, row->names.text);
}

static bool route_lineup(const tally *found, const lineup *row, sc_error *error) {
    const kif_search *search = found->search;
    drmModeConnector *driven[KIF_MAX_OUTPUTS];
    int positions[KIF_MAX_OUTPUTS], crtcs[KIF_MAX_OUTPUTS], count = 0;
    for (int position = 0; position < most_outputs(search->config); position++) {
        drmModeConnector *connector = row->connectors[position];
        if (!connector || !is_usable(connector, &search->config->modes[position])) {
            if (!do_without(found, row, position, error))
                return false;
            continue;
        }
        driven[count] = connector;
        positions[count] = position;
        if (kif_share_crtcs(row->card, driven, count + 1, crtcs)) {
            count++;
            continue;
        }
        char name[KIF_OUTPUT_NAME_BYTES];
        kif_connector_name(connector, name);
        fail_unsupported(error, "%s has no way to drive %s%s; choose another with --connector",
                         row->card->path, name, count ? " as well" : "");
        if (!search->running && has_names(search->config))
            return false;
        found->finding->compromise = *error;
    }
    bool is_good = count > 0 && kif_share_crtcs(row->card, driven, count, crtcs);
    for (int i = 0; is_good && i < count; i++)
        is_good = add_route(found, row, positions[i], crtcs[i], error);
    return is_good;
}

static kif_display_status find_routes(tally *found, sc_error *error) {
    const kif_search *search = found->search;
    lineup row = {.card = found->finding->card.fd >= 0 ? &found->finding->card : search->held};
    if (most_outputs(search->config) > 1) {
        line_up(&row, found);
    } else {
        row.connectors[0] = found->best;
        found->best = NULL;
    }
    fail_missing(error, "the monitor on %s has just gone", row.card->path);
    bool is_good = route_lineup(found, &row, error);
    for (int i = 0; i < KIF_MAX_OUTPUTS; i++)
        drmModeFreeConnector(row.connectors[i]);
    return is_good ? KIF_DISPLAY_OK : search->running ? KIF_DISPLAY_ABSENT : KIF_DISPLAY_FAILED;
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
        found.best ? find_routes(&found, error) : explain_no_output(&found, error);
    drmModeFreeConnector(found.best);
    return status;
}

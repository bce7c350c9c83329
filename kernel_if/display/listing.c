#include "kernel_if/display/listing.h"

#include <stdio.h>
#include <stdlib.h>

#include "kernel_if/display/modes.h"
#include "kernel_if/display/names.h"
#include "kernel_if/display/route.h"

static void list_modes(kif_listed_output *output, const drmModeConnector *connector) {
    output->modes = calloc((size_t)connector->count_modes, sizeof *output->modes);
    for (int i = 0; output->modes && i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        output->modes[output->mode_count++] =
            (kif_listed_mode){.width = mode->hdisplay,
                              .height = mode->vdisplay,
                              .refresh_millihertz = kif_mode_millihertz(mode),
                              .is_preferred = mode->type & DRM_MODE_TYPE_PREFERRED,
                              .is_interlaced = mode->flags & DRM_MODE_FLAG_INTERLACE};
    }
}

static void describe_output(kif_listed_output *output, const kif_card *card,
                            drmModeConnector *connector) {
    kif_connector_name(connector, output->name);
    output->status = connector->connection == DRM_MODE_CONNECTED      ? "connected"
                     : connector->connection == DRM_MODE_DISCONNECTED ? "disconnected"
                                                                      : "unknown";
    list_modes(output, connector);
    kif_routes routes = {0};
    kif_route_terms terms = {0};
    if (kif_share_crtcs(card, &connector, 1, &terms.crtc_position) &&
        kif_routes_add(&routes, card, connector, &terms, IGNORE_ERROR)) {
        output->rotation = routes.items[0].output.rotation;
        output->formats = routes.items[0].formats;
        output->takes_damage = routes.items[0].output.takes_damage;
    }
}

static void list_outputs(kif_listed_card *listed, const kif_card *card) {
    drmModeRes *resources = drmModeGetResources(card->fd);
    if (!resources)
        return;
    listed->outputs = calloc((size_t)resources->count_connectors, sizeof *listed->outputs);
    for (int i = 0; listed->outputs && i < resources->count_connectors; i++) {
        drmModeConnector *connector = drmModeGetConnector(card->fd, resources->connectors[i]);
        if (connector)
            describe_output(&listed->outputs[listed->output_count++], card, connector);
        drmModeFreeConnector(connector);
    }
    drmModeFreeResources(resources);
}

static void describe_card(kif_listed_card *listed, const char *path) {
    kif_card card;
    snprintf(listed->path, sizeof listed->path, "%s", path);
    listed->result = kif_card_open(&card, NULL, path, &listed->problem);
    if (listed->result != KIF_CARD_OPEN)
        return;
    snprintf(listed->driver, sizeof listed->driver, "%s", card.driver);
    listed->is_atomic = card.atomic;
    listed->is_in_use = !kif_card_is_master(&card);
    if (listed->is_in_use)
        kif_card_in_use(&card, &listed->problem);
    list_outputs(listed, &card);
    kif_card_close(&card);
}

int kif_list_cards(kif_listed_card **cards) {
    glob_t paths = kif_card_paths();
    *cards = paths.gl_pathc ? calloc(paths.gl_pathc, sizeof **cards) : NULL;
    int count = *cards ? (int)paths.gl_pathc : 0;
    for (int i = 0; i < count; i++)
        describe_card(&(*cards)[i], paths.gl_pathv[i]);
    globfree(&paths);
    return count;
}

void kif_free_listed_cards(kif_listed_card *cards, int count) {
    for (int card = 0; card < count; card++) {
        for (int i = 0; i < cards[card].output_count; i++)
            free(cards[card].outputs[i].modes);
        free(cards[card].outputs);
    }
    free(cards);
}

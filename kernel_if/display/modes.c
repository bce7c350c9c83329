#include "kernel_if/display/modes.h"

#include <limits.h>
#include <stdlib.h>

#include "kernel_if/display/names.h"

enum { USUAL_MILLIHERTZ = 60000, SAME_RATE_MILLIHERTZ = 600, INTERLACE_PENALTY = 1000000 };

int kif_mode_millihertz(const drmModeModeInfo *mode) {
    int64_t pixels = (int64_t)mode->htotal * mode->vtotal * (mode->vscan > 1 ? mode->vscan : 1);
    if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
        pixels *= 2;
    int fields = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;
    int64_t rate = pixels ? (mode->clock * INT64_C(1000000) * fields + pixels / 2) / pixels : 0;
    /* SPI panels have no timings, and give a pixel clock of 1 kHz. */
    return rate >= 1000 && rate <= 1000000 ? (int)rate : USUAL_MILLIHERTZ;
}

/* Lower is better, and INT_MAX means that the mode is not the one asked for. */
static int mismatch(const drmModeModeInfo *mode, const kif_display_config *config) {
    bool preferred = mode->type & DRM_MODE_TYPE_PREFERRED;
    if (!config->width)
        return preferred ? 0 : 1;
    if (mode->hdisplay != config->width || mode->vdisplay != config->height)
        return INT_MAX;

    int penalty = mode->flags & DRM_MODE_FLAG_INTERLACE ? INTERLACE_PENALTY : 0;
    if (!config->refresh_hz)
        return preferred ? 0 : 1 + penalty + abs(kif_mode_millihertz(mode) - USUAL_MILLIHERTZ);
    int64_t distance = llabs(kif_mode_millihertz(mode) - config->refresh_hz * INT64_C(1000));
    return distance < SAME_RATE_MILLIHERTZ ? penalty + (int)distance : INT_MAX;
}

static void explain(const drmModeConnector *connector, const kif_display_config *config,
                    sc_error *error) {
    kif_name_list sizes = {0}, rates = {0}, wanted = {0};
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        kif_name_list_add(&sizes, "%dx%d", mode->hdisplay, mode->vdisplay);
        if (mode->hdisplay == config->width && mode->vdisplay == config->height)
            kif_name_list_add(&rates, "%dx%d@%d", mode->hdisplay, mode->vdisplay,
                              (kif_mode_millihertz(mode) + 500) / 1000);
    }
    if (config->refresh_hz)
        kif_name_list_add(&wanted, "%dx%d@%d", config->width, config->height, config->refresh_hz);
    else
        kif_name_list_add(&wanted, "%dx%d", config->width, config->height);

    char name[KIF_OUTPUT_NAME_BYTES];
    kif_connector_name(connector, name);
    fail_unsupported(error, "%s has no mode %s; --mode takes %s", name, wanted.text,
                     kif_name_list_text(rates.text[0] ? &rates : &sizes));
}

const drmModeModeInfo *kif_choose_mode(const drmModeConnector *connector,
                                       const kif_display_config *config, sc_error *error) {
    const drmModeModeInfo *best = NULL;
    int least = INT_MAX;
    for (int i = 0; i < connector->count_modes; i++) {
        int cost = mismatch(&connector->modes[i], config);
        if (cost < least) {
            least = cost;
            best = &connector->modes[i];
        }
    }
    if (!best)
        explain(connector, config, error);
    return best;
}

#include "kernel_if/display/modes.h"

#include <math.h>
#include <stdlib.h>

#include "kernel_if/display/names.h"

enum { USUAL_MILLIHERTZ = 60000, SAME_RATE_MILLIHERTZ = 600, NEAR_RATE_MILLIHERTZ = 5000 };
enum { SMOOTH_MILLIHERTZ = 50000 - SAME_RATE_MILLIHERTZ };
enum { MOST_TV_LINES = 576, FASTEST_TUBE_KILOHERTZ = 26 };

int kif_mode_millihertz(const drmModeModeInfo *mode) {
    int64_t pixels = (int64_t)mode->htotal * mode->vtotal * (mode->vscan > 1 ? mode->vscan : 1);
    if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
        pixels *= 2;
    int fields = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 1;
    int64_t rate = pixels ? (mode->clock * INT64_C(1000000) * fields + pixels / 2) / pixels : 0;
    /* SPI panels have no timings, and give a pixel clock of 1 kHz. */
    return rate >= 1000 && rate <= 1000000 ? (int)rate : USUAL_MILLIHERTZ;
}

/* ---- The shape of pixels ---- */

static bool is_analogue_tv(const drmModeConnector *connector) {
    uint32_t type = connector->connector_type;
    return type == DRM_MODE_CONNECTOR_Composite || type == DRM_MODE_CONNECTOR_SVIDEO ||
           type == DRM_MODE_CONNECTOR_Component || type == DRM_MODE_CONNECTOR_9PinDIN ||
           type == DRM_MODE_CONNECTOR_TV;
}

/* An arcade monitor, or a TV on an RGB cable. Small panels have lines as slow, but no VGA plug. */
static bool is_tube(const drmModeConnector *connector, const drmModeModeInfo *mode) {
    return connector->connector_type == DRM_MODE_CONNECTOR_VGA &&
           mode->clock < FASTEST_TUBE_KILOHERTZ * (uint32_t)mode->htotal &&
           kif_mode_millihertz(mode) >= SMOOTH_MILLIHERTZ - NEAR_RATE_MILLIHERTZ;
}

static double picture_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode) {
    switch (mode->flags & DRM_MODE_FLAG_PIC_AR_MASK) {
    case DRM_MODE_FLAG_PIC_AR_4_3:
        return 4. / 3;
    case DRM_MODE_FLAG_PIC_AR_16_9:
        return 16. / 9;
    case DRM_MODE_FLAG_PIC_AR_64_27:
        return 64. / 27;
    case DRM_MODE_FLAG_PIC_AR_256_135:
        return 256. / 135;
    default:
        if ((is_analogue_tv(connector) && mode->vdisplay <= MOST_TV_LINES) ||
            is_tube(connector, mode))
            return 4. / 3;
        return (double)mode->hdisplay / mode->vdisplay;
    }
}

/* 1366x768 counts as 16:9. */
static bool is_same_shape(double first, double second) {
    return fabs(first / second - 1) < 0.02;
}

float kif_mode_pixel_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode) {
    double aspect = picture_aspect(connector, mode) * mode->vdisplay / mode->hdisplay;
    return is_same_shape(aspect, 1) ? 0 : (float)aspect;
}

/* ---- Choosing ---- */

static bool is_asked_for(const drmModeModeInfo *mode, const kif_display_config *config) {
    int64_t distance = llabs(kif_mode_millihertz(mode) - config->refresh_hz * INT64_C(1000));
    return !config->width || (mode->hdisplay == config->width && mode->vdisplay == config->height &&
                              (!config->refresh_hz || distance < SAME_RATE_MILLIHERTZ));
}

/* The monitor's own mode, if it names one. */
static const drmModeModeInfo *native_mode(const drmModeConnector *connector) {
    for (int i = 0; i < connector->count_modes; i++)
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &connector->modes[i];
    return NULL;
}

/* The first merit that tells two modes apart decides, and higher is better. */
enum { MERIT_COUNT = 10 };
typedef struct mode_merits {
    int64_t in_order[MERIT_COUNT];
} mode_merits;

static mode_merits merits_of(const drmModeConnector *connector, const drmModeModeInfo *mode,
                             int wanted_hz) {
    const drmModeModeInfo *native = native_mode(connector);
    int rate = kif_mode_millihertz(mode);
    int distance = abs(rate - (wanted_hz ? 1000 * wanted_hz : USUAL_MILLIHERTZ));
    /* On a TV's own plug interlace is the norm, and the preferred mode says which norm. */
    bool is_steady = !(mode->flags & DRM_MODE_FLAG_INTERLACE) || is_analogue_tv(connector);
    bool is_smooth = is_steady && rate >= SMOOTH_MILLIHERTZ;
    bool fits =
        !native || (mode->hdisplay <= native->hdisplay && mode->vdisplay <= native->vdisplay);
    return (mode_merits){{
        !wanted_hz && (mode->type & DRM_MODE_TYPE_USERDEF), /* from video= */
        !wanted_hz && is_smooth && (mode->type & DRM_MODE_TYPE_PREFERRED),
        is_smooth + (is_smooth && distance <= NEAR_RATE_MILLIHERTZ),
        !wanted_hz && (mode->type & DRM_MODE_TYPE_PREFERRED),
        is_steady,
        fits,
        native && is_same_shape(picture_aspect(connector, mode), picture_aspect(connector, native)),
        (int64_t)mode->hdisplay * mode->vdisplay,
        -distance,
        kif_mode_pixel_aspect(connector, mode) == 0,
    }};
}

static bool is_better(const mode_merits *first, const mode_merits *second) {
    for (int i = 0; i < MERIT_COUNT; i++)
        if (first->in_order[i] != second->in_order[i])
            return first->in_order[i] > second->in_order[i];
    return false;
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
    mode_merits highest = {0};
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        mode_merits merits = merits_of(connector, mode, config->refresh_hz);
        if (is_asked_for(mode, config) && (!best || is_better(&merits, &highest))) {
            highest = merits;
            best = mode;
        }
    }
    if (!best)
        explain(connector, config, error);
    return best;
}

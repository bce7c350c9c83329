#include "kernel_if/display/modes.h"

#include <math.h>
#include <stdio.h>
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
static bool is_tube(const drmModeConnector *connector, const drmModeModeInfo *mode,
                    bool is_modeline) {
    return (is_modeline || connector->connector_type == DRM_MODE_CONNECTOR_VGA) &&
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
        if (is_analogue_tv(connector) && mode->vdisplay <= MOST_TV_LINES)
            return 4. / 3;
        return (double)mode->hdisplay / mode->vdisplay;
    }
}

/* 1366x768 counts as 16:9. */
static bool is_same_shape(double first, double second) {
    return fabs(first / second - 1) < 0.02;
}

float kif_mode_pixel_aspect(const drmModeConnector *connector, const drmModeModeInfo *mode,
                            bool is_modeline) {
    const double most_lopsided = 16;
    double shape = is_tube(connector, mode, is_modeline) ? 4. / 3 : picture_aspect(connector, mode);
    double aspect = shape * mode->vdisplay / mode->hdisplay;
    return is_same_shape(aspect, 1) ? 0
                                    : (float)fmin(fmax(aspect, 1 / most_lopsided), most_lopsided);
}

/* ---- Choosing ---- */

static bool is_asked_for(const drmModeModeInfo *mode, const kif_mode *wanted) {
    if (wanted->millihertz && (kif_mode_millihertz(mode) != wanted->millihertz ||
                               (mode->flags & DRM_MODE_FLAG_INTERLACE) != wanted->flags))
        return false;
    int64_t distance = llabs(kif_mode_millihertz(mode) - wanted->refresh_hz * INT64_C(1000));
    return !wanted->width || (mode->hdisplay == wanted->width && mode->vdisplay == wanted->height &&
                              (!wanted->refresh_hz || distance < SAME_RATE_MILLIHERTZ));
}

/* The monitor's own mode, if it names one. */
static const drmModeModeInfo *native_mode(const drmModeConnector *connector) {
    for (int i = 0; i < connector->count_modes; i++)
        if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED)
            return &connector->modes[i];
    return NULL;
}

/* The first merit that tells two modes apart decides, and higher is better. */
enum { MERIT_COUNT = 11 };
typedef struct mode_merits {
    int64_t in_order[MERIT_COUNT];
} mode_merits;

static mode_merits merits_of(const drmModeConnector *connector, const drmModeModeInfo *mode,
                             int wanted_hz, int most_pixels) {
    int64_t pixels = (int64_t)mode->hdisplay * mode->vdisplay;
    const drmModeModeInfo *native = native_mode(connector);
    int rate = kif_mode_millihertz(mode);
    int distance = abs(rate - (wanted_hz ? 1000 * wanted_hz : USUAL_MILLIHERTZ));
    /* On a TV's own plug interlace is the norm, and the preferred mode says which norm. */
    bool is_steady = !(mode->flags & DRM_MODE_FLAG_INTERLACE) || is_analogue_tv(connector);
    bool is_smooth = is_steady && rate >= SMOOTH_MILLIHERTZ;
    bool fits =
        !native || (mode->hdisplay <= native->hdisplay && mode->vdisplay <= native->vdisplay);
    return (mode_merits){{
        most_pixels && pixels > most_pixels ? -pixels : 0,
        !wanted_hz && (mode->type & DRM_MODE_TYPE_USERDEF), /* from video= */
        !wanted_hz && is_smooth && (mode->type & DRM_MODE_TYPE_PREFERRED),
        is_smooth + (is_smooth && distance <= NEAR_RATE_MILLIHERTZ),
        !wanted_hz && (mode->type & DRM_MODE_TYPE_PREFERRED),
        is_steady,
        fits,
        native && is_same_shape(picture_aspect(connector, mode), picture_aspect(connector, native)),
        pixels,
        -distance,
        kif_mode_pixel_aspect(connector, mode, false) == 0,
    }};
}

static bool is_better(const mode_merits *first, const mode_merits *second) {
    for (int i = 0; i < MERIT_COUNT; i++)
        if (first->in_order[i] != second->in_order[i])
            return first->in_order[i] > second->in_order[i];
    return false;
}

static void explain(const drmModeConnector *connector, const kif_mode *wanted, sc_error *error) {
    kif_name_list sizes = {0}, rates = {0}, asked = {0};
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        kif_name_list_add(&sizes, "%dx%d", mode->hdisplay, mode->vdisplay);
        if (mode->hdisplay == wanted->width && mode->vdisplay == wanted->height)
            kif_name_list_add(&rates, "%dx%d@%d", mode->hdisplay, mode->vdisplay,
                              (kif_mode_millihertz(mode) + 500) / 1000);
    }
    if (wanted->refresh_hz)
        kif_name_list_add(&asked, "%dx%d@%d", wanted->width, wanted->height, wanted->refresh_hz);
    else
        kif_name_list_add(&asked, "%dx%d", wanted->width, wanted->height);

    char name[KIF_OUTPUT_NAME_BYTES];
    kif_connector_name(connector, name);
    fail_unsupported(error, "%s has no mode %s; --mode takes %s", name, asked.text,
                     kif_name_list_text(rates.text[0] ? &rates : &sizes));
}

static drmModeModeInfo from_modeline(const kif_mode *line) {
    _Static_assert(
        KIF_HSYNC_POSITIVE == DRM_MODE_FLAG_PHSYNC && KIF_VSYNC_NEGATIVE == DRM_MODE_FLAG_NVSYNC &&
            KIF_INTERLACE == DRM_MODE_FLAG_INTERLACE && KIF_DOUBLE_SCAN == DRM_MODE_FLAG_DBLSCAN &&
            KIF_CSYNC_NEGATIVE == DRM_MODE_FLAG_NCSYNC,
        "flags are numbered alike");
    drmModeModeInfo mode = {.clock = (uint32_t)line->clock_khz,
                            .hdisplay = (uint16_t)line->width,
                            .hsync_start = (uint16_t)line->across.sync_start,
                            .hsync_end = (uint16_t)line->across.sync_end,
                            .htotal = (uint16_t)line->across.total,
                            .vdisplay = (uint16_t)line->height,
                            .vsync_start = (uint16_t)line->down.sync_start,
                            .vsync_end = (uint16_t)line->down.sync_end,
                            .vtotal = (uint16_t)line->down.total,
                            .vrefresh = (uint32_t)line->refresh_hz,
                            .flags = line->flags,
                            .type = DRM_MODE_TYPE_USERDEF};
    snprintf(mode.name, sizeof mode.name, "%dx%d%s", line->width, line->height,
             line->flags & KIF_INTERLACE ? "i" : "");
    return mode;
}

bool kif_choose_mode(drmModeModeInfo *chosen, const drmModeConnector *connector,
                     const kif_mode *wanted, int most_pixels, sc_error *error) {
    if (wanted->clock_khz) {
        *chosen = from_modeline(wanted);
        return true;
    }
    bool has_one = false;
    mode_merits highest = {0};
    for (int i = 0; i < connector->count_modes; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        mode_merits merits = merits_of(connector, mode, wanted->refresh_hz, most_pixels);
        if (is_asked_for(mode, wanted) && (!has_one || is_better(&merits, &highest))) {
            highest = merits;
            *chosen = *mode;
            has_one = true;
        }
    }
    if (!has_one)
        explain(connector, wanted, error);
    return has_one;
}

int kif_list_modes(const drmModeConnector *connector, kif_mode modes[KIF_MAX_MODES]) {
    int count = 0;
    for (int i = 0; i < connector->count_modes && count < KIF_MAX_MODES; i++) {
        const drmModeModeInfo *mode = &connector->modes[i];
        bool is_listed = false; /* but for its shape or its blanking */
        for (int earlier = 0; earlier < count; earlier++)
            is_listed |= is_asked_for(mode, &modes[earlier]);
        if (!is_listed)
            modes[count++] = (kif_mode){.width = mode->hdisplay,
                                        .height = mode->vdisplay,
                                        .millihertz = kif_mode_millihertz(mode),
                                        .is_preferred = mode->type & DRM_MODE_TYPE_PREFERRED,
                                        .flags = mode->flags & DRM_MODE_FLAG_INTERLACE};
    }
    return count;
}

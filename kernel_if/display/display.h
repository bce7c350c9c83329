/* A display: one output, and the surfaces that it shows. Only the console thread calls it.
 *
 *   open -> acquire -> probe -> configure -> show, dispatch, show, ... -> release -> close
 *                        ^------------- KIF_DISPLAY_CHANGED --'
 */
#ifndef KIF_DISPLAY_DISPLAY_H
#define KIF_DISPLAY_DISPLAY_H

#include "kernel_if/base/report.h"
#include "kernel_if/display/surface.h"
#include "kernel_if/session/session.h"

enum { KIF_MAX_SURFACES = 3, KIF_MAX_DAMAGE = 32, KIF_OUTPUT_NAME_BYTES = 32 };

/* What it points to must outlive the display. */
typedef struct kif_display_config {
    const kif_log *log;
    kif_session *session;          /* opens the card */
    void *context;                 /* the back end's */
    const char *card, *connector;  /* NULL: the best one */
    int width, height, refresh_hz; /* 0: the output's preferred mode */
    bool format_given;             /* otherwise the best that the plane offers */
    kif_pixel_format format;
    bool no_atomic;    /* use the legacy calls from the start */
    bool must_be_free; /* opening fails if another program holds the display */
    bool may_be_late;  /* opening succeeds with no card; probing goes on looking for one */
} kif_display_config;

typedef struct kif_output {
    char name[KIF_OUTPUT_NAME_BYTES]; /* "HDMI-A-1" */
    int width, height;
    int refresh_millihertz;
    float pixel_aspect; /* a pixel's width over its height, before any turn; 0 means square */
    int rotation;       /* clockwise degrees by which a picture must be turned to stand upright */
    kif_pixel_format format;
    bool takes_damage;    /* it sends less to the panel when told what changed */
    bool ordinary_memory; /* the surfaces may be read: headless only */
} kif_output;

/* Surfaces of width x height, shown in `destination` on the output. Anything but the output's own
 * size in its whole area asks the plane to scale. */
typedef struct kif_display_layout {
    int width, height;
    kif_box destination;
    int surface_count;
} kif_display_layout;

static inline bool kif_layout_scales(const kif_display_layout *layout, const kif_output *output) {
    return layout->width != output->width || layout->height != output->height ||
           layout->destination.x != 0 || layout->destination.y != 0 ||
           layout->destination.width != output->width ||
           layout->destination.height != output->height;
}

typedef enum kif_display_status {
    KIF_DISPLAY_OK,
    KIF_DISPLAY_ABSENT, /* no monitor or no card for now: KIF_DISPLAY_CHANGED will follow */
    KIF_DISPLAY_BUSY,   /* another program is master: try again */
    KIF_DISPLAY_FAILED
} kif_display_status;

enum {
    KIF_DISPLAY_SHOWN = 1 << 0,  /* the last surface given is up, and the one before is free */
    KIF_DISPLAY_CHANGED = 1 << 1 /* probe and configure again; the surfaces stay mapped till then */
};

typedef struct kif_display kif_display;

/* Every status but KIF_DISPLAY_OK comes with a message in `error`. */
typedef struct kif_display_ops {
    /* Takes master. Never sleeps. A card that is missing for now is no failure: see probe. */
    kif_display_status (*acquire)(kif_display *display, sc_error *error);
    /* Chooses a card, an output and a mode afresh. The new card may be BUSY. */
    kif_display_status (*probe)(kif_display *display, kif_output *output, sc_error *error);
    /* Gives surfaces for `layout`, reusing the old ones if they fit; their content is undefined.
     * Their format is the output's unless the driver refused that. Fails if the plane cannot
     * scale so. The next picture is a full modeset. */
    bool (*configure)(kif_display *display, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error);
    /* After configure, and may be NULL. Puts up the last picture, or black if the surfaces are new,
     * until the first show. It is in the last surface, and no KIF_DISPLAY_SHOWN follows. */
    void (*restore_picture)(kif_display *display);
    /* Starts to show a surface; `damage` is what differs from the last one (NULL: everything).
     * After KIF_DISPLAY_OK exactly one KIF_DISPLAY_SHOWN follows: paced by a timer where there
     * is no vblank, and made up after a time-out if the driver loses its event. BUSY means that
     * master was taken from us. */
    kif_display_status (*show)(kif_display *display, int surface, const kif_box *damage,
                               int damage_count, sc_error *error);
    /* Call when `fd` is readable. Returns KIF_DISPLAY_SHOWN and KIF_DISPLAY_CHANGED bits. */
    unsigned (*dispatch)(kif_display *display);
    /* Switches the output off or on, with no show pending. On is a modeset of the last surface.
     * Shows go on at the usual rate while it is off. A probe sets it to on. */
    bool (*set_power)(kif_display *display, bool on, sc_error *error);
    /* From 0 to 1. The old level is back whenever the display is released. */
    bool (*set_backlight)(kif_display *display, float level, sc_error *error);
    /* Drops master, and forgets a pending show. Safe to repeat. */
    void (*release)(kif_display *display);
    void (*close)(kif_display *display);
} kif_display_ops;

struct kif_display {
    const kif_display_ops *ops;
    int fd;            /* the same for the display's whole life */
    unsigned modesets; /* so far, with each switching off and on */
};

/* Finds a KMS card. It touches no terminal, changes no picture and does not stay master. */
kif_display *kif_drm_display_open(const kif_display_config *config, sc_error *error);

/* Surfaces in ordinary memory, 1280x720 unless told otherwise, shown at once. They are
 * inaccessible from release to the next configure, so a stray write faults. */
kif_display *kif_headless_display_open(const kif_display_config *config, sc_error *error);

#endif

/* A display: outputs of one card, and the surfaces that they show. Only the console thread calls
 * it.
 *
 *   open -> acquire -> probe -> configure -> show, dispatch, show, ... -> release -> close
 *                        ^------------- KIF_DISPLAY_CHANGED --'
 */
#ifndef KIF_DISPLAY_DISPLAY_H
#define KIF_DISPLAY_DISPLAY_H

#include "kernel_if/base/report.h"
#include "kernel_if/display/surface.h"
#include "kernel_if/session/session.h"

enum { KIF_MAX_SURFACES = 4, KIF_MAX_DAMAGE = 32, KIF_MAX_MODES = 128, KIF_OUTPUT_NAME_BYTES = 32 };

/* A modeline's flags, numbered as in X11 and DRM. */
enum {
    KIF_HSYNC_POSITIVE = 1 << 0,
    KIF_HSYNC_NEGATIVE = 1 << 1,
    KIF_VSYNC_POSITIVE = 1 << 2,
    KIF_VSYNC_NEGATIVE = 1 << 3,
    KIF_INTERLACE = 1 << 4,
    KIF_DOUBLE_SCAN = 1 << 5,
    KIF_CSYNC = 1 << 6,
    KIF_CSYNC_POSITIVE = 1 << 7,
    KIF_CSYNC_NEGATIVE = 1 << 8
};

typedef struct kif_blanking {
    int sync_start, sync_end, total;
} kif_blanking;

/* A wish for a mode. All zero asks for the best one. */
typedef struct kif_mode {
    int width, height, refresh_hz;
    /* A modeline has these too, and need not be one that the monitor lists. */
    int clock_khz;
    kif_blanking across, down;
    unsigned flags;

    /* One from list_modes has these, which tell it from those of nearly its rate. */
    int millihertz;
    bool is_preferred;
} kif_mode;

/* What it points to must outlive the display. */
typedef struct kif_display_config {
    const kif_log *log;
    kif_session *session;                                    /* opens the card */
    void *context;                                           /* the back end's */
    const char *card;                                        /* NULL: the best one */
    int most_outputs;                                        /* 0 means one */
    char connectors[KIF_MAX_OUTPUTS][KIF_OUTPUT_NAME_BYTES]; /* if all are empty, the best ones */
    kif_mode modes[KIF_MAX_OUTPUTS];                         /* for each of those */
    bool format_given; /* otherwise the best that the plane offers */
    kif_pixel_format format;
    bool no_atomic;       /* use the legacy calls from the start */
    bool must_be_free;    /* opening fails if another program holds the display */
    bool may_be_late;     /* opening succeeds with no card; probing goes on looking for one */
    bool is_paced;        /* headless: a frame takes a refresh of real time */
    bool follows_vblanks; /* also while the picture stays, which keeps their interrupt on */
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
    int position;         /* in the configuration's lists */
} kif_output;

/* Those that have a monitor, in the configuration's order. */
typedef struct kif_outputs {
    int count;
    kif_output items[KIF_MAX_OUTPUTS];
    bool has_little_memory; /* ask for as few surfaces as will do */
} kif_outputs;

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
    /* Shifted left by an output's index: the last surface given is up, and the one before free. */
    KIF_DISPLAY_SHOWN = 1,
    /* Probe and configure again; the surfaces stay mapped till then. */
    KIF_DISPLAY_CHANGED = 1 << KIF_MAX_OUTPUTS
};

typedef struct kif_display kif_display;

/* Every status but KIF_DISPLAY_OK comes with a message in `error`. */
typedef struct kif_display_ops {
    /* Takes master. Never sleeps. A card that is missing for now is no failure: see probe. */
    kif_display_status (*acquire)(kif_display *display, sc_error *error);
    /* Chooses a card, outputs and modes afresh. The new card may be BUSY. */
    kif_display_status (*probe)(kif_display *display, kif_outputs *outputs, sc_error *error);
    /* For each output in turn. Gives surfaces for `layout`, reusing the old ones if they fit.
     * Their format is the output's unless the driver refused that. Fails if the plane cannot
     * scale so. The next picture is a full modeset. */
    bool (*configure)(kif_display *display, int output, const kif_display_layout *layout,
                      kif_surface surfaces[KIF_MAX_SURFACES], sc_error *error);
    /* After a failed configure, and may be NULL. True if memory was lacking, and the next probe
     * will ask for less. */
    bool (*economise)(kif_display *display);
    /* After configure, and may be NULL. Puts up the last picture, or black if the surfaces are new,
     * until the first show. It is in the last surface, and no KIF_DISPLAY_SHOWN follows. */
    void (*restore_picture)(kif_display *display);
    /* Starts to show a surface; `damage` is what differs from the last one (NULL: everything).
     * The last surface again, with no damage, only takes a refresh's time.
     * After KIF_DISPLAY_OK exactly one KIF_DISPLAY_SHOWN follows: paced by a timer where there
     * is no vblank, and made up after a time-out if the driver loses its event. BUSY means that
     * master was taken from us. */
    kif_display_status (*show)(kif_display *display, int output, int surface, const kif_box *damage,
                               int damage_count, sc_error *error);
    /* Call when `fd` is readable. Returns KIF_DISPLAY_SHOWN and KIF_DISPLAY_CHANGED bits. */
    unsigned (*dispatch)(kif_display *display);
    /* Switches all outputs off or on, with no show pending. On is a modeset of the last surface.
     * Shows go on at the usual rate while it is off. A probe sets it to on. */
    bool (*set_power)(kif_display *display, bool on, sc_error *error);
    /* From 0 to 1. The old level is back whenever the display is released. */
    bool (*set_backlight)(kif_display *display, float level, sc_error *error);
    /* Both are for the first output of the last probe, and may be NULL. A wish holds from the next
     * probe, and NULL goes back to the configuration's. */
    int (*list_modes)(kif_display *display, kif_mode modes[KIF_MAX_MODES]);
    void (*wish_for_mode)(kif_display *display, const kif_mode *mode);

    /* Drops master, and forgets a pending show. Safe to repeat. */
    void (*release)(kif_display *display);
    void (*close)(kif_display *display);
} kif_display_ops;

struct kif_display {
    const kif_display_ops *ops;
    int fd;            /* the same for the display's whole life */
    unsigned modesets; /* so far, with each switching off and on */
    /* As of the output's last KIF_DISPLAY_SHOWN: frames go up on a fixed beat, and one that is late
     * waits for the next. Otherwise they go up as they come. */
    bool has_vblank[KIF_MAX_OUTPUTS];
};

/* Finds a KMS card. It touches no terminal, changes no picture and does not stay master. */
kif_display *kif_drm_display_open(const kif_display_config *config, sc_error *error);

/* Surfaces in ordinary memory, 1280x720 unless told otherwise, shown at once unless
 * paced. They are
 * inaccessible from release to the next configure, so a stray write faults. */
kif_display *kif_headless_display_open(const kif_display_config *config, sc_error *error);

#endif

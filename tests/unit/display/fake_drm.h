/* A scripted kernel beneath the real libdrm and the real display code. A test describes cards by
 * setting fields, and then looks at what their monitors show. It checks commits as Linux does. */
#ifndef TESTS_FAKE_DRM_H
#define TESTS_FAKE_DRM_H

#include <stdatomic.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "kernel_if/display/display.h"

enum { FAKE_CARDS = 3, FAKE_CONNECTORS = 3, FAKE_CRTCS = 2, FAKE_MODES = 40, FAKE_SLOTS = 16 };
enum { FAKE_GAMMA_SIZE = 256 };

/* Every card has these objects. Each number is the object's id; 0 is none. */
typedef enum fake_object {
    CONNECTOR_0 = 1,
    ENCODER_0 = CONNECTOR_0 + FAKE_CONNECTORS,
    CRTC_0 = ENCODER_0 + FAKE_CONNECTORS,
    CRTC_1,
    OVERLAY_PLANE,
    PRIMARY_PLANE_0,
    PRIMARY_PLANE_1,
    CURSOR_PLANE,
    FAKE_OBJECTS
} fake_object;

typedef enum fake_property {
    PROP_DPMS = 1, /* connectors */
    PROP_LINK_STATUS,
    PROP_ORIENTATION,
    PROP_NON_DESKTOP,
    PROP_CRTC_ID, /* connectors and planes */
    PROP_TYPE,    /* planes */
    PROP_FB_ID,
    PROP_SRC_X,
    PROP_SRC_Y,
    PROP_SRC_W,
    PROP_SRC_H,
    PROP_CRTC_X,
    PROP_CRTC_Y,
    PROP_CRTC_W,
    PROP_CRTC_H,
    PROP_ROTATION,
    PROP_DAMAGE,
    PROP_ACTIVE, /* CRTCs */
    PROP_MODE_ID,
    PROP_GAMMA_LUT,
    PROP_CTM,
    FAKE_PROPERTIES
} fake_property;

typedef enum fake_orientation {
    UPRIGHT,
    UPSIDE_DOWN,
    LEFT_SIDE_UP,
    RIGHT_SIDE_UP
} fake_orientation;

typedef enum fake_driver {
    DRIVER_ATOMIC,
    DRIVER_LEGACY,
    DRIVER_FAILS_ATOMIC_COMMITS,
    DRIVER_FAILS_ATOMIC_FLIPS,
    DRIVER_CANNOT_FLIP,
    DRIVER_FAILS_EVERYTHING,
    DRIVER_RENDER_ONLY
} fake_driver;

typedef enum fake_scaler { SCALER_NONE, SCALER_WORKS, SCALER_PASSES_TESTS_ONLY } fake_scaler;

typedef struct fake_connector {
    uint32_t type; /* 0: there is no such connector */
    drmModeConnection status;
    uint32_t possible_crtcs;
    drmModeModeInfo modes[FAKE_MODES];
    int mode_count;
} fake_connector;

typedef struct fake_buffer {
    struct fake_file *owner; /* NULL: a free slot */
    int memory;
    uint32_t width, height, pitch;
    uint32_t fourcc; /* once it is a framebuffer, whose id is the buffer's handle */
} fake_buffer;

typedef struct fake_blob {
    uint32_t size; /* 0: a free slot */
    union {
        drmModeModeInfo mode;
        struct drm_mode_rect clips[KIF_MAX_DAMAGE];
    };
} fake_blob;

typedef struct fake_state {
    uint64_t values[FAKE_OBJECTS][FAKE_PROPERTIES];
    drmModeModeInfo modes[FAKE_CRTCS];
} fake_state;

typedef struct fake_card {
    /* The script. */
    const char *name; /* the driver's */
    fake_driver driver;
    fake_scaler scaler;
    fake_connector connectors[FAKE_CONNECTORS];
    uint32_t formats[4], refused_format;
    uint32_t pitch_alignment, refused_width; /* of a mode that it lists */
    size_t memory_bytes;                     /* for all buffers together; 0 is no limit */
    bool has_vblank, takes_damage;
    bool is_forbidden, has_foreign_master;
    bool holds_events; /* until fake_deliver_event */
    int events_to_lose, flips_to_refuse, atomic_commits_to_fail;

    /* What has happened. */
    bool is_present;
    struct fake_file *master;
    fake_state state;
    fake_buffer buffers[FAKE_SLOTS];
    fake_blob blobs[FAKE_SLOTS];
    fake_blob damage; /* of the last atomic commit */
    uint16_t gamma[FAKE_GAMMA_SIZE];
    struct drm_event_vblank event;
    int opens, modesets, flips, atomic_commits, vblank_waits;
    int flips_on[FAKE_CRTCS];
    bool watches_for_tearing; /* the script's */
    uint64_t hashes[FAKE_CRTCS];
    int torn_frames; /* that were drawn on between their flip and the next */
} fake_card;

/* ---- The script ---- */

/* Starts afresh with no cards. */
void fake_reset(void);

/* Adds /dev/dri/cardN, with nothing attached, and tells of it in a uevent. */
fake_card *fake_add_card(int number);
void fake_remove_card(fake_card *card);

/* Attaches a monitor, whose one mode is preferred, and fast so that tests are. */
enum { FAKE_HZ = 500 };
fake_connector *fake_plug(fake_card *card, int index, uint32_t type, int width, int height);
drmModeModeInfo *fake_add_mode(fake_connector *connector, int width, int height, double hertz);

void fake_send_uevent(const char *subsystem);
void fake_deliver_event(fake_card *card);

/* It wakes the same timer as the end of a suspend does. */
void fake_set_wall_clock(void);

/* Makes a file that the display code sees under /sys, /proc or /dev. Returns its real path. */
const char *fake_write_file(const char *path, const char *text);

/* Hold it to touch a card while an engine's console thread runs. */
void fake_lock(void);
void fake_unlock(void);

typedef struct fake_machine {
    kif_session session; /* opens the fake cards */
    bool is_unprivileged, forbids_netlink, has_read_only_sysfs;
    bool is_linux_4_4;            /* only root changes master, and a taken one gives EINVAL */
    bool ignores_permits;         /* Rockchip's CONFIG_DRM_IGNORE_IOTCL_PERMIT */
    int calls_until_failure;      /* the system call that counts this down to 0 fails */
    int failure;                  /* with this errno */
    long guarded_backlight;       /* the level that a guardian would restore, or 0 */
    atomic_bool has_slow_drivers; /* probes stall, and only now do waits for errands time out */
    atomic_int stalled_probes;
    int master_calls;
    int closed_as_master; /* the guardian's copy would have kept these masters alive */
} fake_machine;

extern fake_machine machine;

/* ---- Looking ---- */

/* The framebuffer on the connector's monitor, or NULL if that is dark. */
const fake_buffer *fake_shown_buffer(const fake_card *card, int connector);

/* The raw pixel that the monitor shows at a place, after the plane's scaling. */
uint32_t fake_monitor_pixel(const fake_card *card, int connector, int x, int y);

/* Descriptors, and mappings of scan-out memory, in this process. */
int fake_count_descriptors(void);
int fake_count_mappings(void);

#endif

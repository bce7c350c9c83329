/* A channel while it is recorded: its settings, and the end of its buffer. The controller's. */
#ifndef ENGINE_RENDER_RECORD_CHANNEL_H
#define ENGINE_RENDER_RECORD_CHANNEL_H

#include <math.h>
#include <pthread.h>

#include "engine/base/defaults.h"
#include "engine/base/prefetch.h"
#include "engine/render/record/renderer.h"

/* Anything farther from the picture is taken for a mistake. It keeps every sum within an int. */
#define MAX_COORDINATE 5e8f

/* The 2D camera: a turn and a zoom, then a move. */
typedef struct flat_camera {
    float cosine, sine; /* both times the zoom */
    float zoom;
    sc_vec2 offset;
} flat_camera;

typedef struct channel_settings {
    uint32_t pass;
    image *target; /* or NULL */
    pixel_box whole;
    sc_rect picture;  /* for the interface: where the picture lies in it */
    sc_rect viewport; /* in whole pixels; it may reach past the picture */
    pixel_box clip;
    flat_camera camera;
    sc_blend blend;

    viewpoint eye;
    fog_ramp fog;
    sc_light light;
    bool has_light;
} channel_settings;

/* Putting back an earlier cursor takes back the orders since. */
typedef struct channel_cursor {
    char *next, *limit; /* in `block` */
    order_block *block;
    size_t room_beyond; /* what is left of channel_bytes after `limit` */
    segment *segment;
    int weight_left; /* in that segment */
    scene *scene;    /* NULL if the next 3D order starts one */
    const face_style *style;
} channel_cursor;

struct sc_channel {
    /* A thread that draws by mistake reads these three, and nothing else. */
    object_header header;
    _Atomic uintptr_t recorder; /* the thread that opened it, or 0 while it is closed */
    const sc_engine *_Atomic engine;

    renderer *render;
    const char *call; /* the public one that is under way, for complaints */
    channel_cursor cursor;
    order_block **buffer;
    channel_settings settings;
    int target_depth; /* above 1 if calls of sc_begin_target were wrongly nested */
    channel_settings outside_target;
};

extern const object_type channel_type;

/* pthread_self would cost every order a call. */
static inline uintptr_t this_thread(void) {
#if defined __x86_64__ && !defined __clang__ && __GNUC__ < 11
    return (uintptr_t)pthread_self();
#else
    return (uintptr_t)__builtin_thread_pointer();
#endif
}

/* Says so if the thread is the wrong one. */
__attribute__((cold)) void channel_refuse(const sc_channel *view, const char *call);

static inline bool channel_admits(const sc_channel *view, const char *call) {
    if (view && atomic_load_explicit(&view->recorder, memory_order_relaxed) == this_thread())
        return true;
    channel_refuse(view, call);
    return false;
}

/* To this thread, that is. */
#define channel_is_open(view) channel_admits(view, __func__)

/* Every public call that may complain starts with one of these, and its own name. */
static inline bool channel_begin(sc_channel *view, const char *call) {
    if (!channel_admits(view, call))
        return false;
    view->call = call;
    return true;
}

/* A 2D order ends the scene. */
static inline bool channel_begin_flat(sc_channel *view, const char *call) {
    if (!channel_begin(view, call))
        return false;
    view->cursor.scene = NULL;
    return true;
}

/* Logs "CALL: COMPLAINT", unless it has before. Both are constant strings. */
void render_complain(renderer *render, const char *call, const char *complaint);

/* Unless `is_valid`, which it returns, counts the order as invalid and complains. */
static inline bool channel_check(const sc_channel *view, bool is_valid, const char *complaint) {
    if (__builtin_expect(!is_valid, false)) {
        view->render->counts.orders_invalid++;
        render_complain(view->render, view->call, complaint);
    }
    return is_valid;
}

#define BAD_POSITION "a position or a size is NaN or huge, or the 2D camera makes it so"
#define NO_DESCRIPTION "the description is NULL"

/* Makes sure of a segment with `bytes` free after it, or counts a refusal. */
bool channel_make_room(sc_channel *view, size_t bytes);

/* Returns the order with its header filled in, or NULL if the buffer is full. */
static inline void *channel_append(sc_channel *view, order_kind kind, size_t bytes, int weight,
                                   pixel_box area, sc_blend blend) {
    channel_cursor *cursor = &view->cursor;
    bytes = (bytes + ORDER_ALIGNMENT - 1) / ORDER_ALIGNMENT * ORDER_ALIGNMENT;
    if ((cursor->weight_left <= 0 || bytes > (size_t)(cursor->limit - cursor->next)) &&
        !channel_make_room(view, bytes))
        return NULL;
    order *header = (order *)cursor->next;
    prefetch_to_write(header, PREFETCH_BYTES);
    cursor->next += bytes;
    cursor->weight_left -= weight;
    *header = (order){kind, blend, bytes, area};
    return header;
}

/* A call that makes many orders is refused as a whole, and counted once. */
typedef struct channel_mark {
    channel_cursor cursor;
    uint64_t refused;
} channel_mark;

channel_mark channel_begin_group(const sc_channel *view);
void channel_end_group(sc_channel *view, const channel_mark *mark);

static inline bool channel_group_is_refused(const sc_channel *view, const channel_mark *mark) {
    return view->render->counts.orders_refused != mark->refused;
}

/* ---- From the 2D world to pixels ---- */

static inline sc_vec2 channel_to_picture(const sc_channel *view, sc_vec2 point) {
    const flat_camera *camera = &view->settings.camera;
    return sc_v2(point.x * camera->cosine + point.y * camera->sine + camera->offset.x,
                 point.y * camera->cosine - point.x * camera->sine + camera->offset.y);
}

static inline bool channel_is_upright(const sc_channel *view) {
    return view->settings.camera.sine == 0 && view->settings.camera.cosine > 0;
}

/* False for NaN too. */
static inline bool channel_in_range(sc_vec2 point) {
    return fabsf(point.x) + fabsf(point.y) < MAX_COORDINATE;
}

/* The first pixel whose centre is not before `edge`, which is in range. */
static inline int channel_pixel_at(float edge) {
    int whole = (int)(edge - 0.5f);
    return whole + (edge - 0.5f > (float)whole);
}

/* The pixels inside the clip rectangle whose centres are between two corners. */
static inline pixel_box channel_pixels_between(const sc_channel *view, sc_vec2 low, sc_vec2 high) {
    return box_within(view->settings.clip, channel_pixel_at(low.x), channel_pixel_at(low.y),
                      channel_pixel_at(high.x), channel_pixel_at(high.y));
}

/* An unknown `blend` counts as the default, which is `fallback`. */
static inline sc_blend channel_blend_or(sc_blend blend, sc_blend fallback) {
    return blend >= SC_BLEND_OPAQUE && blend <= SC_BLEND_MULTIPLY ? blend : fallback;
}

/* Smooth edges cannot replace what is under them. */
static inline sc_blend channel_smooth_blend(const sc_channel *view) {
    return view->settings.blend == SC_BLEND_OPAQUE ? SC_BLEND_ALPHA : view->settings.blend;
}

#endif

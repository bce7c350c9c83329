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

/* The 2D camera, with the transform within it. */
typedef struct flat_camera {
    affine map;
    float zoom;        /* the most that it lengthens anything */
    bool keeps_shapes; /* it only turns, zooms and moves */
    bool has_transform;
} flat_camera;

typedef struct gradient_setting {
    paint_kind paint;       /* PAINT_COLOR if there is none */
    const color_ramp *ramp; /* NULL after a bad one */
    affine frame;           /* from (u, v) to the world */
} gradient_setting;

typedef struct channel_settings {
    uint32_t pass;
    image *target;    /* or NULL */
    sc_rect picture;  /* for the interface: where the picture lies in it */
    sc_rect viewport; /* in whole pixels; it may reach past the picture */
    pixel_box bounds; /* of what is drawn into, and of the shapes that clip */
    pixel_box clip;
    flat_camera camera;
    sc_blend blend;
    gradient_setting gradient;

    viewpoint eye;
    fog_ramp fog;
    sc_light light;
    bool has_light;
    const light_set *point_lights; /* or NULL */
    sphere shadowed;
    int shadow_size; /* 0 for no shadows */
} channel_settings;

/* What sc_pop or sc_end_target comes back to. */
typedef struct channel_level {
    channel_settings settings;
    int clip_count, push_count;
} channel_level;

/* Putting back an earlier cursor takes back the orders since. */
typedef struct channel_cursor {
    char *next, *limit; /* in `block` */
    order_block *block;
    size_t room_beyond; /* what is left of channel_bytes after `limit` */
    segment *segment;
    int weight_left; /* in that segment */
    scene *scene;    /* NULL if the next 3D order starts one */
    const face_style *style;
    /* Of that scene. */
    const light_set *given_lights, *seen_lights;
    shadow_map *shadow;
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
    channel_level outside_target;
    channel_level *pushed; /* NULL, or room for SC_MAX_PUSHES */
    int push_count, clip_count;
    const path_order *clips[SC_MAX_CLIPS];
    path_builder path;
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

/* Memory that lasts as the frame's orders do, and counts as they do; or NULL, after a refusal. */
void *channel_take_memory(sc_channel *view, size_t bytes);

channel_level channel_save(const sc_channel *view);
/* It ends the clips that were begun since. */
void channel_restore(sc_channel *view, const channel_level *level);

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
    return affine_point(&view->settings.camera.map, point);
}

sc_vec2 channel_to_world(const sc_channel *view, sc_vec2 pixel);

static inline bool channel_is_upright(const sc_channel *view) {
    const affine *map = &view->settings.camera.map;
    return map->x_axis.y == 0 && map->y_axis.x == 0 && map->x_axis.x > 0 && map->y_axis.y > 0;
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
    return blend >= SC_BLEND_OPAQUE && blend <= SC_BLEND_ERASE ? blend : fallback;
}

/* With an opaque colour, replacing and covering are the same. */
static inline sc_blend channel_smooth_blend(const sc_channel *view, sc_color color) {
    bool covers = view->settings.blend == SC_BLEND_OPAQUE && color >= ALPHA_BITS;
    return covers ? SC_BLEND_ALPHA : view->settings.blend;
}

static inline bool filter_is_bilinear(sc_filter filter) {
    return filter >= SC_FILTER_BILINEAR && filter <= SC_FILTER_TRILINEAR;
}

#endif

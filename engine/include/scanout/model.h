/* What is in a model, and how it moves. sc_load_model is in assets.h.
 *
 * A model is a tree of nodes, which carry its parts, cameras and lights, or are a skin's joints.
 * Node 0 is the model itself, and a parent has a lower number than its children. The model never
 * moves: each instance of it has a pose, which is small.
 *
 * glTF's models face +z, which is backwards here: give sc_quat_look the opposite of their way. */
#ifndef SCANOUT_MODEL_H
#define SCANOUT_MODEL_H

#include <scanout/assets.h>

/* ---- Poses ---- */

/* How one instance of a model stands. Where a call takes a model too, none means at rest. */
typedef struct sc_pose {
    uint32_t id;
} sc_pose;

/* It starts at rest, and is of no more use once the model is destroyed. */
SC_API sc_pose sc_create_pose(sc_engine *engine, const sc_model *model, sc_error *error);
SC_API void sc_destroy_pose(sc_engine *engine, sc_pose pose);

/* As sc_draw_model. The pose may change straight afterwards. `model` may be a copy with parts of
 * its own, so that an instance has other materials. */
SC_API void sc_draw_posed_model(sc_channel *view, const sc_model *model, sc_pose pose,
                                const sc_mat4 *transform);

/* As sc_read_mesh, but in the model's space: where the part is drawn in that pose. */
SC_API sc_mesh_data *sc_read_model_part(sc_engine *engine, const sc_model *model, sc_pose pose,
                                        int part, sc_error *error);

/* ---- Animations ---- */

typedef struct sc_animation {
    const char *name; /* never empty, and no other of the model's has it */
    float seconds;    /* its length */
    SC_RESERVED(5);
} sc_animation;

/* All zero unless `index` is below the model's `animation_count`. */
SC_API sc_animation sc_get_animation(const sc_engine *engine, const sc_model *model, int index);

typedef struct sc_playback {
    float fade;       /* seconds over which it takes over from what was playing */
    float speed;      /* default 1; below 0 it plays backwards, from its end */
    bool once;        /* hold its last moment, instead of looping */
    bool restart;     /* even if it is playing already */
    uint32_t literal; /* set by sc_default_playback */
    SC_RESERVED(4);
} sc_playback;

/* The defaults, after which a speed of 0 stands still. */
SC_API sc_playback sc_default_playback(void);

/* Starts an animation; a NULL name returns to rest, and `how` may be NULL. One that is playing only
 * takes the new `speed` and `once`, so a game may say in every tick what it wants. With no
 * `error`, a model logs only the first name that it lacks. */
SC_API bool sc_play_animation(sc_engine *engine, sc_pose pose, const char *name,
                              const sc_playback *how, sc_error *error);

/* Moves time on, and sets the whole pose from what is playing. */
SC_API void sc_advance_pose(sc_engine *engine, sc_pose pose, float seconds);

typedef struct sc_playing {
    const char *name; /* NULL at rest */
    float seconds;    /* from its start */
    bool has_ended;   /* it was played once, and that is over */
    SC_RESERVED(4);
} sc_playing;

/* What sc_play_animation started last. */
SC_API sc_playing sc_get_playing(const sc_engine *engine, sc_pose pose);

/* One moment of an animation. */
typedef struct sc_animation_layer {
    const char *name; /* NULL is the model at rest */
    float seconds;
    int branch;   /* only this node and those below it; default: all */
    bool once;    /* past its end it holds, instead of looping */
    bool overlay; /* leave alone what it does not animate, instead of taking that to rest */
    SC_RESERVED(5);
} sc_animation_layer;

/* Moves the pose towards the layer: not at all with a weight of 0, and all the way with 1. This and
 * the changes to nodes below last until sc_advance_pose, so make them after it, or without it. */
SC_API bool sc_blend_animation(sc_engine *engine, sc_pose pose, const sc_animation_layer *layer,
                               float weight, sc_error *error);

/* ---- Nodes ---- */

/* Scaled, then rotated, then moved. */
typedef struct sc_placement {
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 scale;
} sc_placement;

typedef struct sc_node {
    const char *name;               /* empty if it has none */
    const char *const *morph_names; /* of its mesh's morph targets; likewise */
    int morph_count;
    int parent;             /* -1 for node 0 */
    sc_placement placement; /* in its parent's space */
    sc_mat4 transform;      /* from its own space to the model's */
    int camera, light;      /* which of the model's it carries, or -1 */
    SC_RESERVED(8);
} sc_node;

/* The first node of that name, or -1. */
SC_API int sc_find_node(const sc_engine *engine, const sc_model *model, const char *name);

/* For a node that does not exist, the name is NULL and the transform does nothing. */
SC_API sc_node sc_get_node(const sc_engine *engine, const sc_model *model, sc_pose pose, int node);

/* Moves a node with all that is below it, as to turn a head or a wheel. */
SC_API void sc_place_node(sc_engine *engine, sc_pose pose, int node, sc_placement placement);

/* How much of one of a node's morph targets is added to its mesh: usually from 0 to 1. */
SC_API void sc_set_morph_weight(sc_engine *engine, sc_pose pose, int node, int target,
                                float weight);

/* ---- Cameras and lights, which drawing a model does not use ---- */

typedef struct sc_model_light {
    sc_point_light lamp;
    bool is_sun; /* then only its direction and colour count, and are for sc_set_light */
    SC_RESERVED(4);
} sc_model_light;

/* Each gives one, counted from 0, in the model's space. False past the last. */
SC_API bool sc_get_model_camera(const sc_engine *engine, const sc_model *model, sc_pose pose,
                                int index, sc_camera *camera);
SC_API bool sc_get_model_light(const sc_engine *engine, const sc_model *model, sc_pose pose,
                               int index, sc_model_light *light);

#endif

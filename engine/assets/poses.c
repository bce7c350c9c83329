/* Poses, and the animations that play in them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/assets/loaded_model.h"
#include "engine/base/defaults.h"

/* A fade that is interrupted goes on beneath the next, so that nothing jumps. */
enum { MAX_FADES = 8 };

typedef struct playhead {
    const model_animation *animation; /* NULL is the rest pose */
    float seconds, speed;
    float fade, faded; /* seconds in all, and so far */
    bool is_once;
} playhead;

typedef struct instance {
    uint32_t model_id;
    model_pose pose;
    playhead playing[MAX_FADES]; /* the oldest first, and never none */
    int playing_count;
} instance;

static void free_instance(void *object) {
    pose_free(&((instance *)object)->pose);
    free(object);
}

static const object_type instance_type = {.destroy = free_instance};

model_pose *poses_find(const object_table *objects, loaded_model *loaded, sc_pose handle) {
    if (!handle.id)
        return &loaded->skeleton.rest;
    instance *found = objects_get(objects, &instance_type, handle.id);
    return found && found->model_id == loaded->header.id ? &found->pose : NULL;
}

/* NULL if it or its model is destroyed. */
static instance *find_instance(const sc_engine *engine, sc_pose handle, loaded_model **loaded) {
    instance *found = objects_get(&engine->objects, &instance_type, handle.id);
    *loaded = found ? models_find_id(&engine->objects, found->model_id) : NULL;
    return *loaded ? found : NULL;
}

static instance *require_instance(sc_engine *engine, sc_pose handle, loaded_model **loaded,
                                  sc_error *error) {
    instance *found = find_instance(engine, handle, loaded);
    if (!found)
        fail_invalid(error, "the pose or its model is destroyed, or was never made");
    return found;
}

sc_pose sc_create_pose(sc_engine *engine, const sc_model *model, sc_error *error) {
    if (!require_controller(engine, error))
        return (sc_pose){0};
    const loaded_model *loaded = models_find(&engine->objects, model);
    if (!loaded) {
        fail_invalid(error, "sc_create_pose needs a model that is loaded, and not destroyed");
        return (sc_pose){0};
    }
    instance *made = malloc(sizeof *made);
    if (made) {
        *made = (instance){.model_id = loaded->header.id, .playing_count = 1};
        if (!pose_create(&loaded->skeleton, &made->pose)) {
            free(made);
            made = NULL;
        }
    }
    return (sc_pose){objects_add(&engine->objects, &instance_type, made, error)};
}

void sc_destroy_pose(sc_engine *engine, sc_pose pose) {
    instance *unwanted =
        may_call(engine) ? objects_remove(&engine->objects, &instance_type, pose.id) : NULL;
    if (unwanted)
        free_instance(unwanted);
}

/* ---- Animations ---- */

/* A game may ask in every tick, so the log has only the first name that is missing. */
static bool find_animation(loaded_model *loaded, const char *name, const model_animation **found,
                           sc_error *error) {
    const model_skeleton *skeleton = &loaded->skeleton;
    size_t index = name ? names_find(&skeleton->animation_names, name, false) : NO_ITEM;
    *found = index == NO_ITEM ? NULL : &skeleton->animations[index];
    if (index != NO_ITEM || !name)
        return true;
    if (!error && loaded->has_logged_missing)
        return false;
    loaded->has_logged_missing |= !error;
    char known[KIF_MESSAGE_BYTES] = "none";
    for (size_t i = 0, length = 0; i < (size_t)skeleton->animation_count && length < sizeof known;
         i++)
        length += snprintf(known + length, sizeof known - length, "%s\"%s\"", i ? ", " : "",
                           skeleton->animations[i].name);
    return fail_missing(error, "the model has no animation \"%.60s\"; it has %s", name, known);
}

static float length_of(const model_animation *animation) {
    return animation ? animation->seconds : 0;
}

static float time_within(const model_animation *animation, float seconds, bool is_once) {
    float length = length_of(animation);
    if (is_once || length == 0 || !isfinite(seconds))
        return clamp_float(seconds, 0, length);
    float rest = fmodf(seconds, length);
    return rest < 0 ? rest + length : rest;
}

static void forget_oldest(instance *self, int count) {
    self->playing_count -= count;
    memmove(self->playing, self->playing + count, self->playing_count * sizeof(playhead));
}

static void show_playing(loaded_model *loaded, instance *self) {
    int covering = self->playing_count - 1;
    while (covering > 0 && self->playing[covering].faded < self->playing[covering].fade)
        covering--;
    forget_oldest(self, covering);
    for (int i = 0; i < self->playing_count; i++) {
        const playhead *head = &self->playing[i];
        pose_blend(&loaded->skeleton, &self->pose,
                   (animation_moment){.animation = head->animation, .seconds = head->seconds},
                   i == 0 ? 1 : head->faded / head->fade, &loaded->scratch);
    }
}

sc_playback sc_default_playback(void) {
    return (sc_playback){.speed = 1, .literal = LITERAL_ZEROS};
}

bool sc_play_animation(sc_engine *engine, sc_pose pose, const char *name, const sc_playback *how,
                       sc_error *error) {
    loaded_model *loaded;
    instance *self =
        require_controller(engine, error) ? require_instance(engine, pose, &loaded, error) : NULL;
    const model_animation *animation;
    if (!self || !find_animation(loaded, name, &animation, error))
        return false;
    sc_playback asked = how ? *how : (sc_playback){0};
    if (!(asked.fade >= 0) || !isfinite(asked.fade + asked.speed))
        return fail_invalid(
            error, "an animation's fade and speed must be finite, and its fade not negative");

    playhead *head = &self->playing[self->playing_count - 1];
    if (head->animation != animation || asked.restart) {
        forget_oldest(self, self->playing_count == MAX_FADES);
        self->playing[self->playing_count++] =
            (playhead){.animation = animation,
                       .seconds = asked.speed < 0 ? length_of(animation) : 0,
                       .fade = asked.fade};
        show_playing(loaded, self);
        head = &self->playing[self->playing_count - 1];
    }
    head->speed = float_or_default(asked.literal, asked.speed, 1);
    head->is_once = asked.once;
    return true;
}

void sc_advance_pose(sc_engine *engine, sc_pose pose, float seconds) {
    loaded_model *loaded;
    instance *self = may_call(engine) ? find_instance(engine, pose, &loaded) : NULL;
    if (!self || !isfinite(seconds))
        return;
    for (playhead *head = self->playing; head < self->playing + self->playing_count; head++) {
        head->seconds =
            time_within(head->animation, head->seconds + seconds * head->speed, head->is_once);
        head->faded = min_float(head->faded + fabsf(seconds), head->fade);
    }
    show_playing(loaded, self);
}

sc_playing sc_get_playing(const sc_engine *engine, sc_pose pose) {
    loaded_model *loaded;
    const instance *self = may_call(engine) ? find_instance(engine, pose, &loaded) : NULL;
    const playhead *head = self ? &self->playing[self->playing_count - 1] : NULL;
    if (!head || !head->animation)
        return (sc_playing){0};
    float end = head->speed < 0 ? 0 : head->animation->seconds;
    return (sc_playing){.name = head->animation->name,
                        .seconds = head->seconds,
                        .has_ended = head->is_once && head->seconds == end};
}

bool sc_blend_animation(sc_engine *engine, sc_pose pose, const sc_animation_layer *layer,
                        float weight, sc_error *error) {
    if (!require_controller(engine, error) || !require_argument(layer, error))
        return false;
    loaded_model *loaded;
    instance *self = require_instance(engine, pose, &loaded, error);
    animation_moment moment = {.branch = layer->branch, .is_overlay = layer->overlay};
    if (!self || !find_animation(loaded, layer->name, &moment.animation, error))
        return false;
    if (layer->branch < 0 || layer->branch >= loaded->skeleton.node_count)
        return fail_invalid(error, "the layer's branch is %d, which is no node of the model",
                            layer->branch);
    if (!isfinite(layer->seconds + weight))
        return fail_invalid(error, "the layer's time or weight is NaN or infinite");
    moment.seconds = time_within(moment.animation, layer->seconds, layer->once);
    pose_blend(&loaded->skeleton, &self->pose, moment, weight, &loaded->scratch);
    return true;
}

/* ---- Nodes ---- */

void sc_place_node(sc_engine *engine, sc_pose pose, int node, sc_placement placement) {
    loaded_model *loaded;
    instance *self = may_call(engine) ? find_instance(engine, pose, &loaded) : NULL;
    if (self && node >= 0 && node < loaded->skeleton.node_count) {
        self->pose.placements[node] = placement;
        self->pose.has_matrices = false;
    }
}

void sc_set_morph_weight(sc_engine *engine, sc_pose pose, int node, int target, float weight) {
    loaded_model *loaded;
    instance *self = may_call(engine) ? find_instance(engine, pose, &loaded) : NULL;
    if (!self || node < 0 || node >= loaded->skeleton.node_count)
        return;
    const model_node *carrier = &loaded->skeleton.nodes[node];
    if (target >= 0 && target < carrier->weight_count)
        self->pose.weights[carrier->first_weight + target] = weight;
}

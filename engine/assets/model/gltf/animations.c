/* Animations: for each, a track of keys for every property that it moves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/assets/model/gltf/gltf.h"

static const char *const paths[] = {"translation", "rotation", "scale", "weights", NULL};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

static int find_word(const char *const *words, const char *word) {
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return ABSENT;
}

static bool read_keys(gltf *reader, const sc_data *sampler, animation_track *track) {
    int between = find_word(interpolations, sc_data_text(sampler, "interpolation", "LINEAR"));
    if (between == ABSENT)
        return gltf_fail(reader, sampler, "has an interpolation that glTF does not know");
    accessor times, values;
    int width = track->path == PATH_WEIGHTS ? 1 : track->width;
    if (!accessor_open(reader, gltf_require(reader, sampler, "input"), 1, 1, &times) ||
        !accessor_open(reader, gltf_require(reader, sampler, "output"), width, width, &values))
        return false;
    uint64_t needed =
        (uint64_t)times.dense.count * (track->width / width) * (between == KEYS_CUBIC ? 3 : 1);
    if (needed == 0 || values.dense.count < needed)
        return gltf_fail(reader, sampler, "has %zu values for its %zu times", values.dense.count,
                         times.dense.count);
    track->between = (interpolation)between;
    track->key_count = (int)times.dense.count;
    track->times = accessor_read(reader, &times, 0, times.dense.count);
    track->values = accessor_read(reader, &values, 0, (size_t)needed);
    for (int i = 1; reader->is_good && i < track->key_count; i++)
        if (track->times[i] < track->times[i - 1])
            return gltf_fail(reader, sampler, "has times that run backwards, at key %d", i);
    return reader->is_good;
}

static void read_channel(gltf *reader, const sc_data *channel, const sc_data *samplers,
                         model_animation *animation) {
    const sc_data *target = gltf_require(reader, channel, "target");
    int sampler = gltf_index(reader, gltf_require(reader, channel, "sampler"), samplers);
    int node = gltf_index(reader, sc_data_find(target, "node"), reader->lists[GLTF_NODES]);
    int path = find_word(paths, sc_data_text(target, "path", ""));
    if (!reader->is_good)
        return;
    if (node == ABSENT || path == ABSENT) {
        gltf_warn(reader, WARNING_CHANNEL, channel,
                  "moves no node or morph target; such channels are skipped");
        return;
    }
    node = reader->node_numbers[node];
    int width = path == PATH_WEIGHTS    ? reader->model->skeleton.nodes[node].weight_count
                : path == PATH_ROTATION ? 4
                                        : 3;
    if (width == 0)
        return;
    animation_track *track = &animation->tracks[animation->track_count++];
    *track = (animation_track){.node = node, .path = (track_path)path, .width = width};
    if (read_keys(reader, &samplers->children[sampler], track))
        animation->seconds = max_float(animation->seconds, track->times[track->key_count - 1]);
}

/* A name that is absent or taken gets the animation's number. */
static char *name_animation(gltf *reader, const char *given, int index) {
    enum { LONGEST_STEM = 200 };
    const name_index *taken = &reader->model->skeleton.animation_names;
    char numbered[LONGEST_STEM + sizeof " 2147483647"];
    const char *name = given;
    for (; !*name || names_find(taken, name, false) != NO_ITEM; name = numbered) {
        if (!gltf_spend(reader, NULL, LONGEST_STEM))
            return NULL;
        snprintf(numbered, sizeof numbered, "%.*s %d", LONGEST_STEM, *given ? given : "animation",
                 index++);
    }
    return gltf_copy_text(reader, name);
}

static void read_animation(gltf *reader, const sc_data *json) {
    model_skeleton *skeleton = &reader->model->skeleton;
    const sc_data *channels = gltf_array(reader, json, "channels");
    const sc_data *samplers = gltf_array(reader, json, "samplers");
    int index = skeleton->animation_count++;
    model_animation *animation = &skeleton->animations[index];
    animation->name = name_animation(reader, sc_data_text(json, "name", ""), index);
    animation->tracks = gltf_allocate(reader, channels->count, sizeof *animation->tracks);
    if (reader->is_good)
        gltf_check_memory(reader, names_set(&skeleton->animation_names, animation->name, index));
    for (int i = 0; reader->is_good && i < channels->count; i++)
        read_channel(reader, &channels->children[i], samplers, animation);
}

bool gltf_read_animations(gltf *reader) {
    const sc_data *list = reader->lists[GLTF_ANIMATIONS];
    reader->model->skeleton.animations =
        gltf_allocate(reader, list->count, sizeof(model_animation));
    for (int i = 0; reader->is_good && i < list->count; i++)
        read_animation(reader, &list->children[i]);
    return reader->is_good;
}

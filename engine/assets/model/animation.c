/* Sampling animations, and mixing them into poses. */
#include <math.h>
#include <string.h>

#include "engine/assets/model/skeleton.h"

static float dot_of(sc_quat a, sc_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* Most neighbouring keys are so close that a straight line is within 0.0001 radians of the arc. */
static sc_quat mix_rotations(sc_quat from, sc_quat to, float amount) {
    float dot = dot_of(from, to), squares = dot_of(from, from) + dot_of(to, to);
    if (fabsf(dot) < 0.995f || squares > 2.01f)
        return sc_quat_slerp(from, to, amount);
    float keep = 1 - amount, take = dot < 0 ? -amount : amount;
    sc_quat sum = {from.x * keep + to.x * take, from.y * keep + to.y * take,
                   from.z * keep + to.z * take, from.w * keep + to.w * take};
    float scale = 1 / sqrtf(dot_of(sum, sum));
    return (sc_quat){sum.x * scale, sum.y * scale, sum.z * scale, sum.w * scale};
}

static sc_quat quat_at(const float *numbers) {
    return (sc_quat){numbers[0], numbers[1], numbers[2], numbers[3]};
}

/* The last key that is not after the time, or else the first. */
static int key_before(const animation_track *track, float seconds) {
    int low = 0, high = track->key_count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (track->times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Hermite's curve. A value's outgoing tangent follows it, and its incoming one comes before. */
static void follow_spline(float *result, const float *from, const float *to, int width, float t,
                          float span) {
    float rise = t * t * (3 - 2 * t);
    float leaving = span * t * (1 - t) * (1 - t), arriving = span * t * t * (t - 1);
    for (int i = 0; i < width; i++)
        result[i] =
            sc_lerp(from[i], to[i], rise) + leaving * from[width + i] + arriving * to[i - width];
}

static void sample(const animation_track *track, float seconds, float *result) {
    bool is_cubic = track->between == KEYS_CUBIC;
    int key = key_before(track, seconds), width = track->width, step = is_cubic ? 3 * width : width;
    const float *from = track->values + (size_t)key * step + (is_cubic ? width : 0);
    if (track->between == KEYS_STEP || key == track->key_count - 1 ||
        seconds <= track->times[key]) {
        memcpy(result, from, width * sizeof *result);
        return;
    }
    const float *to = from + step;
    float span = track->times[key + 1] - track->times[key];
    float amount = (seconds - track->times[key]) / span;
    if (is_cubic) {
        follow_spline(result, from, to, width, amount, span);
    } else if (track->path == PATH_ROTATION) {
        sc_quat mixed = mix_rotations(quat_at(from), quat_at(to), amount);
        memcpy(result, &mixed, sizeof mixed);
    } else {
        for (int i = 0; i < width; i++)
            result[i] = sc_lerp(from[i], to[i], amount);
    }
}

static void apply(const model_skeleton *skeleton, const animation_track *track, float seconds,
                  model_pose *pose) {
    if (track->path == PATH_WEIGHTS) {
        sample(track, seconds, pose->weights + skeleton->nodes[track->node].first_weight);
        return;
    }
    float numbers[4] = {0};
    sample(track, seconds, numbers);
    sc_placement *place = &pose->placements[track->node];
    if (track->path != PATH_ROTATION)
        *(track->path == PATH_SCALE ? &place->scale : &place->position) =
            sc_v3(numbers[0], numbers[1], numbers[2]);
    else if (track->between == KEYS_CUBIC) /* the curve leaves the sphere, and this returns to it */
        place->rotation = sc_quat_multiply(quat_at(numbers), (sc_quat){0});
    else
        place->rotation = quat_at(numbers);
}

static void mix_placements(sc_placement *place, const sc_placement *towards, float weight) {
    place->position = sc_vec3_lerp(place->position, towards->position, weight);
    place->rotation = mix_rotations(place->rotation, towards->rotation, weight);
    place->scale = sc_vec3_lerp(place->scale, towards->scale, weight);
}

void pose_blend(const model_skeleton *skeleton, model_pose *pose, animation_moment towards,
                float weight, model_pose *scratch) {
    if (weight <= 0)
        return;
    int first = towards.branch, end = skeleton->nodes[first].branch_end;
    const model_node *last = &skeleton->nodes[end - 1];
    int first_weight = skeleton->nodes[first].first_weight;
    int weights_end = last->first_weight + last->weight_count;

    const model_pose *base = towards.is_overlay ? pose : &skeleton->rest;
    model_pose *goal = weight < 1 ? scratch : pose;
    memmove(goal->placements + first, base->placements + first,
            (end - first) * sizeof(sc_placement));
    memmove(goal->weights + first_weight, base->weights + first_weight,
            (weights_end - first_weight) * sizeof(float));
    for (int i = 0; towards.animation && i < towards.animation->track_count; i++) {
        const animation_track *track = &towards.animation->tracks[i];
        if (track->node >= first && track->node < end)
            apply(skeleton, track, towards.seconds, goal);
    }

    for (int i = first; goal != pose && i < end; i++)
        mix_placements(&pose->placements[i], &goal->placements[i], weight);
    for (int i = first_weight; goal != pose && i < weights_end; i++)
        pose->weights[i] = sc_lerp(pose->weights[i], goal->weights[i], weight);
    pose->has_matrices = false;
}

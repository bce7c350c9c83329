/* From the rules' integers to the metres and radians that drawing and sound use. */
#ifndef RIFTWING_SPACE_H
#define RIFTWING_SPACE_H

#include "../rules/world.h"

#include <scanout/scanout.h>

#define UP sc_v3(0, 1, 0)
#define VIEW_DISTANCE 1000.0f

static inline float to_metres(int32_t length) {
    return (float)length / METRE;
}

static inline float to_radians(int32_t angle) {
    return (float)angle * (2 * SC_PI / FULL_TURN);
}

static inline sc_vec3 to_space(ivec3 v) {
    return sc_v3(to_metres(v.x), to_metres(v.y), to_metres(v.z));
}

/* `from`, moved by `amount` times `direction`. */
static inline sc_vec3 moved(sc_vec3 from, sc_vec3 direction, float amount) {
    return sc_vec3_add(from, sc_vec3_scale(direction, amount));
}

static inline float distance_between(sc_vec3 a, sc_vec3 b) {
    return sc_vec3_length(sc_vec3_sub(a, b));
}

/* The world as a frame shows it: between the last tick but one and the last. Since everything
 * knows its velocity, no earlier state has to be kept. */
typedef struct moment {
    const world *state;
    float lag; /* in ticks, from 0 to 1 */
} moment;

static inline float moment_seconds(moment now) {
    return ((float)now.state->tick - now.lag) / TICK_RATE;
}

static inline sc_vec3 position_at(moment now, ivec3 position, ivec3 velocity) {
    return moved(to_space(position), to_space(velocity), -now.lag);
}

typedef struct pose {
    sc_vec3 position;
    float heading, pitch, bank;
    sc_quat rotation; /* with the barrel roll, which `bank` leaves out */
} pose;

pose ship_pose(moment now, int index);

/* A point of the ship's model, in the world. */
static inline sc_vec3 pose_point(const pose *placed, sc_vec3 local) {
    return sc_vec3_add(placed->position, sc_quat_rotate(placed->rotation, local));
}

/* The height of the ground or the water under a point. */
float surface_under(moment now, sc_vec3 point);

#endif

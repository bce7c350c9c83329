/* Where ships are between ticks. */
#include "space.h"

#include "../art/palette.h"
#include "../rules/landscape.h"

pose ship_pose(moment now, int index) {
    const ship *craft = &now.state->ships[index];
    if (!is_flying(craft))
        now.lag = 0;
    pose placed = {.position = position_at(now, craft->position, craft->velocity),
                   .heading = to_radians(craft->heading) - to_radians(craft->turn_rate) * now.lag,
                   .pitch = to_radians(craft->pitch) - to_radians(craft->pitch_rate) * now.lag,
                   .bank = to_radians(craft->bank)};
    float spin = 0, yaw = -placed.heading;
    if (index < MAX_PILOTS && now.state->pilots[index].roll_time > 0) {
        const pilot *flyer = &now.state->pilots[index];
        spin = 2 * SC_PI * (float)flyer->roll_direction *
               smooth_step(ROLL_TICKS, 0, (float)flyer->roll_time + now.lag);
    }
    if (craft->kind == SHIP_HIVE)
        yaw = moment_seconds(now) * 0.4f;
    placed.rotation = sc_quat_euler(yaw, placed.pitch, -placed.bank - spin);
    return placed;
}

float surface_under(moment now, sc_vec3 point) {
    return to_metres(landscape_surface(now.state->setup.landscape, (int32_t)(point.x * METRE),
                                       (int32_t)(point.z * METRE)));
}

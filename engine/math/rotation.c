/* Quaternions. */
#include <math.h>

#include "engine/math/axes.h"

static const sc_quat no_rotation = {0, 0, 0, 1};

static float dot(sc_quat a, sc_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static sc_quat scaled(sc_quat rotation, float factor) {
    return (sc_quat){rotation.x * factor, rotation.y * factor, rotation.z * factor,
                     rotation.w * factor};
}

/* Every call starts here, so rounding cannot pile up over many multiplications. */
static sc_quat normalized(sc_quat rotation) {
    float square = dot(rotation, rotation);
    return square == 0 ? no_rotation : scaled(rotation, 1 / sqrtf(square));
}

sc_quat sc_quat_axis_angle(sc_vec3 axis, float angle) {
    sc_vec3 part = sc_vec3_scale(sc_vec3_normalize(axis), sc_sin(angle / 2));
    return normalized((sc_quat){part.x, part.y, part.z, sc_cos(angle / 2)});
}

sc_quat sc_quat_euler(float yaw, float pitch, float roll) {
    sc_quat tilt = sc_quat_multiply(sc_quat_axis_angle(sc_v3(1, 0, 0), pitch),
                                    sc_quat_axis_angle(sc_v3(0, 0, 1), roll));
    return sc_quat_multiply(sc_quat_axis_angle(sc_v3(0, 1, 0), yaw), tilt);
}

static bool is_tiny(sc_vec3 vector) {
    return sc_vec3_dot(vector, vector) < 1e-10f;
}

axes axes_looking(sc_vec3 forward, sc_vec3 up) {
    forward = sc_vec3_normalize(forward);
    if (is_tiny(forward))
        forward = sc_v3(0, 0, -1);
    sc_vec3 right = sc_vec3_cross(forward, sc_vec3_normalize(up));
    if (is_tiny(right))
        right = sc_vec3_cross(forward, sc_v3(0, 1, 0));
    if (is_tiny(right))
        right = sc_v3(1, 0, 0);
    right = sc_vec3_normalize(right);
    return (axes){right, sc_vec3_cross(right, forward), forward};
}

/* Of the four ways to read a quaternion off its axes, take the one with the largest divisor. */
sc_quat sc_quat_look(sc_vec3 forward, sc_vec3 up) {
    axes turned = axes_looking(forward, up);
    sc_vec3 x = turned.right, y = turned.up, z = sc_vec3_scale(turned.forward, -1);
    if (x.x + y.y + z.z > 0)
        return normalized((sc_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return normalized((sc_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y > z.z)
        return normalized((sc_quat){x.y + y.x, 1 + y.y - x.x - z.z, y.z + z.y, z.x - x.z});
    return normalized((sc_quat){z.x + x.z, y.z + z.y, 1 + z.z - x.x - y.y, x.y - y.x});
}

sc_quat sc_quat_multiply(sc_quat second, sc_quat first) {
    sc_quat a = normalized(second), b = normalized(first);
    return (sc_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

sc_quat sc_quat_inverse(sc_quat rotation) {
    sc_quat unit = normalized(rotation);
    return (sc_quat){-unit.x, -unit.y, -unit.z, unit.w};
}

sc_quat sc_quat_slerp(sc_quat from, sc_quat to, float amount) {
    sc_quat turn = sc_quat_multiply(to, sc_quat_inverse(from));
    if (turn.w < 0)
        turn = scaled(turn, -1);
    sc_vec3 axis = {turn.x, turn.y, turn.z};
    float angle = 2 * sc_atan2(sc_vec3_length(axis), turn.w);
    return sc_quat_multiply(sc_quat_axis_angle(axis, angle * amount), from);
}

sc_vec3 sc_quat_rotate(sc_quat rotation, sc_vec3 vector) {
    sc_mat4 matrix = sc_mat4_rotation(rotation);
    return sc_mat4_direction(&matrix, vector);
}

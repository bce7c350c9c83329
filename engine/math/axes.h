/* The axes of something that looks in a direction. */
#ifndef ENGINE_MATH_AXES_H
#define ENGINE_MATH_AXES_H

#include <scanout/math.h>

typedef struct axes {
    sc_vec3 right, up, forward;
} axes;

/* Always of unit length and at right angles: a zero `forward` means -z, a zero `up` means y, and
 * an `up` along `forward` is replaced. */
axes axes_looking(sc_vec3 forward, sc_vec3 up);

#endif

/* Fixed-point maths, for rules that must give the same state whatever the compiler and its options.
 * The results are the same in every release. Any thread may call these.
 *
 * Lengths are whole numbers of any small unit that you choose. Fractions count in SC_FIXED_ONE,
 * and angles in SC_FIXED_TURN:
 *
 *     ship->x += sc_fixed_multiply(ship->speed, sc_fixed_cos(ship->heading));
 */
#ifndef SCANOUT_FIXED_H
#define SCANOUT_FIXED_H

#include <scanout/base.h>

enum {
    SC_FIXED_ONE = 1 << 14, /* 1.0 */
    SC_FIXED_TURN = 1 << 16 /* 360 degrees */
};

/* `value` times a fraction, rounded towards zero. */
SC_INLINE int32_t sc_fixed_multiply(int32_t value, int32_t fraction) {
    return (int32_t)((int64_t)value * fraction / SC_FIXED_ONE);
}

/* Of any angle. Exact at the quarter turns, and within 4 in SC_FIXED_ONE between them. */
SC_API int32_t sc_fixed_sin(int32_t angle);
SC_API int32_t sc_fixed_cos(int32_t angle);

/* The angle of (x, y), from minus to plus half a turn, within a tenth of a degree. */
SC_API int32_t sc_fixed_atan2(int32_t y, int32_t x);

/* The square root, rounded down: that of x * x + y * y is a length. */
SC_API uint32_t sc_fixed_sqrt(uint64_t square);

#endif

/* Questions about a model's triangles: rays, sweeps, and a character that walks on them. For many
 * moving bodies, see collision.h. Both sides of a triangle are solid. */
#ifndef SCANOUT_LEVEL_H
#define SCANOUT_LEVEL_H

#include <scanout/model.h>

#define SC_MAX_LEVEL_TRIANGLES 16777216

/* Triangles in a tree of boxes. It never changes, so any thread may ask about it. To ask about
 * something that moves, take the question into its space with sc_mat4_inverse. */
typedef struct sc_level sc_level;

/* One use of a model. Its parts that are hidden are left out. */
typedef struct sc_level_piece {
    const sc_model *model;
    sc_mat4 transform; /* as it is drawn with; default: none */
    sc_pose pose;      /* default: at rest */
    SC_RESERVED(5);
} sc_level_piece;

/* Give one of these three, or more. */
typedef struct sc_level_desc {
    const sc_model *model;  /* as a piece with the defaults */
    const sc_vec3 *corners; /* three for each triangle */
    int triangle_count;
    const sc_level_piece *pieces;
    int piece_count;
    SC_RESERVED(8);
} sc_level_desc;

/* Copies the triangles. */
SC_API sc_level *sc_create_level(sc_engine *engine, const sc_level_desc *desc, sc_error *error);

/* sc_close does this too. */
SC_API void sc_destroy_level(sc_level *level);

typedef struct sc_level_hit {
    float distance; /* that the ray or the shape went */
    sc_vec3 point;  /* on the triangle */
    sc_vec3 normal; /* of length 1, from that point towards what hit it */
    int part;       /* of the model, or -1 for the `corners` */
    int triangle;   /* in that part, as sc_read_model_part counts them */
    int piece;      /* among the `pieces`, or -1 */
    SC_RESERVED(6);
} sc_level_hit;

/* The first triangle on the ray within `reach`, which may be SC_AUTO. False if there is none, or if
 * a number is NaN. `hit` may be NULL, to test a line of sight. */
SC_API bool sc_cast_level_ray(const sc_level *level, sc_ray3 ray, float reach, sc_level_hit *hit);

/* The first triangle that the shape touches as it moves by `motion`. One that it overlaps at the
 * start is hit at once, unless it moves away from it or along it. A capsule is all that lies
 * within `radius` of the line between its two ends. */
SC_API bool sc_sweep_sphere(const sc_level *level, sc_vec3 center, float radius, sc_vec3 motion,
                            sc_level_hit *hit);
SC_API bool sc_sweep_capsule(const sc_level *level, sc_vec3 one_end, sc_vec3 other_end,
                             float radius, sc_vec3 motion, sc_level_hit *hit);

/* ---- Walking ---- */

/* An upright capsule, with y up. Start from sc_default_walker: every zero here is literal. */
typedef struct sc_walker {
    sc_vec3 position; /* of its feet */
    sc_vec3 velocity; /* set x and z in each tick, and y to jump */
    float radius, height;
    float step_height; /* the most that it climbs, or follows the ground down, without a jump */
    float steepest;    /* the angle of the steepest slope that it can stand on */
    float gravity;
    bool is_on_ground;
    SC_RESERVED(8);
} sc_walker;

/* A person, in metres: 1.8 high and 0.3 in radius, with steps of 0.35, slopes of 0.85 (49 degrees)
 * and a gravity of 20. */
SC_API sc_walker sc_default_walker(void);

/* Moves it on by up to a second: along walls, up steps and slopes, and down by gravity. It changes
 * `position`, `velocity.y` and `is_on_ground`. */
SC_API void sc_walk(const sc_level *level, sc_walker *walker, float seconds);

#endif

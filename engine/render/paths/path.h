/* A path of lines and cubic curves, and how one is built. */
#ifndef ENGINE_RENDER_PATHS_PATH_H
#define ENGINE_RENDER_PATHS_PATH_H

#include <scanout/shapes.h>

#include "engine/render/paths/affine.h"

/* A cubic has three points, a close none, and the others one. Each subpath starts with a move. */
typedef enum path_verb { PATH_MOVE, PATH_LINE, PATH_CUBIC, PATH_CLOSE } path_verb;

typedef struct path_data {
    sc_vec2 *points;
    uint8_t *verbs;
    int point_count, verb_count;
} path_data;

/* After the first, a builder takes nothing more. */
typedef enum path_fault { PATH_SOUND, PATH_WILD, PATH_TOO_LONG, PATH_NO_MEMORY } path_fault;

/* Zeroed, it is empty. */
typedef struct path_builder {
    path_data data;
    size_t point_capacity, verb_capacity;
    extent bounds; /* of the control points too */
    sc_vec2 start; /* of the last subpath */
    path_fault fault;
} path_builder;

void path_clear(path_builder *path);
void path_free(path_builder *path);

/* What is wrong, as a constant string; or NULL. */
const char *path_complaint(const path_builder *path);

/* Where the next segment starts. */
sc_vec2 path_position(const path_builder *path);

void path_move(path_builder *path, sc_vec2 point);
void path_line(path_builder *path, sc_vec2 point);
void path_quadratic(path_builder *path, sc_vec2 control, sc_vec2 point);
void path_cubic(path_builder *path, sc_vec2 first, sc_vec2 second, sc_vec2 point);
void path_close(path_builder *path);

/* A part of the ellipse that `frame` makes of the unit circle. The first goes on from the path's
 * position, which is taken for its start, and ends exactly at `end`. */
void path_continue_arc(path_builder *path, const affine *frame, float start, float sweep,
                       sc_vec2 end);
void path_arc(path_builder *path, sc_vec2 center, sc_vec2 radii, float start, float sweep);

void path_rectangle(path_builder *path, sc_rect area, float radius);
void path_polyline(path_builder *path, const sc_vec2 *points, int count);
void path_append(path_builder *path, const path_builder *more);

/* Adds SVG path data to an empty path. */
bool path_read_svg(path_builder *path, const char *text, sc_error *error);

#endif

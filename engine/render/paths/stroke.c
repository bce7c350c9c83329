/* A stroke's outline: along one side of the path, round its end, and back along the other. Its
 * winding number is the number of pieces and joins over a point, so it is never negative. */
#include "engine/render/paths/outline.h"

enum { SIDE_POINTS = 256, LEFT = -1, RIGHT = 1, DASHED_SPLITS = 4 };

/* A round join gets at most 512 chords for a whole turn. */
#define SMALLEST_STEP_COSINE 0.99992f

/* A line or a chord. The headings have length 1; a chord's are those of its curve. */
typedef struct piece {
    sc_vec2 from, to, first_heading, last_heading;
    float length;
} piece;

typedef struct stroker {
    const sc_pen *pen;
    outline_sink *sink;
    float radius;
    sc_vec2 step;       /* the cosine and sine of the angle that a round join's chord spans */
    float miter_cosine; /* a join that turns less than this is mitred */

    /* The left side grows upwards from the middle, and the right one downwards: one polygon. */
    sc_vec2 points[2 * SIDE_POINTS];
    int low, high;

    /* The part of the stroke that is under way. */
    bool is_drawing;
    piece last;

    /* The subpath. A closed one starts and ends half way along its first piece, with no caps. */
    sc_vec2 position;
    bool is_closed, has_length;
    piece first;
    int dash;
    double dash_left;
    bool starts_in_dash;
} stroker;

float pen_reach(const sc_pen *pen) {
    float corner = pen->cap == SC_CAP_SQUARE ? 1.415f : 1.05f;
    return pen->width / 2 * max_float(corner, pen->join == SC_JOIN_MITER ? pen->miter_limit : 1);
}

/* An odd number of lengths is gone through twice, so that each is a dash once and a gap once. */
double pen_period(const sc_pen *pen) {
    double sum = 0;
    for (int i = 0; i < pen->dash_count; i++)
        sum += pen->dashes[i];
    return pen->dash_count % 2 ? 2 * sum : sum;
}

/* ---- The two sides ---- */

static void send_polygon(stroker *stroke) {
    stroke->sink->add(stroke->sink, stroke->points + stroke->low, stroke->high - stroke->low, true);
    stroke->low = stroke->high = SIDE_POINTS;
}

/* A long stroke is cut across. The two polygons' edges along the cut cancel. */
static void cut_across(stroker *stroke) {
    sc_vec2 left = stroke->points[stroke->high - 1], right = stroke->points[stroke->low];
    send_polygon(stroke);
    stroke->points[stroke->high++] = left;
    stroke->points[--stroke->low] = right;
}

static inline void put(stroker *stroke, int side, sc_vec2 center, sc_vec2 offset) {
    if (stroke->low == 0 || stroke->high == 2 * SIDE_POINTS)
        cut_across(stroke);
    stroke->points[side == LEFT ? stroke->high++ : --stroke->low] = sc_vec2_add(center, offset);
}

static inline sc_vec2 beside(const stroker *stroke, int side, sc_vec2 heading) {
    return sc_vec2_scale(sc_v2(-heading.y, heading.x), stroke->radius * (float)side);
}

static void put_both(stroker *stroke, sc_vec2 center, sc_vec2 heading) {
    put(stroke, LEFT, center, beside(stroke, LEFT, heading));
    put(stroke, RIGHT, center, beside(stroke, RIGHT, heading));
}

/* The points between two headings at most half a turn apart, on the outside of the turn. */
static void put_round(stroker *stroke, int side, sc_vec2 center, sc_vec2 from, sc_vec2 to) {
    float cosine = stroke->step.x, sine = -stroke->step.y * (float)side;
    while (sc_vec2_dot(from, to) < cosine) {
        from = sc_v2(from.x * cosine - from.y * sine, from.y * cosine + from.x * sine);
        put(stroke, side, center, beside(stroke, side, from));
    }
}

/* ---- Joins and caps ---- */

static void join(stroker *stroke, const piece *next, bool is_corner) {
    sc_vec2 center = next->from, in = stroke->last.last_heading, out = next->first_heading;
    if (in.x == out.x && in.y == out.y) {
        put_both(stroke, center, out);
        return;
    }
    float cosine = sc_vec2_dot(in, out), sine = cross_2d(in, out);
    int outer = sine > 0 ? LEFT : RIGHT, inner = -outer;
    sc_join kind = is_corner ? stroke->pen->join : SC_JOIN_ROUND;
    sc_vec2 miter = beside(stroke, outer,
                           sc_vec2_scale(sc_vec2_add(in, out), 1 / max_float(1 + cosine, 1e-9f)));

    /* The inner sides may stop where they cross, if both pieces reach past what that cuts off. */
    float room = min_float(stroke->last.length, next->length) * min_float(1 + cosine, 1);
    if (stroke->radius * fabsf(sine) <= room && cosine > -0.999f) {
        put(stroke, inner, center, sc_vec2_scale(miter, -1));
    } else {
        put(stroke, inner, center, beside(stroke, inner, in));
        put(stroke, inner, center, sc_v2(0, 0));
        put(stroke, inner, center, beside(stroke, inner, out));
    }

    if ((kind == SC_JOIN_MITER && cosine > stroke->miter_cosine) ||
        (kind == SC_JOIN_ROUND && cosine > max_float(stroke->step.x, 0.85f))) {
        put(stroke, outer, center, miter);
        return;
    }
    put(stroke, outer, center, beside(stroke, outer, in));
    if (kind == SC_JOIN_ROUND)
        put_round(stroke, outer, center, in, out);
    put(stroke, outer, center, beside(stroke, outer, out));
}

/* From the left of one who goes out of the stroke, round to their right. */
static void put_cap(stroker *stroke, sc_vec2 center, sc_vec2 outwards) {
    sc_vec2 back = sc_vec2_scale(outwards, -1);
    if (stroke->pen->cap == SC_CAP_ROUND) {
        sc_vec2 across = {-outwards.y, outwards.x};
        put_round(stroke, LEFT, center, outwards, across);
        put(stroke, LEFT, center, beside(stroke, LEFT, across));
        put_round(stroke, LEFT, center, across, back);
    } else if (stroke->pen->cap == SC_CAP_SQUARE) {
        sc_vec2 tip = sc_vec2_add(center, sc_vec2_scale(outwards, stroke->radius));
        put(stroke, LEFT, tip, beside(stroke, LEFT, outwards));
        put(stroke, LEFT, tip, beside(stroke, LEFT, back));
    }
}

static void draw_piece(stroker *stroke, const piece *next, bool is_corner, bool has_cap) {
    if (stroke->is_drawing) {
        join(stroke, next, is_corner);
    } else {
        put(stroke, RIGHT, next->from, beside(stroke, RIGHT, next->first_heading));
        if (has_cap)
            put_cap(stroke, next->from, sc_vec2_scale(next->first_heading, -1));
        put(stroke, LEFT, next->from, beside(stroke, LEFT, next->first_heading));
    }
    stroke->is_drawing = true;
    stroke->last = *next;
}

static void lift_pen(stroker *stroke, bool has_cap) {
    if (!stroke->is_drawing)
        return;
    put_both(stroke, stroke->last.to, stroke->last.last_heading);
    if (has_cap)
        put_cap(stroke, stroke->last.to, stroke->last.last_heading);
    send_polygon(stroke);
    stroke->is_drawing = false;
}

/* ---- Dashes ---- */

static sc_vec2 mix(sc_vec2 from, sc_vec2 to, double share) {
    return sc_v2((float)(from.x + ((double)to.x - from.x) * share),
                 (float)(from.y + ((double)to.y - from.y) * share));
}

static sc_vec2 heading_at(const piece *whole, double distance) {
    if (distance <= 0 || distance >= whole->length)
        return distance <= 0 ? whole->first_heading : whole->last_heading;
    return sc_vec2_normalize(
        mix(whole->first_heading, whole->last_heading, distance / whole->length));
}

static piece part_of(const piece *whole, double from, double to) {
    return (piece){mix(whole->from, whole->to, from / whole->length),
                   mix(whole->from, whole->to, to / whole->length), heading_at(whole, from),
                   heading_at(whole, to), (float)(to - from)};
}

static void next_dash(stroker *stroke) {
    stroke->dash = (stroke->dash + 1) % (2 * stroke->pen->dash_count);
    stroke->dash_left = stroke->pen->dashes[stroke->dash % stroke->pen->dash_count];
}

static void start_dashes(stroker *stroke) {
    double period = pen_period(stroke->pen), offset = fmod(stroke->pen->dash_offset, period);
    offset += offset < 0 ? period : 0;
    stroke->dash = -1;
    for (next_dash(stroke); offset > 0 && offset >= stroke->dash_left; next_dash(stroke))
        offset -= stroke->dash_left;
    stroke->dash_left -= offset;
    stroke->starts_in_dash = stroke->dash % 2 == 0;
}

static void dash_piece(stroker *stroke, const piece *whole, bool is_corner) {
    for (double at = 0; at < whole->length && !stroke->sink->has_failed;) {
        double end = fmin(at + stroke->dash_left, whole->length);
        if (stroke->dash % 2 == 0) {
            piece part = part_of(whole, at, end);
            draw_piece(stroke, &part, is_corner, true);
        }
        if (at + stroke->dash_left > whole->length) {
            stroke->dash_left -= end - at;
            return;
        }
        at = end;
        lift_pen(stroke, true);
        next_dash(stroke);
    }
}

/* ---- Subpaths ---- */

static void add_piece(stroker *stroke, const piece *next, bool is_corner) {
    bool is_first = !stroke->has_length;
    if (is_first)
        stroke->first = *next;
    stroke->has_length = true;
    stroke->position = next->to;
    if (stroke->pen->dash_count > 0) {
        dash_piece(stroke, next, is_corner);
    } else if (is_first && stroke->is_closed) {
        piece half = part_of(next, next->length / 2, next->length);
        draw_piece(stroke, &half, false, false);
    } else {
        draw_piece(stroke, next, is_corner, true);
    }
}

/* False if it is too short to have a direction. It then becomes part of the next. */
static bool make_piece(const stroker *stroke, sc_vec2 to, piece *made) {
    sc_vec2 way = sc_vec2_sub(to, stroke->position);
    float length = sqrtf(sc_vec2_dot(way, way));
    if (!(length > max_float(stroke->sink->tolerance / 64, 1e-18f)))
        return false;
    sc_vec2 heading = {way.x / length, way.y / length};
    *made = (piece){stroke->position, to, heading, heading, length};
    return true;
}

static void add_line(stroker *stroke, sc_vec2 to) {
    piece line;
    if (make_piece(stroke, to, &line))
        add_piece(stroke, &line, true);
}

/* The curve's own headings give true ends and smooth sides, unless it bends so tightly that the
 * inner side would run backwards. */
static void follow_curve(const stroker *stroke, piece *chord, sc_vec2 first, sc_vec2 last) {
    sc_vec2 along = chord->first_heading;
    float turn = fabsf(cross_2d(first, along)) + fabsf(cross_2d(along, last));
    if (sc_vec2_dot(first, along) > 0.9f && sc_vec2_dot(last, along) > 0.9f &&
        stroke->radius * turn <= chord->length) {
        chord->first_heading = first;
        chord->last_heading = last;
    }
}

/* Dashes need the length of what is hidden, too. */
static void add_curve(stroker *stroke, const sc_vec2 *points) {
    bool is_dashed = stroke->pen->dash_count > 0, is_corner = true;
    curve_walk walk;
    curve_start(&walk, points, stroke->sink->tolerance / 2,
                extent_grown(stroke->sink->visible, is_dashed ? INFINITY : pen_reach(stroke->pen)),
                is_dashed ? DASHED_SPLITS : DEEPEST_SPLIT);
    sc_vec2 ends[CHORDS_PER_RUN], tangents[CHORDS_PER_RUN + 1];
    for (int count; (count = curve_next(&walk, ends, tangents)) > 0;) {
        for (int i = 0; i <= count; i++)
            tangents[i] = sc_vec2_normalize(tangents[i]);
        for (int i = 0; i < count; i++) {
            piece chord;
            if (!make_piece(stroke, ends[i], &chord))
                continue;
            follow_curve(stroke, &chord, tangents[i], tangents[i + 1]);
            add_piece(stroke, &chord, is_corner);
            is_corner = false;
        }
    }
}

/* A dash that runs through the start goes just round that corner, into the first one. */
static void close_subpath(stroker *stroke) {
    const piece *first = &stroke->first;
    bool is_dashed = stroke->pen->dash_count > 0;
    add_line(stroke, first->from);
    piece rest = part_of(first, 0, is_dashed ? 0 : first->length / 2);
    if (!is_dashed || (stroke->is_drawing && stroke->starts_in_dash))
        draw_piece(stroke, &rest, true, false);
    lift_pen(stroke, is_dashed && !stroke->starts_in_dash);
}

/* Gives the points after it. */
static const sc_vec2 *add_subpath(stroker *stroke, const uint8_t *verbs, int count,
                                  const sc_vec2 *next) {
    stroke->position = *next++;
    stroke->is_closed = verbs[count - 1] == PATH_CLOSE;
    stroke->has_length = false;
    if (stroke->pen->dash_count > 0)
        start_dashes(stroke);
    for (int i = 1; i < count - stroke->is_closed && !stroke->sink->has_failed; i++) {
        if (verbs[i] == PATH_CUBIC)
            add_curve(stroke, next - 1);
        else
            add_line(stroke, *next);
        next += verbs[i] == PATH_CUBIC ? 3 : 1;
    }
    if (stroke->is_closed && stroke->has_length)
        close_subpath(stroke);
    if (!stroke->has_length && count > 1 && stroke->starts_in_dash)
        draw_piece(stroke, &(piece){stroke->position, stroke->position, {1, 0}, {1, 0}, 0}, true,
                   true);
    lift_pen(stroke, true);
    return next;
}

void outline_stroke(const path_data *path, const sc_pen *pen, outline_sink *sink) {
    stroker stroke;
    stroke.pen = pen;
    stroke.sink = sink;
    stroke.radius = pen->width / 2;
    float half = max_float(1 - sink->tolerance / stroke.radius, 0);
    float cosine = clamp_float(2 * half * half - 1, 0.5f, SMALLEST_STEP_COSINE);
    stroke.step = sc_v2(cosine, sqrtf(1 - cosine * cosine));
    stroke.miter_cosine = max_float(2 / (pen->miter_limit * pen->miter_limit) - 1, -0.99999f);
    stroke.low = stroke.high = SIDE_POINTS;
    stroke.is_drawing = false;
    stroke.starts_in_dash = true;

    const sc_vec2 *points = path->points;
    for (int first = 0, end; first < path->verb_count && !sink->has_failed; first = end) {
        for (end = first + 1; end < path->verb_count && path->verbs[end] != PATH_MOVE;)
            end++;
        points = add_subpath(&stroke, path->verbs + first, end - first, points);
    }
}

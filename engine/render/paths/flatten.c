/* Curves as chords, and a path's fill as polygons. */
#include <string.h>

#include "engine/render/paths/outline.h"

void curve_start(curve_walk *walk, const sc_vec2 *points, float tolerance, extent visible,
                 int splits) {
    memcpy(walk->waiting, points, sizeof(cubic));
    walk->splits_left[0] = splits;
    walk->count = 1;
    walk->tolerance = tolerance;
    walk->visible = visible;
}

static bool is_hidden(const cubic *curve, extent visible) {
    extent hull = {curve->points[0], curve->points[0]};
    for (int i = 1; i < 4; i++)
        hull = extent_with(hull, curve->points[i]);
    return hull.high.x < visible.low.x || hull.low.x > visible.high.x ||
           hull.high.y < visible.low.y || hull.low.y > visible.high.y;
}

static sc_vec2 middle(sc_vec2 a, sc_vec2 b) {
    return sc_vec2_scale(sc_vec2_add(a, b), 0.5f);
}

static void split_last(curve_walk *walk) {
    int at = walk->count++ - 1;
    cubic whole = walk->waiting[at];
    const sc_vec2 *p = whole.points;
    sc_vec2 early = middle(p[0], p[1]), inner = middle(p[1], p[2]), late = middle(p[2], p[3]);
    sc_vec2 before = middle(early, inner), after = middle(inner, late), cut = middle(before, after);
    walk->waiting[at] = (cubic){{cut, after, late, p[3]}};
    walk->waiting[at + 1] = (cubic){{p[0], early, before, cut}};
    walk->splits_left[at + 1] = --walk->splits_left[at];
}

/* Wang's bound, for chords at even steps of the parameter. */
static float chords_needed(const curve_walk *walk, const cubic *curve) {
    const sc_vec2 *p = curve->points;
    sc_vec2 early = sc_vec2_sub(sc_vec2_sub(p[2], p[1]), sc_vec2_sub(p[1], p[0]));
    sc_vec2 late = sc_vec2_sub(sc_vec2_sub(p[3], p[2]), sc_vec2_sub(p[2], p[1]));
    float bend = sqrtf(max_float(sc_vec2_dot(early, early), sc_vec2_dot(late, late)));
    return sqrtf(0.75f * bend / walk->tolerance);
}

/* Where a control point lies on its end, the next one gives the direction. */
static sc_vec2 way_from(sc_vec2 end, sc_vec2 near, sc_vec2 far) {
    return sc_vec2_sub(near.x == end.x && near.y == end.y ? far : near, end);
}

static void write_chords(const cubic *curve, int count, sc_vec2 *ends, sc_vec2 *tangents) {
    const sc_vec2 *p = curve->points;
    sc_vec2 first = sc_vec2_scale(sc_vec2_sub(p[1], p[0]), 3);
    sc_vec2 second = sc_vec2_sub(sc_vec2_scale(sc_vec2_sub(p[2], p[1]), 3), first);
    sc_vec2 third = sc_vec2_sub(sc_vec2_sub(sc_vec2_sub(p[3], p[0]), first), second);
    float step = 1 / (float)count;
    for (int i = 1; i < count; i++) {
        float t = step * (float)i;
        ends[i - 1] = sc_v2(p[0].x + t * (first.x + t * (second.x + t * third.x)),
                            p[0].y + t * (first.y + t * (second.y + t * third.y)));
    }
    ends[count - 1] = p[3];
    if (!tangents)
        return;
    tangents[0] = way_from(p[0], p[1], p[2]);
    for (int i = 1; i < count; i++) {
        float t = step * (float)i;
        tangents[i] = sc_v2(first.x + t * (2 * second.x + 3 * t * third.x),
                            first.y + t * (2 * second.y + 3 * t * third.y));
    }
    tangents[count] = sc_vec2_scale(way_from(p[3], p[2], p[1]), -1);
}

int curve_next(curve_walk *walk, sc_vec2 *ends, sc_vec2 *tangents) {
    while (walk->count > 0) {
        const cubic *curve = &walk->waiting[walk->count - 1];
        float needed = is_hidden(curve, walk->visible) ? 0 : chords_needed(walk, curve);
        if (needed >= CHORDS_PER_RUN && walk->splits_left[walk->count - 1] > 0) {
            split_last(walk);
            continue;
        }
        int count = 1 + (int)clamp_float(needed, 0, CHORDS_PER_RUN - 1);
        write_chords(curve, count, ends, tangents);
        walk->count--;
        return count;
    }
    return 0;
}

/* ---- Fills ---- */

typedef struct polygon_writer {
    outline_sink *sink;
    sc_vec2 points[3 * CHORDS_PER_RUN];
    int count;
} polygon_writer;

static sc_vec2 *room_for_run(polygon_writer *writer) {
    if (writer->count > 2 * CHORDS_PER_RUN) {
        writer->sink->add(writer->sink, writer->points, writer->count, false);
        writer->count = 0;
    }
    return writer->points + writer->count;
}

void outline_fill(const path_data *path, outline_sink *sink) {
    polygon_writer writer;
    writer.sink = sink;
    writer.count = 0;
    const sc_vec2 *next = path->points;
    for (int i = 0; i < path->verb_count && !sink->has_failed; i++) {
        path_verb verb = path->verbs[i];
        if (verb == PATH_MOVE && i > 0) {
            sink->add(sink, writer.points, writer.count, true);
            writer.count = 0;
        }
        if (verb == PATH_CUBIC) {
            curve_walk walk;
            curve_start(&walk, next - 1, sink->tolerance, sink->visible, DEEPEST_SPLIT);
            for (int count; (count = curve_next(&walk, room_for_run(&writer), NULL)) > 0;)
                writer.count += count;
            next += 3;
        } else if (verb != PATH_CLOSE) {
            *room_for_run(&writer) = *next++;
            writer.count++;
        }
    }
    sink->add(sink, writer.points, writer.count, true);
}

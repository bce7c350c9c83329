/* The eyes, which show where a goo is going and how it feels. */
#include "game.h"

enum { BLINK_PERIOD = 220, BLINK_TICKS = 7 };

#define INK SC_RGB(18, 20, 36)

static void draw_eye(sc_channel *view, sc_vec2 center, float radius, const goo *owner) {
    float pupil = radius * (owner->covered > ENVELOPED ? 0.3f : 0.54f);
    sc_vec2 gaze = move_by(center, owner->drive, 0.9f * (radius - pupil));
    sc_circle(view, move_by(center, sc_v2(0.06f, 0.12f), radius), radius * 1.14f,
              SC_RGBA(0, 0, 20, 110));
    sc_circle(view, center, radius, SC_WHITE);
    sc_circle(view, gaze, pupil, INK);
    sc_circle(view, move_by(gaze, sc_v2(-0.3f, -0.4f), pupil), pupil * 0.3f, SC_WHITE);
}

/* `inwards` is 1 for the left eye and -1 for the right. */
static void draw_shut_eye(sc_channel *view, sc_vec2 center, float radius, float inwards,
                          float screwed_up) {
    sc_vec2 corner = move_by(center, sc_v2(0.7f * inwards, 0), radius);
    for (int side = -1; side <= 1; side += 2)
        sc_line(view, corner,
                move_by(center, sc_v2(-0.7f * inwards, (float)side * screwed_up), radius),
                larger(0.4f * radius, 1), INK);
}

void draw_face(sc_channel *view, sc_vec2 center, float size, const goo *owner, int tick) {
    float radius = size * (owner->covered > ENVELOPED ? 0.52f : 0.44f);
    for (int side = -1; side <= 1; side += 2) {
        sc_vec2 eye = sc_v2(center.x + (float)side * size / 2, center.y);
        if (owner->stance == CLENCHED)
            draw_shut_eye(view, eye, radius, (float)-side, 0.6f);
        else if (tick % BLINK_PERIOD >= BLINK_PERIOD - BLINK_TICKS)
            draw_shut_eye(view, eye, radius, (float)-side, 0);
        else
            draw_eye(view, eye, radius, owner);
    }
}

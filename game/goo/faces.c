/* What tells the goos apart beside their colours: their eyes, which also show where they are going
 * and how they feel, and their emblems in the interface. */
#include "game.h"

enum { BLINK_PERIOD = 220, BLINK_TICKS = 7 };

#define DARK SC_RGB(18, 20, 36)
#define MARK SC_RGBA(255, 255, 255, 130)

static const struct {
    int eyes;
    float radius, spacing;
    bool frowns;
} FACES[MAX_GOOS] = {[LIME] = {2, 0.44f, 1, false},
                     [CHERRY] = {2, 0.44f, 1, true},
                     [HONEY] = {1, 0.7f, 0, false},
                     [INK] = {3, 0.36f, 0.78f, false}};

static void draw_eye(sc_channel *view, sc_vec2 center, float radius, const goo *owner) {
    float pupil = radius * (owner->covered > ENVELOPED ? 0.3f : 0.54f);
    sc_vec2 gaze = move_by(center, owner->drive, 0.9f * (radius - pupil));
    sc_circle(view, move_by(center, sc_v2(0.06f, 0.12f), radius), radius * 1.14f,
              SC_RGBA(0, 0, 20, 110));
    sc_circle(view, center, radius, SC_WHITE);
    sc_circle(view, gaze, pupil, DARK);
    sc_circle(view, move_by(gaze, sc_v2(-0.3f, -0.4f), pupil), pupil * 0.3f, SC_WHITE);
}

/* `inwards` is 1 for the left eye and -1 for the right. */
static void draw_shut_eye(sc_channel *view, sc_vec2 center, float radius, float inwards,
                          float screwed_up) {
    sc_vec2 corner = move_by(center, sc_v2(0.7f * inwards, 0), radius);
    for (int side = -1; side <= 1; side += 2)
        sc_line(view, corner,
                move_by(center, sc_v2(-0.7f * inwards, (float)side * screwed_up), radius),
                larger(0.4f * radius, 1), DARK);
}

static void draw_brow(sc_channel *view, sc_vec2 eye, float radius, float inwards) {
    sc_line(view, move_by(eye, sc_v2(-1.05f * inwards, -1.3f), radius),
            move_by(eye, sc_v2(0.9f * inwards, -0.62f), radius), larger(0.6f * radius, 1.2f), DARK);
}

void draw_face(sc_channel *view, sc_vec2 center, float size, int who, const goo *state, int tick) {
    const goo *owner = state ? state : &(goo){0};
    float radius = size * FACES[who].radius * (owner->covered > ENVELOPED ? 1.18f : 1);
    for (int i = 0; i < FACES[who].eyes; i++) {
        float aside = (float)i - (float)(FACES[who].eyes - 1) / 2, inwards = aside > 0 ? -1 : 1;
        float lift = FACES[who].eyes == 3 ? 0.3f * fabsf(aside) - 0.2f : 0;
        sc_vec2 eye = move_by(center, sc_v2(aside * FACES[who].spacing, lift), size);
        if (owner->stance == CLENCHED)
            draw_shut_eye(view, eye, radius, inwards, 0.6f);
        else if (tick % BLINK_PERIOD >= BLINK_PERIOD - BLINK_TICKS)
            draw_shut_eye(view, eye, radius, inwards, 0);
        else
            draw_eye(view, eye, radius, owner);
        if (FACES[who].frowns)
            draw_brow(view, eye, radius, inwards);
    }
}

/* ---- Emblems ---- */

/* As in lighting.c, and from the middle outwards. */
static void draw_markings(sc_channel *view, sc_rect area, int who) {
    sc_vec2 middle = middle_of(area);
    float side = area.height, step = 0.42f * side;
    int most = (int)((area.width + side) / (2 * step));
    for (int i = -most; i <= most; i++) {
        sc_vec2 at = sc_v2(middle.x + (float)i * step, middle.y);
        if (who == CHERRY)
            sc_circle(view, sc_v2(at.x, at.y + (i % 2 ? 0.24f : -0.24f) * side), 0.15f * side,
                      MARK);
        else if (who == HONEY)
            sc_line(view, move_by(at, sc_v2(-0.6f, 0.6f), side),
                    move_by(at, sc_v2(0.6f, -0.6f), side), 0.13f * side, MARK);
        else if (who == INK && i > 0)
            sc_ring(view, middle, (float)i * step, 0.12f * side, MARK);
    }
}

void draw_swatch(sc_channel *view, sc_rect area, int who) {
    if (area.width < 1 || area.height < 1)
        return;
    sc_color top = OWNER_COLORS[who], foot = sc_mix_colors(top, DARK, 0.3f);
    sc_push(view);
    sc_clip_rectangle(view, area, area.height / 2);
    sc_gradient(view, (sc_rect){area.x - 1, area.y - 1, area.width + 2, area.height + 2}, top, top,
                foot, foot);
    draw_markings(view, area, who);
    sc_pop(view);
}

void draw_emblem(sc_channel *view, sc_rect area, int who, const goo *state) {
    draw_swatch(view, area, who);
    float size = smaller(0.56f * area.height, 0.38f * area.width);
    if (size > 0.25f * area.height)
        draw_face(view, middle_of(area), size, who, state, 0);
}

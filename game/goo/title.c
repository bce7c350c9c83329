/* The title: the word GOO, poured in three of the liquids. */
#include "game.h"

enum { LETTERS = 3, BLOBS_ABREAST = 5, BAR_STEPS = 8, DROPS = 5, BLOBS_IN_DROP = 8 };
enum { LETTER_BLOBS = TITLE_BLOBS / LETTERS - BLOBS_IN_DROP * DROPS };

#define LETTER_RADIUS 8.f

static sc_vec2 letter_center(int letter, float seconds) {
    return sc_v2(TITLE_WIDTH / 2 + 24.f * (float)(letter - 1),
                 17.5f + 0.8f * sc_sin(1.7f * seconds - (float)letter));
}

/* An O is a ring. The G is most of one, and then a bar. */
static sc_vec2 place_on_stroke(int letter, int index, float seconds) {
    int steps = LETTER_BLOBS / BLOBS_ABREAST, step = index / BLOBS_ABREAST;
    float across = ((float)(index % BLOBS_ABREAST) - (BLOBS_ABREAST - 1) / 2.f) * 0.95f;
    if (letter == 0 && step >= steps - BAR_STEPS)
        return sc_v2(LETTER_RADIUS + 1.5f - (float)(steps - step), 1.2f + 0.7f * across);

    float turns = letter == 0 ? 0.03f + 0.83f * (float)step / (float)(steps - BAR_STEPS)
                              : (float)step / (float)steps;
    float angle = FULL_TURN * turns, beat = 2.1f * seconds + 2 * (float)letter;
    float wobble = 0.3f * sc_sin(3 * angle + beat) + 0.2f * sc_sin(5 * angle - 1.3f * beat);
    return sc_vec2_scale(heading(angle), LETTER_RADIUS + wobble + across * (1 + 0.3f * wobble));
}

/* Drops circle the whole word, and now and then run into it. */
static sc_vec2 place_in_drop(int drop, int index, float seconds) {
    float phase = 2.4f * (float)drop + seconds * (0.05f + 0.012f * (float)(drop % 4));
    sc_vec2 orbit = heading(phase);
    float far = 0.8f + 0.2f * sc_sin(7.f * (float)drop);
    sc_vec2 center = sc_v2(TITLE_WIDTH / 2 + 52 * far * orbit.x, 18 + 14.5f * far * orbit.y);
    return move_by(center, sunflower(index), 0.7f + 0.12f * (float)(drop % 3));
}

void pose_title(blob title[TITLE_BLOBS], float seconds) {
    blob *next = title;
    for (int letter = 0; letter < LETTERS; letter++) {
        blob drop = {.size = 1, .crowding = 0.75f, .owner = letter};
        for (int i = 0; i < LETTER_BLOBS; i++) {
            drop.position =
                sc_vec2_add(letter_center(letter, seconds), place_on_stroke(letter, i, seconds));
            *next++ = drop;
        }
    }
    for (int i = 0; next < title + TITLE_BLOBS; i++) {
        int drop = i / BLOBS_IN_DROP;
        *next++ = (blob){.position = place_in_drop(drop, i % BLOBS_IN_DROP, seconds),
                         .size = 0.9f,
                         .crowding = 0.5f,
                         .owner = drop % OWNERS};
    }
}

void draw_title_faces(sc_channel *view, const layout *places, int tick) {
    float scale = places->dish.width / TITLE_WIDTH, seconds = (float)tick / TICKS_PER_SECOND;
    for (int letter = 1; letter < LETTERS; letter++) {
        sc_vec2 brow = move_by(letter_center(letter, seconds), sc_v2(0, -1), LETTER_RADIUS);
        goo onlooker = {.drive = sc_v2(sc_sin(0.6f * seconds + 2 * (float)letter), 0.4f)};
        draw_face(view, move_by(sc_v2(places->dish.x, places->dish.y), brow, scale), 3.4f * scale,
                  &onlooker, tick + 90 * letter);
    }
}

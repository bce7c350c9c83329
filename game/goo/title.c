/* The title: the word GOO, poured in three of the liquids, among drifting drops. */
#include "game.h"

enum { LETTERS = 3, LETTER_BLOBS = 260, BLOBS_ABREAST = 5, BAR_STEPS = 8, BLOBS_IN_DROP = 10 };
enum { ONLOOKER_BLOBS = 130 };

#define LETTER_RADIUS 8.f
#define WORD_SIZE sc_v2(80, 31)

float title_scale(const layout *places) {
    return larger(smaller(places->logo.width / WORD_SIZE.x, places->logo.height / WORD_SIZE.y),
                  0.1f);
}

static sc_vec2 letter_center(const layout *places, int letter, float seconds) {
    return move_by(
        sc_v2(24.f * (float)(letter - 1), 1.5f + 0.8f * sc_sin(1.7f * seconds - (float)letter)),
        middle_of(places->logo), 1 / title_scale(places));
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

/* Drops circle the whole picture, near its edges. */
static sc_vec2 drop_center(sc_vec2 size, int drop, float seconds) {
    sc_vec2 orbit = heading(2.4f * (float)drop + seconds * (0.03f + 0.008f * (float)(drop % 4)));
    float far =
        (0.43f + 0.04f * sc_sin(7.f * (float)drop)) / sqrtf(larger(fabsf(orbit.x), fabsf(orbit.y)));
    return sc_v2(size.x * (0.5f + far * orbit.x), size.y * (0.5f + far * orbit.y));
}

/* Ink has no letter, and looks on from a corner. */
static blob *pour_onlooker(blob *next, sc_vec2 center, float seconds) {
    for (int i = 0; i < ONLOOKER_BLOBS; i++) {
        sc_vec2 offset = sunflower(i);
        float swell = 1.05f + 0.07f * sc_sin(0.5f * offset.x + 0.3f * offset.y + 1.9f * seconds);
        *next++ = (blob){move_by(center, offset, swell), .size = 1.1f, .crowding = 1, .owner = INK};
    }
    return next;
}

puddle pose_title(blob title[TITLE_BLOBS], const layout *places, bool has_word, float seconds) {
    sc_vec2 size = sc_vec2_scale(places->picture, 1 / title_scale(places));
    puddle shown = {title, title, .fraction = 1};
    shown.centers[INK] = sc_v2(6.5f, size.y - 5.5f);
    blob *next = pour_onlooker(title, shown.centers[INK], seconds);
    for (int letter = 0; letter < LETTERS && has_word; letter++) {
        sc_vec2 center = shown.centers[letter] = letter_center(places, letter, seconds);
        for (int i = 0; i < LETTER_BLOBS; i++)
            *next++ = (blob){sc_vec2_add(center, place_on_stroke(letter, i, seconds)), .size = 1,
                             .crowding = 0.75f, .owner = letter};
    }
    for (int i = 0; i < TITLE_BLOBS - ONLOOKER_BLOBS - LETTERS * LETTER_BLOBS; i++) {
        int drop = i / BLOBS_IN_DROP;
        *next++ = (blob){move_by(drop_center(size, drop, seconds), sunflower(i % BLOBS_IN_DROP),
                                 0.6f + 0.12f * (float)(drop % 3)),
                         .size = 0.7f + 0.12f * (float)(drop % 3), .crowding = 0.5f,
                         .owner = drop % 3 ? WILD : LIME};
    }
    shown.count = (int)(next - title);
    return shown;
}

void draw_title_faces(sc_channel *view, const layout *places, const puddle *shown, int tick) {
    float scale = title_scale(places), seconds = (float)tick / TICKS_PER_SECOND;
    for (int who = shown->count == TITLE_BLOBS ? LIME : INK; who < MAX_GOOS; who++) {
        sc_vec2 brow =
            move_by(shown->centers[who], sc_v2(0, -1), who == INK ? 1.5f : LETTER_RADIUS);
        goo onlooker = {.drive = sc_v2(sc_sin(0.6f * seconds + 2 * (float)who), 0.4f)};
        draw_face(view, sc_vec2_scale(brow, scale), 3.4f * scale, who, &onlooker, tick + 50 * who);
    }
}

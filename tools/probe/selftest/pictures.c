/* Whether this processor draws, bit for bit, what every other does. */
#include "engine/base/util.h"
#include "engine/core/controller.h"
#include "kernel_if/display/names.h"
#include "tools/probe/selftest/gallery.h"
#include "tools/probe/selftest/selftest.h"

/* As in tests/pictures/hashes.txt. */
static const struct {
    const char *scene;
    uint64_t hash;
} pins[] = {
    {"fill", 0x86fbc276fb8de50c},     {"blit", 0xa03592077bf9c047},
    {"sprite", 0x5ccc4845e742d824},   {"mirrored", 0x588e7bad9c5bae8a},
    {"effect", 0xaa136ff59ce13d54},   {"gradient", 0x7519ccdf53bac6e9},
    {"stroke", 0x4d9eab50efc2fc7d},   {"polygon", 0xf2f0f0f562f6354c},
    {"path", 0x7ea045fe8fdac9bf},     {"triangle", 0xc6a9d6659aad3c5b},
    {"text", 0xa42eb8e7f7299908},     {"tile-map", 0x20ebe957ad61546c},
    {"target", 0xb518743fa7f68a60},   {"sky", 0xd4d0b31dc01a1970},
    {"geometry", 0xb7fd5559da72dde9}, {"billboard", 0x892a21b9fe295894},
    {"shading", 0xb532ae6e2ca6a33b},  {"orthographic", 0x727f79283bf89109},
};

/* 0 if it could not be drawn. */
static uint64_t hash_of(selftest *test, const char *scene, check *result) {
    gallery art = {.scene = scene};
    sc_game game = gallery_game(&art);
    sc_engine *engine = open_headless(test, &game, game.width, game.height, true, result);
    if (!engine)
        return 0;
    if (game.start(engine, &art, NULL) && sc_begin_frame(engine) == SC_FRAME_READY) {
        game.draw(engine, &art);
        sc_end_frame(engine);
    }
    test->is_interrupted |= engine->controller->screen.is_quitting;
    engine_leave_console(engine);
    uint64_t hash = stats_frame_hash(console_last_frame(engine->controller->console));
    sc_close(engine);
    return hash;
}

void check_pictures(selftest *test) {
    check *result = &test->report.checks[CHECK_PICTURES];
    kif_name_list wrong = {0};
    int right = 0;
    for (size_t i = 0; i < COUNT_OF(pins); i++) {
        if (hash_of(test, pins[i].scene, result) == pins[i].hash)
            right++;
        else
            kif_name_list_add(&wrong, "%s", pins[i].scene);
        if (test->is_interrupted)
            return;
    }
    check_figure(result, "right", right);
    check_figure(result, "wrong", (int)COUNT_OF(pins) - right);
    if (wrong.text[0])
        check_conclude(result, VERDICT_FAIL,
                       "these differ from their pinned hashes: %s; try --simd none, and report the "
                       "compiler and its flags",
                       wrong.text);
    else
        check_conclude(result, VERDICT_PASS, "all %d equal their pinned hashes", right);
}

/* Input scripts: whatever loads can be played to its end, and leaves the state within its ranges.
 * The text is tried as a touch calibration too. */
#include <math.h>

#include "engine/input/input_system.h"
#include "tests/fuzz/fuzz.h"

enum { WIDTH = 320, HEIGHT = 200 };

static bool is_in_picture(float x, float y) {
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
}

static void check_state(const sc_engine *engine) {
    sc_mouse mouse = sc_get_mouse(engine);
    REQUIRE(is_in_picture(mouse.x, mouse.y));
    const sc_touch *touch;
    for (int i = 0; (touch = sc_get_touch(engine, i)); i++)
        REQUIRE(touch->id != 0 && is_in_picture(touch->x, touch->y));
    for (int axis = 0; axis < SC_AXIS_COUNT; axis++)
        REQUIRE(fabsf(sc_axis_value(engine, SC_ANY_PLAYER, axis)) <= 1);
}

static void play(sc_engine *engine) {
    input_set_placement(engine->input,
                        &(placement){WIDTH, HEIGHT, WIDTH, HEIGHT, .box = {0, 0, WIDTH, HEIGHT}});
    for (uint64_t tick = 0; tick != UINT64_MAX;
         tick = input_next_busy_tick(engine->input, tick + 1)) {
        input_begin_tick(engine->input, tick, 0);
        check_state(engine);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    line_reader reader;
    if (!lines_open_memory(&reader, "fuzz", data, size, MAX_SCRIPT_BYTES, NULL))
        return 0;
    calibration_parse(reader.text, &(touch_calibration){0}, NULL);

    static sc_engine engine;
    if (!engine.input)
        engine.input = input_create(&(input_config){.back_end = &kif_headless_back_end}, NULL);
    REQUIRE(engine.input);
    if (script_read(&engine.input->script, &reader, NULL, NULL))
        play(&engine);
    script_free(&engine.input->script);
    state_free(&engine.input->state);
    engine.input->state = (input_state){0};
    state_init(&engine.input->state);
    lines_close(&reader);
    return 0;
}

/* Numbers, texts and small structs. */
#include <limits.h>
#include <math.h>

#include "engine/base/util.h"
#include "tests/unit/api/arguments.h"

bool is_left_out(void) {
    bool is_null = next_mistake() == MISTAKE_NULL;
    current->must_fail |= is_null;
    return is_null;
}

sc_error *error(void) {
    current->has_error = next_mistake() != MISTAKE_NULL;
    return current->has_error ? &current->error : NULL;
}

sc_error *likely_error(void) {
    current->may_fail = true;
    return error();
}

int whole(int low, int high) {
    static const int wild[][MISTAKE_KINDS] = {{0, 0, -1, INT_MAX, INT_MIN, 100000},
                                              {0, 255, -100000, 1 << 30, 8193, 65536}};
    mistake made = next_mistake();
    return made ? wild[next_byte() % COUNT_OF(wild)][made] : low + next_byte() % (high - low + 1);
}

int up_to(int most) {
    static const int wild[MISTAKE_KINDS] = {0, 0, -1, 1, INT_MIN, 2};
    mistake made = next_mistake();
    return made ? min_int(wild[made], most) : most;
}

float real(float low, float high) {
    static const float wild[][MISTAKE_KINDS] = {{0, 0, NAN, INFINITY, -1e30f, 1e9f},
                                                {0, -1, 1e-30f, -INFINITY, 3e38f, 2e8f},
                                                {0, -2e8f, 1e-6f, 70000, 1e30f, -5000}};
    mistake made = next_mistake();
    return made ? wild[next_byte() % COUNT_OF(wild)][made]
                : sc_lerp(low, high, next_byte() / 255.f);
}

/* Never long, since all of that time's sound would be mixed. */
double seconds(void) {
    float wanted = real(0, 0.05f);
    return wanted > 1 ? 1 : wanted;
}

bool flag(void) {
    return next_byte() & 1;
}

sc_color color(void) {
    return next_byte() * 0x01030507u | (flag() ? 0xff000000 : 0);
}

const char *text(void) {
    static const char *const texts[] = {"ok",   "two\nlines, and more words",  "",      "\xff\xc3",
                                        "%s%n", "\xf0\x9f\x8e\xae\t\x1b[2J\"", "frames"};
    return MAYBE(texts[next_byte() % COUNT_OF(texts)]);
}

sc_vec2 vec2(void) {
    return (sc_vec2){real(-20, 120), real(-20, 90)};
}

sc_vec3 vec3(void) {
    return (sc_vec3){real(-3, 3), real(-3, 3), real(-6, 1)};
}

sc_quat quat(void) {
    return (sc_quat){real(-1, 1), real(-1, 1), real(-1, 1), real(-1, 1)};
}

sc_mat4 mat4(void) {
    sc_mat4 made = sc_mat4_identity();
    made.m[next_byte() % 16] = real(-2, 2);
    made.m[14] = real(-3, 0);
    return made;
}

sc_rect rect(void) {
    return (sc_rect){real(-10, 60), real(-10, 50), real(1, 100), real(1, 80)};
}

sc_point point(void) {
    return (sc_point){whole(-50, 50), whole(-50, 50), whole(-5, 5)};
}

sc_body body(void) {
    return (sc_body){point(), whole(0, 1) ? whole(1, 40) : 0, .half_size = {whole(1, 9), 4, 4}};
}

sc_vertex vertex(void) {
    return (sc_vertex){vec3(), real(-2, 2), real(-2, 2), color()};
}

static sc_texture any_texture(void) {
    return (sc_texture){some(TEXTURE + next_byte() % 3).id};
}

sc_billboard billboard(void) {
    sc_billboard made = flag() ? sc_default_billboard() : (sc_billboard){0};
    made.position = vec3();
    made.width = real(0.1f, 3);
    made.height = real(0, 3);
    made.rotation = real(-4, 4);
    made.source = (sc_rect){real(0, 4), real(0, 4), real(0, 8), real(0, 8)};
    return made;
}

sc_material material(void) {
    sc_material made = {.texture = any_texture(),
                        .color = color(),
                        .filter = whole(0, 1),
                        .blend = whole(0, 4),
                        .scroll = {real(-3, 3), real(-3, 3)},
                        .clamp = flag(),
                        .alpha_test = flag(),
                        .two_sided = flag(),
                        .unlit = flag(),
                        .no_fog = flag()};
    if (flag())
        made.mapping = (sc_mapping){vec3(), vec3(), vec3()};
    return made;
}

sc_text_style style(void) {
    return (sc_text_style){.font = {whole(0, 0)},
                           .size = real(4, 24),
                           .color = color(),
                           .shadow = color(),
                           .align = whole(0, 2),
                           .anchor = whole(0, 3),
                           .wrap_width = real(0, 90),
                           .spacing = real(-1, 3),
                           .bold = flag(),
                           .monospace = flag(),
                           .line_spacing = real(0, 2),
                           .outline = real(0, 3),
                           .outline_color = color(),
                           .max_lines = whole(0, 2)};
}

sc_control control(void) {
    return (sc_control){whole(SC_CONTROL_KEY, SC_CONTROL_RAW_HAT), whole(1, 1)};
}

sc_machine machine(void) {
    return (sc_machine){
        .ticks = whole(0, 3), .state = whole(0, 1), .return_state = whole(0, 1), .entered = flag()};
}

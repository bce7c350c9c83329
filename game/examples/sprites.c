/* Sprites: one texture, drawn plain, turned, tinted and blended. */
#include <scanout/scanout.h>

enum { SIZE = 64, COUNT = 12 };

/* A soft-edged ball with a stripe. A real game would load a picture. */
static bool start(sc_engine *engine, void *user, sc_error *error) {
    sc_color pixels[SIZE][SIZE];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            float distance = sc_vec2_length(sc_v2(x - 31.5f, y - 31.5f));
            sc_color color = y / 8 == 3 || y / 8 == 4 ? SC_RGB(90, 90, 110) : SC_WHITE;
            pixels[y][x] = sc_with_opacity(color, (31 - distance) / 2);
        }
    sc_texture *ball = user;
    *ball = sc_create_texture(
        engine, &(sc_texture_desc){.width = SIZE, .height = SIZE, .pixels = pixels}, error);
    return ball->id != 0;
}

static void draw(sc_engine *engine, void *user) {
    const sc_texture *ball = user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(24, 28, 48));
    sc_sprite(view, *ball, 288, 148);
    for (int i = 0; i < COUNT; i++) {
        float angle = (float)sc_time(engine) + 2 * SC_PI * i / COUNT;
        sc_sprite_desc sprite = sc_default_sprite_desc();
        sprite.texture = *ball;
        sprite.x = 320 + 200 * sc_cos(angle);
        sprite.y = 180 + 110 * sc_sin(angle);
        sprite.pivot = sc_v2(0.5f, 0.5f);
        sprite.rotation = angle;
        sprite.scale = 1.25f + sc_sin(angle) / 2;
        sprite.tint = sc_mix_colors(SC_RGB(255, 120, 40), SC_RGB(40, 160, 255), i / (COUNT - 1.f));
        sprite.filter = SC_FILTER_BILINEAR;
        sprite.blend = SC_BLEND_ADD;
        sc_draw_sprite(view, &sprite);
    }
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    sc_texture ball = {0};
    sc_game game = {.name = "sprites",
                    .width = 640,
                    .height = 360,
                    .user = &ball,
                    .start = start,
                    .draw = draw};
    return sc_run(&game, argc, argv);
}

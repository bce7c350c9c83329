/* A flipped sprite covers the pixels of the plain one, and is their exact mirror. */
#include "tests/unit/render/checks.h"

enum { WIDTH = 272, HEIGHT = 144, SIDE = 16 };

typedef struct trial {
    sc_sprite_desc sprite;
    sc_camera_2d camera;
    bool is_sideways;
} trial;

typedef struct bounds {
    int left, top, right, bottom; /* all included */
} bounds;

/* No texel is black. */
static sc_texture noise_texture(offscreen *screen, random_source *random, bool is_opaque) {
    sc_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = random_bits(random) | 0x80000080 | (is_opaque ? SC_BLACK : 0);
    sc_texture_desc desc = {SIDE, SIDE, .pixels = pixels, .mipmaps = is_opaque};
    return sc_create_texture(&screen->engine, &desc, NULL);
}

/* Whole numbers, halves and quarters are where samples fall between two texels. */
static float number(random_source *random, int low, int high) {
    if (random_one_in(random, 3))
        return random_float(random, low, high);
    int parts = 1 << random_int(random, 0, 2);
    return (float)random_int(random, low * parts, high * parts) / parts;
}

static trial make_trial(random_source *random, sc_texture texture) {
    trial made = {.sprite = {.texture = texture}, .camera = {{WIDTH / 2., HEIGHT / 2.}, .zoom = 1}};
    sc_sprite_desc *sprite = &made.sprite;
    sprite->source.x = random_int(random, 0, 1) * 4;
    sprite->source.width = random_int(random, 2, 12);
    sprite->source.height = random_int(random, 2, SIDE);
    sprite->x = number(random, 120, 140);
    sprite->y = number(random, 62, 76);
    if (!random_one_in(random, 3)) {
        sprite->width = number(random, 2, 50);
        sprite->height = number(random, 2, 50);
    }
    sprite->pivot.x = number(random, 0, 1);
    sprite->pivot.y = number(random, 0, 1);
    sprite->filter = random_int(random, 0, 1);
    sprite->blend = random_int(random, SC_BLEND_OPAQUE, SC_BLEND_ADD);
    sprite->tint = random_one_in(random, 3) ? 0xd0c0a0f0 : SC_WHITE;
    int turns = random_one_in(random, 3) ? 0 : random_int(random, -4, 4);
    int camera_turns = random_one_in(random, 4) ? random_int(random, 1, 3) : 0;
    sprite->rotation = turns * SC_PI / 2;
    made.camera.rotation = camera_turns * SC_PI / 2;
    made.is_sideways = (turns + camera_turns) % 2 != 0;
    return made;
}

static void draw(offscreen *screen, const trial *tried, sc_rect clip) {
    sc_channel *view = offscreen_begin(screen);
    sc_set_clip(view, clip);
    sc_set_camera_2d(view, &tried->camera);
    sc_draw_sprite(view, &tried->sprite);
    offscreen_show(screen);
}

static bounds bounds_of(const uint32_t *pixels) {
    bounds box = {WIDTH, HEIGHT, -1, -1};
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (pixels[i] != SC_BLACK)
            box = (bounds){min_int(box.left, i % WIDTH), min_int(box.top, i / WIDTH),
                           max_int(box.right, i % WIDTH), max_int(box.bottom, i / WIDTH)};
    assert_true(box.left > 0 && box.top > 0 && box.right >= box.left);
    assert_true(box.right < WIDTH - 1 && box.bottom < HEIGHT - 1);
    return box;
}

static bool is_inside(sc_rect area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

/* Compares the pixels that are inside `clip` in both pictures, and counts those that show. */
static int check_flip(offscreen *screen, trial tried, int flips, bounds box, sc_rect clip) {
    static uint32_t plain[WIDTH * HEIGHT];
    draw(screen, &tried, clip);
    memcpy(plain, screen->pixels, sizeof plain);
    tried.sprite.flip_x = flips & 1;
    tried.sprite.flip_y = flips & 2;
    draw(screen, &tried, clip);
    bool across = flips & (tried.is_sideways ? 2 : 1), down = flips & (tried.is_sideways ? 1 : 2);
    int shown = 0;
    for (int y = max_int(box.top - 2, 0); y < min_int(box.bottom + 3, HEIGHT); y++)
        for (int x = box.left - 2; x < box.right + 3; x++) {
            int from_x = across ? box.left + box.right - x : x;
            int from_y = down ? box.top + box.bottom - y : y;
            if (!is_inside(clip, x, y)) {
                assert_pixel(screen, x, y, SC_BLACK);
            } else if (is_inside(clip, from_x, from_y)) {
                assert_pixel(screen, x, y, plain[from_y * WIDTH + from_x]);
                shown += offscreen_pixel(screen, x, y) != SC_BLACK;
            }
        }
    return shown;
}

TEST(a_flip_is_an_exact_mirror_at_any_position_scale_and_quarter_turn) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    random_source random = {13};
    sc_texture textures[] = {noise_texture(screen, &random, false),
                             noise_texture(screen, &random, true)};
    long trials = seed_count(300), shown = 0;
    for (long i = 0; i < trials; i++) {
        trial tried = make_trial(&random, textures[i % 2]);
        sc_rect clip = {0, 0, WIDTH, HEIGHT};
        draw(screen, &tried, clip);
        bounds box = bounds_of(screen->pixels);
        if (random_one_in(&random, 4)) {
            clip.x = box.left + random_int(&random, -3, 9);
            clip.y = max_int(box.top + random_int(&random, -3, 9), 0);
            clip.width = random_int(&random, 10, 40);
            clip.height = min_int(random_int(&random, 10, 40), HEIGHT - (int)clip.y);
        }
        shown += check_flip(screen, tried, random_int(&random, 1, 3), box, clip);
    }
    assert_true(shown > 100 * trials);
    offscreen_destroy(screen);
}

TEST(a_flipped_sprite_that_is_mostly_off_the_picture_shows_its_other_end) {
    offscreen *screen = offscreen_create(WIDTH, HEIGHT);
    sc_sprite_desc sprite = {offscreen_texture(screen, 2, 1, (sc_color[]){RED, GREEN}),
                             .x = -999989.5f, .width = 1000000, .flip_x = true};
    sc_draw_sprite(offscreen_begin(screen), &sprite);
    offscreen_show(screen);
    assert_box(screen, RED, 0, 0, 10, 1);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flip_is_an_exact_mirror_at_any_position_scale_and_quarter_turn),
        cmocka_unit_test(a_flipped_sprite_that_is_mostly_off_the_picture_shows_its_other_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

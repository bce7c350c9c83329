/* The 2D scenes, drawn by pixman. */
#include <math.h>
#include <pixman.h>

#include "tools/bench/peers/peer.h"

static pixman_image_t *target, *disc;

bool peer_start(const bench_scene *scene, uint32_t *screen) {
    int size = scene->texture_size;
    target = pixman_image_create_bits(PIXMAN_x8r8g8b8, BENCH_WIDTH, BENCH_HEIGHT, screen,
                                      BENCH_WIDTH * 4);
    disc = pixman_image_create_bits(PIXMAN_a8r8g8b8, size, size, scene->premultiplied, size * 4);
    pixman_filter_t filter = scene->is_bilinear ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST;
    return scene->sprites && target && disc && pixman_image_set_filter(disc, filter, NULL, 0);
}

static void composite(int x, int y, int size) {
    pixman_image_composite32(PIXMAN_OP_OVER, disc, NULL, target, 0, 0, 0, 0, x, y, size, size);
}

static void draw_rotated(const bench_sprite *sprite, double half) {
    double cosine = cosf(sprite->angle), sine = sinf(sprite->angle);
    double reach = half * sprite->scale * (fabs(cosine) + fabs(sine));
    double left = floor(sprite->x - reach), top = floor(sprite->y - reach);
    double x = left - sprite->x, y = top - sprite->y;
    cosine /= sprite->scale;
    sine /= sprite->scale;
    struct pixman_f_transform exact = {{{cosine, sine, half + cosine * x + sine * y},
                                        {-sine, cosine, half - sine * x + cosine * y},
                                        {0, 0, 1}}};
    pixman_transform_t transform;
    pixman_transform_from_pixman_f_transform(&transform, &exact);
    pixman_image_set_transform(disc, &transform);
    composite((int)left, (int)top, (int)ceil(2 * reach) + 1);
}

void peer_draw(const bench_scene *scene) {
    pixman_fill(pixman_image_get_data(target), BENCH_WIDTH, 32, 0, 0, BENCH_WIDTH, BENCH_HEIGHT,
                BENCH_BACKGROUND);
    for (int i = 0; i < scene->sprite_count; i++) {
        const bench_sprite *sprite = &scene->sprites[i];
        if (scene->kind == SCENE_ROTATED)
            draw_rotated(sprite, scene->texture_size / 2.0);
        else
            composite((int)sprite->x, (int)sprite->y, scene->texture_size);
    }
}

void peer_finish(uint32_t *screen) {
    (void)screen;
}

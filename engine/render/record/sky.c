/* Skies: a gradient, a panorama or a cube map. */
#include "engine/render/record/sprites.h"
#include "engine/render/record/style.h"

/* How six faces lie in one picture. */
typedef struct cube_layout {
    int columns, rows;
    uint8_t cells[CUBE_FACES];
    bool has_back_upside_down;
} cube_layout;

static const cube_layout layouts[] = {{6, 1, {0, 1, 2, 3, 4, 5}, false},
                                      {1, 6, {0, 1, 2, 3, 4, 5}, false},
                                      {3, 2, {0, 1, 2, 3, 4, 5}, false},
                                      {4, 3, {6, 4, 1, 9, 5, 7}, false},
                                      {3, 4, {5, 3, 1, 7, 4, 10}, true}};

static void record_sky(sc_channel *view, const sc_sky *sky, const cube_face *faces) {
    sc_material material = {.texture = sky->texture, .filter = sky->filter, .no_fog = true};
    const face_style *style =
        scene_style(view, (style_choice){&material, SC_BLEND_OPAQUE, SUBJECT_SPRITE});
    int count = faces ? CUBE_FACES : 0;
    size_t bytes = sizeof(sky_order) + count * sizeof *faces;
    sky_order *drawn =
        style ? scene_append(view, style, ORDER_SKY, bytes, 1, view->settings.clip) : NULL;
    if (!drawn)
        return;
    *drawn = (sky_order){drawn->item, sky->zenith, sky->horizon, sky->ground, count};
    for (int i = 0; i < count; i++)
        drawn->faces[i] = faces[i];
}

void sc_draw_sky(sc_channel *view, const sc_sky *sky) {
    if (channel_begin(view, __func__) && channel_check(view, sky, NO_DESCRIPTION))
        record_sky(view, sky, NULL);
}

static bool cut_into_faces(const sc_channel *view, const image *texture, cube_face *faces) {
    int width = texture->levels[0].width, height = texture->levels[0].height;
    for (const cube_layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        int size = width / layout->columns;
        if (size * layout->columns != width || size * layout->rows != height)
            continue;
        for (int i = 0; i < CUBE_FACES; i++) {
            int x = layout->cells[i] % layout->columns * size;
            int y = layout->cells[i] / layout->columns * size;
            faces[i] = (cube_face){texture, {x, y, x + size, y + size}, 1};
        }
        faces[CUBE_FACES - 1].turn = layout->has_back_upside_down ? -1 : 1;
        return true;
    }
    return channel_check(view, false,
                         "one texture must be 6x1, 1x6, 3x2, 4x3 or 3x4 square faces; or give six");
}

void sc_draw_cube_sky(sc_channel *view, const sc_cube_map *cube) {
    if (!channel_begin(view, __func__) || !channel_check(view, cube, NO_DESCRIPTION))
        return;
    cube_face faces[CUBE_FACES];
    int count = cube->faces[1].id ? CUBE_FACES : 1;
    for (int i = 0; i < count; i++) {
        const image *texture = sprite_texture(view, cube->faces[i]);
        if (!texture)
            return;
        faces[i] = (cube_face){texture, image_area(texture), 1};
    }
    if (count == CUBE_FACES || cut_into_faces(view, faces[0].texture, faces))
        record_sky(view, &(sc_sky){.filter = cube->filter}, faces);
}

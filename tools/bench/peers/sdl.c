/* The 2D scenes, drawn by SDL2's software renderer. */
#include <SDL2/SDL.h>

#include "tools/bench/peers/peer.h"

static SDL_Renderer *renderer;
static SDL_Texture *disc;

bool peer_start(const bench_scene *scene, uint32_t *screen) {
    int size = scene->texture_size;
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, scene->is_bilinear ? "linear" : "nearest");
    renderer = SDL_CreateSoftwareRenderer(SDL_CreateRGBSurfaceWithFormatFrom(
        screen, BENCH_WIDTH, BENCH_HEIGHT, 32, BENCH_WIDTH * 4, SDL_PIXELFORMAT_RGB888));
    disc =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, size, size);
    return scene->sprites && disc && SDL_UpdateTexture(disc, NULL, scene->texture, size * 4) == 0 &&
           SDL_SetTextureBlendMode(disc, SDL_BLENDMODE_BLEND) == 0;
}

void peer_draw(const bench_scene *scene) {
    SDL_SetRenderDrawColor(renderer, BENCH_BACKGROUND >> 16 & 255, BENCH_BACKGROUND >> 8 & 255,
                           BENCH_BACKGROUND & 255, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < scene->sprite_count; i++) {
        const bench_sprite *sprite = &scene->sprites[i];
        float size = (float)scene->texture_size * sprite->scale;
        if (scene->kind == SCENE_ROTATED)
            SDL_RenderCopyExF(renderer, disc, NULL,
                              &(SDL_FRect){sprite->x - size / 2, sprite->y - size / 2, size, size},
                              sprite->angle * 180 / SC_PI, NULL, SDL_FLIP_NONE);
        else
            SDL_RenderCopyF(renderer, disc, NULL, &(SDL_FRect){sprite->x, sprite->y, size, size});
    }
    SDL_RenderFlush(renderer);
}

void peer_finish(uint32_t *screen) {
    (void)screen;
}

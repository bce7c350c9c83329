/* An SDL2 program that shows one 320x240 texture on 1920x1080.
 *
 *   sdl-show window FRAMES    full-screen, for scanout-run
 *   sdl-show smooth SECONDS   times SDL's own smooth scaling into a surface */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/bench/show/pattern.h"
#include "tools/bench/timing.h"

static SDL_Renderer *renderer;
static SDL_Texture *texture;

static bool show(void *unused) {
    (void)unused;
    SDL_UpdateTexture(texture, NULL, next_pattern(), PATTERN_WIDTH * 4);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){240, 0, 1440, 1080});
    SDL_RenderPresent(renderer);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    bool has_window = strcmp(argv[1], "window") == 0;
    double amount = strtod(argv[2], NULL);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, has_window ? "nearest" : "linear");
    if (has_window && SDL_Init(SDL_INIT_VIDEO) == 0)
        renderer = SDL_CreateRenderer(
            SDL_CreateWindow("show", 0, 0, 1920, 1080, SDL_WINDOW_FULLSCREEN_DESKTOP), -1,
            SDL_RENDERER_PRESENTVSYNC);
    else
        renderer = SDL_CreateSoftwareRenderer(
            SDL_CreateRGBSurfaceWithFormat(0, 1920, 1080, 32, SDL_PIXELFORMAT_RGB888));
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                PATTERN_WIDTH, PATTERN_HEIGHT);
    if (!texture)
        return 1;
    if (!has_window) {
        printf("{\"best_ms\": %.4f}\n", bench_time(show, NULL, amount).best_ms);
        return 0;
    }
    double began = 0;
    for (int frame = -WARM_UP_FRAMES; frame < (int)amount; frame++) {
        began = frame == 0 ? processor_ms() : began;
        for (SDL_Event event; SDL_PollEvent(&event);) {
        }
        show(NULL);
    }
    printf("{\"processor_ms\": %.4f}\n", (processor_ms() - began) / amount);
    return 0;
}

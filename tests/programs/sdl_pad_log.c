/* Prints what SDL2 makes of the pads that are plugged in, as `input_log --pads` does. SDL is loaded
 * when it runs, so that the tests build without it. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <scanout/input.h>

enum { INIT_GAME_CONTROLLERS = 0x2000, POLL_MICROSECONDS = 20000, LINE_BYTES = 128 };

typedef struct sdl {
    int (*init)(uint32_t subsystems);
    void *(*open)(int index);
    void (*update)(void);
    uint8_t (*button)(void *pad, int button);
    int16_t (*axis)(void *pad, int axis);
} sdl;

/* Its buttons and axes are numbered as ours are. */
static void describe(const sdl *calls, void *pad, char line[LINE_BYTES]) {
    unsigned buttons = 0;
    for (int button = 0; button < SC_BUTTON_COUNT; button++)
        buttons |= (unsigned)calls->button(pad, button) << button;
    int length = snprintf(line, LINE_BYTES, "%u", buttons);
    for (int axis = 0; axis < SC_AXIS_COUNT; axis++)
        length += snprintf(line + length, LINE_BYTES - length, " %.4f",
                           calls->axis(pad, axis) / (double)INT16_MAX);
}

int main(void) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
    sdl calls = {dlsym(library, "SDL_Init"), dlsym(library, "SDL_GameControllerOpen"),
                 dlsym(library, "SDL_GameControllerUpdate"),
                 dlsym(library, "SDL_GameControllerGetButton"),
                 dlsym(library, "SDL_GameControllerGetAxis")};
    if (calls.init(INIT_GAME_CONTROLLERS) != 0)
        return 1;
    setlinebuf(stdout);

    void *pads[SC_MAX_PLAYERS];
    char printed[SC_MAX_PLAYERS][LINE_BYTES] = {{0}};
    for (int player = 0; player < SC_MAX_PLAYERS; player++)
        pads[player] = calls.open(player);
    for (;; usleep(POLL_MICROSECONDS)) {
        calls.update();
        for (int player = 0; player < SC_MAX_PLAYERS && pads[player]; player++) {
            char line[LINE_BYTES];
            describe(&calls, pads[player], line);
            if (strcmp(line, printed[player]) != 0)
                printf("state %d %s\n", player, line);
            memcpy(printed[player], line, LINE_BYTES);
        }
    }
}

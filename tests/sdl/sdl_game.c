/* An ordinary SDL2 program, which knows nothing of Scanout. Its arguments choose what it does. It
 * draws four quadrants, and prints its events with the state that it would poll. */
#include <SDL.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 240 };
static const Uint32 colors[] = {0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff};

static char **words;
static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *texture;
static SDL_GameController *controller;
static int frame;

/* The value of NAME=VALUE, 1 for NAME alone, or 0. */
static int asked(const char *name) {
    size_t length = strlen(name);
    for (char **word = words; *word; word++)
        if (strncmp(*word, name, length) == 0 && ((*word)[length] == '=' || !(*word)[length]))
            return (*word)[length] ? (int)strtol(*word + length + 1, NULL, 0) : 1;
    return 0;
}

/* ---- Sound: a tone of 1 kHz at half of full scale, on the left alone ---- */

static SDL_AudioSpec sound;
static SDL_atomic_t callbacks;

static void make_tone(void *user, Uint8 *bytes, int size) {
    static long played;
    (void)user;
    if (SDL_AtomicAdd(&callbacks, 1) == 5 && asked("callback_exits"))
        exit(asked("status"));
    int width = SDL_AUDIO_BITSIZE(sound.format) / 8;
    for (int i = 0; i < size / width; i++, played++) {
        long time = played / sound.channels;
        float value = played % sound.channels
                          ? 0
                          : (float)sin(2 * M_PI * 1000 * (double)time / sound.freq) / 2;
        Uint32 bits =
            (Uint32)(Sint32)(value * 0x1p31f) ^ (SDL_AUDIO_ISSIGNED(sound.format) ? 0 : 1u << 31);
        if (SDL_AUDIO_ISFLOAT(sound.format))
            memcpy(&bits, &value, sizeof bits);
        for (int byte = 0; byte < width; byte++)
            bytes[i * width + (SDL_AUDIO_ISBIGENDIAN(sound.format) ? byte : width - 1 - byte)] =
                (Uint8)(bits >> (24 - 8 * byte));
    }
}

static SDL_AudioDeviceID start_sound(void) {
    sound = (SDL_AudioSpec){asked("rate"), asked("format"), asked("channels"), .samples = 1024,
                            .callback = asked("queue") ? NULL : make_tone};
    SDL_AudioDeviceID device = asked("legacy") ? SDL_OpenAudio(&sound, NULL) == 0
                                               : SDL_OpenAudioDevice(NULL, 0, &sound, NULL, 0);
    int size = sound.freq / 2 * sound.channels * SDL_AUDIO_BITSIZE(sound.format) / 8;
    Uint8 *half_a_second = malloc(size);
    if (asked("queue")) {
        make_tone(NULL, half_a_second, size);
        SDL_QueueAudio(device, half_a_second, size);
        printf("queued %s\n", SDL_GetQueuedAudioSize(device) == (Uint32)size ? "all" : "less");
    }
    free(half_a_second);
    SDL_PauseAudioDevice(device, asked("paused"));
    return device;
}

/* The device's own callback is kept waiting meanwhile. */
static void hold_lock(SDL_AudioDeviceID device) {
    for (int heard = SDL_AtomicGet(&callbacks); SDL_AtomicGet(&callbacks) == heard;)
        SDL_Delay(1);
    SDL_LockAudioDevice(device);
    SDL_Delay(40);
    SDL_QuitSubSystem(SDL_INIT_HAPTIC);
    if (asked("closes"))
        SDL_CloseAudioDevice(SDL_OpenAudioDevice(NULL, 0, &sound, NULL, 0));
    if (asked("forks") && fork() == 0) {
        SDL_CloseAudioDevice(device);
        SDL_Quit();
        exit(EXIT_FAILURE);
    }
    if (asked("forks"))
        wait(NULL);
    SDL_UnlockAudioDevice(device);
}

/* ---- Pictures ---- */

static SDL_Rect quadrant(int index, int width, int height) {
    return (SDL_Rect){index % 2 * width / 2, index / 2 * height / 2, width / 2, height / 2};
}

static void fill_quadrants(SDL_Surface *surface) {
    for (int i = 0; i < 4; i++) {
        SDL_Rect area = quadrant(i, surface->w, surface->h);
        SDL_FillRect(surface, &area, colors[i]);
    }
}

static void set_color(Uint32 color) {
    SDL_SetRenderDrawColor(renderer, color >> 16, color >> 8, color, 255);
}

static int chance(int count) {
    static Uint32 state;
    state = (state ? state : (Uint32)asked("seed")) * 1664525 + 1013904223;
    return (int)(state >> 16) % count;
}

static void print_pixels(void) {
    static Uint32 pixels[480][640];
    memset(pixels, 0, sizeof pixels);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888, pixels, sizeof *pixels);
    printf("pixels %08x\n", SDL_crc32(0, pixels, sizeof pixels));
}

/* Mostly what can be put off, with every kind of interruption. */
static void draw_at_random(void) {
    static SDL_Texture *target;
    target = target ? target
                    : SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                        SDL_TEXTUREACCESS_TARGET, 80, 60);
    SDL_Rect large = {40 * chance(2), 30 * chance(2), 480, 360},
             small = {chance(99), chance(99), 40, 30};
    for (int step = 0, steps = 2 + chance(2); step < steps; step++) {
        set_color((Uint32)chance(1 << 15) * 517);
        int choice = chance(3) && step < 2 ? step : chance(10);
        if (choice == 0)
            SDL_RenderClear(renderer);
        else if (choice <= 2)
            SDL_RenderCopy(renderer, chance(3) ? texture : target, NULL, chance(2) ? &large : NULL);
        else if (choice == 3)
            SDL_RenderFillRect(renderer, &small);
        else if (choice == 4)
            SDL_RenderSetViewport(renderer, chance(3) ? NULL : &large);
        else if (choice == 5)
            SDL_RenderSetClipRect(renderer, chance(3) ? NULL : &large);
        else if (choice == 6)
            SDL_UpdateTexture(texture, &(SDL_Rect){chance(WIDTH - 2), chance(HEIGHT - 2), 2, 2},
                              colors, 8);
        else if (choice == 7)
            print_pixels();
        else if (SDL_SetRenderTarget(renderer, target) == 0 &&
                 SDL_RenderDrawLine(renderer, 0, chance(60), 79, chance(60)) == 0)
            SDL_SetRenderTarget(renderer, NULL);
    }
}

static void draw(void) {
    if (!renderer) {
        fill_quadrants(SDL_GetWindowSurface(window));
        SDL_UpdateWindowSurface(window);
        return;
    }
    if (asked("seed")) {
        draw_at_random();
        SDL_RenderPresent(renderer);
        return;
    }
    int width, height;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    set_color(asked("background"));
    SDL_RenderClear(renderer);
    SDL_Rect centred = {(width - height * 4 / 3) / 2, 0, height * 4 / 3, height};
    if (!asked("logical"))
        SDL_RenderCopy(renderer, texture, NULL, &centred);
    for (int i = 0; asked("logical") && i < 4; i++) {
        SDL_Rect area = quadrant(i, WIDTH, HEIGHT);
        set_color(colors[i]);
        SDL_RenderFillRect(renderer, &area);
    }
    if (asked("overlay"))
        SDL_RenderDrawPoint(renderer, 5, 5);
    SDL_RenderPresent(renderer);
}

static void start_renderer(void) {
    renderer = SDL_CreateRenderer(
        window, -1, asked("vsync") ? SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC : 0);
    if (asked("logical"))
        SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    fill_quadrants(picture);
    texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                                WIDTH, HEIGHT);
    SDL_UpdateTexture(texture, NULL, picture->pixels, picture->pitch);
    SDL_FreeSurface(picture);
}

static void halve_logical_size(void) {
    int width, height;
    SDL_GetWindowSize(window, &width, &height);
    SDL_RenderSetLogicalSize(renderer, width / 2, height / 2);
}

/* ---- Habits that SDL forgives ---- */

static void be_careless(void) {
    SDL_GL_MakeCurrent(window, SDL_GL_CreateContext(window));
    SDL_Cursor *cursor = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND);
    SDL_FreeCursor(cursor);
    SDL_FreeCursor(cursor);
    SDL_SetCursor(cursor);
    printf("cursor %s\n", SDL_GetCursor() == SDL_GetDefaultCursor() ? "kept" : "lost");
}

static void start_again(void) {
    SDL_DisplayMode mode;
    SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    SDL_ShowCursor(SDL_DISABLE);
    SDL_Quit();
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GetCurrentDisplayMode(0, &mode);
    printf("again: %d wide, relative %d, cursor %d, held %d\n", mode.w, SDL_GetRelativeMouseMode(),
           SDL_ShowCursor(SDL_QUERY), SDL_GetKeyboardState(NULL)[SDL_SCANCODE_F10]);
    window = SDL_CreateWindow("again", 0, 0, 640, 480, 0);
}

static void save_slowly(void) {
    SDL_Delay(300);
}

static int exit_soon(void *unused) {
    (void)unused;
    SDL_Delay(100);
    exit(asked("status"));
}

/* ---- Events ---- */

static void press(SDL_Keycode key) {
    static const SDL_MessageBoxButtonData buttons[] = {
        {SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, 10, "Save"},
        {0, 20, "Discard"},
        {SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT, 30, "Cancel"}};
    SDL_DisplayMode mode = {0, 600, 400, 50, NULL};
    int answer = 0;
    if (key == SDLK_F1)
        SDL_SetRelativeMouseMode(SDL_TRUE);
    if (key == SDLK_F2)
        SDL_WarpMouseInWindow(window, 10, 20);
    if (key == SDLK_F3)
        SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (key == SDLK_F4)
        SDL_SetWindowSize(window, 200, 400);
    if (key == SDLK_F5 &&
        SDL_GetClosestDisplayMode(0, &(SDL_DisplayMode){0, 600, 400, 0, NULL}, &mode)) {
        mode.refresh_rate = 50;
        SDL_SetWindowDisplayMode(window, &mode);
        SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN);
    }
    if (key == SDLK_F6 &&
        SDL_ShowMessageBox(&(SDL_MessageBoxData){0, window, "Unsaved game",
                                                 "Save it before you go?\n\x1b[2J", 3, buttons,
                                                 NULL},
                           &answer) == 0)
        printf("answer %d\n", answer);
    if (key == SDLK_F7) {
        SDL_Surface *square = SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_ARGB8888);
        SDL_FillRect(square, NULL, 0xffff00ff);
        SDL_SetCursor(SDL_CreateColorCursor(square, 4, 4));
        SDL_FreeSurface(square);
    }
    if (key == SDLK_F9) {
        SDL_Quit();
        for (puts("quit SDL"); access("/tmp/go", F_OK) != 0;)
            usleep(10000);
        SDL_Init(SDL_INIT_VIDEO);
        window = SDL_CreateWindow("again", 0, 0, 640, 480, 0);
        draw();
    }
    if (key == SDLK_F10)
        start_again();
    if (key == SDLK_F11)
        SDL_DestroyWindow(SDL_CreateWindow("dialog", 0, 0, 99, 99, 0));
    if (key == SDLK_F8)
        for (puts("hanging");;)
            pause();
}

static void print_input(const SDL_Event *event) {
    int x, y;
    Uint32 buttons = SDL_GetMouseState(&x, &y);
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        printf("key %s %d, held %d, shift %d\n", SDL_GetKeyName(event->key.keysym.sym),
               event->key.state, SDL_GetKeyboardState(NULL)[event->key.keysym.scancode],
               (SDL_GetModState() & KMOD_LSHIFT) != 0);
    else if (event->type == SDL_TEXTINPUT)
        printf("text %s\n", event->text.text);
    else if (event->type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode())
        printf("moved by %d %d\n", event->motion.xrel, event->motion.yrel);
    else if (event->type == SDL_MOUSEMOTION)
        printf("moved to %d %d, polled %d %d\n", event->motion.x, event->motion.y, x, y);
    else if (event->type == SDL_MOUSEBUTTONDOWN)
        printf("click %d x%d, held %u%s\n", event->button.button, event->button.clicks, buttons,
               event->button.which == SDL_TOUCH_MOUSEID ? ", by touch" : "");
    else if (event->type == SDL_MOUSEWHEEL)
        printf("wheel %d %d\n", event->wheel.x, event->wheel.y);
    else if (event->type == SDL_FINGERDOWN || event->type == SDL_FINGERUP)
        printf("finger at %.2f %.2f, %d down\n", event->tfinger.x, event->tfinger.y,
               SDL_GetNumTouchFingers(event->tfinger.touchId));
}

static void print_pad(const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        controller = SDL_GameControllerOpen(event->cdevice.which);
        printf("pad added, %d in all: %s\n", SDL_NumJoysticks(),
               SDL_GameControllerName(controller));
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        printf("pad removed, %d in all\n", SDL_NumJoysticks());
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        printf("button %s %d, held %d\n",
               SDL_GameControllerGetStringForButton(event->cbutton.button), event->cbutton.state,
               SDL_GameControllerGetButton(controller, event->cbutton.button));
        if (event->cbutton.button == SDL_CONTROLLER_BUTTON_B && event->cbutton.state)
            SDL_GameControllerRumble(controller, UINT16_MAX, 0, 9000);
    } else if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.value) {
        printf("axis %s %d\n", SDL_GameControllerGetStringForAxis(event->caxis.axis),
               SDL_GameControllerGetAxis(controller, event->caxis.axis));
    } else if (event->type == SDL_JOYHATMOTION) {
        printf("hat %d\n", event->jhat.value);
    }
}

/* False at the end. */
static bool take(const SDL_Event *event) {
    print_input(event);
    print_pad(event);
    Uint8 news = event->type == SDL_WINDOWEVENT ? event->window.event : 0;
    if (news == SDL_WINDOWEVENT_FOCUS_GAINED || news == SDL_WINDOWEVENT_FOCUS_LOST)
        printf("focus %s\n", news == SDL_WINDOWEVENT_FOCUS_GAINED ? "gained" : "lost");
    if (news == SDL_WINDOWEVENT_SIZE_CHANGED)
        printf("size %dx%d\n", event->window.data1, event->window.data2);
    if (news == SDL_WINDOWEVENT_SIZE_CHANGED && asked("halves"))
        halve_logical_size();
    if (event->type == SDL_KEYDOWN)
        press(event->key.keysym.sym);
    if (event->type == SDL_QUIT)
        printf("asked to quit after %d frames\n", frame);
    return event->type != SDL_QUIT || asked("stubborn");
}

static void show_habits(SDL_AudioDeviceID device) {
    if (asked("halves"))
        halve_logical_size();
    if (asked("careless"))
        be_careless();
    for (int i = 0; i < asked("locks"); i++)
        hold_lock(device);
    if (asked("callback_exits"))
        atexit(SDL_Quit);
    if (asked("thread_exits"))
        SDL_DetachThread(SDL_CreateThread(exit_soon, "exits", NULL));
}

int main(int argc, char **argv) {
    words = argv + (argc > 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (asked("thread_exits"))
        atexit(save_slowly);
    if (chdir("/") != 0 || SDL_Init(SDL_INIT_VIDEO | SDL_INIT_AUDIO | SDL_INIT_GAMECONTROLLER) != 0)
        return 99;
    SDL_version version;
    SDL_GetVersion(&version);
    printf("SDL %d.%d.%d\n", version.major, version.minor, version.patch);
    window = SDL_CreateWindow("game", 0, 0, 640, 480,
                              (asked("full") ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) |
                                  (asked("opengl") ? SDL_WINDOW_OPENGL : 0));
    if (asked("opengl") && !asked("renderer") && !SDL_GL_CreateContext(window))
        return 3;
    if (asked("renderer"))
        start_renderer();
    SDL_AudioDeviceID device = asked("rate") ? start_sound() : 0;
    show_habits(device);
    SDL_Event event;
    for (bool goes_on = true; goes_on && (!asked("frames") || frame < asked("frames"));) {
        draw();
        frame++;
        while (asked("idle") && goes_on && SDL_WaitEvent(&event))
            goes_on = take(&event);
        while (goes_on && SDL_PollEvent(&event))
            goes_on = take(&event);
    }
    SDL_Delay(1000 * asked("sleeps"));
    if (asked("seed"))
        print_pixels();
    if (asked("queue"))
        printf("%u left\n", SDL_GetQueuedAudioSize(device));
    if (!asked("abrupt"))
        SDL_Quit();
    return asked("status");
}

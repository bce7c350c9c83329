/* Where SDL comes in, and the starting and quitting of its subsystems. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/run/handshake.h"
#include "tools/run/module/audio.h"
#include "tools/run/module/events.h"
#include "tools/run/module/host.h"
#include "tools/run/module/table.h"
#include "tools/run/module/windows.h"

typedef Sint32 table_filler(Uint32 version, void *table, Uint32 size);

struct real_sdl real;

/* A program with an older SDL of its own has a shorter table. */
static struct {
    void (**entries)(void);
    size_t count;
} programs_table;

void table_replace(int slot, void (*function)(void)) {
    if ((size_t)slot < programs_table.count)
        programs_table.entries[slot] = function;
}

/* ---- Subsystems ---- */

/* A program may have named a driver of its own since scanout-run did. */
static void before_starting(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

static int after_starting(int result) {
    if (real.WasInit(SDL_INIT_VIDEO | SDL_INIT_JOYSTICK)) {
        host_start();
        events_deliver();
    }
    return result;
}

static int Init(Uint32 flags) {
    before_starting();
    return after_starting(real.Init(flags));
}

static int InitSubSystem(Uint32 flags) {
    before_starting();
    return after_starting(real.InitSubSystem(flags));
}

static int VideoInit(const char *driver) {
    (void)driver;
    windows_forget();
    return real.VideoInit("dummy");
}

static void VideoQuit(void) {
    windows_forget();
    real.VideoQuit();
}

/* SDL counts its subsystems' users, so only afterwards can we tell what has gone. */
static void quit_subsystems(Uint32 flags, bool is_everything) {
    if (!audio_can_close())
        return;
    audio_gates gates = flags & SDL_INIT_AUDIO ? audio_begin_change(AUDIO_ALL_DEVICES) : 0;
    if (is_everything)
        real.Quit();
    else
        real.QuitSubSystem(flags);
    audio_end_change(gates);
    if (!real.GetCurrentVideoDriver())
        windows_forget();
    if (!real.WasInit(SDL_INIT_JOYSTICK))
        pads_forget();
    /* A launcher quits SDL, and then starts a game. */
    if (!real.GetCurrentVideoDriver() && !real.GetCurrentAudioDriver() &&
        !real.WasInit(SDL_INIT_JOYSTICK))
        host_lend_screen();
}

static void Quit(void) {
    quit_subsystems(SDL_INIT_EVERYTHING, true);
}

static void QuitSubSystem(Uint32 flags) {
    quit_subsystems(flags, false);
}

/* ---- The table ---- */

#define SLOT_NUMBER(name, slot) slot,
#define READ_SLOT(name, slot) real.name = (__typeof__(real.name))entries[slot];

static size_t slots_needed(void) {
    static const size_t slots[] = {SDL_SLOTS(SLOT_NUMBER)};
    size_t needed = 0;
    for (size_t i = 0; i < SDL_arraysize(slots); i++)
        needed = SDL_max(needed, slots[i] + 1);
    return needed;
}

static bool fill_from(const char *library, int flags, Uint32 version, void (**entries)(void),
                      size_t count) {
    void *handle = library ? dlopen(library, RTLD_NOW | flags) : NULL;
    table_filler *fill = handle ? (table_filler *)dlsym(handle, "SDL_DYNAPI_entry") : NULL;
    return fill && fill(version, entries, (Uint32)(count * sizeof *entries)) == 0;
}

/* The program's own SDL, if that is new enough and a library; or else the system's. */
static bool find_real_sdl(Uint32 version) {
    size_t count = SDL_max(programs_table.count, slots_needed());
    void (**entries)(void) = calloc(count, sizeof *entries);
    Dl_info own = {0};
    if (programs_table.count == count)
        dladdr(programs_table.entries, &own);
    bool is_found = entries && (fill_from(own.dli_fname, RTLD_NOLOAD, version, entries, count) ||
                                fill_from("libSDL2-2.0.so.0", 0, version, entries, count));
    if (is_found) {
        SDL_SLOTS(READ_SLOT)
        memcpy(programs_table.entries, entries, programs_table.count * sizeof *entries);
    }
    free(entries);
    return is_found;
}

__attribute__((visibility("default"))) table_filler SDL_DYNAPI_entry;

Sint32 SDL_DYNAPI_entry(Uint32 version, void *table, Uint32 size) {
    const char *token = getenv(RUN_TOKEN_VARIABLE);
    if (token && strncmp(token, RUN_TOKEN_PREFIX, strlen(RUN_TOKEN_PREFIX)) == 0)
        unlink(token);
    programs_table.entries = table;
    programs_table.count = size / sizeof *programs_table.entries;
    if (!find_real_sdl(version)) {
        sc_log(NULL, "scanout-run needs SDL 2.24 or later, and one no older than the program's; "
                     "install libsdl2-2.0-0");
        _exit(EXIT_FAILURE); /* or the program would run on, unseen */
    }
    TAKE(Init), TAKE(InitSubSystem), TAKE(VideoInit), TAKE(VideoQuit), TAKE(Quit),
        TAKE(QuitSubSystem);
    windows_attach();
    displays_attach();
    renderer_attach();
    events_attach();
    keyboard_attach();
    mouse_attach();
    cursor_attach();
    touch_attach();
    audio_attach();
    message_box_attach();
    return 0;
}

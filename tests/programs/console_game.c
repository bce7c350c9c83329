/* A game for the console tests. It shows a still picture, says what happens to it on standard
 * output, and misbehaves at the press of a key:
 *
 *   h hang   c crash   x exit mid-frame   f fork a child   l launch --launch   t say the tick
 *   o display off and on   b backlight   d drop root   r rumble   g a long log   m music
 */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/scanout.h>

typedef struct console_game {
    bool idle, loads_for_ever, must_exit, is_dark;
    const char *launch;
    int ballast_mib;
} console_game;

static void launch(sc_engine *engine, const char *command) {
    sc_give_up_screen(engine);
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, NULL);
        _exit(127);
    }
    int status;
    printf("waited for %s\n", wait(&status) == child ? "my child" : "a stranger");
    sc_error error;
    if (!sc_take_back_screen(engine, &error))
        sc_quit_with_error(engine, "%s", error.message);
}

static void crash(void) {
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

static _Noreturn void hang(void) {
    puts("hanging");
    for (;;)
        pause();
}

static void toggle_display(sc_engine *engine, console_game *game) {
    game->is_dark = !game->is_dark;
    if (sc_set_display_power(engine, !game->is_dark, NULL))
        printf("display %s\n", game->is_dark ? "off" : "on");
}

static void write_long_log(sc_engine *engine) {
    for (int line = 0; line < 500; line++)
        sc_log(engine, "line %d %0400d", line, 0);
    puts("logged");
}

static void play_music(sc_engine *engine) {
    static const float wave[] = {0, 0.1f, 0, -0.1f};
    sc_music_desc music = {0};
    music.tracks[0].sound =
        sc_create_sound(engine, &(sc_sound_desc){wave, 4, .format = SC_SAMPLE_F32}, NULL);
    sc_play_music(engine, &music, NULL);
}

static void obey(sc_engine *engine, console_game *game, sc_key key) {
    if (key == SC_KEY_ESCAPE)
        sc_quit(engine);
    else if (key == SC_KEY_H || (key == SC_KEY_F && fork() == 0))
        hang();
    else if (key == SC_KEY_C)
        crash();
    else if (key == SC_KEY_X)
        game->must_exit = true;
    else if (key == SC_KEY_L)
        launch(engine, game->launch);
    else if (key == SC_KEY_T)
        printf("tick %d with modifiers %u\n", (int)sc_ticks(engine), sc_modifiers(engine));
    else if (key == SC_KEY_O)
        toggle_display(engine, game);
    else if (key == SC_KEY_B)
        sc_set_backlight(engine, 0.5f, NULL);
    else if (key == SC_KEY_D && setgid(1002) == 0 && setuid(1002) == 0)
        puts("dropped root");
    else if (key == SC_KEY_R)
        sc_rumble(engine, 0, 1, 1, 1);
    else if (key == SC_KEY_G)
        write_long_log(engine);
    else if (key == SC_KEY_M)
        play_music(engine);
}

static void update(sc_engine *engine, void *user) {
    for (sc_event event; sc_next_event(engine, &event);) {
        if (event.type == SC_EVENT_KEY_DOWN)
            obey(engine, user, event.key);
        else if (event.type == SC_EVENT_TEXT)
            printf("typed %s\n", event.text);
    }
}

static void draw(sc_engine *engine, void *user) {
    const console_game *game = user;
    if (game->loads_for_ever)
        hang();
    if (game->idle && !game->must_exit && sc_keep_picture(engine)) {
        printf("woke for reason %d\n", sc_wait(engine, -1, -1));
        return;
    }
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(32, 48, 64));
    sc_rectangle(view, (sc_rect){20, 40, 90, 50}, SC_RGB(250, 160, 20));
    sc_text(view, 16, 16, SC_WHITE, "A still picture");
    if (game->must_exit)
        exit(3);
    sc_close_channel(view);
}

static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)screen;
    (void)user;
    printf("screen %s at tick %d\n", active ? "came" : "went", (int)sc_ticks(engine));
}

/* Memory that is in use before the engine starts, as in a port that loads its files first. */
static bool configure(sc_game *description, void *user, sc_error *error) {
    (void)description;
    (void)error;
    static volatile char ballast[64 << 20];
    const console_game *game = user;
    for (int offset = 0; offset < game->ballast_mib << 20; offset += 4096)
        ballast[offset]++;
    return true;
}

int main(int argc, char **argv) {
    console_game game = {.launch = "true"};
    const sc_option options[] = {
        {.name = "idle", .help = "sleep between events, as a kiosk does", .flag = &game.idle},
        {.name = "load-for-ever", .help = "never end a frame", .flag = &game.loads_for_ever},
        {.name = "launch", .value_name = "COMMAND", .help = "for the key l", .text = &game.launch},
        {.name = "ballast",
         .value_name = "MIB",
         .help = "memory to use",
         .integer = &game.ballast_mib,
         .max = 64},
        {0}};
    setvbuf(stdout, NULL, _IOLBF, 0);
    return sc_run(&(sc_game){.name = "console_game",
                             .user = &game,
                             .options = options,
                             .configure = configure,
                             .update = update,
                             .draw = draw,
                             .screen_connected = screen_connected},
                  argc, argv);
}

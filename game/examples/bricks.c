/* A whole small game: rules, keyboard, pad and touch, sound, pausing and a stored best score. */
#include <math.h>
#include <string.h>

#include <scanout/scanout.h>

enum { WIDTH = 640, HEIGHT = 360, COLUMNS = 12, ROWS = 6, WALL_TOP = 56, BRICK_HEIGHT = 16 };
enum { PADDLE_Y = 332, PADDLE_REACH = 40, PADDLE_SPEED = 8, BALL_RADIUS = 5, LIVES = 3 };
enum { LEFT, RIGHT, SERVE, QUIT, ACTION_COUNT };

static const sc_action_desc actions[ACTION_COUNT] = {
    [LEFT] = {.name = "left", .everyone = "key:left key:a pad:left pad:left_x-"},
    [RIGHT] = {.name = "right", .everyone = "key:right key:d pad:right pad:left_x+"},
    [SERVE] = {.name = "serve", .everyone = "key:space key:enter pad:south"},
    [QUIT] = {.name = "quit", .everyone = "key:escape"},
};

static struct {
    bool bricks[ROWS][COLUMNS];
    int bricks_left, lives, score;
    float paddle_x;
    sc_vec2 ball, velocity;
    bool is_served, is_paused;
} game = {.paddle_x = WIDTH / 2.f};

static int best_score;
static const sc_store_desc scores_file = {.name = "scores.txt"};
static const sc_setting scores[] = {{"best", .integer = &best_score}, {0}};
static sc_sound blip;

static void build_wall(void) {
    memset(game.bricks, true, sizeof game.bricks);
    game.bricks_left = ROWS * COLUMNS;
    game.is_served = false;
}

static void new_game(void) {
    build_wall();
    game.lives = LIVES;
    game.score = 0;
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    (void)user;
    enum { FRAMES = SC_MIX_RATE / 10 };
    float samples[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        samples[i] = 0.4f * sinf(2 * SC_PI * 440 * i / SC_MIX_RATE) * (FRAMES - i) / FRAMES;
    sc_sound_desc sound = {.samples = samples, .frames = FRAMES, .format = SC_SAMPLE_F32};
    blip = sc_create_sound(engine, &sound, error);

    sc_load_settings(engine, &scores_file, scores, NULL);
    new_game();
    return blip.id && sc_define_actions(engine, actions, ACTION_COUNT, error);
}

static void play_blip(sc_engine *engine, float pitch) {
    sc_play_desc play = sc_default_play_desc();
    play.pitch = pitch;
    play.pan = game.ball.x / WIDTH - 0.5f;
    sc_play_sound(engine, blip, &play);
}

/* Sends the ball up, the faster the higher the score. An aim of 0 is straight up. */
static void launch_ball(float aim) {
    float speed = fminf(4 + game.score / 80.f, 8);
    game.velocity = sc_v2(speed * sinf(aim), -speed * cosf(aim));
    game.is_served = true;
}

static bool break_brick_at(sc_engine *engine, float x, float y) {
    int column = (int)floorf(x * COLUMNS / WIDTH), row = (int)floorf((y - WALL_TOP) / BRICK_HEIGHT);
    if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS || !game.bricks[row][column])
        return false;
    game.bricks[row][column] = false;
    game.bricks_left--;
    game.score += ROWS - row;
    best_score = game.score > best_score ? game.score : best_score;
    play_blip(engine, 2.5f - row / 4.f);
    return true;
}

static void move_ball(sc_engine *engine) {
    sc_vec2 next = sc_vec2_add(game.ball, game.velocity);
    float aim = (next.x - game.paddle_x) / (PADDLE_REACH + BALL_RADIUS);
    if (next.x < BALL_RADIUS || next.x > WIDTH - BALL_RADIUS ||
        break_brick_at(engine, next.x, game.ball.y)) {
        game.velocity.x = -game.velocity.x;
    } else if (next.y < BALL_RADIUS || break_brick_at(engine, next.x, next.y)) {
        game.velocity.y = -game.velocity.y;
    } else if (game.ball.y <= PADDLE_Y && next.y > PADDLE_Y && fabsf(aim) <= 1) {
        launch_ball(aim);
        play_blip(engine, 1);
    } else {
        game.ball = next;
    }

    if (game.ball.y > HEIGHT + BALL_RADIUS) {
        game.lives--;
        game.is_served = false;
        play_blip(engine, 0.3f);
        sc_rumble(engine, 0, 0.8f, 0, 0.2f);
        sc_save_settings(engine, &scores_file, scores, NULL);
    } else if (game.bricks_left == 0) {
        build_wall();
    }
}

static void update(sc_engine *engine, void *user) {
    (void)user;
    const sc_touch *finger = sc_get_touch(engine, 0);
    bool wants_to_go = sc_action_pressed(engine, 0, SERVE) || (finger && finger->pressed);
    if (sc_action_pressed(engine, 0, QUIT))
        sc_quit(engine);
    if (game.is_paused || game.lives == 0) {
        if (wants_to_go && game.lives == 0)
            new_game();
        game.is_paused &= !wants_to_go;
        return;
    }

    float x = game.paddle_x + PADDLE_SPEED * sc_action_axis(engine, 0, LEFT, RIGHT);
    game.paddle_x = fminf(fmaxf(finger ? finger->x : x, PADDLE_REACH), WIDTH - PADDLE_REACH);
    if (game.is_served) {
        move_ball(engine);
    } else {
        game.ball = sc_v2(game.paddle_x, PADDLE_Y - BALL_RADIUS);
        if (wants_to_go)
            launch_ball(0.4f);
    }
}

static void draw_wall(sc_channel *view) {
    const float width = (float)WIDTH / COLUMNS;
    for (int row = 0; row < ROWS; row++) {
        sc_color color = sc_mix_colors(SC_RGB(255, 80, 110), SC_RGB(255, 210, 90), row / 5.f);
        sc_color shade = sc_mix_colors(color, SC_BLACK, 0.3f);
        for (int column = 0; column < COLUMNS; column++) {
            sc_rect brick = {column * width + 1, WALL_TOP + row * BRICK_HEIGHT + 1, width - 2,
                             BRICK_HEIGHT - 2};
            if (game.bricks[row][column])
                sc_gradient(view, brick, color, color, shade, shade);
        }
    }
}

static void draw(sc_engine *engine, void *user) {
    (void)user;
    sc_channel *view = sc_open_channel(engine, 0);
    sc_clear(view, SC_RGB(16, 18, 40));
    draw_wall(view);
    float y = PADDLE_Y + 5;
    sc_line(view, sc_v2(game.paddle_x - PADDLE_REACH + 4, y),
            sc_v2(game.paddle_x + PADDLE_REACH - 4, y), 8, SC_RGB(110, 200, 255));
    sc_circle(view, game.ball, BALL_RADIUS, SC_WHITE);

    sc_text(view, 12, 12, SC_WHITE, "Score %d    Best %d    Balls %d", game.score, best_score,
            game.lives);
    const char *news = game.lives == 0 ? "Game over" : game.is_paused ? "Paused" : "Ready";
    if (game.is_paused || !game.is_served)
        sc_draw_text(view, &(sc_text_style){.size = 24, .align = SC_ALIGN_CENTER}, WIDTH / 2.f, 210,
                     "%s\nPress Space", news);
    sc_close_channel(view);
}

/* Also called when the game ends, so the best score is never lost. */
static void screen_connected(sc_engine *engine, bool active, const sc_screen *screen, void *user) {
    (void)screen, (void)user;
    if (!active) {
        game.is_paused = game.is_served;
        sc_save_settings(engine, &scores_file, scores, NULL);
    }
}

int main(int argc, char **argv) {
    sc_game description = {.name = "bricks",
                           .width = WIDTH,
                           .height = HEIGHT,
                           .start = start,
                           .update = update,
                           .draw = draw,
                           .screen_connected = screen_connected};
    return sc_run(&description, argc, argv);
}

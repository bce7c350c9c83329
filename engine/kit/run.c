/* sc_run: a fixed tick rate and a free frame rate. A loop of your own can start from this. */
#include <scanout/engine.h>

static void play(sc_engine *engine, const sc_game *game) {
    sc_frame_status status;
    while ((status = sc_begin_frame(engine)) != SC_FRAME_QUIT) {
        while (sc_next_tick(engine))
            if (game->update)
                game->update(engine, game->user);
        if (status == SC_FRAME_AWAY)
            sc_wait_for_tick(engine);
        /* A launcher's `update` may have given up the screen, and the frame with it. */
        if (game->draw && sc_is_in_frame(engine))
            game->draw(engine, game->user);
        sc_end_frame(engine);
    }
}

int sc_run(const sc_game *game, int argc, char **argv) {
    int status;
    sc_engine *engine = sc_open(game, argc, argv, &status);
    if (!engine)
        return status;

    const sc_game settled = *sc_get_game(engine); /* a copy, as a callback may close the engine */
    game = &settled;
    sc_error error = {"the game could not start"};
    if (game->start && !game->start(engine, game->user, &error)) {
        sc_give_up_screen(engine); /* so that the message can be read */
        sc_quit_with_error_plain(engine, sc_get_error_kind(&error), error.message);
        return sc_close(engine);
    }
    play(engine, game);
    if (game->stop)
        game->stop(engine, game->user);
    return sc_close(engine);
}

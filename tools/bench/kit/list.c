/* Times a frame of a page whose list scrolls through 1,000 rows, and through 10,000. */
#include <scanout/scanout.h>

#include <math.h>
#include <stdio.h>

#include "tools/bench/timing.h"

enum { FEW_ROWS = 1000, ROWS_VISITED = 40, TURNS = 20 };

typedef struct page {
    sc_engine *engine;
    sc_ui *ui;
    int rows, frame;
} page;

static const char *name_row(int row, void *user) {
    static char text[32];
    (void)user;
    snprintf(text, sizeof text, "Row %05d\tdetail", row);
    return text;
}

static bool show_frame(void *context) {
    page *shown = context;
    int selected = shown->rows - 1 - shown->frame++ % ROWS_VISITED;
    if (sc_begin_frame(shown->engine) != SC_FRAME_READY)
        return false;
    sc_begin_tick(shown->engine);
    sc_begin_page(shown->ui, "list", SC_AUTO);
    sc_ui_list(shown->ui, &selected, shown->rows, 5, name_row, NULL);
    sc_end_page(shown->ui);
    sc_draw_ui(sc_open_channel(shown->engine, 0), shown->ui);
    sc_end_frame(shown->engine);
    sc_finish_frames(shown->engine);
    return true;
}

int main(int argc, char **argv) {
    int status;
    page shown = {sc_open(&(sc_game){.name = "list"}, argc, argv, &status), .rows = FEW_ROWS};
    if (!shown.engine)
        return status;
    shown.ui = sc_create_ui(shown.engine, NULL);
    double best[2] = {INFINITY, INFINITY};
    for (int turn = 0; turn < TURNS; turn++) {
        shown.rows = turn % 2 ? 10 * FEW_ROWS : FEW_ROWS;
        best[turn % 2] = fmin(best[turn % 2], bench_time(show_frame, &shown, 0.05).best_ms);
    }
    printf("{\"few\": %.4f, \"many\": %.4f}\n", best[0], best[1]);
    return sc_close(shown.engine);
}

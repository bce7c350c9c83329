/* Shows the scene for one kind of rendering order. */
#include "tools/probe/selftest/gallery.h"

int main(int argc, char **argv) {
    gallery art = {.scene = "fill"};
    const sc_option options[] = {{"scene", "NAME", "the kind of order", .text = &art.scene}, {0}};
    sc_game game = gallery_game(&art);
    game.name = "order_gallery";
    game.options = options;
    return sc_run(&game, argc, argv);
}

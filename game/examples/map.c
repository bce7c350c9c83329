/* Grid streaming: scrolls over a world on disk that is a hundred times what is kept in memory.
 * The arrow keys or a pad take over. Try --delay 200 to watch the cells arrive. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <scanout/scanout.h>

enum { TILE = 16, CELL_TILES = 16, CELL = TILE * CELL_TILES, WORLD_CELLS = 72, RADIUS = 2 };
enum { DEEP_WATER = 1, SHALLOWS, SAND, GRASS, FOREST, ROCK, SNOW, TILE_KINDS = SNOW };

/* The file is this header and then a record for each cell, row by row. */
static const char HEADER[16] = "scanout map 1\n";
typedef struct record {
    uint8_t tiles[CELL_TILES * CELL_TILES];
    uint8_t checksum[4];
} record;

typedef struct map {
    const char *path;
    int delay_ms;
    FILE *file;
    sc_grid *grid;
    sc_texture tiles;
    sc_vec2 camera, velocity;
    bool steered;
    int arrivals[SC_CELL_OUTSIDE], frames_with_late_cells;
} map;

/* ---- Making a world ---- */

static float noise(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u ^ (uint32_t)y * 0x85ebca6bu;
    return (float)((bits ^ bits >> 15) * 0xc2b2ae35u >> 8) / (1 << 24);
}

static float hills(int x, int y, int size) {
    int column = x / size, row = y / size;
    float across = (float)(x % size) / (float)size, down = (float)(y % size) / (float)size;
    return sc_lerp(sc_lerp(noise(column, row), noise(column + 1, row), across),
                   sc_lerp(noise(column, row + 1), noise(column + 1, row + 1), across), down);
}

static void seal(record *cell) {
    uint64_t hash = sc_hash(cell->tiles, sizeof cell->tiles, 0);
    for (size_t i = 0; i < sizeof cell->checksum; i++)
        cell->checksum[i] = (uint8_t)(hash >> 8 * i);
}

static bool write_world(FILE *file) {
    fwrite(HEADER, sizeof HEADER, 1, file);
    for (int cell = 0; cell < WORLD_CELLS * WORLD_CELLS; cell++) {
        record made;
        for (int i = 0; i < CELL_TILES * CELL_TILES; i++) {
            int x = cell % WORLD_CELLS * CELL_TILES + i % CELL_TILES;
            int y = cell / WORLD_CELLS * CELL_TILES + i / CELL_TILES;
            float height = 7.5f * hills(x, y, 16) + 2.5f * hills(x, y, 4) - 1;
            made.tiles[i] = height < DEEP_WATER ? DEEP_WATER : height > SNOW ? SNOW : (int)height;
        }
        seal(&made);
        fwrite(&made, sizeof made, 1, file);
    }
    return fflush(file) == 0 && !ferror(file);
}

static bool open_world(map *world, sc_error *error) {
    const char *name = world->path ? world->path : "a temporary file";
    world->file = world->path ? fopen(world->path, "rbe") : NULL;
    if (!world->file && (!world->path || errno == ENOENT)) {
        world->file = world->path ? fopen(world->path, "w+bxe") : tmpfile();
        if (world->file && !write_world(world->file))
            return sc_fail(error, "cannot write %s: %s; make room", name, strerror(errno));
    }
    if (!world->file)
        return sc_fail(error, "cannot open %s: %s; check --world", name, strerror(errno));

    char header[sizeof HEADER] = "";
    return (pread(fileno(world->file), header, sizeof header, 0) > 0 &&
            memcmp(header, HEADER, sizeof header) == 0) ||
           sc_fail(error, "%s is not a version 1 map; give --world a new name to make one", name);
}

static sc_texture make_tiles(sc_engine *engine, sc_error *error) {
    static const sc_color colors[TILE_KINDS] = {0xff1d4e89, 0xff2f80c0, 0xffe3cf94, 0xff69a84f,
                                                0xff2f6f3e, 0xff857d75, 0xfff0f4f8};
    sc_color pixels[TILE][TILE_KINDS * TILE];
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE_KINDS * TILE; x++)
            pixels[y][x] = sc_mix_colors(colors[x / TILE], SC_BLACK, 0.12f * noise(x / 2, y / 2));
    return sc_create_texture(
        engine, &(sc_texture_desc){.width = TILE_KINDS * TILE, .height = TILE, .pixels = pixels},
        error);
}

/* ---- Streaming it ---- */

/* This runs on the loader thread. */
static sc_cell_status load_cell(void *user, sc_cell cell, void *data, sc_error *error) {
    const map *world = user;
    if (world->delay_ms)
        usleep(1000 * world->delay_ms);
    record stored = {0};
    off_t offset = sizeof HEADER + (cell.y * WORLD_CELLS + cell.x) * sizeof stored;
    if (pread(fileno(world->file), &stored, sizeof stored, offset) == 0)
        return SC_CELL_MISSING;

    record expected = stored;
    seal(&expected);
    if (memcmp(&stored, &expected, sizeof stored) != 0) {
        sc_fail(error, "cell %d, %d is damaged; delete the world to make it anew", cell.x, cell.y);
        return SC_CELL_DAMAGED;
    }
    for (size_t i = 0; i < sizeof stored.tiles; i++)
        ((uint16_t *)data)[i] = stored.tiles[i];
    return SC_CELL_READY;
}

static void cell_arrived(void *user, sc_cell cell, sc_cell_status status, void *data,
                         const char *reason) {
    (void)cell, (void)data;
    map *world = user;
    if (++world->arrivals[status] == 1 && status == SC_CELL_DAMAGED)
        sc_log(NULL, "%s", reason);
}

static sc_cell cell_under(sc_vec2 place) {
    return (sc_cell){(int32_t)place.x / CELL, (int32_t)place.y / CELL};
}

static void stop(sc_engine *engine, void *user) {
    map *world = user;
    sc_destroy_grid(world->grid);
    if (world->file)
        fclose(world->file);
    sc_stat_number(engine, "cells_loaded", world->arrivals[SC_CELL_READY]);
    sc_stat_number(engine, "cells_missing", world->arrivals[SC_CELL_MISSING]);
    sc_stat_number(engine, "cells_damaged", world->arrivals[SC_CELL_DAMAGED]);
    sc_stat_number(engine, "frames_with_late_cells", world->frames_with_late_cells);
}

static bool start(sc_engine *engine, void *user, sc_error *error) {
    map *world = user;
    sc_grid_desc cells = sc_default_grid_desc();
    cells.cell_bytes = sizeof(uint16_t[CELL_TILES * CELL_TILES]);
    cells.radius = RADIUS;
    cells.columns = cells.rows = WORLD_CELLS;
    cells.load = load_cell;
    cells.arrived = cell_arrived;
    cells.user = world;
    cells.never_wait = world->delay_ms > 0;
    world->tiles = make_tiles(engine, error);
    if (world->tiles.id && open_world(world, error))
        world->grid = sc_create_grid(engine, &cells, error);
    if (!world->grid)
        stop(engine, world);
    return world->grid != NULL;
}

static float steering(const sc_engine *engine, sc_key less, sc_key more, sc_axis stick) {
    return (float)(sc_key_down(engine, more) - sc_key_down(engine, less)) +
           sc_axis_value(engine, SC_ANY_PLAYER, stick);
}

static void glide(float *place, float *speed) {
    if (*place + *speed < 0 || *place + *speed >= WORLD_CELLS * CELL)
        *speed = -*speed;
    *place += *speed;
}

static void update(sc_engine *engine, void *user) {
    map *world = user;
    sc_vec2 wanted = sc_v2(steering(engine, SC_KEY_LEFT, SC_KEY_RIGHT, SC_AXIS_LEFT_X),
                           steering(engine, SC_KEY_UP, SC_KEY_DOWN, SC_AXIS_LEFT_Y));
    world->steered |= wanted.x != 0 || wanted.y != 0;
    if (world->steered)
        world->velocity = sc_vec2_scale(wanted, 8);
    glide(&world->camera.x, &world->velocity.x);
    glide(&world->camera.y, &world->velocity.y);
    if (sc_key_pressed(engine, SC_KEY_ESCAPE))
        sc_quit(engine);
}

static sc_cell_status draw_cell(const map *world, sc_channel *view, sc_cell cell) {
    sc_cell_status status;
    sc_tile_map tiles = {.texture = world->tiles,
                         .tile_width = TILE,
                         .tile_height = TILE,
                         .cells = sc_get_cell(world->grid, cell, &status),
                         .columns = CELL_TILES,
                         .rows = CELL_TILES,
                         .x = (float)cell.x * CELL,
                         .y = (float)cell.y * CELL};
    if (tiles.cells)
        sc_draw_tile_map(view, &tiles);
    else
        sc_rectangle(view, (sc_rect){tiles.x + 1, tiles.y + 1, CELL - 2, CELL - 2},
                     status == SC_CELL_DAMAGED ? SC_RGB(96, 32, 32) : SC_RGB(40, 44, 52));
    return status;
}

static void draw(sc_engine *engine, void *user) {
    map *world = user;
    sc_cell middle = cell_under(world->camera);
    sc_update_grid(world->grid, &middle, 1);

    sc_channel *view = sc_open_channel(engine, 0);
    sc_set_camera_2d(view, &(sc_camera_2d){.center = world->camera});
    int late = 0;
    for (int y = middle.y - RADIUS; y <= middle.y + RADIUS; y++)
        for (int x = middle.x - RADIUS; x <= middle.x + RADIUS; x++)
            late += draw_cell(world, view, (sc_cell){x, y}) == SC_CELL_LATE;
    world->frames_with_late_cells += late > 0;

    sc_set_camera_2d(view, NULL);
    sc_draw_text(view, &(sc_text_style){.shadow = SC_BLACK}, 8, 8,
                 "Cell %d, %d    %d loaded so far    %d on their way", middle.x, middle.y,
                 world->arrivals[SC_CELL_READY], late);
    sc_close_channel(view);
}

int main(int argc, char **argv) {
    map world = {.camera = {2.9f * CELL, 2.5f * CELL}, .velocity = {4, 3}};
    const sc_option options[] = {
        {"world", "FILE", "the world, which is made if it is not there", .text = &world.path},
        {"delay", "MS", "slow each read down", .integer = &world.delay_ms, .max = 999},
        {0},
    };
    sc_game game = {.name = "map",
                    .user = &world,
                    .options = options,
                    .width = 640,
                    .height = 360,
                    .start = start,
                    .update = update,
                    .draw = draw,
                    .stop = stop};
    return sc_run(&game, argc, argv);
}

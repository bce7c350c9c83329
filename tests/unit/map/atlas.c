#include "tests/unit/map/atlas.h"

#include <stdio.h>
#include <stdlib.h>

#include "kernel_if/file/file.h"

enum { MAX_FILES = 4096 };

sc_engine *engine;
sc_map *map;
char logged[1024];

static char *files[MAX_FILES];
static int file_count;
static sc_texture target;
static sc_color pixels[VIEW_SIDE][VIEW_SIDE];

static void keep_line(const sc_log_line *line, void *user) {
    (void)user;
    size_t length = strlen(logged);
    snprintf(logged + length, sizeof logged - length, "%s\n", line->text);
}

static void embed_sheet(void) {
    static const sc_color colors[] = {RED, GREEN, BLUE, SC_WHITE};
    sc_color texels[8 * 32];
    for (int i = 0; i < 8 * 32; i++)
        texels[i] = i < 32 && i % 8 == 0 ? SC_BLACK : colors[i % 32 / 8];
    const char *path = scratch_path("sheet.png");
    kif_file file = {0};
    assert_true(sc_save_bitmap(&(sc_bitmap){32, 8, .pixels = texels}, path, NULL) &&
                kif_read_file(path, 1 << 20, &file, NULL));
    files[file_count++] = (char *)file.bytes;
    sc_add_embedded_file(engine, "sheet.png", file.bytes, file.size, NULL);
}

int open_atlas(void **state) {
    (void)state;
    static const char *const options[] = {"--headless", "--mode=16x16", NULL};
    engine = sc_open(&(sc_game){"atlas", .log = keep_line, .engine_options = options}, 0, NULL,
                     &(int){0});
    target = sc_create_texture(
        engine, &(sc_texture_desc){VIEW_SIDE, VIEW_SIDE, .kind = SC_TEXTURE_TARGET}, NULL);
    embed_sheet();
    return !target.id;
}

int close_atlas(void **state) {
    (void)state;
    int status = sc_close(engine);
    while (file_count > 0)
        free(files[--file_count]);
    return status;
}

void embed(const char *name, const char *text) {
    assert_true(file_count < MAX_FILES);
    char *copy = files[file_count++] = strdup(text);
    for (char *quote = copy; *copy == '{' && (quote = strchr(quote, '\''));)
        *quote = '"';
    assert_true(sc_add_embedded_file(engine, name, copy, strlen(copy), NULL));
}

bool try_load(const char *text, sc_error *error) {
    sc_destroy_map(map);
    logged[0] = '\0';
    embed("level", text);
    map = sc_load_map(engine, "level", error);
    return map;
}

void load(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    assert_true(vasprintf(&text, format, arguments) > 0);
    va_end(arguments);
    sc_error error;
    bool is_loaded = try_load(text, &error);
    free(text);
    if (!is_loaded)
        fail_msg("%s", error.message);
}

sc_channel *begin_view(sc_vec2 center) {
    sc_channel *view = sc_open_target(engine, target, NULL);
    sc_clear(view, 0);
    sc_set_camera_2d(view, &(sc_camera_2d){.center = center});
    return view;
}

void end_view(sc_channel *view) {
    sc_close_channel(view);
    assert_true(sc_read_texture(engine, target, pixels[0], 0, NULL));
}

void draw_from_corner(double seconds) {
    sc_channel *view = begin_view(sc_v2(VIEW_SIDE / 2.f, VIEW_SIDE / 2.f));
    sc_draw_map(view, map, seconds);
    end_view(view);
}

sc_color pixel_at(int x, int y) {
    return pixels[y][x];
}

#include "tools/inspect/sheet.h"

#include <string.h>

#include <scanout/scanout.h>

#include "engine/assets/formats/formats.h"
#include "engine/base/json.h"

/* Any JSON passes for glTF at first. */
bool is_sheet_file(const asset_file *file) {
    static const char key[] = "\"sourceSize\"";
    return format_is_gltf(file) && *file->bytes != 'g' &&
           memmem(file->bytes, file->size, key, strlen(key));
}

static void describe_tag(const sc_sheet *sheet, const sc_sheet_tag *tag, json_writer *json) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    double seconds = 0;
    for (int i = tag->first; i <= tag->last; i++)
        seconds += sheet->frames[i].seconds;
    json_begin_object(json, NULL);
    json_text(json, "name", tag->name);
    json_integer(json, "first", tag->first);
    json_integer(json, "last", tag->last);
    json_text(json, "direction", directions[tag->direction]);
    json_integer(json, "plays", tag->plays);
    json_number(json, "seconds", seconds);
    json_end_object(json);
}

static void describe_sheet(const sc_sheet *sheet, json_writer *json) {
    json_begin_object(json, NULL);
    json_text(json, "kind", "sheet");
    json_text(json, "format", "Aseprite");
    json_integer(json, "frames", sheet->frame_count);
    json_begin_array(json, "tags");
    for (int i = 0; i < sheet->tag_count; i++)
        describe_tag(sheet, &sheet->tags[i], json);
    json_end_array(json);
    json_begin_array(json, "slices");
    for (int i = 0; i < sheet->slice_count; i++)
        if (i == 0 || strcmp(sheet->slices[i].name, sheet->slices[i - 1].name) != 0)
            json_text(json, NULL, sheet->slices[i].name);
    json_end_array(json);
    json_end_object(json);
}

bool inspect_sheet(const asset_file *file, sc_error *error) {
    static const char *const options[] = {"--headless", "--mode=64x64", NULL};
    sc_engine *engine =
        sc_open(&(sc_game){"scanout-inspect", .engine_options = options}, 0, NULL, &(int){0});
    if (!engine)
        return sc_fail(error, "cannot start the engine to load %s", file->name);
    char path[PATH_MAX + 2]; /* so that nothing is searched for */
    snprintf(path, sizeof path, "%s%s", *file->name == '/' ? "" : "./", file->name);
    const sc_sheet *sheet = sc_load_sheet(engine, path, error);
    if (sheet)
        describe_sheet(sheet, &(json_writer){.file = stdout});
    sc_close(engine);
    return sheet != NULL;
}

/* Aseprite's JSON. The layout is TexturePacker's, whose turned frames and pivots are read too. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/data.h>
#include <scanout/engine.h>

#include "engine/kit/sheet/making.h"

enum { MAX_NUMBER = 1 << 24 };

typedef struct sheet_reader {
    sc_sheet *sheet;
    const char *file;
    sc_error *error;
    const char *bad_key; /* the first whose value was missing or wrong */
    int *numbers;        /* each frame's, in the document that it was exported from */
} sheet_reader;

/* ---- Values. A bad one is noted, and found by check_values. ---- */

/* A fallback of NaN says that it has to be there. Aseprite writes some numbers as text. */
static float read_number(sheet_reader *reader, const sc_data *node, const char *key,
                         double fallback, int low) {
    const sc_data *found = sc_data_find(node, key);
    double value = !found ? fallback : found->kind == SC_DATA_NUMBER ? found->number : NAN;
    if (found && *found->text) {
        char *end;
        long whole = strtol(found->text, &end, 10);
        value = *end ? NAN : (double)whole;
    }
    if (value >= low && value <= MAX_NUMBER)
        return (float)value;
    reader->bad_key = reader->bad_key ? reader->bad_key : key;
    return 0;
}

static sc_vec2 read_point(sheet_reader *reader, const sc_data *node) {
    float x = read_number(reader, node, "x", NAN, -MAX_NUMBER);
    return sc_v2(x, read_number(reader, node, "y", NAN, -MAX_NUMBER));
}

static sc_vec2 read_size(sheet_reader *reader, const sc_data *node) {
    float width = read_number(reader, node, "w", NAN, 0);
    return sc_v2(width, read_number(reader, node, "h", NAN, 0));
}

static sc_rect read_rect(sheet_reader *reader, const sc_data *node) {
    sc_vec2 corner = read_point(reader, node), size = read_size(reader, node);
    return (sc_rect){corner.x, corner.y, size.x, size.y};
}

static bool check_values(const sheet_reader *reader, const char *kind, const char *name) {
    return !reader->bad_key || sc_fail_as(reader->error, SC_ERROR_DAMAGED,
                                          "%s is damaged: in the %s \"%s\", \"%s\" is missing or "
                                          "out of range; export it again",
                                          reader->file, kind, name, reader->bad_key);
}

static int count_of(const sc_data *node) {
    return node ? node->count : 0;
}

/* ---- Frames ---- */

static bool read_frame(sheet_reader *reader, const sc_data *node, sc_sheet_frame *frame) {
    const sc_data *kept = sc_data_find(node, "spriteSourceSize"),
                  *whole = sc_data_find(node, "sourceSize");
    const sc_data *pivot = sc_data_find(node, "pivot");
    sc_rect source = read_rect(reader, sc_data_find(node, "frame"));
    frame->size = whole ? read_size(reader, whole) : sc_v2(source.width, source.height);
    if (kept) { /* any inner padding is in the source, and not in this */
        sc_rect place = read_rect(reader, kept);
        frame->offset = sc_v2(place.x - (source.width - place.width) / 2,
                              place.y - (source.height - place.height) / 2);
    }
    if (pivot) {
        sc_vec2 share = read_point(reader, pivot);
        frame->pivot = sc_v2(share.x * frame->size.x, share.y * frame->size.y);
        frame->has_pivot = true;
    }
    frame->is_turned = sc_data_number(node, "rotated", false) != 0;
    frame->source =
        frame->is_turned ? (sc_rect){source.x, source.y, source.height, source.width} : source;
    frame->seconds = read_number(reader, node, "duration", 1000 * USUAL_FRAME_SECONDS, 0) / 1000;
    return sheet_set_name(&frame->name, sc_data_text(node, "filename", node->name),
                          reader->error) &&
           check_values(reader, "frame", frame->name);
}

/* Of keys that are the same, a JSON reader keeps one. */
static bool check_no_frame_is_lost(const sheet_reader *reader, const sc_asset *file) {
    static const char key[] = "\"spriteSourceSize\"";
    int count = 0;
    for (const char *next = file->bytes; (next = strstr(next, key)); next++)
        count++;
    return count <= reader->sheet->frame_count ||
           sc_fail_as(reader->error, SC_ERROR_UNSUPPORTED,
                      "%s has frames of the same name; export it as an array, or with {frame} in "
                      "their names",
                      reader->file);
}

/* As in "hero 7.aseprite"; or -1. */
static int number_in(const char *name, size_t *stem_length) {
    const char *end = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name), *start = end;
    while (start > name && isdigit((unsigned char)start[-1]))
        start--;
    *stem_length = (size_t)(start - name);
    return start < end && end - start <= 5 ? (int)strtol(start, NULL, 10) : -1;
}

/* Tags and slices count the frames that an export left out, as empty or not in its range. Only the
 * names tell which those were. Names that count from 1 look like a lost first frame, so they are
 * believed only if a tag reaches past the end. */
static void number_frames(const sheet_reader *reader, const sc_data *tags) {
    const sc_sheet *sheet = reader->sheet;
    int *numbers = reader->numbers, last = sheet->frame_count - 1;
    size_t stem, first_stem;
    number_in(sheet->frames[0].name, &first_stem);
    bool are_numbered = true, fall_short = false;
    for (int i = 0; i <= last; i++) {
        numbers[i] = number_in(sheet->frames[i].name, &stem);
        are_numbered &= numbers[i] > (i > 0 ? numbers[i - 1] : -1) && stem == first_stem &&
                        strncmp(sheet->frames[i].name, sheet->frames[0].name, stem) == 0;
    }
    for (int i = 0; i < count_of(tags); i++)
        fall_short |= sc_data_number(&tags->children[i], "to", 0) > last;
    bool have_gaps = numbers[last] - numbers[0] > last;
    for (int i = 0; !(are_numbered && (have_gaps || fall_short)) && i <= last; i++)
        numbers[i] = i;
}

/* The first that has that number or a later one; or the count. */
static int frame_from(const sheet_reader *reader, float number) {
    int low = 0;
    for (int high = reader->sheet->frame_count; low < high;) {
        int middle = (low + high) / 2;
        if ((float)reader->numbers[middle] < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* ---- Tags and slices ---- */

/* As in "hero #run 0.aseprite". */
static bool is_named_for(const sc_sheet_frame *frame, const char *tag) {
    const char *mark = strstr(frame->name, " #");
    if (!mark || strncmp(mark + 2, tag, strlen(tag)) != 0)
        return false;
    const char *rest = mark + 2 + strlen(tag);
    rest += *rest == ' ' ? 1 + strspn(rest + 1, "0123456789") : 0;
    return *rest == '.' || *rest == '\0';
}

/* "Split Tags" exports each tag's frames in turn, and leaves the tags' numbers as they were. */
static bool find_split_tag(const sc_sheet *sheet, const char *name, sc_sheet_tag *tag) {
    int first = 0;
    while (first < sheet->frame_count && !is_named_for(&sheet->frames[first], name))
        first++;
    if (first == sheet->frame_count)
        return false;
    tag->first = tag->last = first;
    while (tag->last + 1 < sheet->frame_count && is_named_for(&sheet->frames[tag->last + 1], name))
        tag->last++;
    return true;
}

static bool read_tag(sheet_reader *reader, const sc_data *node) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    sc_sheet *sheet = reader->sheet;
    const char *name = sc_data_text(node, "name", "");
    float from = read_number(reader, node, "from", NAN, 0),
          to = read_number(reader, node, "to", NAN, (int)from);
    sc_sheet_tag tag = {.first = frame_from(reader, from),
                        .last = frame_from(reader, to + 1) - 1,
                        .plays = (int)read_number(reader, node, "repeat", 0, 0)};
    if (!check_values(reader, "tag", name))
        return false;
    const char *direction = sc_data_text(node, "direction", *directions);
    while (strcmp(direction, directions[tag.direction]) != 0)
        if (tag.direction++ == SC_PLAY_PING_PONG_REVERSE)
            return sc_fail_as(reader->error, SC_ERROR_UNSUPPORTED,
                              "%s gives the tag \"%s\" the direction \"%s\"; use forward, reverse, "
                              "pingpong or pingpong_reverse",
                              reader->file, name, direction);
    bool is_split = find_split_tag(sheet, name, &tag), is_empty = tag.last < tag.first;
    if (is_empty || (!is_split && to > (float)reader->numbers[sheet->frame_count - 1]))
        sc_log(sheet->contents->engine,
               "%s: the tag \"%s\" names frames that were not exported, and is %s", reader->file,
               name, is_empty ? "left out" : "shorter");
    if (is_empty)
        return true;
    sheet->tags[sheet->tag_count] = tag;
    return sheet_set_name(&sheet->tags[sheet->tag_count++].name, name, reader->error);
}

static bool read_slice_key(sheet_reader *reader, const char *name, const sc_data *node) {
    const sc_data *middle = sc_data_find(node, "center"), *pivot = sc_data_find(node, "pivot");
    sc_sheet_slice *slice = &reader->sheet->slices[reader->sheet->slice_count++];
    slice->first_frame = frame_from(reader, read_number(reader, node, "frame", 0, 0));
    sc_rect bounds = slice->bounds = read_rect(reader, sc_data_find(node, "bounds"));
    if (middle) {
        sc_rect inner = read_rect(reader, middle);
        slice->borders =
            (sc_nine_slice){(int)inner.x, (int)inner.y, (int)(bounds.width - inner.x - inner.width),
                            .bottom = (int)(bounds.height - inner.y - inner.height)};
    }
    if (pivot) {
        slice->pivot = sc_vec2_add(sc_v2(bounds.x, bounds.y), read_point(reader, pivot));
        slice->has_pivot = true;
    }
    return sheet_set_name(&slice->name, name, reader->error) && check_values(reader, "slice", name);
}

/* `keys` are one slice's, and it has a pivot. */
static void give_pivots(const sc_sheet *sheet, const sc_sheet_slice *keys, int count) {
    for (int frame = 0, key = 0; frame < sheet->frame_count; frame++) {
        while (key + 1 < count && keys[key + 1].first_frame <= frame)
            key++;
        if (keys[key].has_pivot) {
            sheet->frames[frame].pivot = keys[key].pivot;
            sheet->frames[frame].has_pivot = true;
        }
    }
}

static bool read_slices(sheet_reader *reader, const sc_data *slices) {
    sc_sheet *sheet = reader->sheet;
    bool has_pivots = false;
    for (int i = 0; i < count_of(slices); i++) {
        const sc_data *slice = &slices->children[i], *keys = sc_data_find(slice, "keys");
        const sc_sheet_slice *first = sheet->slices + sheet->slice_count;
        for (int key = 0; key < count_of(keys); key++)
            if (!read_slice_key(reader, sc_data_text(slice, "name", ""), &keys->children[key]))
                return false;
        if (!has_pivots && count_of(keys) > 0 && first->has_pivot) {
            give_pivots(sheet, first, keys->count);
            has_pivots = true;
        }
    }
    return true;
}

/* ---- The image ---- */

/* An export of the data alone names no image. */
static char *find_image(const sheet_reader *reader, const char *reference) {
    char guess[512];
    if (!*reference) {
        const char *name =
            strrchr(reader->file, '/') ? strrchr(reader->file, '/') + 1 : reader->file;
        const char *end = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
        snprintf(guess, sizeof guess, "%.*s.png", (int)(end - name), name);
    }
    return sc_find_file_beside(reader->sheet->contents->engine, reader->file,
                               *reference ? reference : guess, reader->error);
}

static bool check_frames_fit(const sheet_reader *reader, const char *image) {
    const sc_sheet *sheet = reader->sheet;
    int width = sc_texture_width(sheet->contents->engine, sheet->texture);
    int height = sc_texture_height(sheet->contents->engine, sheet->texture);
    for (int i = 0; i < sheet->frame_count; i++) {
        sc_rect source = sheet->frames[i].source;
        if (source.x < 0 || source.y < 0 || source.x + source.width > (float)width ||
            source.y + source.height > (float)height)
            return sc_fail_as(
                reader->error, SC_ERROR_DAMAGED,
                "%s puts the frame \"%s\" outside %s, which is %dx%d; export both again",
                reader->file, sheet->frames[i].name, image, width, height);
    }
    return true;
}

static bool load_image(const sheet_reader *reader, const char *reference) {
    char *image = find_image(reader, reference);
    if (image)
        reader->sheet->texture =
            sc_load_texture(reader->sheet->contents->engine, image, reader->error);
    bool is_loaded = reader->sheet->texture.id && check_frames_fit(reader, image);
    free(image);
    return is_loaded;
}

/* ---- The whole ---- */

static bool read_sheet(sheet_reader *reader, const sc_data *root, const sc_asset *file) {
    sc_sheet *sheet = reader->sheet;
    const sc_data *frames = sc_data_find(root, "frames"), *meta = sc_data_find(root, "meta");
    const sc_data *tags = sc_data_find(meta, "frameTags"), *slices = sc_data_find(meta, "slices");
    if (!sc_data_find(sc_data_at(frames, 0), "frame"))
        return sc_fail_as(
            reader->error, SC_ERROR_UNSUPPORTED,
            "%s is JSON, but has no frames as Aseprite writes them; use its Export Sprite Sheet",
            reader->file);
    int key_count = 0;
    for (int i = 0; i < count_of(slices); i++)
        key_count += count_of(sc_data_find(&slices->children[i], "keys"));
    if (!sheet_allocate(sheet, reader->file, frames->count, count_of(tags), key_count,
                        reader->error) ||
        (frames->kind == SC_DATA_OBJECT && !check_no_frame_is_lost(reader, file)))
        return false;
    for (int i = 0; i < frames->count; i++)
        if (!read_frame(reader, &frames->children[i], &sheet->frames[i]))
            return false;

    if (!(reader->numbers = calloc((size_t)frames->count, sizeof *reader->numbers)))
        return sc_fail_as(reader->error, SC_ERROR_NO_MEMORY, "there is not enough memory for %s",
                          reader->file);
    number_frames(reader, tags);
    for (int i = 0; i < count_of(tags); i++)
        if (!read_tag(reader, &tags->children[i]))
            return false;
    return read_slices(reader, slices) && load_image(reader, sc_data_text(meta, "image", ""));
}

bool sheet_read_json(sc_sheet *sheet, const char *name, const sc_asset *file, sc_error *error) {
    const sc_data *root = sc_parse_json(name, file->bytes, file->size, error);
    sheet_reader reader = {sheet, name, .error = error};
    bool is_read = root && read_sheet(&reader, root, file);
    free(reader.numbers);
    sc_destroy_data(root);
    return is_read;
}

/* The cells of a tile layer, in each encoding. */
#include <stdlib.h>
#include <string.h>

#include "engine/kit/map/reader.h"

enum { MAX_CELLS = 1 << 27, MAX_CELLS_OF_A_LAYER = 1 << 26, GID_BYTES = 4 };

/* A rectangle of cells, which come row by row. */
typedef struct cell_filler {
    map_reader *reader;
    int layer;
    sc_map_cell corner;
    int width, count, filled;
} cell_filler;

static bool fail_cells(const cell_filler *filler, const char *fault) {
    return reader_fail(filler->reader, SC_ERROR_DAMAGED, "the layer \"%s\" %s",
                       filler->reader->map->layers[filler->layer].name, fault);
}

static bool put_gid(cell_filler *filler, uint32_t gid) {
    if (filler->filled == filler->count)
        return fail_cells(filler, "has more cells than its size says");
    int place = filler->filled++;
    if ((gid & SC_TILE_NUMBER) == 0)
        return true;
    map_reader *reader = filler->reader;
    sc_map_cell cell = {filler->corner.column + place % filler->width,
                        filler->corner.row + place / filler->width};
    return reader_check(reader,
                        cells_set(reader->contents, &reader->contents->cells[filler->layer], cell,
                                  gid, reader_find_tile(reader, gid), &reader->error));
}

/* Some programs write a gid whose top bit is set as a negative number. */
static bool put_number(cell_filler *filler, double number) {
    return number >= INT32_MIN && number <= UINT32_MAX
               ? put_gid(filler, (uint32_t)(int64_t)number)
               : fail_cells(filler, "has a cell that is no tile's number");
}

static void read_csv(cell_filler *filler, const char *text) {
    while (*(text += strspn(text, ", \t\r\n"))) {
        char *end;
        double number = (double)strtoll(text, &end, 10);
        if (!put_number(filler, end > text ? number : -MAX_PLACE * MAX_PLACE))
            return;
        text = end;
    }
}

static void read_list(cell_filler *filler, item_list items) {
    for (const sc_data *item; (item = next_item(&items));) {
        const sc_data *gid = is_xml(item) ? sc_data_find(item, "gid") : item;
        if (gid && gid->kind != SC_DATA_NUMBER)
            fail_cells(filler, "has a cell that is no tile's number");
        if (filler->reader->has_failed || !put_number(filler, gid ? gid->number : 0))
            return;
    }
}

static void read_base64(cell_filler *filler, const char *text, bool is_compressed) {
    map_reader *reader = filler->reader;
    size_t size;
    uint8_t *bytes = sc_decode_base64(reader->file, text, &size, &reader->error);
    if (reader_check(reader, bytes) && is_compressed) {
        uint8_t *packed = bytes;
        size_t packed_size = size;
        size = (size_t)filler->count * GID_BYTES;
        if ((bytes = malloc(size + 1)))
            reader_check(reader, sc_decompress(reader->file, packed, packed_size, bytes, size,
                                               &reader->error));
        else
            reader_fail(reader, SC_ERROR_NO_MEMORY, "there is not enough memory to unpack it");
        free(packed);
    }
    for (size_t i = 0; bytes && i + GID_BYTES <= size && !reader->has_failed; i += GID_BYTES)
        put_gid(filler,
                bytes[i] | bytes[i + 1] << 8 | bytes[i + 2] << 16 | (uint32_t)bytes[i + 3] << 24);
    free(bytes);
}

/* ---- Areas: a whole layer, or each chunk of an infinite one ---- */

typedef struct cell_area {
    const sc_data *extent, *data, *format;
} cell_area;

static bool has_text(const sc_data *data) {
    return data && data->text[strspn(data->text, " \t\r\n")];
}

typedef struct area_list {
    cell_area whole; /* until it has been given, and if there are no chunks */
    item_list chunks;
} area_list;

static area_list areas_of(const map_reader *reader, const sc_data *node) {
    const sc_data *data = sc_data_find(node, "data"), *format = is_xml(node) ? data : node;
    item_list chunks = items_of(format, "chunks", "chunk");
    /* An infinite layer with nothing in it has no chunks, whatever its size. */
    bool has_cells = has_text(data) || count_items((item_list){data, "tile", 0}) > 0;
    bool is_whole = count_items(chunks) == 0 && (has_cells || (data && !reader->map->infinite));
    return (area_list){{is_whole ? node : NULL, data, format}, chunks};
}

static bool next_area(area_list *areas, cell_area *area) {
    *area = areas->whole;
    areas->whole.extent = NULL;
    if (!area->extent && (area->extent = next_item(&areas->chunks)))
        area->data = is_xml(area->extent) ? area->extent : sc_data_find(area->extent, "data");
    return area->extent;
}

static cell_filler measure_area(map_reader *reader, const sc_data *extent, int index) {
    cell_filler filler = {reader, .layer = index};
    filler.corner.column = read_int(reader, extent, "x", 0, -MAX_CELL_INDEX, MAX_CELL_INDEX);
    filler.corner.row = read_int(reader, extent, "y", 0, -MAX_CELL_INDEX, MAX_CELL_INDEX);
    filler.width = read_int(reader, extent, "width", reader->map->columns, 0, MAX_CELL_INDEX);
    int64_t count = (int64_t)filler.width *
                    read_int(reader, extent, "height", reader->map->rows, 0, MAX_CELL_INDEX);
    if (reader_check_limit(reader, count, MAX_CELLS_OF_A_LAYER, "cells of one layer"))
        filler.count = (int)count;
    return filler;
}

void count_cells(map_reader *reader, const sc_data *node) {
    area_list areas = areas_of(reader, node);
    for (cell_area area; next_area(&areas, &area);)
        reader->cells += measure_area(reader, area.extent, 0).count;
    reader_check_limit(reader, reader->cells, MAX_CELLS, "cells");
}

void read_cells(map_reader *reader, const sc_data *node, int index) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"none", "zlib", "gzip", "zstd", NULL};
    area_list areas = areas_of(reader, node);
    bool is_base64 = read_choice(reader, areas.whole.format, "encoding", encodings);
    bool is_compressed = read_choice(reader, areas.whole.format, "compression", compressions);
    for (cell_area area; !reader->has_failed && next_area(&areas, &area);) {
        cell_filler filler = measure_area(reader, area.extent, index);
        if (!has_text(area.data))
            read_list(&filler, (item_list){area.data, "tile", 0});
        else if (is_base64)
            read_base64(&filler, area.data->text, is_compressed);
        else
            read_csv(&filler, area.data->text);
        if (filler.filled < filler.count)
            fail_cells(&filler, "has fewer cells than its size says");
    }
}

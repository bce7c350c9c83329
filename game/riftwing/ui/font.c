/* Glyphs are drawn from their strokes, snapped to whole pixels, with a dark edge round them. */
#include "font.h"

#include <math.h>

enum { SHEET_COLUMNS = 8 };

/* In pixels. */
typedef struct metrics {
    int width,
        height; /* between the middles of the outer strokes; even, so that both halves match */
    int stroke, edge, margin, advance;
    float slant;
} metrics;

static metrics metrics_of(const font *letters, text_size size) {
    static const float scales[TEXT_SIZES] = {1, 1.5f, 3};
    float step = letters->unit * scales[size];
    metrics shape = {.width = 2 * (int)lroundf(step * GLYPH_WIDTH * 0.55f),
                     .height = 2 * (int)lroundf(step * GLYPH_HEIGHT / 2),
                     .stroke = (int)lroundf(step * (size == TEXT_SMALL ? 0.95f : 1.3f)),
                     .edge = (int)ceilf(step / 6),
                     .slant = size == TEXT_SMALL || step < 2 ? 0 : 0.2f};
    shape.margin = shape.stroke / 2 + shape.edge + 1 + (int)(shape.slant * (float)shape.height / 2);
    shape.advance = shape.width + shape.stroke + (int)lroundf(step * 1.05f);
    return shape;
}

/* From the grid to pixels from the glyph's middle. */
static sc_vec2 snap(sc_vec2 grid, const metrics *shape) {
    return sc_v2(roundf((grid.x / GLYPH_WIDTH - 0.5f) * (float)shape->width),
                 roundf((grid.y / GLYPH_HEIGHT - 0.5f) * (float)shape->height));
}

/* An odd stroke runs through the middles of pixels, and an even one between them. */
static sc_rect cell_of(char glyph, const metrics *shape) {
    int width = shape->width + 2 * shape->margin + shape->stroke % 2;
    int height = shape->height + 2 * shape->margin + shape->stroke % 2;
    int column = (glyph - FIRST_GLYPH) % SHEET_COLUMNS, row = (glyph - FIRST_GLYPH) / SHEET_COLUMNS;
    return (sc_rect){(float)(column * width), (float)(row * height), (float)width, (float)height};
}

static void draw_glyph(sc_channel *view, char glyph, const metrics *shape) {
    static const sc_color_stop sheen[] = {{0, SC_WHITE}, {0, SC_RGB(214, 214, 214)}, {1, SC_WHITE}};
    stroke strokes[MOST_STROKES];
    int count = glyph_strokes(glyph, strokes);
    sc_begin_path(view);
    for (int i = 0; i < count; i++) {
        if (i == 0 || strokes[i].from.x != strokes[i - 1].to.x ||
            strokes[i].from.y != strokes[i - 1].to.y)
            sc_move_to(view, snap(strokes[i].from, shape));
        sc_line_to(view, snap(strokes[i].to, shape));
    }
    sc_rect cell = cell_of(glyph, shape);
    sc_push(view);
    sc_transform(view, sc_v2(1, 0), sc_v2(-shape->slant, 1),
                 sc_v2(cell.x + cell.width / 2, cell.y + cell.height / 2));
    sc_pen pen = {(float)(shape->stroke + 2 * shape->edge), SC_JOIN_ROUND, .cap = SC_CAP_ROUND};
    sc_stroke(view, &pen, SC_RGBA(0, 0, 0, 204));
    if (shape->slant > 0)
        sc_set_linear_gradient(view, sc_v2(0, 0), sc_v2(0, (float)shape->height / 2), sheen, 3);
    pen.width = (float)shape->stroke;
    sc_stroke(view, &pen, SC_WHITE);
    sc_pop(view);
}

static sc_texture create_sheet(sc_engine *engine, const metrics *shape) {
    sc_rect last = cell_of(LAST_GLYPH, shape);
    sc_texture_desc desc = {(int)(last.x + last.width), (int)(last.y + last.height),
                            .kind = SC_TEXTURE_TARGET};
    sc_texture sheet = sc_create_texture(engine, &desc, NULL);
    sc_channel *view = sheet.id ? sc_open_target(engine, sheet, NULL) : NULL;
    for (int glyph = FIRST_GLYPH; glyph <= LAST_GLYPH; glyph++)
        draw_glyph(view, (char)glyph, shape);
    sc_close_channel(view);
    return sheet;
}

void font_fit_screen(font *letters, sc_engine *engine, const sc_screen *screen) {
    float unit = fmaxf(fminf((float)screen->width / 400, (float)screen->height / 290), 1);
    if (unit == letters->unit)
        return;
    letters->unit = unit;
    for (int size = 0; size < TEXT_SIZES; size++) {
        metrics shape = metrics_of(letters, size);
        sc_destroy_texture(engine, letters->sheets[size]);
        letters->sheets[size] = create_sheet(engine, &shape);
    }
}

/* The later bytes of a character in UTF-8 take no room. */
static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

float font_width(const font *letters, text_size size, const char *text) {
    metrics shape = metrics_of(letters, size);
    int width = shape.width + shape.stroke - shape.advance;
    for (; *text; text++)
        width += starts_character(*text) ? shape.advance : 0;
    return (float)width;
}

void font_draw(font *letters, sc_channel *view, text_size size, sc_vec2 at, sc_color color,
               const char *text) {
    metrics shape = metrics_of(letters, size);
    int x = (int)lroundf(at.x) - shape.margin + shape.stroke / 2;
    int y = (int)lroundf(at.y) - shape.margin - shape.height / 2;
    for (; *text; text++) {
        if (!starts_character(*text))
            continue;
        char glyph = glyph_for(*text);
        if (glyph != ' ' && letters->sheets[size].id && color >> 24)
            sc_draw_sprite(view, &(sc_sprite_desc){letters->sheets[size], cell_of(glyph, &shape),
                                                   (float)x, (float)y, .tint = color});
        x += shape.advance;
    }
}

/* Text, in UTF-8 and formatted as by printf. "\n" starts a new line. A character that the font
 * lacks comes from its fallbacks or the built-in font, or else is a box. One call takes up to
 * SC_MAX_TEXT_BYTES, and leaves off the rest. */
#ifndef SCANOUT_TEXT_H
#define SCANOUT_TEXT_H

#include <scanout/draw.h>

#define SC_MAX_TEXT_BYTES 16384
#define SC_MAX_TEXT_SIZE 1024
#define SC_MAX_TEXT_OUTLINE 64
#define SC_MAX_LINE_SPACING 16
#define SC_MAX_FALLBACKS 16

/* Id 0 is the built-in font. It covers Latin-1 and Latin Extended-A at any size, and its digits are
 * equally wide. */
typedef struct sc_font {
    uint32_t id;
} sc_font;

/* Which part of the text is at the given point. */
typedef enum sc_align { SC_ALIGN_LEFT, SC_ALIGN_CENTER, SC_ALIGN_RIGHT } sc_align;
typedef enum sc_anchor {
    SC_ANCHOR_TOP,
    SC_ANCHOR_MIDDLE,
    SC_ANCHOR_BOTTOM,
    SC_ANCHOR_BASELINE /* of the first line */
} sc_anchor;

typedef struct sc_text_style {
    sc_font font;
    float size;      /* from one line to the next, rounded to whole pixels; default 16 */
    sc_color color;  /* default white */
    sc_color shadow; /* below and to the right; default none */
    sc_align align;
    sc_anchor anchor;
    float wrap_width; /* break lines between words to fit this; default: never */
    float spacing;    /* added between letters */
    bool bold;
    bool monospace;         /* every letter as wide as a digit */
    uint32_t literal;       /* set by sc_default_text_style */
    float line_spacing;     /* a multiple of the usual distance between lines; 0 means 1 */
    float outline;          /* its width, outside the letters; it does not count in their size */
    sc_color outline_color; /* 0 means black */
    int max_lines;          /* an ellipsis stands for the rest; 0 means no limit */
    SC_RESERVED(1);
} sc_text_style;

/* The defaults, with SC_AUTO for the wrap width. A size of 0 then draws nothing, and a colour of 0
 * is transparent. */
SC_API sc_text_style sc_default_text_style(void);

/* In the built-in font at size 16, with the top left corner at (x, y). */
SC_API void sc_text(sc_channel *view, float x, float y, sc_color color, const char *format, ...)
    SC_PRINTF(5);
SC_API void sc_text_plain(sc_channel *view, float x, float y, sc_color color, const char *text);

/* A NULL style means the defaults. */
SC_API void sc_draw_text(sc_channel *view, const sc_text_style *style, float x, float y,
                         const char *format, ...) SC_PRINTF(5);
SC_API void sc_draw_text_plain(sc_channel *view, const sc_text_style *style, float x, float y,
                               const char *text);

/* The width of the widest line, and the height of all lines. It needs no frame. */
SC_API sc_vec2 sc_measure_text(sc_engine *engine, const sc_text_style *style, const char *format,
                               ...) SC_PRINTF(3);
SC_API sc_vec2 sc_measure_text_plain(sc_engine *engine, const sc_text_style *style,
                                     const char *text);

/* ---- Carets. An offset counts bytes, and a place is measured from the point that the text is
 * drawn at. A caret stands only between what a reader takes for characters. ---- */

/* The caret before an offset: one unit wide, and as high as a line. */
SC_API sc_rect sc_text_caret(sc_engine *engine, const sc_text_style *style, const char *text,
                             int offset);

/* The offset whose caret is nearest to a point. */
SC_API int sc_text_offset_at(sc_engine *engine, const sc_text_style *style, const char *text,
                             sc_vec2 point);

/* The offset that many characters later, or earlier if `steps` is negative. It stops at the
 * text's ends. */
SC_API int sc_text_step(sc_engine *engine, const sc_text_style *style, const char *text, int offset,
                        int steps);

/* ---- Fonts ---- */

/* The fonts to try, in order, for what `font` lacks; it may be the built-in one. They are drawn at
 * its em and on its baseline. Their own fallbacks do not count, and one that is destroyed is
 * skipped. */
SC_API bool sc_set_fallback_fonts(sc_engine *engine, sc_font font, const sc_font *fallbacks,
                                  int count, sc_error *error);

/* Frames that are still being drawn keep their text. */
SC_API void sc_destroy_font(sc_engine *engine, sc_font font);

#endif

/* Sprite sheets, from Aseprite's JSON, an animated image or a plain grid, and a player for their
 * animations. A frame is named by its index; a wrong one is harmless. The game may change the
 * frames and the tags' timing. While nothing changes a sheet, any thread may play it. */
#ifndef SCANOUT_SHEET_H
#define SCANOUT_SHEET_H

#include <scanout/draw.h>

#define SC_MAX_SHEET_FRAMES 65536 /* and as many keys of slices */
#define SC_MAX_SHEET_TAGS 1024

/* Places are in texels of the whole frame, as it was before its clear edges were trimmed off. */
typedef struct sc_sheet_frame {
    const char *name;
    sc_rect source; /* what is left of it, in the texture */
    sc_vec2 offset; /* where that belongs */
    sc_vec2 size;
    sc_vec2 pivot; /* from the first slice that has one */
    bool has_pivot;
    bool is_turned; /* it was packed a quarter turn clockwise */
    float seconds;
    SC_RESERVED(4);
} sc_sheet_frame;

typedef enum sc_play_direction {
    SC_PLAY_FORWARD,
    SC_PLAY_REVERSE,
    SC_PLAY_PING_PONG, /* the frame at each end is shown once */
    SC_PLAY_PING_PONG_REVERSE
} sc_play_direction;

/* An animation. */
typedef struct sc_sheet_tag {
    const char *name;
    int first, last; /* both included */
    sc_play_direction direction;
    int plays; /* 0 is for ever. As in Aseprite, each way of a ping-pong counts as one. */
    SC_RESERVED(4);
} sc_sheet_tag;

/* A named box, such as a hit box or a panel. */
typedef struct sc_sheet_slice {
    const char *name;
    int first_frame; /* it holds until the next of its name */
    sc_rect bounds;
    sc_nine_slice borders;
    sc_vec2 pivot;
    bool has_pivot;
    SC_RESERVED(4);
} sc_sheet_slice;

typedef struct sc_sheet {
    struct sc_sheet_contents *contents; /* the library's */
    sc_texture texture;
    sc_sheet_frame *frames;
    sc_sheet_tag *tags;
    sc_sheet_slice *slices;
    int frame_count, tag_count, slice_count;
    int plays; /* of all the frames in a row */
    SC_RESERVED(8);
} sc_sheet;

/* ---- Making ---- */

/* Aseprite's JSON, as a hash or an array, with the image that it names; or an image, whose frames
 * become the sheet's. The name is as assets.h describes. */
SC_API sc_sheet *sc_load_sheet(sc_engine *engine, const char *name, sc_error *error);

typedef struct sc_sheet_grid {
    sc_texture texture;            /* it stays the program's */
    int frame_width, frame_height; /* in texels; frames are numbered row by row */
    int margin, spacing;           /* above and left of all the frames, and between them */
    int frame_count;               /* default: as many as fit */
    float seconds;                 /* for each frame; default 0.1 */
    const sc_sheet_tag *tags;      /* copied */
    int tag_count;
    sc_rect area; /* of the texture that holds the grid, in whole texels; default: all of it */
    SC_RESERVED(4);
} sc_sheet_grid;

/* Cuts a texture into frames of one size. */
SC_API sc_sheet *sc_create_sheet(sc_engine *engine, const sc_sheet_grid *grid, sc_error *error);

/* Destroys it with any texture that was loaded for it, as sc_close does. */
SC_API void sc_destroy_sheet(sc_sheet *sheet);

/* ---- Using ---- */

/* Draws a frame as sc_draw_sprite would draw the whole of it; the description needs no texture or
 * source. If its pivot is (0, 0), the frame's own is used, and a flip is about that. */
SC_API void sc_draw_sheet_frame(sc_channel *view, const sc_sheet *sheet, int frame,
                                const sc_sprite_desc *desc);

/* The slice as it is in that frame, or NULL if it is not there. */
SC_API const sc_sheet_slice *sc_find_sheet_slice(const sc_sheet *sheet, const char *name,
                                                 int frame);

/* Zero it to start, or to start again. It holds no pointer, so it may be in a match's state. */
typedef struct sc_sheet_player {
    int frame;      /* to draw */
    bool has_ended; /* the last play is over, and its last frame stays */
    int tag;        /* counted from 1; 0 for all the frames */
    double seconds; /* since that began */
    SC_RESERVED(2);
} sc_sheet_player;

/* Moves on by `seconds` in the animation of that name, or with NULL in all the frames. If another
 * was playing, this one starts at its beginning. With no such tag it changes nothing and
 * gives false, and the log says so once. */
SC_API bool sc_play_sheet(const sc_sheet *sheet, sc_sheet_player *player, const char *tag,
                          double seconds);

#endif

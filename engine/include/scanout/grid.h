/* Grid streaming: a window of cells follows one or more viewpoints over a world that is larger
 * than memory. Cells load on the loader thread, nearest first, into slots that are used again.
 *
 * When a cell arrives depends on the disk, so draw from cells but never simulate from them. */
#ifndef SCANOUT_GRID_H
#define SCANOUT_GRID_H

#include <scanout/base.h>

enum { SC_MAX_GRID_RADIUS = 32, SC_MAX_GRID_VIEWPOINTS = 16 };

/* A cell's column and row. */
typedef struct sc_cell {
    int32_t x, y;
} sc_cell;

/* For all but the first, draw a stand-in. */
typedef enum sc_cell_status {
    SC_CELL_READY,
    SC_CELL_LATE,    /* wanted, and not here yet */
    SC_CELL_MISSING, /* the world has no such cell */
    SC_CELL_DAMAGED, /* it could not be read */
    SC_CELL_OUTSIDE  /* no viewpoint is near it */
} sc_cell_status;

/* From a callback, sc_update_grid does nothing, and sc_destroy_grid waits until the update is over.
 * On the loader thread both do nothing. */
typedef struct sc_grid_desc {
    size_t cell_bytes; /* the size of one slot */
    int radius;        /* cells up to this many columns and rows from a viewpoint load; default 1 */
    int margin;        /* and stay until they are this much farther off; default 1 */
    int viewpoints;    /* the most that the grid will follow; default 1 */
    int columns, rows; /* the world, from cell 0, 0; default: endless in both directions */

    /* On the loader thread: fills a zeroed slot, and returns SC_CELL_READY, SC_CELL_MISSING or
     * SC_CELL_DAMAGED. It may give the reason with sc_fail(error, ...). */
    sc_cell_status (*load)(void *user, sc_cell cell, void *data, sc_error *error);
    /* Optional, from sc_update_grid: a load has ended. Make a ready cell's meshes and textures
     * here. For any other, `data` is NULL and `reason` says why. */
    void (*arrived)(void *user, sc_cell cell, sc_cell_status status, void *data,
                    const char *reason);
    /* Optional, from sc_update_grid and sc_destroy_grid: a ready cell loses its slot. */
    void (*evicted)(void *user, sc_cell cell, void *data);
    void *user;

    /* Stops sc_update_grid from waiting under --headless, as it does so that pictures repeat. */
    bool never_wait;
    uint32_t literal; /* set by sc_default_grid_desc */
    SC_RESERVED(7);
} sc_grid_desc;

/* The defaults, after which a radius of 0 loads one cell, and a margin of 0 keeps none. */
SC_API sc_grid_desc sc_default_grid_desc(void);

typedef struct sc_grid sc_grid;

/* Takes all the memory that the grid will ever need: (2 * (radius + margin) + 1) squared slots for
 * each viewpoint, and one more. With a NULL engine, cells load inside sc_update_grid. */
SC_API sc_grid *sc_create_grid(sc_engine *engine, const sc_grid_desc *desc, sc_error *error);

/* Waits for the load that is running, if any. Call it before freeing what `load` uses. */
SC_API void sc_destroy_grid(sc_grid *grid);

/* Call it every frame with the cell that each viewpoint is in. It hands over the cells that have
 * loaded and asks for those that are now near. It never waits for the disk. Viewpoints beyond the
 * number in the description are not followed. */
SC_API void sc_update_grid(sc_grid *grid, const sc_cell *viewpoints, int count);

/* A ready cell's data, valid until the next sc_update_grid, or NULL. `status` may be NULL. Jobs may
 * call it too. */
SC_API void *sc_get_cell(const sc_grid *grid, sc_cell cell, sc_cell_status *status);

#endif

/* Grid streaming. The controller owns everything here, but for the data, status and reason of a
 * slot that is LOADING, which are the loader's. */
#include <stdlib.h>
#include <string.h>

#include <scanout/grid.h>

#include "engine/base/defaults.h"
#include "engine/base/guards.h"
#include "engine/base/util.h"
#include "engine/files/loader.h"

typedef enum slot_state { FREE, CLAIMED, LOADING, SETTLED } slot_state;

typedef struct slot slot;
struct slot {
    load_request request;
    const sc_grid_desc *desc;
    slot *next; /* in its chain, or among the free */
    slot_state state;
    sc_cell cell;
    void *data;
    sc_cell_status status;
    sc_error reason;
};

struct sc_grid {
    object_header header;
    sc_engine *engine; /* or NULL */
    loader *loads;     /* NULL: load on the caller */
    sc_grid_desc desc;
    bool waits;
    bool is_updating, is_doomed; /* a callback may run; one has asked for the end */

    sc_cell viewpoints[SC_MAX_GRID_VIEWPOINTS];
    int viewpoint_count;

    int slot_count;
    slot *slots, *free_slots;
    slot **chains;  /* a hash table, with as many chains as slots */
    slot **claimed; /* those that one update is about to load */
    char *memory;
};

static void free_grid(void *object);
static const object_type grid_type = {.destroy = free_grid};

/* ---- Places ---- */

static slot **chain_of(const sc_grid *grid, sc_cell cell) {
    uint32_t hash = ((uint32_t)cell.x * 0x9e3779b1u + (uint32_t)cell.y) * 0x85ebca6bu;
    return &grid->chains[(uint64_t)hash * grid->slot_count >> 32];
}

static slot *find_slot(const sc_grid *grid, sc_cell cell) {
    slot *found = *chain_of(grid, cell);
    while (found && (found->cell.x != cell.x || found->cell.y != cell.y))
        found = found->next;
    return found;
}

static bool is_in_range(int64_t place, int size) {
    return size ? place >= 0 && place < size : place >= INT32_MIN && place <= INT32_MAX;
}

static bool is_in_world(const sc_grid *grid, int64_t x, int64_t y) {
    return is_in_range(x, grid->desc.columns) && is_in_range(y, grid->desc.rows);
}

enum { OUT_OF_REACH = INT32_MAX };

/* To the nearest viewpoint whose square of this `reach` holds the cell. */
static int distance_squared(const sc_grid *grid, sc_cell cell, int reach) {
    int nearest = OUT_OF_REACH;
    for (int i = 0; i < grid->viewpoint_count; i++) {
        int64_t x = llabs((int64_t)cell.x - grid->viewpoints[i].x);
        int64_t y = llabs((int64_t)cell.y - grid->viewpoints[i].y);
        if (x <= reach && y <= reach)
            nearest = min_int(nearest, (int)(x * x + y * y));
    }
    return nearest;
}

/* Below 0, so that the game's other files come first. Of a cell that is to go, -OUT_OF_REACH. */
static int priority_of(const sc_grid *grid, sc_cell cell) {
    int distance = distance_squared(grid, cell, grid->desc.radius + grid->desc.margin);
    return distance == OUT_OF_REACH ? -OUT_OF_REACH : -1 - distance;
}

/* ---- A slot's life ---- */

static void run_load(load_request *request) {
    slot *filling = (slot *)request;
    const sc_grid_desc *desc = filling->desc;
    memset(filling->data, 0, desc->cell_bytes);
    filling->reason.message[0] = '\0';
    sc_cell_status status = desc->load(desc->user, filling->cell, filling->data, &filling->reason);

    filling->status =
        status == SC_CELL_READY || status == SC_CELL_MISSING ? status : SC_CELL_DAMAGED;
    if (status != SC_CELL_READY && !filling->reason.message[0])
        sc_fail(&filling->reason, "cell %d, %d is %s", filling->cell.x, filling->cell.y,
                status == SC_CELL_MISSING ? "missing" : "damaged");
}

static void settle(sc_grid *grid, slot *loaded) {
    bool ready = loaded->status == SC_CELL_READY;
    loaded->state = SETTLED;
    if (grid->desc.arrived)
        grid->desc.arrived(grid->desc.user, loaded->cell, loaded->status,
                           ready ? loaded->data : NULL, ready ? NULL : loaded->reason.message);
}

static slot *claim_slot(sc_grid *grid, sc_cell cell) {
    slot *claimed = grid->free_slots, **chain = chain_of(grid, cell);
    grid->free_slots = claimed->next;
    claimed->next = *chain;
    *chain = claimed;
    claimed->state = CLAIMED;
    claimed->cell = cell;
    claimed->request.priority = priority_of(grid, cell);
    return claimed;
}

static void start_loading(sc_grid *grid, slot *claimed) {
    claimed->state = LOADING;
    if (!grid->loads)
        run_load(&claimed->request);
    else if (loader_submit(grid->loads, &claimed->request, &claimed->reason))
        return;
    else
        claimed->status = SC_CELL_DAMAGED;
    settle(grid, claimed);
}

static void free_slot(sc_grid *grid, slot *leaving) {
    if (leaving->state == SETTLED && leaving->status == SC_CELL_READY && grid->desc.evicted)
        grid->desc.evicted(grid->desc.user, leaving->cell, leaving->data);
    slot **link = chain_of(grid, leaving->cell);
    while (*link != leaving)
        link = &(*link)->next;
    *link = leaving->next;
    leaving->state = FREE;
    leaving->next = grid->free_slots;
    grid->free_slots = leaving;
}

/* ---- Updating ---- */

static void review_slots(sc_grid *grid) {
    for (slot *used = grid->slots; used < grid->slots + grid->slot_count; used++) {
        if (used->state == FREE)
            continue;
        if (used->state == LOADING && loader_state(grid->loads, &used->request) == LOAD_DONE)
            settle(grid, used);

        /* A load that is running cannot be taken back. The one spare slot is for that. */
        int priority = priority_of(grid, used->cell);
        if (priority == -OUT_OF_REACH) {
            if (used->state == SETTLED || loader_cancel(grid->loads, &used->request))
                free_slot(grid, used);
        } else if (used->state == LOADING && priority != used->request.priority) {
            loader_set_priority(grid->loads, &used->request, priority);
        }
    }
}

static int compare_urgency(const void *left, const void *right) {
    const slot *a = *(slot *const *)left, *b = *(slot *const *)right;
    int order = b->request.priority - a->request.priority;
    return order ? order : (int)(a - b);
}

static void load_near_cells(sc_grid *grid) {
    int count = 0;
    int64_t radius = grid->desc.radius;
    for (int i = 0; i < grid->viewpoint_count; i++) {
        sc_cell middle = grid->viewpoints[i];
        for (int64_t y = middle.y - radius; y <= middle.y + radius; y++) {
            for (int64_t x = middle.x - radius; x <= middle.x + radius; x++) {
                sc_cell cell = {(int32_t)x, (int32_t)y};
                if (is_in_world(grid, x, y) && grid->free_slots && !find_slot(grid, cell))
                    grid->claimed[count++] = claim_slot(grid, cell);
            }
        }
    }
    qsort(grid->claimed, count, sizeof(slot *), compare_urgency);
    for (int i = 0; i < count; i++)
        start_loading(grid, grid->claimed[i]);
    for (int i = 0; i < count && grid->waits; i++) {
        if (grid->claimed[i]->state == LOADING) {
            loader_wait(grid->loads, &grid->claimed[i]->request);
            settle(grid, grid->claimed[i]);
        }
    }
}

static void update(sc_grid *grid, const sc_cell *viewpoints, int count) {
    grid->is_updating = true;
    engine_begin_callback(grid->engine);
    grid->viewpoint_count = viewpoints ? clamp_int(count, 0, grid->desc.viewpoints) : 0;
    for (int i = 0; i < grid->viewpoint_count; i++)
        grid->viewpoints[i] = viewpoints[i];
    review_slots(grid);
    load_near_cells(grid);
    engine_end_callback(grid->engine);
    grid->is_updating = false;
}

void sc_update_grid(sc_grid *grid, const sc_cell *viewpoints, int count) {
    if (!object_is(grid, &grid_type) || (grid->engine && !may_call(grid->engine)) ||
        grid->is_updating)
        return;
    update(grid, viewpoints, count);
    if (grid->is_doomed)
        sc_destroy_grid(grid);
}

void *sc_get_cell(const sc_grid *grid, sc_cell cell, sc_cell_status *status) {
    grid = object_is(grid, &grid_type) ? grid : NULL;
    const slot *found = grid ? find_slot(grid, cell) : NULL;
    sc_cell_status known = SC_CELL_OUTSIDE;
    if (found && found->state == SETTLED)
        known = found->status;
    else if (grid && !is_in_world(grid, cell.x, cell.y))
        known = SC_CELL_MISSING;
    else if (grid && (found || distance_squared(grid, cell, grid->desc.radius) != OUT_OF_REACH))
        known = SC_CELL_LATE;
    if (status)
        *status = known;
    return found && known == SC_CELL_READY ? found->data : NULL;
}

/* ---- Creating and destroying ---- */

static void free_grid(void *object) {
    sc_grid *grid = object;
    free(grid->slots);
    free(grid->chains);
    free(grid->claimed);
    free(grid->memory);
    object_free(grid);
}

static bool check_desc(const sc_grid_desc *desc, sc_error *error) {
    if (!desc || !desc->load || desc->cell_bytes == 0)
        return fail_invalid(error, "a grid needs `load` and `cell_bytes`");
    if (desc->radius < 0 || desc->radius > SC_MAX_GRID_RADIUS || desc->margin < 0 ||
        desc->margin > SC_MAX_GRID_RADIUS)
        return fail_invalid(error,
                            "a grid's radius and margin must be from 0 to %d; use larger cells",
                            SC_MAX_GRID_RADIUS);
    if (desc->viewpoints < 0 || desc->viewpoints > SC_MAX_GRID_VIEWPOINTS)
        return fail_invalid(error, "a grid cannot follow %d viewpoints; the most is %d",
                            desc->viewpoints, SC_MAX_GRID_VIEWPOINTS);
    if (desc->columns < 0 || desc->rows < 0)
        return fail_invalid(error, "a grid's columns and rows cannot be negative; 0 means endless");
    return desc->cell_bytes <= SIZE_MAX / 2 || fail_no_memory(error);
}

static bool make_slots(sc_grid *grid) {
    const sc_grid_desc *desc = &grid->desc;
    int side = 2 * (desc->radius + desc->margin) + 1, count = side * side * desc->viewpoints + 1;
    size_t alignment = _Alignof(max_align_t);
    size_t stride = (desc->cell_bytes + alignment - 1) / alignment * alignment;
    grid->slot_count = count;
    grid->slots = calloc(count, sizeof(slot));
    grid->chains = calloc(count, sizeof(slot *));
    grid->claimed = calloc(count, sizeof(slot *));
    grid->memory = calloc(count, stride);
    if (!grid->slots || !grid->chains || !grid->claimed || !grid->memory)
        return false;
    for (int i = count - 1; i >= 0; i--) {
        slot *empty = &grid->slots[i];
        empty->request.run = run_load;
        empty->desc = desc;
        empty->data = grid->memory + i * stride;
        empty->next = grid->free_slots;
        grid->free_slots = empty;
    }
    return true;
}

sc_grid_desc sc_default_grid_desc(void) {
    return (sc_grid_desc){.radius = 1, .margin = 1, .viewpoints = 1, .literal = LITERAL_ZEROS};
}

sc_grid *sc_create_grid(sc_engine *engine, const sc_grid_desc *desc, sc_error *error) {
    if ((engine && !require_controller(engine, error)) || !check_desc(desc, error))
        return NULL;
    sc_grid *grid = object_create(engine, &grid_type, sizeof *grid, error);
    if (!grid)
        return NULL;
    grid->engine = engine;
    grid->loads = engine ? engine->loader : NULL;
    grid->waits = engine && engine->headless && !desc->never_wait;
    grid->desc = *desc;
    grid->desc.radius = int_or_default(desc->literal, desc->radius, 1);
    grid->desc.margin = int_or_default(desc->literal, desc->margin, 1);
    grid->desc.viewpoints = max_int(desc->viewpoints, 1);
    if (!make_slots(grid)) {
        object_destroy(&grid->header);
        fail_no_memory(error);
        return NULL;
    }
    return grid;
}

void sc_destroy_grid(sc_grid *grid) {
    if (!object_is(grid, &grid_type) || (grid->engine && !may_call(grid->engine)))
        return;
    grid->is_doomed = true;
    if (grid->is_updating)
        return;
    update(grid, NULL, 0);
    for (slot *running = grid->slots; running < grid->slots + grid->slot_count; running++)
        if (running->state == LOADING)
            loader_wait(grid->loads, &running->request);
    update(grid, NULL, 0);
    object_destroy(&grid->header);
}

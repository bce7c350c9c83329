/* The arguments of the calls. Each asks the driver whether to be a mistake. */
#ifndef TESTS_API_ARGUMENTS_H
#define TESTS_API_ARGUMENTS_H

#include "tests/unit/api/session.h"

/* The call that is being made. */
extern call_record *current;

/* ---- session.c ---- */

mistake next_mistake(void);
uint8_t next_byte(void);
void in_callback(void);

sc_engine *engine(void);          /* for a call that belongs to the controller */
sc_engine *shared_engine(void);   /* for one that any thread may make */
sc_engine *optional_engine(void); /* for one that takes NULL too */
sc_engine *spent_engine(void);    /* for one after which no frame may come */
sc_engine *woken_engine(void);    /* for one that would sleep for ever while the screen is away */
const char *path(const char *name);

typedef enum thing_kind {
    TEXTURE,
    STREAMING,
    TARGET,
    MESH,
    PATH,
    SOUND,
    VOICE,
    LOADING,
    POSE,
    IMAGE,
    TILE_SET,
    FIRST_POINTER_KIND,
    CHANNEL = FIRST_POINTER_KIND,
    MODEL,
    STREAM,
    OWN_OBJECT,
    TILED_MAP,
    SHEET,
    UI,
    LEVEL,
    GROUP,
    FUTURE,
    CHANGES,
    COLLIDER,
    GRID,
    MATCH,
    THING_KINDS
} thing_kind;

typedef union thing {
    uint32_t id;
    void *pointer;
} thing;

thing some(thing_kind kind);
thing last_use_of(thing_kind kind);
/* Takes what a call has made, for later calls. */
void keep_id(thing_kind kind, uint32_t id);
void keep(thing_kind kind, void *pointer);

/* ---- things.c ---- */

thing make_thing(thing_kind kind, sc_engine *owner);
void destroy_thing(thing_kind kind, sc_engine *owner, thing doomed);
void furnish(sc_engine *owner); /* with embedded files and actions */

extern const sc_rules rules;
extern const sc_state states[2];
extern const uint8_t bytes[4096]; /* as pixels, samples and the like */

void task(void *user);
void release_object(void *object);
const char *name_row(int row, void *user);
void draw_canvas(sc_channel *view, sc_vec2 size, float line, void *user);
void *compute(void *user);
void run_chunk(void *user, sc_chunk chunk);
void reduce_chunk(void *user, sc_chunk chunk, void *result);
void merge_result(void *user, const void *result);
void hear_change(void *user, uint32_t subject, uint32_t kinds);
sc_cell_status load_cell(void *user, sc_cell cell, void *data, sc_error *reason);
void cell_arrived(void *user, sc_cell cell, sc_cell_status status, void *data, const char *reason);
void cell_evicted(void *user, sc_cell cell, void *data);
bool read_stored(const void *stored, size_t size, uint32_t version, void *user, sc_error *error);

/* ---- values.c ---- */

#define MAYBE(...) (next_mistake() == MISTAKE_NULL ? NULL : (__VA_ARGS__))
#define NEEDED(...) (is_left_out() ? NULL : (__VA_ARGS__))
bool is_left_out(void);

sc_error *error(void);
sc_error *likely_error(void); /* the call may fail with good arguments too */

int whole(int low, int high);
int up_to(int most); /* a count of items that exist: it may be wrong, but is never too high */
float real(float low, float high);
double seconds(void);
bool flag(void);
sc_color color(void);
const char *text(void);

sc_vec2 vec2(void);
sc_vec3 vec3(void);
sc_quat quat(void);
sc_mat4 mat4(void);
sc_rect rect(void);
sc_point point(void);
sc_body body(void);
sc_vertex vertex(void);
sc_billboard billboard(void);
sc_material material(void);
sc_text_style style(void);
sc_control control(void);
sc_machine machine(void);

#endif

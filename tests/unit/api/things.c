/* A good thing of each kind, and the game code that the engine calls back. */
#include <string.h>

#include "tests/unit/api/arguments.h"

/* A triangle with a joint, a morph target, a camera and an animation. */
SC_EMBED(tiny_gltf, "tests/fuzz/seeds/gltf/tiny.gltf");

const uint8_t bytes[4096] = {200, 100, 50, 255, 1, 2, 3, 128, 0, 0, 192, 127, 255, 255, 255, 255};

void task(void *user) {
    (void)user;
    in_callback();
}

void release_object(void *object) {
    sc_destroy_object(object, release_object);
}

const char *name_row(int row, void *user) {
    if (row == 0)
        task(user);
    return row % 2 ? NULL : "a\tb";
}

void draw_canvas(sc_channel *view, sc_vec2 size, float line, void *user) {
    sc_circle(view, size, line, SC_WHITE);
    task(user);
}

void *compute(void *user) {
    in_callback();
    return user;
}

void run_chunk(void *user, sc_chunk chunk) {
    if (chunk.index == 0)
        task(user);
}

void reduce_chunk(void *user, sc_chunk chunk, void *result) {
    (void)result;
    run_chunk(user, chunk);
}

void merge_result(void *user, const void *result) {
    (void)result;
    task(user);
}

void hear_change(void *user, uint32_t subject, uint32_t kinds) {
    (void)subject, (void)kinds;
    task(user);
}

sc_cell_status load_cell(void *user, sc_cell cell, void *data, sc_error *reason) {
    (void)data, (void)reason;
    task(user);
    return cell.x % 3 ? SC_CELL_READY : SC_CELL_MISSING;
}

void cell_arrived(void *user, sc_cell cell, sc_cell_status status, void *data, const char *reason) {
    (void)status, (void)reason;
    cell_evicted(user, cell, data);
}

void cell_evicted(void *user, sc_cell cell, void *data) {
    (void)cell, (void)data;
    task(user);
}

bool read_stored(const void *stored, size_t size, uint32_t version, void *user, sc_error *reason) {
    (void)stored, (void)size, (void)version, (void)reason;
    task(user);
    return true;
}

static bool begin_match(void *state, const sc_match_setup *setup, void *user, sc_error *reason) {
    (void)state, (void)setup, (void)reason;
    task(user);
    return true;
}

static void step_match(void *state, const sc_tick *tick, void *user) {
    task(user);
    *(uint32_t *)state += tick->number;
}

const sc_rules rules = {
    .name = "calls", .state_size = 4, .input_size = 1, .begin = begin_match, .step = step_match};

static void step_state(sc_machine *stepped, void *user) {
    (void)stepped;
    task(user);
}

const sc_state states[2] = {{"busy", step_state, step_state}, {NULL, NULL, NULL}};

void furnish(sc_engine *owner) {
    static const uint8_t png[] = {137, 80, 78,  71,  13, 10, 26,  10,  0,   0,   0,   13,  73,  72,
                                  68,  82, 0,   0,   0,  1,  0,   0,   0,   1,   8,   0,   0,   0,
                                  0,   58, 126, 155, 85, 0,  0,   0,   10,  73,  68,  65,  84,  120,
                                  156, 99, 104, 0,   0,  0,  130, 0,   129, 119, 205, 114, 182, 0,
                                  0,   0,  0,   73,  69, 78, 68,  174, 66,  96,  130};
    static const char wav[] = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0"
                              "\1\0\x08\0data\4\0\0\0\x80\xff\x80\0";
    static const char obj[] = "v 0 0 -2\nv 1 0 -2\nv 0 1 -2\nf 1 2 3\n";
    static const char tmx[] =
        "<map width='2' height='2' tilewidth='8' tileheight='8'><tileset firstgid='1' "
        "tilewidth='1' tileheight='1'><image source='a.png'/></tileset><layer><data>1,0,1,1</data>"
        "</layer><objectgroup><object id='1' gid='1'/></objectgroup></map>";
    static const char mappings[] = "# none\n";
    static const sc_action_desc actions[] = {{"fire", .everyone = "key:space"}, {.name = "jump"}};
    sc_add_embedded_file(owner, "a.png", png, sizeof png, NULL);
    sc_add_embedded_file(owner, "a.wav", wav, sizeof wav - 1, NULL);
    sc_add_embedded_file(owner, "a.obj", obj, strlen(obj), NULL);
    static const char sheet[] =
        "{\"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}";
    sc_add_embedded_file(owner, "a.json", sheet, strlen(sheet), NULL);
    sc_add_embedded_file(owner, "a.tmx", tmx, strlen(tmx), NULL);
    sc_add_embedded_file(owner, "a.gltf", tiny_gltf, SC_EMBEDDED_SIZE(tiny_gltf), NULL);
    sc_add_embedded_file(owner, "pads.txt", mappings, strlen(mappings), NULL);
    sc_define_actions(owner, actions, 2, NULL);
}

static uint32_t make_texture(sc_engine *owner, sc_texture_kind kind, sc_pixel_format format) {
    sc_texture_desc desc = {8, 8, kind, format, bytes, .mipmaps = kind == SC_TEXTURE_FIXED};
    return sc_create_texture(owner, &desc, NULL).id;
}

static uint32_t make_handle(thing_kind kind, sc_engine *owner) {
    static const sc_vertex corners[] = {
        {{0, 0, -2}, 0, 0, 0}, {{1, 0, -2}, 1, 0, 0}, {{0, 1, -2}, 0, 1, 0}};
    sc_sound_desc sound = {.samples = bytes, .frames = 100};
    switch (kind) {
    case TEXTURE:
        return make_texture(owner, SC_TEXTURE_FIXED, SC_PIXELS_ARGB8888);
    case STREAMING:
        return make_texture(owner, SC_TEXTURE_STREAMING, SC_PIXELS_PALETTE8);
    case TARGET:
        return make_texture(owner, SC_TEXTURE_TARGET, SC_PIXELS_ARGB8888);
    case MESH:
        return sc_create_mesh(owner, &(sc_mesh_desc){corners, .vertex_count = 3}, NULL).id;
    case PATH:
        return sc_create_path(owner, "M9 9h40q20 30-30 50z", NULL).id;
    case POSE:
        return sc_create_pose(owner, sc_load_model(owner, "a.gltf", NULL), NULL).id;
    case SOUND:
        return sc_create_sound(owner, &sound, NULL).id;
    case IMAGE:
        return sc_load_image(owner, "a.png", NULL).id;
    case TILE_SET: {
        sc_tile_sheet sheet = {
            {make_texture(owner, SC_TEXTURE_FIXED, SC_PIXELS_PALETTE8)}, 3, 2, .spacing = 1};
        return sc_create_tile_set(owner, &sheet, 1, NULL).id;
    }
    case VOICE:
        return sc_play_sound(owner, sc_create_sound(owner, &sound, NULL),
                             &(sc_play_desc){.loop = true})
            .id;
    default:
        return sc_start_loading(owner, &(sc_asset_desc){.name = "a.png"}, NULL).id;
    }
}

static void *make_changes(sc_engine *owner) {
    sc_changes *changes = sc_create_changes(owner, NULL);
    sc_add_observer(changes, SC_ANY_SUBJECT, SC_ANY_CHANGE, hear_change, NULL, NULL);
    sc_post_change(changes, 1, 1);
    sc_post_change(changes, 2, 1);
    return changes;
}

static void *make_grid(sc_engine *owner) {
    sc_grid_desc desc = {
        .cell_bytes = 8, .load = load_cell, .arrived = cell_arrived, .evicted = cell_evicted};
    sc_grid *grid = sc_create_grid(owner, &desc, NULL);
    sc_update_grid(grid, &(sc_cell){0, 0}, 1);
    return grid;
}

/* One page has been ended, and another is open. */
static void *make_ui(sc_engine *owner) {
    sc_ui *ui = sc_create_ui(owner, NULL);
    sc_begin_page(ui, "page", SC_AUTO);
    sc_ui_canvas(ui, 1, draw_canvas, NULL);
    sc_ui_button(ui, "button");
    sc_end_page(ui);
    sc_begin_page(ui, "page", SC_AUTO);
    return ui;
}

static void *make_object(thing_kind kind, sc_engine *owner) {
    switch (kind) {
    case CHANNEL:
        if (!sc_is_in_frame(owner))
            sc_begin_frame(owner);
        return sc_open_channel(owner, 0);
    case MODEL:
        return sc_load_model(owner, "a.gltf", NULL);
    case STREAM:
        return sc_create_stream(owner, &(sc_stream_desc){.capacity = 2000}, NULL);
    case TILED_MAP:
        return sc_load_map(owner, "a.tmx", NULL);
    case SHEET:
        return sc_load_sheet(owner, "a.json", NULL);
    case OWN_OBJECT:
        return sc_create_object(owner, 24, release_object, NULL);
    case LEVEL:
        return sc_create_level(
            owner, &(sc_level_desc){.model = sc_load_model(owner, "a.obj", NULL)}, NULL);
    case UI:
        return make_ui(owner);
    case GROUP:
        return sc_create_task_group(owner, SC_JOB_FRAME, NULL);
    case FUTURE:
        return sc_start_future(owner, SC_JOB_FRAME, compute, NULL, NULL);
    case CHANGES:
        return make_changes(owner);
    case COLLIDER:
        return sc_create_collider(owner, 3, NULL);
    case GRID:
        return make_grid(owner);
    default:
        return sc_open_match(owner, &(sc_match_desc){.rules = &rules}, NULL);
    }
}

thing make_thing(thing_kind kind, sc_engine *owner) {
    thing made = {.pointer = NULL};
    if (kind < FIRST_POINTER_KIND)
        made.id = make_handle(kind, owner);
    else
        made.pointer = make_object(kind, owner);
    return made;
}

void destroy_thing(thing_kind kind, sc_engine *owner, thing doomed) {
    if (kind <= TARGET)
        sc_destroy_texture(owner, (sc_texture){doomed.id});
    else if (kind == MESH)
        sc_destroy_mesh(owner, (sc_mesh){doomed.id});
    else if (kind == PATH)
        sc_destroy_path(owner, (sc_path){doomed.id});
    else if (kind == POSE)
        sc_destroy_pose(owner, (sc_pose){doomed.id});
    else if (kind == SOUND)
        sc_destroy_sound(owner, (sc_sound){doomed.id});
    else if (kind == VOICE)
        sc_stop_voice(owner, (sc_voice){doomed.id}, 0);
    else if (kind == LOADING)
        sc_cancel_loading(owner, (sc_loading){doomed.id});
    else if (kind == IMAGE)
        sc_destroy_image(owner, (sc_image){doomed.id});
    else if (kind == TILE_SET)
        sc_destroy_tile_set(owner, (sc_tile_set){doomed.id});
    else if (kind == CHANNEL)
        sc_end_frame(owner);
    else if (kind == MODEL)
        sc_destroy_model(owner, doomed.pointer);
    else if (kind == STREAM)
        sc_destroy_stream(owner, doomed.pointer);
    else if (kind == TILED_MAP)
        sc_destroy_map(doomed.pointer);
    else if (kind == SHEET)
        sc_destroy_sheet(doomed.pointer);
    else if (kind == OWN_OBJECT)
        sc_destroy_object(doomed.pointer, release_object);
    else if (kind == LEVEL)
        sc_destroy_level(doomed.pointer);
    else if (kind == UI)
        sc_destroy_ui(doomed.pointer);
    else if (kind == GROUP)
        sc_destroy_task_group(doomed.pointer);
    else if (kind == FUTURE)
        sc_finish_future(doomed.pointer);
    else if (kind == CHANGES)
        sc_destroy_changes(doomed.pointer);
    else if (kind == COLLIDER)
        sc_destroy_collider(doomed.pointer);
    else if (kind == GRID)
        sc_destroy_grid(doomed.pointer);
    else
        sc_close_match(doomed.pointer);
}

/* Full buffers, and the allocator: unused once running, and allowed to fail. See tools/mk/test.mk.
 */
#include <stdio.h>

#include "engine/render/record/texture.h"
#include "tests/unit/render/checks.h"

static int allocations, failing_allocation = -1;

static size_t reserved_bytes, largest_reservation = SIZE_MAX;

void *__real_kif_reserve_memory(size_t bytes), *__wrap_kif_reserve_memory(size_t bytes);
void __real_kif_release_memory(void *memory, size_t bytes);
void __wrap_kif_release_memory(void *memory, size_t bytes);

void *__wrap_kif_reserve_memory(size_t bytes) {
    if (bytes > largest_reservation)
        return NULL;
    reserved_bytes += bytes;
    return __real_kif_reserve_memory(bytes);
}

void __wrap_kif_release_memory(void *memory, size_t bytes) {
    reserved_bytes -= memory ? bytes : 0;
    __real_kif_release_memory(memory, bytes);
}

static bool may_allocate(void) {
    return allocations++ != failing_allocation;
}

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_reallocarray(void *old, size_t count, size_t size);
void *__wrap_reallocarray(void *old, size_t count, size_t size);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_reallocarray(void *old, size_t count, size_t size) {
    return may_allocate() ? __real_reallocarray(old, count, size) : NULL;
}

typedef struct assets {
    sc_texture streamed, target;
    sc_mesh shape;
} assets;

static const sc_vertex triangle[] = {
    {.position = {-1, -1, -3}}, {.position = {1, -1, -3}}, {.position = {0, 1, -3}}};

static assets load(offscreen *screen, sc_error *error) {
    sc_engine *engine = &screen->engine;
    assets made;
    made.streamed = sc_create_texture(
        engine, &(sc_texture_desc){2, 2, SC_TEXTURE_STREAMING, .format = SC_PIXELS_PALETTE8},
        error);
    made.target =
        sc_create_texture(engine, &(sc_texture_desc){9, 9, .kind = SC_TEXTURE_TARGET}, error);
    made.shape = sc_create_mesh(engine, &(sc_mesh_desc){triangle, .vertex_count = 3}, error);
    return made;
}

static void play_frame(offscreen *screen, const assets *made, int crowd, sc_error *error) {
    static const sc_billboard sparks[500] = {{{0, 0, -2}, .width = 1}};
    sc_channel *view = offscreen_begin(screen);
    sc_update_texture(&screen->engine, made->streamed, "abcd", 0, error);
    sc_begin_target(view, made->target);
    sc_sprite(view, made->streamed, 0, 0);
    sc_end_target(view);
    for (int i = 0; i < crowd; i++)
        sc_draw_mesh(view, made->shape, &(sc_material){.texture = made->target}, NULL);
    sc_draw_billboards(view, NULL, sparks, 1 + crowd);
    sc_text(view, 0, 0, SC_WHITE, "%d", crowd % 2);
    offscreen_show(screen);
}

TEST(the_heap_is_unused_once_running_even_as_the_scene_grows) {
    offscreen *screen = offscreen_create(64, 48);
    screen->target.era = 1;
    render_want_damage(screen->engine.render, true);
    assets made = load(screen, NULL);
    for (int frame = 0; frame < 3; frame++)
        play_frame(screen, &made, frame, NULL);
    assert_true(allocations > 0);
    allocations = 0;
    for (int frame = 0; frame < 10; frame++)
        play_frame(screen, &made, 41 * frame, NULL);
    assert_int_equal(allocations, 0);
    offscreen_destroy(screen);
}

TEST(any_one_allocation_may_fail) {
    for (int victim = 0, needed = 1; victim < needed; victim++) {
        offscreen *screen = offscreen_create(64, 48);
        screen->target.era = 1;
        render_want_damage(screen->engine.render, true);
        allocations = 0;
        failing_allocation = victim;
        sc_error error = {{0}};
        render_destroy(render_create(&screen->engine.render->config, &error));
        assets made = load(screen, &error);
        if (!made.streamed.id || !made.target.id || !made.shape.id)
            assert_contains(error.message, "out of memory");
        play_frame(screen, &made, 2, &error);
        needed = max_int(needed, allocations);
        failing_allocation = -1;
        assert_true(offscreen_count(screen, SC_WHITE) > 0);
        offscreen_destroy(screen);
    }
}

TEST(a_full_buffer_refuses_whole_orders_counts_them_and_says_so_once) {
    offscreen *screen = offscreen_create_with(300, 40, kif_simd_best(), 512);
    stderr_capture_begin();
    for (int frame = 0; frame < 2; frame++) {
        sc_channel *view = offscreen_begin(screen);
        sc_text(view, 0, 20, SC_WHITE, "Too many letters to fit in so little");
        for (int x = 0; x < 100; x++)
            sc_rectangle(view, (sc_rect){x, 0, 1, 1}, RED);
        sc_rectangle(sc_open_channel(&screen->engine, 1), (sc_rect){0, 5, 1, 1}, GREEN);
        offscreen_show(screen);
    }
    const char *said = stderr_capture_end();
    assert_contains(said, "channel_bytes");
    assert_ptr_equal(strchr(said, '\n'), strrchr(said, '\n'));

    int drawn = offscreen_count(screen, RED);
    assert_in_range(drawn, 20, 32);
    assert_int_equal(offscreen_counts(screen).orders_refused, 2 * (1 + 100 - drawn));
    assert_int_equal(offscreen_count(screen, SC_BLACK), 300 * 40 - drawn - 1);
    offscreen_destroy(screen);
}

TEST(a_frame_that_outgrows_the_renderers_memory_is_counted_and_still_shown) {
    offscreen *screen = offscreen_create(64, 48);
    assets made = load(screen, NULL);
    stderr_capture_begin();
    for (size_t capacity = 0; capacity < 40000; capacity += 5000) {
        size_t whole = screen->engine.render->drawing.arena.capacity;
        screen->engine.render->drawing.arena_limit = capacity;
        uint64_t refused = offscreen_counts(screen).orders_refused;
        screen->engine.render->drawing.arena.capacity = capacity;
        screen->pixels[0] = 0;
        play_frame(screen, &made, 400, NULL);
        screen->engine.render->drawing.arena.capacity = whole;
        assert_true(offscreen_counts(screen).orders_refused > refused);
        assert_int_not_equal(screen->pixels[0], 0);
    }
    assert_contains(stderr_capture_end(), "channel_bytes");
    offscreen_destroy(screen);
}

/* Each order has a pixel and a colour of its own. */
static void draw_dots(offscreen *screen, int count) {
    sc_channel *view = offscreen_begin(screen);
    for (int i = 0; i < count; i++)
        sc_rectangle(view, (sc_rect){i % screen->width, (int)(i / screen->width), 1, 1},
                     SC_BLACK + 1 + i);
    offscreen_show(screen);
}

static int count_dots(const offscreen *screen) {
    int count = 0;
    for (int i = 0; i < screen->width * screen->height; i++)
        count += screen->pixels[i] == SC_BLACK + 1 + i;
    return count;
}

TEST(little_is_reserved_and_it_grows_with_the_frame_and_then_no_more) {
    offscreen *screen = offscreen_create_with(400, 250, kif_simd_best(), 1 << 30);
    screen->threads = 3;
    draw_dots(screen, 1);
    assert_in_range(reserved_bytes, 1, (OFFSCREEN_WORKERS + 1) << 20);
    for (int buffer = 0; buffer < BUFFER_COUNT; buffer++) {
        draw_dots(screen, 100000);
        assert_int_equal(count_dots(screen), 100000);
    }
    assert_in_range(reserved_bytes, 4 << 20, 12 << 20);
    largest_reservation = 0;
    draw_dots(screen, 100000);
    largest_reservation = SIZE_MAX;
    assert_int_equal(offscreen_counts(screen).orders_refused, 0);
    offscreen_destroy(screen);
    assert_int_equal(reserved_bytes, 0);
}

TEST(a_buffer_of_many_blocks_holds_exactly_channel_bytes) {
    enum { SEGMENTS = 9, DOTS = SEGMENTS * SEGMENT_WEIGHT - 5 };
    offscreen *screen = offscreen_create_with(
        400, 50, kif_simd_best(), SEGMENTS * sizeof(segment) + DOTS * sizeof(fill_order));
    stderr_capture_begin();
    draw_dots(screen, DOTS + 3);
    assert_contains(stderr_capture_end(), "channel_bytes");
    assert_int_equal(count_dots(screen), DOTS);
    assert_int_equal(offscreen_counts(screen).orders_refused, 3);
    offscreen_destroy(screen);
}

/* The first limit stops the order buffer, and the second only the arena. */
TEST(what_is_dropped_for_lack_of_memory_is_the_same_however_the_tasks_run) {
    static const int dots[] = {100000, 28000};
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        uint64_t first_hash = 0;
        for (int threads = 0; threads <= OFFSCREEN_WORKERS; threads += 2) {
            offscreen *screen = offscreen_create(400, 250);
            screen->threads = threads;
            largest_reservation = 256 << 10;
            stderr_capture_begin();
            draw_dots(screen, dots[i]);
            uint64_t refused = offscreen_counts(screen).orders_refused;
            draw_dots(screen, dots[i]);
            const char *said = stderr_capture_end();
            largest_reservation = SIZE_MAX;
            assert_contains(said, "ulimit -v");
            assert_null(strstr(said, "channel_bytes"));
            assert_in_range(refused, 1, dots[i] - 1);
            assert_int_equal(count_dots(screen), dots[i] - refused);
            first_hash = threads ? first_hash : offscreen_hash(screen);
            assert_int_equal(offscreen_hash(screen), first_hash);
            draw_dots(screen, dots[i]);
            assert_int_equal(count_dots(screen), dots[i]);
            offscreen_destroy(screen);
        }
    }
}

static bool is_left_out_of_dumps(const void *address) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    assert_non_null(maps);
    bool is_inside = false, is_left_out = false;
    for (char line[1024], *rest; fgets(line, sizeof line, maps);) {
        uintptr_t start = strtoul(line, &rest, 16);
        if (*rest == '-')
            is_inside =
                start <= (uintptr_t)address && (uintptr_t)address < strtoul(rest + 1, NULL, 16);
        else if (is_inside && strstr(line, "VmFlags:"))
            is_left_out = strstr(line, " dd") != NULL;
    }
    fclose(maps);
    return is_left_out;
}

/* Whether a floor is dark under the roof that is over it. */
static bool draws_a_shadow(offscreen *screen) {
    sc_channel *view = offscreen_begin(screen);
    sc_set_camera(view, &(sc_camera){.position = {0, 1, 0}});
    sc_set_light(view, &(sc_light){{0, -1, 0}, SC_WHITE, .ambient = BLUE});
    sc_set_shadows(view, &(sc_shadows){.radius = 5});
    for (int height = 0; height <= 2; height += 2) {
        const sc_vertex corners[] = {{.position = {-9, height, 9}},
                                     {.position = {9, height, 9}},
                                     {.position = {0, height, -9}}};
        sc_draw_face(view, NULL, corners, 3);
    }
    offscreen_show(screen);
    assert_int_equal(offscreen_count(screen, BLUE) + offscreen_count(screen, SC_WHITE), 64 * 48);
    return offscreen_pixel(screen, 32, 24) == BLUE;
}

TEST(a_shadow_map_that_does_not_fit_is_counted_and_the_scene_is_still_drawn) {
    offscreen *screen = offscreen_create(64, 48);
    largest_reservation = 1 << 20;
    stderr_capture_begin();
    bool had_shadow = draws_a_shadow(screen);
    largest_reservation = SIZE_MAX;
    assert_false(had_shadow);
    assert_true(draws_a_shadow(screen));
    assert_contains(stderr_capture_end(), "ulimit -v");
    assert_int_equal(offscreen_counts(screen).orders_refused, 1);
    offscreen_destroy(screen);
}

TEST(scratch_memory_stays_out_of_core_dumps) {
    offscreen *screen = offscreen_create(8, 8);
    draw_dots(screen, 1);
    const renderer *render = screen->engine.render;
    assert_true(is_left_out_of_dumps(render->drawing.arena.memory));
    assert_true(is_left_out_of_dumps(render->drawing.workers));
    assert_true(is_left_out_of_dumps(render->buffers[1][0]));
    assert_false(is_left_out_of_dumps(&allocations));
    offscreen_destroy(screen);
}

static int length_of(const resource *list) {
    int length = 0;
    for (; list; list = list->next)
        length++;
    return length;
}

/* An update searches the spares, so their number is its cost. */
TEST(many_updates_in_one_frame_all_show_and_give_their_memory_back) {
    offscreen *screen = offscreen_create(1000, 1);
    sc_engine *engine = &screen->engine;
    sc_texture dot =
        sc_create_texture(engine, &(sc_texture_desc){1, 1, .kind = SC_TEXTURE_STREAMING}, NULL);
    const texture_state *state = objects_get(&engine->objects, &texture_type, dot.id);
    sc_channel *view = offscreen_begin(screen);
    for (int i = 0; i < 1000; i++) {
        assert_true(sc_update_texture(engine, dot, &(sc_color){SC_BLACK + 1 + i}, 0, NULL));
        sc_sprite(view, dot, i, 0);
        assert_in_range(length_of(state->spares), 1, 4);
    }
    allocations = 0;
    for (int i = 0; i < 1000; i++) /* which no frame shows */
        assert_true(sc_update_texture(engine, dot, &(sc_color){RED}, 0, NULL));
    assert_in_range(allocations, 0, 2);
    offscreen_show(screen);
    assert_int_equal(count_dots(screen), 1000);
    offscreen_begin(screen);
    assert_int_equal(length_of(engine->render->clock.discarded), 0);
    offscreen_destroy(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(little_is_reserved_and_it_grows_with_the_frame_and_then_no_more),
        cmocka_unit_test(a_buffer_of_many_blocks_holds_exactly_channel_bytes),
        cmocka_unit_test(what_is_dropped_for_lack_of_memory_is_the_same_however_the_tasks_run),
        cmocka_unit_test(a_shadow_map_that_does_not_fit_is_counted_and_the_scene_is_still_drawn),
        cmocka_unit_test(scratch_memory_stays_out_of_core_dumps),
        cmocka_unit_test(many_updates_in_one_frame_all_show_and_give_their_memory_back),
        cmocka_unit_test(the_heap_is_unused_once_running_even_as_the_scene_grows),
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(a_full_buffer_refuses_whole_orders_counts_them_and_says_so_once),
        cmocka_unit_test(a_frame_that_outgrows_the_renderers_memory_is_counted_and_still_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

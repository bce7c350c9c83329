/* Full buffers, and the allocator: unused once running, and allowed to fail. See tools/mk/test.mk.
 */
#include "engine/render/record/renderer.h"
#include "tests/unit/render/checks.h"

static int allocations, failing_allocation = -1;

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

TEST(nothing_is_allocated_once_running_even_as_the_scene_grows) {
    offscreen *screen = offscreen_create(64, 48);
    screen->target.track_damage = true;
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
        screen->target.track_damage = true;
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_allocated_once_running_even_as_the_scene_grows),
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(a_full_buffer_refuses_whole_orders_counts_them_and_says_so_once),
        cmocka_unit_test(a_frame_that_outgrows_the_renderers_memory_is_counted_and_still_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A job that hangs never blocks a release of the screen, nor harms the frames that wait. */
#include <scanout/scanout.h>

#include "tests/unit/core/rig.h"
#include "tests/unit/support/bare_engine.h"

enum { RENDERERS = 2, SWITCHES = 3 };

static const sc_game game = {.name = "test"};
static sem_t let_go;
static atomic_int hanging;

static void hang(void *unused) {
    (void)unused;
    hanging++;
    REQUIRE(await_post(&let_go));
}

static void hang_in_chunk(void *unused, sc_chunk chunk) {
    (void)chunk;
    hang(unused);
}

/* The jobs give up in the end, and fail the test, so a blocked release cannot pass. */
static void *switch_away_and_back(void *job_count) {
    int jobs = *(int *)job_count;
    rig_wait_for_count(&hanging, jobs);
    for (int round = 1; round <= SWITCHES; round++) {
        rig_inject(KIF_SESSION_RELEASE);
        rig_wait_for_count(&rig.acknowledgements, round);
        REQUIRE(!rig.is_master);
        rig_inject(KIF_SESSION_ACQUIRE);
        rig_wait_for_count(&rig.configures, round + 1);
    }
    for (int i = 0; i < jobs; i++)
        sem_post(&let_go);
    return NULL;
}

static sc_engine *open_and_connect(void) {
    rig_reset();
    rig.game_timeout = KIF_MILLISECOND;
    hanging = 0;
    sem_init(&let_go, 0, 0);
    sc_engine *engine = rig_open(&game, "--renderers 2 --workers 0");
    draw_plain_frame(engine, SC_WHITE);
    sc_finish_frames(engine);
    return engine;
}

static void expect_drawing_to_go_on(sc_engine *engine) {
    int shows = rig.shows;
    draw_plain_frame(engine, SC_WHITE);
    sc_finish_frames(engine);
    assert_true(rig.shows > shows);
    assert_int_equal(rig.acknowledgements, SWITCHES);
    assert_int_equal(sc_close(engine), 0);
}

static sc_task_group *hang_every_renderer(sc_engine *engine) {
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    for (int i = 0; i < RENDERERS; i++)
        sc_run_task(group, hang, NULL);
    rig_wait_for_count(&hanging, RENDERERS);
    return group;
}

static void let_renderers_go(sc_task_group *group) {
    for (int i = 0; i < RENDERERS; i++)
        sem_post(&let_go);
    sc_destroy_task_group(group);
}

TEST(with_every_renderer_in_a_hung_task_and_a_frame_waiting) {
    sc_engine *engine = open_and_connect();
    sc_task_group *group = hang_every_renderer(engine);
    draw_plain_frame(engine, SC_BLACK);
    switch_away_and_back(&(int){RENDERERS});
    sc_destroy_task_group(group);
    expect_drawing_to_go_on(engine);
}

TEST(with_the_controller_and_every_renderer_in_a_hung_loop_in_mid_frame) {
    sc_engine *engine = open_and_connect();
    int jobs = RENDERERS + 1;
    pthread_t player;
    assert_int_equal(pthread_create(&player, NULL, switch_away_and_back, &jobs), 0);
    begin_frame(engine);
    sc_parallel_for(engine, jobs, 1, hang_in_chunk, NULL);
    sc_end_frame(engine);
    pthread_join(player, NULL);
    expect_drawing_to_go_on(engine);
}

TEST(nor_does_it_block_a_quit) {
    sc_engine *engine = open_and_connect();
    sc_task_group *group = hang_every_renderer(engine);
    draw_plain_frame(engine, SC_BLACK);
    sc_quit(engine);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_QUIT);
    assert_true(rig.is_closed);
    let_renderers_go(group);
    assert_int_equal(sc_close(engine), 0);
}

static atomic_int tasks_run;
static atomic_bool may_end;

static void run_slowly(void *engine) {
    kif_sleep_until(kif_now() + 5 * KIF_MILLISECOND);
    tasks_run += sc_get_game(engine) != NULL;
}

TEST(queued_tasks_are_done_at_close_on_an_engine_that_is_whole) {
    sc_engine *engine = open_and_connect();
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_BACKGROUND, NULL);
    for (int i = 0; i < 10; i++)
        sc_run_task(group, run_slowly, engine);
    assert_int_equal(sc_close(engine), 0);
    assert_int_equal(tasks_run, 10);
}

static void run_until_reported(void *unused) {
    (void)unused;
    while (!may_end)
        kif_sleep_until(kif_now() + KIF_MILLISECOND);
}

static void hear_of_loss(const sc_log_line *line, void *user) {
    (void)user;
    may_end |= line->level == SC_LOG_ERROR && strstr(line->text, "their work is lost");
}

TEST(work_that_outlasts_the_closing_is_reported) {
    rig_reset();
    sc_engine *engine = rig_open(&(sc_game){.log = hear_of_loss}, "");
    engine->controller->jobs_timeout = KIF_MILLISECOND;
    sc_run_task(sc_create_task_group(engine, SC_JOB_BACKGROUND, NULL), run_until_reported, NULL);
    assert_int_equal(sc_close(engine), 1);
    assert_true(may_end);
}

static void require_white(const kif_surface *surface) {
    REQUIRE((SC_BLACK | *(const uint32_t *)surface->pixels) == SC_WHITE);
}

static sc_texture make_dot(sc_engine *engine, sc_color color) {
    return sc_create_texture(engine, &(sc_texture_desc){1, 1, .pixels = &color}, NULL);
}

TEST(a_destroyed_texture_outlives_the_frame_that_waits) {
    sc_engine *engine = open_and_connect();
    rig.on_show = require_white;
    sc_texture white = make_dot(engine, SC_WHITE);
    sc_task_group *group = hang_every_renderer(engine);
    begin_frame(engine);
    sc_sprite(sc_open_channel(engine, 0), white, 0, 0);
    sc_destroy_texture(engine, white);
    sc_end_frame(engine);

    draw_plain_frame(engine, SC_WHITE);
    make_dot(engine, SC_BLACK); /* in its memory, if that were free */
    let_renderers_go(group);
    sc_finish_frames(engine);
    assert_int_equal(rig.shows, 3);
    assert_int_equal(sc_close(engine), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_every_renderer_in_a_hung_task_and_a_frame_waiting),
        cmocka_unit_test(with_the_controller_and_every_renderer_in_a_hung_loop_in_mid_frame),
        cmocka_unit_test(nor_does_it_block_a_quit),
        cmocka_unit_test(queued_tasks_are_done_at_close_on_an_engine_that_is_whole),
        cmocka_unit_test(work_that_outlasts_the_closing_is_reported),
        cmocka_unit_test(a_destroyed_texture_outlives_the_frame_that_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

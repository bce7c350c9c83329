/* A job that hangs never blocks a release of the screen. */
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
    rig.patience = KIF_MILLISECOND;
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

static sc_task_group *leave_a_frame_behind_hung_tasks(sc_engine *engine) {
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    for (int i = 0; i < RENDERERS; i++)
        sc_run_task(group, hang, NULL);
    rig_wait_for_count(&hanging, RENDERERS);
    draw_plain_frame(engine, SC_BLACK);
    return group;
}

TEST(with_every_renderer_in_a_hung_task_and_a_frame_waiting) {
    sc_engine *engine = open_and_connect();
    sc_task_group *group = leave_a_frame_behind_hung_tasks(engine);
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
    sc_task_group *group = leave_a_frame_behind_hung_tasks(engine);
    sc_quit(engine);
    assert_int_equal(sc_begin_frame(engine), SC_FRAME_QUIT);
    assert_true(rig.is_closed);
    for (int i = 0; i < RENDERERS; i++)
        sem_post(&let_go);
    sc_destroy_task_group(group);
    assert_int_equal(sc_close(engine), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_every_renderer_in_a_hung_task_and_a_frame_waiting),
        cmocka_unit_test(with_the_controller_and_every_renderer_in_a_hung_loop_in_mid_frame),
        cmocka_unit_test(nor_does_it_block_a_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

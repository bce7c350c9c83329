/* The cost of an empty task, and of an empty chunk of a loop. */
#include <scanout/scanout.h>

#include "tools/bench/sim/tasks.h"

static void empty_task(void *user) {
    (void)user;
}

static void empty_chunk(void *user, sc_chunk chunk) {
    (void)user, (void)chunk;
}

static bool run_group(void *engine) {
    sc_task_group *group = sc_create_task_group(engine, SC_JOB_FRAME, NULL);
    for (int i = 0; i < TASKS_IN_A_RUN; i++)
        sc_run_task(group, empty_task, NULL);
    sc_destroy_task_group(group);
    return true;
}

static bool run_loop(void *engine) {
    sc_parallel_for(engine, TASKS_IN_A_RUN, 1, empty_chunk, NULL);
    return true;
}

int main(int argc, char **argv) {
    int status;
    sc_engine *engine = sc_open(&(sc_game){.name = "tasks"}, argc, argv, &status);
    if (!engine)
        return status;
    report_tasks(run_group, run_loop, engine);
    return sc_close(engine);
}

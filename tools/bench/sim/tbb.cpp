// The same as tasks.c, in oneTBB.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

extern "C" {
#include "tools/bench/sim/tasks.h"
}

static bool run_group(void *) {
    tbb::task_group group;
    for (int i = 0; i < TASKS_IN_A_RUN; i++)
        group.run([] {});
    group.wait();
    return true;
}

static bool run_loop(void *) {
    using chunk = tbb::blocked_range<int>;
    tbb::parallel_for(
        chunk(0, TASKS_IN_A_RUN, 1), [](const chunk &) {}, tbb::simple_partitioner());
    return true;
}

int main() {
    tbb::global_control two_threads(tbb::global_control::max_allowed_parallelism, 2);
    report_tasks(run_group, run_loop, nullptr);
}

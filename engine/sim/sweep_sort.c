/* Keeping the sweep in order: a parallel sample sort, whose samples are last tick's keys. */
#include <stdlib.h>
#include <string.h>

#include <scanout/jobs.h>

#include "engine/base/util.h"
#include "engine/sim/sweep.h"

enum {
    SURVEY_GRAIN = 1024,
    SMALLEST_BUCKET = 512,
    INSERTION_SORT_LIMIT = 16,
    NARROWEST_LANE_SHIFT = 3, /* so that a row or column fits in SWEEP_LANE_BITS */
    AXIS_SWITCH_GAIN = 2      /* a new axis means sorting from scratch, so it must be worth it */
};

static const sweep_key LAST_KEY = {.lane = UINT64_MAX - 1, .position = INT32_MAX};

typedef struct survey {
    sweep_level levels[SWEEP_LEVELS];
    int present;
    int32_t low[AXES], high[AXES];
    int64_t total_reach[AXES];
    int first_bad; /* one more than the index of a body past the limits, or 0 */
} survey;

typedef struct sorting {
    sweep *sorted;
    const sc_body *bodies;
    survey whole;
    int grain, buckets;
    /* Chunk c of the old order is sorted into a run. Its keys for bucket b start at cuts[c][b]. */
    int cuts[SWEEP_MAX_BUCKETS][SWEEP_MAX_BUCKETS + 1];
} sorting;

static int bit_length(uint32_t value) {
    return value ? 32 - __builtin_clz(value) : 0;
}

static int level_of(const shape *sized) {
    int size = bit_length(sized->reach[0] | sized->reach[1] | sized->reach[2]) / 2;
    return sized->groups & sized->ignores ? SWEEP_SIZES + size : size;
}

/* ---- Choosing the axis and the lanes ---- */

static void widen_level(sweep_level *level, const sweep_level *more) {
    level->count += more->count;
    level->any_not_in |= more->any_not_in;
    level->any_collide_with |= more->any_collide_with;
    for (int axis = 0; axis < AXES; axis++)
        level->reach[axis] = max_int(level->reach[axis], more->reach[axis]);
}

static void widen_span(survey *seen, int axis, int32_t low, int32_t high, int64_t reach) {
    seen->low[axis] = seen->present ? min_int(seen->low[axis], low) : low;
    seen->high[axis] = seen->present ? max_int(seen->high[axis], high) : high;
    seen->total_reach[axis] += reach;
}

static void survey_chunk(void *user, sc_chunk chunk, void *result) {
    const sorting *work = user;
    survey *seen = result;
    for (int i = chunk.begin; i < chunk.end; i++) {
        shape body = shape_of(&work->bodies[i], work->sorted->dimensions);
        if (!shape_is_within_limits(&body)) {
            seen->first_bad = i + 1;
            return;
        }
        if (shape_is_absent(&body))
            continue;
        widen_level(&seen->levels[level_of(&body)],
                    &(sweep_level){.count = 1,
                                   .reach = {body.reach[0], body.reach[1], body.reach[2]},
                                   .any_not_in = ~body.groups,
                                   .any_collide_with = ~body.ignores});
        for (int axis = 0; axis < AXES; axis++)
            widen_span(seen, axis, body.center[axis], body.center[axis], body.reach[axis]);
        seen->present++;
    }
}

static void merge_surveys(void *user, const void *result) {
    survey *whole = &((sorting *)user)->whole;
    const survey *part = result;
    if (!whole->first_bad)
        whole->first_bad = part->first_bad;
    for (int level = 0; level < SWEEP_LEVELS; level++)
        widen_level(&whole->levels[level], &part->levels[level]);
    for (int axis = 0; axis < AXES && part->present; axis++)
        widen_span(whole, axis, part->low[axis], part->high[axis], part->total_reach[axis]);
    whole->present += part->present;
}

static int32_t mean_reach(const survey *whole, int axis) {
    return (int32_t)(whole->total_reach[axis] / max_int(whole->present, 1)) + 1;
}

/* How many bodies long the crowd is. */
static int64_t spread(const survey *whole, int axis) {
    return ((int64_t)whole->high[axis] - whole->low[axis]) / mean_reach(whole, axis);
}

static void choose_layout(sweep *sorted, const survey *whole) {
    for (int axis = 0; axis < sorted->dimensions; axis++)
        if (spread(whole, axis) > AXIS_SWITCH_GAIN * spread(whole, sorted->axis))
            sorted->axis = axis;
    /* In 2D the rows run along z, so there is only one. */
    sorted->column_axis = sorted->axis == 0 ? 1 : 0;
    sorted->row_axis = sorted->axis == 2 ? 1 : 2;
    sorted->mean_reach = mean_reach(whole, sorted->axis);

    sorted->levels_in_use = 0;
    for (int i = 0; i < SWEEP_LEVELS; i++) {
        sweep_level *level = &sorted->levels[i];
        *level = whole->levels[i];
        sorted->levels_in_use |= (unsigned)(level->count > 0) << i;
        for (int axis = 0; axis < AXES; axis++)
            level->lane_shift[axis] =
                max_int(bit_length(2 * level->reach[axis]), NARROWEST_LANE_SHIFT);
    }
}

/* ---- A merge sort that does little when there is little to do ---- */

static void insertion_sort(sweep_key *keys, int count) {
    for (int i = 1; i < count; i++) {
        sweep_key moving = keys[i];
        int place = i;
        for (; place > 0 && sweep_key_before(&moving, &keys[place - 1]); place--)
            keys[place] = keys[place - 1];
        keys[place] = moving;
    }
}

/* Merges two neighbouring runs, and touches only the part in which they overlap. */
static void merge_runs(sweep_key *keys, int middle, int count, sweep_key *scratch) {
    int out = middle;
    while (out > 0 && sweep_key_before(&keys[middle], &keys[out - 1]))
        out--;
    int left_count = middle - out;
    memcpy(scratch, keys + out, left_count * sizeof *keys);
    for (int left = 0, right = middle; left < left_count; out++) {
        bool take_right = right < count && sweep_key_before(&keys[right], &scratch[left]);
        keys[out] = take_right ? keys[right++] : scratch[left++];
    }
}

static void sort_keys(sweep_key *keys, int count, sweep_key *scratch) {
    for (int first = 0; first < count; first += INSERTION_SORT_LIMIT)
        insertion_sort(keys + first, min_int(INSERTION_SORT_LIMIT, count - first));
    for (int width = INSERTION_SORT_LIMIT; width < count; width *= 2)
        for (int first = 0; first + width < count; first += 2 * width)
            merge_runs(keys + first, width, min_int(2 * width, count - first), scratch);
}

/* ---- The two parallel passes ---- */

static sweep_key key_of(const sorting *work, int32_t index) {
    const sweep *sorted = work->sorted;
    shape body = shape_of(&work->bodies[index], sorted->dimensions);
    if (shape_is_absent(&body))
        return (sweep_key){
            .lane = sweep_lane(SWEEP_LEVELS, 0, 0), .position = index, .body = index};

    int level = level_of(&body);
    const sweep_level *lanes = &sorted->levels[level];
    uint32_t row = sweep_band(lanes, sorted->row_axis, body.center[sorted->row_axis]);
    uint32_t column = sweep_band(lanes, sorted->column_axis, body.center[sorted->column_axis]);
    return (sweep_key){sweep_lane(level, row, column), body.center[sorted->axis], index};
}

static void sort_run(void *user, sc_chunk chunk) {
    sorting *work = user;
    const sweep *sorted = work->sorted;
    sweep_key *run = sorted->runs + chunk.begin;
    int length = chunk.end - chunk.begin;
    for (int i = 0; i < length; i++)
        run[i] = key_of(work, sorted->keys[chunk.begin + i].body);
    sort_keys(run, length, sorted->scratch + chunk.begin);

    int *cuts = work->cuts[chunk.index], cut = 0;
    cuts[0] = 0;
    for (int bucket = 1; bucket < work->buckets; bucket++) {
        while (cut < length && sweep_key_before(&run[cut], &sorted->keys[bucket * work->grain]))
            cut++;
        cuts[bucket] = cut;
    }
    cuts[work->buckets] = length;
}

static void fill_bucket(void *user, sc_chunk chunk) {
    const sorting *work = user;
    const sweep *sorted = work->sorted;
    int bucket = chunk.index, begin = 0;
    for (int run = 0; run < work->buckets; run++)
        begin += work->cuts[run][bucket];

    int end = begin;
    for (int run = 0; run < work->buckets; run++) {
        int cut = work->cuts[run][bucket], length = work->cuts[run][bucket + 1] - cut;
        memcpy(sorted->keys + end, sorted->runs + run * work->grain + cut,
               length * sizeof(sweep_key));
        end += length;
    }
    sort_keys(sorted->keys + begin, end - begin, sorted->scratch + begin);
    for (int i = begin; i < end; i++)
        sorted->shapes[i] = shape_of(&work->bodies[sorted->keys[i].body], sorted->dimensions);
}

/* ---- The whole update ---- */

static bool grow(sweep *sorted, int needed) {
    void *arrays[] = {&sorted->keys, &sorted->runs, &sorted->scratch, &sorted->shapes};
    size_t capacity = 0;
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        capacity = sorted->capacity;
        size_t item_size = arrays[i] == &sorted->shapes ? sizeof(shape) : sizeof(sweep_key);
        if (!array_reserve(arrays[i], &capacity, needed, item_size))
            return false;
    }
    sorted->capacity = (int)capacity;
    return true;
}

/* Drops the bodies that are gone from the old order, and puts the new ones last. */
static void match_count(sweep *sorted, int count) {
    if (count < sorted->count)
        for (int i = 0, kept = 0; i < sorted->count; i++)
            if (sorted->keys[i].body < count)
                sorted->keys[kept++] = sorted->keys[i];
    for (int body = min_int(sorted->count, count); body <= count; body++) {
        sorted->keys[body] = LAST_KEY;
        sorted->keys[body].body = body;
    }
    sorted->count = count;
}

static bool take_survey(sorting *work, sc_engine *engine, int count, sc_error *error) {
    if (count < 0 || count > SC_MAX_BODIES || (count > 0 && !work->bodies))
        return fail_invalid(error, "cannot collide %d bodies; pass an array of 0 to %d", count,
                            SC_MAX_BODIES);
    sc_reduction surveying = {.count = count,
                              .grain = SURVEY_GRAIN,
                              .result_bytes = sizeof(survey),
                              .run = survey_chunk,
                              .merge = merge_surveys,
                              .user = work};
    if (!sc_parallel_reduce(engine, &surveying, error))
        return false;
    if (work->whole.first_bad)
        return fail_invalid(error,
                            "body %d is out of range; keep coordinates within %d of 0, and sizes "
                            "from 0 to %d",
                            work->whole.first_bad - 1, SC_MAX_COORDINATE, SC_MAX_BODY_SIZE);
    return grow(work->sorted, count + 1) || fail_no_memory(error);
}

bool sweep_update(sweep *sorted, sc_engine *engine, const sc_body *bodies, int count,
                  sc_error *error) {
    sorting work = {.sorted = sorted, .bodies = bodies};
    if (!take_survey(&work, engine, count, error)) {
        sweep_clear(sorted);
        return false;
    }
    choose_layout(sorted, &work.whole);
    match_count(sorted, count);

    work.grain = max_int(SMALLEST_BUCKET, count / SWEEP_MAX_BUCKETS + 1);
    work.buckets = (count + work.grain - 1) / work.grain;
    sc_parallel_for(engine, count, work.grain, sort_run, &work);
    sc_parallel_for(engine, work.buckets, 1, fill_bucket, &work);
    return true;
}

void sweep_clear(sweep *sorted) {
    sorted->count = 0;
    sorted->levels_in_use = 0;
}

void sweep_free(sweep *sorted) {
    free(sorted->keys);
    free(sorted->runs);
    free(sorted->scratch);
    free(sorted->shapes);
}

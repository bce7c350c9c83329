/* Scripted input, for --input: lines such as "30 key space tap", each for one tick. */
#ifndef ENGINE_INPUT_SCRIPT_H
#define ENGINE_INPUT_SCRIPT_H

#include "engine/base/lines.h"
#include "engine/input/queue.h"

enum { MAX_SCRIPT_BYTES = 16 << 20, MAX_SCRIPT_STEPS = 1 << 20 };

typedef struct script_step {
    uint64_t tick;
    uint32_t order;        /* in the file */
    input_message message; /* an event of no type means "quit" */
} script_step;

/* In the order of playing. A zeroed script is empty. */
typedef struct input_script {
    script_step *steps;
    size_t count, capacity, played;
} input_script;

/* Logs the bad lines, and keeps the others. Free the script after a failure too. */
bool script_read(input_script *script, line_reader *reader, const kif_log *log, sc_error *error);
void script_free(input_script *script);

/* The tick of the next step, or UINT64_MAX. */
uint64_t script_next_tick(const input_script *script);
/* The next step that is due by `tick`, or NULL. */
const input_message *script_next(input_script *script, uint64_t tick);

#endif

/* Sequences of public calls, good and mistaken, also from inside callbacks. None may crash. */
#include "tests/fuzz/fuzz.h"
#include "tests/unit/api/session.h"

enum { MOST_CALLS = 200, DEEPEST = 2, BYTES_FOR_A_MISTAKE = 8 };

static const uint8_t *next, *end;
static int depth;

static uint8_t take_byte(void) {
    return next < end ? *next++ : 0;
}

/* About one argument in six. */
static mistake mistake_in(int argument) {
    (void)argument;
    unsigned kind = (255u - take_byte()) / BYTES_FOR_A_MISTAKE + 1;
    return kind < MISTAKE_KINDS ? kind : NO_MISTAKE;
}

static void call_something(void) {
    int low = take_byte(), high = take_byte();
    depth++;
    make_call((high << 8 | low) % call_count);
    depth--;
}

static void maybe_call_something(void) {
    if (depth <= DEEPEST && take_byte() >= 192)
        call_something();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const session_driver driver = {mistake_in, take_byte, maybe_call_something, false};
    next = data;
    end = data + size;
    session_open(&driver, take_byte() % 4 == 3 ? 2 : 0);
    for (int calls = 0; calls < MOST_CALLS && next < end; calls++)
        call_something();
    sc_end_frame(session_engine());
    session_close();
    return 0;
}

/* A headless engine on which any public call can be made, with good arguments or with mistakes.
 * test_mistakes.c makes each mistake in turn, and the fuzzer makes them as its input says. */
#ifndef TESTS_API_SESSION_H
#define TESTS_API_SESSION_H

#include <pthread.h>

#include <scanout/scanout.h>

/* For a number, each stands for another wild value. */
typedef enum mistake {
    NO_MISTAKE,
    MISTAKE_NULL,
    MISTAKE_STALE,   /* it has been destroyed */
    MISTAKE_ORPHAN,  /* its engine has been closed */
    MISTAKE_FOREIGN, /* it is another engine's */
    MISTAKE_MADE_UP,
    MISTAKE_KINDS
} mistake;

/* What the arguments of one call have come to. */
typedef struct call_record {
    const char *text;
    int arguments;
    bool is_mistaken, is_for_the_controller;
    bool has_error, must_fail, may_fail;
    bool spends_the_engine; /* it quits, closes, or leaves the screen */
    sc_error error;
} call_record;

/* Who decides. All three are called on the thread that makes the call. */
typedef struct session_driver {
    mistake (*mistake_in)(int argument);
    uint8_t (*next_byte)(void);
    void (*in_callback)(void); /* may make calls in turn */
    bool is_strict; /* a stale argument is made for the occasion, and so must be refused */
} session_driver;

void session_open(const session_driver *driver, int renderers);
void session_close(void);
sc_engine *session_engine(void);

/* Makes whatever the calls may need, so that another thread can make them. */
void session_make_everything(void);

/* calls.c. Calls are numbered from 0. */
extern const int call_count;
call_record make_call(int number);

#endif

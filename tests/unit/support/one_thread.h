/* A long test that starts no thread includes this. ThreadSanitizer has nothing to find in it, so
 * tests/run.py leaves that run out. The test fails on the day that it does start one. */
#ifndef TESTS_ONE_THREAD_H
#define TESTS_ONE_THREAD_H

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    (void)thread, (void)attributes, (void)run, (void)argument;
    fputs("This test starts a thread, so it needs ThreadSanitizer: leave out one_thread.h.\n",
          stderr);
    abort();
}

#endif

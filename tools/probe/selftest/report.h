/* What the self-test has found. It is meant to be posted in public, so it holds no name of a user,
 * a host or an input device, no serial number, and no path in the user's home. */
#ifndef PROBE_SELFTEST_REPORT_H
#define PROBE_SELFTEST_REPORT_H

#include <stdio.h>

#include "kernel_if/base/report.h"

typedef enum verdict { VERDICT_PASS, VERDICT_NOTE, VERDICT_FAIL } verdict;

typedef enum check_kind {
    CHECK_DISPLAY,
    CHECK_FLIPS,
    CHECK_LATENCY,
    CHECK_SWITCH,
    CHECK_SOUND,
    CHECK_INPUT,
    CHECK_PICTURES,
    CHECK_SPEED,
    CHECK_RENDER_SIZE,
    CHECK_KINDS
} check_kind;

enum { MAX_FIGURES = 10, MAX_FACTS = 16 };

typedef struct check {
    verdict verdict;
    char summary[KIF_MESSAGE_BYTES]; /* empty if it was not run */
    struct {
        const char *name;
        double value;
    } figures[MAX_FIGURES];
    int figure_count;
} check;

typedef struct selftest_report {
    struct {
        const char *name;
        char text[KIF_MESSAGE_BYTES];
    } facts[MAX_FACTS]; /* about the machine */
    int fact_count;
    check checks[CHECK_KINDS];
    double seconds;
} selftest_report;

SC_PRINTF(3) void report_fact(selftest_report *report, const char *name, const char *format, ...);
SC_PRINTF(3) void check_conclude(check *result, verdict outcome, const char *format, ...);
void check_figure(check *result, const char *name, double value);

bool report_has_failed(const selftest_report *report);
void report_write_text(const selftest_report *report, FILE *file);
void report_write_json(const selftest_report *report, FILE *file);

#endif

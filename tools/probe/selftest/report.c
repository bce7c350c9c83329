#include "tools/probe/selftest/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/json.h"

enum { FORMAT_VERSION = 1 };

static const char NOT_RUN[] = "not run";
static const char *const verdict_names[] = {"pass", "note", "fail"};
static const char *const check_names[CHECK_KINDS] = {
    "display", "flips", "latency", "switch", "sound", "input", "pictures", "speed", "render_size"};

/* An engine's message may name a file of the user's. */
static void hide_home(char *text) {
    const char *home = getenv("HOME");
    size_t length = home ? strlen(home) : 0;
    for (char *at; length > 1 && (at = strstr(text, home)); text = at + 1) {
        *at = '~';
        memmove(at + 1, at + length, strlen(at + length) + 1);
    }
}

void report_fact(selftest_report *report, const char *name, const char *format, ...) {
    if (report->fact_count == MAX_FACTS)
        return;
    va_list arguments;
    va_start(arguments, format);
    report->facts[report->fact_count].name = name;
    kif_format_message(report->facts[report->fact_count++].text, format, arguments);
    va_end(arguments);
}

void check_conclude(check *result, verdict outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kif_format_message(result->summary, format, arguments);
    va_end(arguments);
    hide_home(result->summary);
    result->verdict = outcome;
}

void check_figure(check *result, const char *name, double value) {
    if (result->figure_count == MAX_FIGURES)
        return;
    result->figures[result->figure_count].name = name;
    result->figures[result->figure_count++].value = round(value * 1000) / 1000;
}

bool report_has_failed(const selftest_report *report) {
    for (int i = 0; i < CHECK_KINDS; i++)
        if (report->checks[i].verdict == VERDICT_FAIL)
            return true;
    return false;
}

static const char *verdict_of(const check *result) {
    return verdict_names[result->summary[0] ? result->verdict : VERDICT_NOTE];
}

static const char *summary_of(const check *result) {
    return result->summary[0] ? result->summary : NOT_RUN;
}

void report_write_text(const selftest_report *report, FILE *file) {
    fputs("Scanout self-test\n\n", file);
    for (int i = 0; i < report->fact_count; i++)
        fprintf(file, "%-12s %s\n", report->facts[i].name, report->facts[i].text);
    fputc('\n', file);
    for (int i = 0; i < CHECK_KINDS; i++)
        fprintf(file, "%s  %-12s %s\n", verdict_of(&report->checks[i]), check_names[i],
                summary_of(&report->checks[i]));
    fprintf(file, "\n%s, in %.0f s.\n", report_has_failed(report) ? "FAILED" : "Passed",
            report->seconds);
}

void report_write_json(const selftest_report *report, FILE *file) {
    json_writer *json = &(json_writer){.file = file};
    json_begin_object(json, NULL);
    json_integer(json, "version", FORMAT_VERSION);
    json_bool(json, "passed", !report_has_failed(report));
    json_number(json, "seconds", round(report->seconds * 10) / 10);
    json_begin_object(json, "machine");
    for (int i = 0; i < report->fact_count; i++)
        json_text(json, report->facts[i].name, report->facts[i].text);
    json_end_object(json);

    json_begin_object(json, "checks");
    for (int i = 0; i < CHECK_KINDS; i++) {
        const check *result = &report->checks[i];
        json_begin_object(json, check_names[i]);
        json_text(json, "result", verdict_of(result));
        json_text(json, "summary", summary_of(result));
        for (int figure = 0; figure < result->figure_count; figure++)
            json_number(json, result->figures[figure].name, result->figures[figure].value);
        json_end_object(json);
    }
    json_end_object(json);
    json_end_object(json);
}

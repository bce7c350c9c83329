/* What kind of machine this is. Nothing here tells one machine from another of its kind. */
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "engine/base/lines.h"
#include "kernel_if/base/cpu.h"
#include "kernel_if/display/names.h"
#include "kernel_if/file/file.h"
#include "tools/probe/selftest/selftest.h"
#include "tools/probe/survey.h"

enum { MOST_BYTES = 1 << 20 };

/* Reports the rest of the first line that starts with `key`. */
static bool report_line(selftest_report *report, const char *name, const char *path,
                        const char *key) {
    kif_file file = {0};
    char *line = kif_read_file(path, MOST_BYTES, &file, IGNORE_ERROR) ? file.bytes : NULL;
    while (line && strncmp(line, key, strlen(key)) != 0)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    if (line) {
        line += strlen(key);
        line += strspn(line, " \t:=\"");
        report_fact(report, name, "%.*s", (int)strcspn(line, "\"\n"), line);
    }
    free(file.bytes);
    return line != NULL;
}

static void describe_cards(selftest_report *report, const survey *found) {
    kif_name_list displays = {0}, sounds = {0};
    for (int i = 0; i < found->card_count; i++)
        if (found->cards[i].result == KIF_CARD_OPEN)
            kif_name_list_add(&displays, "%s (%s)", found->cards[i].driver,
                              found->cards[i].is_atomic ? "atomic" : "legacy");
    for (size_t i = 0; i < found->sound_count; i++)
        if (found->sounds[i].is_card)
            kif_name_list_add(&sounds, "%s", found->sounds[i].description);
    report_fact(report, "drivers", "%s", kif_name_list_text(&displays));
    report_fact(report, "sound_cards", "%s", kif_name_list_text(&sounds));
}

/* By kind only: a Bluetooth device often bears its owner's name. */
static void check_input(check *result, const survey *found) {
    kif_name_list kinds = {0};
    int forbidden = 0;
    for (unsigned kind = 1; kif_input_kind_name(kind); kind <<= 1) {
        int count = 0;
        for (int i = 0; i < found->input_count; i++)
            count += (found->inputs[i].kinds & kind) != 0;
        check_figure(result, kif_input_kind_name(kind), count);
        if (count)
            kif_name_list_add(&kinds, "%d %s", count, kif_input_kind_name(kind));
    }
    for (int i = 0; i < found->input_count; i++)
        forbidden += found->inputs[i].kinds && found->inputs[i].cause;
    if (!kinds.text[0])
        check_conclude(result, VERDICT_NOTE, "there is no input device");
    else if (forbidden)
        check_conclude(result, VERDICT_NOTE,
                       "%s; %d can be read only through a seat manager, or " KIF_INPUT_ACCESS_FIX,
                       kinds.text, forbidden);
    else
        check_conclude(result, VERDICT_PASS, "%s", kinds.text);
}

void describe_machine(selftest_report *report) {
    struct utsname system;
    uname(&system);
    report_fact(report, "scanout", "%s, %zu-bit", sc_version(), 8 * sizeof(void *));
    if (!report_line(report, "board", "/proc/device-tree/model", ""))
        report_line(report, "board", "/sys/class/dmi/id/product_name", "");
    if (!report_line(report, "processor", "/proc/cpuinfo", "model name"))
        report_line(report, "processor", "/proc/cpuinfo", "CPU part");
    report_fact(report, "cores", "%d", kif_core_count());
    report_fact(report, "memory", "%.0f MiB",
                (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / (1 << 20));
    report_fact(report, "kernel", "%s on %s", system.release, system.machine);
    report_line(report, "system", "/etc/os-release", "PRETTY_NAME");

    survey found;
    survey_take(&found);
    describe_cards(report, &found);
    check_input(&report->checks[CHECK_INPUT], &found);
    survey_free(&found);
}

/* scanout-reset: repairs a console that any program left broken. */
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include <scanout/base.h>

#include "kernel_if/session/repair.h"
#include "kernel_if/terminal/terminal.h"

enum { EXIT_USAGE = 2, GO_ON = -1 };

static const kif_log messages = {.program = "scanout-reset"};

static const char help[] =
    "Usage: scanout-reset [--vt N]... [--force]\n"
    "Repairs a console that a program left with a dead keyboard, a frozen picture or no\n"
    "switching. Over ssh, run it with sudo.\n"
    "\n"
    "  --vt N     repair ttyN instead of the console in front; may be repeated\n"
    "  --force    even if a program is still using the display\n"
    "  --help     show this text\n"
    "  --version  show the version\n";

typedef struct request {
    bool wanted[KIF_LAST_VT + 1]; /* by VT; 0 is the one in front */
    bool force;
} request;

static bool add_vt(request *asked, const char *text) {
    char *end;
    long vt = strtol(text, &end, 10);
    if (*end || vt < 1 || vt > KIF_LAST_VT) {
        kif_say(&messages, "--vt takes a number from 1 to %d, not \"%s\"", KIF_LAST_VT, text);
        return false;
    }
    asked->wanted[0] = false;
    asked->wanted[vt] = true;
    return true;
}

static int refuse(const char *argument) {
    kif_say(&messages, "cannot use \"%s\"; see --help", argument);
    return EXIT_USAGE;
}

/* Returns GO_ON, or the exit status. */
static int read_options(int argc, char **argv, request *asked) {
    static const struct option options[] = {{"vt", required_argument, NULL, 't'},
                                            {"force", no_argument, NULL, 'f'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {0}};
    for (;;) {
        const char *argument = argv[optind];
        switch (getopt_long(argc, argv, "+:h", options, NULL)) {
        case -1:
            return optind < argc ? refuse(argv[optind]) : GO_ON;
        case 't':
            if (!add_vt(asked, optarg))
                return EXIT_USAGE;
            break;
        case 'f':
            asked->force = true;
            break;
        case 'h':
            fputs(help, stdout);
            return EXIT_SUCCESS;
        case 'v':
            puts("scanout-reset " SC_VERSION);
            return EXIT_SUCCESS;
        default:
            return refuse(argument);
        }
    }
}

static void print_repairs(const kif_repairs *repairs) {
    if (repairs->keyboard)
        printf("tty%d: the keyboard works again\n", repairs->vt);
    if (repairs->screen)
        printf("tty%d: text is shown again\n", repairs->vt);
    if (repairs->switching)
        printf("tty%d: switching works again\n", repairs->vt);
    if (repairs->line)
        printf("tty%d: echo and line editing are on again\n", repairs->vt);
    if (!repairs->keyboard && !repairs->screen && !repairs->switching && !repairs->line)
        printf("tty%d: its modes were in order\n", repairs->vt);
}

int main(int argc, char **argv) {
    request asked = {.wanted[0] = true};
    int status = read_options(argc, argv, &asked);
    if (status != GO_ON)
        return status;

    status = EXIT_SUCCESS;
    for (int vt = 0; vt <= KIF_LAST_VT; vt++) {
        kif_repairs repairs;
        sc_error error;
        if (!asked.wanted[vt])
            continue;
        if (kif_repair_terminal(vt, asked.force, &repairs, &error)) {
            print_repairs(&repairs);
        } else {
            kif_say(&messages, "%s", error.message);
            status = EXIT_FAILURE;
        }
    }
    return status;
}

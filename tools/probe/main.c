/* scanout-probe: lists what a game would find on this machine, or tries it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/base.h>

#include "tools/probe/selftest/selftest.h"
#include "tools/probe/survey.h"

enum { EXIT_USAGE = 2 };

static const kif_log messages = {.program = "scanout-probe"};

static const char help[] =
    "Usage: scanout-probe [--json]\n"
    "       scanout-probe --selftest [--json] [--mode, --audio or another option of the games]\n"
    "Lists cards, outputs, modes, formats, input and sound devices, and what you lack to use\n"
    "them, with the command that fixes it. It changes nothing. Run it as the user who will play.\n"
    "\n"
    "  --selftest  take the screen for half a minute, check the display, sound and drawing, and\n"
    "              write a report with no personal data; the status is 1 if a check fails\n"
    "  --json      write JSON\n"
    "  --help      show this text\n"
    "  --version   show the version\n";

static int finish_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    kif_say(&messages, "cannot write the output: %s", strerror(errno));
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    bool wants_json = false, wants_selftest = false;
    int kept = 1; /* the words that are the engine's */
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            wants_json = true;
        } else if (strcmp(argv[i], "--selftest") == 0) {
            wants_selftest = true;
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(help, stdout);
            return finish_output();
        } else if (strcmp(argv[i], "--version") == 0) {
            puts("scanout-probe " SC_VERSION);
            return finish_output();
        } else {
            argv[kept++] = argv[i];
        }
    }
    if (wants_selftest) {
        int status = selftest_run(kept, argv, wants_json);
        return finish_output() == EXIT_SUCCESS ? status : EXIT_FAILURE;
    }
    if (kept > 1) {
        kif_say(&messages, "cannot use \"%s\"; see --help", argv[1]);
        return EXIT_USAGE;
    }

    survey found;
    survey_take(&found);
    (wants_json ? survey_write_json : survey_write_text)(&found, stdout);
    survey_free(&found);
    return finish_output();
}

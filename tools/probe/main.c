/* scanout-probe: lists what a game would find on this machine. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/base.h>

#include "tools/probe/survey.h"

enum { EXIT_USAGE = 2 };

static const kif_log messages = {.program = "scanout-probe"};

static const char help[] =
    "Usage: scanout-probe [--json]\n"
    "Lists cards, outputs, modes, formats, input and sound devices, and what you lack to use\n"
    "them, with the command that fixes it. It changes nothing. Run it as the user who will play.\n"
    "\n"
    "  --json     write JSON\n"
    "  --help     show this text\n"
    "  --version  show the version\n";

static int finish_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    kif_say(&messages, "cannot write the output: %s", strerror(errno));
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    bool wants_json = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            wants_json = true;
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(help, stdout);
            return finish_output();
        } else if (strcmp(argv[i], "--version") == 0) {
            puts("scanout-probe " SC_VERSION);
            return finish_output();
        } else {
            kif_say(&messages, "cannot use \"%s\"; see --help", argv[i]);
            return EXIT_USAGE;
        }
    }

    survey found;
    survey_take(&found);
    (wants_json ? survey_write_json : survey_write_text)(&found, stdout);
    survey_free(&found);
    return finish_output();
}

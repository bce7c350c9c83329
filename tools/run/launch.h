/* Starts the program, and finds out whether it has SDL2. */
#ifndef RUN_LAUNCH_H
#define RUN_LAUNCH_H

#include "kernel_if/base/report.h"

/* A program that is linked with SDL2 takes this process over. Any other, such as a script, is
 * watched from here, and its exit status returned. */
int launch(char **command, const kif_log *log);

#endif

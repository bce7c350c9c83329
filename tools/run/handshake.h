/* Between scanout-run and its module. */
#ifndef RUN_HANDSHAKE_H
#define RUN_HANDSHAKE_H

#include <scanout/base.h>

#define RUN_MODULE "libscanout-sdl.so." SC_VERSION

/* Names a file, which the module removes to show that SDL2 has loaded it. */
#define RUN_TOKEN_VARIABLE "SCANOUT_RUN_TOKEN"
#define RUN_TOKEN_PREFIX "/tmp/scanout-run-"

#endif

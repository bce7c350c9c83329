/* What the files of the llvmpipe peer share. */
#ifndef BENCH_LLVMPIPE_H
#define BENCH_LLVMPIPE_H

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <GL/glext.h>

#include "tools/bench/peers/peer.h"

/* Gives the program. */
GLuint llvmpipe_use_shaders(const char *vertex, const char *fragment);

void llvmpipe_start_crowd(const struct bench_crowd *crowd);
void llvmpipe_draw_crowd(const struct bench_crowd *crowd);

#endif

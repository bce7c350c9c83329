/* What the files of the llvmpipe peer share. */
#ifndef BENCH_LLVMPIPE_H
#define BENCH_LLVMPIPE_H

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <GL/glext.h>

#include "tools/bench/peers/peer.h"

/* Gives the program. */
GLuint llvmpipe_use_shaders(const char *vertex, const char *fragment);

static inline sc_vec3 llvmpipe_channels(sc_color color) {
    return sc_vec3_scale(sc_v3(color >> 16 & 255, color >> 8 & 255, color & 255), 1.f / 255);
}

bool llvmpipe_start_lit(const bench_scene *scene);
void llvmpipe_draw_shadows(const bench_scene *scene);

void llvmpipe_start_crowd(const struct bench_crowd *crowd);
void llvmpipe_draw_crowd(const struct bench_crowd *crowd);

#endif

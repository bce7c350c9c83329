/* Every scene, drawn by Mesa's llvmpipe. It draws into a framebuffer object, so that OSMesa's copy
 * at the end of each frame is not held against it. The picture is upside down in OpenGL's terms,
 * which puts its top row first. */
#include "tools/bench/peers/llvmpipe.h"

#include <math.h>
#include <stdlib.h>

typedef struct quad_corner {
    float x, y, u, v;
} quad_corner;

static quad_corner *corners;

static GLuint make_texture(int width, int height, const void *pixels) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

static void make_framebuffer(bool has_depth) {
    GLuint framebuffer, depth;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           make_texture(BENCH_WIDTH, BENCH_HEIGHT, NULL), 0);
    if (!has_depth)
        return;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, BENCH_WIDTH, BENCH_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
}

GLuint llvmpipe_use_shaders(const char *vertex, const char *fragment) {
    const char *sources[] = {vertex, fragment};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

/* A shader that only reads a texture can take llvmpipe's faster 8-bit path. */
static void use_plain_shader(void) {
    llvmpipe_use_shaders(
        "varying vec2 at; void main() { gl_Position = ftransform(); at = gl_MultiTexCoord0.xy; }",
        "varying vec2 at; uniform sampler2D disc; void main() { gl_FragColor = texture2D(disc, "
        "at); }");
}

static bool start_sprites(const bench_scene *scene) {
    corners = calloc(scene->sprite_count, 4 * sizeof *corners);
    if (!corners)
        return false;
    glOrtho(0, BENCH_WIDTH, 0, BENCH_HEIGHT, -1, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    use_plain_shader();
    glVertexPointer(2, GL_FLOAT, sizeof *corners, &corners->x);
    glTexCoordPointer(2, GL_FLOAT, sizeof *corners, &corners->u);
    return true;
}

static bool start_mesh(const bench_scene *scene) {
    double top = BENCH_NEAR / BENCH_FOCAL, right = top * BENCH_WIDTH / BENCH_HEIGHT;
    glFrustum(-right, right, top, -top, BENCH_NEAR, BENCH_FAR);
    glFrontFace(GL_CW);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    if (scene->crowd) {
        llvmpipe_start_crowd(scene->crowd);
        return true;
    }
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(3, GL_FLOAT, sizeof(sc_vertex), &scene->vertices->position);
    glTexCoordPointer(2, GL_FLOAT, sizeof(sc_vertex), &scene->vertices->u);
    glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, sizeof(sc_vertex), &scene->vertices->color);
    return !scene->is_lit || llvmpipe_start_lit(scene);
}

bool peer_start(const bench_scene *scene, uint32_t *screen) {
    setenv("LP_NUM_THREADS", "1", false);
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, NULL);
    if (!context || !OSMesaMakeCurrent(context, screen, GL_UNSIGNED_BYTE, 1, 1))
        return false;
    make_framebuffer(!scene->sprites);
    glViewport(0, 0, BENCH_WIDTH, BENCH_HEIGHT);
    glDisable(GL_DITHER);
    glClearColor((BENCH_BACKGROUND >> 16 & 255) / 255.f, (BENCH_BACKGROUND >> 8 & 255) / 255.f,
                 (BENCH_BACKGROUND & 255) / 255.f, 1);

    make_texture(scene->texture_size, scene->texture_size, scene->premultiplied);
    GLint filter = scene->is_bilinear ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glEnable(GL_TEXTURE_2D);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glMatrixMode(GL_PROJECTION);
    return scene->texture && (scene->sprites ? start_sprites(scene) : start_mesh(scene)) &&
           !glGetError();
}

static void place_sprite(const bench_scene *scene, int index) {
    const bench_sprite *sprite = &scene->sprites[index];
    float half = (float)scene->texture_size / 2, shift = scene->kind == SCENE_ROTATED ? 0 : half;
    float cosine = half * sprite->scale * cosf(sprite->angle);
    float sine = half * sprite->scale * sinf(sprite->angle);
    for (int i = 0; i < 4; i++) {
        float u = i == 1 || i == 2, v = i > 1, across = 2 * u - 1, down = 2 * v - 1;
        corners[4 * index + i] =
            (quad_corner){sprite->x + shift + across * cosine - down * sine,
                          sprite->y + shift + across * sine + down * cosine, u, v};
    }
}

void peer_draw(const bench_scene *scene) {
    if (scene->is_lit)
        llvmpipe_draw_shadows(scene);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < scene->sprite_count; i++)
        place_sprite(scene, i);
    if (scene->crowd)
        llvmpipe_draw_crowd(scene->crowd);
    else if (scene->kind == SCENE_MESH)
        glDrawElements(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, scene->indices);
    else
        glDrawArrays(GL_QUADS, 0, 4 * scene->sprite_count);
    glFinish();
}

void peer_finish(uint32_t *screen) {
    glReadPixels(0, 0, BENCH_WIDTH, BENCH_HEIGHT, GL_BGRA, GL_UNSIGNED_BYTE, screen);
}
